/* The scene `overload`: more sprites than there are decodes or memory for. It has no peers, and draws
 * nothing. */
#ifndef VSP_BENCH_OVERLOAD_H
#define VSP_BENCH_OVERLOAD_H

#include "run.h"

void run_overload(const scene *played, run_options options, figures *results);

#endif
