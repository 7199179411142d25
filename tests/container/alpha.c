/* How alpha travels, and how it keeps in step with colour. */
#include "container/rig.h"

static void paint_ramp(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){235, 128, 128, 0});
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_A][i] = (uint8_t)i;
    }
}

static void build_ramp(int bit_depth) {
    BUILD(.width = 256, .height = 2, .frame_count = 1, .lossless = true, .bit_depth = bit_depth,
          .paint = paint_ramp);
}

static void alpha_tagged_as_limited_range_is_used_as_it_is(void **state) {
    (void)state;
    build_ramp(8);
    rig_tag_color(-1, 1);
    rig_open();
    const uint8_t *row = rig_pixel(0, 0, 0);
    for (int x = 0; x < 256; x++) {
        assert_int_equal(row[4 * x + 3], x);
        assert_near(row[4 * x], x, 1); /* White, premultiplied once. */
    }
}

static void deep_alpha_still_reaches_clear_and_solid(void **state) {
    (void)state;
    for (int bit_depth = 10; bit_depth <= 12; bit_depth += 2) {
        build_ramp(bit_depth);
        rig_open();
        const uint8_t *row = rig_pixel(0, 0, 0);
        assert_int_equal(row[3], 0);
        assert_near(row[4 * 128 + 3], 128, 1);
        assert_int_equal(row[4 * 255 + 3], 255);
    }
}

static void the_snap_option_clears_haze_and_fills_holes(void **state) {
    (void)state;
    build_ramp(8);
    rig.clip_options.alpha_snap = 4;
    rig_open();
    const uint8_t *row = rig_pixel(0, 0, 0);
    for (int x = 0; x < 256; x++) {
        assert_int_equal(row[4 * x + 3], x <= 4 ? 0 : x >= 251 ? 255 : x);
    }
}

static void alpha_plays_without_alpha_mode_or_addition_id(void **state) {
    (void)state;
    BUILD(.frame_count = 3)->layout = (test_layout){.no_alpha_mode = true, .no_addition_id = true};
    rig_open();
    assert_true(rig.info->has_alpha);
    assert_int_equal(rig_pixel(0, 63, 47)[3], 0);
    rig_expect_frames(0, 3);
}

static void alpha_mode_without_alpha_data_plays_opaque(void **state) {
    (void)state;
    BUILD(.frame_count = 3, .opaque = true)->spec.opaque = false;
    rig_open();
    assert_false(rig.info->has_alpha);
    assert_int_equal(rig_pixel(1, 63, 47)[3], 255);
}

static void blocks_without_alpha_are_opaque(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 8, .alpha_key_interval = 3);
    const bool lacks_alpha[] = {true, true, true, false, false, true, false, false};
    for (int frame = 0; frame < 8; frame++) {
        if (lacks_alpha[frame]) {
            test_bytes_free(&built->blocks[frame].alpha);
        }
    }
    rig_open();
    assert_true(rig.info->has_alpha);
    rig_expect_frames(0, 8);
    for (int frame = 7; frame >= 0; frame--) {
        assert_int_equal(rig_pixel(frame, 63, 47)[3], lacks_alpha[frame] ? 255 : 0);
    }
}

static void additions_with_other_ids_are_ignored(void **state) {
    (void)state;
    for (int opaque = 0; opaque <= 1; opaque++) {
        test_clip *built = BUILD(.frame_count = 3, .opaque = opaque);
        for (int frame = 0; frame < 3; frame++) {
            test_bytes *additions = &built->blocks[frame].additions_extra;
            size_t more = ebml_begin(additions, VSP_ID_MORE);
            ebml_string(additions, VSP_ID_ADDITION, "HDR metadata");
            ebml_number(additions, VSP_ID_ADDITION_ID, 4);
            ebml_end(additions, more);
        }
        rig_open();
        assert_int_equal(rig.info->has_alpha, !opaque);
        rig_expect_frames(0, 3);
    }
}

static void seek_is_exact_when_alpha_keys_differ_from_colour_keys(void **state) {
    (void)state;
    for (int codec = VSP_CODEC_VP8; codec <= VSP_CODEC_VP9; codec++) {
        BUILD(.codec = (vsp_codec)codec, .frame_count = 26, .key_interval = 4, .alpha_key_interval = 6);
        rig_open();
        uint64_t seed = 1;
        for (int i = 0; i < 60; i++) {
            int frame = random_below(&seed, 26);
            assert_int_equal(test_frame_number(rig_show(frame)), frame);
        }
        /* The builder marks every block as a key frame, so these come from the bitstreams. */
        assert_int_equal(rig.info->seek_point_count, 3);
        assert_memory_equal(rig.info->seek_points, ((int32_t[]){0, 12, 24}), 3 * sizeof(int32_t));
    }
}

static void a_clip_cut_from_a_longer_one_starts_where_both_streams_can(void **state) {
    (void)state;
    const int intervals[][2] = {{4, 6}, {6, 4}};
    for (int i = 0; i < COUNT_OF(intervals); i++) {
        test_clip *built = BUILD(.key_interval = intervals[i][0], .alpha_key_interval = intervals[i][1]);
        test_clip_remove_blocks(built, 0, 1);
        test_clip_mux(built);
        rig_open_warned("5 of its frames come before the first key frame");
        rig_expect_frames(6, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(alpha_tagged_as_limited_range_is_used_as_it_is),
        RIG_TEST(deep_alpha_still_reaches_clear_and_solid),
        RIG_TEST(the_snap_option_clears_haze_and_fills_holes),
        RIG_TEST(alpha_plays_without_alpha_mode_or_addition_id),
        RIG_TEST(alpha_mode_without_alpha_data_plays_opaque),
        RIG_TEST(blocks_without_alpha_are_opaque),
        RIG_TEST(additions_with_other_ids_are_ignored),
        RIG_TEST(seek_is_exact_when_alpha_keys_differ_from_colour_keys),
        RIG_TEST(a_clip_cut_from_a_longer_one_starts_where_both_streams_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
