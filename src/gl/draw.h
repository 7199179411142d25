/* Draws the sprite batch. */
#ifndef VSP_GL_DRAW_H
#define VSP_GL_DRAW_H

#include "gl/effects.h"

bool vsp_gl_draw_batch(vsp_gl_device *device, vsp_render_batch *batch, const vsp_gl_effects *effects,
                       const vsp_gl_camera *camera, vsp_gl_drawing drawing, vsp_error *error);

#endif
