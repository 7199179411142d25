#include "gl_backend.h"

#include "headless_gl.h"

#include <stdlib.h>

struct gl_backend {
    headless_gl *context;
    vsp_gl *gl;
};

gl_backend *gl_backend_create(vsp_engine *engine, backend kind, bool straight_alpha, vsp_error *error) {
    gl_backend *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        *error = (vsp_error){VSP_ERROR_MEMORY, "out of memory"};
        return NULL;
    }
    const headless_gl_api apis[] = {[BACKEND_GL] = HEADLESS_GL_CORE,
                                    [BACKEND_GLES3] = HEADLESS_GL_GLES3,
                                    [BACKEND_GLES2] = HEADLESS_GL_GLES2};
    renderer->context = headless_gl_create(apis[kind], error);
    if (renderer->context) {
        renderer->gl =
            vsp_gl_create(engine, headless_gl_load, &VSP_GL_OPTIONS(.straight_alpha = straight_alpha), error);
    }
    if (!renderer->gl) {
        gl_backend_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void gl_backend_destroy(gl_backend *renderer) {
    if (renderer) {
        vsp_gl_destroy(renderer->gl);
        headless_gl_destroy(renderer->context);
        free(renderer);
    }
}

bool gl_backend_read(gl_backend *renderer, const vsp_player *player, uint8_t *rgba, vsp_error *error) {
    return vsp_gl_update(renderer->gl, error) &&
           headless_gl_read_canvas(renderer->context, renderer->gl, player, rgba, error);
}
