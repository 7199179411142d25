#include "run.h"

#include "measure.h"
#include "measure_ours.h"

#include <math.h>
#include <string.h>

#define MB 1e6

/* The first of each is the configuration that the scene's targets hold in. */
static const contender *const our_contenders[SCENE_KINDS][4] = {
    [SCENE_SOLO] = {&vsprite_default, &vsprite_lean, &vsprite_cpu},
    [SCENE_BATTLE] = {&vsprite_default, &vsprite_cpu},
    [SCENE_CROWD] = {&vsprite_planes, &vsprite_default, &vsprite_cpu},
};
static const contender *const peers[] = {&libvpx_peer, &ffmpeg_peer, &ffmpeg_planes_peer, &hap_peer,
                                         &sheets_peer};

typedef struct run {
    const scene *played;
    run_options options;
    figures *results;
    speed speeds[MAX_ROWS]; /* By row. */
    footprint footprints[MAX_ROWS];
    double undrawn_wall_ms;
} run;

static stage stage_of(const run *current, int row_number) {
    return (stage){current->played, current->results->rows[row_number].player};
}

static int row_of(const run *current, const contender *player) {
    int number = 0;
    while (current->results->rows[number].player != player) {
        number++;
    }
    return number;
}

static double value_of(const run *current, const contender *player, column wanted) {
    return current->results->rows[row_of(current, player)].values[wanted];
}

/* Ours over a peer's. */
static double ratio_to(const run *current, const contender *player, column wanted) {
    return current->results->rows[0].values[wanted] / value_of(current, player, wanted);
}

/* Noise only adds time, so each time is the least of its rounds. The counts are of the worst round. */
static speed best_of(speed a, speed b) {
    speed best = a.allocations >= b.allocations ? a : b;
    best.first_frame_ms = fmin(a.first_frame_ms, b.first_frame_ms);
    best.cpu_ms = fmin(a.cpu_ms, b.cpu_ms);
    best.wall_ms = fmin(a.wall_ms, b.wall_ms);
    return best;
}

/* The contenders take turns, so that a slow spell of the machine falls on all of them. */
static void measure_speeds(run *current) {
    current->undrawn_wall_ms = INFINITY;
    for (int round = 0; round < current->options.rounds; round++) {
        for (int i = 0; i < current->results->row_count; i++) {
            speed result = measure_speed(stage_of(current, i));
            current->speeds[i] = round == 0 ? result : best_of(current->speeds[i], result);
        }
        if (current->played->kind == SCENE_SOLO) {
            speed undrawn = measure_speed((stage){current->played, &vsprite_undrawn});
            current->undrawn_wall_ms = fmin(current->undrawn_wall_ms, undrawn.wall_ms);
        }
    }
}

/* The error of the whole screen, for each pixel that a sprite covers in the reference. */
static double psnr_db(const uint8_t *screen, const uint8_t *reference) {
    const uint8_t backdrop[3] = {BACKDROP_LEVEL, BACKDROP_LEVEL, BACKDROP_LEVEL};
    double squares = 0;
    double covered = 0;
    for (int pixel = 0; pixel < SCREEN_BYTES; pixel += 4) {
        covered += memcmp(reference + pixel, backdrop, 3) != 0;
        for (int i = pixel; i < pixel + 3; i++) {
            squares += (screen[i] - reference[i]) * (screen[i] - reference[i]);
        }
    }
    return 10 * log10(255.0 * 255.0 * 3 * covered / squares);
}

/* For each further clip in `solo`, for each clip in `battle`, and for the whole `crowd`. */
static double memory_mb(const scene *played, const footprint *measured) {
    if (played->kind == SCENE_SOLO) {
        return (double)measured->further_clip_bytes / MB;
    }
    return (double)measured->scene_bytes / MB / (played->kind == SCENE_BATTLE ? played->clip_count : 1);
}

static void fill_row(run *current, int number, const uint8_t *reference) {
    const speed *timed = &current->speeds[number];
    const footprint *measured = &current->footprints[number];
    row *line = &current->results->rows[number];
    bool draws = line->player->draws;
    line->values[COLUMN_CPU_MS] = timed->cpu_ms;
    line->values[COLUMN_MEMORY_MB] = memory_mb(current->played, measured);
    line->values[COLUMN_FILE_MB] = (double)scene_file_bytes(current->played, line->player->suffix) / MB;
    line->values[COLUMN_FIRST_FRAME_MS] = timed->first_frame_ms;
    line->values[COLUMN_DRIVER_MS] = draws ? measured->driver_ms : NAN;
    line->values[COLUMN_PSNR_DB] =
        draws && measured->screen != reference ? psnr_db(measured->screen, reference) : NAN;
    line->values[COLUMN_ALLOCATIONS] = (double)timed->allocations / (double)timed->frames;
}

static void measure_contenders(run *current) {
    figures *results = current->results;
    for (const contender *const *ours = our_contenders[current->played->kind]; *ours; ours++) {
        results->rows[results->row_count++].player = *ours;
    }
    for (int i = 0; i < COUNT_OF(peers); i++) {
        results->rows[results->row_count++].player = peers[i];
    }
    measure_speeds(current);
    for (int i = 0; i < results->row_count; i++) {
        current->footprints[i] = measure_footprint(stage_of(current, i), allocate_shared(SCREEN_BYTES));
    }
    /* The sheets are lossless, so their picture is the true one. */
    for (int i = 0; i < results->row_count; i++) {
        fill_row(current, i, current->footprints[row_of(current, &sheets_peer)].screen);
    }
    memcpy(results->driver_name, current->footprints[0].driver_name, sizeof results->driver_name);
}

/* A figure that every scene has, and that some set a target on: NAN for the others. */
static void add_limited(run *current, const char *key, double value, const double limits[SCENE_KINDS]) {
    double limit = limits[current->played->kind];
    figures_add_target(current->results, key, value, isnan(limit) ? NO_TARGET : AT_MOST, limit);
}

static void add_comparisons(run *current) {
    bool is_solo = current->played->kind == SCENE_SOLO;
    const contender *smallest = is_solo ? &vsprite_lean : current->results->rows[0].player;
    double memory = value_of(current, smallest, COLUMN_MEMORY_MB);
    add_limited(current, "cpu_vs_libvpx", ratio_to(current, &libvpx_peer, COLUMN_CPU_MS),
                (double[]){1.05, NAN, NAN});
    add_limited(current, "cpu_vs_ffmpeg", ratio_to(current, &ffmpeg_peer, COLUMN_CPU_MS),
                (double[]){NAN, 0.5, 0.05});
    figures_add(current->results, "cpu_vs_ffmpeg_planes",
                ratio_to(current, &ffmpeg_planes_peer, COLUMN_CPU_MS));
    add_limited(current, "memory_mb", memory, (double[]){11, 6, NAN});
    add_limited(current, "memory_vs_sheets", memory / value_of(current, &sheets_peer, COLUMN_MEMORY_MB),
                (double[]){NAN, NAN, 0.8});
    add_limited(current, "draw_calls", (double)current->speeds[0].draw_calls, (double[]){NAN, NAN, 8});
    figures_add_target(current->results, "allocations", (double)current->speeds[0].allocations, AT_MOST, 0);
}

static void add_solo_figures(run *current) {
    figures *results = current->results;
    double libvpx_wall_ms = current->speeds[row_of(current, &libvpx_peer)].wall_ms;
    composite_cost cost = measure_composite_cost(current->played);
    figures_add_target(results, "throughput_vs_libvpx", libvpx_wall_ms / current->undrawn_wall_ms, AT_LEAST,
                       1.5);
    figures_add_target(results, "cpu_composite_vs_libyuv", cost.ours_ms / cost.libyuv_ms, AT_MOST, 1.1);
    figures_add(results, "cpu_composite_ms", cost.ours_ms);
    figures_add(results, "libyuv_composite_ms", cost.libyuv_ms);
    figures_add(results, "first_clip_memory_mb",
                (double)current->footprints[row_of(current, &vsprite_lean)].scene_bytes / MB);
}

static void add_crowd_figures(run *current) {
    scene larger = *current->played;
    larger.sprite_count *= 10;
    double update_ms[2] = {INFINITY, INFINITY};
    double total_ms[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * current->options.rounds; i++) {
        update_cost cost = measure_update_cost((stage){i % 2 ? &larger : current->played, &vsprite_planes});
        update_ms[i % 2] = fmin(update_ms[i % 2], cost.update_ms);
        total_ms[i % 2] = fmin(total_ms[i % 2], cost.update_and_draw_ms);
    }
    figures_add_target(current->results, "update_cost_10x", update_ms[1] / update_ms[0], AT_MOST, 12);
    figures_add(current->results, "update_and_draw_cost_10x", total_ms[1] / total_ms[0]);
    figures_add(current->results, "default_draw_calls",
                (double)current->speeds[row_of(current, &vsprite_default)].draw_calls);
}

static void add_latencies(run *current) {
    figures *results = current->results;
    bool is_battle = current->played->kind == SCENE_BATTLE;
    double seconds = current->options.seconds > 0 ? current->options.seconds : is_battle ? 30 : 5;
    real_time loop = measure_real_time(stage_of(current, 0), seconds);
    spread seeks = measure_seeks(stage_of(current, 0));
    add_limited(current, "late_frames", (double)loop.late_frames, (double[]){NAN, 0, NAN});
    figures_add(results, "real_time_seconds", seconds);
    figures_add(results, "missed_ticks", (double)loop.missed_ticks);
    figures_add(results, "real_time_allocations", (double)loop.allocations);
    if (is_battle) {
        figures_add(results, "segment_switches", (double)loop.switches);
        figures_add(results, "kept_ready_mb", (double)loop.cache_bytes / MB);
    }
    figures_add(results, "update_median_ms", loop.update.median_ms);
    figures_add(results, "update_worst_ms", loop.update.worst_ms);
    figures_add(results, "seek_median_ms", seeks.median_ms);
    figures_add(results, "seek_worst_ms", seeks.worst_ms);
}

static void add_counts(run *current) {
    figures *results = current->results;
    const speed *timed = &current->speeds[0];
    figures_add(results, "sprites", current->played->sprite_count);
    figures_add(results, "decodes_per_frame", (double)timed->decodes / (double)timed->frames);
    figures_add(results, "uploaded_mb_per_frame", (double)timed->uploaded_bytes / MB / (double)timed->frames);
    figures_add(results, "gl_calls", (double)timed->gl_calls);
    figures_add(results, "counted_engine_mb", (double)current->footprints[0].engine_bytes / MB);
    figures_add(results, "counted_texture_mb", (double)current->footprints[0].texture_bytes / MB);

    int shares = current->played->kind == SCENE_BATTLE ? current->played->clip_count : 1;
    double megapixels = (double)sheets_trimmed_pixels(current->played) / MB / shares;
    figures_add(results, "sheets_rgba8_mb", megapixels * 4);
    figures_add(results, "sheets_rgba4444_mb", megapixels * 2);
    figures_add(results, "sheets_one_byte_mb", megapixels);
}

void run_scene(const scene *played, run_options options, figures *results) {
    *results = (figures){.scene_name = scene_names[played->kind]};
    run current = {.played = played, .options = options, .results = results};
    measure_contenders(&current);
    add_comparisons(&current);
    if (played->kind == SCENE_SOLO) {
        add_solo_figures(&current);
    } else if (played->kind == SCENE_CROWD) {
        add_crowd_figures(&current);
    }
    add_latencies(&current);
    add_counts(&current);
}
