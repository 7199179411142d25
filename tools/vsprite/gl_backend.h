/* Pictures from the OpenGL renderer, with no display. */
#ifndef VSP_CLI_GL_BACKEND_H
#define VSP_CLI_GL_BACKEND_H

#include "options.h"

typedef struct gl_backend gl_backend;

gl_backend *gl_backend_create(vsp_engine *engine, backend kind, bool straight_alpha, vsp_error *error);

/** Takes NULL too. */
void gl_backend_destroy(gl_backend *renderer);

/** Reads the whole canvas of what the player shows. */
bool gl_backend_read(gl_backend *renderer, const vsp_player *player, uint8_t *rgba, vsp_error *error);

#endif
