/* Where a view's filled slots lie, for the CPU and the GPU alike, and drawing them on the CPU.
 * shaders/sprite.frag draws them in the same way. */
#ifndef VSP_COLOR_SLOTS_H
#define VSP_COLOR_SLOTS_H

#include "color/masks.h"

/** The stored pixels that the frame's slots lie over, filled or not. */
vsp_rect vsp_slots_stored_bounds(const vsp_frame *frame);

/** A filled slot of one of a view's frames. */
typedef struct vsp_slot_quad {
    const vsp_look *look;
    bool is_fading;
    int cover; /* A mask of that frame, or -1. */
    float opacity;
    vsp_rect box; /* On the view's canvas, and within the frame's bounds. */
    /** From (x, y, 1), counted from the box's corner, to (u, v, w). The fill's texel there is (u / w, v / w),
     * and w is positive within the quad. */
    float to_fill[3][3];
} vsp_slot_quad;

/** Gives the quads from the bottom one up, and then false. `*cursor` starts at 0. */
bool vsp_slots_next(const vsp_view *view, int *cursor, vsp_slot_quad *quad);

/** Draws those that have pixels over premultiplied RGBA that shows the canvas rectangle `region`. */
void vsp_slots_draw(const vsp_view *view, vsp_mask_source *source, vsp_rect region, uint8_t *pixels,
                    size_t stride_bytes);

#endif
