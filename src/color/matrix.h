/* From colour tags to the matrix and bias that both compositors use. */
#ifndef VSP_COLOR_MATRIX_H
#define VSP_COLOR_MATRIX_H

#include <vsprite/vsprite.h>

#include "base/color_tags.h"

/** Sets the frame's matrix, bias and chroma offsets; its chroma shifts must be set already. Matrix and
 *  range each come from the container, else from the bitstream, else are BT.601 and limited. */
void vsp_color_describe(vsp_frame *frame, vsp_color_tags container, vsp_color_tags bitstream);

#endif
