#include "sdl_gpu_backend.h"

#include "headless_sdl_gpu.h"

bool sdl_gpu_backend_open(sdl_gpu_backend *sdl, vsp_engine *engine, bool straight_alpha, vsp_error *error) {
    sdl->device = headless_sdl_gpu_open(false, error);
    if (sdl->device) {
        sdl->gpu = vsp_sdl_gpu_create(engine, sdl->device,
                                      &VSP_RENDER_OPTIONS(.straight_alpha = straight_alpha), error);
    }
    return sdl->gpu != NULL;
}

void sdl_gpu_backend_close(sdl_gpu_backend *sdl) {
    vsp_sdl_gpu_destroy(sdl->gpu);
    headless_sdl_gpu_close(sdl->device);
}

bool sdl_gpu_backend_read(sdl_gpu_backend *sdl, const vsp_player *player, uint8_t *rgba, vsp_error *error) {
    return headless_sdl_gpu_read_canvas(sdl->device, sdl->gpu, player, rgba, error);
}
