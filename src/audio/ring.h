/* Samples by their running time, in memory that wraps round. */
#ifndef VSP_AUDIO_RING_H
#define VSP_AUDIO_RING_H

#include "audio/samples.h"
#include "base/atomic.h"

typedef struct vsp_ring {
    float *samples;
    int32_t channels;
    int32_t capacity; /* A power of two. */
    vsp_atomic read;  /* The furthest that the reader has been. */
    vsp_atomic written;
    vsp_atomic carries_on; /* From where the reader has got to in the other ring. */
} vsp_ring;

static inline int32_t vsp_ring_slot(const vsp_ring *ring, int64_t place) {
    return (int32_t)((uint64_t)place & (uint64_t)(ring->capacity - 1));
}

static inline float *vsp_ring_at(const vsp_ring *ring, int64_t place) {
    return ring->samples + vsp_ring_slot(ring, place) * ring->channels;
}

#endif
