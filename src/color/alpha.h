/* Where a frame has alpha or light. */
#ifndef VSP_COLOR_ALPHA_H
#define VSP_COLOR_ALPHA_H

#include <vsprite/vsprite.h>

/** The tight bounds, within the plane, of the samples above `clear_level`. All zero if there is none. */
vsp_rect vsp_alpha_bounds(const vsp_plane *alpha, uint8_t clear_level);

/** The bounds, within the planes, of the pixels whose samples are more than `floor_level` from black's. */
vsp_rect vsp_light_bounds(const vsp_frame *frame, uint8_t floor_level);

/** The snapped alpha of a stored pixel: 0 outside its alpha bounds, and 255 within them if it has no
 *  alpha plane. */
uint8_t vsp_alpha_at(const vsp_frame *frame, int32_t x, int32_t y);

#endif
