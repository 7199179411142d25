/* Takes the place of gl_backend.c in a build without OpenGL. */
#include "gl_backend.h"

static const vsp_error absent = {VSP_ERROR_UNSUPPORTED,
                                 "this vsprite was built without OpenGL; use --backend cpu"};

gl_backend *gl_backend_create(vsp_engine *engine, backend kind, bool straight_alpha, vsp_error *error) {
    (void)engine, (void)kind, (void)straight_alpha;
    *error = absent;
    return NULL;
}

void gl_backend_destroy(gl_backend *renderer) {
    (void)renderer;
}

bool gl_backend_read(gl_backend *renderer, const vsp_player *player, uint8_t *rgba, vsp_error *error) {
    (void)renderer, (void)player, (void)rgba;
    *error = absent;
    return false;
}
