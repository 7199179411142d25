/* What a container or a bitstream says of its colours. Zero means that it does not say. */
#ifndef VSP_BASE_COLOR_TAGS_H
#define VSP_BASE_COLOR_TAGS_H

typedef enum vsp_matrix {
    VSP_MATRIX_UNKNOWN,
    VSP_MATRIX_BT601,
    VSP_MATRIX_BT709,
    VSP_MATRIX_BT2020,
    VSP_MATRIX_SMPTE240,
    VSP_MATRIX_FCC,
    VSP_MATRIX_YCGCO,
    VSP_MATRIX_RGB /* The planes are green, blue and red. */
} vsp_matrix;

typedef enum vsp_range {
    VSP_RANGE_UNKNOWN,
    VSP_RANGE_LIMITED,
    VSP_RANGE_FULL
} vsp_range;

typedef enum vsp_siting {
    VSP_SITING_CENTRED,
    VSP_SITING_COSITED /* On the left column, or on the top row. */
} vsp_siting;

typedef struct vsp_color_tags {
    vsp_matrix matrix;
    vsp_range range;
    vsp_siting siting_x, siting_y;
} vsp_color_tags;

#endif
