/* The vector kernel for AVX2, which an x86 processor may lack. */
#include "color/run.h"

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__) && !defined(VSP_NO_AVX2)
#include "color/vector/avx2.h"

#include "color/vector/blend.h"
#include "color/vector/kernel.h"

vsp_run_kernel *vsp_run_find_avx2(void) {
    /* This reads what the compiler's run-time library found at start-up. */
    return __builtin_cpu_supports("avx2") ? run_vector : NULL;
}
#else
vsp_run_kernel *vsp_run_find_avx2(void) {
    return NULL;
}
#endif

vsp_blend_kernel *vsp_blend_find_avx2(void) {
#ifdef VECTOR_BYTES
    return vsp_run_find_avx2() ? blend_vector : NULL;
#else
    return NULL;
#endif
}
