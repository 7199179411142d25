/* The ways in which muxers lay out a sound file. */
#include "container/rig.h"

enum {
    ID_VOID = 0xEC,
    ID_CRC = 0xBF,
    ID_POSITION = 0xA7,
    ID_CUES = 0x1C53BB6B,
    ID_ATTACHMENTS = 0x1941A469,
    TYPE_VIDEO = 1,
    TYPE_SUBTITLES = 17,
    LACING_XIPH = 2,
    LACING_FIXED = 4,
    LACING_EBML = 6
};

static const test_chapter CHAPTERS[] = {{"idle", 2, 3}, {0}};
static const test_tag TAGS[] = {{"VSPRITE_VERSION", "1.0"}, {0}};

static void add_padding(test_bytes *bytes) {
    ebml_string(bytes, ID_CRC, "crc!");
    ebml_string(bytes, ID_VOID, "padding");
    ebml_string(bytes, 0x4FFF, "an element of the future");
}

static void every_layout_plays_the_same(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 6, .chapters = CHAPTERS, .tags = TAGS);
    test_layout *layout = &built->layout;
    layout->cluster_blocks = 2;
    for (int choice = 0; choice < 16; choice++) {
        if (choice == 8) {
            add_padding(&layout->segment_extra);
            ebml_string(&layout->segment_extra, ID_ATTACHMENTS, "a font");
            ebml_string(&layout->segment_extra, ID_CUES, "broken cues");
            add_padding(&layout->cluster_extra);
            ebml_number(&layout->cluster_extra, ID_POSITION, 0);
            add_padding(&layout->tracks_extra);
            add_padding(&layout->video_extra);
            add_padding(&built->blocks[1].group_extra);
        }
        layout->unknown_sizes = choice & 1;
        layout->metadata_last = choice & 2;
        layout->tracks_last = choice & 4;
        rig_open();
        assert_false(rig.info->truncated);
        assert_int_equal(rig.info->segment_count, 1);
        assert_int_equal(rig.info->format_version, 1);
        rig_expect_frames(0, 6);
    }
}

static void a_matroska_file_with_vp9_plays(void **state) {
    (void)state;
    BUILD(.frame_count = 2)->layout.doc_type = "matroska";
    rig_open();
    rig_expect_frames(0, 2);
}

static void the_first_playable_video_track_plays_among_others(void **state) {
    (void)state;
    test_layout *layout = &BUILD(.frame_count = 4)->layout;
    *layout = (test_layout){.track_number = 3, .unknown_sizes = true, .cluster_blocks = 1};
    rig_add_track(1, TYPE_SUBTITLES, "D_WEBVTT/SUBTITLES");
    rig_add_track(2, TYPE_VIDEO, "V_AV1");
    ebml_binary(&layout->cluster_extra, VSP_ID_SIMPLE_BLOCK, "\x81\0\0\x80words", 9);
    ebml_binary(&layout->cluster_extra, VSP_ID_SIMPLE_BLOCK, "\x82\0\0\x80video", 9);
    rig_open();
    rig_expect_frames(0, 4);
}

static void a_disabled_video_track_plays_only_if_no_other_can(void **state) {
    (void)state;
    test_layout *layout = &BUILD(.frame_count = 4)->layout;
    layout->track_number = 2;
    size_t track = ebml_begin(&layout->tracks_extra, VSP_ID_TRACK);
    ebml_number(&layout->tracks_extra, VSP_ID_TRACK_NUMBER, 1);
    ebml_number(&layout->tracks_extra, VSP_ID_TRACK_TYPE, TYPE_VIDEO);
    ebml_string(&layout->tracks_extra, VSP_ID_CODEC_ID, "V_VP8");
    ebml_number(&layout->tracks_extra, VSP_ID_FLAG_ENABLED, 0);
    ebml_end(&layout->tracks_extra, track);
    rig_open();
    rig_expect_frames(0, 4);
    layout->tracks_extra.size = 0;
    ebml_number(&layout->track_extra, VSP_ID_FLAG_ENABLED, 0);
    rig_open();
    rig_expect_frames(0, 4);
}

static void empty_blocks_are_skipped(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 4);
    test_clip_insert_block(built, 2)->time_ns = 50 * MS;
    test_clip_insert_block(built, 0)->duration_ns = MS;
    rig_open();
    assert_int_equal(rig.info->rate_numerator, 30);
    rig_expect_frames(0, 4);
}

static void a_cluster_may_hold_thousands_of_blocks(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 1, .rate_numerator = 1000);
    built->layout.cluster_blocks = 5000;
    for (int frame = 1; frame < 5000; frame++) {
        test_block *block = test_clip_insert_block(built, frame);
        test_bytes_append(&block->color, "\x88", 1);
        test_bytes_append(&block->alpha, "\x88", 1);
    }
    test_clip_restamp(built);
    rig_open();
    assert_int_equal(rig.info->frame_count, 5000);
    assert_int_equal(rig.info->duration_ns, 5 * SECOND);
}

static void write_lace_sizes(test_bytes *laced, int lacing, size_t size) {
    const uint8_t xiph[] = {255, (uint8_t)(size - 255), 255, (uint8_t)(size - 255)};
    const uint8_t ebml[] = {(uint8_t)(0x40 | size >> 8), (uint8_t)size, 0xBF}; /* Then a difference of 0. */
    test_bytes_append(laced, "\2", 1);
    if (lacing == LACING_XIPH) {
        test_bytes_append(laced, xiph, sizeof xiph);
    } else if (lacing == LACING_EBML) {
        test_bytes_append(laced, ebml, sizeof ebml);
    }
}

static void laced_blocks_give_a_frame_for_each_lace(void **state) {
    (void)state;
    const size_t lace_bytes = 500;
    for (int lacing = LACING_XIPH; lacing <= LACING_EBML; lacing += 2) {
        test_clip *built = BUILD(.width = 16, .height = 16, .frame_count = 5, .opaque = true);
        test_bytes laced = {0};
        write_lace_sizes(&laced, lacing, lace_bytes);
        for (int frame = 1; frame <= 3; frame++) {
            test_bytes *packet = &built->blocks[frame].color;
            while (packet->size < lace_bytes) {
                test_bytes_append(packet, "", 1);
            }
            test_bytes_append(&laced, packet->data, packet->size);
        }
        test_clip_remove_blocks(built, 2, 2);
        test_bytes_free(&built->blocks[1].color);
        built->blocks[1].color = laced;
        test_clip_mux(built);
        built->file.data[built->blocks[1].color_offset - 1] |= (uint8_t)lacing;
        assert_true(rig_try(built->file.data, built->file.size));
        assert_int_equal(rig.info->rate_numerator, 30);
        rig_expect_frames(0, 5);
    }
}

static void bytes_after_the_segment_are_ignored(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 2);
    test_bytes_append(&built->file, "\0\0\0 padding of an archive", 25);
    assert_true(rig_try(built->file.data, built->file.size));
    assert_int_equal(rig.warning_count, 0);
    rig_expect_frames(0, 2);
}

static void a_segment_whose_size_was_never_filled_in_plays(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 2);
    size_t segment_body = 12 + built->file.data[11] + 12;
    ebml_set_size(&built->file, segment_body, 0);
    assert_true(rig_try(built->file.data, built->file.size));
    rig_expect_frames(0, 2);
}

static void of_two_files_joined_the_first_plays(void **state) {
    (void)state;
    for (int unknown_sizes = 0; unknown_sizes <= 1; unknown_sizes++) {
        test_clip *built = BUILD(.frame_count = 2);
        test_bytes second = built->file;
        built->file = (test_bytes){0};
        built->layout.unknown_sizes = unknown_sizes;
        test_clip_mux(built);
        test_bytes_append(&built->file, second.data, second.size);
        test_bytes_free(&second);
        rig_open_warned("joined");
        rig_expect_frames(0, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_layout_plays_the_same),
        RIG_TEST(a_matroska_file_with_vp9_plays),
        RIG_TEST(the_first_playable_video_track_plays_among_others),
        RIG_TEST(a_disabled_video_track_plays_only_if_no_other_can),
        RIG_TEST(empty_blocks_are_skipped),
        RIG_TEST(a_cluster_may_hold_thousands_of_blocks),
        RIG_TEST(laced_blocks_give_a_frame_for_each_lace),
        RIG_TEST(bytes_after_the_segment_are_ignored),
        RIG_TEST(a_segment_whose_size_was_never_filled_in_plays),
        RIG_TEST(of_two_files_joined_the_first_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
