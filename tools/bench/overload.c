#include "overload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RATIONED_SPRITES = 20,
    MAX_SPRITES = 400,
    BUDGET_SPRITES = 100,
    BUDGET_PLAYERS = 25, /* The budget is what so many players cost. */
    TICKS_PER_SECOND = 60
};

typedef struct trial {
    const scene *played;
    int sprites, ticks;
    double share; /* Of the decodes that are needed. 0: threads decode, in real time. */
    bool has_budget;

    int64_t pictures, fewest_pictures, decodes, worst_trail;
    int64_t budget_bytes, grown_bytes;
    double update_worst_ms;
} trial;

typedef struct troupe {
    vsp_engine *engine;
    vsp_player *players[MAX_SPRITES];
    uint64_t serials[MAX_SPRITES];
    int64_t pictures[MAX_SPRITES];
} troupe;

static void ignore_job(void *user, vsp_engine *engine) {
    (void)user;
    (void)engine;
}

static int64_t decodes_of(vsp_engine *engine) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(engine, &stats);
    return stats.decodes;
}

/* Each sprite has a clip of its own, so that none shares a decode. */
static void open_troupe(troupe *all, trial *result) {
    vsp_error error;
    all->engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.request_job = result->share > 0 ? ignore_job : NULL), &error);
    require(all->engine, &error);
    for (int sprite = 0; sprite < result->sprites; sprite++) {
        char path[PATH_MAX];
        scene_path(result->played, sprite % result->played->clip_count, ".webm", path);
        vsp_clip *clip =
            vsp_clip_open_file(all->engine, path, &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER), &error);
        require(clip, &error);
        if (result->has_budget && sprite == 0) {
            result->budget_bytes = BUDGET_PLAYERS * vsp_clip_get_info(clip)->player_bytes;
            vsp_engine_set_memory_budget(all->engine, result->budget_bytes);
        }
        vsp_player *player = all->players[sprite] = vsp_player_create(clip, NULL, &error);
        require(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &error), &error);
        vsp_player_seek(player, sprite * 7 % result->played->frame_count);
    }
}

static void count_pictures(troupe *all, trial *result) {
    for (int sprite = 0; sprite < result->sprites; sprite++) {
        const vsp_view *view = vsp_player_get_view(all->players[sprite]);
        vsp_player_status status = {.size = sizeof status};
        vsp_player_get_status(all->players[sprite], &status);
        all->pictures[sprite] += view->serial != all->serials[sprite];
        all->serials[sprite] = view->serial;
        int64_t trail =
            view->frame ? (status.frame - view->frame->index + status.frame_count) % status.frame_count : 0;
        result->worst_trail = trail > result->worst_trail ? trail : result->worst_trail;
    }
}

static void play(troupe *all, trial *result, int64_t resident_before) {
    int64_t due_ns = clock_ns(CLOCK_MONOTONIC);
    int64_t first_decodes = decodes_of(all->engine);
    for (int tick = 1; tick <= result->ticks; tick++) {
        int64_t start_ns = clock_ns(CLOCK_MONOTONIC);
        vsp_engine_update(all->engine, TICK_NS);
        result->update_worst_ms =
            fmax(result->update_worst_ms, (double)(clock_ns(CLOCK_MONOTONIC) - start_ns) / 1e6);
        count_pictures(all, result);
        double ration = result->share * result->sprites * tick / TICKS_PER_FRAME;
        while ((double)(decodes_of(all->engine) - first_decodes) < ration &&
               vsp_engine_decode(all->engine, 0)) {
        }
        if (result->share == 0) {
            due_ns += TICK_NS;
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME,
                            &(struct timespec){due_ns / 1000000000, due_ns % 1000000000}, NULL);
        }
        int64_t grown_bytes = result->has_budget ? untrimmed_resident_bytes() - resident_before : 0;
        result->grown_bytes = grown_bytes > result->grown_bytes ? grown_bytes : result->grown_bytes;
    }
    result->decodes = decodes_of(all->engine) - first_decodes;
}

/* The first pass only lets the sprites settle. */
static void run_trial(void *argument) {
    trial *result = argument;
    static troupe all;
    int64_t resident_before = resident_bytes();
    open_troupe(&all, result);
    for (int pass = 0; pass < 2; pass++) {
        result->worst_trail = 0;
        result->update_worst_ms = 0;
        for (int sprite = 0; sprite < result->sprites; sprite++) {
            all.pictures[sprite] = 0;
        }
        play(&all, result, resident_before);
    }
    result->fewest_pictures = INT64_MAX;
    for (int sprite = 0; sprite < result->sprites; sprite++) {
        result->pictures += all.pictures[sprite];
        if (all.pictures[sprite] < result->fewest_pictures) {
            result->fewest_pictures = all.pictures[sprite];
        }
    }
    vsp_engine_destroy(all.engine);
}

static trial measure(trial setup) {
    run_in_child(run_trial, &setup, sizeof setup);
    return setup;
}

static double frames_a_second(const trial *result, double pictures) {
    return pictures * TICKS_PER_SECOND / result->ticks;
}

void run_overload(const scene *played, run_options options, figures *results) {
    static const struct {
        const char *key;
        double share;
    } shares[] = {{"fps_at_100_percent", 1},
                  {"fps_at_90_percent", 0.9},
                  {"fps_at_50_percent", 0.5},
                  {"fps_at_25_percent", 0.25}};
    *results = (figures){.scene_name = scene_names[played->kind]};
    int ticks = (int)ceil((options.seconds > 0 ? options.seconds : 4) * TICKS_PER_SECOND);
    double least = INFINITY;
    int64_t worst_trail = 0;
    for (int at = 0; at < COUNT_OF(shares); at++) {
        trial result =
            measure((trial){played, RATIONED_SPRITES, 4 * TICKS_PER_SECOND, .share = shares[at].share});
        figures_add(results, shares[at].key,
                    frames_a_second(&result, (double)result.pictures / result.sprites));
        double capacity = shares[at].share * TICKS_PER_SECOND / TICKS_PER_FRAME;
        least = fmin(least, frames_a_second(&result, (double)result.fewest_pictures) / capacity);
        worst_trail = result.worst_trail > worst_trail ? result.worst_trail : worst_trail;
    }
    figures_add(results, "shown_vs_capacity", least);
    figures_set_target(results, "shown_vs_capacity", AT_LEAST, 0.85);
    figures_add(results, "worst_trail_frames", (double)worst_trail);

    trial swamped = measure((trial){played, MAX_SPRITES, .ticks = ticks});
    figures_add(results, "real_time_fps",
                frames_a_second(&swamped, (double)swamped.pictures / swamped.sprites));
    figures_add(results, "real_time_shown_vs_decoded", (double)swamped.pictures / (double)swamped.decodes);
    figures_set_target(results, "real_time_shown_vs_decoded", AT_LEAST, 0.85);
    figures_add(results, "update_worst_ms", swamped.update_worst_ms);

    trial bounded = measure((trial){played, BUDGET_SPRITES, .ticks = ticks, .has_budget = true});
    figures_add(results, "budget_mb", (double)bounded.budget_bytes / 1e6);
    figures_add(results, "growth_vs_budget", (double)bounded.grown_bytes / (double)bounded.budget_bytes);
    figures_set_target(results, "growth_vs_budget", AT_MOST, 1.2);
    figures_add(results, "budget_fps", frames_a_second(&bounded, (double)bounded.pictures / bounded.sprites));
}
