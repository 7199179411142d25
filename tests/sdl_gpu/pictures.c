/* Each way that the renderer stores a picture, against the CPU compositor. */
#include "stage.h"

#include <math.h>

#include "support/card.h"

enum {
    FRAMES = 6,
    CLOSE = 2,
    /* A cached frame's chroma goes through the GPU's filter, which may round it before the matrix. */
    CLOSE_FROM_PAIRS = 3
};

static void assert_plays(const vsp_player *player, int frames, int tolerance) {
    for (int i = 0; i < frames; i++) {
        assert_shows_its_frame(player, tolerance);
        stage_step(1);
    }
}

static void streamed_frames_of_every_layout_match(void **state) {
    (void)state;
    const test_clip_spec specs[] = {
        {.width = 64, .height = 48},
        {.width = 61, .height = 91},
        {.width = 300, .height = 17, .opaque = true},
        {.width = 33, .height = 35, .chroma = TEST_CHROMA_444, .full_range = true},
        {.width = 35, .height = 33, .chroma = TEST_CHROMA_422, .color_space = 2},
        {.width = 40, .height = 40, .codec = VSP_CODEC_VP8}};
    for (int i = 0; i < COUNT_OF(specs); i++) {
        test_clip_spec spec = specs[i];
        spec.paint = paint_oval;
        spec.frame_count = 3;
        assert_plays(stage_loop(test_clip_build(&spec), VSP_CACHE_NEVER), 3, CLOSE);
    }
}

static void a_cached_loop_matches_and_is_uploaded_once(void **state) {
    (void)state;
    vsp_player *player =
        stage_loop(OVAL_CLIP(.width = 61, .height = 47, .frame_count = FRAMES), VSP_CACHE_ALWAYS);
    assert_plays(player, 3 * FRAMES, CLOSE_FROM_PAIRS);
    vsp_render_stats settled = stage_stats();
    assert_true(settled.cache_bytes > 0);
    assert_plays(player, FRAMES, CLOSE_FROM_PAIRS);
    assert_int_equal(stage_stats().uploaded_bytes, settled.uploaded_bytes);
}

static void the_compact_cache_stays_close(void **state) {
    (void)state;
    int64_t bytes[2];
    for (int compact = 0; compact < 2; compact++) {
        stage_start(&VSP_RENDER_OPTIONS(.compact_cache = compact));
        vsp_player *player =
            stage_loop(OVAL_CLIP(.width = 120, .height = 110, .frame_count = FRAMES), VSP_CACHE_ALWAYS);
        stage_step(200);
        assert_int_equal(stage_stats().cache_is_compressed, compact);
        assert_plays(player, FRAMES, compact ? 10 : CLOSE_FROM_PAIRS);
        bytes[compact] = stage_stats().cache_bytes;
        vsp_player_destroy(player);
    }
    assert_in_range(bytes[1], 1, bytes[0] * 2 / 3);
}

static void with_no_targets_the_batch_draws_from_planes(void **state) {
    (void)state;
    stage_start(&VSP_RENDER_OPTIONS(.target = VSP_TARGET_NONE));
    assert_plays(stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_NEVER), FRAMES, CLOSE_FROM_PAIRS);
}

static void a_clip_of_half_density_fills_its_canvas(void **state) {
    (void)state;
    for (vsp_cache_policy cache = VSP_CACHE_ALWAYS; cache <= VSP_CACHE_NEVER; cache++) {
        test_clip *built = OVAL_CLIP(.width = 48, .height = 40, .frame_count = FRAMES);
        built->spec.width = 96;
        built->spec.height = 80;
        built->spec.tags =
            (const test_tag[]){{"VSPRITE_VERSION", "1.3"}, {"VSPRITE_STORED_SIZE", "48 40"}, {0}};
        test_clip_mux(built);
        assert_plays(stage_loop(built, cache), 2 * FRAMES, CLOSE_FROM_PAIRS);
    }
}

static void a_cross_fade_matches(void **state) {
    (void)state;
    for (vsp_cache_policy cache = VSP_CACHE_ALWAYS; cache <= VSP_CACHE_NEVER; cache++) {
        vsp_player *player = stage_loop(OVAL_CLIP(.frame_count = 12), cache);
        stage_step(18);
        assert_done(vsp_player_play(player, NULL, &VSP_PLAY(.fade_ns = (int64_t)4 * FRAME_NS), &stage.error));
        assert_plays(player, 6, CLOSE_FROM_PAIRS);
    }
}

/* A quarter of the columns are solid. Without mipmaps, the pixels of a small sprite would miss them. */
static void paint_thin_stripes(const test_picture *picture, int frame, void *user) {
    (void)frame, (void)user;
    test_paint_flat(picture, 0, (uint8_t[]){235, 128, 128, 0});
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_A][i] = i % 8 == 0 || i % 8 == 7 ? 255 : 0;
    }
}

static void mipmaps_average_what_is_drawn_small_down_to_the_last_level(void **state) {
    (void)state;
    stage_start(&VSP_RENDER_OPTIONS(.mipmaps = true));
    vsp_player *player = stage_loop(TEST_CLIP(.width = 512, .height = 16, .frame_count = 1, .lossless = true,
                                              .paint = paint_thin_stripes),
                                    VSP_CACHE_NEVER);
    assert_shows_its_frame(player, CLOSE);
    for (int shrink = 8; shrink <= 64; shrink *= 2) {
        image got;
        stage_draw(player, CORNER_AT(.scale_x = 1.0f / (float)shrink));
        stage_show(NULL, &got);
        assert_in_range(pixel_at(&got, 256 / shrink, 8)[3], 64 - 12, 64 + 12);
    }
    assert_shows_its_frame(
        stage_loop(TEST_CLIP(.width = 8, .height = 1, .frame_count = 1, .paint = test_paint_flat,
                             .user = (uint8_t[]){180, 100, 150, 255}),
                   VSP_CACHE_NEVER),
        CLOSE);
}

static double to_srgb(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

static void an_srgb_target_blends_in_linear_light(void **state) {
    (void)state;
    const SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB;
    SDL_GPUTexture *screen = stage_create_target(format, SDL_GPU_SAMPLECOUNT_1);
    stage_start(&VSP_RENDER_OPTIONS(.target = VSP_TARGET_SRGB8));
    for (vsp_cache_policy cache = VSP_CACHE_ALWAYS; cache <= VSP_CACHE_NEVER; cache++) {
        vsp_player *player =
            stage_loop(TEST_CLIP(.frame_count = 2, .lossless = true, .full_range = true,
                                 .paint = test_paint_flat, .user = (uint8_t[]){188, 128, 128, 128}),
                       cache);
        stage_step(6);
        stage_draw(player, CORNER_AT(.x = 0));
        vsp_sdl_gpu_batch batch = stage_flush();
        SDL_GPUColorTargetInfo info = {.texture = screen, .load_op = SDL_GPU_LOADOP_CLEAR};
        SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(stage.commands, &info, 1, NULL);
        assert_done(vsp_sdl_gpu_render(stage.gpu, batch, stage.commands, pass,
                                       &VSP_SDL_GPU_TARGET(.format = format), &stage.error));
        SDL_EndGPURenderPass(pass);
        image got = {.width = 16, .height = 16};
        stage_read(screen, &got);
        assert_true(fabs(pixel_at(&got, 8, 8)[0] - to_srgb(0.25)) <= CLOSE); /* 188 is half the light. */
    }
    SDL_ReleaseGPUTexture(stage.device, screen);
}

static void a_copy_has_the_whole_canvas_in_either_alpha(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        bool is_straight = i % 2;
        stage_start(&VSP_RENDER_OPTIONS(.straight_alpha = is_straight));
        vsp_player *player =
            stage_loop(OVAL_CLIP(.frame_count = FRAMES), i < 2 ? VSP_CACHE_NEVER : VSP_CACHE_ALWAYS);
        stage_step(2 * FRAMES + 1);
        stage_submit();
        image got = {.width = 64, .height = 48};
        image expected = got;
        assert_done(headless_sdl_gpu_read_canvas(stage.device, stage.gpu, player, got.pixels, &stage.error));
        assert_done(
            vsp_player_composite(player, expected.pixels, 64, 48, (size_t)64 * 4, NULL, &stage.error));
        for (int at = 0; is_straight && at < 64 * 48 * 4; at++) {
            got.pixels[at] =
                (uint8_t)(at % 4 == 3 ? got.pixels[at] : (got.pixels[at] * got.pixels[at | 3] + 127) / 255);
        }
        assert_alike(&got, &expected, CLOSE_FROM_PAIRS);
        vsp_player_destroy(player);
    }
}

/* SDL's blit stands for the game's pipeline. */
static void assert_sprite_matches(const vsp_player *player) {
    vsp_sprite sprite;
    assert_true(vsp_renderer_get_sprite(stage.renderer, player, &sprite));
    SDL_GPUTextureSamplerBinding binding = vsp_sdl_gpu_get_texture(stage.gpu, sprite.texture);
    assert_true(binding.texture && binding.sampler);
    vsp_rect quad = sprite.quad;
    SDL_GPUBlitInfo blit = {
        .source = {.texture = binding.texture,
                   .x = (uint32_t)lroundf(sprite.u0 * (float)quad.width / (sprite.u1 - sprite.u0)),
                   .y = (uint32_t)lroundf(sprite.v0 * (float)quad.height / (sprite.v1 - sprite.v0)),
                   .w = (uint32_t)quad.width,
                   .h = (uint32_t)quad.height},
        .load_op = SDL_GPU_LOADOP_CLEAR};
    blit.destination = (SDL_GPUBlitRegion){.texture = stage.screen,
                                           .x = (uint32_t)quad.x,
                                           .y = (uint32_t)quad.y,
                                           .w = blit.source.w,
                                           .h = blit.source.h};
    SDL_BlitGPUTexture(stage.commands, &blit);
    image got, expected;
    fill_screen(&got, NULL);
    fill_screen(&expected, NULL);
    stage_read(stage.screen, &got);
    blend_on_cpu(&expected, player, CORNER_AT(.x = 0));
    assert_alike(&got, &expected, CLOSE_FROM_PAIRS);
}

static void the_game_gets_a_players_texture(void **state) {
    (void)state;
    vsp_player *player = stage_loop(OVAL_CLIP(.frame_count = FRAMES), VSP_CACHE_ALWAYS);
    stage_step(3 * FRAMES);
    vsp_commands list;
    assert_done(vsp_renderer_keep_sprite(stage.renderer, player, &list, &stage.error));
    assert_done(vsp_sdl_gpu_run(stage.gpu, stage.commands, &list, &stage.error));
    for (int i = 0; i < FRAMES; i++) {
        assert_sprite_matches(player);
        stage_step(1);
    }
    stage_start(&VSP_RENDER_OPTIONS(.own_batch = true));
    stage_step(2 * FRAMES);
    assert_sprite_matches(player);
    assert_null(vsp_sdl_gpu_get_texture(stage.gpu, 0).texture);
    assert_null(vsp_sdl_gpu_get_texture(stage.gpu, UINT32_MAX).sampler);
}

static void masks_and_slots_match(void **state) {
    (void)state;
    const vsp_slot_fill fill = test_card_fill(130, 50);
    for (test_card_kind kind = 0; kind < TEST_CARD_KINDS; kind++) {
        vsp_player *player = stage_loop(test_card_build(kind), VSP_CACHE_AUTO);
        stage_step(1);
        image got;
        image expected;
        stage_draw(player, CORNER_AT(.recolor = {{"team", {1, 0.5F, 0, 1}}}));
        stage_show(NULL, &got);
        assert_done(vsp_player_recolor(player, "team", (float[]){1, 0.5F, 0, 1}, &stage.error));
        fill_screen(&expected, NULL);
        blend_on_cpu(&expected, player, CORNER_AT());
        assert_alike(&got, &expected, 4);
        assert_done(vsp_player_fill_slot(player, "name", &fill, &stage.error));
        stage_step(1);
        assert_plays(player, 2 * CARD_FRAMES, 4);
        vsp_player_destroy(player);
    }
}

static void a_slot_takes_the_games_texture(void **state) {
    (void)state;
    SDL_GPUTextureCreateInfo info = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                     .usage =
                                         SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                     .width = SCREEN_SIDE,
                                     .height = SCREEN_SIDE,
                                     .layer_count_or_depth = 1,
                                     .num_levels = 1};
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(stage.device, &info);
    SDL_GPUColorTargetInfo green = {
        .texture = texture, .clear_color = {0, 1, 0, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(stage.commands, &green, 1, NULL));
    vsp_player *player = stage_loop(test_card_build(TEST_CARD_PLAIN), VSP_CACHE_AUTO);
    vsp_slot_fill fill =
        VSP_SLOT_FILL(.texture = (uintptr_t)texture, .width = SCREEN_SIDE, .height = SCREEN_SIDE);
    assert_done(vsp_player_fill_slot(player, "name", &fill, &stage.error));
    stage_step(1);
    image got;
    stage_draw(player, CORNER_AT());
    stage_show(NULL, &got);
    assert_memory_equal(pixel_at(&got, 80, 24), ((uint8_t[]){0, 255, 0, 255}), 4);
    assert_int_equal(pixel_at(&got, 80, 32)[3], 0);
    SDL_ReleaseGPUTexture(stage.device, texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(streamed_frames_of_every_layout_match),
        STAGE_TEST(a_cached_loop_matches_and_is_uploaded_once),
        STAGE_TEST(the_compact_cache_stays_close),
        STAGE_TEST(with_no_targets_the_batch_draws_from_planes),
        STAGE_TEST(a_clip_of_half_density_fills_its_canvas),
        STAGE_TEST(a_cross_fade_matches),
        STAGE_TEST(mipmaps_average_what_is_drawn_small_down_to_the_last_level),
        STAGE_TEST(an_srgb_target_blends_in_linear_light),
        STAGE_TEST(a_copy_has_the_whole_canvas_in_either_alpha),
        STAGE_TEST(the_game_gets_a_players_texture),
        STAGE_TEST(masks_and_slots_match),
        STAGE_TEST(a_slot_takes_the_games_texture),
    };
    return STAGE_RUN(tests);
}
