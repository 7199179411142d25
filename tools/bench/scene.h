/* What is played: the clips, and where each sprite is. */
#ifndef VSP_BENCH_SCENE_H
#define VSP_BENCH_SCENE_H

#include "process.h"

#include <limits.h>

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720,
    BACKDROP_LEVEL = 128, /* A grey, which shows errors of alpha either way. */
    MAX_CLIPS = 16,
    /* The game runs at 60 Hz, and the clips at 30 frames a second. A tick is rounded up, so that the second
     * one reaches the next frame. */
    TICK_NS = 16666667,
    TICKS_PER_FRAME = 2
};

typedef enum scene_kind {
    SCENE_SOLO,
    SCENE_CRISP,
    SCENE_BATTLE,
    SCENE_CROWD,
    SCENE_OVERLOAD, /* It plays the files of the crowd. */
    SCENE_CINEMA,
    SCENE_KINDS
} scene_kind;

extern const char *const scene_names[SCENE_KINDS];

typedef struct scene {
    scene_kind kind;
    char folder[PATH_MAX];
    bool is_quick;
    int workers; /* An engine's default on this machine. */
    int first_file, clip_count, sprite_count;
    int width, height, frame_count; /* Of each clip; or in `cinema`, whose clips differ, of the last. */
    int frame_counts[MAX_CLIPS];
    /* The first frame of each of vsprite's files, without its planes, for the peer that plays those. */
    vsp_frame formats[MAX_CLIPS];
} scene;

typedef struct sprite_place {
    int clip;
    int phase; /* The frame that it starts on. */
    int x, y;  /* Where its canvas starts on the screen. */
} sprite_place;

/** Makes the scene's files if they are not there, and reads their sizes. */
void scene_open(scene *played, scene_kind kind, const char *data_folder, bool quick, bool remake);

/** One of its clips alone, for contenders that draw nothing. */
scene scene_of_clip(const scene *played, int clip);

/** A quick run's clips are so small that all would be cached, so it turns that off but for the crowd. */
static inline bool scene_has_cache(const scene *played) {
    return played->kind == SCENE_CROWD || !played->is_quick;
}

static inline bool scene_has_one_clip(const scene *played) {
    return played->kind == SCENE_SOLO || played->kind == SCENE_CRISP;
}

/** Neighbours have different clips. */
sprite_place scene_place(const scene *played, int sprite);

void scene_path(const scene *played, int clip, const char *suffix, char path[PATH_MAX]);

/** The size of all files whose names have `suffix` after the clip's number. */
int64_t scene_file_bytes(const scene *played, const char *suffix);

/** How those files were encoded, or "". */
void scene_file_options(const scene *played, const char *suffix, char *text, int size_bytes);

#endif
