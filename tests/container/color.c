/* Which matrix, range and siting a clip is shown with. */
#include "container/rig.h"

enum {
    NONE = -1,
    MATROSKA_BT709 = 1,
    MATROSKA_UNSPECIFIED = 2,
    MATROSKA_BT470BG = 5,
    MATROSKA_SMPTE170 = 6,
    MATROSKA_BT2020 = 9,
    MATROSKA_LIMITED = 1,
    MATROSKA_FULL = 2,
    VP9_BT601 = 1,
    VP9_BT709 = 2,
    VP9_BT2020 = 5
};

/* (0, 200, 0), by each standard's own equations. */
static uint8_t GREEN_601[] = {117, 70, 54, 255};
static uint8_t GREEN_709[] = {139, 60, 48, 255};
static uint8_t GREEN_2020[] = {132, 65, 47, 255};
static uint8_t GREEN_601_FULL[] = {117, 62, 44, 255};
static uint8_t GREEN_709_FULL[] = {143, 51, 37, 255};

static void expect_green(void) {
    rig_open();
    const uint8_t *pixel = rig_pixel(0, 8, 8);
    assert_near(pixel[0], 0, 2);
    assert_near(pixel[1], 200, 2);
    assert_near(pixel[2], 0, 2);
}

#define BUILD_FLAT(...)                                                                                      \
    BUILD(.width = 16, .height = 16, .frame_count = 1, .lossless = true, .paint = test_paint_flat,           \
          __VA_ARGS__)

static void the_container_decides_then_the_bitstream_then_bt601(void **state) {
    (void)state;
    const struct {
        int matrix, range, color_space;
        bool full_range;
        uint8_t *levels;
    } cases[] = {
        {NONE, NONE, 0, false, GREEN_601},
        {NONE, NONE, VP9_BT601, false, GREEN_601},
        {NONE, NONE, VP9_BT709, false, GREEN_709},
        {NONE, NONE, VP9_BT2020, false, GREEN_2020},
        {NONE, NONE, VP9_BT709, true, GREEN_709_FULL},
        {MATROSKA_UNSPECIFIED, 0, VP9_BT709, true, GREEN_709_FULL},
        {MATROSKA_BT709, NONE, VP9_BT601, false, GREEN_709},
        {MATROSKA_BT470BG, NONE, VP9_BT709, false, GREEN_601},
        {MATROSKA_SMPTE170, MATROSKA_FULL, VP9_BT709, false, GREEN_601_FULL},
        {MATROSKA_BT2020, MATROSKA_LIMITED, VP9_BT709, true, GREEN_2020},
        {NONE, MATROSKA_FULL, VP9_BT709, false, GREEN_709_FULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        BUILD_FLAT(.user = cases[i].levels, .color_space = cases[i].color_space,
                   .full_range = cases[i].full_range);
        rig_tag_color(cases[i].matrix, cases[i].range);
        expect_green();
    }
}

static void vp8_is_bt601_unless_the_container_says_otherwise(void **state) {
    (void)state;
    BUILD_FLAT(.codec = VSP_CODEC_VP8, .user = GREEN_601);
    expect_green();
    BUILD_FLAT(.codec = VSP_CODEC_VP8, .user = GREEN_709);
    rig_tag_color(MATROSKA_BT709, NONE);
    expect_green();
}

static void rgb_clips_hold_green_blue_and_red(void **state) {
    (void)state;
    BUILD_FLAT(.chroma = TEST_CHROMA_RGB, .user = (uint8_t[]){200, 50, 10, 255});
    rig_open();
    assert_memory_equal(rig_pixel(0, 8, 8), ((uint8_t[]){10, 200, 50, 255}), 4);
}

static void colour_is_clamped_and_then_premultiplied(void **state) {
    (void)state;
    BUILD_FLAT(.user = (uint8_t[]){255, 128, 128, 128}); /* Whiter than white. */
    rig_open();
    assert_memory_equal(rig_pixel(0, 8, 8), ((uint8_t[]){128, 128, 128, 128}), 4);
}

static void chroma_is_centred_unless_the_container_says_otherwise(void **state) {
    (void)state;
    const struct {
        const char *colour;
        float offset_x, offset_y;
    } cases[] = {{"", -0.25F, -0.25F},
                 {"\x55\xb7\x81\x01\x55\xb8\x81\x02", 0, -0.25F},
                 {"\x55\xb7\x81\x02\x55\xb8\x81\x01", -0.25F, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ebml_string(&BUILD(.frame_count = 1)->layout.video_extra, VSP_ID_COLOUR, cases[i].colour);
        rig_open();
        assert_true(rig_show(0)->chroma_offset_x == cases[i].offset_x);
        assert_true(rig_show(0)->chroma_offset_y == cases[i].offset_y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_container_decides_then_the_bitstream_then_bt601),
        RIG_TEST(vp8_is_bt601_unless_the_container_says_otherwise),
        RIG_TEST(rgb_clips_hold_green_blue_and_red),
        RIG_TEST(colour_is_clamped_and_then_premultiplied),
        RIG_TEST(chroma_is_centred_unless_the_container_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
