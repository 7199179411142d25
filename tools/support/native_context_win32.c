#include "native_context.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdint.h>

/* From WGL_ARB_create_context, its profile extension and WGL_EXT_create_context_es_profile. */
enum {
    MAJOR_VERSION = 0x2091,
    MINOR_VERSION = 0x2092,
    PROFILE = 0x9126
};

typedef HGLRC(WINAPI *create_function)(HDC display, HGLRC shared, const int *attributes);

static const int attributes[][7] = {
    [HEADLESS_GL_CORE] = {MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE, 1},
    [HEADLESS_GL_COMPATIBILITY] = {MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE, 2},
    [HEADLESS_GL_GLES3] = {MAJOR_VERSION, 3, PROFILE, 4},
    [HEADLESS_GL_GLES2] = {MAJOR_VERSION, 2, PROFILE, 4},
};

const char native_context_advice[] = "it takes a desktop session, and a graphics driver that offers one";

/* WGL finds only what came after OpenGL 1.1, and some drivers say "none" with a small number. */
native_function native_context_find(const char *name) {
    PROC function = wglGetProcAddress(name);
    if ((uintptr_t)function + 1 <= 4) {
        function = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    }
    return (native_function)function;
}

bool native_context_make_current(const native_context *context) {
    return wglMakeCurrent(context->display, context->context);
}

bool native_context_is_current(const native_context *context) {
    return wglGetCurrentContext() == context->context;
}

void native_context_close(native_context *context) {
    if (context->context) {
        wglDeleteContext(context->context);
    }
    if (context->window) {
        ReleaseDC(context->window, context->display);
        DestroyWindow(context->window);
    }
    *context = (native_context){.api = context->api};
}

/* The function that makes a modern context is found only while an old one is current. */
static HGLRC create_context(HDC display, headless_gl_api api) {
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                    .cColorBits = 32};
    if (!SetPixelFormat(display, ChoosePixelFormat(display, &format), &format)) {
        return NULL;
    }
    HGLRC old = wglCreateContext(display);
    if (!old) {
        return NULL;
    }
    create_function create = wglMakeCurrent(display, old)
                                 ? (create_function)native_context_find("wglCreateContextAttribsARB")
                                 : NULL;
    HGLRC modern = create ? create(display, NULL, attributes[api]) : NULL;
    wglDeleteContext(old);
    return modern;
}

bool native_context_open(native_context *context, bool (*accept)(native_context *context)) {
    context->window = CreateWindowA("STATIC", "vsprite", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    context->display = context->window ? GetDC(context->window) : NULL;
    context->context = context->display ? create_context(context->display, context->api) : NULL;
    if (context->context && accept(context)) {
        return true;
    }
    native_context_close(context);
    return false;
}
