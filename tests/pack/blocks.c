/* The block encoder, against RGTC's definition. The GL tests have a driver decode both formats. */
#include <math.h>

#include "pack/blocks.h"
#include "support/test.h"

static double decoded(const uint8_t bytes[VSP_BLOCK_BYTES], int sample) {
    int bit = 16 + 3 * sample;
    int code = (bytes[bit / 8] | (bit / 8 < 7 ? bytes[bit / 8 + 1] : 0) << 8) >> bit % 8 & 7;
    int steps = bytes[0] > bytes[1] ? 7 : 5;
    if (code < 2) {
        return bytes[code];
    }
    return code > steps ? 255 * (code - 6) : bytes[0] + (bytes[1] - bytes[0]) * (code - 1.0) / steps;
}

static vsp_block random_block(uint64_t *seed, int low, int range) {
    vsp_block block = {0};
    memset(block.weights, 255, sizeof block.weights);
    for (int i = 0; i < VSP_BLOCK_SAMPLES; i++) {
        block.samples[i] = (uint8_t)(low + random_below(seed, range + 1));
    }
    return block;
}

static double root_mean_square_error(const vsp_block *block) {
    uint8_t bytes[VSP_BLOCK_BYTES];
    double squares = 0;
    vsp_block_encode(VSP_TEXTURE_BC5, block, bytes, (float[VSP_BLOCK_SAMPLES]){0});
    for (int i = 0; i < VSP_BLOCK_SAMPLES; i++) {
        squares += block->weights[i] ? pow(decoded(bytes, i) - block->samples[i], 2) : 0;
    }
    return sqrt(squares / VSP_BLOCK_SAMPLES);
}

static void flat_blocks_are_exact_and_others_within_half_a_step(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        int range = i % 256;
        vsp_block block = random_block(&seed, random_below(&seed, 256 - range), range);
        assert_true(root_mean_square_error(&block) <= range / 14.0 * 1.05);
    }
}

static void samples_that_do_not_show_take_no_levels(void **state) {
    (void)state;
    uint64_t seed = 2;
    vsp_block block = random_block(&seed, 200, 7);
    block.samples[3] = 16;
    block.weights[3] = 0;
    assert_true(root_mean_square_error(&block) < 0.5);
}

static void clear_and_solid_alpha_stay_exact(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 5000; i++) {
        uint8_t bytes[VSP_BLOCK_BYTES];
        vsp_block block = random_block(&seed, 0, 255);
        int at = random_below(&seed, VSP_BLOCK_SAMPLES);
        block.keeps_ends = true;
        block.samples[at] = i % 2 ? 255 : 0;
        vsp_block_encode(VSP_TEXTURE_BC5, &block, bytes, (float[VSP_BLOCK_SAMPLES]){0});
        assert_true(decoded(bytes, at) == block.samples[at]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_blocks_are_exact_and_others_within_half_a_step),
        cmocka_unit_test(samples_that_do_not_show_take_no_levels),
        cmocka_unit_test(clear_and_solid_alpha_stay_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
