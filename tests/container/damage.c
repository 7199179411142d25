/* Files that are cut short or broken inside. */
#include "container/rig.h"

static void a_cut_file_plays_its_whole_frames(void **state) {
    (void)state;
    for (int unknown_sizes = 0; unknown_sizes <= 1; unknown_sizes++) {
        test_clip *built = BUILD(.frame_count = 6);
        built->layout.unknown_sizes = unknown_sizes;
        test_clip_mux(built);
        built->file.size = built->blocks[4].alpha_offset + 1;
        rig_open_warned("cut short after frame 3");
        assert_true(rig.info->truncated);
        assert_int_equal(rig.info->duration_ns, 4 * SECOND / 30);
        rig_expect_frames(0, 4);
    }
}

static void a_file_may_be_cut_at_any_byte(void **state) {
    (void)state;
    test_clip *built = BUILD(.width = 16, .height = 16, .frame_count = 3);
    built->layout.cluster_blocks = 2;
    test_clip_mux(built);
    for (size_t size = 4; size < built->file.size; size++) {
        int whole = 0;
        while (built->blocks[whole].alpha_offset + built->blocks[whole].alpha.size <= size) {
            whole++;
        }
        if (rig_try(built->file.data, size)) {
            assert_int_equal(rig.info->frame_count, whole);
            assert_contains(rig.warning, "cut short");
        } else {
            assert_int_equal(whole, 0);
            assert_int_equal(rig.error.code, VSP_ERROR_DAMAGED);
            assert_contains(rig.error.message, "cut short");
        }
    }
}

static test_clip *build_three_clusters(int key_interval, int broken_block) {
    static const test_chapter CHAPTERS[] = {{"start", 0, 2}, {0}};
    test_clip *built = BUILD(.frame_count = 12, .key_interval = key_interval, .chapters = CHAPTERS);
    built->layout = (test_layout){.cluster_blocks = 4, .metadata_last = true};
    test_clip_mux(built);
    memset(built->file.data + built->blocks[broken_block].offset, 0, 20);
    return built;
}

static void play_resumes_at_the_cluster_after_damage(void **state) {
    (void)state;
    build_three_clusters(4, 6);
    rig_open_warned("damaged at byte");
    assert_false(rig.info->truncated);
    assert_int_equal(rig.info->frame_count, 10);
    assert_int_equal(test_frame_number(rig_show(5)), 5);
    assert_int_equal(test_frame_number(rig_show(6)), 8);
    assert_int_equal(vsp_clip_get_frame_time(rig.clip, 6), 267 * MS);
}

static void frames_that_need_lost_ones_are_not_shown(void **state) {
    (void)state;
    test_clip *built = build_three_clusters(10, 6);
    assert_true(rig_try(built->file.data, built->file.size));
    vsp_player_seek(rig.player, 7);
    assert_false(vsp_player_wait(rig.player, VSP_FOREVER, &rig.error));
    assert_int_equal(test_frame_number(rig_show(8)), 10);
}

static void chapters_survive_damage_to_the_last_cluster(void **state) {
    (void)state;
    build_three_clusters(4, 10);
    rig_open_warned("damaged at byte");
    assert_true(rig.info->truncated);
    assert_int_equal(rig.info->segment_count, 1);
    rig_expect_frames(0, 10);
}

static void an_element_that_claims_a_huge_size_allocates_nothing(void **state) {
    (void)state;
    const uint32_t ids[] = {VSP_ID_ADDITION, VSP_ID_BLOCK, VSP_ID_ADDITIONS, VSP_ID_TAG_STRING};
    for (int i = 0; i < COUNT_OF(ids); i++) {
        test_clip *built = BUILD(.frame_count = 3);
        test_bytes *group = &built->blocks[2].group_extra;
        ebml_set_size(group, ebml_begin(group, ids[i]), UINT64_C(1) << 40);
        test_clip_mux(built);
        rig_open_warned("damaged at byte");
        rig_expect_frames(0, 2);
    }
}

/* Plays twelve frames with a key frame at every fourth, of which `broken` cannot be decoded. */
static void expect_recovery(int broken) {
    int next_key = broken / 4 * 4 + 4;
    int errors = 0;
    vsp_engine_set_exact(rig.engine, true);
    vsp_player_set_paused(rig.player, false);
    for (int frame = 0; frame < 12; frame++) {
        vsp_engine_update(rig.engine, frame == 0 ? MS : SECOND / 30);
        int expected = frame >= broken && frame < next_key ? broken - 1 : frame;
        assert_int_equal(test_frame_number(vsp_player_get_view(rig.player)->frame), expected);
        for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(rig.player, &event);) {
            if (event.type == VSP_EVENT_ERROR) {
                assert_int_equal(event.frame, broken);
                assert_int_equal(event.error, VSP_ERROR_DAMAGED);
                errors++;
            }
        }
    }
    assert_int_equal(errors, 1);
}

static void a_damaged_header_holds_the_last_good_frame_until_the_next_key(void **state) {
    (void)state;
    const int frames[] = {0, 4, 5};
    for (int choice = 0; choice < 4 * COUNT_OF(frames); choice++) {
        test_clip *built =
            BUILD(.codec = choice & 1 ? VSP_CODEC_VP8 : VSP_CODEC_VP9, .frame_count = 12, .key_interval = 4);
        test_clip_damage(built, frames[choice / 4], choice & 2, TEST_DAMAGE_HEADER);
        rig_open_warned("is damaged");
        expect_recovery(frames[choice / 4]);
    }
}

static void a_damaged_body_holds_the_last_good_frame_until_the_next_key(void **state) {
    (void)state;
    for (int choice = 0; choice < 8; choice++) {
        int frame = choice & 4 ? 4 : 6;
        test_clip *built = BUILD(.frame_count = 12, .key_interval = 4, .lean = choice & 1);
        test_clip_damage(built, frame, choice & 2, TEST_DAMAGE_BODY);
        rig_open();
        expect_recovery(frame);
    }
}

static void a_broken_superframe_index_is_a_damaged_frame(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 12, .key_interval = 4);
    test_bytes_append(&built->blocks[5].color, "\xc8\xff\xff\xc8", 4); /* One frame, longer than the block. */
    test_clip_mux(built);
    rig_open_warned("frame 5 is damaged");
    expect_recovery(5);
}

/* libvpx reports a wrong marker bit at the start of a partition as a failed allocation. */
static void no_flipped_bit_is_taken_for_a_lack_of_memory(void **state) {
    (void)state;
    test_clip *built = BUILD(.width = 16, .height = 16, .frame_count = 1, .opaque = true);
    int failures = 0;
    for (size_t byte = 10; byte < 30; byte++) {
        built->file.data[built->blocks[0].color_offset + byte] ^= 0x80;
        assert_true(rig_try(built->file.data, built->file.size));
        if (!vsp_player_wait(rig.player, VSP_FOREVER, &rig.error)) {
            assert_int_equal(rig.error.code, VSP_ERROR_DAMAGED);
            failures++;
        }
        built->file.data[built->blocks[0].color_offset + byte] ^= 0x80;
    }
    assert_true(failures > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_cut_file_plays_its_whole_frames),
        RIG_TEST(a_file_may_be_cut_at_any_byte),
        RIG_TEST(play_resumes_at_the_cluster_after_damage),
        RIG_TEST(frames_that_need_lost_ones_are_not_shown),
        RIG_TEST(chapters_survive_damage_to_the_last_cluster),
        RIG_TEST(an_element_that_claims_a_huge_size_allocates_nothing),
        RIG_TEST(a_damaged_header_holds_the_last_good_frame_until_the_next_key),
        RIG_TEST(a_damaged_body_holds_the_last_good_frame_until_the_next_key),
        RIG_TEST(a_broken_superframe_index_is_a_damaged_frame),
        RIG_TEST(no_flipped_bit_is_taken_for_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
