/* AVX2, as kernel.h wants it. */
#ifndef VSP_COLOR_VECTOR_AVX2_H
#define VSP_COLOR_VECTOR_AVX2_H

#include "color/run.h"

#include <immintrin.h>

typedef __m256i vector;
#define VECTOR_BYTES 32
#define VECTOR_FUNCTION __attribute__((target("avx2"))) static
#define VECTOR_INLINE VECTOR_FUNCTION VSP_ALWAYS_INLINE

#define load(from) _mm256_loadu_si256((const vector *)(from))
#define store(to, a) _mm256_storeu_si256((vector *)(to), a)
#define or_bits _mm256_or_si256
#define clear_bits(a, b) _mm256_andnot_si256(b, a)
#define splat_8(value) _mm256_set1_epi8((char)(value))
#define min_8 _mm256_min_epu8
#define max_8 _mm256_max_epu8
#define equal_8 _mm256_cmpeq_epi8
#define zip_low_8 _mm256_unpacklo_epi8
#define zip_high_8 _mm256_unpackhi_epi8
#define splat_16 _mm256_set1_epi16
#define min_16 _mm256_min_epi16
#define max_16 _mm256_max_epi16
#define add_16 _mm256_add_epi16
#define multiply_16 _mm256_mullo_epi16
#define high_16 _mm256_mulhi_epi16
#define high_unsigned_16 _mm256_mulhi_epu16
#define sixteenth_16(a) _mm256_srai_epi16(a, 4)
#define zip_low_16 _mm256_unpacklo_epi16
#define zip_high_16 _mm256_unpackhi_epi16
#define pack_16 _mm256_packus_epi16
#define pack_in_order_16(a, b) _mm256_permute4x64_epi64(pack_16(a, b), 0xD8)
#define all_8(mask) (_mm256_movemask_epi8(mask) == -1)
#define load_widened(from) _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(from)))

VECTOR_INLINE void store_pixels(uint8_t *pixels, vector red, vector green, vector blue, vector alpha) {
    vector low[2] = {zip_low_8(red, green), zip_low_8(blue, alpha)};
    vector high[2] = {zip_high_8(red, green), zip_high_8(blue, alpha)};
    vector fours[4] = {zip_low_16(low[0], low[1]), zip_high_16(low[0], low[1]), zip_low_16(high[0], high[1]),
                       zip_high_16(high[0], high[1])};
    store(pixels, _mm256_permute2x128_si256(fours[0], fours[1], 0x20));
    store(pixels + 32, _mm256_permute2x128_si256(fours[2], fours[3], 0x20));
    store(pixels + 64, _mm256_permute2x128_si256(fours[0], fours[1], 0x31));
    store(pixels + 96, _mm256_permute2x128_si256(fours[2], fours[3], 0x31));
}

#endif
