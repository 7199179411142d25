/* Reading a frame's masks, and recolouring by them. shaders/sprite.frag does the same. */
#ifndef VSP_COLOR_MASKS_H
#define VSP_COLOR_MASKS_H

#include "color/look.h"

/** The samples of a mask that the frame's bounds read, counted from the corner of its whole plane. */
vsp_rect vsp_mask_samples(const vsp_frame *frame);

/** Gives one of those. */
typedef uint8_t vsp_mask_source(const vsp_frame *frame, int mask, int32_t x, int32_t y);

/** From the frame's planes. */
uint8_t vsp_mask_sample(const vsp_frame *frame, int mask, int32_t x, int32_t y);

/** From 0 to 1, for any pixel of the frame's canvas, and any number: a mask that it lacks is 0. */
float vsp_mask_at(const vsp_frame *frame, vsp_mask_source *source, int mask, int32_t x, int32_t y);

/** The colour that a look gives one of a frame's masks; or NULL. */
const float *vsp_mask_color(const vsp_look *look, const vsp_frame *frame, int mask);

/** Changes premultiplied RGBA that shows the canvas rectangle `region` of the frame. */
void vsp_masks_recolor(const vsp_look *look, const vsp_frame *frame, vsp_rect region, uint8_t *pixels,
                       size_t stride_bytes);

#endif
