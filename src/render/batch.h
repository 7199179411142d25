/* The sprite batch: sorts what the game placed by depth, and parts it into as few draws as its pages allow.
 */
#ifndef VSP_RENDER_BATCH_H
#define VSP_RENDER_BATCH_H

#include "render/placement.h"
#include "render/sprites.h"

/** All zero is an empty one. The buffers' items are defined in batch.c. */
typedef struct vsp_render_batch {
    size_t count;
    vsp_array entries, keys;
} vsp_render_batch;

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_placement *placement, vsp_error *error);

/** Draws the sprites that have something to show, from the back to the front. It leaves them in the batch. */
bool vsp_render_batch_flush(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_affine *to_viewport,
                            vsp_error *error);

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch);

#endif
