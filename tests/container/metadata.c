/* Tags, chapters, and the game's own segments and events. */
#include "container/rig.h"

#define TAGGED(...) ((test_tag[]){{"VSPRITE_VERSION", "1.0"}, __VA_ARGS__, {0}})

static void expect_segments(const vsp_segment *expected, int count) {
    assert_int_equal(rig.info->segment_count, count);
    for (int i = 0; i < count; i++) {
        assert_string_equal(rig.info->segments[i].name, expected[i].name);
        assert_int_equal(rig.info->segments[i].first_frame, expected[i].first_frame);
        assert_int_equal(rig.info->segments[i].frame_count, expected[i].frame_count);
    }
}

static void expect_events(const vsp_clip_event *expected, int count) {
    assert_int_equal(rig.info->event_count, count);
    for (int i = 0; i < count; i++) {
        assert_string_equal(rig.info->events[i].name, expected[i].name);
        assert_int_equal(rig.info->events[i].frame, expected[i].frame);
    }
}

static void expect_defaults(void) {
    assert_int_equal(rig.info->width, 64);
    assert_int_equal(rig.info->height, 48);
    assert_memory_equal(&rig.info->trim, (&(vsp_rect){0, 0, 64, 48}), sizeof(vsp_rect));
    assert_true(rig.info->pivot_x == 32 && rig.info->pivot_y == 24);
    assert_false(rig.info->premultiplied);
    assert_int_equal(rig.info->alpha_snap_low, 0);
    assert_int_equal(rig.info->alpha_snap_high, 255);
    assert_int_equal(rig.info->event_count, 0);
}

static void tags_place_the_picture_on_its_canvas(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_CANVAS", "101 80"}, {"VSPRITE_TRIM", " 37  5 64 48\n"},
                         {"VSPRITE_PIVOT", "-1.25 79"}, {"VSPRITE_ALPHA_MODE", "premultiplied"},
                         {"VSPRITE_HOLOGRAM", "yes"}));
    rig_open();
    assert_int_equal(rig.info->format_version, 1);
    assert_int_equal(rig.info->width, 101);
    assert_int_equal(rig.info->display_height, 80);
    assert_memory_equal(&rig.info->trim, (&(vsp_rect){37, 5, 64, 48}), sizeof(vsp_rect));
    assert_true(rig.info->pivot_x == -1.25F && rig.info->pivot_y == 79);
    assert_true(rig.info->premultiplied);
    assert_int_equal(rig_pixel(0, 36, 8)[3], 0);
    assert_near(rig_pixel(0, 40, 8)[3], 255, 4);
}

static void the_pivot_defaults_to_the_centre_of_the_canvas(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_CANVAS", "101 80"}, {"VSPRITE_TRIM", "0 0 64 48"}));
    rig_open();
    assert_true(rig.info->pivot_x == 50.5F && rig.info->pivot_y == 40);
}

static void tags_count_only_with_a_version(void **state) {
    (void)state;
    BUILD(.tags = (test_tag[]){{"VSPRITE_PIVOT", "1 2"}, {"VSPRITE_EVENTS", "1 step"}, {0}});
    rig_open();
    assert_int_equal(rig.info->format_version, 0);
    expect_defaults();
}

static void tags_of_a_track_or_within_another_tag_are_not_the_clips(void **state) {
    (void)state;
    test_bytes *segment = &BUILD(.frame_count = 1)->layout.segment_extra;
    for (int nested = 0; nested <= 1; nested++) {
        size_t tags = ebml_begin(segment, VSP_ID_TAGS);
        size_t tag = ebml_begin(segment, VSP_ID_TAG);
        size_t outer = ebml_begin(segment, VSP_ID_SIMPLE_TAG);
        size_t inner = nested ? ebml_begin(segment, VSP_ID_SIMPLE_TAG) : outer;
        ebml_string(segment, VSP_ID_TAG_NAME, "VSPRITE_VERSION");
        ebml_string(segment, VSP_ID_TAG_STRING, "9.0");
        ebml_end(segment, inner);
        ebml_end(segment, outer);
        ebml_string(segment, VSP_ID_TARGETS, nested ? "" : "\x63\xc5\x81\x01");
        ebml_end(segment, tag);
        ebml_end(segment, tags);
        rig_open();
        assert_int_equal(rig.info->format_version, 0);
    }
}

static void a_newer_minor_version_plays_and_a_newer_major_one_does_not(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .tags = (test_tag[]){{"VSPRITE_VERSION", "1.12"}, {0}});
    rig_open();
    BUILD(.frame_count = 1, .tags = (test_tag[]){{"VSPRITE_VERSION", "2.0"}, {0}});
    rig_refuse(VSP_ERROR_UNSUPPORTED, "version 2 of the vsprite format");
}

static void a_malformed_tag_is_ignored_with_a_warning(void **state) {
    (void)state;
    const test_tag malformed[] = {{"VSPRITE_VERSION", "one"},
                                  {"VSPRITE_CANVAS", "64"},
                                  {"VSPRITE_CANVAS", "0 48"},
                                  {"VSPRITE_CANVAS", "64x48"},
                                  {"VSPRITE_TRIM", "-1 0 64 48"},
                                  {"VSPRITE_TRIM", "1 0 64 48"},
                                  {"VSPRITE_TRIM", "99999999999999999999 0 64 48"},
                                  {"VSPRITE_PIVOT", "1,5 2"},
                                  {"VSPRITE_PIVOT", "nan 2"},
                                  {"VSPRITE_PIVOT", "1 99999999999"},
                                  {"VSPRITE_FRAME_RATE", "30/0"},
                                  {"VSPRITE_ALPHA_MODE", ""},
                                  {"VSPRITE_ALPHA_SNAP", "9 9"},
                                  {"VSPRITE_ALPHA_SNAP", "4 256"},
                                  {"VSPRITE_LIGHT", "128"},
                                  {"VSPRITE_FRAME_COUNT", "0"},
                                  {"VSPRITE_EVENTS", "step 1"},
                                  {"VSPRITE_EVENTS", "10 late"},
                                  {"VSPRITE_EVENTS", "3"}};
    test_clip *built = BUILD(.frame_count = 10);
    for (int i = 0; i < COUNT_OF(malformed); i++) {
        built->spec.tags = TAGGED(malformed[i]);
        test_clip_mux(built);
        rig_open_warned(malformed[i].name);
        expect_defaults();
    }
}

static void a_clip_that_was_scaled_loses_its_canvas(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_CANVAS", "200 200"}, {"VSPRITE_TRIM", "8 8 128 96"},
                         {"VSPRITE_PIVOT", "1 1"}));
    rig_open_warned("a picture of 128x96, but that is 64x48");
    expect_defaults();
}

static void the_snap_option_only_widens_the_tag(void **state) {
    (void)state;
    const struct {
        const char *tag;
        int option, low, high;
    } cases[] = {
        {"6 253", 0, 6, 253}, {"6 253", 4, 6, 251}, {"200 250", 100, 200, 201}, {"0 255", 127, 127, 128}};
    test_clip *built = BUILD(.frame_count = 1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        built->spec.tags = TAGGED({"VSPRITE_ALPHA_SNAP", cases[i].tag});
        rig.clip_options.alpha_snap = cases[i].option;
        rig_open();
        assert_int_equal(rig.info->alpha_snap_low, cases[i].low);
        assert_int_equal(rig.info->alpha_snap_high, cases[i].high);
    }
}

static void events_are_in_the_order_of_their_frames_and_then_of_their_lines(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_EVENTS", "7 zap\r\n\n2 left foot\n7 boom\n"}));
    rig.clip_options =
        VSP_CLIP_OPTIONS(.event_count = 2, .events = (vsp_clip_event[]){{"after", 7}, {"first", 0}});
    rig_open();
    expect_events((vsp_clip_event[]){{"first", 0}, {"left foot", 2}, {"zap", 7}, {"boom", 7}, {"after", 7}},
                  5);
}

static void events_are_doubted_when_another_tool_changed_the_frames(void **state) {
    (void)state;
    test_clip *built =
        BUILD(.tags = TAGGED({"VSPRITE_EVENTS", "3 hit"}, {"VSPRITE_FRAME_COUNT", "10"}), .key_interval = 2);
    rig_open();
    test_clip_remove_blocks(built, 0, 2);
    test_clip_mux(built);
    rig_open_warned("events were set for 10 frames, but another tool has left 8");
    BUILD(.tags = TAGGED({"VSPRITE_FRAME_COUNT", "12"}));
    rig_open();
}

static void chapters_are_segments_in_any_clip(void **state) {
    (void)state;
    test_clip *built =
        BUILD(.chapters = (test_chapter[]){
                  {"out", 7, 0}, {"in", 0, 0}, {"", 6, 0}, {"idle", 2, 3}, {"long", 2, 50}, {0}});
    const vsp_segment expected[] = {{"out", 7, 3, 0}, {"in", 0, 2, 0}, {"idle", 2, 3, 0}, {"long", 2, 8, 0}};
    /* Times that are a little off go to the nearest boundary. */
    for (int rate = 29; rate <= 31; rate++) {
        built->spec.rate_numerator = rate;
        rig_open();
        expect_segments(expected, 4);
    }
}

static void chapters_follow_the_clock_of_the_blocks(void **state) {
    (void)state;
    test_clip *built = BUILD(.chapters = (test_chapter[]){{"idle", 32, 3}, {0}});
    for (int frame = 0; frame < built->block_count; frame++) {
        built->blocks[frame].time_ns += SECOND;
    }
    rig_open();
    expect_segments(&(vsp_segment){"idle", 2, 3, 0}, 1);
}

static void chapters_past_the_end_or_with_a_used_name_are_left_out(void **state) {
    (void)state;
    BUILD(.chapters = (test_chapter[]){{"idle", 0, 4}, {"gone", 10, 2}, {0}});
    rig_open_warned("start after its last frame");
    expect_segments(&(vsp_segment){"idle", 0, 4, 0}, 1);
    BUILD(.chapters = (test_chapter[]){{"idle", 0, 4}, {"idle", 4, 2}, {0}});
    rig_open_warned("the name of an earlier one");
    expect_segments(&(vsp_segment){"idle", 0, 4, 0}, 1);
}

static void names_are_made_valid_utf8(void **state) {
    (void)state;
#define BAD "\xef\xbf\xbd"
    BUILD(.chapters =
              (test_chapter[]){{"caf\xe9", 0, 1}, {"\xc3\xa9\xe2\x82\xac\xf0\x9f\x90\x89", 1, 1}, {0}},
          .tags = TAGGED({"VSPRITE_EVENTS", "0 \xc0\x80\n1 \xed\xa0\x80\n2 \xf4\x90\x80\x80\n3 x\xe2\x82"}));
    rig_open();
    expect_segments((vsp_segment[]){{"caf" BAD, 0, 1, 0}, {"\xc3\xa9\xe2\x82\xac\xf0\x9f\x90\x89", 1, 1, 0}},
                    2);
    expect_events((vsp_clip_event[]){{BAD BAD, 0}, {BAD BAD BAD, 1}, {BAD BAD BAD BAD, 2}, {"x" BAD BAD, 3}},
                  4);
}

static void the_games_segments_are_copied_and_replace_their_namesakes(void **state) {
    (void)state;
    BUILD(.chapters = (test_chapter[]){{"idle", 0, 4}, {"walk", 4, 6}, {0}});
    char name[] = "hit";
    rig.clip_options =
        VSP_CLIP_OPTIONS(.segment_count = 2, .segments = (vsp_segment[]){{name, 9, 1, 0}, {"idle", 1, 2, 0}});
    rig_open();
    name[0] = '?';
    expect_segments((vsp_segment[]){{"idle", 1, 2, 0}, {"walk", 4, 6, 0}, {"hit", 9, 1, 0}}, 3);
}

static void wrong_options_name_the_culprit(void **state) {
    (void)state;
    const struct {
        vsp_clip_options options;
        const char *message;
    } cases[] = {
        {VSP_CLIP_OPTIONS(.segment_count = 1, .segments = &(vsp_segment){"run", 8, 3, 0}),
         "\"run\" reaches frame 10"},
        {VSP_CLIP_OPTIONS(.segment_count = 1, .segments = &(vsp_segment){"run", INT32_MAX, INT32_MAX, 0}),
         "\"run\" reaches"},
        {VSP_CLIP_OPTIONS(.segment_count = 1, .segments = &(vsp_segment){"run", -1, 3, 0}),
         "\"run\" reaches frame -1"},
        {VSP_CLIP_OPTIONS(.segment_count = 1, .segments = &(vsp_segment){"run", 1, 0, 0}),
         "\"run\" has no frames"},
        {VSP_CLIP_OPTIONS(.segment_count = 1, .segments = &(vsp_segment){NULL, 1, 1, 0}),
         "segment 0 of the options"},
        {VSP_CLIP_OPTIONS(.event_count = 1, .events = &(vsp_clip_event){"hit", 10}),
         "\"hit\" reaches frame 10"},
        {VSP_CLIP_OPTIONS(.event_count = 1, .events = &(vsp_clip_event){"", 1}), "event 0 of the options"},
        {VSP_CLIP_OPTIONS(.segment_count = 1), "segment_count"},
        {VSP_CLIP_OPTIONS(.event_count = -1), "event_count"},
        {VSP_CLIP_OPTIONS(.alpha_snap = 128), "alpha_snap"},
    };
    BUILD(.frame_count = 10);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        rig.clip_options = cases[i].options;
        rig_refuse(VSP_ERROR_ARGUMENT, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(tags_place_the_picture_on_its_canvas),
        RIG_TEST(the_pivot_defaults_to_the_centre_of_the_canvas),
        RIG_TEST(tags_count_only_with_a_version),
        RIG_TEST(tags_of_a_track_or_within_another_tag_are_not_the_clips),
        RIG_TEST(a_newer_minor_version_plays_and_a_newer_major_one_does_not),
        RIG_TEST(a_malformed_tag_is_ignored_with_a_warning),
        RIG_TEST(a_clip_that_was_scaled_loses_its_canvas),
        RIG_TEST(the_snap_option_only_widens_the_tag),
        RIG_TEST(events_are_in_the_order_of_their_frames_and_then_of_their_lines),
        RIG_TEST(events_are_doubted_when_another_tool_changed_the_frames),
        RIG_TEST(chapters_are_segments_in_any_clip),
        RIG_TEST(chapters_follow_the_clock_of_the_blocks),
        RIG_TEST(chapters_past_the_end_or_with_a_used_name_are_left_out),
        RIG_TEST(names_are_made_valid_utf8),
        RIG_TEST(the_games_segments_are_copied_and_replace_their_namesakes),
        RIG_TEST(wrong_options_name_the_culprit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
