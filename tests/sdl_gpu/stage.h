/* What each test starts with: a device, an engine in exact mode, and a texture that stands for the screen.
 * Afterwards no byte may be left. */
#ifndef VSP_TESTS_SDL_GPU_STAGE_H
#define VSP_TESTS_SDL_GPU_STAGE_H

#include "headless_sdl_gpu.h"
#include "support/clip.h"
#include "support/test.h"

#include <SDL3/SDL.h>

enum {
    SCREEN_SIDE = 128,
    FRAME_NS = 33333334
};

#define RGBA8 SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

/** RGBA, top row first. */
typedef struct image {
    int width, height;
    uint8_t pixels[SCREEN_SIDE * SCREEN_SIDE * 4];
} image;

typedef struct test_stage {
    SDL_GPUDevice *device;
    SDL_GPUCommandBuffer *commands; /**< The one being recorded. */
    SDL_GPUTexture *screen;
    vsp_engine *engine;
    vsp_sdl_gpu *gpu;
    vsp_renderer *renderer;
    vsp_error error;
    SDL_AtomicInt allocations; /**< The engine's and SDL's. */
    int64_t allocated_bytes;
    int allocations_until_failure; /**< Of the engine's allocator. 0: none fails. */
} test_stage;

extern test_stage stage;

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

int stage_open_device(void **state);
int stage_close_device(void **state);
int stage_open(void **state);
int stage_close(void **state);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)
#define STAGE_RUN(tests) cmocka_run_group_tests(tests, stage_open_device, stage_close_device)

/** Replaces the renderer. */
void stage_start(const vsp_render_options *options);

/** A player that loops for ever, with its first frame ready. It frees `built`. */
vsp_player *stage_loop(test_clip *built, vsp_cache_policy cache);

/** Submits what was recorded, and starts another command buffer. */
void stage_submit(void);

/** Updates the engine and the renderer, `count` times by a frame. */
void stage_step(int count);
vsp_render_stats stage_stats(void);

/** Places a player's top left corner, whatever its pivot. */
#define CORNER_AT(...) (&VSP_AT(.has_pivot = true, __VA_ARGS__))
void stage_draw(const vsp_player *player, const vsp_placement *placement);

/** For a camera whose units are the screen's pixels. */
vsp_sdl_gpu_batch stage_flush(void);

SDL_GPUTexture *stage_create_target(SDL_GPUTextureFormat format, SDL_GPUSampleCount sample_count);

/** Begins a pass on the screen, which it fills with `ground`, or clears for NULL. */
SDL_GPURenderPass *stage_begin_pass(const uint8_t *ground);
void stage_render(vsp_sdl_gpu_batch batch, SDL_GPURenderPass *pass);

/** Reads the top left of a texture, as large as `result` says. */
void stage_read(SDL_GPUTexture *texture, image *result);

/** Flushes and renders onto a screen of `ground`. */
void stage_show(const uint8_t *ground, image *result);

/** The screen, filled with `ground`, or clear for NULL. */
void fill_screen(image *screen, const uint8_t *ground);

/** Blends the CPU compositor's canvas onto `screen`, as a placement with no scale or turn asks. */
void blend_on_cpu(image *screen, const vsp_player *player, const vsp_placement *placement);

static inline uint8_t *pixel_at(image *picture, int x, int y) {
    return &picture->pixels[(ptrdiff_t)4 * (y * picture->width + x)];
}

void assert_alike(const image *got, const image *expected, int tolerance);

/** Asserts that the batch draws the picture that the CPU compositor makes. */
void assert_shows_its_frame(const vsp_player *player, int tolerance);

/** A soft oval of smooth colours that moves. */
void paint_oval(const test_picture *picture, int frame, void *user);
#define OVAL_CLIP(...) TEST_CLIP(.paint = paint_oval, .lossless = true, __VA_ARGS__)

#endif
