/* The vector kernel for the instruction set that the whole build may use. */
#include "color/run.h"

#if defined(__wasm_simd128__)
#include "color/vector/wasm.h"
#elif defined(__ARM_NEON) || defined(_M_ARM64)
#include "color/vector/neon.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "color/vector/sse2.h"
#endif

#ifdef VECTOR_BYTES
#include "color/vector/blend.h"
#include "color/vector/kernel.h"
#endif

vsp_run_kernel *vsp_run_find_baseline(void) {
#ifdef VECTOR_BYTES
    return run_vector;
#else
    return NULL;
#endif
}

vsp_blend_kernel *vsp_blend_find_baseline(void) {
#ifdef VECTOR_BYTES
    return blend_vector;
#else
    return NULL;
#endif
}
