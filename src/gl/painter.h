/* Puts frames into textures, and mixes what is there. */
#ifndef VSP_GL_PAINTER_H
#define VSP_GL_PAINTER_H

#include "gl/atlas.h"

/** As `color_rule` in shaders/planes.glsl. */
typedef struct vsp_gl_color_rule {
    float rows[4][4];
} vsp_gl_color_rule;

/** What a cell holds: a render target, or with VSP_GL_TARGET_NONE a frame's planes. */
typedef struct vsp_gl_image {
    vsp_gl_cell cell;
    vsp_rect rect; /* The part of the canvas that it covers. */

    /* For planes only. */
    vsp_gl_color_rule rule;
    int canvas_sides; /* As in shaders/planes.glsl. */
    /* A position in `rect`, times the step, plus the start, is one in a chroma part. */
    float chroma_step[2], chroma_start[2];
} vsp_gl_image;

/** Two images, each of which may be NULL, weighed and added. */
typedef struct vsp_gl_mix {
    const vsp_gl_image *images[2];
    float weights[2];
    int32_t offsets[2][2]; /* From each one's canvas to the mix's. */
} vsp_gl_mix;

/** A parallelogram in clip space: where a rectangle's top left corner lands, and its top and left sides. */
typedef struct vsp_gl_outline {
    float corner[2], across[2], down[2];
} vsp_gl_outline;

/** The plane textures that every frame passes through on its way to a render target. */
typedef struct vsp_gl_scratch {
    vsp_gl_texture planes[4];
} vsp_gl_scratch;

void vsp_gl_scratch_free(vsp_gl_device *device, vsp_gl_scratch *scratch);

/** `bounds` with the clear pixel on each side that lets a filter fade them out, where the canvas has one. */
vsp_rect vsp_gl_quad_of(vsp_rect bounds, const vsp_clip_info *clip);

/** A cell, not yet placed, that can hold any frame like this one whose bounds lie within `bounds`. */
vsp_gl_cell vsp_gl_cell_for(const vsp_gl_device *device, const vsp_frame *frame, vsp_rect bounds);

/** Uploads a frame to the image's cell, by way of `scratch` if that is a render target. */
bool vsp_gl_paint_frame(vsp_gl_device *device, vsp_gl_scratch *scratch, vsp_gl_image *image,
                        const vsp_frame *frame, vsp_error *error);

/** Fills a render target, whose `rect` is set, and which shares no page with the mix. */
void vsp_gl_paint_mix(vsp_gl_device *device, const vsp_gl_image *target, const vsp_gl_mix *mix);

/** Replaces `area` of the framebuffer being drawn to with `rect` of the mix. */
void vsp_gl_copy_mix(vsp_gl_device *device, const vsp_gl_mix *mix, vsp_rect rect, vsp_rect area);

/** Draws `rect` of the mix as one sprite of the batch, which has set the blending. */
void vsp_gl_draw_mix(vsp_gl_device *device, const vsp_gl_mix *mix, vsp_rect rect,
                     const vsp_gl_outline *outline, const float tint[4]);

#endif
