/* A device of SDL's GPU API with nothing on screen, for the programs and the tests. It needs no display. */
#ifndef VSP_TOOLS_HEADLESS_SDL_GPU_H
#define VSP_TOOLS_HEADLESS_SDL_GPU_H

#include <vsprite/sdl_gpu.h>

/** Starts SDL. SDL_GPU_DRIVER in the environment chooses the API. */
SDL_GPUDevice *headless_sdl_gpu_open(bool validates, vsp_error *error);

/** Ends SDL. Takes NULL too. */
void headless_sdl_gpu_close(SDL_GPUDevice *device);

/** Submits `commands`, even when it fails, and reads the top left of a texture of four bytes a pixel. */
bool headless_sdl_gpu_read(SDL_GPUDevice *device, SDL_GPUCommandBuffer *commands, SDL_GPUTexture *texture,
                           uint32_t width, uint32_t height, uint8_t *pixels, vsp_error *error);

/** Reads the whole canvas of the frame that a player shows: width * height * 4 bytes, top row first. */
bool headless_sdl_gpu_read_canvas(SDL_GPUDevice *device, vsp_sdl_gpu *gpu, const vsp_player *player,
                                  uint8_t *rgba, vsp_error *error);

#endif
