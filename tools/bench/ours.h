/* The objects of the vsprite contender that is running, for the measurements that only it has. */
#ifndef VSP_BENCH_OURS_H
#define VSP_BENCH_OURS_H

#include "contender.h"

#include <vsprite/gl.h>

vsp_engine *ours_engine(void);
vsp_player *ours_player(int number);

/** All zero in a process that runs a peer. */
vsp_stats ours_stats(void);
vsp_gl_stats ours_gl_stats(void);

#endif
