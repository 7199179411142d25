#include "color/matrix.h"
#include "support/test.h"

static vsp_frame describe(vsp_color_tags container, vsp_color_tags bitstream) {
    vsp_frame frame = {.chroma_shift_x = 1, .chroma_shift_y = 1};
    vsp_color_describe(&frame, container, bitstream);
    return frame;
}

static vsp_color_tags tagged(vsp_matrix matrix, vsp_range range) {
    return (vsp_color_tags){.matrix = matrix, .range = range};
}

static void assert_same_conversion(vsp_frame got, vsp_color_tags wanted_tags) {
    vsp_frame wanted = describe(wanted_tags, (vsp_color_tags){0});
    for (int i = 0; i < 9; i++) {
        assert_true(got.matrix[i] == wanted.matrix[i] && got.bias[i / 3] == wanted.bias[i / 3]);
    }
}

static void published_code_values_give_their_colours(void **state) {
    (void)state;
    static const struct {
        vsp_matrix matrix;
        vsp_range range;
        float samples[3], rgb[3];
    } cases[] = {
        {VSP_MATRIX_BT601, VSP_RANGE_LIMITED, {16, 128, 128}, {0, 0, 0}},
        {VSP_MATRIX_BT601, VSP_RANGE_LIMITED, {235, 128, 128}, {255, 255, 255}},
        {VSP_MATRIX_BT601, VSP_RANGE_LIMITED, {81.481F, 90.203F, 240}, {255, 0, 0}},
        {VSP_MATRIX_BT601, VSP_RANGE_LIMITED, {40.966F, 240, 109.786F}, {0, 0, 255}},
        {VSP_MATRIX_BT601, VSP_RANGE_FULL, {149.685F, 43.528F, 21.235F}, {0, 255, 0}},
        {VSP_MATRIX_BT709, VSP_RANGE_LIMITED, {62.559F, 102.336F, 240}, {255, 0, 0}},
        {VSP_MATRIX_BT709, VSP_RANGE_LIMITED, {31.812F, 240, 117.730F}, {0, 0, 255}},
        {VSP_MATRIX_BT2020, VSP_RANGE_LIMITED, {73.531F, 96.723F, 240}, {255, 0, 0}},
        {VSP_MATRIX_SMPTE240, VSP_RANGE_LIMITED, {62.428F, 101.993F, 240}, {255, 0, 0}},
        {VSP_MATRIX_FCC, VSP_RANGE_LIMITED, {81.7F, 90.247F, 240}, {255, 0, 0}},
        {VSP_MATRIX_YCGCO, VSP_RANGE_FULL, {110, 118, 208}, {200, 100, 40}},
        {VSP_MATRIX_RGB, VSP_RANGE_FULL, {100, 40, 200}, {200, 100, 40}},
        {VSP_MATRIX_RGB, VSP_RANGE_LIMITED, {16, 235, 89}, {85, 0, 255}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        vsp_frame frame = describe(tagged(cases[i].matrix, cases[i].range), (vsp_color_tags){0});
        for (int channel = 0; channel < 3; channel++) {
            float level = frame.bias[channel] * 255;
            for (int plane = 0; plane < 3; plane++) {
                level += frame.matrix[channel * 3 + plane] * cases[i].samples[plane];
            }
            assert_float_equal(level, cases[i].rgb[channel], 0.01);
        }
    }
}

static void each_tag_comes_from_the_container_then_the_bitstream_then_the_default(void **state) {
    (void)state;
    vsp_color_tags untagged = {0};
    vsp_color_tags bitstream = tagged(VSP_MATRIX_BT709, VSP_RANGE_FULL);
    assert_same_conversion(describe(untagged, untagged), tagged(VSP_MATRIX_BT601, VSP_RANGE_LIMITED));
    assert_same_conversion(describe(untagged, bitstream), bitstream);
    assert_same_conversion(describe(tagged(VSP_MATRIX_BT2020, VSP_RANGE_UNKNOWN), bitstream),
                           tagged(VSP_MATRIX_BT2020, VSP_RANGE_FULL));
    assert_same_conversion(describe(tagged(VSP_MATRIX_UNKNOWN, VSP_RANGE_LIMITED), bitstream),
                           tagged(VSP_MATRIX_BT709, VSP_RANGE_LIMITED));
}

static void only_centred_subsampled_chroma_is_offset(void **state) {
    (void)state;
    vsp_color_tags untagged = {0};
    vsp_frame frame = describe((vsp_color_tags){.siting_x = VSP_SITING_COSITED}, untagged);
    assert_float_equal(frame.chroma_offset_x, 0, 0);
    assert_float_equal(frame.chroma_offset_y, -0.25, 0);

    frame.chroma_shift_y = 0;
    vsp_color_describe(&frame, untagged, untagged);
    assert_float_equal(frame.chroma_offset_x, -0.25, 0);
    assert_float_equal(frame.chroma_offset_y, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(published_code_values_give_their_colours),
        cmocka_unit_test(each_tag_comes_from_the_container_then_the_bitstream_then_the_default),
        cmocka_unit_test(only_centred_subsampled_chroma_is_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
