/* Frames as pairs of planes, and which of them blocks would harm. */
#include <math.h>

#include "pack/pairs.h"
#include "support/test.h"

enum {
    SIDE = 32,
    HALF = SIDE / 2
};

static uint8_t planes[4][SIDE * SIDE];

/* Grey, solid, and in full range. */
static vsp_frame blank_frame(void) {
    memset(planes, 128, sizeof planes);
    memset(planes[VSP_PLANE_A], 255, sizeof planes[0]);
    return (vsp_frame){.planes = {{planes[0], SIDE, SIDE, SIDE},
                                  {planes[1], HALF, HALF, HALF},
                                  {planes[2], HALF, HALF, HALF},
                                  {planes[3], SIDE, SIDE, SIDE}},
                       .chroma_shift_x = 1,
                       .chroma_shift_y = 1,
                       .chroma_offset_x = -0.25F,
                       .chroma_offset_y = -0.25F,
                       .matrix = {1, 0, 1.402F, 1, -0.344F, -0.714F, 1, 1.772F, 0},
                       .alpha_snap_high = 255,
                       .stored_area = {0, 0, SIDE, SIDE},
                       .stored_bounds = {0, 0, SIDE, SIDE}};
}

static void straight_luma_is_multiplied_by_snapped_alpha(void **state) {
    (void)state;
    vsp_frame frame = blank_frame();
    uint8_t texels[SIDE * SIDE][2];
    frame.alpha_snap_low = 10;
    frame.alpha_snap_high = 240;
    for (int i = 0; i < SIDE * SIDE; i++) {
        planes[VSP_PLANE_Y][i] = (uint8_t)(i * 7 / 4);
        planes[VSP_PLANE_A][i] = (uint8_t)i;
    }
    for (frame.premultiplied = 0; frame.premultiplied < 2; frame.premultiplied++) {
        vsp_pair_write(&frame, VSP_PAIR_LUMA, frame.stored_bounds, (uint8_t *)texels);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int alpha = i % 256 <= 10 ? 0 : i % 256 >= 240 ? 255 : i % 256;
            assert_int_equal(texels[i][1], alpha);
            assert_int_equal(texels[i][0],
                             lround(planes[VSP_PLANE_Y][i] * (frame.premultiplied ? 1 : alpha / 255.0)));
        }
    }
}

static void chroma_has_a_sample_on_each_side_and_repeats_past_its_plane(void **state) {
    (void)state;
    vsp_frame frame = blank_frame();
    vsp_rect part = vsp_pair_part(&frame, frame.stored_bounds, VSP_PAIR_CHROMA, VSP_TEXTURE_RG8);
    assert_memory_equal(&part, (&(vsp_rect){-1, -1, HALF + 2, HALF + 2}), sizeof part);
    for (int i = 0; i < HALF * HALF; i++) {
        planes[VSP_PLANE_CB][i] = (uint8_t)(i % HALF);
        planes[VSP_PLANE_CR][i] = (uint8_t)(i / HALF);
    }
    uint8_t texels[HALF + 2][HALF + 2][2];
    vsp_pair_write(&frame, VSP_PAIR_CHROMA, part, (uint8_t *)texels);
    for (int y = 0; y < HALF + 2; y++) {
        for (int x = 0; x < HALF + 2; x++) {
            assert_int_equal(texels[y][x][0], (int)fmin(fmax(x - 1, 0), HALF - 1));
            assert_int_equal(texels[y][x][1], (int)fmin(fmax(y - 1, 0), HALF - 1));
        }
    }
}

static void blocks_harm_fine_detail_but_not_shading_or_what_is_hidden(void **state) {
    (void)state;
    uint8_t blocks[2 * SIDE * SIDE];
    uint64_t seed = 1;
    vsp_frame frame = blank_frame();
    assert_in_range(vsp_pairs_bytes(&frame, VSP_TEXTURE_BC5), SIDE * SIDE, sizeof blocks);
    for (int i = 0; i < SIDE * SIDE; i++) {
        planes[VSP_PLANE_Y][i] = (uint8_t)(i % SIDE * 5 + i / SIDE * 3);
    }
    assert_true(vsp_pairs_compress(&frame, VSP_TEXTURE_BC5, blocks));
    for (int i = 0; i < SIDE * HALF; i++) {
        planes[VSP_PLANE_Y][i] = (uint8_t)random_below(&seed, 256);
    }
    assert_false(vsp_pairs_compress(&frame, VSP_TEXTURE_BC5, blocks));
    assert_false(vsp_pairs_compress(&frame, VSP_TEXTURE_EAC_RG11, blocks));
    memset(planes[VSP_PLANE_A], 0, SIDE * HALF);
    assert_true(vsp_pairs_compress(&frame, VSP_TEXTURE_BC5, blocks));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_luma_is_multiplied_by_snapped_alpha),
        cmocka_unit_test(chroma_has_a_sample_on_each_side_and_repeats_past_its_plane),
        cmocka_unit_test(blocks_harm_fine_detail_but_not_shading_or_what_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
