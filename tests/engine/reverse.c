/* Reverse play and ping-pong, with and without room for two key-frame intervals. */
#include "engine/stage.h"

/* Its last interval has a single frame, which gives the least time to decode the one before. */
static const film clip_film = {.frames = 41, .key_interval = 10};

#define ROOM_FOR(frames) ((int64_t)(frames)*FILM_FRAME_BYTES)

static int64_t count_decodes_in_reverse(int64_t budget_bytes) {
    vsp_engine *engine = open_stage(budget_bytes);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = vsp_player_create(open_film(engine, clip_film, VSP_CACHE_NEVER), NULL, NULL);
    assert_true(vsp_player_play(player, NULL, &VSP_PLAY(.reverse = true), NULL));
    for (int32_t frame = 40; frame >= 0; frame--) {
        tick(engine, frame == 40 ? 0 : ALL_STEPS, frame == 40 ? 0 : FRAME_NS);
        assert_int_equal(shown(player), frame);
    }
    int64_t decodes = stats_of(engine).decodes;
    vsp_engine_destroy(engine);
    return decodes;
}

static void each_frame_is_decoded_once_when_two_intervals_fit(void **state) {
    (void)state;
    assert_int_equal(count_decodes_in_reverse(ROOM_FOR(20)), 41);
}

static void less_room_only_costs_more_decoding(void **state) {
    (void)state;
    assert_in_range(count_decodes_in_reverse(ROOM_FOR(10)), 42, 61);
    assert_in_range(count_decodes_in_reverse(VSP_NO_CACHE), 62, 4 * 55 + 1);
}

static void play_on_time(const vsp_play_options *options, double speed) {
    vsp_engine *engine = open_stage(ROOM_FOR(20));
    vsp_player *player = start_player(open_film(engine, clip_film, VSP_CACHE_NEVER), NULL, options);
    vsp_player_set_speed(player, speed);
    tick(engine, ALL_STEPS, 0);
    run_steps(engine, ALL_STEPS);
    int64_t warm_allocations = 0;
    for (int32_t step = 0; step < 400; step++) {
        tick(engine, 3, FRAME_NS);
        assert_int_equal(shown(player), status_of(player).frame);
        warm_allocations = step == 200 ? stats_of(engine).allocations : warm_allocations;
    }
    assert_int_equal(stats_of(engine).allocations, warm_allocations);
    assert_true(stats_of(engine).decodes < 450);
    vsp_engine_destroy(engine);
}

static void a_backward_loop_is_never_late_and_allocates_nothing_once_warm(void **state) {
    (void)state;
    play_on_time(LOOP, -1);
}

static void ping_pong_is_never_late_at_its_turns(void **state) {
    (void)state;
    play_on_time(&VSP_PLAY(.loops = VSP_FOREVER, .ping_pong = true), 1);
}

static void windows_share_the_budget_with_each_other_and_with_a_loop_that_comes_later(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(ROOM_FOR(31));
    vsp_engine_set_exact(engine, true);
    for (int at = 0; at < 2; at++) {
        start_player(open_film(engine, clip_film, VSP_CACHE_NEVER), NULL,
                     &VSP_PLAY(.loops = VSP_FOREVER, .reverse = true));
    }
    vsp_player *looper = start_player(open_film(engine, clip_film, VSP_CACHE_ALWAYS), "idle", LOOP);
    int64_t decodes = 0;
    for (int32_t frame = -41; frame < 41; frame++) {
        decodes = frame == 0 ? stats_of(engine).decodes : decodes;
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    assert_true(vsp_player_get_view(looper)->frame->cached);
    /* Half an interval at a time costs one and a half decodes a frame. */
    assert_in_range(stats_of(engine).decodes - decodes, 2 * 41, 2 * 62);
    vsp_engine_destroy(engine);
}

static void lowering_the_budget_frees_the_window_and_play_goes_on(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(ROOM_FOR(20));
    vsp_engine_set_exact(engine, true);
    vsp_player *player =
        start_player(open_film(engine, clip_film, VSP_CACHE_NEVER), NULL, &VSP_PLAY(.reverse = true));
    tick(engine, ALL_STEPS, FRAME_NS);
    run_steps(engine, ALL_STEPS);
    int64_t frame_bytes = stats_of(engine).frame_bytes;
    vsp_engine_set_cache_budget(engine, VSP_NO_CACHE);
    assert_true(stats_of(engine).frame_bytes <= frame_bytes - ROOM_FOR(18));
    tick(engine, 0, 5 * FRAME_NS);
    assert_int_equal(shown(player), 34);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_is_decoded_once_when_two_intervals_fit),
        cmocka_unit_test(less_room_only_costs_more_decoding),
        cmocka_unit_test(a_backward_loop_is_never_late_and_allocates_nothing_once_warm),
        cmocka_unit_test(ping_pong_is_never_late_at_its_turns),
        cmocka_unit_test(windows_share_the_budget_with_each_other_and_with_a_loop_that_comes_later),
        cmocka_unit_test(lowering_the_budget_frees_the_window_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
