/* The measurements that only vsprite gets. Each runs in a child process of its own. */
#ifndef VSP_BENCH_MEASURE_OURS_H
#define VSP_BENCH_MEASURE_OURS_H

#include "stage.h"

typedef struct spread {
    double median_ms, worst_ms;
} spread;

typedef struct real_time {
    stage setup;
    double seconds;
    spread update; /* vsp_engine_update and vsp_gl_update, less a software driver's time. */
    int64_t late_frames;
    int64_t missed_ticks; /* Those that began more than a tick late: the machine was busy. */
    int64_t switches, allocations;
    int64_t cache_bytes; /* In `battle`, the starts of the segments. */
} real_time;

/** A 60 Hz loop on the wall clock. A clip with segments keeps switching between them. */
real_time measure_real_time(stage setup, double seconds);

/** From a seek until its frame is on show: the median of scattered frames, and the worst of those and of the
 *  last frame before each seek point. */
spread measure_seeks(stage setup);

/** The game thread's CPU time for a frame of the clips, once warm. */
typedef struct update_cost {
    stage setup;
    double update_ms;
    double update_and_draw_ms;
} update_cost;

update_cost measure_update_cost(stage setup);

/** For a frame, on the same planes. */
typedef struct composite_cost {
    stage setup;
    double ours_ms, libyuv_ms;
} composite_cost;

composite_cost measure_composite_cost(const scene *played);

#endif
