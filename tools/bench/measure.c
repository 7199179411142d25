#include "measure.h"

#include "allocations.h"
#include "driver.h"
#include "ours.h"
#include "painter.h"

#include <malloc.h>
#include <stdio.h>

enum {
    FURTHER_CLIPS = 3,
    /* A fast contender plays more loops, until its clocks have this much to measure. */
    LEAST_TIMED_NS = 20000000,
    MOST_TIMED_LOOPS = 50
};

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static void play_counting_calls(speed *result) {
    for (int tick = 0; tick < stage_ticks_in_loop(&result->setup); tick++) {
        driver_totals before = driver_get_totals();
        stage_tick(&result->setup, 1);
        driver_totals after = driver_get_totals();
        result->gl_calls = greater(result->gl_calls, after.calls - before.calls);
        result->draw_calls = greater(result->draw_calls, after.draw_calls - before.draw_calls);
    }
    result->frames += result->setup.played->frame_count;
}

/* The workers are at rest at both ends, so that each frame's decode falls wholly inside or outside. */
static void time_loops(speed *result) {
    wait_for_other_threads();
    int64_t decodes = ours_stats().decodes;
    int64_t uploaded_bytes = ours_gl_stats().uploaded_bytes;
    int64_t allocations = allocations_count();
    int64_t wall_start_ns = driver_free_clock_ns(CLOCK_MONOTONIC);
    int64_t cpu_start_ns = driver_free_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    for (int loop = 0; loop < MOST_TIMED_LOOPS &&
                       driver_free_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_start_ns < LEAST_TIMED_NS;
         loop++) {
        play_counting_calls(result);
    }
    int64_t waiting_ns = wait_for_other_threads();
    int64_t cpu_ns = greater(driver_free_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_start_ns - waiting_ns, 0);
    result->wall_ms =
        (double)(driver_free_clock_ns(CLOCK_MONOTONIC) - wall_start_ns) / 1e6 / (double)result->frames;
    result->cpu_ms = (double)cpu_ns / 1e6 / (double)result->frames;
    result->allocations = allocations_count() - allocations;
    result->decodes = ours_stats().decodes - decodes;
    result->uploaded_bytes = ours_gl_stats().uploaded_bytes - uploaded_bytes;
}

static void run_speed(void *argument) {
    speed *result = argument;
    const stage *setup = &result->setup;
    stage_start(setup, CLOCK_MONOTONIC, false);
    int64_t start_ns = driver_free_clock_ns(CLOCK_MONOTONIC);
    setup->player->methods->load();
    setup->player->methods->update(0);
    result->first_frame_ms = (double)(driver_free_clock_ns(CLOCK_MONOTONIC) - start_ns) / 1e6;

    driver_use_clock(CLOCK_THREAD_CPUTIME_ID);
    stage_warm_up(setup);
    time_loops(result);
}

speed measure_speed(stage setup) {
    speed result = {.setup = setup};
    run_in_child(run_speed, &result, sizeof result);
    return result;
}

/* A software driver's textures are in the resident set already. It wipes the screen. */
static int64_t memory_bytes(const stage *setup) {
    if (setup->player->draws) {
        painter_empty_driver();
    }
    return resident_bytes() + (driver_is_software() ? 0 : setup->player->methods->texture_bytes());
}

/* Loads the scene, and plays it for `ticks`. It rasterises the last frame, and before that only what may
 * be cached. Returns the driver's time for the last frame. */
static double load_and_play(const stage *setup, int ticks) {
    setup->player->methods->load();
    setup->player->methods->update(0);
    for (int tick = 0; tick < ticks - TICKS_PER_FRAME; tick++) {
        driver_set_rasterising(scene_has_cache(setup->played));
        setup->player->methods->update(TICK_NS);
        driver_set_rasterising(false);
        stage_draw(setup);
    }
    driver_set_rasterising(true);
    stage_settle(setup);
    int64_t start_ns = driver_get_totals().time_ns;
    stage_tick(setup, TICKS_PER_FRAME);
    return (double)(driver_get_totals().time_ns - start_ns) / 1e6;
}

static void keep_picture(footprint *result) {
    if (result->setup.player->draws) {
        painter_read_screen(result->screen);
        snprintf(result->driver_name, sizeof result->driver_name, "%s", driver_name());
    }
}

static void run_footprint(void *argument) {
    footprint *result = argument;
    const stage *setup = &result->setup;
    const contender_methods *methods = setup->player->methods;
    int loops = scene_has_cache(setup->played) ? methods->warm_up_loops : 1;
    /* Halfway into a loop the picture is full, and is the same one for every contender. */
    int ticks = loops * stage_ticks_in_loop(setup) + stage_ticks_in_loop(setup) / 2;
    /* This pins glibc's thresholds at their defaults. They would rise as large blocks are freed, and the
     * workers' arenas would then keep free memory that malloc_trim does not reach. */
    mallopt(M_TRIM_THRESHOLD, 128 * 1024);
    stage_start(setup, CLOCK_THREAD_CPUTIME_ID, true);

    /* A rehearsal brings in the libraries' code and the picture's pages, and has the driver compile its
     * shaders. */
    load_and_play(setup, stage_ticks_in_loop(setup) / 2);
    keep_picture(result);
    int64_t still_held_bytes = methods->unload();
    int64_t baseline_bytes = memory_bytes(setup) - still_held_bytes;

    result->driver_ms = load_and_play(setup, ticks);
    keep_picture(result);
    result->scene_bytes = memory_bytes(setup) - baseline_bytes;
    vsp_stats stats = ours_stats();
    result->engine_bytes = stats.clip_bytes + stats.frame_bytes + stats.cache_bytes + stats.other_bytes;
    result->texture_bytes = methods->texture_bytes();

    if (scene_has_one_clip(setup->played)) {
        baseline_bytes = memory_bytes(setup);
        for (int clip = 1; clip < FURTHER_CLIPS; clip++) {
            methods->load();
        }
        load_and_play(setup, ticks);
        result->further_clip_bytes = (memory_bytes(setup) - baseline_bytes) / FURTHER_CLIPS;
    }
}

footprint measure_footprint(stage setup, uint8_t *screen) {
    footprint result = {.setup = setup};
    result.screen = screen;
    run_in_child(run_footprint, &result, sizeof result);
    return result;
}
