/* The vector kernel for AVX2, which an x86 processor may lack. */
#include "color/run.h"

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__) && !defined(VSP_NO_AVX2)
#include "color/vector/avx2.h"

#include "color/vector/blend.h"
#include "color/vector/kernel.h"

#include <cpuid.h>
#include <stdatomic.h>

/* __builtin_cpu_supports would need the compiler's run-time library, which a cross linker may lack. */
static bool has_avx2(void) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) {
        return false;
    }
    const unsigned sse_and_avx_registers = 6; /* The system must save both when it switches threads. */
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & sse_and_avx_registers) == sse_and_avx_registers &&
           __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_AVX2);
}

vsp_run_kernel *vsp_run_find_avx2(void) {
    enum {
        UNKNOWN,
        ABSENT,
        PRESENT
    };
    static atomic_int avx2; /* Asking takes microseconds in a virtual machine. */
    if (avx2 == UNKNOWN) {
        avx2 = has_avx2() ? PRESENT : ABSENT;
    }
    return avx2 == PRESENT ? run_vector : NULL;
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
