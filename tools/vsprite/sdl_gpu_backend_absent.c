/* Takes the place of sdl_gpu_backend.c in a build without SDL3. */
#include "sdl_gpu_backend.h"

static const vsp_error absent = {VSP_ERROR_UNSUPPORTED,
                                 "this vsprite was built without SDL3; use --backend cpu"};

bool sdl_gpu_backend_open(sdl_gpu_backend *sdl, vsp_engine *engine, bool straight_alpha, vsp_error *error) {
    (void)sdl, (void)engine, (void)straight_alpha;
    *error = absent;
    return false;
}

void sdl_gpu_backend_close(sdl_gpu_backend *sdl) {
    (void)sdl;
}

bool sdl_gpu_backend_read(sdl_gpu_backend *sdl, const vsp_player *player, uint8_t *rgba, vsp_error *error) {
    (void)sdl, (void)player, (void)rgba;
    *error = absent;
    return false;
}
