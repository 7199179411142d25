/* What the fuzz targets share. */
#ifndef VSP_TESTS_FUZZ_HARNESS_H
#define VSP_TESTS_FUZZ_HARNESS_H

#include "support/clip.h"

#define EXPECT(condition) test_require(condition, #condition)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/** An engine with no threads, so that runs repeat, and with limits that keep each run short. */
vsp_engine *fuzz_engine_create(int64_t cache_budget_bytes);

/** Opens a clip, and checks what the public header promises of it or of the error. May return NULL. */
vsp_clip *fuzz_open(vsp_engine *engine, const uint8_t *data, size_t size, const vsp_clip_options *options);

#endif
