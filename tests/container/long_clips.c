/* Streamed clips far longer than memory, with and without a stored index. */
#define _FILE_OFFSET_BITS 64    /* NOLINT(bugprone-reserved-identifier) */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "container/rig.h"
#include "support/repeat.h"

#ifndef _WIN32
#include <unistd.h>
#endif

#define MB INT64_C(1000000)
#define FOUR_GIB (INT64_C(1) << 32)

enum {
    HOUR_SECONDS = 3600,
    RATE = 60
};

static const test_tag RATE_TAGS[] = {{"VSPRITE_VERSION", "1.2"}, {"VSPRITE_FRAME_RATE", "60/1"}, {0}};
static test_repeat repeat;

static int reset(void **state) {
    rig_reset(state);
    test_repeat_free(&repeat);
    return 0;
}

static bool try_to_stream(void) {
    vsp_engine_destroy(rig.engine);
    rig.engine = vsp_engine_create(&rig.engine_options, NULL);
    rig.clip = vsp_clip_open_reader(
        rig.engine, &VSP_READER(.size_bytes = repeat.size_bytes, .read = test_repeat_read, .user = &repeat),
        &rig.clip_options, &rig.error);
    rig.info = vsp_clip_get_info(rig.clip);
    rig.player = vsp_player_create(rig.clip, NULL, NULL);
    vsp_player_play(rig.player, NULL, NULL, NULL);
    return rig.clip != NULL;
}

static void stream(test_repeat_spec spec) {
    test_repeat_free(&repeat);
    repeat = test_repeat_build(rig.built, spec);
    if (!try_to_stream()) {
        fail_msg("the clip was refused: %s", rig.error.message);
    }
    assert_int_equal(rig.warning_count, 0);
}

static vsp_error_code seek(int32_t frame) {
    vsp_player_seek(rig.player, frame);
    if (!vsp_player_wait(rig.player, VSP_FOREVER, &rig.error)) {
        return rig.error.code;
    }
    assert_int_equal(test_frame_number(vsp_player_get_view(rig.player)->frame),
                     frame % rig.built->block_count);
    return VSP_OK;
}

static int64_t play_and_measure_peak(void) {
    for (int32_t part = 0; part < 4; part++) {
        assert_int_equal(seek((rig.info->frame_count - 1) / 3 * part), VSP_OK);
        vsp_engine_decode(rig.engine, VSP_FOREVER);
    }
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(rig.engine, &stats);
    return stats.peak_bytes;
}

static void an_hour_in_200_mb_takes_under_8_mb_more_than_two_seconds(void **state) {
    (void)state;
    BUILD(.frame_count = RATE, .rate_numerator = RATE, .tags = RATE_TAGS);
    stream((test_repeat_spec){.count = 2});
    int64_t small_bytes = play_and_measure_peak();
    size_t padding_bytes = (size_t)(200 * MB / HOUR_SECONDS) - repeat.cluster.size;
    for (int has_index = 0; has_index < 2; has_index++) {
        stream((test_repeat_spec){
            .count = HOUR_SECONDS, .padding_bytes = padding_bytes, .has_index = has_index});
        assert_true(repeat.read_bytes < repeat.size_bytes + MB);
        assert_int_equal(rig.info->frame_count, HOUR_SECONDS * RATE);
        assert_int_equal(rig.info->duration_ns, HOUR_SECONDS * SECOND);
        assert_int_equal(rig.info->seek_point_count, HOUR_SECONDS);
        assert_int_equal(rig.info->seek_points[HOUR_SECONDS - 1], (HOUR_SECONDS - 1) * RATE);
        assert_true(play_and_measure_peak() - small_bytes < 8 * MB);
    }
}

static void with_a_stored_index_a_clip_past_4_gib_starts_within_2_mb(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 20000, .padding_bytes = 256 * 1024, .has_index = true});
    assert_true(repeat.size_bytes > FOUR_GIB + 500 * MB);
    assert_int_equal(seek(0), VSP_OK);
    vsp_engine_decode(rig.engine, VSP_FOREVER);
    assert_true(repeat.read_bytes < 2 * MB);
    assert_int_equal(rig.info->duration_ns, 200000 * (40 * MS));
    assert_int_equal(seek(199999), VSP_OK);

    rig.clip_options.read_ahead_bytes = 16 * MB;
    repeat.read_bytes = 0;
    assert_true(try_to_stream());
    assert_true(repeat.read_bytes < MB);
}

static void a_scan_goes_past_4_gib(void **state) {
    (void)state;
    BUILD(.frame_count = 5, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 600, .padding_bytes = 8 * MB});
    assert_int_equal(rig.info->frame_count, 3000);
    assert_int_equal(seek(2998), VSP_OK);
}

static void a_stored_index_that_is_stale_or_damaged_gives_way_to_a_scan(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 5, .has_index = true, .extra_frames = 1, .extra_tail_bytes = 1});
    assert_int_equal(rig.info->frame_count, 50);
    stream((test_repeat_spec){.count = 5, .has_index = true, .extra_frames = 1});
    repeat.head.data[repeat.head.size - 1]++;
    assert_true(try_to_stream());
    assert_int_equal(rig.info->frame_count, 50);
    assert_int_equal(seek(49), VSP_OK);
}

static void a_clip_with_a_stored_index_may_be_cut_short(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 5, .has_index = true});
    repeat.size_bytes -= (int64_t)repeat.cluster.size + 5;
    assert_true(try_to_stream());
    assert_true(rig.info->truncated);
    assert_contains(rig.warning, "cut short after frame 38");
}

static void a_stored_index_that_lies_fails_the_chunks_that_it_lies_about(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 5, .has_index = true, .extra_frames = 1});
    assert_int_equal(seek(9), VSP_OK);
    assert_int_equal(seek(10), VSP_ERROR_SYSTEM);
    assert_contains(rig.error.message, "frame 10 could not be read");
}

static void the_limit_on_frames_holds_with_a_stored_index(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    stream((test_repeat_spec){.count = 5, .has_index = true});
    rig.engine_options.max_frames = 49;
    assert_false(try_to_stream());
    assert_contains(rig.error.message, "more frames than the limit of 49");
}

static void max_file_bytes_bounds_one_read_and_not_the_file(void **state) {
    (void)state;
    BUILD(.frame_count = 10, .rate_numerator = 25);
    rig.engine_options.max_file_bytes = MB;
    stream((test_repeat_spec){.count = 50, .padding_bytes = MB / 10});
    rig.engine_options.max_file_bytes = (int64_t)rig.built->blocks[0].color.size;
    assert_false(try_to_stream());
    assert_contains(rig.error.message, "must be read at once");
}

/* The gap before it is a hole, on file systems that have those. */
static void write_at(const char *path, int64_t offset, const test_bytes *bytes) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
#ifdef _WIN32
    assert_int_equal(_fseeki64(file, offset, SEEK_SET), 0);
#else /* 32-bit Android has no fseeko of 64 bits before API level 24. */
    assert_int_equal(lseek(fileno(file), offset, SEEK_SET), offset);
#endif
    assert_int_equal(fwrite(bytes->data, 1, bytes->size, file), bytes->size);
    assert_true(fputs("the archive's next file", file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void a_clip_plays_from_a_range_deep_in_an_archive(void **state) {
    (void)state;
#ifdef __EMSCRIPTEN__
    const int64_t offset = 1000;
#else
    const int64_t offset = FOUR_GIB + 1000;
#endif
    const char *path = "long_clips.pak";
    int64_t size = (int64_t)BUILD(.frame_count = 10)->file.size;
    write_at(path, offset, &rig.built->file);
    rig.engine = vsp_engine_create(&rig.engine_options, NULL);
    assert_null(vsp_clip_open_range(rig.engine, path, offset, size + 100, NULL, &rig.error));
    assert_contains(rig.error.message, "reaches past the file's");
    assert_null(vsp_clip_open_range(rig.engine, path, -1, size, NULL, &rig.error));
    assert_int_equal(rig.error.code, VSP_ERROR_ARGUMENT);
    assert_null(vsp_clip_open_range(rig.engine, path, offset, 0, NULL, &rig.error));
    assert_contains(rig.error.message, "empty");
    assert_null(vsp_clip_open_range(rig.engine, path, offset - 1, size, NULL, &rig.error));
    assert_contains(rig.error.message, "long_clips.pak: the file is not a WebM");
    for (int to_end = 0; to_end < 2; to_end++) {
        rig.clip =
            vsp_clip_open_range(rig.engine, path, offset, to_end ? VSP_TO_END : size, NULL, &rig.error);
        rig.player = vsp_player_create(rig.clip, NULL, NULL);
        assert_int_equal(seek(9), VSP_OK);
    }
    assert_int_equal(rig.warning_count, 0);
    reset(state);
    assert_int_equal(remove(path), 0);
}

#define LONG_TEST(test) cmocka_unit_test_setup_teardown(test, reset, reset)

static void a_player_of_tiny_frames_takes_no_more_than_it_says(void **state) {
    (void)state;
    BUILD(.frame_count = RATE, .rate_numerator = RATE, .tags = RATE_TAGS);
    stream((test_repeat_spec){.count = HOUR_SECONDS, .has_index = true});
    vsp_stats idle = {.size = sizeof idle};
    vsp_engine_get_stats(rig.engine, &idle);
    assert_int_equal(seek(1000), VSP_OK);
    vsp_engine_decode(rig.engine, VSP_FOREVER);
    vsp_stats playing = {.size = sizeof playing};
    vsp_engine_get_stats(rig.engine, &playing);
    assert_in_range(playing.total_bytes - idle.total_bytes, MB / 2, rig.info->player_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LONG_TEST(an_hour_in_200_mb_takes_under_8_mb_more_than_two_seconds),
        LONG_TEST(with_a_stored_index_a_clip_past_4_gib_starts_within_2_mb),
        LONG_TEST(a_scan_goes_past_4_gib),
        LONG_TEST(a_stored_index_that_is_stale_or_damaged_gives_way_to_a_scan),
        LONG_TEST(a_clip_with_a_stored_index_may_be_cut_short),
        LONG_TEST(a_stored_index_that_lies_fails_the_chunks_that_it_lies_about),
        LONG_TEST(the_limit_on_frames_holds_with_a_stored_index),
        LONG_TEST(max_file_bytes_bounds_one_read_and_not_the_file),
        LONG_TEST(a_clip_plays_from_a_range_deep_in_an_archive),
        LONG_TEST(a_player_of_tiny_frames_takes_no_more_than_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
