/* The sprite batch. */
#include <math.h>

#include "gl/model.h"

static void sprites_are_scaled_flipped_and_turned_about_their_pivot(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_PIVOT", "20 30"}, {0}};
    const vsp_gl_placement placements[] = {
        VSP_AT(.x = 40, .y = 50, .scale_x = 1, .scale_y = 1, .pivot_x = 20, .pivot_y = 30),
        VSP_AT(.x = 60.3F, .y = 70, .scale_x = 2.5F, .scale_y = 1.5F, .rotation = 0.6F, .pivot_x = 20,
               .pivot_y = 30),
        VSP_AT(.x = 90, .y = 40, .scale_x = 3, .scale_y = 3, .flip_x = true, .has_pivot = true, .pivot_x = 11,
               .pivot_y = 15),
        VSP_AT(.x = 64, .y = 64, .scale_x = 0.7F, .scale_y = -2, .rotation = -2, .flip_y = true,
               .pivot_x = 20, .pivot_y = 30),
    };

    vsp_player *player =
        stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .tags = tags, .paint = paint_disc));

    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        for (int i = 0; i < COUNT_OF(placements); i++) {
            image screen;
            stage_clear(0, 0);
            stage_draw(player, &placements[i]);
            stage_flush(&screen);
            image expected;
            assert_true(model_draw(&expected, 0, 0, player, &placements[i], NULL) > 300);
            assert_alike(&screen, &expected, MODEL_TOLERANCE);
        }
    }
}

static void pixels_that_are_not_square_are_drawn_at_their_display_size(void **state) {
    (void)state;
    enum {
        DISPLAY_WIDTH = 0x54B0,
        DISPLAY_HEIGHT = 0x54BA
    };
    image screen;
    test_clip *built = TEST_CLIP(.width = 16, .height = 16, .frame_count = 1, .opaque = true);
    ebml_number(&built->layout.video_extra, DISPLAY_WIDTH, 48);
    ebml_number(&built->layout.video_extra, DISPLAY_HEIGHT, 16);
    test_clip_mux(built);
    vsp_player *player = stage_show(built);
    stage_start(NULL);
    stage_update();
    stage_draw(player, CORNER_AT(.x = 0));
    stage_flush(&screen);
    assert_int_equal(pixel_at(&screen, 47, 15)[3], 255);
    assert_int_equal(pixel_at(&screen, 48, 15)[3], 0);
    assert_int_equal(pixel_at(&screen, 47, 16)[3], 0);

    const vsp_gl_sprite *sprite = vsp_gl_get_sprite(stage.gl, player);
    vsp_gl_bounds bounds;
    assert_true(sprite->pixel_width == 3 && sprite->pixel_height == 1);
    assert_true(vsp_gl_get_bounds(player, CORNER_AT(.x = 0), NULL, &bounds));
    assert_true(bounds.right == 48 && bounds.bottom == 16);
    assert_int_equal(vsp_gl_get_alpha(player, CORNER_AT(.x = 0), NULL, 47.5F, 15.5F), 255);
    assert_int_equal(vsp_gl_get_alpha(player, CORNER_AT(.x = 0), NULL, 48.5F, 15.5F), 0);
}

static void tinted_additive_and_normal_sprites_share_a_draw(void **state) {
    (void)state;
    vsp_player *player = stage_show_flat(8, 8, (const uint8_t[]){100, 128, 128, 255});
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image screen;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        stage_clear(0.2F, 1);
        stage_draw(player, CORNER_AT(.x = 0));
        stage_draw(player, CORNER_AT(.x = 10, .additive = true));
        stage_draw(player, CORNER_AT(.x = 20, .has_tint = true, .tint = {2, 1, 0, 0.5F}));
        stage_draw(player, CORNER_AT(.x = 30, .additive = true, .has_tint = true, .tint = {1, 1, 0, 0.5F}));
        spy.draws = 0;
        stage_flush(&screen);
        assert_int_equal(spy.draws, 1);
        assert_pixel(&screen, 4, 4, RGBA(100, 100, 100, 255), 1);
        assert_pixel(&screen, 14, 4, RGBA(151, 151, 151, 255), 1);
        assert_pixel(&screen, 24, 4, RGBA(125, 75, 25, 255), 1);
        assert_pixel(&screen, 34, 4, RGBA(101, 101, 51, 255), 1);
    }
}

/* Each clip is a grey of its own, with a snap of its own, and every seventh has another matrix. */
static void check_depth_order(const vsp_gl_options *options, int most_draws) {
    enum {
        CLIPS = 20,
        SPRITES = 300,
        SIDE = 16
    };
    vsp_player *players[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        test_clip *built =
            TEST_CLIP(.width = SIDE, .height = SIDE, .frame_count = 1, .lossless = true, .full_range = true,
                      .color_space = i % 7 ? 1 : 2, .paint = test_paint_flat,
                      .user = (uint8_t[]){10 + 12 * i, 128, 128, 255 - i});
        players[i] = stage_loop(stage_open_clip(built, &VSP_CLIP_OPTIONS(.alpha_snap = i)), 0);
    }
    stage_start(options);
    stage_step(1);

    static image expected;
    static int depths[SCREEN_SIDE * SCREEN_SIDE];
    expected = (image){.width = SCREEN_SIDE, .height = SCREEN_SIDE};
    memset(depths, 0, sizeof depths);
    uint64_t seed = 3;
    for (int sprite = 0; sprite < SPRITES; sprite++) {
        int clip = random_below(&seed, CLIPS);
        int left = random_below(&seed, SCREEN_SIDE - SIDE);
        int top = random_below(&seed, SCREEN_SIDE - SIDE);
        int depth = random_below(&seed, 5);
        stage_draw(players[clip], CORNER_AT(.x = left, .y = top, .depth = depth - 2));
        for (int i = 0; i < SIDE * SIDE; i++) {
            int at = (top + i / SIDE) * SCREEN_SIDE + left + i % SIDE;
            if (depth >= depths[at]) {
                depths[at] = depth;
                memset(&expected.pixels[4 * at], 10 + 12 * clip, 3);
                expected.pixels[4 * at + 3] = 255;
            }
        }
    }
    image screen;
    spy.draws = 0;
    stage_flush(&screen);
    assert_in_range(spy.draws, 3, most_draws);
    assert_alike(&screen, &expected, 2);
}

static void depth_order_holds_across_more_pages_than_a_draw_binds(void **state) {
    (void)state;
    check_depth_order(&VSP_GL_OPTIONS(.mipmaps = true), 300 / 8);
}

static void depth_order_holds_across_colour_matrices(void **state) {
    (void)state;
    check_depth_order(&VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE), 300 / 3);
}

static int64_t calls_to_draw(const vsp_player *player, int count) {
    image screen;
    int64_t before = stage_stats().gl_calls;
    for (int i = 0; i < count; i++) {
        stage_draw(player, &VSP_AT(.x = i % 100, .depth = i % 7, .scale_x = 0.01F, .additive = i % 2));
    }
    assert_int_equal(stage_stats().gl_calls, before);
    stage_flush(&screen);
    return stage_stats().gl_calls - before;
}

static void gl_calls_do_not_grow_with_the_sprites_on_a_page(void **state) {
    (void)state;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1));
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        calls_to_draw(player, 1); /* The first sets uniforms. */
        int64_t calls_for_one = calls_to_draw(player, 1);
        assert_int_equal(calls_to_draw(player, 20000), calls_for_one);
        assert_int_equal(calls_to_draw(player, 0), 0);
    }
}

static void a_scale_of_zero_draws_nothing_only_with_has_scale(void **state) {
    (void)state;
    image screen;
    stage_start(NULL);
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1));
    stage_update();
    for (vsp_bool has_scale = 0; has_scale <= 1; has_scale++) {
        int64_t draws = stage_stats().draw_calls;
        stage_draw(player, &VSP_AT(.has_scale = has_scale, .scale_y = 1));
        stage_flush(&screen);
        assert_int_equal(stage_stats().draw_calls - draws, !has_scale);
    }
}

static void a_player_destroyed_before_the_flush_is_left_out(void **state) {
    (void)state;
    image screen;
    stage_start(NULL);
    vsp_player *doomed = stage_show_flat(8, 8, (const uint8_t[]){100, 128, 128, 255});
    stage_update();
    stage_draw(doomed, CORNER_AT(.x = 0));
    int32_t slot = vsp_player_get_view(doomed)->slot;
    vsp_player_destroy(doomed);
    vsp_player *heir = stage_show_flat(8, 8, (const uint8_t[]){200, 128, 128, 255});
    assert_int_equal(vsp_player_get_view(heir)->slot, slot);
    assert_null(vsp_gl_get_sprite(stage.gl, heir));
    stage_update();
    stage_draw(heir, CORNER_AT(.x = 10));
    stage_flush(&screen);
    assert_pixel(&screen, 4, 4, RGBA(0, 0, 0, 0), 0);
    assert_pixel(&screen, 14, 4, RGBA(200, 200, 200, 255), 1);
}

static void wrong_placements_and_sizes_are_named(void **state) {
    (void)state;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1));
    stage_start(NULL);
    stage_update();
    assert_refused(vsp_gl_draw(stage.gl, player, &VSP_AT(.x = NAN), &stage.error), VSP_ERROR_ARGUMENT, "NaN");
    assert_refused(vsp_gl_draw(stage.gl, player, &VSP_AT(.depth = NAN), &stage.error), VSP_ERROR_ARGUMENT,
                   "NaN");
    assert_refused(vsp_gl_draw(stage.gl, player, &(vsp_gl_placement){0}, &stage.error), VSP_ERROR_ARGUMENT,
                   "sizeof(vsp_placement)");
    const struct {
        vsp_gl_placement placement;
        const char *message;
    } cases[] = {
        {VSP_AT(.flash = {0, 0, INFINITY}), "infinite"},
        {VSP_AT(.blend = 3), "blend is 3"},
        {VSP_AT(.blend = VSP_GL_BLEND_SCREEN, .additive = true), "choose one"},
        {VSP_AT(.effect_padding = -1), "effect_padding is -1"},
        {VSP_AT(.effect = 7), "no effect 7"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(vsp_gl_draw(stage.gl, player, &cases[i].placement, &stage.error), VSP_ERROR_ARGUMENT,
                       cases[i].message);
    }
    assert_refused(vsp_gl_flush_with(stage.gl, NULL, &stage.error), VSP_ERROR_ARGUMENT, "camera is NULL");
    assert_refused(
        vsp_gl_flush_with(stage.gl, &VSP_GL_CAMERA(.has_matrix = true, .matrix = {NAN}), &stage.error),
        VSP_ERROR_ARGUMENT, "NaN");
    assert_refused(vsp_gl_draw(stage.gl, NULL, NULL, &stage.error), VSP_ERROR_ARGUMENT, "player is NULL");
    stage_draw(player, NULL);
    assert_refused(vsp_gl_flush(stage.gl, 640, 0, &stage.error), VSP_ERROR_ARGUMENT, "640 by 0");
    assert_int_equal(calls_to_draw(player, 0), 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(sprites_are_scaled_flipped_and_turned_about_their_pivot),
        STAGE_TEST(pixels_that_are_not_square_are_drawn_at_their_display_size),
        STAGE_TEST(tinted_additive_and_normal_sprites_share_a_draw),
        STAGE_TEST(depth_order_holds_across_more_pages_than_a_draw_binds),
        STAGE_TEST(depth_order_holds_across_colour_matrices),
        STAGE_TEST(gl_calls_do_not_grow_with_the_sprites_on_a_page),
        STAGE_TEST(a_scale_of_zero_draws_nothing_only_with_has_scale),
        STAGE_TEST(a_player_destroyed_before_the_flush_is_left_out),
        STAGE_TEST(wrong_placements_and_sizes_are_named),
    };
    return STAGE_RUN(tests, argc, argv);
}
