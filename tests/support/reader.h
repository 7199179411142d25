/* A vsp_reader on bytes in memory, which a test can have stall, fail and read short. */
#ifndef VSP_TESTS_READER_H
#define VSP_TESTS_READER_H

#include <string.h>

#include "base/atomic.h"
#include "base/numbers.h"
#include "base/thread.h"
#include "support/ebml.h"

typedef struct test_reader {
    const uint8_t *data;
    size_t size;
    size_t most_bytes; /**< Of one read. 0: no limit. */
    vsp_atomic is_stalled, is_failing;
    vsp_atomic failures_left; /**< So many reads fail, even if it is not failing. */
    vsp_atomic flipped_bits;  /**< In every byte that it gives. */
    /* What it has seen. */
    vsp_atomic reads, read_bytes, reads_under_way, closes;
} test_reader;

static inline void test_sleep_ns(int64_t duration_ns) {
    vsp_mutex mutex;
    vsp_condition never;
    vsp_mutex_init(&mutex);
    vsp_condition_init(&never);
    vsp_mutex_lock(&mutex);
    vsp_condition_wait(&never, &mutex, duration_ns);
    vsp_mutex_unlock(&mutex);
    vsp_condition_destroy(&never);
    vsp_mutex_destroy(&mutex);
}

static inline int64_t test_read(void *user, int64_t offset, void *buffer, size_t size) {
    test_reader *reader = user;
    test_require(vsp_atomic_add(&reader->reads_under_way, 1) == 1, "two reads at once");
    test_require(vsp_atomic_load(&reader->closes) == 0, "a read after closing");
    test_require(size > 0 && offset >= 0 && offset + (int64_t)size <= (int64_t)reader->size,
                 "a read outside the clip");
    while (vsp_atomic_load(&reader->is_stalled)) {
        test_sleep_ns(VSP_NS_PER_MS);
    }
    size = reader->most_bytes > 0 ? VSP_MIN(size, reader->most_bytes) : size;
    uint8_t bits = (uint8_t)vsp_atomic_load(&reader->flipped_bits);
    for (size_t at = 0; at < size; at++) {
        ((uint8_t *)buffer)[at] = reader->data[(size_t)offset + at] ^ bits;
    }
    vsp_atomic_add(&reader->reads, 1);
    vsp_atomic_add(&reader->read_bytes, (int64_t)size);
    vsp_atomic_add(&reader->reads_under_way, -1);
    bool fails_once = vsp_atomic_load(&reader->failures_left) > 0;
    vsp_atomic_add(&reader->failures_left, -fails_once);
    return fails_once || vsp_atomic_load(&reader->is_failing) ? -1 : (int64_t)size;
}

static inline void test_close(void *user) {
    vsp_atomic_add(&((test_reader *)user)->closes, 1);
}

static inline vsp_clip *test_stream(vsp_engine *engine, test_reader *reader, const vsp_clip_options *options,
                                    vsp_error *error) {
    vsp_reader given = VSP_READER(.size_bytes = (int64_t)reader->size, .read = test_read, .close = test_close,
                                  .user = reader);
    return vsp_clip_open_reader(engine, &given, options, error);
}

#endif
