#include "headless_gl.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 16
};

typedef struct api_description {
    const char *name;
    EGLenum family;
    EGLint attributes[7];
} api_description;

static const api_description apis[] = {
    [HEADLESS_GL_CORE] = {"OpenGL 3.3 core",
                          EGL_OPENGL_API,
                          {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE}},
    [HEADLESS_GL_COMPATIBILITY] = {"OpenGL 3.3 compatibility",
                                   EGL_OPENGL_API,
                                   {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE}},
    [HEADLESS_GL_GLES3] = {"OpenGL ES 3", EGL_OPENGL_ES_API, {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}},
    [HEADLESS_GL_GLES2] = {"true OpenGL ES 2", EGL_OPENGL_ES_API, {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE}},
};

struct headless_gl {
    headless_gl_api api;
    EGLDisplay display; /* Shared by every context on its device, so never terminated. */
    EGLContext context;
};

static bool fail(vsp_error *error, vsp_error_code code, const char *message) {
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return false;
}

void *headless_gl_load(const char *name) {
    /* ISO C has no cast between pointers to functions and to objects. */
    void (*function)(void) = eglGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

bool headless_gl_make_current(headless_gl *context, vsp_error *error) {
    EGLenum family = apis[context->api].family;
    if (!eglBindAPI(family) ||
        !eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context) ||
        !(family == EGL_OPENGL_API ? gladLoadGL(eglGetProcAddress) : gladLoadGLES2(eglGetProcAddress))) {
        return fail(error, VSP_ERROR_GL, "EGL could not make the context current");
    }
    return true;
}

static void close_context(headless_gl *context) {
    if (context->context == EGL_NO_CONTEXT) {
        return;
    }
    if (eglGetCurrentContext() == context->context) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(context->display, context->context);
    context->context = EGL_NO_CONTEXT;
}

static bool current_context_is_es2(void) {
    static const char prefix[] = "OpenGL ES 2.";
    return strncmp((const char *)glGetString(GL_VERSION), prefix, sizeof prefix - 1) == 0;
}

static bool open_context(headless_gl *context, EGLenum platform, void *device) {
    const api_description *api = &apis[context->api];
    context->display = eglGetPlatformDisplay(platform, device, NULL);
    if (context->display == EGL_NO_DISPLAY || !eglInitialize(context->display, NULL, NULL) ||
        !eglBindAPI(api->family)) {
        return false;
    }
    context->context = eglCreateContext(context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, api->attributes);
    if (context->context != EGL_NO_CONTEXT && headless_gl_make_current(context, NULL) &&
        current_context_is_es2() == (context->api == HEADLESS_GL_GLES2)) {
        return true;
    }
    close_context(context);
    return false;
}

/* Drivers list their GPUs before Mesa's software device. */
static bool open_on_any_device(headless_gl *context) {
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query && query(MAX_DEVICES, devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (open_context(context, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
                return true;
            }
        }
    }
    return open_context(context, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

headless_gl *headless_gl_create(headless_gl_api api, vsp_error *error) {
    headless_gl *context = calloc(1, sizeof *context);
    if (!context) {
        fail(error, VSP_ERROR_MEMORY, "out of memory for a GL context");
        return NULL;
    }
    context->api = api;
    if (api == HEADLESS_GL_GLES2) {
        /* Mesa hands out ES 3 when asked for ES 2. */
        setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    }
    if (!open_on_any_device(context)) {
        char message[200];
        snprintf(message, sizeof message,
                 "EGL offers no %s context without a display; on Debian or Ubuntu, install libegl-mesa0 "
                 "and libgl1-mesa-dri",
                 apis[api].name);
        fail(error, VSP_ERROR_GL, message);
        free(context);
        return NULL;
    }
    return context;
}

void headless_gl_destroy(headless_gl *context) {
    if (context) {
        close_context(context);
        free(context);
    }
}

/* ES 2 cannot be asked for a texture's size, but the sprite gives it: a texel is a canvas pixel. */
static GLint first_texel(float start, float end, int32_t pixels) {
    return (GLint)((double)start * pixels / ((double)end - start) + 0.5);
}

/* Row by row, because ES 2 has no row length. */
static void read_quad(const vsp_gl_sprite *sprite, uint8_t *rgba, int32_t canvas_width) {
    vsp_rect quad = sprite->quad;
    GLint left = first_texel(sprite->u0, sprite->u1, quad.width);
    GLint top = first_texel(sprite->v0, sprite->v1, quad.height);
    for (int32_t row = 0; row < quad.height; row++) {
        uint8_t *start = rgba + ((size_t)(quad.y + row) * canvas_width + quad.x) * 4;
        glReadPixels(left, top + row, quad.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, start);
    }
}

bool headless_gl_read_canvas(headless_gl *context, vsp_gl *gl, const vsp_player *player, uint8_t *rgba,
                             vsp_error *error) {
    if (eglGetCurrentContext() != context->context) {
        return fail(error, VSP_ERROR_ARGUMENT, "the context to read from is not current");
    }
    const vsp_view *view = vsp_player_get_view(player);
    if (!view || !view->frame) {
        return fail(error, VSP_ERROR_ARGUMENT, "the player has no frame to read yet");
    }
    const vsp_clip_info *info = vsp_clip_get_info(view->frame->clip);
    memset(rgba, 0, (size_t)info->width * info->height * 4);
    const vsp_gl_sprite *sprite = vsp_gl_get_sprite(gl, player);
    if (!sprite) {
        return true;
    }

    GLint previous = 0;
    GLuint framebuffer = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &previous);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sprite->texture, 0);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (complete) {
        read_quad(sprite, rgba, info->width);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)previous);
    glDeleteFramebuffers(1, &framebuffer);
    return complete || fail(error, VSP_ERROR_GL, "the GL driver cannot read the render target back");
}
