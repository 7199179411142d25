/* Two crowds, each with its own engine, take short turns in one process. A shared machine's speed drifts by
 * more than they differ, and so falls on both alike. */
#include "crowd_cost.h"

#include "driver.h"
#include "painter.h"

#include <stdlib.h>
#include <vsprite/gl.h>

enum {
    LARGER = 50,
    TURNS = 61,
    FRAMES_IN_TURN = 7,
    WARM_UP_LOOPS = 3,
    MOST_WARM_UP_LOOPS = 20
};

typedef struct member {
    vsp_player *player;
    float x, y;
} member;

typedef struct crowd {
    vsp_engine *engine;
    vsp_gl *gl;
    member *members;
    int count;
} crowd;

static void play_frame(const crowd *people) {
    vsp_error error;
    for (int tick = 0; tick < TICKS_PER_FRAME; tick++) {
        vsp_engine_update(people->engine, TICK_NS);
        require(vsp_gl_update(people->gl, &error), &error);
        for (const member *one = people->members; one < people->members + people->count; one++) {
            require(vsp_gl_draw(people->gl, one->player, &VSP_AT(.x = one->x, .y = one->y, .has_pivot = true),
                                &error),
                    &error);
        }
        require(vsp_gl_flush(people->gl, SCREEN_WIDTH, SCREEN_HEIGHT, &error), &error);
    }
}

static crowd gather(const scene *played, int count) {
    vsp_error error;
    crowd people = {vsp_engine_create(NULL, &error), NULL, allocate((size_t)count, sizeof(member)), count};
    require(people.engine, &error);
    vsp_engine_set_exact(people.engine, true);
    people.gl = vsp_gl_create(people.engine, driver_load, NULL, &error);
    require(people.gl, &error);
    vsp_clip *clips[MAX_CLIPS] = {0};
    for (int clip = 0; clip < played->clip_count; clip++) {
        char path[PATH_MAX];
        scene_path(played, clip, ".webm", path);
        clips[clip] = vsp_clip_open_file(people.engine, path, NULL, &error);
        require(clips[clip], &error);
    }
    for (int number = 0; number < count; number++) {
        sprite_place place = scene_place(played, number);
        vsp_player *player = vsp_player_create(clips[place.clip], NULL, &error);
        require(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &error), &error);
        vsp_player_seek(player, place.phase);
        people.members[number] = (member){player, (float)place.x, (float)place.y};
    }
    vsp_gl_stats stats = {.size = sizeof stats};
    for (int loop = 0; loop < (stats.frames_to_compress > 0 ? MOST_WARM_UP_LOOPS : WARM_UP_LOOPS); loop++) {
        for (int frame = 0; frame < played->frame_count; frame++) {
            play_frame(&people);
        }
        wait_for_other_threads();
        vsp_gl_get_stats(people.gl, &stats);
    }
    return people;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

/* The median passes over the first frames, in which the other crowd still fills the CPU's caches. */
static double take_turn(const crowd *people) {
    double times_ns[FRAMES_IN_TURN];
    for (int frame = 0; frame < FRAMES_IN_TURN; frame++) {
        int64_t start_ns = driver_free_clock_ns(CLOCK_THREAD_CPUTIME_ID);
        play_frame(people);
        times_ns[frame] = (double)(driver_free_clock_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns);
    }
    return median(times_ns, FRAMES_IN_TURN) / TICKS_PER_FRAME / people->count;
}

static void run_crowd_cost(void *argument) {
    crowd_cost *result = argument;
    driver_start();
    painter_start();
    /* Reading the thread's clock round each GL call would cost enough to flatter the ratio. */
    driver_use_clock(CLOCK_MONOTONIC);
    driver_set_rasterising(false);
    crowd small = gather(result->played, result->played->sprite_count);
    crowd large = gather(result->played, LARGER * result->played->sprite_count);
    double small_ns[TURNS];
    double large_ns[TURNS];
    double ratios[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        small_ns[turn] = take_turn(&small);
        large_ns[turn] = take_turn(&large);
        ratios[turn] = large_ns[turn] / small_ns[turn];
    }
    result->small_ns = median(small_ns, TURNS);
    result->large_ns = median(large_ns, TURNS);
    result->ratio = median(ratios, TURNS);
}

crowd_cost measure_crowd_cost(const scene *played) {
    crowd_cost result = {.played = played};
    run_in_child(run_crowd_cost, &result, sizeof result);
    return result;
}
