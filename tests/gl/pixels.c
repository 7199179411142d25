/* The pictures themselves, from render targets and straight from planes. */
#include "gl/stage.h"

static const uint8_t solid_green[] = {150, 44, 21, 255};

static void paint_noise(const test_picture *picture, int frame, void *user) {
    (void)user;
    uint64_t seed = (uint64_t)frame;
    for (int plane = 0; plane < 4; plane++) {
        bool is_chroma = plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
        int count =
            is_chroma ? picture->chroma_width * picture->chroma_height : picture->width * picture->height;
        for (int i = 0; i < count; i++) {
            picture->planes[plane][i] = (uint8_t)random_below(&seed, 256);
        }
    }
}

static void every_kind_of_clip_matches_the_cpu_compositor(void **state) {
    (void)state;
    const test_tag premultiplied[] = {
        {"VSPRITE_VERSION", "1.0"}, {"VSPRITE_ALPHA_MODE", "premultiplied"}, {0}};
    const test_tag snapped[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_ALPHA_SNAP", "60 200"}, {0}};
    const test_tag trimmed[] = {
        {"VSPRITE_VERSION", "1.0"}, {"VSPRITE_CANVAS", "90 70"}, {"VSPRITE_TRIM", "7 9 37 21"}, {0}};
    const test_tag stretched[] = {{"VSPRITE_VERSION", "1.3"},
                                  {"VSPRITE_CANVAS", "90 70"},
                                  {"VSPRITE_TRIM", "7 9 74 42"},
                                  {"VSPRITE_STORED_SIZE", "37 21"},
                                  {0}};
    test_clip_spec specs[] = {
        {.opaque = true},
        {.tags = stretched, .paint = paint_disc},
        {.tags = stretched, .opaque = true, .paint = test_paint_flat, .user = (void *)solid_green},
        {.tags = premultiplied},
        {.tags = light_tags},
        {.tags = snapped},
        {.tags = trimmed},
        {.tags = trimmed, .opaque = true},
        {.width = 1, .height = 1},
        {.width = 128, .height = 3},
        {.width = 3, .height = 127},
        {.codec = VSP_CODEC_VP8},
        {.chroma = TEST_CHROMA_422},
        {.chroma = TEST_CHROMA_440},
        {.chroma = TEST_CHROMA_444, .color_space = 2},
        {.chroma = TEST_CHROMA_RGB},
        {.color_space = 5, .full_range = true},
    };
    vsp_player *players[COUNT_OF(specs)];
    for (int i = 0; i < COUNT_OF(specs); i++) {
        specs[i].width = specs[i].width ? specs[i].width : 37;
        specs[i].height = specs[i].height ? specs[i].height : 21;
        specs[i].frame_count = 1;
        specs[i].lossless = true;
        specs[i].paint = specs[i].paint ? specs[i].paint : paint_noise;
        players[i] = stage_show(test_clip_build(&specs[i]));
    }
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        for (int i = 0; i < COUNT_OF(players); i++) {
            image got;
            image expected;
            (mode == 0 ? read_target : read_rendered)(players[i], &got);
            read_cpu(players[i], &expected);
            /* From planes, chroma passes through the GPU's filter, which may round it to 8 bits. */
            assert_alike(&got, &expected, mode == 0 ? 2 : 4);
        }
    }
}

static void white_at_half_alpha_over_white_stays_white(void **state) {
    (void)state;
    vsp_player *player = stage_show_flat(32, 32, (const uint8_t[]){255, 128, 128, 128});
    const vsp_gl_options options[] = {VSP_GL_OPTIONS(.target = VSP_GL_TARGET_RGBA8),
                                      VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE),
                                      VSP_GL_OPTIONS(.straight_alpha = true)};
    for (int i = 0; i < COUNT_OF(options); i++) {
        image screen;
        stage_start(&options[i]);
        stage_update();
        stage_clear(1, 1);
        stage_draw(player, CORNER_AT(.x = 0));
        stage_flush(&screen);
        assert_pixel(&screen, 16, 16, RGBA(255, 255, 255, 255), 1);
        stage_clear(0, 1);
        stage_draw(player, CORNER_AT(.x = 0));
        stage_flush(&screen);
        assert_pixel(&screen, 16, 16, RGBA(128, 128, 128, 255), 1);
    }
}

static void paint_ramp(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){235, 128, 128, 0});
    for (int i = 0; i < 256; i++) {
        picture->planes[VSP_PLANE_A][i] = (uint8_t)i;
    }
}

static void alpha_keeps_every_level_from_0_to_255(void **state) {
    (void)state;
    vsp_player *player = stage_show(
        TEST_CLIP(.width = 16, .height = 16, .frame_count = 1, .lossless = true, .paint = paint_ramp));
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image got;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        read_rendered(player, &got);
        for (int level = 0; level < 256; level++) {
            assert_int_equal(got.pixels[4 * level + 3], level);
            assert_pixel(&got, level % 16, level / 16, RGBA(level, level, level, level), 1);
        }
    }
}

static void flat_green_is_the_same_in_bt601_and_bt709(void **state) {
    (void)state;
    /* (0, 200, 0) by each standard's own equations, in limited range. */
    uint8_t planes[2][4] = {{117, 70, 54, 255}, {139, 60, 48, 255}};
    stage_start(NULL);
    for (int i = 0; i < 2; i++) {
        image got;
        vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .color_space = 1 + i,
                                                  .paint = test_paint_flat, .user = planes[i]));
        stage_update();
        read_target(player, &got);
        assert_pixel(&got, 10, 10, RGBA(0, 200, 0, 255), 1);
    }
}

static void an_odd_opaque_clip_scaled_up_has_no_green_or_dark_edge(void **state) {
    (void)state;
    /* The others leave green in the scratch planes, and lie round it in the atlas. */
    vsp_player *player = NULL;
    for (int i = 0; i < 5; i++) {
        stage_show_flat(120, 9 + i, solid_green);
        player = i == 2 ? stage_show_flat(15, 7, (const uint8_t[]){200, 128, 128, 255}) : player;
    }
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image screen;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        stage_clear(0, 0);
        stage_draw(player, CORNER_AT(.scale_x = 8, .scale_y = 16));
        stage_flush(&screen);
        for (int y = 0; y < SCREEN_SIDE; y++) {
            for (int x = 0; x < SCREEN_SIDE; x++) {
                assert_pixel(&screen, x, y,
                             x < 15 * 8 && y < 7 * 16 ? RGBA(200, 200, 200, 255) : RGBA(0, 0, 0, 0), 1);
            }
        }
    }
}

static void tight_bounds_fade_to_clear_across_one_pixel(void **state) {
    (void)state;
    const test_tag tags[] = {
        {"VSPRITE_VERSION", "1.0"}, {"VSPRITE_CANVAS", "16 16"}, {"VSPRITE_TRIM", "4 4 8 8"}, {0}};
    stage_show_flat(100, 100, solid_green);
    vsp_player *player =
        stage_show(TEST_CLIP(.width = 8, .height = 8, .frame_count = 1, .lossless = true, .tags = tags,
                             .paint = test_paint_flat, .user = (uint8_t[]){235, 128, 128, 255}));
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image screen;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        stage_clear(0, 0);
        stage_draw(player, CORNER_AT(.scale_x = 8, .scale_y = 8));
        stage_flush(&screen);
        for (int i = 0; i < 64; i++) {
            /* The ramp runs between the centres of canvas pixels 3 and 4. */
            int level = i < 28 ? 0 : i >= 36 ? 255 : 255 * (2 * (i - 28) + 1) / 16;
            const int *white = RGBA(level, level, level, level);
            assert_pixel(&screen, i, 64, white, 2);
            assert_pixel(&screen, 64, i, white, 2);
            assert_pixel(&screen, 127 - i, 64, white, 2);
            assert_pixel(&screen, 64, 127 - i, white, 2);
        }
    }
}

static void a_moving_shape_leaves_no_trail(void **state) {
    (void)state;
    const vsp_cache_policy policies[] = {VSP_CACHE_NEVER, VSP_CACHE_ALWAYS};
    for (int i = 0; i < 4; i++) {
        test_clip *built = TEST_CLIP(.lossless = true, .paint = paint_disc);
        vsp_player *player =
            stage_loop(stage_open_clip(built, &VSP_CLIP_OPTIONS(.cache = policies[i % 2])), 0);
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[i / 2]));
        for (int step = 0; step < 13; step++) {
            stage_step(1);
            assert_shows_its_frame(player);
        }
        vsp_player_destroy(player);
    }
}

static void a_cross_fade_mixes_premultiplied_colour(void **state) {
    (void)state;
    const uint8_t faint_black[] = {0, 128, 128, 51};
    vsp_player_status next = {.size = sizeof next};
    vsp_player_get_status(stage_show_flat(32, 32, faint_black), &next);
    const vsp_gl_options options[] = {VSP_GL_OPTIONS(.target = VSP_GL_TARGET_RGBA8),
                                      VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE),
                                      VSP_GL_OPTIONS(.straight_alpha = true),
                                      VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE, .straight_alpha = true)};
    for (int i = 0; i < COUNT_OF(options); i++) {
        image screen;
        vsp_player *player = stage_show_flat(32, 32, (const uint8_t[]){255, 128, 128, 255});
        stage_start(&options[i]);
        assert_done(vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &stage.error));
        stage_step(1);
        vsp_play_options fade =
            VSP_PLAY(.clip = next.clip, .loops = VSP_FOREVER, .fade_ns = 4 * (int64_t)FRAME_NS);
        assert_done(vsp_player_play(player, NULL, &fade, &stage.error));
        stage_step(1);
        stage_clear(0, 0);
        stage_draw(player, CORNER_AT(.x = 0));
        stage_flush(&screen);
        /* Three quarters of solid white, and a quarter of black at alpha 0.2. */
        assert_pixel(&screen, 0, 0, RGBA(191, 191, 191, 204), 2);
        assert_pixel(&screen, 31, 31, RGBA(191, 191, 191, 204), 2);
        vsp_player_destroy(player);
    }
}

static void a_cross_fade_joins_the_pivots_of_two_clips(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_PIVOT", "9 30"}, {0}};
    const test_tag stretched[] = {{"VSPRITE_VERSION", "1.3"},
                                  {"VSPRITE_CANVAS", "80 60"},
                                  {"VSPRITE_TRIM", "9 4 64 48"},
                                  {"VSPRITE_STORED_SIZE", "32 24"},
                                  {0}};
    vsp_clip *clips[] = {
        stage_open_clip(TEST_CLIP(.lossless = true, .paint = paint_disc), NULL),
        stage_open_clip(
            TEST_CLIP(.width = 32, .height = 24, .lossless = true, .tags = stretched, .paint = paint_disc),
            NULL),
        stage_open_clip(TEST_CLIP(.width = 41, .height = 55, .lossless = true, .tags = tags), NULL)};
    for (int i = 0; i < 6; i++) {
        vsp_player *player = stage_loop(clips[i % 3], 0);
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[i / 3]));
        stage_step(1);
        vsp_play_options fade = VSP_PLAY(.clip = clips[(i + 1) % 3], .fade_ns = 4 * (int64_t)FRAME_NS);
        assert_done(vsp_player_play(player, NULL, &fade, &stage.error));
        for (int step = 0; step < 6; step++) {
            stage_step(1);
            assert_int_equal(vsp_player_get_view(player)->fade_frame != NULL, step < 3);
            assert_shows_its_frame(player);
        }
        vsp_player_destroy(player);
    }
}

static void paint_blinking(const test_picture *picture, int frame, void *user) {
    if (frame % 2 == 0) {
        paint_disc(picture, frame, user);
    }
}

static void clear_frames_and_hidden_players_have_no_sprite(void **state) {
    (void)state;
    stage_start(NULL);
    vsp_player *player =
        stage_loop(stage_open_clip(TEST_CLIP(.lossless = true, .paint = paint_blinking), NULL), 0);
    assert_null(vsp_gl_get_sprite(stage.gl, player));
    for (int frame = 1; frame < 5; frame++) {
        stage_step(1);
        assert_int_equal(vsp_gl_get_sprite(stage.gl, player) != NULL, frame % 2 == 0);
        assert_shows_its_frame(player);
    }
    vsp_player_set_hidden(player, true);
    stage_step(2);
    assert_null(vsp_gl_get_sprite(stage.gl, player));
    vsp_player_set_hidden(player, false);
    stage_step(2);
    assert_non_null(vsp_gl_get_sprite(stage.gl, player));
    assert_shows_its_frame(player);
}

static void light_adds_to_what_lies_behind(void **state) {
    (void)state;
    const uint8_t flames[][4] = {{128, 0, 255, 0}, {200, 50, 255, 64}}; /* Green, blue, red and alpha. */
    vsp_player *players[2];
    for (int i = 0; i < 2; i++) {
        players[i] =
            stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .chroma = TEST_CHROMA_RGB,
                                 .tags = light_tags, .paint = test_paint_flat, .user = (void *)flames[i]));
    }
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image got;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        stage_clear(0.2F, 1);
        stage_draw(players[0], CORNER_AT(.x = 0));
        stage_draw(players[1], CORNER_AT(.x = 64));
        stage_flush(&got);
        assert_pixel(&got, 9, 9, RGBA(255, 128 + 51, 51, 255), 1);
        assert_pixel(&got, 73, 9, RGBA(255, 200 + 38, 50 + 38, 255), 1);

        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode], .straight_alpha = true));
        read_rendered(players[1], &got);
        assert_pixel(&got, 9, 9, RGBA(255, 200, 50, 255), 1);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_kind_of_clip_matches_the_cpu_compositor),
        STAGE_TEST(white_at_half_alpha_over_white_stays_white),
        STAGE_TEST(alpha_keeps_every_level_from_0_to_255),
        STAGE_TEST(flat_green_is_the_same_in_bt601_and_bt709),
        STAGE_TEST(an_odd_opaque_clip_scaled_up_has_no_green_or_dark_edge),
        STAGE_TEST(tight_bounds_fade_to_clear_across_one_pixel),
        STAGE_TEST(a_moving_shape_leaves_no_trail),
        STAGE_TEST(a_cross_fade_mixes_premultiplied_colour),
        STAGE_TEST(a_cross_fade_joins_the_pivots_of_two_clips),
        STAGE_TEST(clear_frames_and_hidden_players_have_no_sprite),
        STAGE_TEST(light_adds_to_what_lies_behind),
    };
    return STAGE_RUN(tests, argc, argv);
}
