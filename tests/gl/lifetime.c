/* Lost contexts, second renderers, the engine's end, and what can fail on the way. */
#include <vsprite/private/observer.h>

#include "gl/stage.h"

static vsp_player *loop_disc(void) {
    return stage_loop(stage_open_clip(TEST_CLIP(.lossless = true, .paint = paint_disc), NULL), 0);
}

static void after_a_lost_context_one_call_brings_paused_sprites_back(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_step(3);
        vsp_player_set_paused(player, true);
        stage_step(1);
        stage_replace_context();
        assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
        assert_int_equal(spy.textures_deleted, 0);
        assert_int_equal(vsp_gl_get_sprite(stage.gl, player) != NULL, mode == 0);
        assert_shows_its_frame(player);
    }
}

static void after_a_lost_context_released_planes_are_decoded_again(void **state) {
    (void)state;
    image before;
    image after;
    vsp_player *player = loop_disc();
    stage_start(NULL);
    stage_step(15);
    vsp_player_set_paused(player, true);
    stage_step(1);
    read_rendered(player, &before);
    assert_true(vsp_player_get_view(player)->frame->planes_released);
    stage_replace_context();
    vsp_engine_set_exact(stage.engine, false);
    assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
    assert_non_null(vsp_gl_get_sprite(stage.gl, player));
    read_rendered(player, &after);
    assert_alike(&after, &before, 1);
}

/* The warning comes first, so the context takes with it pictures that the cache no longer has. */
static void sprites_outlast_a_low_memory_warning_and_a_lost_context(void **state) {
    (void)state;
    vsp_player *paused = loop_disc();
    vsp_player *playing = loop_disc();
    for (int64_t budget_bytes = 0; budget_bytes <= 1; budget_bytes++) {
        image before;
        image after;
        stage_start(NULL);
        vsp_player_set_paused(paused, false);
        stage_step(15);
        vsp_player_set_paused(paused, true);
        stage_step(1);
        read_rendered(paused, &before);
        vsp_engine_set_exact(stage.engine, false);
        vsp_engine_set_memory_budget(stage.engine, budget_bytes);
        vsp_engine_purge(stage.engine);
        vsp_gl_purge(stage.gl);
        read_rendered(paused, &after);
        assert_alike(&after, &before, 3);

        stage_replace_context();
        vsp_engine_set_exact(stage.engine, budget_bytes > 0);
        assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
        read_rendered(paused, &after);
        assert_alike(&after, &before, 3);
        assert_non_null(vsp_gl_get_sprite(stage.gl, playing));
        vsp_engine_set_exact(stage.engine, true);
        stage_step(3);
        assert_non_null(vsp_gl_get_sprite(stage.gl, playing));
    }
    assert_shows_its_frame(playing);
}

static void a_failed_restore_can_be_tried_again(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    stage_start(NULL);
    stage_step(1);
    headless_gl_destroy(stage.context);
    stage.context = NULL;
    assert_refused(vsp_gl_restore(stage.gl, spy_load, &stage.error), VSP_ERROR_GL,
                   "no GL context is current");
    assert_refused(vsp_gl_update(stage.gl, &stage.error), VSP_ERROR_GL, "vsp_gl_restore");
    assert_null(vsp_gl_get_sprite(stage.gl, player));
    vsp_gl_purge(stage.gl);
    vsp_gl_set_cache_budget(stage.gl, 1);
    stage_replace_context();
    assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
    assert_shows_its_frame(player);
}

static void two_contexts_show_one_engine_at_once(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    stage_start(&VSP_GL_OPTIONS(.own_batch = true));
    stage_step(12);
    headless_gl *context = headless_gl_create(stage.api, &stage.error);
    assert_done(context);
    vsp_gl *second =
        vsp_gl_create(stage.engine, headless_gl_load, &VSP_GL_OPTIONS(.own_batch = true), &stage.error);
    assert_done(second && vsp_gl_update(second, &stage.error));
    for (int step = 0; step < 12; step++) {
        image first_canvas;
        assert_done(headless_gl_make_current(stage.context, &stage.error));
        stage_step(1);
        read_target(player, &first_canvas);
        image second_canvas = {.width = first_canvas.width, .height = first_canvas.height};
        assert_done(headless_gl_make_current(context, &stage.error) && vsp_gl_update(second, &stage.error) &&
                    headless_gl_read_canvas(context, second, player, second_canvas.pixels, &stage.error));
        assert_alike(&second_canvas, &first_canvas, 1);
    }
    vsp_gl_destroy(second);
    headless_gl_destroy(context);
    assert_done(headless_gl_make_current(stage.context, &stage.error));
    assert_shows_its_frame(player);
}

static void the_renderer_outlives_its_engine(void **state) {
    (void)state;
    image screen;
    vsp_player *player = loop_disc();
    stage_start(NULL);
    stage_step(3);
    stage_draw(player, CORNER_AT(.x = 0));
    vsp_engine_destroy(stage.engine);
    stage.engine = NULL;
    stage_flush(&screen);
    assert_pixel(&screen, 28, 24, RGBA(0, 0, 0, 0), 0);
    stage_update();
    vsp_gl_purge(stage.gl);
    assert_int_equal(stage_stats().textures, 0);
}

static void a_released_renderer_makes_no_gl_call_whenever_it_goes(void **state) {
    (void)state;
    vsp_player *player = loop_disc();
    stage_start(&VSP_GL_OPTIONS(.compact_cache = true));
    stage_step(3);
    stage_draw(player, CORNER_AT(.x = 0));
    vsp_gl *renderers[] = {stage.gl, vsp_gl_create(stage.engine, spy_load, NULL, NULL),
                           vsp_gl_create(stage.engine, spy_load, NULL, NULL)};
    stage.gl = NULL;
    assert_done(vsp_gl_update(renderers[1], &stage.error) && vsp_gl_update(renderers[2], &stage.error));
    stage_replace_context();
    spy.queries = 0;
    vsp_gl_release(renderers[0]);
    vsp_engine_update(stage.engine, FRAME_NS);
    vsp_gl_release(renderers[1]);
    vsp_engine_destroy(stage.engine);
    stage.engine = NULL;
    vsp_gl_release(renderers[2]);
    assert_int_equal(spy.textures_deleted + spy.queries, 0);
    assert_int_equal(stage.allocated_bytes, 0);
}

static void count_closing(void *user) {
    (*(int *)user)++;
}

static void an_engine_ends_with_the_last_of_itself_its_clip_its_player_and_its_renderer(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.lossless = true, .paint = paint_disc);
    for (int order = 0; order < 2 * 24; order++) {
        int closings = 0;
        vsp_engine *engine = vsp_engine_create(NULL, NULL);
        vsp_engine_add_observer(
            engine, &VSP_SIZED(vsp_observer, .engine_closed = count_closing, .user = &closings), NULL);
        vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL);
        vsp_player *player = vsp_player_create(clip, NULL, NULL);
        vsp_gl *gl = vsp_gl_create(engine, headless_gl_load, &VSP_GL_OPTIONS(.compact_cache = true), NULL);
        vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL);
        assert_done(vsp_player_wait(player, VSP_FOREVER, &stage.error) && vsp_gl_update(gl, &stage.error));
        int turns[4];
        nth_permutation(order / 2, turns, 4);
        for (int at = 0; at < 4; at++) {
            assert_int_equal(closings, 0);
            vsp_engine_release(turns[at] == 0 ? engine : NULL);
            vsp_clip_release(turns[at] == 1 ? clip : NULL);
            (order % 2 ? vsp_player_release : vsp_player_destroy)(turns[at] == 2 ? player : NULL);
            (order % 2 ? vsp_gl_release : vsp_gl_destroy)(turns[at] == 3 ? gl : NULL);
        }
        assert_int_equal(closings, 1);
    }
    test_clip_free(built);
}

static void a_clip_past_the_largest_texture_is_named_and_the_others_play(void **state) {
    (void)state;
    const uint8_t grey[] = {90, 128, 128, 255};
    spy.max_texture_size = 256;
    vsp_player *before = stage_show_flat(20, 20, grey);
    vsp_player *large = stage_show_flat(257, 20, grey);
    vsp_player *after = stage_show_flat(20, 20, grey);
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        assert_refused(vsp_gl_update(stage.gl, &stage.error), VSP_ERROR_LIMIT,
                       "257x20 pixels is larger than this GPU's largest texture, 256");
        assert_null(vsp_gl_get_sprite(stage.gl, large));
        assert_shows_its_frame(before);
        assert_shows_its_frame(after);
    }
    vsp_player_destroy(large);
    vsp_player *largest = stage_show_flat(256, 256, grey);
    assert_refused(vsp_gl_update(stage.gl, &stage.error), VSP_ERROR_LIMIT, "planes of a 256x256 frame");
    stage_start(NULL);
    stage_update();
    assert_non_null(vsp_gl_get_sprite(stage.gl, largest));
}

static void a_target_that_the_driver_refuses_is_reported_and_tried_again(void **state) {
    (void)state;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1));
    stage_start(NULL);
    spy.fails_targets = true;
    assert_refused(vsp_gl_update(stage.gl, &stage.error), VSP_ERROR_GL, "render target");
    spy.fails_targets = false;
    stage_update();
    assert_non_null(vsp_gl_get_sprite(stage.gl, player));
}

static void a_context_or_loader_of_no_use_is_named(void **state) {
    (void)state;
    assert_refused(vsp_gl_create(NULL, spy_load, NULL, &stage.error), VSP_ERROR_ARGUMENT, "engine is NULL");
    assert_refused(vsp_gl_create(stage.engine, NULL, NULL, &stage.error), VSP_ERROR_ARGUMENT,
                   "loader is NULL");
    spy.missing = "glDrawArrays";
    assert_refused(vsp_gl_create(stage.engine, spy_load, NULL, &stage.error), VSP_ERROR_GL,
                   "no glDrawArrays");
    spy.version = "2.1 Elderly";
    assert_refused(vsp_gl_create(stage.engine, spy_load, NULL, &stage.error), VSP_ERROR_UNSUPPORTED,
                   "2.1 Elderly");
    spy.version = "OpenGL ES-CM 1.1";
    assert_refused(vsp_gl_create(stage.engine, spy_load, NULL, &stage.error), VSP_ERROR_UNSUPPORTED,
                   "ES-CM 1.1");
}

static void a_null_renderer_is_harmless(void **state) {
    (void)state;
    assert_refused(vsp_gl_update(NULL, &stage.error), VSP_ERROR_ARGUMENT, "renderer is NULL");
    assert_false(vsp_gl_restore(NULL, spy_load, NULL) || vsp_gl_draw(NULL, NULL, NULL, NULL) ||
                 vsp_gl_flush(NULL, 1, 1, NULL) || vsp_gl_render_to(NULL, NULL, 0, (vsp_rect){0}, NULL) ||
                 vsp_gl_get_sprite(NULL, NULL));
    vsp_gl_set_cache_budget(NULL, 1);
    vsp_gl_purge(NULL);
    assert_int_equal(stage_stats().gl_calls, 0);
}

static void expect_done_or_no_memory(bool is_done) {
    assert_true(is_done || stage.error.code == VSP_ERROR_MEMORY);
}

/* Fails the renderer's `number`th allocation. Returns whether it made that many. */
static bool survive_failure(vsp_gl_target target, vsp_player *const players[3], int number) {
    stage.failing_allocation = stage.allocations + number;
    stage.gl = vsp_gl_create(stage.engine, spy_load, &VSP_GL_OPTIONS(.target = target), &stage.error);
    expect_done_or_no_memory(stage.gl);
    if (!stage.gl) {
        return true;
    }
    expect_done_or_no_memory(vsp_gl_update(stage.gl, &stage.error));
    for (int i = 0; i < 3; i++) {
        expect_done_or_no_memory(vsp_gl_draw(stage.gl, players[i], NULL, &stage.error));
    }
    expect_done_or_no_memory(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    bool has_failed = stage.allocations >= stage.failing_allocation;
    stage.failing_allocation = 0;

    stage_update();
    for (int i = 0; i < 3; i++) {
        assert_true(target == VSP_GL_TARGET_NONE || vsp_gl_get_sprite(stage.gl, players[i]));
        assert_shows_its_frame(players[i]);
    }
    vsp_gl_destroy(stage.gl);
    stage.gl = NULL;
    return has_failed;
}

static void any_one_failed_allocation_is_reported_and_mended_by_the_next_update(void **state) {
    (void)state;
    vsp_player *const players[] = {loop_disc(), loop_disc(),
                                   stage_show(TEST_CLIP(.frame_count = 1, .opaque = true))};
    vsp_engine_update(stage.engine, FRAME_NS);
    assert_done(vsp_player_play(
        players[0], NULL, &VSP_PLAY(.frame_offset = 5, .fade_ns = 4 * (int64_t)FRAME_NS), &stage.error));
    vsp_engine_update(stage.engine, FRAME_NS);
    /* Each round compiles the shaders anew, so the kinds of context share the two targets out. */
    vsp_gl_target target = both_targets[spy.is_bare];
    int number = 1;
    while (survive_failure(target, players, number)) {
        number++;
    }
    assert_true(number > 20);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(after_a_lost_context_one_call_brings_paused_sprites_back),
        STAGE_TEST(after_a_lost_context_released_planes_are_decoded_again),
        STAGE_TEST(sprites_outlast_a_low_memory_warning_and_a_lost_context),
        STAGE_TEST(a_failed_restore_can_be_tried_again),
        STAGE_TEST(two_contexts_show_one_engine_at_once),
        STAGE_TEST(the_renderer_outlives_its_engine),
        STAGE_TEST(a_released_renderer_makes_no_gl_call_whenever_it_goes),
        STAGE_TEST(an_engine_ends_with_the_last_of_itself_its_clip_its_player_and_its_renderer),
        STAGE_TEST(a_clip_past_the_largest_texture_is_named_and_the_others_play),
        STAGE_TEST(a_target_that_the_driver_refuses_is_reported_and_tried_again),
        STAGE_TEST(a_context_or_loader_of_no_use_is_named),
        STAGE_TEST(a_null_renderer_is_harmless),
        STAGE_TEST(any_one_failed_allocation_is_reported_and_mended_by_the_next_update),
    };
    return STAGE_RUN(tests, argc, argv);
}
