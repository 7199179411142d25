/* Pictures from the renderer on SDL's GPU API, with no display. */
#ifndef VSP_CLI_SDL_GPU_BACKEND_H
#define VSP_CLI_SDL_GPU_BACKEND_H

#include <vsprite/vsprite.h>

/** All zero until it is opened. */
typedef struct sdl_gpu_backend {
    struct SDL_GPUDevice *device;
    struct vsp_sdl_gpu *gpu;
} sdl_gpu_backend;

bool sdl_gpu_backend_open(sdl_gpu_backend *sdl, vsp_engine *engine, bool straight_alpha, vsp_error *error);

/** Also for one that is not open, or only half. */
void sdl_gpu_backend_close(sdl_gpu_backend *sdl);

/** Reads the whole canvas of what the player shows. */
bool sdl_gpu_backend_read(sdl_gpu_backend *sdl, const vsp_player *player, uint8_t *rgba, vsp_error *error);

#endif
