/* The game loop that every measurement runs a contender in. */
#ifndef VSP_BENCH_STAGE_H
#define VSP_BENCH_STAGE_H

#include "contender.h"

/** What to measure. It starts each measurement's struct, which goes to a child process and back. */
typedef struct stage {
    const scene *played;
    const contender *player;
} stage;

/** Starts the GL driver, if the contender draws, and the contender. Nothing is loaded yet. */
void stage_start(const stage *setup, clockid_t driver_clock, bool rasterising);

void stage_draw(const stage *setup);

/** Updates and draws `count` times, as fast as it can. */
void stage_tick(const stage *setup, int count);

int stage_ticks_in_loop(const stage *setup);

/** Plays whole loops until every cached frame has its lasting form. */
void stage_settle(const stage *setup);

/** Plays until the contender is steady. It ends on the frames that it started on. */
void stage_warm_up(const stage *setup);

#endif
