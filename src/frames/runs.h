/* A frame's alpha and masks in little memory, for hit tests once its planes are released. It has 16 levels,
 * in runs along each row. Clear and solid stay exact, as does which side of a half a pixel is on; the rest
 * are within 9. */
#ifndef VSP_FRAMES_RUNS_H
#define VSP_FRAMES_RUNS_H

#include "codec/pool.h"

/** Sets `*runs` to a new buffer, if the frame's A plane has data. Returns false when out of memory. Without
 * the lock. */
bool vsp_runs_create(vsp_buffer **runs, const vsp_frame *frame, vsp_pool *pool);

/** The alpha of a stored pixel of a frame of the store: from its planes, or else from its runs. */
uint8_t vsp_stored_alpha_at(const vsp_frame *frame, int32_t x, int32_t y);

/** The same as a vsp_mask_source. */
uint8_t vsp_stored_mask_at(const vsp_frame *frame, int mask, int32_t x, int32_t y);

#endif
