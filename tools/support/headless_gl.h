/* An OpenGL context with nothing on screen, for the programs and the tests. Except on Windows, it needs no
 * display. Draw into a framebuffer of your own. */
#ifndef VSP_TOOLS_HEADLESS_GL_H
#define VSP_TOOLS_HEADLESS_GL_H

#include <vsprite/gl.h>

typedef struct headless_gl headless_gl;

typedef enum headless_gl_api {
    HEADLESS_GL_CORE,
    HEADLESS_GL_COMPATIBILITY,
    HEADLESS_GL_GLES3,
    /** A true ES 2 context. Mesa is told so through the environment, which it reads once: ask before
     *  starting threads or making any other context, and expect no ES 3 in this process afterwards. */
    HEADLESS_GL_GLES2
} headless_gl_api;

/** Creates a context, on a GPU if there is one, and makes it current. */
headless_gl *headless_gl_create(headless_gl_api api, vsp_error *error);

/** Takes NULL too. */
void headless_gl_destroy(headless_gl *context);

/** Makes the context current on this thread, and loads the program's own <glad/gl.h> for it. */
bool headless_gl_make_current(headless_gl *context, vsp_error *error);

/** A vsp_gl_loader. */
void *headless_gl_load(const char *name);

/** Reads the player's render target, as vsp_gl_update left it, onto a cleared canvas of the clip on show:
 *  width * height * 4 bytes, top row first. The context must be current, and the player must have a frame. */
bool headless_gl_read_canvas(headless_gl *context, vsp_gl *gl, const vsp_player *player, uint8_t *rgba,
                             vsp_error *error);

#endif
