/* Segments, the queue, seeks, speeds and hit tests. */
#include <math.h>

#include "engine/stage.h"

static const film hero = {.frames = 30, .key_interval = 10};

static void a_loop_shows_every_frame_for_its_full_time(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", LOOP);
    for (int32_t half = 1; half < 60; half++) {
        tick(engine, 1, FRAME_NS / 2);
        assert_int_equal(shown(player), 10 + half / 2 % 10);
    }
    assert_int_equal(stats_of(engine).late_frames, 0);
    assert_int_equal(stats_of(engine).decoders, 1);
    vsp_engine_destroy(engine);
}

static void an_update_never_waits_and_a_late_frame_leaves_the_last_on_show(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, LOOP);
    for (int32_t frame = 1; frame <= 5; frame++) {
        tick(engine, 0, FRAME_NS);
    }
    assert_int_equal(shown(player), 0);
    assert_false(vsp_player_is_ready(player));
    assert_int_equal(status_of(player).frame, 5);
    assert_int_equal(stats_of(engine).late_frames, 5);
    tick(engine, ALL_STEPS, 0);
    assert_int_equal(shown(player), 5);
    assert_true(vsp_player_is_ready(player));
    vsp_engine_destroy(engine);
}

static void a_queue_plays_on_with_no_blank_stale_or_repeated_frame(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "land", ONCE);
    assert_true(vsp_player_queue(player, "idle", LOOP, NULL));
    for (int32_t step = 1; step < 45; step++) {
        if (step == 24) {
            assert_true(vsp_player_queue(player, "attack", NULL, NULL));
        }
        tick(engine, 1, FRAME_NS);
        assert_int_equal(shown(player), step < 20 ? step : step < 40 ? step - 10 : 29);
    }
    assert_int_equal(status_of(player).state, VSP_STATE_FINISHED);
    assert_int_equal(stats_of(engine).late_frames, 0);
    vsp_engine_destroy(engine);
}

static void a_seam_into_another_clip_far_from_a_key_frame_is_on_time(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *other = open_film(engine, (film){.frames = 30}, VSP_CACHE_AUTO);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "land", ONCE);
    assert_true(vsp_player_queue(player, "idle", &VSP_PLAY(.loops = VSP_FOREVER, .clip = other), NULL));
    vsp_clip_release(other);
    for (int32_t step = 1; step < 50; step++) {
        tick(engine, 3, FRAME_NS);
        assert_int_equal(shown(player), step < 10 ? step : 10 + step % 10);
        assert_int_equal(vsp_player_get_view(player)->frame->clip == other, step >= 10);
    }
    vsp_engine_destroy(engine);
}

static void a_segment_kept_ready_shows_on_the_very_next_update(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", LOOP);
    assert_true(vsp_player_keep_ready(player, "attack", NULL, NULL));
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    for (int32_t round = 0; round < 3; round++) {
        assert_true(vsp_player_play(player, "attack", NULL, NULL));
        assert_true(vsp_player_queue(player, "idle", LOOP, NULL));
        tick(engine, 0, FRAME_NS / 2);
        assert_int_equal(shown(player), 20);
        for (int32_t step = 0; step < 15; step++) {
            tick(engine, 2, FRAME_NS);
        }
    }
    assert_int_equal(stats_of(engine).late_frames, 0);
    vsp_player_clear_ready(player);
    assert_int_equal(stats_of(engine).cache_bytes, 0);
    vsp_engine_destroy(engine);
}

static void a_pooled_effect_never_flashes_its_last_use(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *other = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", ONCE);
    const vsp_play_options backwards = VSP_PLAY(.reverse = true, .clip = other);
    vsp_player_set_hidden(player, true);
    assert_int_equal(vsp_player_get_alpha(player, (float)box_left(10), BOX_TOP), 0);
    assert_true(vsp_player_keep_ready(player, "attack", &backwards, NULL));
    vsp_clip_release(other);
    assert_false(vsp_player_is_ready(player));
    tick(engine, ALL_STEPS, FRAME_NS);
    assert_true(vsp_player_is_ready(player));
    vsp_player_set_hidden(player, false);
    assert_true(vsp_player_play(player, "land", NULL, NULL));
    tick(engine, 0, 0);
    assert_int_equal(shown(player), -1);
    assert_true(vsp_player_play(player, "attack", &backwards, NULL));
    tick(engine, 0, 0);
    assert_int_equal(shown(player), 29);
    vsp_engine_destroy(engine);
}

static void a_state_machine_may_ask_for_its_segment_on_every_tick(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, NULL);
    for (int32_t step = 1; step < 6; step++) {
        assert_true(vsp_player_play(player, "idle", &VSP_PLAY(.unless_playing = true), NULL));
        tick(engine, ALL_STEPS, FRAME_NS);
        assert_int_equal(shown(player), 10 + step);
    }
    assert_true(vsp_player_queue(player, "attack", NULL, NULL));
    vsp_player_clear_queue(player);
    tick(engine, 0, 50 * FRAME_NS);
    assert_string_equal(events_of(player), "started idle, step, finished idle");
    vsp_player_set_paused(player, true);
    assert_true(vsp_player_queue(player, "", NULL, NULL));
    assert_int_equal(status_of(player).state, VSP_STATE_PAUSED);
    vsp_engine_destroy(engine);
}

static void a_finished_player_holds_its_true_last_frame_after_any_step(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", &VSP_PLAY(.loops = 3));
    vsp_player_set_update_rate(player, 6);
    tick(engine, 0, INT64_MAX);
    tick(engine, ALL_STEPS, 0);
    assert_int_equal(shown(player), 19);
    assert_int_equal(status_of(player).loops_done, 3);
    vsp_engine_destroy(engine);
}

static void wrong_commands_name_the_cause_and_change_nothing(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", LOOP);
    vsp_error error;
    assert_false(vsp_player_play(player, "atack", NULL, &error));
    assert_int_equal(error.code, VSP_ERROR_NOT_FOUND);
    assert_string_equal(error.message,
                        "there is no segment \"atack\"; the clip has \"land\", \"idle\", \"attack\"");
    assert_false(vsp_player_play(player, "land", &VSP_PLAY(.frame_offset = 8, .frame_count = 3), &error));
    assert_contains(error.message, "segment's 10 frames");
    assert_false(
        vsp_player_play(player, NULL, &VSP_PLAY(.frame_offset = INT32_MAX, .frame_count = INT32_MAX), NULL));
    assert_false(vsp_player_play(player, NULL, &VSP_PLAY(.frame_count = -1), NULL));
    assert_false(vsp_player_play(player, NULL, &VSP_PLAY(.loops = -2), NULL));
    for (int32_t entry = 0; entry < 8; entry++) {
        assert_true(vsp_player_queue(player, "land", NULL, NULL));
    }
    assert_false(vsp_player_queue(player, "land", NULL, &error));
    assert_int_equal(error.code, VSP_ERROR_LIMIT);
    assert_string_equal(status_of(player).segment, "idle");
    assert_int_equal(status_of(player).queued, 8);
    vsp_engine_destroy(engine);
}

static void the_newest_seek_wins_and_the_older_ones_cost_nothing(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, NULL);
    int64_t decodes = stats_of(engine).decodes;
    vsp_player_seek(player, 9);
    tick(engine, 0, 0);
    vsp_player_seek(player, 18);
    vsp_player_seek_time(player, 21 * FRAME_NS + 1);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(shown(player), 21);
    assert_int_equal(stats_of(engine).decodes - decodes, 2);
    vsp_player_step(player, -3);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(shown(player), 18);
    vsp_engine_destroy(engine);
}

static void speed_and_time_scale_multiply_and_strange_values_are_harmless(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, LOOP);
    vsp_player_set_speed(player, 6);
    vsp_engine_set_time_scale(engine, 0.5);
    vsp_engine_update(engine, 2 * FRAME_NS);
    assert_int_equal(shown(player), 6);
    vsp_engine_update(engine, INT64_MIN);
    vsp_player_set_speed(player, NAN);
    vsp_engine_update(engine, 100 * FRAME_NS);
    vsp_player_set_speed(player, 1);
    vsp_engine_set_time_scale(engine, NAN);
    vsp_engine_update(engine, 100 * FRAME_NS);
    assert_int_equal(shown(player), 6);
    vsp_player_set_speed(player, -INFINITY);
    vsp_engine_set_time_scale(engine, INFINITY);
    vsp_engine_update(engine, INT64_MAX);
    assert_true(vsp_player_is_ready(player));
    assert_true(status_of(player).speed == -1024);
    vsp_engine_destroy(engine);
}

static void fast_play_is_never_late_once_the_step_is_known(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, LOOP);
    vsp_player_set_speed(player, 2.6);
    for (int32_t step = 0; step < 60; step++) {
        tick(engine, 5, FRAME_NS + (step % 3 - 1) * FRAME_NS / 10);
        assert_true(step < 8 || shown(player) == status_of(player).frame);
    }
    vsp_engine_destroy(engine);
}

static void ten_hours_at_29_97_frames_a_second_drift_by_less_than_a_frame(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player =
        start_player(open_film(engine, (film){.frames = 23, .ntsc = true}, VSP_CACHE_AUTO), NULL, LOOP);
    vsp_player_set_hidden(player, true);
    const int64_t updates = INT64_C(10) * 3600 * 12;
    for (int64_t update = 0; update < updates; update++) {
        vsp_engine_update(engine, (update + 1) * 1000000000 / 12 - update * 1000000000 / 12);
    }
    /* 36000 s * 30000 / 1001 = 1078921.08 frames */
    assert_int_equal(status_of(player).loops_done * 23 + status_of(player).frame, 1078921);
    vsp_engine_destroy(engine);
}

static void hit_tests_and_bounds_follow_the_frame_on_show(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, LOOP);
    tick(engine, ALL_STEPS, FRAME_NS);
    const vsp_view *view = vsp_player_get_view(player);
    assert_memory_equal(&view->bounds, (&(vsp_rect){2, BOX_TOP, BOX_SIZE, BOX_SIZE}), sizeof(vsp_rect));
    assert_int_equal(vsp_player_get_alpha(player, 2, BOX_TOP), 255);
    assert_int_equal(vsp_player_get_alpha(player, 17.9F, BOX_TOP + 15.9F), 255);
    assert_int_equal(vsp_player_get_alpha(player, 1.9F, BOX_TOP), 0);
    assert_int_equal(vsp_player_get_alpha(player, 18, BOX_TOP), 0);
    assert_int_equal(vsp_player_get_alpha(player, NAN, BOX_TOP), 0);
    assert_int_equal(vsp_player_get_alpha(player, 1e30F, -1e30F), 0);
    vsp_engine_destroy(engine);
}

static void a_first_frame_can_be_polled_for_or_waited_for(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = vsp_player_create(open_film(engine, hero, VSP_CACHE_AUTO), NULL, NULL);
    vsp_error error;
    assert_false(vsp_player_wait(player, 0, &error));
    assert_int_equal(error.code, VSP_ERROR_TIMEOUT);
    assert_false(vsp_player_is_ready(player));
    assert_int_equal(vsp_player_get_alpha(player, 0, 0), 0);
    tick(engine, 1, FRAME_NS);
    assert_true(vsp_player_is_ready(player));
    assert_int_equal(shown(player), 0);
    assert_int_equal(status_of(player).state, VSP_STATE_STOPPED);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_shows_every_frame_for_its_full_time),
        cmocka_unit_test(an_update_never_waits_and_a_late_frame_leaves_the_last_on_show),
        cmocka_unit_test(a_queue_plays_on_with_no_blank_stale_or_repeated_frame),
        cmocka_unit_test(a_seam_into_another_clip_far_from_a_key_frame_is_on_time),
        cmocka_unit_test(a_segment_kept_ready_shows_on_the_very_next_update),
        cmocka_unit_test(a_pooled_effect_never_flashes_its_last_use),
        cmocka_unit_test(a_state_machine_may_ask_for_its_segment_on_every_tick),
        cmocka_unit_test(a_finished_player_holds_its_true_last_frame_after_any_step),
        cmocka_unit_test(wrong_commands_name_the_cause_and_change_nothing),
        cmocka_unit_test(the_newest_seek_wins_and_the_older_ones_cost_nothing),
        cmocka_unit_test(speed_and_time_scale_multiply_and_strange_values_are_harmless),
        cmocka_unit_test(fast_play_is_never_late_once_the_step_is_known),
        cmocka_unit_test(ten_hours_at_29_97_frames_a_second_drift_by_less_than_a_frame),
        cmocka_unit_test(hit_tests_and_bounds_follow_the_frame_on_show),
        cmocka_unit_test(a_first_frame_can_be_polled_for_or_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
