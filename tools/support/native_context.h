/* The platform's half of headless_gl: EGL, or on Windows WGL. */
#ifndef VSP_TOOLS_NATIVE_CONTEXT_H
#define VSP_TOOLS_NATIVE_CONTEXT_H

#include "headless_gl.h"

typedef struct native_context {
    headless_gl_api api;
    void *window; /* On Windows, a hidden one. */
    void *display;
    void *context;
} native_context;

typedef void (*native_function)(void);

/** What to tell a user for whom no context can be made. */
extern const char native_context_advice[];

/** Tries each device, GPUs first, until `accept` likes the context there. `api` must be set, and the rest
 * zero. */
bool native_context_open(native_context *context, bool (*accept)(native_context *context));
void native_context_close(native_context *context);

bool native_context_make_current(const native_context *context);
bool native_context_is_current(const native_context *context);

native_function native_context_find(const char *name);

#endif
