/* What a container or a bitstream says of its colours. Zero means that it does not say. */
#ifndef VSP_BASE_COLOR_TAGS_H
#define VSP_BASE_COLOR_TAGS_H

#include <stdint.h>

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

/** A siting is how many half pixels a chroma sample lies left of, or above, the middle of its two pixels.
 *  Mirroring a picture also gives -1 and 2. */
enum {
    VSP_SITING_CENTRED = 0,
    VSP_SITING_COSITED = 1
};

typedef struct vsp_color_tags {
    vsp_matrix matrix;
    vsp_range range;
    int32_t siting_x, siting_y;
} vsp_color_tags;

#endif
