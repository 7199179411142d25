/* The scene `cinema`: how fast a clip of 1920x1080 and one of 3840x2160 decode on all cores. */
#ifndef VSP_BENCH_CINEMA_H
#define VSP_BENCH_CINEMA_H

#include "run.h"

void run_cinema(const scene *played, run_options options, figures *results);

#endif
