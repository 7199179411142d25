#include "native_context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdlib.h>

enum {
    MAX_DEVICES = 16
};

static const EGLint attributes[][7] = {
    [HEADLESS_GL_CORE] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE},
    [HEADLESS_GL_COMPATIBILITY] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                   EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE},
    [HEADLESS_GL_GLES3] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE},
    [HEADLESS_GL_GLES2] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
};

const char native_context_advice[] =
    "it takes EGL; on Debian or Ubuntu, install libegl-mesa0 and libgl1-mesa-dri";

native_function native_context_find(const char *name) {
    return eglGetProcAddress(name);
}

static bool bind_family(const native_context *context) {
    return eglBindAPI(context->api < HEADLESS_GL_GLES3 ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
}

bool native_context_make_current(const native_context *context) {
    return bind_family(context) &&
           eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context);
}

bool native_context_is_current(const native_context *context) {
    return eglGetCurrentContext() == context->context;
}

/* The display is shared by every context on its device, so it is never terminated. */
void native_context_close(native_context *context) {
    if (context->context == EGL_NO_CONTEXT) {
        return;
    }
    if (native_context_is_current(context)) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(context->display, context->context);
    context->context = EGL_NO_CONTEXT;
}

static bool open_on(native_context *context, EGLenum platform, void *device,
                    bool (*accept)(native_context *)) {
    context->display = eglGetPlatformDisplay(platform, device, NULL);
    if (context->display == EGL_NO_DISPLAY || !eglInitialize(context->display, NULL, NULL) ||
        !bind_family(context)) {
        return false;
    }
    context->context =
        eglCreateContext(context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[context->api]);
    if (context->context != EGL_NO_CONTEXT && accept(context)) {
        return true;
    }
    native_context_close(context);
    return false;
}

/* Drivers list their GPUs before Mesa's software device. */
bool native_context_open(native_context *context, bool (*accept)(native_context *context)) {
    if (context->api == HEADLESS_GL_GLES2) {
        /* Mesa hands out ES 3 when asked for ES 2. */
        setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    }
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query && query(MAX_DEVICES, devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (open_on(context, EGL_PLATFORM_DEVICE_EXT, devices[i], accept)) {
                return true;
            }
        }
    }
    return open_on(context, EGL_PLATFORM_SURFACELESS_MESA, NULL, accept);
}
