#include "stage.h"

#include <math.h>
#include <stdlib.h>

test_stage stage;

static void *count_malloc(size_t bytes) {
    SDL_AtomicIncRef(&stage.allocations);
    return malloc(bytes);
}

static void *count_calloc(size_t count, size_t bytes) {
    SDL_AtomicIncRef(&stage.allocations);
    return calloc(count, bytes);
}

static void *count_realloc(void *memory, size_t bytes) {
    SDL_AtomicIncRef(&stage.allocations);
    return realloc(memory, bytes);
}

static void *allocate(void *user, size_t bytes) {
    (void)user;
    if (stage.allocations_until_failure > 0 && --stage.allocations_until_failure == 0) {
        return NULL;
    }
    stage.allocated_bytes += (int64_t)bytes;
    return count_malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    stage.allocated_bytes -= (int64_t)bytes;
    free(memory);
}

int stage_open_device(void **state) {
    (void)state;
    SDL_SetMemoryFunctions(count_malloc, count_calloc, count_realloc, free);
    stage.device = headless_sdl_gpu_open(true, &stage.error);
    assert_done(stage.device);
    print_message("SDL %d on %s\n", SDL_GetVersion(), SDL_GetGPUDeviceDriver(stage.device));
    stage.screen = stage_create_target(RGBA8, SDL_GPU_SAMPLECOUNT_1);
    return 0;
}

int stage_close_device(void **state) {
    (void)state;
    SDL_ReleaseGPUTexture(stage.device, stage.screen);
    headless_sdl_gpu_close(stage.device);
    return 0;
}

int stage_open(void **state) {
    (void)state;
    stage.commands = SDL_AcquireGPUCommandBuffer(stage.device);
    const vsp_allocator allocator = {allocate, release, NULL};
    stage.engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .allocator = &allocator),
                                     &stage.error);
    assert_done(stage.engine);
    vsp_engine_set_exact(stage.engine, true);
    stage_start(NULL);
    return 0;
}

int stage_close(void **state) {
    (void)state;
    vsp_engine_destroy(stage.engine);
    vsp_sdl_gpu_destroy(stage.gpu);
    stage.gpu = NULL;
    assert_int_equal(stage.allocated_bytes, 0);
    return SDL_SubmitGPUCommandBuffer(stage.commands) && SDL_WaitForGPUIdle(stage.device) ? 0 : -1;
}

void stage_start(const vsp_render_options *options) {
    vsp_sdl_gpu_destroy(stage.gpu);
    stage.gpu = vsp_sdl_gpu_create(stage.engine, stage.device, options, &stage.error);
    assert_done(stage.gpu);
    stage.renderer = vsp_sdl_gpu_get_renderer(stage.gpu);
}

vsp_player *stage_loop(test_clip *built, vsp_cache_policy cache) {
    vsp_clip *clip = vsp_clip_open_memory(stage.engine, built->file.data, built->file.size,
                                          &VSP_CLIP_OPTIONS(.cache = cache), &stage.error);
    test_clip_free(built);
    assert_done(clip);
    vsp_player *player = vsp_player_create(clip, NULL, &stage.error);
    vsp_clip_release(clip);
    assert_done(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &stage.error));
    vsp_engine_update(stage.engine, 0);
    assert_done(vsp_sdl_gpu_update(stage.gpu, stage.commands, &stage.error));
    return player;
}

void stage_submit(void) {
    assert_true(SDL_SubmitGPUCommandBuffer(stage.commands) && SDL_WaitForGPUIdle(stage.device));
    stage.commands = SDL_AcquireGPUCommandBuffer(stage.device);
}

void stage_step(int count) {
    for (int i = 0; i < count; i++) {
        vsp_engine_update(stage.engine, FRAME_NS);
        assert_done(vsp_sdl_gpu_update(stage.gpu, stage.commands, &stage.error));
    }
}

vsp_render_stats stage_stats(void) {
    vsp_render_stats stats = {.size = sizeof stats};
    vsp_renderer_get_stats(stage.renderer, &stats);
    return stats;
}

void stage_draw(const vsp_player *player, const vsp_placement *placement) {
    assert_done(vsp_renderer_draw(stage.renderer, player, placement, &stage.error));
}

vsp_sdl_gpu_batch stage_flush(void) {
    return vsp_sdl_gpu_flush(stage.gpu, stage.commands,
                             &VSP_CAMERA(.width = SCREEN_SIDE, .height = SCREEN_SIDE), &stage.error);
}

SDL_GPUTexture *stage_create_target(SDL_GPUTextureFormat format, SDL_GPUSampleCount sample_count) {
    bool is_depth = format == SDL_GPU_TEXTUREFORMAT_D16_UNORM;
    SDL_GPUTextureCreateInfo info = {.format = format,
                                     .usage = is_depth ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET
                                                       : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                     .width = SCREEN_SIDE,
                                     .height = SCREEN_SIDE,
                                     .layer_count_or_depth = 1,
                                     .num_levels = 1,
                                     .sample_count = sample_count};
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(stage.device, &info);
    assert_non_null(texture);
    return texture;
}

SDL_GPURenderPass *stage_begin_pass(const uint8_t *ground) {
    SDL_GPUColorTargetInfo info = {.texture = stage.screen, .load_op = SDL_GPU_LOADOP_CLEAR};
    if (ground) {
        info.clear_color =
            (SDL_FColor){ground[0] / 255.0f, ground[1] / 255.0f, ground[2] / 255.0f, ground[3] / 255.0f};
    }
    return SDL_BeginGPURenderPass(stage.commands, &info, 1, NULL);
}

void stage_render(vsp_sdl_gpu_batch batch, SDL_GPURenderPass *pass) {
    assert_done(vsp_sdl_gpu_render(stage.gpu, batch, stage.commands, pass,
                                   &VSP_SDL_GPU_TARGET(.format = RGBA8), &stage.error));
}

void stage_read(SDL_GPUTexture *texture, image *result) {
    assert_done(headless_sdl_gpu_read(stage.device, stage.commands, texture, (uint32_t)result->width,
                                      (uint32_t)result->height, result->pixels, &stage.error));
    stage.commands = SDL_AcquireGPUCommandBuffer(stage.device);
}

void stage_show(const uint8_t *ground, image *result) {
    vsp_sdl_gpu_batch batch = stage_flush();
    SDL_GPURenderPass *pass = stage_begin_pass(ground);
    stage_render(batch, pass);
    SDL_EndGPURenderPass(pass);
    fill_screen(result, NULL);
    stage_read(stage.screen, result);
}

void fill_screen(image *screen, const uint8_t *ground) {
    screen->width = screen->height = SCREEN_SIDE;
    for (size_t i = 0; i < sizeof screen->pixels; i++) {
        screen->pixels[i] = ground ? ground[i % 4] : 0;
    }
}

static void blend_pixel(uint8_t *behind, const uint8_t *source, const vsp_placement *placement) {
    double opacity = placement->has_tint ? placement->tint[3] : 1;
    double alpha = source[3] / 255.0 * opacity;
    double covered = placement->additive ? 0 : alpha;
    for (int i = 0; i < 3; i++) {
        double own = source[i] / 255.0 * opacity * (placement->has_tint ? placement->tint[i] : 1);
        own += (placement->flash[i] * alpha - own) * placement->flash[3];
        double level = placement->blend == VSP_BLEND_MULTIPLY ? behind[i] * (own + 1 - alpha)
                       : placement->blend == VSP_BLEND_SCREEN ? 255 * own + behind[i] * (1 - own)
                                                              : 255 * own + behind[i] * (1 - covered);
        behind[i] = (uint8_t)lround(fmin(level, 255));
    }
    if (placement->blend != VSP_BLEND_MULTIPLY) {
        behind[3] = (uint8_t)lround(255 * covered + behind[3] * (1 - covered));
    }
}

void blend_on_cpu(image *screen, const vsp_player *player, const vsp_placement *placement) {
    const vsp_clip_info *info = vsp_clip_get_info(vsp_player_get_view(player)->frame->clip);
    uint8_t *canvas = calloc((size_t)info->width * (size_t)info->height, 4);
    assert_done(vsp_player_composite(player, canvas, info->width, info->height, (size_t)info->width * 4, NULL,
                                     &stage.error));
    for (int y = 0; y < screen->height; y++) {
        for (int x = 0; x < screen->width; x++) {
            ptrdiff_t column = x - (int)placement->x;
            ptrdiff_t row = y - (int)placement->y;
            if (column >= 0 && column < info->width && row >= 0 && row < info->height) {
                blend_pixel(pixel_at(screen, x, y), &canvas[4 * (row * info->width + column)], placement);
            }
        }
    }
    free(canvas);
}

void assert_alike(const image *got, const image *expected, int tolerance) {
    for (int i = 0; i < expected->width * expected->height * 4; i++) {
        if (abs(got->pixels[i] - expected->pixels[i]) > tolerance) {
            fail_msg("channel %d at (%d, %d) is %d, and not %d", i % 4, i / 4 % expected->width,
                     i / 4 / expected->width, got->pixels[i], expected->pixels[i]);
        }
    }
}

void assert_shows_its_frame(const vsp_player *player, int tolerance) {
    image got, expected;
    const vsp_placement *placement = CORNER_AT(.x = 5, .y = 9);
    stage_draw(player, placement);
    stage_show(NULL, &got);
    fill_screen(&expected, NULL);
    blend_on_cpu(&expected, player, placement);
    assert_alike(&got, &expected, tolerance);
}

void paint_oval(const test_picture *picture, int frame, void *user) {
    (void)user;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            double distance =
                hypot((double)(x - frame) / picture->width - 0.4, (double)y / picture->height - 0.45);
            picture->planes[VSP_PLANE_A][y * picture->width + x] =
                (uint8_t)fmax(0, fmin(255, (0.36 - distance) * 2000));
            picture->planes[VSP_PLANE_Y][y * picture->width + x] =
                (uint8_t)(90 + 5 * frame + 40 * x / picture->width + 20 * y / picture->height);
        }
    }
    for (int y = 0; y < picture->chroma_height; y++) {
        for (int x = 0; x < picture->chroma_width; x++) {
            int at = y * picture->chroma_width + x;
            picture->planes[VSP_PLANE_CB][at] = (uint8_t)(105 + 40 * y / picture->chroma_height);
            picture->planes[VSP_PLANE_CR][at] = (uint8_t)(150 - 40 * x / picture->chroma_width);
        }
    }
}
