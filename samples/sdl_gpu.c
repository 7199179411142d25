/* A game loop on SDL3's GPU API: one clip, looping in the middle of a window. */
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <stdio.h>
#include <vsprite/sdl_gpu.h>

static bool fail_in_sdl(vsp_error *error) {
    SDL_strlcpy(error->message, SDL_GetError(), sizeof error->message);
    return false;
}

static bool draw(SDL_GPUDevice *device, SDL_Window *window, SDL_GPUCommandBuffer *commands, vsp_sdl_gpu *gpu,
                 const vsp_player *player, vsp_error *error) {
    SDL_GPUColorTargetInfo screen = {.clear_color = {0.2f, 0.2f, 0.4f, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
    Uint32 width, height;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &screen.texture, &width, &height)) {
        return fail_in_sdl(error);
    }
    if (!screen.texture) { /* The window is minimised. */
        SDL_Delay(10);
        return true;
    }

    /* All that uploads comes before the pass. */
    vsp_placement middle = VSP_AT(.x = width / 2.0f, .y = height / 2.0f);
    if (!vsp_sdl_gpu_update(gpu, commands, error) ||
        !vsp_renderer_draw(vsp_sdl_gpu_get_renderer(gpu), player, &middle, error)) {
        return false;
    }
    vsp_sdl_gpu_batch batch =
        vsp_sdl_gpu_flush(gpu, commands, &VSP_CAMERA(.width = width, .height = height), error);

    vsp_sdl_gpu_target target =
        VSP_SDL_GPU_TARGET(.format = SDL_GetGPUSwapchainTextureFormat(device, window));
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &screen, 1, NULL);
    bool is_drawn = vsp_sdl_gpu_render(gpu, batch, commands, pass, &target, error);
    SDL_EndGPURenderPass(pass);
    return is_drawn;
}

static bool run(SDL_GPUDevice *device, SDL_Window *window, vsp_engine *engine, vsp_sdl_gpu *gpu,
                const char *path, vsp_error *error) {
    vsp_clip *clip = vsp_clip_open_file(engine, path, NULL, error);
    vsp_player *player = clip ? vsp_player_create(clip, NULL, error) : NULL;
    vsp_clip_release(clip); /* The player holds a reference of its own. */
    if (!player || !vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), error)) {
        return false;
    }

    for (Uint64 before_ns = SDL_GetTicksNS();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) {
                return true;
            }
        }
        Uint64 now_ns = SDL_GetTicksNS();
        vsp_engine_update(engine, (int64_t)(now_ns - before_ns));
        before_ns = now_ns;

        SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
        if (!commands) {
            return fail_in_sdl(error);
        }
        bool is_drawn = draw(device, window, commands, gpu, player, error);
        if (!(SDL_SubmitGPUCommandBuffer(commands) || fail_in_sdl(error)) || !is_drawn) {
            return false;
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: vsprite-sdl-gpu CLIP\n");
        return 2;
    }
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) ? SDL_CreateWindow("vsprite-sdl-gpu", 960, 720, SDL_WINDOW_RESIZABLE) : NULL;
    SDL_GPUDevice *device = window ? SDL_CreateGPUDevice(VSP_SDL_GPU_SHADER_FORMATS, false, NULL) : NULL;
    if (!device || !SDL_ClaimWindowForGPUDevice(device, window)) {
        fprintf(stderr, "vsprite-sdl-gpu: cannot open a window on a GPU: %s\n", SDL_GetError());
        return 1;
    }

    vsp_error error;
    vsp_engine *engine = vsp_engine_create(NULL, &error);
    vsp_sdl_gpu *gpu = engine ? vsp_sdl_gpu_create(engine, device, NULL, &error) : NULL;
    bool succeeded = gpu && run(device, window, engine, gpu, argv[1], &error);
    if (!succeeded) {
        fprintf(stderr, "vsprite-sdl-gpu: %s\n", error.message);
    }
    vsp_sdl_gpu_destroy(gpu);
    vsp_engine_destroy(engine); /* With its players and clips. */
    SDL_DestroyGPUDevice(device);
    SDL_Quit();
    return succeeded ? 0 : 1;
}
