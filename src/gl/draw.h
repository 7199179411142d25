/* Draws the sprite batch. */
#ifndef VSP_GL_DRAW_H
#define VSP_GL_DRAW_H

#include "gl/device.h"
#include "render/batch.h"

/** Leaves the batch as it is. */
bool vsp_gl_draw_batch(vsp_gl_device *device, vsp_render_batch *batch, float width, float height,
                       vsp_error *error);

#endif
