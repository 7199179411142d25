/* The GL context. Every GL call, of vsprite and of the peers, goes through a wrapper that counts and
 * times it. */
#ifndef VSP_BENCH_DRIVER_H
#define VSP_BENCH_DRIVER_H

#include "process.h"

typedef struct driver_totals {
    int64_t calls, draw_calls;
    /* In a software driver and in the wrappers, by the clock in use. A GPU's driver is no stand-in for
     * anything, so its time stays with the caller. */
    int64_t time_ns;
} driver_totals;

/** Makes a context current, and loads <glad/gl.h> with the wrappers. */
void driver_start(void);

/** A vsp_gl_loader that hands out the wrappers. */
void *driver_load(const char *name);

const char *driver_name(void);
bool driver_is_software(void);

/** The clock for `time_ns`: CLOCK_THREAD_CPUTIME_ID or CLOCK_MONOTONIC. */
void driver_use_clock(clockid_t clock);

/** While this is off, a software driver is not given draw calls and clears. It still gets all uploads. */
void driver_set_rasterising(bool rasterising);

driver_totals driver_get_totals(void);

/** `clock`, less `time_ns`. */
int64_t driver_free_clock_ns(clockid_t clock);

#endif
