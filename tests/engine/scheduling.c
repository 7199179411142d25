/* Who decodes what and when, and what that costs in buffers and allocations. */
#include "codec/libvpx.h"
#include "engine/stage.h"

static const film long_film = {.frames = 60, .key_interval = 10};

static int32_t count_changes(const vsp_player *player, uint64_t *serial) {
    bool has_changed = vsp_player_get_view(player)->serial != *serial;
    *serial = vsp_player_get_view(player)->serial;
    return has_changed;
}

static void under_overload_low_priorities_give_way_but_do_not_starve(void **state) {
    (void)state;
    enum {
        PLAYERS = 8,
        FRAMES = 300
    };
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *players[PLAYERS];
    uint64_t serials[PLAYERS] = {0};
    int32_t changes[PLAYERS] = {0};
    for (int32_t at = 0; at < PLAYERS; at++) {
        players[at] = start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, LOOP);
        vsp_player_set_priority(players[at], at == 0 ? 1 : at < 6 ? 0 : -1);
    }
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tick(engine, 4, FRAME_NS);
        for (int32_t at = 0; at < PLAYERS; at++) {
            changes[at] += count_changes(players[at], &serials[at]);
            assert_int_equal(status_of(players[at]).frame, (frame + 1) % 60);
        }
    }
    assert_int_equal(changes[0], FRAMES);
    for (int32_t at = 1; at < PLAYERS; at++) {
        assert_in_range(changes[at], 8, FRAMES - 1);
        assert_true(at < 6 || changes[at] < changes[1]);
    }
    vsp_engine_destroy(engine);
}

static void hidden_paused_and_finished_players_do_no_work_and_hold_no_decoder(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *hidden = start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, LOOP);
    vsp_player *paused = start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, LOOP);
    start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, &VSP_PLAY(.frame_count = 2));
    tick(engine, ALL_STEPS, FRAME_NS);
    vsp_player_set_hidden(hidden, true);
    vsp_player_set_paused(paused, true);
    tick(engine, ALL_STEPS, FRAME_NS);
    int64_t decodes = stats_of(engine).decodes;
    for (int32_t frame = 0; frame < 20; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    vsp_stats stats = stats_of(engine);
    assert_int_equal(stats.decodes, decodes);
    assert_int_equal(stats.decoders, 0);
    assert_int_equal(stats.active_players, 1);
    assert_int_equal(status_of(hidden).frame, 22);
    vsp_player_set_paused(paused, false);
    tick(engine, 0, FRAME_NS);
    assert_int_equal(shown(paused), 2);
    vsp_engine_destroy(engine);
}

static void an_update_rate_leaves_frames_out_and_keeps_the_clock(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, LOOP);
    vsp_player_set_update_rate(player, 5);
    for (int32_t frame = 1; frame < 130; frame++) {
        tick(engine, 2, FRAME_NS);
        assert_int_equal(shown(player), frame % 60 / 5 * 5);
    }
    assert_int_equal(stats_of(engine).late_frames, 0);
    vsp_engine_destroy(engine);
}

/* The bytes of frames after one decode and in steady play, which must allocate nothing. */
static void measure_buffers(film spec, int64_t *first_bytes, int64_t *steady_bytes) {
    if (!vsp_libvpx_is_tested()) {
        skip();
    }
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, spec, VSP_CACHE_AUTO), NULL, LOOP);
    *first_bytes = stats_of(engine).frame_bytes;
    int64_t warm_allocations = 0;
    for (int32_t frame = 1; frame < 3 * spec.frames; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
        assert_int_equal(shown(player), frame % spec.frames);
        warm_allocations = frame == spec.frames ? stats_of(engine).allocations : warm_allocations;
    }
    assert_int_equal(stats_of(engine).allocations, warm_allocations);
    *steady_bytes = stats_of(engine).frame_bytes;
    vsp_engine_destroy(engine);
}

static void a_lean_clip_plays_on_two_buffers_a_stream(void **state) {
    (void)state;
    int64_t first_bytes = 0;
    int64_t steady_bytes = 0;
    measure_buffers((film){.frames = 30, .key_interval = 10, .lean = true}, &first_bytes, &steady_bytes);
    assert_int_equal(steady_bytes, 2 * first_bytes);
}

static void a_lean_clip_catches_up_though_every_update_needs_a_new_frame(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(
        open_film(engine, (film){.frames = 30, .key_interval = 10, .lean = true}, VSP_CACHE_AUTO), NULL,
        LOOP);
    for (int32_t frame = 1; frame < 20; frame++) {
        tick(engine, frame == 3 ? 0 : ALL_STEPS, FRAME_NS);
    }
    assert_int_equal(shown(player), 19);
    assert_in_range(stats_of(engine).late_frames, 1, 2);
    vsp_engine_destroy(engine);
}

static void a_key_frame_is_asked_for_a_frame_earlier_than_others(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    start_player(open_film(engine, long_film, VSP_CACHE_AUTO), NULL, LOOP);
    for (int32_t frame = 0; frame < 12; frame++) {
        run_steps(engine, ALL_STEPS);
        assert_int_equal(stats_of(engine).decodes, frame + 2 + (frame == 8));
        vsp_engine_update(engine, FRAME_NS);
    }
    vsp_engine_destroy(engine);
}

static void other_clips_hold_only_the_pictures_that_are_read_again(void **state) {
    (void)state;
    int64_t first_bytes = 0;
    int64_t steady_bytes = 0;
    measure_buffers((film){.frames = 30}, &first_bytes, &steady_bytes);
    assert_true(steady_bytes <= 4 * first_bytes);
    measure_buffers((film){.frames = 30, .vp8 = true}, &first_bytes, &steady_bytes);
    assert_int_equal(steady_bytes, 2 * first_bytes);
}

static void with_no_workers_an_update_decodes_within_its_budget(void **state) {
    (void)state;
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .decode_budget_ns = 1), NULL);
    vsp_player *player = vsp_player_create(open_film(engine, long_film, VSP_CACHE_NEVER), NULL, NULL);
    vsp_player_seek(player, 3);
    for (int32_t update = 1; update <= 4; update++) {
        vsp_engine_update(engine, 0);
        assert_int_equal(stats_of(engine).decodes, update);
        assert_int_equal(shown(player), update - 1);
    }
    vsp_engine_destroy(engine);
}

static void the_jobs_that_are_asked_for_are_enough_and_no_more_than_allowed(void **state) {
    (void)state;
    int32_t jobs = 0;
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 3, .request_job = count_job, .user = &jobs), NULL);
    vsp_player *players[6];
    for (int at = 0; at < COUNT_OF(players); at++) {
        players[at] = vsp_player_create(open_film(engine, long_film, VSP_CACHE_NEVER), NULL, NULL);
        assert_true(vsp_player_play(players[at], NULL, LOOP, NULL));
    }
    for (int32_t frame = 1; frame < 30; frame++) {
        assert_in_range(jobs, 0, 3);
        while (jobs > 0) {
            jobs--;
            vsp_engine_decode(engine, 0);
        }
        vsp_engine_update(engine, FRAME_NS);
        assert_int_equal(shown(players[frame % COUNT_OF(players)]), frame);
    }
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_overload_low_priorities_give_way_but_do_not_starve),
        cmocka_unit_test(hidden_paused_and_finished_players_do_no_work_and_hold_no_decoder),
        cmocka_unit_test(an_update_rate_leaves_frames_out_and_keeps_the_clock),
        cmocka_unit_test(a_lean_clip_plays_on_two_buffers_a_stream),
        cmocka_unit_test(a_lean_clip_catches_up_though_every_update_needs_a_new_frame),
        cmocka_unit_test(a_key_frame_is_asked_for_a_frame_earlier_than_others),
        cmocka_unit_test(other_clips_hold_only_the_pictures_that_are_read_again),
        cmocka_unit_test(with_no_workers_an_update_decodes_within_its_budget),
        cmocka_unit_test(the_jobs_that_are_asked_for_are_enough_and_no_more_than_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
