/* NEON, as kernel.h wants it. */
#ifndef VSP_COLOR_VECTOR_NEON_H
#define VSP_COLOR_VECTOR_NEON_H

#include "color/run.h"

#include <arm_neon.h>

typedef uint8x16_t vector;
#define VECTOR_BYTES 16
#define VECTOR_FUNCTION static
#define VECTOR_INLINE static VSP_ALWAYS_INLINE

#define ON_16(operation, a, b)                                                                               \
    vreinterpretq_u8_s16(operation(vreinterpretq_s16_u8(a), vreinterpretq_s16_u8(b)))

#define load(from) vld1q_u8((const uint8_t *)(from))
#define store(to, a) vst1q_u8((uint8_t *)(to), a)
#define load_widened(from) vreinterpretq_u8_u16(vmovl_u8(vld1_u8(from)))
#define or_bits vorrq_u8
#define clear_bits vbicq_u8
#define splat_8 vdupq_n_u8
#define min_8 vminq_u8
#define max_8 vmaxq_u8
#define equal_8 vceqq_u8
#define zip_low_8(a, b) (vzipq_u8(a, b).val[0])
#define zip_high_8(a, b) (vzipq_u8(a, b).val[1])
#define splat_16(value) vreinterpretq_u8_s16(vdupq_n_s16(value))
#define min_16(a, b) ON_16(vminq_s16, a, b)
#define max_16(a, b) ON_16(vmaxq_s16, a, b)
#define add_16(a, b) ON_16(vaddq_s16, a, b)
#define multiply_16(a, b) ON_16(vmulq_s16, a, b)
#define sixteenth_16(a) vreinterpretq_u8_s16(vshrq_n_s16(vreinterpretq_s16_u8(a), 4))
#define zip_16(a, b) vzipq_s16(vreinterpretq_s16_u8(a), vreinterpretq_s16_u8(b))
#define zip_low_16(a, b) vreinterpretq_u8_s16(zip_16(a, b).val[0])
#define zip_high_16(a, b) vreinterpretq_u8_s16(zip_16(a, b).val[1])
#define pack_16(a, b) vcombine_u8(vqmovun_s16(vreinterpretq_s16_u8(a)), vqmovun_s16(vreinterpretq_s16_u8(b)))

/* Each half of a lane is all ones or all zeros, so its middle byte tells of both. */
VECTOR_INLINE bool all_8(vector mask) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(mask), 4)), 0) == UINT64_MAX;
}

/* NEON doubles the product. That saturates only if both factors are -32768. */
VECTOR_INLINE vector high_16(vector a, vector b) {
    return vreinterpretq_u8_s16(
        vshrq_n_s16(vqdmulhq_s16(vreinterpretq_s16_u8(a), vreinterpretq_s16_u8(b)), 1));
}

VECTOR_INLINE vector high_unsigned_16(vector a, vector b) {
    uint16x8_t first = vreinterpretq_u16_u8(a);
    uint16x8_t second = vreinterpretq_u16_u8(b);
    uint32x4_t low = vmull_u16(vget_low_u16(first), vget_low_u16(second));
    uint32x4_t high = vmull_u16(vget_high_u16(first), vget_high_u16(second));
    return vreinterpretq_u8_u16(vuzpq_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)).val[1]);
}

VECTOR_INLINE void store_pixels(uint8_t *pixels, vector red, vector green, vector blue, vector alpha) {
    uint8x16x4_t channels = {{red, green, blue, alpha}};
    vst4q_u8(pixels, channels);
}

#endif
