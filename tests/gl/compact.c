/* The compact cache: its pictures against the CPU compositor's, its memory, and its life. */
#include <math.h>
#include <stdlib.h>

#include "gl/stage.h"

enum {
    FRAMES = 6,
    WARM_STEPS = 3 * FRAMES
};

#define COMPACT (&VSP_GL_OPTIONS(.compact_cache = true))

/* The CPU compositor's frames, from a twin. Asking it for the clip's own would keep their planes. */
static image truth[FRAMES];

static vsp_player *loop_and_remember(test_clip *built, const vsp_gl_options *options) {
    stage_remember_frames(built, truth, FRAMES);
    stage_start(options);
    return stage_loop(stage_open_clip(built, NULL), 0);
}

static vsp_player *loop_disc(void) {
    return loop_and_remember(
        TEST_CLIP(.width = 90, .height = 71, .frame_count = FRAMES, .lossless = true, .paint = paint_disc),
        COMPACT);
}

static const image *truth_of(const vsp_player *player) {
    return &truth[vsp_player_get_view(player)->frame->index];
}

static bool has_format(void) {
    return stage.api != HEADLESS_GL_GLES2;
}

static void warm_up(const vsp_player *player) {
    stage_step(WARM_STEPS);
    for (int i = 0; i < 500 && stage_stats().frames_to_compress > 0; i++) {
        stage_step(1);
    }
    stage_step(FRAMES);
    assert_int_equal(stage_stats().frames_to_compress, 0);
    assert_int_equal(stage_stats().cache_is_compressed, has_format());
    assert_true(vsp_player_get_view(player)->frame->planes_released);
}

/* Close on the whole, nowhere far off, and exact in what is clear and what is solid. */
static void assert_close(const image *got, const image *expected) {
    double squares = 0;
    for (int y = 0; y < expected->height; y++) {
        for (int x = 0; x < expected->width; x++) {
            const uint8_t *wanted = pixel_at(expected, x, y);
            const uint8_t *pixel = pixel_at(got, x, y);
            assert_pixel(got, x, y, RGBA(wanted[0], wanted[1], wanted[2], wanted[3]), 36);
            assert_true(wanted[3] % 255 != 0 || pixel[3] == wanted[3]);
            for (int channel = 0; channel < 4; channel++) {
                squares += pow(pixel[channel] - wanted[channel], 2);
            }
        }
    }
    double decibels_down = 10 * log10(squares / (4.0 * expected->width * expected->height) / (255 * 255));
    assert_true(decibels_down < -42);
}

static void assert_draws_its_frame(const vsp_player *player) {
    image got;
    stage_clear(0, 0);
    stage_draw(player, CORNER_AT(.x = 0));
    stage_flush(&got);
    assert_close(&got, truth_of(player));
    read_rendered(player, &got);
    assert_close(&got, truth_of(player));
}

static void check_each_kind_of_clip(void) {
    const test_tag snapped[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_ALPHA_SNAP", "20 230"}, {0}};
    test_clip_spec specs[] = {{.width = 61, .height = 47},
                              {.tags = snapped, .chroma = TEST_CHROMA_444},
                              {.tags = light_tags},
                              {.width = 33, .height = 18, .opaque = true},
                              {.width = 2, .height = 3, .opaque = true}};
    for (int i = 0; i < COUNT_OF(specs); i++) {
        specs[i].frame_count = FRAMES;
        specs[i].lossless = true;
        specs[i].paint = paint_disc;
        vsp_player *player =
            loop_and_remember(test_clip_build(&specs[i]),
                              &VSP_GL_OPTIONS(.compact_cache = true, .target = both_targets[i % 2]));
        for (int step = 0; step < 2; step++) {
            stage_step(1);
            assert_draws_its_frame(player);
        }
        warm_up(player);
        for (int step = 0; step < FRAMES; step++) {
            stage_step(1);
            assert_draws_its_frame(player);
        }
        vsp_player_destroy(player);
    }
}

static void every_kind_of_clip_is_close_to_the_cpu_compositor(void **state) {
    (void)state;
    check_each_kind_of_clip();
    assert_int_equal(spy.block_format, has_format() ? GL_COMPRESSED_RG_RGTC2 : 0);
}

static void es3_without_rgtc_takes_eac(void **state) {
    (void)state;
    if (stage.api == HEADLESS_GL_GLES3) {
        spy.hidden_extension = "rgtc";
        check_each_kind_of_clip();
        assert_int_equal(spy.block_format, GL_COMPRESSED_RG11_EAC);
    }
}

static void hit_tests_stay_true(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    warm_up(player);
    const image *expected = truth_of(player);
    for (int y = 0; y < expected->height; y++) {
        for (int x = 0; x < expected->width; x++) {
            int wanted = pixel_at(expected, x, y)[3];
            int alpha =
                vsp_gl_get_alpha(player, CORNER_AT(.x = 100, .flip_x = true), NULL, 99.5F - x, y + 0.5F);
            assert_true(abs(alpha - wanted) <= (wanted % 255 ? 9 : 0));
        }
    }
}

static void the_games_own_quads_and_cross_fades_get_a_target(void **state) {
    (void)state;
    image got;
    vsp_player *player = loop_disc();
    warm_up(player);
    for (int step = 0; step < 3; step++) {
        int64_t calls = stage_stats().gl_calls;
        assert_non_null(vsp_gl_get_sprite(stage.gl, player));
        assert_int_equal(stage_stats().gl_calls > calls, step == 0);
        read_target(player, &got);
        assert_close(&got, truth_of(player));
        stage_step(1);
    }

    /* From the cache to a clip that streams. */
    vsp_player_status next = {.size = sizeof next};
    vsp_player_get_status(stage_show_flat(90, 71, (const uint8_t[]){0, 128, 128, 255}), &next);
    assert_done(vsp_player_play(player, NULL, &VSP_PLAY(.clip = next.clip, .fade_ns = 2 * (int64_t)FRAME_NS),
                                &stage.error));
    stage_step(1);
    image expected = truth[vsp_player_get_view(player)->fade_frame->index];
    for (int i = 0; i < 4 * expected.width * expected.height; i++) {
        expected.pixels[i] = (uint8_t)((expected.pixels[i] + (i % 4 == 3 ? 255 : 0)) / 2);
    }
    read_target(player, &got);
    assert_close(&got, &expected);
}

static void an_effect_and_linear_light_work_on_cached_frames(void **state) {
    (void)state;
    image got;
    test_clip *built = TEST_CLIP(.frame_count = FRAMES, .lossless = true, .full_range = true,
                                 .paint = test_paint_flat, .user = (uint8_t[]){188, 128, 128, 128});
    vsp_player *player = stage_loop(stage_open_clip(built, NULL), 0);
    stage_start(&VSP_GL_OPTIONS(.compact_cache = true,
                                .target = has_format() ? VSP_GL_TARGET_SRGB8 : VSP_GL_TARGET_RGBA8));
    warm_up(player);
    uint32_t effect = vsp_gl_add_effect(
        stage.gl, "vec4 vsp_effect(vec2 p, vec4 v) { return vsp_sample(p) * v; }", &stage.error);
    stage_draw(player, CORNER_AT(.effect = effect, .effect_values = {1, 0, 1, 1}));
    stage_flush(&got);
    int level = has_format() ? 64 : 94; /* Level 188 is half of white's light. */
    assert_pixel(&got, 5, 5, RGBA(level, 0, level, 128), 1);
}

static void a_lost_context_or_a_purge_brings_the_frames_back(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    for (int round = 0; round < 4; round++) {
        /* Both when it is warm, and with frames still to compress. */
        if (round < 2) {
            warm_up(player);
        }
        if (round % 2) {
            vsp_gl_purge(stage.gl);
        } else {
            stage_replace_context();
            assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
        }
        stage_step(2);
        assert_draws_its_frame(player);
    }
    warm_up(player);
    assert_draws_its_frame(player);
}

static void a_paused_sprite_gives_up_its_planes_too(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    vsp_player_set_paused(player, true);
    warm_up(player);
    assert_int_equal(stage_stats().plane_bytes + stage_stats().target_bytes, 0);
    assert_draws_its_frame(player);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_kind_of_clip_is_close_to_the_cpu_compositor),
        STAGE_TEST(es3_without_rgtc_takes_eac),
        STAGE_TEST(hit_tests_stay_true),
        STAGE_TEST(the_games_own_quads_and_cross_fades_get_a_target),
        STAGE_TEST(an_effect_and_linear_light_work_on_cached_frames),
        STAGE_TEST(a_lost_context_or_a_purge_brings_the_frames_back),
        STAGE_TEST(a_paused_sprite_gives_up_its_planes_too),
    };
    return STAGE_RUN(tests, argc, argv);
}
