/* From timestamps, as muxers really write them, to the times of frames. */
#include "container/rig.h"

/* Opening reads only headers, so one frame, shown again and again, makes a clip of any length. */
static test_clip *build_still(int frame_count, int numerator, int denominator) {
    test_clip *built = BUILD(.width = 16, .height = 16, .frame_count = 1, .opaque = true,
                             .rate_numerator = numerator, .rate_denominator = denominator);
    for (int frame = 1; frame < frame_count; frame++) {
        test_bytes_append(&test_clip_insert_block(built, frame)->color, "\x88", 1);
    }
    test_clip_restamp(built);
    return built;
}

static void expect_rate(int frame_count, int numerator, int denominator) {
    rig_open();
    assert_int_equal(rig.info->frame_count, frame_count);
    assert_int_equal(rig.info->rate_numerator, numerator);
    assert_int_equal(rig.info->rate_denominator, denominator);
    for (int frame = 0; frame <= frame_count; frame++) {
        assert_int_equal(vsp_clip_get_frame_time(rig.clip, frame), frame * SECOND * denominator / numerator);
    }
}

/* `expected_ms` ends with the duration. */
static void expect_times(const int *stamps_ms, const int *expected_ms, int frame_count) {
    for (int frame = 0; frame < frame_count; frame++) {
        rig.built->blocks[frame].time_ns = stamps_ms[frame] * MS;
    }
    rig_open();
    assert_int_equal(rig.info->rate_numerator, 0);
    for (int frame = 0; frame <= frame_count; frame++) {
        assert_int_equal(vsp_clip_get_frame_time(rig.clip, frame), expected_ms[frame] * MS);
    }
}

static int frame_after(int64_t elapsed_ns) {
    vsp_engine_update(rig.engine, elapsed_ns);
    return vsp_player_get_view(rig.player)->frame->index;
}

static void start_looping(void) {
    vsp_engine_set_exact(rig.engine, true);
    assert_true(vsp_player_play(rig.player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL));
}

static void a_loop_of_three_slow_frames_shows_its_last_in_full(void **state) {
    (void)state;
    BUILD(.frame_count = 3, .rate_numerator = 2)->layout.default_duration_ns = -1;
    expect_rate(3, 2, 1);
    start_looping();
    assert_int_equal(frame_after(SECOND - 1), 1);
    assert_int_equal(frame_after(1), 2);
    assert_int_equal(frame_after(SECOND / 2 - 1), 2);
    assert_int_equal(frame_after(1), 0);
}

static void all_640_frames_at_30_a_second_are_shown(void **state) {
    (void)state;
    build_still(640, 30, 1);
    expect_rate(640, 30, 1);
    start_looping();
    assert_int_equal(frame_after(SECOND / 60), 0);
    for (int frame = 1; frame <= 640; frame++) {
        assert_int_equal(frame_after(SECOND / 30), frame % 640);
    }
}

static void a_rate_is_recovered_from_rounded_timestamps(void **state) {
    (void)state;
    const int rates[][2] = {{30, 1}, {24, 1}, {60, 1}, {30000, 1001}, {24000, 1001}, {60000, 1001},
                            {7, 1},  {25, 2}, {1, 3},  {144, 1},      {237, 10}};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        test_clip *built = build_still(300, rates[i][0], rates[i][1]);
        expect_rate(300, rates[i][0], rates[i][1]);
        built->layout.default_duration_ns = -1;
        expect_rate(300, rates[i][0], rates[i][1]);
        for (int frame = 0; frame < 300; frame++) {
            built->blocks[frame].time_ns -= built->blocks[frame].time_ns % MS; /* Rounded down instead. */
        }
        expect_rate(300, rates[i][0], rates[i][1]);
    }
}

static void a_rough_or_wrong_default_duration_is_overruled(void **state) {
    (void)state;
    const int64_t durations_ns[] = {33 * MS, MS, 40 * MS, INT64_MAX};
    for (int i = 0; i < COUNT_OF(durations_ns); i++) {
        build_still(20, 30, 1)->layout.default_duration_ns = durations_ns[i];
        expect_rate(20, 30, 1);
    }
}

static void a_short_loop_does_not_drift(void **state) {
    (void)state;
    build_still(4, 30000, 1001);
    expect_rate(4, 30000, 1001);
    start_looping();
    /* 100,000 loops, and two and a half frames. */
    assert_int_equal(frame_after(400002 * SECOND * 1001 / 30000 + 16 * MS), 2);
}

static void the_rate_tag_settles_what_timestamps_cannot(void **state) {
    (void)state;
    test_tag tags[] = {{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_FRAME_RATE", "2997/100"}, {0}};
    build_still(5, 30, 1)->spec.tags = tags;
    expect_rate(5, 2997, 100);
    tags[1].text = "2147483646/71582788"; /* Its products overflow unless they are taken in parts. */
    expect_rate(5, 2147483646, 71582788);
    tags[1].text = "12/1"; /* Another tool changed the speed, and kept the tags. */
    expect_rate(5, 30, 1);
}

static void the_segment_duration_is_ignored(void **state) {
    (void)state;
    const char *const floats[] = {"\x42\x86\x01\x01", "\x4e\x6e\x6b\x28"}; /* 67 ms, and 11 days. */
    for (int i = 0; i < COUNT_OF(floats); i++) {
        ebml_string(&build_still(3, 30, 1)->layout.info_extra, 0x4489, floats[i]);
        expect_rate(3, 30, 1);
    }
}

static void any_timecode_scale_and_first_timestamp_do(void **state) {
    (void)state;
    const int64_t ticks_ns[] = {1, 1000, MS / 10, 10 * MS};
    for (int i = 0; i < COUNT_OF(ticks_ns); i++) {
        test_clip *built = build_still(40, 30, 1);
        built->layout.tick_ns = ticks_ns[i];
        for (int frame = 0; frame < 40; frame++) {
            built->blocks[frame].time_ns += 90000 * SECOND + 1234567;
        }
        expect_rate(40, 30, 1);
    }
}

static void a_single_frame_has_a_duration(void **state) {
    (void)state;
    test_clip *built = build_still(1, 25, 1);
    expect_rate(1, 25, 1);
    built->layout.default_duration_ns = -1;
    expect_rate(1, 30, 1);
    built->blocks[0].duration_ns = 2 * SECOND;
    expect_rate(1, 1, 2);
}

static void uneven_timestamps_are_kept_from_zero(void **state) {
    (void)state;
    const int stamps[] = {500, 540, 580, 900, 940};
    test_clip *built = build_still(5, 25, 1);
    expect_times(stamps, (int[]){0, 40, 80, 400, 440, 480}, 5);
    built->layout.default_duration_ns = -1;
    expect_times(stamps, (int[]){0, 40, 80, 400, 440, 480}, 5);
    built->blocks[4].duration_ns = 15 * MS;
    expect_times(stamps, (int[]){0, 40, 80, 400, 440, 455}, 5);
}

static void repeated_and_backward_timestamps_share_their_time(void **state) {
    (void)state;
    build_still(7, 25, 1);
    expect_times((int[]){0, 0, 40, 80, 70, 80, 110}, (int[]){0, 20, 40, 80, 90, 100, 110, 150}, 7);
    expect_times((int[]){9, 9, 9, 9, 9, 9, 9}, (int[]){0, 40, 80, 120, 160, 200, 240, 280}, 7);
}

static void only_a_held_last_frame_keeps_its_block_duration(void **state) {
    (void)state;
    test_clip *built = build_still(3, 30, 1);
    const int64_t durations_ns[] = {33 * MS, 34 * MS, MS, 100000 * SECOND};
    for (int i = 0; i < COUNT_OF(durations_ns); i++) {
        built->blocks[2].duration_ns = durations_ns[i];
        expect_rate(3, 30, 1);
    }
    built->blocks[2].duration_ns = 933 * MS; /* 28 frames. */
    rig_open();
    assert_int_equal(rig.info->duration_ns, SECOND);
}

static void a_vsprite_clip_without_a_rate_means_its_last_duration(void **state) {
    (void)state;
    test_clip *built = build_still(3, 10, 1);
    built->spec.tags = (test_tag[]){{"VSPRITE_VERSION", "1.0"}, {0}};
    built->blocks[2].duration_ns = 40 * MS;
    expect_times((int[]){0, 100, 200}, (int[]){0, 100, 200, 240}, 3);
}

static void timestamps_that_span_weeks_are_refused(void **state) {
    (void)state;
    test_clip *built = build_still(3, 30, 1);
    built->blocks[2].time_ns = INT64_MAX / 2;
    test_clip_mux(built);
    rig_refuse(VSP_ERROR_LIMIT, "13 days");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_loop_of_three_slow_frames_shows_its_last_in_full),
        RIG_TEST(all_640_frames_at_30_a_second_are_shown),
        RIG_TEST(a_rate_is_recovered_from_rounded_timestamps),
        RIG_TEST(a_rough_or_wrong_default_duration_is_overruled),
        RIG_TEST(a_short_loop_does_not_drift),
        RIG_TEST(the_rate_tag_settles_what_timestamps_cannot),
        RIG_TEST(the_segment_duration_is_ignored),
        RIG_TEST(any_timecode_scale_and_first_timestamp_do),
        RIG_TEST(a_single_frame_has_a_duration),
        RIG_TEST(uneven_timestamps_are_kept_from_zero),
        RIG_TEST(repeated_and_backward_timestamps_share_their_time),
        RIG_TEST(only_a_held_last_frame_keeps_its_block_duration),
        RIG_TEST(a_vsprite_clip_without_a_rate_means_its_last_duration),
        RIG_TEST(timestamps_that_span_weeks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
