/* A vsp_blend_kernel, written once for every instruction set as kernel.h is. pack_in_order_16 is pack_16
 * across lanes. */
#ifndef VSP_COLOR_VECTOR_BLEND_H
#define VSP_COLOR_VECTOR_BLEND_H

#include "color/run.h"

#if VECTOR_BYTES == 16
#define pack_in_order_16 pack_16
#endif

VECTOR_INLINE vector blend_half(const uint16_t *upper, const uint16_t *lower, const vector weights[2]) {
    vector sum = add_16(high_unsigned_16(load(upper), weights[0]), high_unsigned_16(load(lower), weights[1]));
    return sixteenth_16(add_16(sum, splat_16(9)));
}

VECTOR_FUNCTION void blend_vector(const uint16_t *upper, const uint16_t *lower, uint32_t lower_weight,
                                  ptrdiff_t count, uint8_t *levels) {
    const vector weights[2] = {splat_16((int16_t)(VSP_BLEND_ONE - lower_weight)),
                               splat_16((int16_t)lower_weight)};
    ptrdiff_t i = 0;
    for (; i + VECTOR_BYTES <= count; i += VECTOR_BYTES) {
        ptrdiff_t middle = i + VECTOR_BYTES / 2;
        store(levels + i, pack_in_order_16(blend_half(upper + i, lower + i, weights),
                                           blend_half(upper + middle, lower + middle, weights)));
    }
    vsp_blend_portable(upper + i, lower + i, lower_weight, count - i, levels + i);
}

#endif
