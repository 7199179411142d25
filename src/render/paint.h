/* The commands that fill a picture's region: from a frame, or from other pictures. */
#ifndef VSP_RENDER_PAINT_H
#define VSP_RENDER_PAINT_H

#include "color/slots.h"
#include "render/image.h"
#include "render/scratch.h"

/** One of the pictures that a cross-fade weighs and adds. */
typedef struct vsp_render_layer {
    const vsp_render_image *image; /* NULL: it is clear. */
    float weight;
    vsp_vector offset;     /* From its canvas to the mix's. */
    vsp_pipeline pipeline; /* One that reads masks, or 0. */
    float recolor[4];      /* As in a record. */
} vsp_render_layer;

/** Fills an image, whose region is placed, from the frame's planes or blocks. */
bool vsp_render_paint_frame(vsp_render_gpu *gpu, vsp_render_scratch_pool *scratch, vsp_render_image *image,
                            const vsp_frame *frame, vsp_error *error);

/* The rest fill a target that is described, and that shares no page with what it is made from. */

/** A mix is its layers, then any slots, and then its end. */
bool vsp_render_paint_layers(vsp_render_gpu *gpu, const vsp_render_image *target,
                             const vsp_render_layer layers[2], vsp_error *error);

/** `layer` is that of the quad's frame, and `fill` the texture with its pixels, or NULL if it is the game's.
 * In a picture of masks, a slot hides them. */
bool vsp_render_paint_slot(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_layer *layer,
                           const vsp_slot_quad *quad, const vsp_render_texture *fill, vsp_error *error);

bool vsp_render_end_mix(vsp_render_gpu *gpu, const vsp_render_image *target, vsp_error *error);

/** With straight alpha, from a target of the same grid. */
bool vsp_render_paint_straight(vsp_render_gpu *gpu, const vsp_render_image *target,
                               const vsp_render_image *source, vsp_error *error);

/** On the CPU, from a view whose frames have planes. */
bool vsp_render_paint_view(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_view *view,
                           vsp_error *error);

/** Replaces the game's viewport with a canvas of this size. `image` may be NULL. */
bool vsp_render_paint_canvas(vsp_render_gpu *gpu, const vsp_render_image *image, vsp_vector size,
                             bool of_masks, vsp_error *error);

#endif
