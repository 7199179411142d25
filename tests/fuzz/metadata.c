/* Puts the input into a sound clip, where it always gets as far as the metadata. Input that starts with a
 * digit is the texts of our tags, with a zero byte between them. Any other is elements of the segment. */
#include "fuzz/harness.h"

#include <string.h>

static const char *const NAMES[] = {
    "VSPRITE_VERSION",    "VSPRITE_CANVAS",     "VSPRITE_TRIM",       "VSPRITE_PIVOT",
    "VSPRITE_FRAME_RATE", "VSPRITE_ALPHA_MODE", "VSPRITE_ALPHA_SNAP", "VSPRITE_EVENTS",
    "VSPRITE_MASKS",      "VSPRITE_SLOTS",      "VSPRITE_LOOPS",      "VSPRITE_FRAME_COUNT",
    "VSPRITE_LIGHT",      "VSPRITE_POINTS",     "VSPRITE_BOXES",      "VSPRITE_STORED_SIZE"};
enum {
    NAME_COUNT = sizeof NAMES / sizeof NAMES[0]
};

static void mux_with(test_clip *built, const uint8_t *data, size_t size) {
    test_tag tags[NAME_COUNT + 1] = {0};
    test_bytes texts = {0};
    built->layout.segment_extra.size = 0;
    if (size > 0 && data[0] >= '0' && data[0] <= '9') {
        test_bytes_append(&texts, data, size);
        test_bytes_append(&texts, "", 1);
        for (size_t i = 0, offset = 0; i < NAME_COUNT && offset < size; i++) {
            tags[i] = (test_tag){NAMES[i], (const char *)texts.data + offset};
            offset += strlen(tags[i].text) + 1;
        }
    } else {
        test_bytes_append(&built->layout.segment_extra, data, size);
    }
    built->spec.tags = tags;
    test_clip_mux(built);
    built->spec.tags = NULL;
    test_bytes_free(&texts);
}

static void play_segments(vsp_clip *clip) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    EXPECT(player != NULL);
    if (fuzz_dress(player, info) && vsp_player_wait(player, VSP_FOREVER, NULL)) {
        uint8_t pixels[24][24][4];
        EXPECT(vsp_player_composite(player, pixels, 24, 24, sizeof pixels[0], NULL, NULL));
    }
    for (int32_t i = 0; i < info->segment_count; i++) {
        EXPECT(vsp_player_play(player, info->segments[i].name, NULL, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static test_clip *built;
    static const vsp_segment SEGMENT = {"idle", 0, 1, 0};
    static const vsp_clip_event EVENT = {"step", 0};
    if (!built) {
        built = TEST_CLIP(.width = 16, .height = 16);
    }
    mux_with(built, data, size);
    vsp_engine *engine = fuzz_engine_create(0);
    vsp_clip *clip = fuzz_open(engine, built->file.data, built->file.size,
                               &VSP_CLIP_OPTIONS(.alpha_snap = (int32_t)(size % 128), .segments = &SEGMENT,
                                                 .segment_count = 1, .events = &EVENT, .event_count = 1));
    if (clip) {
        play_segments(clip);
    }
    vsp_engine_destroy(engine);
    return 0;
}
