/* How the game thread's time for each sprite grows with the crowd. */
#ifndef VSP_BENCH_CROWD_COST_H
#define VSP_BENCH_CROWD_COST_H

#include "scene.h"

typedef struct crowd_cost {
    const scene *played;
    double small_ns,
        large_ns; /* For a sprite and a tick, in the scene's crowd and in one 50 times as large. */
    double ratio;
} crowd_cost;

/** With the compact cache: both updates, the draws and the flush. */
crowd_cost measure_crowd_cost(const scene *played);

#endif
