/* Subtitle tracks, and the tag of the segments' loops. */
#include "support/subtitles.h"
#include "container/rig.h"
#include "support/repeat.h"

/* One second. */
static test_clip *build(const char *codec_id) {
    test_clip *built = BUILD(.rate_numerator = 10);
    TEST_SUBTITLES(built, 2, .codec_id = codec_id);
    return built;
}

static void expect_cues(const vsp_clip_info *info, const vsp_cue *cues_ms, int count) {
    const vsp_subtitle_track *track = info->subtitle_tracks;
    assert_int_equal(track->cue_count, count);
    for (int at = 0; at < count; at++) {
        assert_int_equal(track->cues[at].start_ns, cues_ms[at].start_ns * MS);
        assert_int_equal(track->cues[at].end_ns, cues_ms[at].end_ns * MS);
        assert_string_equal(track->cues[at].text, cues_ms[at].text);
    }
}
#define EXPECT_CUES(info, ...)                                                                               \
    expect_cues(info, (vsp_cue[]){__VA_ARGS__}, sizeof((vsp_cue[]){__VA_ARGS__}) / sizeof(vsp_cue))

static void markup_goes_and_text_stays(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {TEST_WEBVTT, "id\nalign:left\n<v.loud Ann>Hi <c.red><b>you</b></c><00:00.500> two", "Hi you two"},
        {TEST_WEBVTT, "\r\n\r\n one \r\n\r\n\ttwo<br/>three\n", "one\ntwo\nthree"},
        {TEST_WEBVTT, "\n\n&lt;b&gt; &amp;amp; &#233;&#x1F409;&nbsp;",
         "<b> &amp; \xc3\xa9\xf0\x9f\x90\x89\xc2\xa0"},
        {"S_TEXT/WEBVTT", "<ruby>A<rt>ay</rt>B<rt>bee</ruby>!", "AB!"},
        {TEST_SRT, "{\\an8}<FONT color=\"red\"><I>a</I></FONT>", "a"},
        {TEST_SRT, "a <b and c> d & e; <Enter> {0} &#; &x; <3 %s\\N",
         "a <b and c> d & e; <Enter> {0} &#; &x; <3 %s\\N"},
        {TEST_SRT, "\x1b[0m&#0;\xff&#xD800;", "[0m\xef\xbf\xbd\xef\xbf\xbd"},
        {"S_TEXT/ASS", "0,0,Main,,0,0,0,,{\\i1}a, <b>{\\i0}\\N{\\p1}m 0 0{\\p0}c", "a, <b>\nc"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        test_add_cue(build(cases[at][0]), 2, 100, 250, cases[at][1]);
        rig_open();
        EXPECT_CUES(rig.info, {100, 350, cases[at][2]});
    }
}

static void overlapping_cues_are_joined_in_the_order_of_their_starts(void **state) {
    (void)state;
    test_clip *built = build(TEST_SRT);
    test_add_cue(built, 2, 300, 100, "b");
    test_add_cue(built, 2, -200, 800, "a");
    test_add_cue(built, 2, 300, 400, "c");
    test_add_cue(built, 2, 350, 100, "<i></i>");
    test_add_cue(built, 2, 750, 0, "never");
    test_add_cue(built, 2, 800, -1, "until the next");
    test_add_cue(built, 2, 900, 5000, "d");
    test_add_cue(built, 2, 1000, 100, "too late");
    for (int tracks_last = 0; tracks_last < 2; tracks_last++) {
        built->layout.tracks_last = tracks_last;
        rig_open();
        EXPECT_CUES(rig.info, {0, 300, "a"}, {300, 400, "a\nb\nc"}, {400, 600, "a\nc"}, {600, 700, "c"},
                    {800, 900, "until the next"}, {900, 1000, "d"});
    }
}

static void a_cue_that_ends_with_a_frame_is_not_in_the_next(void **state) {
    (void)state;
    test_clip *built = BUILD(.rate_numerator = 30);
    TEST_SUBTITLES(built, .number = 2);
    test_add_cue(built, 2, 0, 67, "two frames"); /* They end at 66.7 ms. */
    test_add_cue(built, 2, 67, 33, "one");
    rig_open();
    vsp_player_seek(rig.player, 2);
    assert_string_equal(vsp_player_get_subtitle(rig.player, NULL), "one");
}

static void a_language_finds_its_nearest_track(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 1);
    TEST_SUBTITLES(built, 2, .language = "jpn", .is_not_default = true);
    TEST_SUBTITLES(built, 3, .language = "eng", .is_forced = true);
    TEST_SUBTITLES(built, 4, .language = "eng", .is_not_default = true);
    TEST_SUBTITLES(built, 5, .language = "eng", .name = "SDH", .is_not_default = true);
    TEST_SUBTITLES(built, 6, .language = "zh-Hans", .is_not_default = true);
    TEST_SUBTITLES(built, 7, .language = "zh-Hant", .is_not_default = true);
    rig_open();
    const struct {
        const char *language;
        int track;
    } cases[] = {{NULL, 1},     {"", 1},       {"ja_JP.UTF-8", 0}, {"en-GB", 2},
                 {"en:SDH", 3}, {"ja:SDH", 0}, {"zh-TW", 5},       {"de", -1}};
    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        assert_int_equal(vsp_clip_find_subtitles(rig.clip, cases[at].language), cases[at].track);
    }
    assert_int_equal(vsp_clip_find_subtitles(NULL, "en"), -1);
}

static void pictures_are_left_out_with_a_warning(void **state) {
    (void)state;
    test_clip *built = build("S_HDMV/PGS");
    test_clip_mux(built);
    rig.clip_options.strict = true;
    assert_true(rig_try(built->file.data, built->file.size));
    assert_contains(rig.warning, "a subtitle track (S_HDMV/PGS) is not");
    assert_int_equal(rig.info->subtitle_track_count, 0);
}

static void too_much_text_is_refused_even_if_only_overlaps_make_it(void **state) {
    (void)state;
    rig.engine_options.max_metadata_bytes = 4096;
    for (int overlaps = 0; overlaps < 2; overlaps++) {
        test_clip *built = build(TEST_SRT);
        for (int at = 0; at < (overlaps ? 50 : 200); at++) {
            test_add_cue(built, 2, 4 * at, overlaps ? 900 : 2, "some words");
        }
        test_clip_mux(built);
        rig_refuse(VSP_ERROR_LIMIT, "its subtitles is over the limit of 4096 bytes");
    }
}

/* Returns how much of the clip's 100 clusters was read. Their blocks have no cue. */
static int64_t stream(const char *stored_cues) {
    static test_repeat repeat;
    test_repeat_free(&repeat);
    repeat = test_repeat_build(
        build(TEST_SRT),
        (test_repeat_spec){.count = 100, .padding_bytes = 20000, .has_index = true, .cues = stored_cues});
    rig.engine = rig.engine ? rig.engine : vsp_engine_create(NULL, NULL);
    vsp_reader reader =
        VSP_READER(.size_bytes = repeat.size_bytes, .read = test_repeat_read, .user = &repeat);
    vsp_clip *clip = vsp_clip_open_reader(rig.engine, &reader, NULL, &rig.error);
    assert_non_null(clip);
    rig.info = vsp_clip_get_info(clip);
    return 100 * repeat.read_bytes / repeat.size_bytes;
}

static void a_stored_index_gives_the_cues_with_no_scan(void **state) {
    (void)state;
    assert_in_range(stream("\x01\x02\x90\xbf\x05\x64\x04late"), 0, 30);
    EXPECT_CUES(rig.info, {90000, 90100, "late"});
    const char *const unfit[] = {NULL, "\x01\x02\x01\x64\x05late", "\x02\x02\x01\x64\x04late"};
    for (size_t at = 0; at < sizeof unfit / sizeof unfit[0]; at++) {
        assert_true(stream(unfit[at]) > 90);
        assert_int_equal(rig.info->subtitle_tracks->cue_count, 0);
    }
}

static void a_tag_says_how_segments_loop(void **state) {
    (void)state;
    test_tag tags[] = {
        {"VSPRITE_VERSION", "1.3"}, {"VSPRITE_LOOPS", "3 big hit\r\n\n* idle\n2 cut away"}, {0}};
    const test_chapter chapters[] = {{"idle", 0, 2}, {"walk", 2, 2}, {"big hit", 4, 2}, {0}};
    test_clip *built = BUILD(.tags = tags, .chapters = chapters);
    rig_open();
    const vsp_segment *segments = rig.info->segments;
    assert_true(segments[0].loops == VSP_FOREVER && segments[1].loops == 0 && segments[2].loops == 3);

    vsp_segment own = {"idle", 0, 1, 2};
    rig.clip_options = VSP_CLIP_OPTIONS(.segments = &own, .segment_count = 1);
    rig_open();
    assert_int_equal(rig.info->segments[0].loops, 2);
    own.loops = -2;
    rig_refuse(VSP_ERROR_ARGUMENT, "\"idle\" has loops of -2");

    rig.clip_options.segment_count = 0;
    tags[1].text = "-1 idle\n3";
    test_clip_mux(built);
    rig_open_warned("2 of the lines in its tag VSPRITE_LOOPS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(markup_goes_and_text_stays),
        RIG_TEST(overlapping_cues_are_joined_in_the_order_of_their_starts),
        RIG_TEST(a_cue_that_ends_with_a_frame_is_not_in_the_next),
        RIG_TEST(a_language_finds_its_nearest_track),
        RIG_TEST(pictures_are_left_out_with_a_warning),
        RIG_TEST(too_much_text_is_refused_even_if_only_overlaps_make_it),
        RIG_TEST(a_stored_index_gives_the_cues_with_no_scan),
        RIG_TEST(a_tag_says_how_segments_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
