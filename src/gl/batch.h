/* The sprite batch: sorts what the game placed by depth, and draws it in as few calls as its pages allow. */
#ifndef VSP_GL_BATCH_H
#define VSP_GL_BATCH_H

#include "gl/sprites.h"

/** All zero is an empty one. The buffers' items are defined in batch.c. */
typedef struct vsp_gl_batch {
    size_t count;
    vsp_gl_buffer entries, order, vertices, runs;
} vsp_gl_batch;

bool vsp_gl_batch_add(vsp_gl_device *device, vsp_gl_batch *batch, const vsp_gl_slot *slot,
                      const vsp_gl_placement *placement, vsp_error *error);

/** Draws the batch, and leaves it as it is. */
bool vsp_gl_batch_draw(vsp_gl_device *device, vsp_gl_batch *batch, float width, float height,
                       vsp_error *error);

void vsp_gl_batch_free(vsp_gl_device *device, vsp_gl_batch *batch);

#endif
