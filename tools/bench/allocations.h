/* Counts calls to malloc and its kin, by replacing them for the whole process. */
#ifndef VSP_BENCH_ALLOCATIONS_H
#define VSP_BENCH_ALLOCATIONS_H

#include <stdbool.h>
#include <stdint.h>

/** So far, on all threads, but for the GL driver's. */
int64_t allocations_count(void);

/** While this is set, the calling thread's allocations are the driver's, and so are all those of any thread
 *  that it starts. Returns the setting before. */
bool allocations_set_in_driver(bool in_driver);

#endif
