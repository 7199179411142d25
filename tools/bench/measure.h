/* The measurements that every contender gets. Each runs in a child process of its own.
 * "A frame" is a frame of the clips, 1/30 s: two updates and two draws of the whole scene. */
#ifndef VSP_BENCH_MEASURE_H
#define VSP_BENCH_MEASURE_H

#include "stage.h"

enum {
    SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4
};

/** Times leave out a software driver's. */
typedef struct speed {
    stage setup;
    double first_frame_ms;
    double cpu_ms, wall_ms; /* For a frame. CPU time is that of all threads. */
    int64_t frames;         /* Those that were timed, and that the counts below are for. */
    int64_t allocations;
    int64_t decodes, uploaded_bytes; /* By vsprite's own counters. */
    int64_t gl_calls, draw_calls;    /* The most in one tick. */
} speed;

speed measure_speed(stage setup);

typedef struct footprint {
    stage setup;
    uint8_t *screen; /* Shared memory, which gets the last picture drawn. */
    int64_t scene_bytes;
    int64_t further_clip_bytes;          /* In scenes of one clip. */
    int64_t engine_bytes, texture_bytes; /* Of the scene, by the contender's own counters. */
    double driver_ms;                    /* For a frame, in a software driver that rasterises. */
    char driver_name[128];
} footprint;

footprint measure_footprint(stage setup, uint8_t *screen);

#endif
