/* The libvpx half of the clip builder. */
#ifndef VSP_TESTS_CLIP_ENCODE_H
#define VSP_TESTS_CLIP_ENCODE_H

#include "support/clip.h"

/** Fills the blocks of a clip that has only its spec. */
void test_clip_encode(test_clip *clip);

/** When a frame starts, at the spec's rate. */
static inline int64_t test_frame_time(const test_clip_spec *spec, int frame) {
    return INT64_C(1000000000) * frame * spec->rate_denominator / spec->rate_numerator;
}

#endif
