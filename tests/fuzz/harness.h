/* What the fuzz targets share. */
#ifndef VSP_TESTS_FUZZ_HARNESS_H
#define VSP_TESTS_FUZZ_HARNESS_H

#include "support/clip.h"

#define EXPECT(condition) test_require(condition, #condition)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/** An engine with no threads, so that runs repeat, and with limits that keep each run short. */
vsp_engine *fuzz_engine_create(int64_t cache_budget_bytes);

/** Checks what the public header promises of a clip, or of the error if it is NULL. Returns the clip. */
vsp_clip *fuzz_check(vsp_clip *clip, const vsp_error *error);

/** Opens a clip from memory, and checks it. May return NULL. */
vsp_clip *fuzz_open(vsp_engine *engine, const uint8_t *data, size_t size, const vsp_clip_options *options);

/** Recolours every mask and fills every slot. Returns whether there is any. */
bool fuzz_dress(vsp_player *player, const vsp_clip_info *info);

#endif
