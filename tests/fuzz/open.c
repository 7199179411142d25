/* Opens any bytes as a clip. */
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vsp_engine *engine = fuzz_engine_create(0);
    fuzz_open(engine, data, size, &VSP_CLIP_OPTIONS(.strict = size % 8 == 0));
    vsp_engine_destroy(engine);
    return 0;
}
