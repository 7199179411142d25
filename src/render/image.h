/* A frame as the GPU holds it: which samples go where, and what a shader needs to read them. */
#ifndef VSP_RENDER_IMAGE_H
#define VSP_RENDER_IMAGE_H

#include "render/atlas.h"

/** As `color_rule` in shaders/planes.glsl. */
typedef struct vsp_render_color_rule {
    float rows[4][4];
} vsp_render_color_rule;

/** What a region holds: a render target, or a frame's planes. */
struct vsp_render_image {
    vsp_render_region region;
    vsp_rect rect; /* The part of the canvas that it covers. */

    int32_t inset; /* Clear texels between `rect` and the sides of a target's part. */

    /* For planes only. */
    vsp_render_color_rule rule;
    int canvas_sides; /* As in shaders/planes.glsl. */
    /* A position in `rect`, times the step, plus the start, is one in a chroma part. */
    float chroma_step[2], chroma_start[2];
};

/** Two images, each of which may be NULL, weighed and added. */
struct vsp_render_mix {
    const vsp_render_image *images[2];
    float weights[2];
    int32_t offsets[2][2]; /* From each one's canvas to the mix's. */
};

static inline float vsp_render_weight_of(const vsp_render_mix *mix, int layer) {
    return mix->images[layer] ? mix->weights[layer] : 0;
}

static inline bool vsp_render_is_target(const vsp_render_image *image) {
    return image->region.page->texture.kind == VSP_RENDER_TEXTURE_TARGET;
}

/** Half is the padding of a sprite's quad, and half is for its shader to reach into. */
static inline int32_t vsp_render_inset(const vsp_render_gpu *gpu, vsp_render_texture_kind kind) {
    return kind == VSP_RENDER_TEXTURE_TARGET ? 2 * gpu->options.padding : 0;
}

static inline vsp_rect vsp_render_grown(vsp_rect rect, int32_t margin) {
    return (vsp_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

/** `bounds` with the clear pixel on each side that lets a filter fade them out, where the canvas has one. */
vsp_rect vsp_render_quad_of(vsp_rect bounds, const vsp_clip_info *clip);

/** The part of the canvas that a picture covers, when it has these bounds and may have any within `trim`. */
vsp_rect vsp_render_extent_of(const vsp_render_gpu *gpu, vsp_rect bounds, vsp_rect trim);

/** The bounds of a frame's own picture. */
vsp_rect vsp_render_frame_extent(const vsp_render_gpu *gpu, const vsp_frame *frame);

/** A region, not yet placed, that can hold any frame like this one whose bounds lie within `bounds`. */
vsp_render_region vsp_render_region_for(const vsp_render_gpu *gpu, vsp_render_texture_kind kind,
                                        const vsp_frame *frame, vsp_rect bounds);

/** Makes an image of planes stand for a frame. Returns the parts of the frame's planes that it must hold. */
vsp_render_region vsp_render_image_describe(const vsp_render_gpu *gpu, vsp_render_image *image,
                                            const vsp_frame *frame);

/** Uploads a frame to the image's region, by way of `scratch` if that is a render target; if not, it is NULL.
 */
bool vsp_render_image_fill(vsp_render_gpu *gpu, vsp_render_scratch *scratch, vsp_render_image *image,
                           const vsp_frame *frame, vsp_error *error);

#endif
