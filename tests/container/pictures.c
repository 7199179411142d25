/* Hidden and repeated frames, sizes, and pixel formats. */
#include "container/rig.h"

static bool is_superframe(const test_block *block) {
    return (block->color.data[block->color.size - 1] & 0xE0) == 0xC0;
}

static void hidden_vp8_frames_are_not_counted(void **state) {
    (void)state;
    assert_true(BUILD(.codec = VSP_CODEC_VP8, .frame_count = 36, .alt_ref = true)->block_count > 36);
    rig_open();
    assert_int_equal(rig.info->duration_ns, 1200 * MS);
    rig_expect_frames(0, 36);
}

static void superframes_count_as_one_frame(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 24, .alt_ref = true);
    int superframes = 0;
    for (int i = 0; i < built->block_count; i++) {
        superframes += is_superframe(&built->blocks[i]);
    }
    assert_true(superframes > 0);
    rig_open();
    assert_false(rig.info->lean);
    rig_expect_frames(0, 24);
}

static void a_show_existing_frame_shows_an_old_picture(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 6, .lean = true, .key_interval = 4);
    test_block *repeat = test_clip_insert_block(built, 4);
    /* Slot 7 has not been refreshed since the key frame. */
    test_bytes_append(&repeat->color, "\x8f", 1);
    test_bytes_append(&repeat->alpha, "\x8f", 1);
    test_clip_restamp(built);
    rig_open();
    assert_false(rig.info->lean);
    assert_int_equal(rig.info->frame_count, 7);
    const int numbers[] = {0, 1, 2, 3, 0, 4, 5};
    for (int step = 0; step < 14; step++) {
        int frame = step < 7 ? step : 13 - step;
        assert_int_equal(test_frame_number(rig_show(frame)), numbers[frame]);
    }
}

static void lean_is_read_from_the_headers(void **state) {
    (void)state;
    BUILD(.lean = true, .key_interval = 6);
    rig_open();
    assert_true(rig.info->lean);
    rig_expect_frames(0, 10);
    BUILD(.lean = false);
    rig_open();
    assert_false(rig.info->lean);
    BUILD(.lean = true, .codec = VSP_CODEC_VP8);
    rig_open();
    assert_false(rig.info->lean);
}

static uint8_t GREY[] = {126, 128, 128, 255};

static void odd_sizes_are_right_up_to_their_edges(void **state) {
    (void)state;
    const int sizes[][2] = {{33, 17}, {1, 1}, {2, 7}};
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
        int width = sizes[i / 2][0];
        int height = sizes[i / 2][1];
        BUILD(.codec = i % 2 ? VSP_CODEC_VP8 : VSP_CODEC_VP9, .width = width, .height = height,
              .frame_count = 2, .lossless = true, .paint = test_paint_flat, .user = GREY);
        rig_open();
        const vsp_frame *frame = rig_show(1);
        assert_int_equal(frame->planes[VSP_PLANE_CB].width, (width + 1) / 2);
        assert_int_equal(frame->planes[VSP_PLANE_CR].height, (height + 1) / 2);
        const uint8_t *pixels = rig_pixel(1, 0, 0);
        for (int at = 0; at < width * height * 4; at++) {
            assert_near(pixels[at], at % 4 == 3 ? 255 : 128, 1);
        }
    }
}

static void every_layout_and_depth_plays_at_eight_bits(void **state) {
    (void)state;
    const int shifts[][2] = {[TEST_CHROMA_420] = {1, 1},
                             [TEST_CHROMA_422] = {1, 0},
                             [TEST_CHROMA_440] = {0, 1},
                             [TEST_CHROMA_444] = {0, 0},
                             [TEST_CHROMA_RGB] = {0, 0}};
    for (int chroma = 0; chroma < COUNT_OF(shifts); chroma++) {
        for (int bit_depth = 8; bit_depth <= 12; bit_depth += 2) {
            BUILD(.width = 21, .height = 19, .frame_count = 3, .lossless = true,
                  .chroma = (test_chroma)chroma, .bit_depth = bit_depth);
            rig_open();
            rig_expect_frames(0, 3);
            const vsp_frame *frame = rig_show(0);
            assert_int_equal(frame->chroma_shift_x, shifts[chroma][0]);
            assert_int_equal(frame->chroma_shift_y, shifts[chroma][1]);
            assert_int_equal(frame->planes[VSP_PLANE_Y].data[0], 110);
            assert_int_equal(frame->planes[VSP_PLANE_CB].data[0], 116);
            assert_int_equal(frame->planes[VSP_PLANE_CR].data[0], 138);
        }
    }
}

static void paint_left_half(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, GREY);
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_A][i] = i % picture->width < picture->width / 2 ? 255 : 0;
    }
}

static void expect_left_halves(int width, int height) {
    rig_open();
    assert_int_equal(rig.info->width, width);
    assert_int_equal(rig.info->height, height);
    for (int frame = rig.info->frame_count - 1; frame >= 0; frame--) {
        const uint8_t *row = rig_pixel(frame, 0, height - 1);
        assert_near(row[4 * (width / 2 - 4)], 128, 4);
        assert_near(row[4 * (width / 2 + 4) + 3], 0, 4);
    }
}

static void a_picture_that_shrinks_is_scaled_to_the_canvas(void **state) {
    (void)state;
    for (int codec = VSP_CODEC_VP8; codec <= VSP_CODEC_VP9; codec++) {
        BUILD(.codec = (vsp_codec)codec, .frame_count = 6, .resize_frame = 3, .resize_width = 32,
              .resize_height = 24, .paint = paint_left_half);
        expect_left_halves(64, 48);
    }
}

static void a_picture_that_grows_is_scaled_to_the_canvas(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 6, .key_interval = 3, .resize_frame = 3, .resize_width = 32,
                             .resize_height = 24, .paint = paint_left_half);
    for (int i = 0; i < 3; i++) {
        test_block large = built->blocks[i];
        built->blocks[i] = built->blocks[i + 3];
        built->blocks[i + 3] = large;
    }
    test_clip_restamp(built);
    expect_left_halves(32, 24);
}

static void paint_slope(const test_picture *picture, int frame, void *user) {
    (void)frame;
    (void)user;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            picture->planes[3][y * picture->width + x] = (uint8_t)(3 * x + 2 * y + 1);
        }
    }
}

#define PLACE_TAGS                                                                                           \
    {"VSPRITE_CANVAS", "200 100"}, {"VSPRITE_TRIM", "20 12 64 48"}, {                                        \
        "VSPRITE_PIVOT", "52 60"                                                                             \
    }

static void build_tagged_density(int width, int height, const char *stored_size) {
    static test_tag tags[] = {{"VSPRITE_STORED_SIZE", NULL}, {"VSPRITE_VERSION", "1.3"}, PLACE_TAGS, {0}};
    tags[0] = (test_tag){"VSPRITE_STORED_SIZE", stored_size};
    BUILD(.width = width, .height = height, .frame_count = 2, .key_interval = 1, .lossless = true,
          .tags = tags, .paint = paint_slope);
}

/* As release 1.1 wrote it: a hidden key frame of 64x48, then only smaller ones. */
static void build_density_with_blank_key(int width, int height) {
    static const test_tag tags[] = {{"VSPRITE_VERSION", "1.2"}, PLACE_TAGS, {0}};
    test_clip *built = BUILD(.frame_count = 2, .key_interval = 1, .resize_frame = 1, .resize_width = width,
                             .resize_height = height, .lossless = true, .tags = tags, .paint = paint_slope);
    test_bytes *packet = &built->blocks[0].color;
    test_bytes small = built->blocks[1].color;
    const uint8_t index[] = {0xC9, packet->size & 255, packet->size >> 8, small.size & 255, small.size >> 8,
                             0xC9};
    packet->data[0] &= ~2U;
    test_bytes_append(packet, small.data, small.size);
    test_bytes_append(packet, index, sizeof index);
    built->blocks[0].alpha.size = 0;
    test_bytes_append(&built->blocks[0].alpha, built->blocks[1].alpha.data, built->blocks[1].alpha.size);
}

static void expect_low_density(int width) {
    const vsp_shape box = {.name = "box", .kind = VSP_SHAPE_BOX, .x = 52, .y = 60, .width = 20, .height = 10};
    rig.clip_options = VSP_CLIP_OPTIONS(.shape_count = 1, .shapes = &box);
    rig_open();
    assert_true(rig.info->width == 200 && rig.info->display_width == 200 && rig.info->display_height == 100);
    assert_true(rig.info->pivot_x == 52 && rig.info->shapes->x == 52 && rig.info->shapes->width == 20);
    const vsp_frame *frame = rig_show(0);
    assert_memory_equal(&frame->bounds, (&(vsp_rect){20, 12, 64, 48}), sizeof(vsp_rect));
    assert_memory_equal(&frame->stored_bounds, (&(vsp_rect){0, 0, width, width * 3 / 4}), sizeof(vsp_rect));
    assert_int_equal(frame->planes[VSP_PLANE_A].width, width);
    const uint8_t *pixels = rig_pixel(0, 20, 12);
    for (int at = 0; at < 64 * 48; at++) {
        int row = at / 64;
        double x = (at % 64 + 0.5) * width / 64 - 0.5;
        double y = (row + 0.5) * width / 64 - 0.5;
        x = x < 0 ? 0 : x > width - 1 ? width - 1 : x;
        y = y < 0 ? 0 : y > width * 0.75 - 1 ? width * 0.75 - 1 : y;
        uint8_t alpha = vsp_player_get_alpha(rig.player, 20 + at % 64, 12 + row);
        assert_float_equal(alpha, 3 * x + 2 * y + 1, 0.57); /* It rounds twice, first to sixteenths. */
        ;
        assert_int_equal(pixels[(row * 200 + at % 64) * 4 + 3], alpha);
    }
}

static void a_low_density_stays_small_on_the_artists_canvas(void **state) {
    (void)state;
    for (int width = 24; width <= 48; width += 8) {
        char stored_size[32];
        snprintf(stored_size, sizeof stored_size, "%d %d", width, width * 3 / 4);
        build_tagged_density(width, width * 3 / 4, stored_size);
        expect_low_density(width);
        int64_t player_bytes = rig.info->player_bytes;
        build_density_with_blank_key(width, width * 3 / 4);
        expect_low_density(width);
        assert_in_range(rig.info->player_bytes, player_bytes - 2000, player_bytes + 2000);
    }
}

static void a_stored_size_that_cannot_be_right_is_ignored(void **state) {
    (void)state;
    build_tagged_density(32, 24, "16 12");
    rig_open_warned("its tags are for a picture of 16x12, but that is 32x24");
    assert_int_equal(rig.info->width, 32);
    build_tagged_density(80, 24, "80 24");
    rig_open_warned("VSPRITE_STORED_SIZE is larger than its trim");
    assert_int_equal(rig.info->width, 80);
}

static void a_crop_of_a_low_density_counts_stored_pixels(void **state) {
    (void)state;
    build_tagged_density(32, 24, "32 24");
    ebml_number(&rig.built->layout.video_extra, VSP_ID_CROP_LEFT, 3);
    ebml_number(&rig.built->layout.video_extra, VSP_ID_CROP_BOTTOM, 4);
    rig_open();
    assert_memory_equal(&rig.info->trim, (&(vsp_rect){26, 12, 58, 40}), sizeof(vsp_rect));
    assert_memory_equal(&rig_show(0)->stored_area, (&(vsp_rect){0, 0, 29, 20}), sizeof(vsp_rect));
    assert_int_equal(vsp_player_get_alpha(rig.player, 26, 12), 3 * 3 + 1);
}

static void the_display_size_gives_the_shape_of_the_pixels(void **state) {
    (void)state;
    /* The file's width, height and unit, and then what is reported. */
    const int64_t cases[][5] = {{96, 48, 0, 96, 48},        {64, 24, 0, 64, 24}, {128, 96, 0, 64, 48},
                                {2, 1, 3, 96, 48},          {96, 0, 0, 96, 48},  {96, 48, 4, 64, 48},
                                {INT64_MAX, 48, 0, 64, 48}, {1, 4000, 0, 64, 48}};
    test_bytes *video = &BUILD(.frame_count = 1)->layout.video_extra;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        video->size = 0;
        ebml_number(video, VSP_ID_DISPLAY_WIDTH, (uint64_t)cases[i][0]);
        ebml_number(video, VSP_ID_DISPLAY_HEIGHT, (uint64_t)cases[i][1]);
        ebml_number(video, VSP_ID_DISPLAY_UNIT, (uint64_t)cases[i][2]);
        rig_open();
        assert_int_equal(rig.info->width, 64);
        assert_int_equal(rig.info->display_width, cases[i][3]);
        assert_int_equal(rig.info->display_height, cases[i][4]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(hidden_vp8_frames_are_not_counted),
        RIG_TEST(superframes_count_as_one_frame),
        RIG_TEST(a_show_existing_frame_shows_an_old_picture),
        RIG_TEST(lean_is_read_from_the_headers),
        RIG_TEST(odd_sizes_are_right_up_to_their_edges),
        RIG_TEST(every_layout_and_depth_plays_at_eight_bits),
        RIG_TEST(a_picture_that_shrinks_is_scaled_to_the_canvas),
        RIG_TEST(a_picture_that_grows_is_scaled_to_the_canvas),
        RIG_TEST(a_low_density_stays_small_on_the_artists_canvas),
        RIG_TEST(a_stored_size_that_cannot_be_right_is_ignored),
        RIG_TEST(a_crop_of_a_low_density_counts_stored_pixels),
        RIG_TEST(the_display_size_gives_the_shape_of_the_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
