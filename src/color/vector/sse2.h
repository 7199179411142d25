/* SSE2, as kernel.h wants it. */
#ifndef VSP_COLOR_VECTOR_SSE2_H
#define VSP_COLOR_VECTOR_SSE2_H

#include "color/run.h"

#include <emmintrin.h>

typedef __m128i vector;
#define VECTOR_BYTES 16
#define VECTOR_FUNCTION static
#define VECTOR_INLINE static VSP_ALWAYS_INLINE

#define load(from) _mm_loadu_si128((const vector *)(from))
#define store(to, a) _mm_storeu_si128((vector *)(to), a)
#define or_bits _mm_or_si128
#define clear_bits(a, b) _mm_andnot_si128(b, a)
#define splat_8(value) _mm_set1_epi8((char)(value))
#define min_8 _mm_min_epu8
#define max_8 _mm_max_epu8
#define equal_8 _mm_cmpeq_epi8
#define zip_low_8 _mm_unpacklo_epi8
#define zip_high_8 _mm_unpackhi_epi8
#define splat_16 _mm_set1_epi16
#define min_16 _mm_min_epi16
#define max_16 _mm_max_epi16
#define add_16 _mm_add_epi16
#define multiply_16 _mm_mullo_epi16
#define high_16 _mm_mulhi_epi16
#define high_unsigned_16 _mm_mulhi_epu16
#define sixteenth_16(a) _mm_srai_epi16(a, 4)
#define zip_low_16 _mm_unpacklo_epi16
#define zip_high_16 _mm_unpackhi_epi16
#define pack_16 _mm_packus_epi16
#define all_8(mask) (_mm_movemask_epi8(mask) == 0xFFFF)
#define load_widened(from) zip_low_8(_mm_loadl_epi64((const vector *)(from)), splat_8(0))

#include "color/vector/zipped_store.h"

#endif
