/* The stored clips of lower density. Each has three frames of an orange ball, 14 pixels in radius, whose
 * centre starts at (24, 22) of a 64x48 canvas and moves 6 to the right. */
#include "container/rig.h"

static void expect_small_ball(const char *path) {
    static uint8_t bytes[4096];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    rig.clip_options.strict = true;
    assert_true(rig_try(bytes, size));
    const vsp_clip_info *info = rig.info;
    assert_true(info->width == 64 && info->height == 48 && info->pivot_x == 30 && info->pivot_y == 40);
    assert_true(info->stored_width * 2 == info->trim.width && info->stored_height * 2 == info->trim.height);
    for (int frame = 0; frame < 3; frame++) {
        int centre = 24 + 6 * frame;
        const uint8_t orange[] = {240, 120, 30, 255};
        for (int channel = 0; channel < 4; channel++) {
            assert_near(rig_pixel(frame, centre, 22)[channel], orange[channel], 6);
        }
        assert_near(rig_pixel(frame, centre - 11, 22)[3], 120, 15);
        assert_near(rig_pixel(frame, centre, 22 + 11)[3], 120, 15);
        assert_int_equal(rig_pixel(frame, centre + 16, 22)[3], 0);
        assert_int_equal(rig_show(frame)->planes[VSP_PLANE_Y].width, info->stored_width);
    }
}

static void a_density_of_version_1_2_plays(void **state) {
    (void)state;
    expect_small_ball(TEST_DATA "/version1.2-density.webm");
}

static void a_density_of_version_1_3_plays(void **state) {
    (void)state;
    expect_small_ball(TEST_DATA "/version1.3.webm");
}

static void the_subtitles_and_loops_of_version_1_3_are_read(void **state) {
    (void)state;
    expect_small_ball(TEST_DATA "/version1.3-subtitles.webm");
    assert_true(rig.info->segments[0].loops == VSP_FOREVER);
    vsp_player_seek(rig.player, 1);
    assert_string_equal(vsp_player_get_subtitle(rig.player, "fr"), "\u00c7a roule & rebondit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_density_of_version_1_2_plays),
        RIG_TEST(a_density_of_version_1_3_plays),
        RIG_TEST(the_subtitles_and_loops_of_version_1_3_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
