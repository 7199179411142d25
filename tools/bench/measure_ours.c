#include "measure_ours.h"

#include "allocations.h"
#include "driver.h"
#include "ours.h"

#include <libyuv.h>
#include <math.h>
#include <stdlib.h>

enum {
    TICKS_BETWEEN_SWITCHES = 23, /* Prime, so that switches fall on all frames of a segment. */
    SEEKS = 21,
    SEEK_STEP = 37, /* Prime too: it visits the frames in a scattered order. */
    COST_FRAMES = 301,
    COMPOSITE_TRIES = 5
};

static int compare_times(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static spread spread_of(int64_t *times_ns, int count) {
    qsort(times_ns, (size_t)count, sizeof *times_ns, compare_times);
    int middle = count / 2;
    return (spread){(double)times_ns[middle] / 1e6, (double)times_ns[count - 1] / 1e6};
}

static void start_and_load(const stage *setup) {
    stage_start(setup, CLOCK_MONOTONIC, false);
    setup->player->methods->load();
    setup->player->methods->update(0);
}

static int64_t timed_update_ns(const stage *setup, int64_t elapsed_ns, clockid_t clock) {
    int64_t start_ns = driver_free_clock_ns(clock);
    setup->player->methods->update(elapsed_ns);
    return driver_free_clock_ns(clock) - start_ns;
}

/* ---- Real time ------------------------------------------------------------------------------- */

static const vsp_clip_info *info_of(const vsp_player *player) {
    return vsp_clip_get_info(vsp_player_get_view(player)->frame->clip);
}

static void keep_segments_ready(vsp_player *player) {
    const vsp_clip_info *info = info_of(player);
    vsp_error error;
    for (int32_t i = 0; i < info->segment_count; i++) {
        require(vsp_player_keep_ready(player, info->segments[i].name, NULL, &error), &error);
    }
    require(vsp_player_wait(player, VSP_FOREVER, &error), &error);
}

/* The sprites take turns. Each cuts into one segment, and follows it with the other, looping. */
static bool switch_segment(const scene *played, int64_t turn) {
    vsp_player *player = ours_player((int)(turn % played->sprite_count));
    const vsp_clip_info *info = info_of(player);
    if (info->segment_count < 2) {
        return false;
    }
    int first = (int)(turn / played->sprite_count % 2);
    vsp_error error;
    require(
        vsp_player_play(player, info->segments[first].name, &VSP_PLAY(.loops = 1), &error) &&
            vsp_player_queue(player, info->segments[1 - first].name, &VSP_PLAY(.loops = VSP_FOREVER), &error),
        &error);
    return true;
}

static void sleep_until(int64_t time_ns) {
    struct timespec until = {time_ns / 1000000000, time_ns % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static void play_in_real_time(real_time *result, int64_t *times_ns, int ticks) {
    const stage *setup = &result->setup;
    int64_t last_ns = clock_ns(CLOCK_MONOTONIC);
    int64_t due_ns = last_ns;
    for (int tick = 0; tick < ticks; tick++) {
        due_ns += TICK_NS;
        sleep_until(due_ns);
        int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
        int64_t missed = (now_ns - due_ns) / TICK_NS;
        result->missed_ticks += missed;
        due_ns += missed * TICK_NS;
        if (tick % TICKS_BETWEEN_SWITCHES == TICKS_BETWEEN_SWITCHES - 1) {
            result->switches += switch_segment(setup->played, result->switches);
        }
        times_ns[tick] = timed_update_ns(setup, now_ns - last_ns, CLOCK_MONOTONIC);
        stage_draw(setup);
        last_ns = now_ns;
    }
}

static void run_real_time(void *argument) {
    real_time *result = argument;
    const stage *setup = &result->setup;
    int ticks = (int)ceil(result->seconds * 1e9 / TICK_NS);
    int64_t *times_ns = allocate((size_t)ticks, sizeof *times_ns);
    start_and_load(setup);
    for (int sprite = 0; sprite < setup->played->sprite_count; sprite++) {
        keep_segments_ready(ours_player(sprite));
    }
    stage_warm_up(setup);
    vsp_engine_set_exact(ours_engine(), false);

    int64_t late_frames = ours_stats().late_frames;
    int64_t allocations = allocations_count();
    play_in_real_time(result, times_ns, ticks);
    result->allocations = allocations_count() - allocations;
    result->late_frames = ours_stats().late_frames - late_frames;
    result->cache_bytes = ours_stats().cache_bytes;
    result->update = spread_of(times_ns, ticks);
    free(times_ns);
}

real_time measure_real_time(stage setup, double seconds) {
    real_time result = {.setup = setup, .seconds = seconds};
    run_in_child(run_real_time, &result, sizeof result);
    return result;
}

/* ---- Seeks ----------------------------------------------------------------------------------- */

typedef struct seeks {
    stage setup;
    spread latency;
} seeks;

static void seek_and_wait(vsp_player *player, int frame) {
    vsp_error error;
    vsp_player_seek(player, frame);
    require(vsp_player_wait(player, VSP_FOREVER, &error), &error);
}

static int64_t timed_seek_ns(int frame) {
    int64_t start_ns = clock_ns(CLOCK_MONOTONIC);
    seek_and_wait(ours_player(0), frame);
    return clock_ns(CLOCK_MONOTONIC) - start_ns;
}

static void run_seeks(void *argument) {
    seeks *result = argument;
    start_and_load(&result->setup);
    stage_warm_up(&result->setup);
    const vsp_clip_info *info = info_of(ours_player(0));
    double worst_ms = 0;
    /* Backwards, so that no decoder is part of the way there. */
    for (int32_t point = info->seek_point_count; point > 0; point--) {
        int32_t end = point < info->seek_point_count ? info->seek_points[point] : info->frame_count;
        worst_ms = fmax(worst_ms, (double)timed_seek_ns(end - 1) / 1e6);
    }
    int64_t times_ns[SEEKS];
    for (int seek = 0; seek < SEEKS; seek++) {
        times_ns[seek] = timed_seek_ns((seek + 1) * SEEK_STEP % info->frame_count);
    }
    result->latency = spread_of(times_ns, SEEKS);
    result->latency.worst_ms = fmax(result->latency.worst_ms, worst_ms);
}

spread measure_seeks(stage setup) {
    seeks result = {.setup = setup};
    run_in_child(run_seeks, &result, sizeof result);
    return result.latency;
}

/* ---- The cost of an update ------------------------------------------------------------------- */

static void run_update_cost(void *argument) {
    update_cost *result = argument;
    const stage *setup = &result->setup;
    start_and_load(setup);
    stage_warm_up(setup);
    const clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
    driver_use_clock(clock);
    int64_t updates_ns[COST_FRAMES] = {0};
    int64_t totals_ns[COST_FRAMES];
    for (int frame = 0; frame < COST_FRAMES; frame++) {
        int64_t start_ns = driver_free_clock_ns(clock);
        for (int tick = 0; tick < TICKS_PER_FRAME; tick++) {
            updates_ns[frame] += timed_update_ns(setup, TICK_NS, clock);
            stage_draw(setup);
        }
        totals_ns[frame] = driver_free_clock_ns(clock) - start_ns;
    }
    result->update_ms = spread_of(updates_ns, COST_FRAMES).median_ms;
    result->update_and_draw_ms = spread_of(totals_ns, COST_FRAMES).median_ms;
}

update_cost measure_update_cost(stage setup) {
    update_cost result = {.setup = setup};
    run_in_child(run_update_cost, &result, sizeof result);
    return result;
}

/* ---- The CPU compositor ---------------------------------------------------------------------- */

static void composite_with_vsprite(const vsp_player *player, uint8_t *pixels) {
    vsp_rect area = vsp_player_get_view(player)->frame->area;
    vsp_error error;
    require(vsp_player_composite(player, pixels, area.width, area.height, (size_t)area.width * 4,
                                 &VSP_COMPOSITE_OPTIONS(.x = area.x, .y = area.y), &error),
            &error);
}

static int unfiltered_444(const uint8_t *y, int y_stride, const uint8_t *u, int u_stride, const uint8_t *v,
                          int v_stride, const uint8_t *a, int a_stride, uint8_t *pixels, int stride,
                          const struct YuvConstants *matrix, int width, int height, int premultiplies,
                          enum FilterMode filter) {
    (void)filter;
    return I444AlphaToARGBMatrix(y, y_stride, u, u_stride, v, v_stride, a, a_stride, pixels, stride, matrix,
                                 width, height, premultiplies);
}

/* With Cb and Cr swapped, libyuv's "ARGB" has its bytes in the order R, G, B, A. A picture that is to be
 * stretched is first put after the result. */
static void composite_with_libyuv(const vsp_player *player, uint8_t *pixels) {
    const vsp_frame *frame = vsp_player_get_view(player)->frame;
    const vsp_plane *y = &frame->planes[VSP_PLANE_Y];
    const vsp_plane *cb = &frame->planes[VSP_PLANE_CB];
    const vsp_plane *cr = &frame->planes[VSP_PLANE_CR];
    const vsp_plane *a = &frame->planes[VSP_PLANE_A];
    vsp_rect area = frame->area;
    bool is_stretched = area.width != y->width || area.height != y->height;
    uint8_t *merged = pixels + (is_stretched ? (size_t)area.width * (size_t)area.height * 4 : 0);
    if ((frame->chroma_shift_x ? I420AlphaToARGBMatrixFilter : unfiltered_444)(
            y->data, y->stride_bytes, cr->data, cr->stride_bytes, cb->data, cb->stride_bytes, a->data,
            a->stride_bytes, merged, y->width * 4, &kYvuI601Constants, y->width, y->height,
            !frame->premultiplied, kFilterBilinear) ||
        (is_stretched && ARGBScale(merged, y->width * 4, y->width, y->height, pixels, area.width * 4,
                                   area.width, area.height, kFilterBilinear))) {
        die("libyuv cannot convert frame %d", frame->index);
    }
}

static double least_ms(void (*composite)(const vsp_player *, uint8_t *), const vsp_player *player,
                       uint8_t *pixels) {
    double least = INFINITY;
    for (int attempt = 0; attempt < COMPOSITE_TRIES; attempt++) {
        int64_t start_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        composite(player, pixels);
        least = fmin(least, (double)(clock_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / 1e6);
    }
    return least;
}

static void run_composite_cost(void *argument) {
    composite_cost *result = argument;
    const scene *played = result->setup.played;
    uint8_t *pixels = allocate(2 * (size_t)played->height, (size_t)played->width * 4);
    start_and_load(&result->setup);
    vsp_player *player = ours_player(0);
    vsp_player_set_paused(player, true);
    for (int frame = 0; frame < played->frame_count; frame++) {
        seek_and_wait(player, frame);
        result->ours_ms += least_ms(composite_with_vsprite, player, pixels) / played->frame_count;
        result->libyuv_ms += least_ms(composite_with_libyuv, player, pixels) / played->frame_count;
    }
    free(pixels);
}

composite_cost measure_composite_cost(const scene *played) {
    composite_cost result = {.setup = {played, &vsprite_undrawn}};
    run_in_child(run_composite_cost, &result, sizeof result);
    return result;
}
