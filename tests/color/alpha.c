#include "color/alpha.h"
#include "base/numbers.h"
#include "color/stretch.h"
#include "frames.h"
#include "support/test.h"

static void bounds_hold_exactly_the_samples_above_the_clear_level(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        vsp_rect area = {0, 0, 1 + random_below(&seed, 270), 1 + random_below(&seed, 9)};
        uint8_t haze = trial % 2 ? 4 : 0;
        vsp_frame frame = frame_of_color(area, (vsp_color_tags){0}, (uint8_t[]){0, 0, 0, haze});
        vsp_rect wanted = {0};
        for (int dots = trial % 5; dots > 0; dots--) {
            vsp_rect dot = {random_below(&seed, area.width), random_below(&seed, area.height), 1, 1};
            *frame_sample(&frame, VSP_PLANE_A, dot.x, dot.y) = dots % 2 ? haze + 1 : 255;
            wanted = vsp_rect_union(wanted, dot);
        }
        vsp_rect bounds = vsp_alpha_bounds(&frame.planes[VSP_PLANE_A], haze);
        assert_memory_equal(&bounds, &wanted, sizeof bounds);
        frame_free(&frame);
    }
}

static void a_point_has_snapped_alpha_within_the_bounds_and_none_outside(void **state) {
    (void)state;
    vsp_frame frame = frame_of_color((vsp_rect){10, 20, 8, 3}, (vsp_color_tags){0}, (uint8_t[]){0, 0, 0, 99});
    frame_set_bounds(&frame, (vsp_rect){1, 1, 6, 1});
    frame.alpha_snap_low = 4;
    frame.alpha_snap_high = 251;
    memcpy(frame_sample(&frame, VSP_PLANE_A, 1, 1), (uint8_t[]){4, 5, 250, 251}, 4);
    const uint8_t wanted[] = {0, 0, 5, 250, 255, 99, 99, 0};
    for (int x = 0; x < COUNT_OF(wanted); x++) {
        assert_int_equal(vsp_stretch_alpha(&frame, vsp_alpha_at, 10 + x, 21), wanted[x]);
        assert_int_equal(vsp_stretch_alpha(&frame, vsp_alpha_at, 10 + x, 22), 0);
    }
    assert_int_equal(vsp_stretch_alpha(&frame, vsp_alpha_at, INT32_MAX, INT32_MIN), 0);

    vsp_frame opaque = frame;
    opaque.planes[VSP_PLANE_A].data = NULL;
    assert_int_equal(vsp_stretch_alpha(&opaque, vsp_alpha_at, 11, 21), 255);
    assert_int_equal(vsp_stretch_alpha(&opaque, vsp_alpha_at, 10, 21), 0);
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_exactly_the_samples_above_the_clear_level),
        cmocka_unit_test(a_point_has_snapped_alpha_within_the_bounds_and_none_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
