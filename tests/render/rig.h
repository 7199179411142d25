/* The renderer with no GPU. Its executor checks each command, and keeps one channel of each texture. The
 * clips are grey boxes whose level tells their frame, so a draw need only carry the level at a picture's
 * centre. */
#ifndef VSP_TESTS_RENDER_RIG_H
#define VSP_TESTS_RENDER_RIG_H

#include <vsprite/render.h>

#include "support/clip.h"
#include "support/test.h"

enum {
    FRAME_NS = 33333334,
    MAX_TEXTURES = 4096
};

typedef struct rig_texture {
    vsp_texture_format format;
    int width, height;
    uint8_t *levels; /**< Y, or green. NULL if there is no such texture. */
    bool was_drawn_from, was_drawn_to;
} rig_texture;

typedef struct test_rig {
    vsp_engine *engine;
    vsp_renderer *renderer;
    vsp_render_abilities abilities;
    vsp_error error;
    rig_texture textures[MAX_TEXTURES];
    int64_t allocations, allocated_bytes;
    int64_t failing_allocation; /**< The allocation with this number, from 1, fails. */
    int refused_side;           /**< Unless 0, a texture with a side this long cannot be made. */
    int textures_made, uploads_after_draws;
    int screen_level; /**< What the last draw to the screen showed. */
} test_rig;

extern test_rig rig;
extern const vsp_render_abilities rig_with_shaders;

#define assert_done(call)                                                                                    \
    do {                                                                                                     \
        if (!(call)) {                                                                                       \
            fail_msg("%s: %s", #call, rig.error.message);                                                    \
        }                                                                                                    \
    } while (0)

/** The engine is in exact mode, and has no workers. Afterwards no byte may be left. */
int rig_open(void **state);
int rig_close(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)

/** Replaces the renderer. NULL abilities are those with shaders. */
void rig_start(const vsp_render_abilities *abilities, const vsp_render_options *options);

/** Forgets every texture, as a lost context does. */
void rig_lose_context(void);

/** A box whose size swings by a sixth of the canvas, as a character's bounds do. */
test_clip *rig_build_box(int width, int height, int frames);

/** The engine frees it. */
vsp_clip *rig_open_clip(const test_clip *built, vsp_cache_policy cache);
vsp_clip *rig_open_box(int side, int frames, vsp_cache_policy cache);

/** A player that loops for ever from `frame`. */
vsp_player *rig_loop(vsp_clip *clip, int frame);

void rig_run(const vsp_commands *list);

/** Each runs its list. A step is an update of the engine by a frame, and one of the renderer. */
bool rig_try_update(void);
void rig_step(int count);
vsp_commands rig_flush(void);

vsp_render_stats rig_stats(void);
vsp_stats rig_engine_stats(void);
int64_t rig_bytes_uploaded_in(int steps);

/** The frame that the batch draws for a player, or -1 if none. */
int rig_drawn_frame(const vsp_player *player);
void assert_draws_its_frame(const vsp_player *player);

#endif
