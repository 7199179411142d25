/* Finds a colour that comes back shifted. The eye sees that at once, but it hardly moves the PSNR. */
#ifndef VSPRITE_VPX_BIAS_H
#define VSPRITE_VPX_BIAS_H

#include "program.h"

/* A colour's mean over its smooth areas, in premultiplied RGBA. */
typedef struct bias {
    double source[4], shown[4];
} bias;

/* Adds a frame, and returns the colour that is furthest off in all so far, or zeros. */
bias tally_bias(const uint32_t *source, const uint32_t *shown, bool is_premultiplied);

#endif
