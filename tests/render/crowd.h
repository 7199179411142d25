/* A crowd of sprites on a few loops, at random phases. */
#ifndef VSP_TESTS_RENDER_CROWD_H
#define VSP_TESTS_RENDER_CROWD_H

#include "render/rig.h"

enum {
    CROWD_CLIPS = 8,
    CROWD_FRAMES = 30,
    CROWD_SPRITES = 200
};

typedef struct crowd {
    vsp_clip *clips[CROWD_CLIPS];
    vsp_player *players[CROWD_SPRITES];
} crowd;

static inline crowd gather_crowd(int width, int height) {
    crowd people;
    uint64_t seed = 1;
    test_clip *built = rig_build_box(width, height, CROWD_FRAMES);
    for (int i = 0; i < CROWD_CLIPS; i++) {
        people.clips[i] = rig_open_clip(built, VSP_CACHE_AUTO);
    }
    test_clip_free(built);
    for (int i = 0; i < CROWD_SPRITES; i++) {
        people.players[i] = rig_loop(people.clips[i % CROWD_CLIPS], random_below(&seed, CROWD_FRAMES));
    }
    return people;
}

static inline void disperse_crowd(const crowd *people) {
    for (int i = 0; i < CROWD_SPRITES; i++) {
        vsp_player_destroy(people->players[i]);
    }
    for (int i = 0; i < CROWD_CLIPS; i++) {
        vsp_clip_release(people->clips[i]);
    }
}

/** Plays one lap, in which each sprite must draw each frame with no decode and no upload. Returns the size of
 *  the frames as RGBA8 sheets with no waste. */
static inline int64_t assert_crowd_is_settled(const crowd *people) {
    int64_t decodes = rig_engine_stats().decodes;
    int64_t sheet_bytes = 0;
    for (int frame = 0; frame < CROWD_FRAMES; frame++) {
        assert_int_equal(rig_bytes_uploaded_in(1), 0);
        vsp_rect bounds = vsp_player_get_view(people->players[0])->bounds;
        sheet_bytes += (int64_t)CROWD_CLIPS * bounds.width * bounds.height * 4;
        for (int i = 0; i < CROWD_SPRITES; i++) {
            assert_true(vsp_player_is_ready(people->players[i]));
            assert_draws_its_frame(people->players[i]);
        }
    }
    assert_int_equal(rig_engine_stats().decodes, decodes);
    return sheet_bytes;
}

static inline int count_crowds_draws(const crowd *people) {
    for (int i = 0; i < CROWD_SPRITES; i++) {
        assert_done(
            vsp_renderer_draw(rig.renderer, people->players[i], &VSP_AT(.depth = i % 13), &rig.error));
    }
    return rig_flush().command_count;
}

#endif
