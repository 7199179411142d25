/* Plays a clip of a red square to its end, with no window, and checks what was drawn. */
#include <stdio.h>

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <vsprite/gl.h>

enum {
    SIZE = 32
};

static bool open_framebuffer(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) || !gladLoadGL(eglGetProcAddress)) {
        return false;
    }
    GLuint storage = 0;
    GLuint framebuffer = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIZE, SIZE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    glViewport(0, 0, SIZE, SIZE);
    return true;
}

static bool play(vsp_engine *engine, vsp_gl *gl, const char *path, vsp_error *error) {
    vsp_clip *clip = vsp_clip_open_file(engine, path, NULL, error);
    vsp_player *player = clip ? vsp_player_create(clip, NULL, error) : NULL;
    if (!player || !vsp_player_play(player, NULL, NULL, error)) {
        return false;
    }
    vsp_engine_set_exact(engine, true);
    vsp_player_status status = {.size = sizeof status};
    while (status.state != VSP_STATE_FINISHED) {
        vsp_engine_update(engine, vsp_seconds_to_ns(1.0 / 60));
        glClear(GL_COLOR_BUFFER_BIT);
        if (!vsp_gl_update(gl, error) || !vsp_gl_draw(gl, player, &VSP_AT(.x = 16, .y = 16), error) ||
            !vsp_gl_flush(gl, SIZE, SIZE, error)) {
            return false;
        }
        vsp_player_get_status(player, &status);
    }
    return true;
}

int main(int argc, char **argv) {
    vsp_error error = {VSP_OK, "usage: game CLIP, with EGL"};
    vsp_engine *engine = argc == 2 && open_framebuffer() ? vsp_engine_create(NULL, &error) : NULL;
    vsp_gl *gl = engine ? vsp_gl_create(engine, eglGetProcAddress, NULL, &error) : NULL;
    if (!gl || !play(engine, gl, argv[1], &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    unsigned char pixels[SIZE][SIZE][4];
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    vsp_gl_destroy(gl);
    vsp_engine_destroy(engine);
    const unsigned char *centre = pixels[SIZE / 2][SIZE / 2];
    printf("centre %d %d %d %d, corner alpha %d\n", centre[0], centre[1], centre[2], centre[3],
           pixels[0][0][3]);
    return !(centre[0] > 240 && centre[1] < 15 && centre[3] == 255 && pixels[0][0][3] == 0);
}
