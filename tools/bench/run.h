/* Runs one scene: every contender, then the figures that the targets are set on. */
#ifndef VSP_BENCH_RUN_H
#define VSP_BENCH_RUN_H

#include "figures.h"

typedef struct run_options {
    int rounds;     /* Of each timing; the best counts. */
    double seconds; /* Of the real-time loop; 0: the scene's own. */
} run_options;

void run_scene(const scene *played, run_options options, figures *results);

#endif
