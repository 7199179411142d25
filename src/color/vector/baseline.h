/* The vectors that every processor of this build has. VECTOR_BYTES stays undefined if there are none. */
#ifndef VSP_COLOR_VECTOR_BASELINE_H
#define VSP_COLOR_VECTOR_BASELINE_H

#if defined(__wasm_simd128__)
#include "color/vector/wasm.h"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "color/vector/neon.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "color/vector/sse2.h"
#endif

#endif
