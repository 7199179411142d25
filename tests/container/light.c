/* Clips whose colour is brighter than their alpha. */
#include "container/rig.h"

#include <string.h>

#define LIT(floor)                                                                                           \
    ((test_tag[]){                                                                                           \
        {"VSPRITE_VERSION", "1.1"}, {"VSPRITE_ALPHA_MODE", "premultiplied"}, {"VSPRITE_LIGHT", floor}, {0}})

static const vsp_rect GLOW = {4, 6, 40, 10};
static const vsp_rect SMOKE = {30, 12, 20, 20};

static void fill(uint8_t *plane, int width, vsp_rect rect, int level) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        memset(plane + (ptrdiff_t)y * width + rect.x, level, (size_t)rect.width);
    }
}

/* In limited range: a grey glow of 128, partly over black smoke, and a speck of noise in a corner. */
static void paint_glow(const test_picture *picture, int frame, void *user) {
    (void)frame;
    (void)user;
    fill(picture->planes[VSP_PLANE_Y], picture->width, (vsp_rect){0, 0, picture->width, picture->height}, 16);
    fill(picture->planes[VSP_PLANE_Y], picture->width, GLOW, 126);
    fill(picture->planes[VSP_PLANE_Y], picture->width, (vsp_rect){60, 44, 1, 1}, 18);
    fill(picture->planes[VSP_PLANE_A], picture->width, SMOKE, 64);
}

/* Light so blue that luma does not show it. */
static void paint_blue(const test_picture *picture, int frame, void *user) {
    (void)frame;
    fill(picture->planes[VSP_PLANE_CB], picture->chroma_width, (vsp_rect){4, 4, 2, 2}, *(const int *)user);
}

static void expect_pixel(int x, int y, int grey, int alpha) {
    assert_memory_equal(rig_pixel(0, x, y),
                        ((uint8_t[]){(uint8_t)grey, (uint8_t)grey, (uint8_t)grey, (uint8_t)alpha}), 4);
}

static void light_shows_above_alpha_and_without_it(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .lossless = true, .paint = paint_glow, .tags = LIT("2"));
    rig_open();
    assert_true(rig.info->has_light && rig_show(0)->has_light);
    expect_pixel(4, 6, 128, 0);
    expect_pixel(32, 14, 128, 64);
    expect_pixel(32, 20, 0, 64);
    expect_pixel(60, 44, 0, 0);
}

static void without_the_tag_colour_is_capped_as_ever(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .lossless = true, .paint = paint_glow,
          .tags = (test_tag[]){{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_ALPHA_MODE", "premultiplied"}, {0}});
    rig_open();
    assert_false(rig.info->has_light);
    expect_pixel(4, 6, 0, 0);
    expect_pixel(32, 14, 64, 64);
}

static void bounds_hold_the_light_and_hit_tests_do_not(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 1, .lossless = true, .paint = paint_glow, .tags = LIT("2"));
    rig_open();
    assert_memory_equal(&rig_show(0)->bounds, (&(vsp_rect){4, 6, 46, 26}), sizeof(vsp_rect));
    assert_memory_equal(&rig_show(0)->alpha_bounds, &SMOKE, sizeof SMOKE);
    assert_int_equal(vsp_player_get_alpha(rig.player, 5, 7), 0);
    assert_int_equal(vsp_player_get_alpha(rig.player, 32, 14), 64);
    built->spec.tags = LIT("0");
    rig_open();
    assert_memory_equal(&rig_show(0)->bounds, (&(vsp_rect){4, 6, 57, 39}), sizeof(vsp_rect));
}

static void bounds_hold_light_that_only_chroma_shows(void **state) {
    (void)state;
    for (int level = 120; level <= 136; level += 16) {
        BUILD(.frame_count = 1, .lossless = true, .paint = paint_blue, .user = &level, .tags = LIT("2"));
        rig_open();
        assert_memory_equal(&rig_show(0)->bounds, (&(vsp_rect){7, 7, 6, 6}), sizeof(vsp_rect));
    }
}

static void straight_output_turns_light_into_alpha(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .lossless = true, .paint = paint_glow, .tags = LIT("2"));
    rig_open();
    rig_show(0);
    uint8_t pixel[4];
    assert_true(vsp_player_composite(rig.player, pixel, 1, 1, sizeof pixel,
                                     &VSP_COMPOSITE_OPTIONS(.x = 5, .y = 7, .straight_alpha = true), NULL));
    assert_memory_equal(pixel, ((uint8_t[]){255, 255, 255, 128}), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(light_shows_above_alpha_and_without_it),
        RIG_TEST(without_the_tag_colour_is_capped_as_ever),
        RIG_TEST(bounds_hold_the_light_and_hit_tests_do_not),
        RIG_TEST(bounds_hold_light_that_only_chroma_shows),
        RIG_TEST(straight_output_turns_light_into_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
