/* The timeline's rules, case by case, on five frames of 10 ns. */
#include "support/test.h"
#include "timeline/recorder.h"

static const int64_t start_ns[] = {0, 10, 20, 30, 40, 50};
static const vsp_clip_event events[] = {{"first", 0}, {"middle", 2}};
static const vsp_timing timing = {NULL, start_ns, events, 2};
static recorder heard;

static vsp_timeline playing(int32_t loops, bool ping_pong) {
    vsp_entry entry = {.timing = &timing, .last = 4, .loops = loops, .ping_pong = ping_pong};
    vsp_timeline timeline;
    vsp_timeline_init(&timeline, &entry);
    vsp_timeline_play(&timeline, &entry);
    return timeline;
}

static void advance(vsp_timeline *timeline, int64_t step_ns) {
    vsp_sink sink = recorder_start(&heard, 16);
    vsp_timeline_advance(timeline, step_ns, &sink);
}

static void ping_pong_shows_each_turning_frame_once(void **state) {
    (void)state;
    static const int32_t expected[] = {0, 1, 2, 3, 4, 3, 2, 1, 0, 1, 2, 3, 4, 3, 2, 1, 0};
    vsp_timeline timeline = playing(2, true);
    for (int at = 0; at < COUNT_OF(expected); at++) {
        assert_true(vsp_timeline_is_moving(&timeline));
        assert_int_equal(timeline.cursor.frame, expected[at]);
        advance(&timeline, 10);
    }
    assert_int_equal(timeline.phase, VSP_PHASE_FINISHED);
    assert_int_equal(vsp_timeline_time(&timeline), 0);
}

static void the_last_frame_has_its_full_time_before_the_finish(void **state) {
    (void)state;
    vsp_timeline timeline = playing(1, false);
    advance(&timeline, 49);
    assert_int_equal(timeline.phase, VSP_PHASE_RUNNING);
    advance(&timeline, 1);
    assert_int_equal(timeline.phase, VSP_PHASE_FINISHED);
    assert_int_equal(timeline.cursor.frame, 4);
    assert_int_equal(vsp_timeline_time(&timeline), 50);
}

static void a_seek_fires_nothing_for_the_frames_that_it_passes_or_lands_on(void **state) {
    (void)state;
    vsp_timeline timeline = playing(1, false);
    vsp_timeline_seek(&timeline, 2);
    advance(&timeline, 15);
    assert_int_equal(heard.count, 1);
    assert_int_equal(heard.events[0].type, VSP_EVENT_STARTED);
    assert_int_equal(timeline.cursor.frame, 3);
}

static void a_seek_makes_a_finished_timeline_play_its_last_loop_on(void **state) {
    (void)state;
    vsp_timeline timeline = playing(3, false);
    advance(&timeline, 1000);
    vsp_timeline_seek(&timeline, 3);
    advance(&timeline, 20);
    assert_int_equal(heard.count, 1);
    assert_int_equal(heard.events[0].type, VSP_EVENT_FINISHED);
    assert_int_equal(timeline.cursor.loops_done, 3);
}

static void seeks_out_of_range_are_clamped(void **state) {
    (void)state;
    vsp_timeline timeline = playing(1, false);
    vsp_timeline_seek(&timeline, INT32_MAX);
    assert_int_equal(timeline.cursor.frame, 4);
    vsp_timeline_seek_time(&timeline, INT64_MIN);
    assert_int_equal(timeline.cursor.frame, 0);
    vsp_timeline_seek_time(&timeline, INT64_MAX);
    assert_int_equal(vsp_timeline_time(&timeline), 49);
    vsp_timeline_step(&timeline, INT32_MIN);
    assert_int_equal(timeline.cursor.frame, 0);
}

static void a_step_wraps_round_in_an_endless_loop(void **state) {
    (void)state;
    vsp_timeline timeline = playing(VSP_FOREVER, false);
    vsp_timeline_step(&timeline, -1);
    assert_int_equal(timeline.cursor.frame, 4);
    vsp_timeline_step(&timeline, 7);
    assert_int_equal(timeline.cursor.frame, 1);
}

static void turning_round_fires_a_frame_only_when_it_is_entered_again(void **state) {
    (void)state;
    vsp_timeline timeline = playing(1, false);
    advance(&timeline, 25);
    vsp_timeline_set_backwards(&timeline, true);
    advance(&timeline, 10);
    assert_int_equal(heard.count, 0);
    vsp_timeline_set_backwards(&timeline, false);
    advance(&timeline, 10);
    assert_int_equal(heard.count, 1);
    assert_string_equal(heard.events[0].name, "middle");
}

static void an_endless_loop_gives_way_at_the_end_of_the_loop_under_way(void **state) {
    (void)state;
    vsp_timeline timeline = playing(VSP_FOREVER, false);
    advance(&timeline, 120);
    assert_true(
        vsp_timeline_queue(&timeline, &(vsp_entry){.timing = &timing, .first = 3, .last = 4, .loops = 1}));
    advance(&timeline, 29);
    assert_int_equal(timeline.entry_count, 2);
    advance(&timeline, 1);
    assert_int_equal(timeline.entry_count, 1);
    assert_int_equal(timeline.cursor.frame, 3);
}

static void the_largest_step_takes_no_time_and_loses_count_of_nothing(void **state) {
    (void)state;
    const int64_t loops = INT64_C(1) << 54;
    vsp_timeline timeline = playing(VSP_FOREVER, false);
    advance(&timeline, loops * 50 + 15);
    assert_int_equal(timeline.cursor.frame, 1);
    assert_int_equal(timeline.cursor.loops_done, loops);
    assert_int_equal(heard.count + heard.lost, 3 * loops + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ping_pong_shows_each_turning_frame_once),
        cmocka_unit_test(the_last_frame_has_its_full_time_before_the_finish),
        cmocka_unit_test(a_seek_fires_nothing_for_the_frames_that_it_passes_or_lands_on),
        cmocka_unit_test(a_seek_makes_a_finished_timeline_play_its_last_loop_on),
        cmocka_unit_test(seeks_out_of_range_are_clamped),
        cmocka_unit_test(a_step_wraps_round_in_an_endless_loop),
        cmocka_unit_test(turning_round_fires_a_frame_only_when_it_is_entered_again),
        cmocka_unit_test(an_endless_loop_gives_way_at_the_end_of_the_loop_under_way),
        cmocka_unit_test(the_largest_step_takes_no_time_and_loses_count_of_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
