#include "headless_sdl_gpu.h"

#include <SDL3/SDL.h>

static bool fail(vsp_error *error, const char *what) {
    error->code = VSP_ERROR_GL;
    SDL_snprintf(error->message, sizeof error->message, "%s: %s", what, SDL_GetError());
    return false;
}

SDL_GPUDevice *headless_sdl_gpu_open(bool validates, vsp_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN); /* Or SDL remarks on surfaces. */
#ifdef SDL_PLATFORM_LINUX
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
#endif
    SDL_GPUDevice *device =
        SDL_Init(SDL_INIT_VIDEO) ? SDL_CreateGPUDevice(VSP_SDL_GPU_SHADER_FORMATS, validates, NULL) : NULL;
    if (!device) {
        fail(error, "SDL has no GPU to draw on (on Debian or Ubuntu, install mesa-vulkan-drivers)");
        SDL_Quit();
    }
    return device;
}

void headless_sdl_gpu_close(SDL_GPUDevice *device) {
    if (device) {
        SDL_DestroyGPUDevice(device);
        SDL_Quit();
    }
}

bool headless_sdl_gpu_read(SDL_GPUDevice *device, SDL_GPUCommandBuffer *commands, SDL_GPUTexture *texture,
                           uint32_t width, uint32_t height, uint8_t *pixels, vsp_error *error) {
    SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                            .size = width * height * 4};
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(device, &info);
    if (buffer) {
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        SDL_DownloadFromGPUTexture(
            pass, &(SDL_GPUTextureRegion){.texture = texture, .w = width, .h = height, .d = 1},
            &(SDL_GPUTextureTransferInfo){.transfer_buffer = buffer});
        SDL_EndGPUCopyPass(pass);
    }
    bool is_done = SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device);
    const void *mapped = buffer && is_done ? SDL_MapGPUTransferBuffer(device, buffer, false) : NULL;
    if (mapped) {
        SDL_memcpy(pixels, mapped, info.size);
        SDL_UnmapGPUTransferBuffer(device, buffer);
    }
    SDL_ReleaseGPUTransferBuffer(device, buffer);
    return mapped || fail(error, "SDL could not read a texture back");
}

static bool copy_canvas(vsp_sdl_gpu *gpu, const vsp_player *player, SDL_GPUCommandBuffer *commands,
                        SDL_GPUTexture *canvas, vsp_error *error) {
    if (!vsp_sdl_gpu_update(gpu, commands, error)) {
        return false;
    }
    vsp_commands list;
    bool is_listed = vsp_renderer_copy(vsp_sdl_gpu_get_renderer(gpu), player, &list, error);
    vsp_sdl_gpu_batch batch = vsp_sdl_gpu_run(gpu, commands, &list, error);
    SDL_GPUColorTargetInfo info = {.texture = canvas, .load_op = SDL_GPU_LOADOP_DONT_CARE};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &info, 1, NULL);
    bool is_drawn =
        vsp_sdl_gpu_render(gpu, batch, commands, pass,
                           &VSP_SDL_GPU_TARGET(.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM), error);
    SDL_EndGPURenderPass(pass);
    return is_listed && is_drawn;
}

bool headless_sdl_gpu_read_canvas(SDL_GPUDevice *device, vsp_sdl_gpu *gpu, const vsp_player *player,
                                  uint8_t *rgba, vsp_error *error) {
    const vsp_clip_info *clip = vsp_clip_get_info(vsp_player_get_view(player)->frame->clip);
    SDL_GPUTextureCreateInfo info = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                     .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                     .width = (uint32_t)clip->width,
                                     .height = (uint32_t)clip->height,
                                     .layer_count_or_depth = 1,
                                     .num_levels = 1};
    if (info.width > VSP_SDL_GPU_MAX_SIDE || info.height > VSP_SDL_GPU_MAX_SIDE) {
        *error = (vsp_error){VSP_ERROR_LIMIT, "the canvas is larger than SDL's largest texture"};
        return false;
    }
    SDL_GPUTexture *canvas = SDL_CreateGPUTexture(device, &info);
    SDL_GPUCommandBuffer *commands = canvas ? SDL_AcquireGPUCommandBuffer(device) : NULL;
    bool is_copied = commands ? copy_canvas(gpu, player, commands, canvas, error)
                              : fail(error, "SDL could not make a texture for the canvas");
    bool is_read =
        commands && headless_sdl_gpu_read(device, commands, canvas, info.width, info.height, rgba, error);
    SDL_ReleaseGPUTexture(device, canvas);
    return is_copied && is_read;
}
