/* An engine whose decoding a test controls, with small clips whose frames carry their own numbers. */
#ifndef VSP_TESTS_ENGINE_STAGE_H
#define VSP_TESTS_ENGINE_STAGE_H

#include <vsprite/vsprite.h>

#include "support/test.h"

/* The clips play at 25 frames a second. */
#define FRAME_NS INT64_C(40000000)

enum {
    FILM_WIDTH = 64,
    FILM_HEIGHT = 48,
    FILM_FRAME_BYTES = FILM_WIDTH * FILM_HEIGHT * 5 / 2,
    BOX_SIZE = 16,
    BOX_TOP = 16,
    ALL_STEPS = 1000000
};

/** Frame n is a solid grey box at box_left(n) on a clear ground. Its grey tells n, up to 69. */
typedef struct film {
    int32_t frames;
    int32_t key_interval; /* 0: only the first. */
    bool lean, vp8, ntsc;
} film;

static inline int32_t box_left(int32_t frame) {
    return 2 * (frame % 24);
}

struct test_clip *build_film(film spec);

/** The file's bytes, which are made once and last until the program ends. */
const void *film_bytes(film spec, size_t *size_bytes);

/** A `request_job` that adds 1 to the int32_t at `user`. */
void count_job(void *user, vsp_engine *engine);

/** An engine that decodes only in waits and in run_steps. */
vsp_engine *open_stage(int64_t cache_budget_bytes);

/** Each clip has the segments "land" (frames 0 to 9), "idle" (10 to 19) and "attack" (20 to 29) that it has
 *  room for, and the events "step" (frame 12) and "hit" (25). */
vsp_clip_options film_options(film spec, vsp_cache_policy cache);
vsp_clip *open_film(vsp_engine *engine, film spec, vsp_cache_policy cache);

/** A player with its first frame on show, playing if `options` is not NULL. */
vsp_player *start_player(vsp_clip *clip, const char *segment, const vsp_play_options *options);

/** Decodes up to that many frames. */
void run_steps(vsp_engine *engine, int32_t steps);

/** What happens between two of the game's frames: some decoding, then an update. */
void tick(vsp_engine *engine, int32_t steps, int64_t elapsed_ns);

/** The number painted on the frame on show, checked against its index and its bounds; -1 for none. */
int32_t shown(const vsp_player *player);

vsp_stats stats_of(vsp_engine *engine);
vsp_player_status status_of(const vsp_player *player);

/** Empties the player's events into text such as "started idle, step, looped idle". */
const char *events_of(vsp_player *player);

#define LOOP (&VSP_PLAY(.loops = VSP_FOREVER))
#define ONCE (&VSP_PLAY(.loops = 1))

#endif
