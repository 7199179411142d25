/* What all of this folder counts in, and how it gets memory. */
#ifndef VSP_AUDIO_SAMPLES_H
#define VSP_AUDIO_SAMPLES_H

#include <string.h>

#include <vsprite/audio.h>

#include "base/numbers.h"

enum {
    VSP_MAX_CHANNELS = 8 /* That a game can ask for, and that have a known layout. */
};

/** Rounds down, below 0 too. */
static inline int64_t vsp_divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/** The nearest sample. */
static inline int64_t vsp_samples_in(int64_t time_ns, int32_t rate) {
    int64_t seconds = vsp_divide_down(time_ns, VSP_NS_PER_SECOND);
    int64_t rest_ns = time_ns - seconds * VSP_NS_PER_SECOND;
    return seconds * rate + (rest_ns * rate + VSP_NS_PER_SECOND / 2) / VSP_NS_PER_SECOND;
}

static inline int64_t vsp_time_of(int64_t samples, int32_t rate) {
    return samples / rate * VSP_NS_PER_SECOND + samples % rate * VSP_NS_PER_SECOND / rate;
}

/** Remembers a size for the allocator, and keeps what follows aligned. */
typedef union vsp_audio_block {
    size_t size_bytes;
    char alignment[16];
} vsp_audio_block;

/** Returns NULL when out of memory, as do the next two. */
static inline void *vsp_audio_reserve(const vsp_allocator *allocator, size_t size_bytes) {
    size_bytes += sizeof(vsp_audio_block);
    vsp_audio_block *block = allocator->allocate(allocator->user, size_bytes);
    if (!block) {
        return NULL;
    }
    block->size_bytes = size_bytes;
    return block + 1;
}

/** Zeroed. */
static inline void *vsp_audio_allocate(const vsp_allocator *allocator, size_t size_bytes) {
    void *memory = vsp_audio_reserve(allocator, size_bytes);
    return memory ? memset(memory, 0, size_bytes) : NULL;
}

/** Not zeroed, since touching the pages of its rings would be most of the time that creating a sound takes.
 */
static inline float *vsp_allocate_samples(const vsp_allocator *allocator, int32_t count, int32_t channels) {
    return vsp_audio_reserve(allocator, (size_t)count * (size_t)channels * sizeof(float));
}

/** Takes NULL too. */
static inline void vsp_audio_free(const vsp_allocator *allocator, void *memory) {
    if (memory) {
        vsp_audio_block *block = (vsp_audio_block *)memory - 1;
        allocator->release(allocator->user, block, block->size_bytes);
    }
}

#endif
