/* Each of vsp_gl_options' formats, and vsp_gl_render_to. */
#include "gl/stage.h"

static void straight_alpha_gives_clear_pixels_their_neighbours_colour(void **state) {
    (void)state;
    image got;
    image premultiplied;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .paint = paint_disc));
    read_cpu(player, &premultiplied);
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode], .straight_alpha = true));
        stage_update();
        (mode == 0 ? read_target : read_rendered)(player, &got);
        int fringe_pixels = 0;
        for (int y = 1; y < got.height - 1; y++) {
            for (int x = 1; x < got.width - 1; x++) {
                const uint8_t *pixel = pixel_at(&got, x, y);
                int alpha = pixel[3];
                assert_pixel(
                    &premultiplied, x, y,
                    RGBA(pixel[0] * alpha / 255, pixel[1] * alpha / 255, pixel[2] * alpha / 255, alpha), 3);
                for (int i = 0; i < 9 && alpha == 0; i++) {
                    if (pixel_at(&got, x + i % 3 - 1, y + i / 3 - 1)[3] > 0) {
                        assert_true(pixel[1] >
                                    70); /* The disc's least green; black hides here in the file. */
                        fringe_pixels++;
                    }
                }
            }
        }
        assert_true(fringe_pixels > 100);
    }
}

static void an_srgb_target_is_premultiplied_in_linear_light(void **state) {
    (void)state;
    vsp_gl_options options = VSP_GL_OPTIONS(.target = VSP_GL_TARGET_SRGB8);
    if (stage.api == HEADLESS_GL_GLES2) {
        assert_refused(vsp_gl_create(stage.engine, spy_load, &options, &stage.error), VSP_ERROR_UNSUPPORTED,
                       "sRGB");
        return;
    }
    image got;
    vsp_player *player = stage_show_flat(32, 32, (const uint8_t[]){188, 128, 128, 128});
    stage_start(&options);
    stage_update();
    /* Level 188 is half of white's light. Half of that again is level 137, and 64 where no curve applies. */
    read_target(player, &got);
    assert_pixel(&got, 5, 5, RGBA(137, 137, 137, 128), 1);
    stage_draw(player, CORNER_AT(.x = 0));
    stage_flush(&got);
    assert_pixel(&got, 5, 5, RGBA(64, 64, 64, 128), 1);

    /* Pure light keeps its level. */
    player = stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .full_range = true, .tags = light_tags,
                                  .paint = test_paint_flat, .user = (uint8_t[]){40, 128, 128, 0}));
    stage_update();
    read_target(player, &got);
    assert_pixel(&got, 5, 5, RGBA(40, 40, 40, 0), 1);
}

static void rgba4444_takes_half_the_memory(void **state) {
    (void)state;
    image got;
    image expected;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .paint = paint_disc));
    stage_start(NULL);
    stage_update();
    int64_t full_bytes = stage_stats().target_bytes;
    stage_start(&VSP_GL_OPTIONS(.target = VSP_GL_TARGET_RGBA4444));
    stage_update();
    assert_int_equal(2 * stage_stats().target_bytes, full_bytes);
    read_target(player, &got);
    read_cpu(player, &expected);
    assert_alike(&got, &expected, 10);
    for (int i = 0; i < got.width * got.height * 4; i++) {
        assert_int_equal(got.pixels[i] % 17, 0);
    }
}

/* White on every fourth column, which a bilinear filter at an eighth of the size never touches. */
static void paint_stripes(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){16, 128, 128, 0});
    for (int i = 1; i < picture->width * picture->height && frame == 1; i += 4) {
        picture->planes[VSP_PLANE_Y][i] = 235;
        picture->planes[VSP_PLANE_A][i] = 255;
    }
    if (frame == 0) {
        test_paint_flat(picture, frame, (uint8_t[]){145, 54, 34, 255});
    }
}

static void mipmaps_average_what_a_small_sprite_would_miss(void **state) {
    (void)state;
    for (int straight = 0; straight < 2; straight++) {
        image screen;
        vsp_player *player = stage_show(
            TEST_CLIP(.width = 96, .height = 80, .frame_count = 2, .lossless = true, .paint = paint_stripes));
        stage_start(&VSP_GL_OPTIONS(.mipmaps = true, .straight_alpha = straight));
        stage_update();
        vsp_player_seek(player, 1);
        stage_step(1);
        stage_clear(0, 0);
        stage_draw(player, CORNER_AT(.scale_x = 0.125F, .scale_y = 0.125F));
        stage_flush(&screen);
        assert_pixel(&screen, 5, 5, RGBA(64, 64, 64, 64), 3);
        for (int x = 0; x < 12; x++) {
            const uint8_t *pixel = pixel_at(&screen, x, 9);
            assert_pixel(&screen, x, 9, RGBA(pixel[3], pixel[3], pixel[3], pixel[3]),
                         3); /* No green of frame 0. */
        }
        vsp_player_destroy(player);
    }
}

static void power_of_two_applies_to_every_texture(void **state) {
    (void)state;
    vsp_clip *clip =
        stage_open_clip(TEST_CLIP(.width = 75, .height = 51, .lossless = true, .paint = paint_disc), NULL);
    vsp_player *looping = stage_loop(clip, 0);
    stage_show_flat(512, 512, (const uint8_t[]){90, 128, 128, 255});
    for (int mode = COUNT_OF(both_targets) - 1; mode >= 0; mode--) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode], .power_of_two = true));
        stage_step(10);
        assert_shows_its_frame(looping);
    }
    assert_true(spy.textures_made > 6);
    assert_int_equal(spy.textures_not_power_of_two, 0);
    /* No gutter pushes a clip that is a power of two on to the next. */
    vsp_player_destroy(looping);
    vsp_gl_purge(stage.gl);
    assert_int_equal(stage_stats().target_bytes, 512 * 512 * 4);
}

static void render_to_replaces_its_area_and_nothing_else(void **state) {
    (void)state;
    vsp_player *player = stage_show_flat(9, 5, (const uint8_t[]){255, 128, 128, 102});
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image screen;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_clear(1, 1);
        assert_done(
            vsp_gl_render_to(stage.gl, player, stage.screen, (vsp_rect){10, 20, 45, 30}, &stage.error));
        stage_read_screen(&screen);
        for (int row = 0; row < SCREEN_SIDE; row++) {
            for (int x = 0; x < SCREEN_SIDE; x++) {
                int level = x >= 10 && x < 55 && row >= 20 && row < 50 ? 102 : 255;
                assert_pixel(&screen, x, SCREEN_SIDE - 1 - row, RGBA(level, level, level, level), 1);
            }
        }
    }
}

static void render_to_names_a_bad_framebuffer_or_area(void **state) {
    (void)state;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1));
    vsp_rect area = {0, 0, 8, 8};
    stage_start(NULL);
    assert_refused(vsp_gl_render_to(stage.gl, player, 999, area, &stage.error), VSP_ERROR_ARGUMENT,
                   "999 names no framebuffer");
    assert_refused(vsp_gl_render_to(stage.gl, player, stage.screen, (vsp_rect){0, 0, 8, -1}, &stage.error),
                   VSP_ERROR_ARGUMENT, "8x-1");
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    assert_refused(vsp_gl_render_to(stage.gl, player, stage.screen, area, &stage.error), VSP_ERROR_ARGUMENT,
                   "not complete");
}

static void wrong_options_are_named(void **state) {
    (void)state;
    const struct {
        vsp_gl_options options;
        const char *message;
    } cases[] = {
        {{0}, "sizeof(vsp_gl_options)"},
        {VSP_GL_OPTIONS(.target = 4), "target is 4"},
        {VSP_GL_OPTIONS(.compact_cache = true, .mipmaps = true), "compact_cache keeps planes"},
        {VSP_GL_OPTIONS(.padding = 65), "padding is 65"},
        {VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE, .mipmaps = true), "mipmaps need render targets"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(vsp_gl_create(stage.engine, spy_load, &cases[i].options, &stage.error),
                       VSP_ERROR_ARGUMENT, cases[i].message);
    }
}

static void structs_of_other_releases_are_read_and_filled_by_their_size(void **state) {
    (void)state;
    struct {
        vsp_gl_options known;
        uint64_t later;
    } options = {.known.size = sizeof options, .later = 1};
    assert_refused(vsp_gl_create(stage.engine, spy_load, &options.known, &stage.error), VSP_ERROR_ARGUMENT,
                   "newer");
    options.later = 0;
    stage_start(&options.known);

    vsp_gl_stats stats = {.size = offsetof(vsp_gl_stats, draw_calls), .draw_calls = -7};
    vsp_gl_get_stats(stage.gl, &stats);
    assert_int_equal(stats.size, offsetof(vsp_gl_stats, draw_calls));
    assert_true(stats.gl_calls > 0);
    assert_int_equal(stats.draw_calls, -7);
}

/* A still body of fine checks, and a mote that drifts at its top left and is gone in the last frame. */
static void paint_body_and_mote(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){235, 128, 128, 0});
    for (int y = 48; y < 110; y++) {
        for (int x = 48; x < 110; x++) {
            picture->planes[VSP_PLANE_Y][y * picture->width + x] = (x / 4 + y / 4) % 2 ? 235 : 16;
            picture->planes[VSP_PLANE_A][y * picture->width + x] = 255;
        }
    }
    picture->planes[VSP_PLANE_A][(1 + 2 * frame) * picture->width + 3 + frame] = frame < 5 ? 255 : 0;
}

static void with_mipmaps_a_still_body_stays_still_as_the_bounds_move(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        test_clip *built = TEST_CLIP(.width = 120, .height = 117, .frame_count = 6, .lossless = true,
                                     .paint = paint_body_and_mote);
        vsp_player *player = stage_loop(
            stage_open_clip(built, &VSP_CLIP_OPTIONS(.cache = i ? VSP_CACHE_ALWAYS : VSP_CACHE_NEVER)), 0);
        stage_start(&VSP_GL_OPTIONS(.mipmaps = true));
        image first;
        for (int step = 0; step < 16; step++) {
            if (step == 12) {
                vsp_play_options fade = VSP_PLAY(.loops = VSP_FOREVER, .fade_ns = 4 * (int64_t)FRAME_NS);
                assert_done(vsp_player_play(player, NULL, &fade, &stage.error));
            }
            image screen;
            stage_step(1);
            stage_clear(0, 0);
            stage_draw(player, CORNER_AT(.x = 0.3F, .scale_x = 0.25F, .scale_y = 0.25F));
            stage_flush(step ? &screen : &first);
            for (int at = 0; step && at < 24 * 24; at++) {
                const uint8_t *pixel = pixel_at(&first, 8 + at % 24, 8 + at / 24);
                assert_pixel(&screen, 8 + at % 24, 8 + at / 24, RGBA(pixel[0], pixel[1], pixel[2], pixel[3]),
                             1);
            }
        }
        assert_int_equal(pixel_at(&first, 20, 20)[3], 255);
        vsp_player_destroy(player);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(straight_alpha_gives_clear_pixels_their_neighbours_colour),
        STAGE_TEST(an_srgb_target_is_premultiplied_in_linear_light),
        STAGE_TEST(rgba4444_takes_half_the_memory),
        STAGE_TEST(mipmaps_average_what_a_small_sprite_would_miss),
        STAGE_TEST(power_of_two_applies_to_every_texture),
        STAGE_TEST(render_to_replaces_its_area_and_nothing_else),
        STAGE_TEST(render_to_names_a_bad_framebuffer_or_area),
        STAGE_TEST(wrong_options_are_named),
        STAGE_TEST(structs_of_other_releases_are_read_and_filled_by_their_size),
        STAGE_TEST(with_mipmaps_a_still_body_stays_still_as_the_bounds_move),
    };
    return STAGE_RUN(tests, argc, argv);
}
