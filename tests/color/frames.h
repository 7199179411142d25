/* Frames made in memory, and their colours worked out in floating point. */
#ifndef VSP_TESTS_COLOR_FRAMES_H
#define VSP_TESTS_COLOR_FRAMES_H

#include <vsprite/vsprite.h>

#include "base/color_tags.h"

/** A frame of noise with runs of clear and solid alpha. Its planes have no byte after their last sample,
 *  so that the address sanitizer sees any read past them. */
vsp_frame frame_of_noise(vsp_rect area, int32_t shift_x, int32_t shift_y, vsp_color_tags tags,
                         uint64_t *seed);

/** A 4:2:0 frame of one colour. */
vsp_frame frame_of_color(vsp_rect area, vsp_color_tags tags, const uint8_t samples[4]);

/** Sets its bounds, in the stored picture and on the canvas. */
void frame_set_bounds(vsp_frame *frame, vsp_rect stored);

void frame_free(vsp_frame *frame);

uint8_t *frame_sample(const vsp_frame *frame, int plane, int32_t x, int32_t y);

/** The premultiplied colour at a canvas pixel, in 0..255, by the formula on vsp_frame. */
void frame_reference(const vsp_frame *frame, int32_t x, int32_t y, double rgba[4]);

#endif
