#include "color/matrix.h"

/* Takes luma in 0..1 and chroma in -0.5..0.5 to red, green and blue. */
typedef struct basis {
    double rows[3][3];
} basis;

/* Inverts Y = Kr R + Kg G + Kb B, Cb = (B - Y) / (2 - 2 Kb) and Cr = (R - Y) / (2 - 2 Kr). */
static basis from_luma_weights(double red, double blue) {
    double green = 1 - red - blue;
    double cr_to_red = 2 * (1 - red);
    double cb_to_blue = 2 * (1 - blue);
    return (basis){
        {{1, 0, cr_to_red}, {1, -cb_to_blue * blue / green, -cr_to_red * red / green}, {1, cb_to_blue, 0}}};
}

static basis basis_of(vsp_matrix matrix) {
    switch (matrix) {
    case VSP_MATRIX_BT709:
        return from_luma_weights(0.2126, 0.0722);
    case VSP_MATRIX_BT2020:
        return from_luma_weights(0.2627, 0.0593);
    case VSP_MATRIX_SMPTE240:
        return from_luma_weights(0.212, 0.087);
    case VSP_MATRIX_FCC:
        return from_luma_weights(0.30, 0.11);
    case VSP_MATRIX_YCGCO:
        return (basis){{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}};
    case VSP_MATRIX_RGB:
        return (basis){{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}};
    default:
        return from_luma_weights(0.299, 0.114);
    }
}

/* A centred sample lies between its two pixels, so the first pixel is a quarter of a sample before it. */
static float chroma_offset(int32_t shift, int32_t siting) {
    return shift > 0 ? 0.25F * (float)(siting - 1) : 0;
}

void vsp_color_describe(vsp_frame *frame, vsp_color_tags container, vsp_color_tags bitstream) {
    vsp_matrix matrix = container.matrix != VSP_MATRIX_UNKNOWN ? container.matrix : bitstream.matrix;
    vsp_range range = container.range != VSP_RANGE_UNKNOWN ? container.range : bitstream.range;
    bool full = range == VSP_RANGE_FULL;
    basis to_rgb = basis_of(matrix);

    for (int row = 0; row < 3; row++) {
        double bias = 0;
        for (int plane = 0; plane < 3; plane++) {
            bool is_chroma = plane != VSP_PLANE_Y && matrix != VSP_MATRIX_RGB;
            double zero_level = is_chroma ? 128 : full ? 0 : 16;
            double levels = full ? 255 : is_chroma ? 224 : 219;
            double weight = to_rgb.rows[row][plane] * 255 / levels;
            frame->matrix[row * 3 + plane] = (float)weight;
            bias -= weight * zero_level / 255;
        }
        frame->bias[row] = (float)bias;
    }
    frame->chroma_offset_x = chroma_offset(frame->chroma_shift_x, container.siting_x);
    frame->chroma_offset_y = chroma_offset(frame->chroma_shift_y, container.siting_y);
}
