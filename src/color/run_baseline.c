/* The vector kernel for the instruction set that the whole build may use. */
#include "color/run.h"
#include "color/vector/baseline.h"

#ifdef VECTOR_BYTES
#include "color/vector/kernel.h"
#endif

vsp_run_kernel *vsp_run_find_baseline(void) {
#ifdef VECTOR_BYTES
    return run_vector;
#else
    return NULL;
#endif
}
