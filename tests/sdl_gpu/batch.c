/* Batches in the game's passes. */
#include "stage.h"

enum {
    CLOSE = 3
};

static const uint8_t ground[4] = {90, 140, 60, 255};

static vsp_player *show_oval(void) {
    return stage_loop(OVAL_CLIP(.frame_count = 4), VSP_CACHE_NEVER);
}

static void draw_both_ways(image *expected, const vsp_player *player, const vsp_placement *placement) {
    stage_draw(player, placement);
    blend_on_cpu(expected, player, placement);
}

static void assert_screen_is(const image *expected, SDL_GPUTexture *screen) {
    image got;
    fill_screen(&got, NULL);
    stage_read(screen, &got);
    assert_alike(&got, expected, CLOSE);
}

static void blends_tints_and_flashes_follow_their_formulas(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    const vsp_placement placements[] = {
        *CORNER_AT(.x = 0),
        *CORNER_AT(.x = 60, .additive = true),
        *CORNER_AT(.y = 40, .blend = VSP_BLEND_MULTIPLY),
        *CORNER_AT(.x = 60, .y = 40, .blend = VSP_BLEND_SCREEN),
        *CORNER_AT(.y = 80, .has_tint = true, .tint = {1, 0.5f, 0.25f, 0.75f}),
        *CORNER_AT(.x = 60, .y = 80, .flash = {1, 1, 0, 0.5f})};
    const uint8_t *grounds[] = {ground, (const uint8_t[]){40, 20, 60, 100}};
    for (int i = 0; i < COUNT_OF(grounds); i++) {
        image got, expected;
        fill_screen(&expected, grounds[i]);
        for (int k = 0; k < COUNT_OF(placements); k++) {
            draw_both_ways(&expected, player, &placements[k]);
        }
        stage_show(grounds[i], &got);
        assert_alike(&got, &expected, CLOSE);
    }
}

/* Each is too large to share a page. Together they fill the transfer buffer several times over. */
static void sprites_of_many_textures_keep_their_depths(void **state) {
    (void)state;
    enum {
        COUNT = 11
    };
    vsp_player *players[COUNT];
    for (int i = 0; i < COUNT; i++) {
        uint8_t planes[] = {(uint8_t)(40 + 15 * i), (uint8_t)(100 + 5 * i), 140, 200};
        players[i] = stage_loop(TEST_CLIP(.width = 400, .height = 370 + i, .frame_count = 1,
                                          .paint = test_paint_flat, .user = planes),
                                VSP_CACHE_NEVER);
    }
    image got, expected;
    fill_screen(&expected, ground);
    for (int i = 0; i < COUNT; i++) {
        int last = COUNT - 1 - i;
        stage_draw(players[last], CORNER_AT(.x = 10.0f * (float)last, .depth = (float)last));
        blend_on_cpu(&expected, players[i], CORNER_AT(.x = 10.0f * (float)i));
    }
    stage_show(ground, &got);
    assert_alike(&got, &expected, CLOSE);
}

static void cached_and_streamed_sprites_share_a_batch(void **state) {
    (void)state;
    vsp_player *const players[] = {show_oval(), stage_loop(OVAL_CLIP(.frame_count = 3), VSP_CACHE_ALWAYS)};
    stage_step(10);
    image got, expected;
    fill_screen(&expected, ground);
    for (int i = 0; i < 4; i++) {
        draw_both_ways(&expected, players[i % 2], CORNER_AT(.x = (float)(20 * i), .y = (float)(25 * i)));
    }
    stage_show(ground, &got);
    assert_alike(&got, &expected, CLOSE);
}

static void several_batches_wait_for_one_pass_in_any_order(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    for (int frame = 0; frame < 3; frame++) {
        vsp_sdl_gpu_batch batches[5];
        for (int i = 0; i < COUNT_OF(batches); i++) {
            /* Their sizes change, so their buffers grow while others wait. */
            for (int unseen = 0; unseen < 40 * frame * i; unseen++) {
                stage_draw(player, CORNER_AT(.has_tint = true, .tint = {0, 0, 0, 1e-6f}));
            }
            stage_draw(player, CORNER_AT(.x = (float)(12 * i + frame), .y = (float)(15 * i)));
            batches[i] = stage_flush();
        }
        vsp_sdl_gpu_batch empty = stage_flush();
        image expected;
        fill_screen(&expected, ground);
        SDL_GPURenderPass *pass = stage_begin_pass(ground);
        const int order[] = {4, 0, 2, 1, 3, 0};
        for (int k = 0; k < COUNT_OF(order); k++) {
            stage_render(batches[order[k]], pass);
            stage_render(empty, pass);
            blend_on_cpu(&expected, player,
                         CORNER_AT(.x = (float)(12 * order[k] + frame), .y = (float)(15 * order[k])));
        }
        SDL_EndGPURenderPass(pass);
        assert_screen_is(&expected, stage.screen);
        stage_step(1);
    }
}

static void frames_that_the_gpu_has_yet_to_run_keep_their_pictures(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    image expected;
    fill_screen(&expected, ground);
    SDL_EndGPURenderPass(stage_begin_pass(ground));
    for (int frame = 0; frame < 4; frame++) {
        stage_step(1);
        draw_both_ways(&expected, player, CORNER_AT(.x = frame % 2 ? 64 : 0, .y = frame < 2 ? 64 : 0));
        vsp_sdl_gpu_batch batch = stage_flush();
        SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(
            stage.commands, &(SDL_GPUColorTargetInfo){.texture = stage.screen}, 1, NULL);
        stage_render(batch, pass);
        SDL_EndGPURenderPass(pass);
    }
    assert_screen_is(&expected, stage.screen);
}

static void the_camera_spans_a_viewport_of_any_size(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    const SDL_Rect viewports[] = {{0, 0, 128, 128}, {10, 20, 90, 60}, {30, 2, 75, 120}};
    for (int i = 0; i < COUNT_OF(viewports); i++) {
        SDL_FRect area;
        SDL_RectToFRect(&viewports[i], &area);
        stage_draw(player, CORNER_AT(.x = 100, .y = 50, .scale_x = 0.5f, .scale_y = 0.5f));
        vsp_camera camera = VSP_CAMERA(.width = area.w, .height = area.h, .has_matrix = true,
                                       .matrix = {2, 0, 0, 2, -197, -96});
        vsp_sdl_gpu_batch batch = vsp_sdl_gpu_flush(stage.gpu, stage.commands, &camera, &stage.error);
        SDL_GPURenderPass *pass = stage_begin_pass(ground);
        SDL_SetGPUViewport(pass, &(SDL_GPUViewport){area.x, area.y, area.w, area.h, 0, 1});
        SDL_SetGPUScissor(pass, &(SDL_Rect){0, 0, 50, SCREEN_SIDE});
        stage_render(batch, pass);
        SDL_EndGPURenderPass(pass);

        image expected;
        fill_screen(&expected, ground);
        blend_on_cpu(&expected, player, CORNER_AT(.x = area.x + 3, .y = area.y + 4));
        for (int at = 0; at < SCREEN_SIDE * SCREEN_SIDE; at++) {
            if (at % SCREEN_SIDE >= 50) {
                memcpy(pixel_at(&expected, at, 0), ground, 4);
            }
        }
        assert_screen_is(&expected, stage.screen);
    }
}

static void the_games_depth_test_and_multisampling_apply(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    vsp_sdl_gpu_target target = VSP_SDL_GPU_TARGET(.format = RGBA8, .sample_count = SDL_GPU_SAMPLECOUNT_4,
                                                   .depth_stencil_format = SDL_GPU_TEXTUREFORMAT_D16_UNORM,
                                                   .depth_stencil = {.compare_op = SDL_GPU_COMPAREOP_LESS,
                                                                     .enable_depth_test = true});
    SDL_GPUColorTargetInfo color = {.texture = stage_create_target(RGBA8, target.sample_count),
                                    .load_op = SDL_GPU_LOADOP_CLEAR,
                                    .store_op = SDL_GPU_STOREOP_RESOLVE,
                                    .resolve_texture = stage.screen};
    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = stage_create_target(target.depth_stencil_format, target.sample_count),
        .clear_depth = 0.25f,
        .load_op = SDL_GPU_LOADOP_CLEAR};
    image expected;
    fill_screen(&expected, NULL);
    draw_both_ways(&expected, player, CORNER_AT(.z = -0.6f));
    stage_draw(player, CORNER_AT(.y = 64, .z = -0.4f));
    vsp_sdl_gpu_batch batch = stage_flush();
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(stage.commands, &color, 1, &depth);
    assert_done(vsp_sdl_gpu_render(stage.gpu, batch, stage.commands, pass, &target, &stage.error));
    SDL_EndGPURenderPass(pass);
    assert_screen_is(&expected, stage.screen);
    SDL_ReleaseGPUTexture(stage.device, color.texture);
    SDL_ReleaseGPUTexture(stage.device, depth.texture);
}

static void an_effect_is_refused_and_the_next_batch_is_whole(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    stage_draw(player, CORNER_AT(.x = 50));
    stage_draw(player, CORNER_AT(.effect = 1));
    assert_refused(stage_flush(), VSP_ERROR_UNSUPPORTED, "effect");
    assert_shows_its_frame(player, CLOSE);
}

static void a_stale_batch_and_a_target_with_no_format_are_refused(void **state) {
    (void)state;
    vsp_player *player = show_oval();
    stage_draw(player, NULL);
    vsp_sdl_gpu_batch stale = stage_flush();
    stage_step(1);
    stage_draw(player, NULL);
    vsp_sdl_gpu_batch fresh = stage_flush();
    const vsp_sdl_gpu_target *target = &VSP_SDL_GPU_TARGET(.format = RGBA8);
    SDL_GPURenderPass *pass = stage_begin_pass(NULL);
#define RENDER(batch, in, to) vsp_sdl_gpu_render(stage.gpu, batch, stage.commands, in, to, &stage.error)
    assert_refused(RENDER(stale, pass, target), VSP_ERROR_ARGUMENT, "last update");
    assert_refused(RENDER(fresh + 1, pass, target), VSP_ERROR_ARGUMENT, "last update");
    assert_refused(RENDER(fresh, NULL, target), VSP_ERROR_ARGUMENT, "pass");
    assert_refused(RENDER(fresh, pass, NULL), VSP_ERROR_ARGUMENT, "format");
    assert_refused(RENDER(0, pass, target), VSP_ERROR_ARGUMENT, "format"); /* The error before stays. */
    SDL_EndGPURenderPass(pass);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(blends_tints_and_flashes_follow_their_formulas),
        STAGE_TEST(sprites_of_many_textures_keep_their_depths),
        STAGE_TEST(cached_and_streamed_sprites_share_a_batch),
        STAGE_TEST(several_batches_wait_for_one_pass_in_any_order),
        STAGE_TEST(frames_that_the_gpu_has_yet_to_run_keep_their_pictures),
        STAGE_TEST(the_camera_spans_a_viewport_of_any_size),
        STAGE_TEST(the_games_depth_test_and_multisampling_apply),
        STAGE_TEST(an_effect_is_refused_and_the_next_batch_is_whole),
        STAGE_TEST(a_stale_batch_and_a_target_with_no_format_are_refused),
    };
    return STAGE_RUN(tests);
}
