/* What every part of the executor works with. */
#ifndef VSP_SDL_GPU_COMMON_H
#define VSP_SDL_GPU_COMMON_H

#include "base/buffer.h"
#include "base/error.h"

#include <SDL3/SDL_error.h>
#include <vsprite/sdl_gpu.h>

/** Fails because SDL could not make `what`, such as "a texture". */
#define VSP_FAIL_SDL(error, what)                                                                            \
    VSP_FAIL(error, VSP_ERROR_GL, "SDL could not make %s: %s", what, SDL_GetError())

#endif
