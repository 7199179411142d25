/* The pictures of cached loops, and their cost in GL calls. tests/render has what needs no context. */
#include "gl/model.h"

enum {
    FRAMES = 10
};

/* The CPU compositor's frames. Asking it later would keep their planes. */
static image truth[FRAMES];

static vsp_player *loop_and_remember(test_clip *built) {
    stage_remember_frames(built, truth, FRAMES);
    return stage_loop(stage_open_clip(built, NULL), 0);
}

static void assert_draws_truth(const vsp_player *player) {
    const image *expected = &truth[vsp_player_get_view(player)->frame->index];
    image got;
    stage_clear(0, 0);
    stage_draw(player, CORNER_AT(.x = 0));
    stage_flush(&got);
    for (int i = 0; i < expected->width * expected->height; i++) {
        const uint8_t *pixel = &expected->pixels[4 * i];
        assert_pixel(&got, i % expected->width, i / expected->width,
                     RGBA(pixel[0], pixel[1], pixel[2], pixel[3]), 3);
    }
}

static void the_only_copy_of_each_kind_of_clip_matches_the_cpu_compositor(void **state) {
    (void)state;
    const test_tag snapped[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_ALPHA_SNAP", "20 230"}, {0}};
    const test_tag stretched[] = {{"VSPRITE_VERSION", "1.3"},
                                  {"VSPRITE_CANVAS", "120 100"},
                                  {"VSPRITE_TRIM", "7 3 100 80"},
                                  {"VSPRITE_STORED_SIZE", "50 40"},
                                  {0}};
    test_clip_spec specs[] = {{.width = 61, .height = 47},
                              {.tags = snapped},
                              {.chroma = TEST_CHROMA_444},
                              {.chroma = TEST_CHROMA_422, .color_space = 2},
                              {.tags = light_tags},
                              {.width = 50, .height = 40, .tags = stretched},
                              {.width = 33, .height = 18, .opaque = true},
                              {.width = 2, .height = 3, .opaque = true}};
    stage_start(NULL);
    for (int i = 0; i < COUNT_OF(specs); i++) {
        specs[i].frame_count = FRAMES;
        specs[i].lossless = true;
        specs[i].paint = paint_disc;
        vsp_player *player = loop_and_remember(test_clip_build(&specs[i]));
        for (int step = 0; step < 2 * FRAMES; step++) {
            stage_step(1);
            assert_draws_truth(player);
        }
        assert_true(vsp_player_get_view(player)->frame->planes_released);
        vsp_player_destroy(player);
    }
}

static void a_cached_loop_costs_no_gl_call_once_warm(void **state) {
    (void)state;
    vsp_player *player =
        loop_and_remember(TEST_CLIP(.frame_count = FRAMES, .lossless = true, .paint = paint_disc));
    for (int own_batch = 0; own_batch < 2; own_batch++) {
        stage_start(&VSP_GL_OPTIONS(.own_batch = own_batch));
        stage_step(4 * FRAMES);
        int64_t calls = stage_stats().gl_calls;
        stage_step(3 * FRAMES);
        assert_true(!own_batch || vsp_gl_get_sprite(stage.gl, player));
        assert_int_equal(stage_stats().gl_calls, calls);
        assert_draws_truth(player);
    }
}

static void a_lower_budget_frees_the_cache_and_keeps_the_picture(void **state) {
    (void)state;
    vsp_player *player =
        loop_and_remember(TEST_CLIP(.frame_count = FRAMES, .lossless = true, .paint = paint_disc));
    stage_start(NULL);
    stage_step(2 * FRAMES);
    assert_true(stage_stats().cache_bytes > 0);
    vsp_gl_set_cache_budget(stage.gl, VSP_NO_CACHE);
    assert_int_equal(stage_stats().cache_bytes, 0);
    assert_draws_truth(player);
    vsp_gl_purge(stage.gl);
    assert_int_equal(stage_stats().textures, 1);
    assert_draws_truth(player);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_only_copy_of_each_kind_of_clip_matches_the_cpu_compositor),
        STAGE_TEST(a_cached_loop_costs_no_gl_call_once_warm),
        STAGE_TEST(a_lower_budget_frees_the_cache_and_keeps_the_picture),
    };
    return STAGE_RUN(tests, argc, argv);
}
