/* What each GL test starts with: a real context of the kind that the program's argument names, an engine in
 * exact mode, and a framebuffer that stands for the screen. Afterwards no GL error, texture or byte may be
 * left. */
#ifndef VSP_TESTS_GL_STAGE_H
#define VSP_TESTS_GL_STAGE_H

#include <glad/gl.h>

#include "gl/spy.h"
#include "headless_gl.h"
#include "support/clip.h"
#include "support/test.h"

enum {
    SCREEN_SIDE = 128,
    FRAME_NS = 33333334
};

/** RGBA, top row first. */
typedef struct image {
    int width, height;
    uint8_t pixels[SCREEN_SIDE * SCREEN_SIDE * 4];
} image;

typedef struct test_stage {
    headless_gl_api api;
    headless_gl *context;
    GLuint screen, screen_texture;
    vsp_engine *engine;
    vsp_gl *gl;
    vsp_error error;
    int64_t allocations, allocated_bytes;
    int64_t failing_allocation; /**< The allocation with this number, from 1, fails. */
} test_stage;

extern test_stage stage;

/** The two ways that pictures are stored. */
extern const vsp_gl_target both_targets[2];

#define assert_done(call)                                                                                    \
    do {                                                                                                     \
        if (!(call)) {                                                                                       \
            fail_msg("%s: %s", #call, stage.error.message);                                                  \
        }                                                                                                    \
    } while (0)

#define assert_refused(call, error_code, part)                                                               \
    do {                                                                                                     \
        assert_false(call);                                                                                  \
        assert_int_equal(stage.error.code, error_code);                                                      \
        assert_contains(stage.error.message, part);                                                          \
    } while (0)

int stage_open(void **state);
int stage_close(void **state);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)
#define STAGE_RUN(tests, argc, argv)                                                                         \
    (stage_choose_context(argc, argv), cmocka_run_group_tests(tests, NULL, NULL))
void stage_choose_context(int argc, char **argv);

/** Replaces the context with a new one, as after a loss. */
void stage_replace_context(void);

void stage_add_depth_and_stencil(void);

/** Replaces the renderer. */
void stage_start(const vsp_gl_options *options);

/** Opens a clip, which the engine frees, and frees `built`. */
vsp_clip *stage_open_clip(test_clip *built, const vsp_clip_options *options);

/** A stopped player with its first frame ready. */
vsp_player *stage_show(test_clip *built);
vsp_player *stage_show_flat(int width, int height, const uint8_t planes[4]);

/** A player that loops for ever from `frame`. */
vsp_player *stage_loop(vsp_clip *clip, int frame);

/** Updates the engine and the renderer, `count` times by a frame. */
void stage_step(int count);
void stage_update(void);
vsp_gl_stats stage_stats(void);

/** Places a player's top left corner, whatever its pivot. */
#define CORNER_AT(...) (&VSP_AT(.has_pivot = true, __VA_ARGS__))
void stage_draw(const vsp_player *player, const vsp_gl_placement *placement);

/** Binds the screen, and fills it with a grey of this alpha. */
void stage_clear(float level, float alpha);
/** Flushes the batch onto the screen, and reads that. */
void stage_flush(image *result);
void stage_read_screen(image *result);

/** A player's canvas: from its render target, from vsp_gl_render_to, and from the CPU compositor. */
void read_target(const vsp_player *player, image *result);
void read_rendered(const vsp_player *player, image *result);
void read_cpu(const vsp_player *player, image *result);

/** Each of a clip's frames from the CPU compositor, by a clip of its own. */
void stage_remember_frames(const test_clip *built, image *frames, int count);

static inline const uint8_t *pixel_at(const image *picture, int x, int y) {
    return &picture->pixels[4 * (y * picture->width + x)];
}

void assert_pixel(const image *picture, int x, int y, const int expected[4], int tolerance);
#define RGBA(...) ((const int[]){__VA_ARGS__})
void assert_alike(const image *got, const image *expected, int tolerance);

/** Asserts that the GPU has the picture that the CPU compositor makes, in the target if there is one. */
void assert_shows_its_frame(const vsp_player *player);

/** The tags of a clip whose colour may be brighter than its alpha. */
extern const test_tag light_tags[];

/** A soft disc of smooth colours that grows and moves. Under its clear pixels lies black. */
void paint_disc(const test_picture *picture, int frame, void *user);

#endif
