/* A clip of any length that takes no memory: one cluster, over and over. */
#ifndef VSP_TESTS_REPEAT_H
#define VSP_TESTS_REPEAT_H

#include "support/clip.h"

/** The clip has one key frame, and lasts a whole number of milliseconds a frame unless it has a rate tag. */
typedef struct test_repeat_spec {
    int64_t count;
    size_t padding_bytes; /**< Added to the cluster. */
    bool has_index;       /**< A stored one, with a chunk for each cluster. */
    const char *cues;     /**< The bytes of the index that hold them, or NULL. */
    /* What a wrong index says. */
    int64_t extra_tail_bytes;
    int extra_frames; /**< In each chunk but the first. */
} test_repeat_spec;

typedef struct test_repeat {
    test_bytes head, cluster;
    int64_t size_bytes, cluster_ms;
    int64_t read_bytes;
} test_repeat;

/** Muxes `clip` anew. */
test_repeat test_repeat_build(test_clip *clip, test_repeat_spec spec);
void test_repeat_free(test_repeat *repeat);

/** For vsp_reader. */
int64_t test_repeat_read(void *user, int64_t offset, void *buffer, size_t size);

/** Gives the stored index in these bytes, if they have one that this wrote, the hash of what it now says. */
void test_repeat_seal(uint8_t *data, size_t size);

#endif
