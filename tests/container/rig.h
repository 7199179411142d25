/* One built clip, opened and played through the public API. Each test starts with an empty rig. */
#ifndef VSP_TESTS_CONTAINER_RIG_H
#define VSP_TESTS_CONTAINER_RIG_H

#include "container/elements.h"
#include "support/clip.h"
#include "support/test.h"

#define MS INT64_C(1000000)
#define SECOND INT64_C(1000000000)

typedef struct test_rig {
    test_clip *built;
    vsp_engine_options engine_options;
    vsp_clip_options clip_options;
    vsp_engine *engine;
    vsp_clip *clip;
    vsp_player *player;
    const vsp_clip_info *info;
    vsp_error error;
    int warning_count;
    char warning[512]; /* The last. */
    uint8_t *pixels;
} test_rig;

extern test_rig rig;

int rig_reset(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_reset, rig_reset)

/** Replaces the built clip. */
test_clip *rig_use(test_clip *built);
#define BUILD(...) rig_use(TEST_CLIP(__VA_ARGS__))

/** Opens the bytes on a new engine, with a paused player. Returns whether they opened. */
bool rig_try(const void *data, size_t size);

/** Muxes the built clip, which must open with no warning. */
void rig_open(void);

/** The built file, as it is, must open with one warning that holds `part`, and be refused if strict. */
void rig_open_warned(const char *part);

/** The built file, as it is, must be refused with a message that holds `part`. */
void rig_refuse(vsp_error_code code, const char *part);

/** Seeks, and waits for the frame. */
const vsp_frame *rig_show(int frame);

/** Seeks, and returns one premultiplied pixel of the canvas. */
const uint8_t *rig_pixel(int frame, int x, int y);

/** The clip must be the painter's frames from `first`, `count` of them, played forwards and backwards. */
void rig_expect_frames(int first, int count);

/** Adds a Colour element. A negative value is left out. */
void rig_tag_color(int matrix, int range);

/** Adds a track before the video's. */
void rig_add_track(int number, int type, const char *codec_id);

#define assert_near(value, expected, tolerance)                                                              \
    assert_in_range((value) + (tolerance), expected, (expected) + 2 * (tolerance))

#endif
