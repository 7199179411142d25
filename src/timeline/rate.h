/* Scaling time in integers, so that playback is the same on every machine and for any size of step. */
#ifndef VSP_TIMELINE_RATE_H
#define VSP_TIMELINE_RATE_H

#include <stdint.h>

/** The longest step, 13 days, and the fastest rate. Their product still fits in 64 bits. */
#define VSP_MAX_STEP_NS (INT64_C(1) << 50)
#define VSP_MAX_RATE 1024.0

typedef struct vsp_rate {
    uint32_t whole;
    uint32_t fraction; /* In 2^-32. */
    uint32_t carry;    /* The part of a nanosecond that earlier steps left over. */
} vsp_rate;

/** Clamps to 0..VSP_MAX_RATE, with NaN as 0. */
void vsp_rate_set(vsp_rate *rate, double factor);

double vsp_rate_get(const vsp_rate *rate);

/** Scales a step, which is clamped to 0..VSP_MAX_STEP_NS first. */
int64_t vsp_rate_apply(vsp_rate *rate, int64_t step_ns);

#endif
