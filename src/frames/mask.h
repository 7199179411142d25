/* A frame's alpha in little memory, for hit tests once its planes are released. It has 16 levels, in runs
 * along each row. Clear and solid stay exact, as does which side of a half a pixel is on; the rest are
 * within 9. */
#ifndef VSP_FRAMES_MASK_H
#define VSP_FRAMES_MASK_H

#include "base/memory.h"

/** Where each row of the frame's `stored_alpha_bounds` starts, and then the runs. Free it as any memory of
 * the heap.
 */
typedef uint32_t vsp_mask;

/** Of a frame whose A plane has data. Returns NULL when out of memory. Without the lock. */
vsp_mask *vsp_mask_create(vsp_heap *heap, const vsp_frame *frame);

/** The alpha of a stored pixel of a frame of the store: from its planes, or else from its mask. */
uint8_t vsp_stored_alpha_at(const vsp_frame *frame, int32_t x, int32_t y);

/** The same from a mask. `bounds` are the frame's `stored_alpha_bounds`. */
uint8_t vsp_mask_alpha_at(const vsp_mask *mask, vsp_rect bounds, int32_t x, int32_t y);

#endif
