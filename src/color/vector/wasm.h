/* WebAssembly's SIMD, as kernel.h wants it. */
#ifndef VSP_COLOR_VECTOR_WASM_H
#define VSP_COLOR_VECTOR_WASM_H

#include "color/run.h"

#include <wasm_simd128.h>

typedef v128_t vector;
#define VECTOR_BYTES 16
#define VECTOR_FUNCTION static
#define VECTOR_INLINE static VSP_ALWAYS_INLINE

#define load wasm_v128_load
#define store wasm_v128_store
#define load_widened wasm_u16x8_load8x8
#define or_bits wasm_v128_or
#define clear_bits wasm_v128_andnot
#define splat_8(value) wasm_i8x16_splat((int8_t)(value))
#define min_8 wasm_u8x16_min
#define max_8 wasm_u8x16_max
#define equal_8 wasm_i8x16_eq
#define all_8 wasm_i8x16_all_true
#define zip_low_8(a, b) wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define zip_high_8(a, b)                                                                                     \
    wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#define splat_16 wasm_i16x8_splat
#define min_16 wasm_i16x8_min
#define max_16 wasm_i16x8_max
#define add_16 wasm_i16x8_add
#define multiply_16 wasm_i16x8_mul
#define sixteenth_16(a) wasm_i16x8_shr(a, 4)
#define zip_low_16(a, b) wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define zip_high_16(a, b) wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define pack_16 wasm_u8x16_narrow_i16x8

/* There is no such instruction. Dot products with every other factor zeroed are the cheapest whole products.
 */
VECTOR_INLINE vector high_16(vector a, vector b) {
    vector odd = wasm_i32x4_splat(-65536);
    return or_bits(wasm_u32x4_shr(wasm_i32x4_dot_i16x8(a, clear_bits(b, odd)), 16),
                   wasm_v128_and(wasm_i32x4_dot_i16x8(a, wasm_v128_and(b, odd)), odd));
}

/* Where the first factor's top bit was taken for a sign, it was 65536 too small. */
VECTOR_INLINE vector high_unsigned_16(vector a, vector b) {
    return add_16(high_16(a, b), wasm_v128_and(wasm_i16x8_shr(a, 15), b));
}

#include "color/vector/zipped_store.h"

#endif
