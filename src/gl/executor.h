/* Runs the renderer's commands. */
#ifndef VSP_GL_EXECUTOR_H
#define VSP_GL_EXECUTOR_H

#include "gl/effects.h"

/** What a draw that names no texture goes to, if that is not the framebuffer which the game has bound. */
typedef struct vsp_gl_destination {
    GLuint framebuffer;
    vsp_rect area; /* A canvas's top lands on its first row. */
} vsp_gl_destination;

/** `destination` may be NULL. It reports to the renderer each texture that fails, and goes on. The caller
 *  restores the game's state. */
bool vsp_gl_execute(vsp_gl_device *device, vsp_renderer *renderer, const vsp_gl_effects *effects,
                    const vsp_commands *list, const vsp_gl_destination *destination, vsp_error *error);

#endif
