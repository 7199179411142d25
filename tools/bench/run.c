#include "run.h"

#include "crowd_cost.h"
#include "measure.h"
#include "measure_ours.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MB 1e6

typedef struct run run;

typedef struct target {
    const char *key;
    goal goal;
    double limit;
} target;

/** What a scene measures. Both lists end with a zero. */
typedef struct plan {
    const contender *ours[4]; /* The scene's own figures are those of the first: the defaults. */
    void (*add_figures)(run *current);
    target targets[12];
} plan;

static const contender *const peers[] = {&libvpx_peer, &ffmpeg_peer, &ffmpeg_planes_peer, &hap_peer,
                                         &sheets_peer};

struct run {
    const plan *planned;
    const scene *played;
    run_options options;
    figures *results;
    speed speeds[MAX_ROWS]; /* By row. */
    footprint footprints[MAX_ROWS];
    double undrawn_wall_ms;
};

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

static double ratio_of(const run *current, const contender *ours, const contender *peer, column wanted) {
    return value_of(current, ours, wanted) / value_of(current, peer, wanted);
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

/* For each further clip in a scene of one, for each clip in `battle`, and for the whole `crowd`. */
static double memory_mb(const scene *played, const footprint *measured) {
    if (scene_has_one_clip(played)) {
        return (double)measured->further_clip_bytes / MB;
    }
    return (double)measured->scene_bytes / MB / (played->kind == SCENE_BATTLE ? played->clip_count : 1);
}

static void fill_row(run *current, int number, const uint8_t *reference) {
    const speed *timed = &current->speeds[number];
    const footprint *measured = &current->footprints[number];
    row *line = &current->results->rows[number];
    bool draws = line->player->draws;
    char encoded[80];
    const char *played = line->player->options;
    scene_file_options(current->played, line->player->suffix, encoded, sizeof encoded);
    snprintf(line->options, sizeof line->options, "%s%s%s", encoded, played ? "; " : "",
             played ? played : "");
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
    for (const contender *const *ours = current->planned->ours; *ours; ours++) {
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

static void add_comparisons(run *current) {
    figures *results = current->results;
    const contender *ours = &vsprite_default;
    figures_add(results, "cpu_vs_libvpx", ratio_of(current, ours, &libvpx_peer, COLUMN_CPU_MS));
    figures_add(results, "cpu_vs_ffmpeg", ratio_of(current, ours, &ffmpeg_peer, COLUMN_CPU_MS));
    figures_add(results, "cpu_vs_ffmpeg_planes", ratio_of(current, ours, &ffmpeg_planes_peer, COLUMN_CPU_MS));
    figures_add(results, "memory_mb", value_of(current, ours, COLUMN_MEMORY_MB));
    figures_add(results, "memory_vs_sheets", ratio_of(current, ours, &sheets_peer, COLUMN_MEMORY_MB));
    figures_add(results, "driver_vs_sheets", ratio_of(current, ours, &sheets_peer, COLUMN_DRIVER_MS));
    if (scene_has_one_clip(current->played)) {
        double first = (double)current->footprints[0].scene_bytes / MB;
        figures_add(results, "first_clip_memory_mb", first);
        figures_add(results, "first_clip_less_file_mb", first - value_of(current, ours, COLUMN_FILE_MB));
    }
    figures_add(results, "draw_calls", (double)current->speeds[0].draw_calls);
    figures_add(results, "allocations", (double)current->speeds[0].allocations);
}

static void add_solo_figures(run *current) {
    figures *results = current->results;
    double libvpx_wall_ms = current->speeds[row_of(current, &libvpx_peer)].wall_ms;
    composite_cost cost = measure_composite_cost(current->played);
    figures_add(results, "throughput_vs_libvpx", libvpx_wall_ms / current->undrawn_wall_ms);
    figures_add(results, "cpu_composite_vs_libyuv", cost.ours_ms / cost.libyuv_ms);
    figures_add(results, "cpu_composite_ms", cost.ours_ms);
    figures_add(results, "libyuv_composite_ms", cost.libyuv_ms);
    footprint half =
        measure_footprint((stage){current->played, &vsprite_at_half_density}, allocate_shared(SCREEN_BYTES));
    figures_add(results, "half_density_memory_mb", (double)half.scene_bytes / MB);
}

static void add_crowd_figures(run *current) {
    scene larger = *current->played;
    larger.sprite_count *= 10;
    double update_ms[2] = {INFINITY, INFINITY};
    double total_ms[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * current->options.rounds; i++) {
        update_cost cost = measure_update_cost((stage){i % 2 ? &larger : current->played, &vsprite_default});
        update_ms[i % 2] = fmin(update_ms[i % 2], cost.update_ms);
        total_ms[i % 2] = fmin(total_ms[i % 2], cost.update_and_draw_ms);
    }
    figures_add(current->results, "update_cost_10x", update_ms[1] / update_ms[0]);
    figures_add(current->results, "update_and_draw_cost_10x", total_ms[1] / total_ms[0]);
    crowd_cost cost = measure_crowd_cost(current->played);
    figures_add(current->results, "sprite_cost_50x", cost.ratio);
    figures_add(current->results, "sprite_cost_ns", cost.small_ns);
    figures_add(current->results, "sprite_cost_50x_ns", cost.large_ns);
    figures_add(current->results, "compact_psnr_loss_db",
                value_of(current, &vsprite_default, COLUMN_PSNR_DB) -
                    value_of(current, &vsprite_compact, COLUMN_PSNR_DB));
    figures_add(current->results, "compact_memory_vs_sheets",
                ratio_of(current, &vsprite_compact, &sheets_peer, COLUMN_MEMORY_MB));
    figures_add(current->results, "compact_driver_vs_sheets",
                ratio_of(current, &vsprite_compact, &sheets_peer, COLUMN_DRIVER_MS));
}

static void add_latencies(run *current) {
    figures *results = current->results;
    bool is_battle = current->played->kind == SCENE_BATTLE;
    double seconds = current->options.seconds > 0 ? current->options.seconds : is_battle ? 30 : 5;
    real_time loop = measure_real_time(stage_of(current, 0), seconds);
    spread seeks = measure_seeks(stage_of(current, 0));
    figures_add(results, "late_frames", (double)loop.late_frames);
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

static const plan plans[SCENE_KINDS] = {
    [SCENE_SOLO] = {.ours = {&vsprite_default, &vsprite_cpu},
                    .add_figures = add_solo_figures,
                    .targets = {{"cpu_vs_ffmpeg", AT_MOST, 0.5},
                                {"first_clip_memory_mb", AT_MOST, 4.5},
                                {"half_density_memory_mb", AT_MOST, 4.5},
                                {"memory_mb", AT_MOST, 7.5},
                                {"cpu_vs_libvpx", AT_MOST, 1.05},
                                {"throughput_vs_libvpx", AT_LEAST, 1.5},
                                {"cpu_composite_vs_libyuv", AT_MOST, 1.1}}},
    [SCENE_CRISP] = {.ours = {&vsprite_default, &vsprite_cpu},
                     .targets = {{"cpu_vs_ffmpeg", AT_MOST, 0.8}, {"first_clip_less_file_mb", AT_MOST, 8.5}}},
    [SCENE_BATTLE] = {.ours = {&vsprite_default, &vsprite_cpu},
                      .targets = {{"cpu_vs_ffmpeg", AT_MOST, 0.35},
                                  {"memory_mb", AT_MOST, 4.5},
                                  {"late_frames", AT_MOST, 0}}},
    [SCENE_CROWD] = {.ours = {&vsprite_default, &vsprite_compact, &vsprite_cpu},
                     .add_figures = add_crowd_figures,
                     .targets = {{"cpu_vs_ffmpeg", AT_MOST, 0.05},
                                 {"memory_vs_sheets", AT_MOST, 0.8},
                                 {"driver_vs_sheets", AT_MOST, 2.5},
                                 {"compact_memory_vs_sheets", AT_MOST, 0.4},
                                 {"compact_driver_vs_sheets", AT_MOST, 6},
                                 {"compact_psnr_loss_db", AT_MOST, 1},
                                 {"sprite_cost_50x", AT_MOST, 1.2},
                                 {"draw_calls", AT_MOST, 8},
                                 {"update_cost_10x", AT_MOST, 12}}},
};

void run_scene(const scene *played, run_options options, figures *results) {
    const plan *planned = &plans[played->kind];
    *results = (figures){.scene_name = scene_names[played->kind]};
    run current = {.planned = planned, .played = played, .options = options, .results = results};
    measure_contenders(&current);
    add_comparisons(&current);
    if (planned->add_figures) {
        planned->add_figures(&current);
    }
    add_latencies(&current);
    add_counts(&current);
    figures_set_target(results, "allocations", AT_MOST, 0);
    for (const target *wanted = planned->targets; wanted->key; wanted++) {
        figures_set_target(results, wanted->key, wanted->goal, wanted->limit);
    }
}
