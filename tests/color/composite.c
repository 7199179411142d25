#include "color/composite.h"
#include "base/numbers.h"
#include "color/alpha.h"
#include "color/run.h"
#include "color/stretch.h"
#include "frames.h"
#include "support/test.h"

#include <math.h>

enum {
    MAX_WIDTH = 320,
    MAX_HEIGHT = 24,
    WIDE = 1300, /* Longer than two of a vector kernel's spans. */
    UNTOUCHED = 0xA5
};

typedef struct picture {
    uint8_t at[MAX_HEIGHT][MAX_WIDTH][4];
} picture;

static const vsp_color_tags untagged = {0};

static vsp_view view_of(const vsp_frame *frame) {
    return (vsp_view){.frame = frame, .bounds = frame->bounds};
}

static void composite(const vsp_view *view, vsp_rect region, bool straight_alpha, picture *result) {
    memset(result, UNTOUCHED, sizeof *result);
    vsp_color_composite(view, region, straight_alpha, result->at[0][0], sizeof result->at[0]);
}

static void assert_flat(const uint8_t samples[4], vsp_color_tags tags, bool premultiplied,
                        bool straight_alpha, const uint8_t wanted[4]) {
    /* Odd sizes, for each kernel: padding must not reach the last row or column. */
    for (int32_t width = 7; width < 100; width += 62) {
        vsp_frame frame = frame_of_color((vsp_rect){0, 0, width, 5}, tags, samples);
        frame.premultiplied = premultiplied;
        vsp_view view = view_of(&frame);
        picture result;
        composite(&view, frame.area, straight_alpha, &result);
        for (int i = 0; i < width * 5; i++) {
            assert_memory_equal(result.at[i / width][i % width], wanted, 4);
        }
        frame_free(&frame);
    }
}

static void white_at_half_alpha_is_premultiplied_once(void **state) {
    (void)state;
    const uint8_t straight[] = {235, 128, 128, 128};
    const uint8_t premultiplied[] = {126, 128, 128, 128};
    assert_flat(straight, untagged, false, false, (uint8_t[]){128, 128, 128, 128});
    assert_flat(premultiplied, untagged, true, false, (uint8_t[]){128, 128, 128, 128});
    assert_flat(straight, untagged, false, true, (uint8_t[]){255, 255, 255, 128});
    assert_flat(premultiplied, untagged, true, true, (uint8_t[]){255, 255, 255, 128});
}

static void every_alpha_level_comes_out_as_it_is(void **state) {
    (void)state;
    for (int level = 0; level < 256; level++) {
        uint8_t alpha = (uint8_t)level;
        assert_flat((uint8_t[]){235, 128, 128, alpha}, untagged, false, false,
                    (uint8_t[]){alpha, alpha, alpha, alpha});
    }
}

static void flat_green_is_the_same_in_bt601_and_bt709(void **state) {
    (void)state;
    /* (0, 200, 0), as near as 8-bit code values come to it. */
    assert_flat((uint8_t[]){117, 70, 54, 255}, (vsp_color_tags){.matrix = VSP_MATRIX_BT601}, false, false,
                (uint8_t[]){0, 200, 1, 255});
    assert_flat((uint8_t[]){139, 60, 48, 255}, (vsp_color_tags){.matrix = VSP_MATRIX_BT709}, false, false,
                (uint8_t[]){0, 200, 0, 255});
}

static void rgb_planes_come_out_unchanged_with_straight_alpha(void **state) {
    (void)state;
    vsp_color_tags rgb = {.matrix = VSP_MATRIX_RGB, .range = VSP_RANGE_FULL};
    for (int level = 0; level < 256; level++) {
        uint8_t green = (uint8_t)level;
        uint8_t blue = (uint8_t)(255 - level);
        assert_flat((uint8_t[]){green, blue, 77, 1}, rgb, false, true, (uint8_t[]){77, green, blue, 1});
    }
    assert_flat((uint8_t[]){1, 2, 3, 0}, rgb, false, true, (uint8_t[]){0, 0, 0, 0});
}

static vsp_rect random_part(vsp_rect whole, uint64_t *seed) {
    int32_t left = random_below(seed, 2) * random_below(seed, (whole.width + 3) / 4);
    int32_t top = random_below(seed, (whole.height + 1) / 2);
    int32_t right = random_below(seed, 2) * random_below(seed, (whole.width + 3) / 4);
    return (vsp_rect){whole.x + left, whole.y + top, whole.width - left - right, whole.height - top};
}

/* Any layout, matrix, range, siting, alpha mode and place on the canvas. */
static vsp_frame random_frame(int32_t max_width, uint64_t *seed) {
    int32_t draws[] = {9, 9, max_width, 11, 2, 2, VSP_MATRIX_RGB + 1, VSP_RANGE_FULL + 1, 4, 4};
    for (int i = 0; i < COUNT_OF(draws); i++) {
        draws[i] = random_below(seed, draws[i]);
    }
    vsp_rect area = {draws[0], draws[1], 1 + draws[2], 1 + draws[3]};
    vsp_color_tags tags = {(vsp_matrix)draws[6], (vsp_range)draws[7], draws[8] - 1, draws[9] - 1};
    vsp_frame frame = frame_of_noise(area, draws[4], draws[5], tags, seed);
    frame_set_bounds(&frame, random_part(frame.stored_area, seed));
    frame.premultiplied = (vsp_bool)random_below(seed, 2);
    frame.alpha_snap_low = random_below(seed, 2) * 20;
    frame.alpha_snap_high = 255 - random_below(seed, 2) * 30;
    return frame;
}

/* Of any density, and not the same both ways. */
static vsp_frame random_stretched_frame(uint64_t *seed) {
    vsp_frame frame = random_frame(random_below(seed, 2) ? 290 : 20, seed);
    const int32_t growths[] = {random_below(seed, 3), frame.trim.width, random_below(seed, 300)};
    frame.trim.width += growths[random_below(seed, COUNT_OF(growths))];
    frame.trim.height += random_below(seed, 12);
    frame.area = frame.trim;
    frame_set_bounds(&frame, frame.stored_bounds);
    return frame;
}

static void assert_pixel_matches(const vsp_view *view, int32_t x, int32_t y, bool straight_alpha,
                                 const uint8_t got[4], double tolerance) {
    double wanted[4];
    double fading[4] = {0};
    frame_reference(view->frame, x, y, wanted);
    if (view->fade_frame) {
        frame_reference(view->fade_frame, x - view->fade_offset_x, y - view->fade_offset_y, fading);
    }
    for (int channel = 0; channel < 4; channel++) {
        double level = wanted[channel] + (fading[channel] - wanted[channel]) * view->fade_weight;
        bool divided = straight_alpha && channel < 3;
        double error = fabs(got[channel] * (divided ? got[3] / 255.0 : 1) - level);
        if (error > tolerance + (divided ? 0.5 : 0) || (!divided && got[channel] > got[3])) {
            fail_msg("channel %d at (%d, %d) is %d, not %.2f", channel, x, y, got[channel], level);
        }
    }
}

/* The buffer starts dirty, so this also shows that nothing of an earlier picture stays in it. */
static void assert_view_matches(const vsp_view *view, double tolerance, uint64_t *seed) {
    vsp_rect region = random_part((vsp_rect){-3, -2, MAX_WIDTH - 1, MAX_HEIGHT - 1}, seed);
    bool straight_alpha = random_below(seed, 3) == 0;
    picture result;
    composite(view, region, straight_alpha, &result);
    for (int32_t y = 0; y < region.height; y++) {
        for (int32_t x = 0; x < region.width; x++) {
            assert_pixel_matches(view, region.x + x, region.y + y, straight_alpha, result.at[y][x],
                                 tolerance);
        }
        assert_int_equal(result.at[y][region.width][0], UNTOUCHED);
    }
    assert_int_equal(result.at[region.height][0][0], UNTOUCHED);
}

static void every_kind_of_frame_is_within_three_quarters_of_a_level(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 600; trial++) {
        vsp_frame owner = random_frame(290, &seed);
        vsp_frame frame = owner;
        if (trial % 5 == 0) {
            frame.planes[VSP_PLANE_A].data = NULL;
        }
        vsp_view view = view_of(&frame);
        assert_view_matches(&view, 0.75, &seed);
        frame_free(&owner);
    }
}

static void a_low_density_is_stretched_after_premultiplying(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int trial = 0; trial < 400; trial++) {
        vsp_frame frame = random_stretched_frame(&seed);
        vsp_view view = view_of(&frame);
        assert_view_matches(&view, 1.75, &seed);
        picture result;
        composite(&view, (vsp_rect){0, 0, MAX_WIDTH, MAX_HEIGHT}, false, &result);
        for (int32_t x = 0; x < MAX_WIDTH; x++) {
            int32_t y = random_below(&seed, MAX_HEIGHT);
            assert_int_equal(vsp_stretch_alpha(&frame, vsp_alpha_at, x, y), result.at[y][x][3]);
        }
        frame_free(&frame);
    }
}

static void stretched_bounds_hold_the_pixels_that_a_sample_reaches(void **state) {
    (void)state;
    const vsp_frame half = {.trim = {100, 200, 20, 30}, .stored_width = 10, .stored_height = 10};
    const vsp_rect cases[][2] = {{{4, 4, 1, 1}, {107, 211, 4, 5}},
                                 {{0, 0, 1, 1}, {100, 200, 3, 4}},
                                 {{9, 9, 1, 1}, {117, 226, 3, 4}},
                                 {{4, 4, 0, 0}, {0}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        vsp_rect reach = vsp_stretch_reach(&half, cases[i][0]);
        assert_memory_equal(&reach, &cases[i][1], sizeof reach);
    }
}

static void a_cross_fade_mixes_two_premultiplied_frames(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial <= 100; trial++) {
        vsp_frame frame = trial % 4 == 1 ? random_stretched_frame(&seed) : random_frame(290, &seed);
        vsp_frame fading = trial % 2 == 1 ? random_stretched_frame(&seed) : random_frame(290, &seed);
        vsp_view view = {.frame = &frame,
                         .fade_frame = &fading,
                         .fade_weight = (float)trial / 100,
                         .fade_offset_x = trial % 7 - 3,
                         .fade_offset_y = trial % 5 - 2};
        vsp_rect moved = fading.bounds;
        moved.x += view.fade_offset_x;
        moved.y += view.fade_offset_y;
        view.bounds = vsp_rect_union(frame.bounds, moved);
        assert_view_matches(&view, trial % 2 == 1 ? 2.75 : 1.75, &seed);
        frame_free(&frame);
        frame_free(&fading);
    }
}

static void what_shows_nothing_clears_the_buffer(void **state) {
    (void)state;
    vsp_rect whole = {0, 0, MAX_WIDTH, MAX_HEIGHT};
    vsp_frame clear_frame = {.area = whole};
    vsp_frame frame = frame_of_color(whole, untagged, (uint8_t[]){235, 128, 128, 255});
    const struct {
        vsp_view view;
        int32_t corner;
    } cases[] = {{{.bounds = whole}, 0},
                 {view_of(&clear_frame), 0},
                 {{.frame = &frame}, 0},
                 {view_of(&frame), INT32_MAX},
                 {view_of(&frame), INT32_MIN}};
    static const picture clear;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        picture result;
        composite(&cases[i].view, (vsp_rect){cases[i].corner, cases[i].corner, MAX_WIDTH, MAX_HEIGHT}, false,
                  &result);
        assert_memory_equal(&result, &clear, sizeof result);
    }
    frame_free(&frame);
}

static void assert_gives_the_portable_kernels_bytes(vsp_run_kernel *kernel) {
    vsp_run_kernel *kernels[] = {vsp_run_portable, kernel};
    if (!kernel) {
        skip();
        return;
    }
    uint64_t seed = 3;
    for (int trial = 0; trial < 1500; trial++) {
        vsp_frame frame = random_frame(trial % 8 ? 290 : WIDE, &seed);
        frame.chroma_offset_x +=
            (float)(frame.chroma_shift_x * random_below(&seed, 2)) / 2; /* An odd crop. */
        vsp_frame seen = frame;
        if (trial % 5 == 0) {
            seen.planes[VSP_PLANE_A].data = NULL;
        }
        vsp_conversion conversion = vsp_run_prepare(&seen, (vsp_alpha_use)(trial % (VSP_ALPHA_APART + 1)));
        vsp_rect part = random_part((vsp_rect){0, 0, frame.area.width, frame.area.height}, &seed);
        static uint8_t results[2][12][WIDE + 1][4];
        memset(results, UNTOUCHED, sizeof results);
        for (int i = 0; i < 2; i++) {
            kernels[i](&conversion, part, results[i][0][0], sizeof results[i][0]);
        }
        assert_int_equal(memcmp(&results[0], &results[1], sizeof results[0]), 0);
        frame_free(&frame);
    }
}

static void the_baseline_kernel_gives_the_portable_kernels_bytes(void **state) {
    (void)state;
#if defined(__x86_64__) || defined(__ARM_NEON) || defined(__EMSCRIPTEN__)
    assert_non_null(vsp_run_find_baseline());
#endif
    assert_gives_the_portable_kernels_bytes(vsp_run_find_baseline());
}

static void the_avx2_kernel_gives_the_portable_kernels_bytes(void **state) {
    (void)state;
    assert_gives_the_portable_kernels_bytes(vsp_run_find_avx2());
}

static void every_blend_kernel_gives_the_portable_ones_bytes(void **state) {
    (void)state;
    vsp_blend_kernel *kernels[] = {vsp_blend_find_baseline(), vsp_blend_find_avx2()};
    uint64_t seed = 5;
    for (int trial = 0; trial < 400; trial++) {
        uint16_t rows[2][100];
        for (int i = 0; i < 200; i++) {
            rows[i % 2][i / 2] = (uint16_t)random_below(&seed, 255 * 256 + 1);
        }
        uint8_t results[2][100] = {{0}};
        uint32_t weight = (uint32_t)random_below(&seed, VSP_BLEND_ONE);
        if (kernels[trial % 2]) {
            vsp_blend_portable(rows[0], rows[1], weight, trial / 4, results[0]);
            kernels[trial % 2](rows[0], rows[1], weight, trial / 4, results[1]);
        }
        assert_memory_equal(results[0], results[1], sizeof results[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_at_half_alpha_is_premultiplied_once),
        cmocka_unit_test(every_alpha_level_comes_out_as_it_is),
        cmocka_unit_test(flat_green_is_the_same_in_bt601_and_bt709),
        cmocka_unit_test(rgb_planes_come_out_unchanged_with_straight_alpha),
        cmocka_unit_test(every_kind_of_frame_is_within_three_quarters_of_a_level),
        cmocka_unit_test(a_low_density_is_stretched_after_premultiplying),
        cmocka_unit_test(stretched_bounds_hold_the_pixels_that_a_sample_reaches),
        cmocka_unit_test(a_cross_fade_mixes_two_premultiplied_frames),
        cmocka_unit_test(what_shows_nothing_clears_the_buffer),
        cmocka_unit_test(the_baseline_kernel_gives_the_portable_kernels_bytes),
        cmocka_unit_test(every_blend_kernel_gives_the_portable_ones_bytes),
        cmocka_unit_test(the_avx2_kernel_gives_the_portable_kernels_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
