/* Restores a state with the input's changes in it and its checksum made good, and plays whatever is taken. */
#include <string.h>

#include "base/hash.h"
#include "fuzz/harness.h"

enum {
    HEADER_BYTES = 13,
    CHECKSUM_BYTES = 4,
    MAX_STATE_BYTES = 1024,
    FRAME_NS = 33333334
};

static vsp_clip *open_built(vsp_engine *engine, const test_clip *built) {
    static const vsp_segment segments[] = {{"a", 0, 3, 0}, {"b", 3, 1, 0}};
    static const vsp_clip_event events[] = {{"step", 1}, {"hit", 3}};
    return vsp_clip_open_memory(
        engine, built->file.data, built->file.size,
        &VSP_CLIP_OPTIONS(.segments = segments, .segment_count = 2, .events = events, .event_count = 2),
        NULL);
}

/* One with everything in it: a fade, a queue, another clip, and events. */
static size_t make_state(vsp_player *player, vsp_clip *guest, uint8_t *state) {
    vsp_player_play(player, "a", &VSP_PLAY(.loops = VSP_FOREVER, .ping_pong = true), NULL);
    vsp_player_advance(player, 7 * FRAME_NS);
    vsp_player_play(player, NULL, &VSP_PLAY(.loops = 2, .fade_ns = 9 * FRAME_NS), NULL);
    vsp_player_queue(player, "b", &VSP_PLAY(.clip = guest, .fade_ns = FRAME_NS), NULL);
    vsp_player_queue(player, "a", &VSP_PLAY(.reverse = true, .loops = VSP_FOREVER), NULL);
    vsp_player_advance(player, FRAME_NS);
    return vsp_player_save(player, state, MAX_STATE_BYTES);
}

/* Each three bytes say where, what to do, and with which byte. */
static size_t edit(uint8_t *body, size_t size, const uint8_t *edits, size_t count) {
    for (; count >= 3 && size > 1 && size < MAX_STATE_BYTES - HEADER_BYTES - CHECKSUM_BYTES;
         edits += 3, count -= 3) {
        size_t at = (size_t)(edits[0] | (edits[1] & 3) << 8) % size;
        int kind = edits[1] >> 2 & 3;
        if (kind == 0) {
            memmove(body + at + 1, body + at, size++ - at);
        } else if (kind == 1) {
            memmove(body + at, body + at + 1, --size - at);
        }
        body[at] = kind == 1 ? body[at] : edits[2];
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static test_clip *built[2];
    for (int at = 0; at < 2 && !built[at]; at++) {
        built[at] = TEST_CLIP(.width = 16, .height = 16, .frame_count = 4 + at, .paint = test_paint_flat,
                              .user = (uint8_t[]){99, 128, 128, 200});
    }
    vsp_engine *engine = fuzz_engine_create(0);
    vsp_clip *clip = open_built(engine, built[0]);
    vsp_player *player = vsp_player_create(clip, &VSP_PLAYER_OPTIONS(.event_capacity = 8), NULL);
    vsp_player_restore(player, data, size, NULL);
    uint8_t state[MAX_STATE_BYTES] = {0};
    size_t end = make_state(player, open_built(engine, built[1]), state) - CHECKSUM_BYTES;
    end = HEADER_BYTES + edit(state + HEADER_BYTES, end - HEADER_BYTES, data, size);
    uint64_t hash = vsp_hash(VSP_HASH_START, state, end);
    for (int at = 0; at < CHECKSUM_BYTES; at++) {
        state[end++] = (uint8_t)((hash ^ hash >> 32) >> 8 * at);
    }
    vsp_error error = {VSP_OK, ""};
    bool is_taken = vsp_player_restore(player, state, end, &error);
    EXPECT(is_taken == !*error.message && (is_taken || size >= 3));
    for (int64_t step_ns = FRAME_NS; is_taken && step_ns < INT64_MAX / 4096; step_ns *= 4096) {
        vsp_engine_update(engine, step_ns);
        EXPECT(vsp_player_restore(player, state, vsp_player_save(player, state, sizeof state), NULL));
        for (vsp_event event = {.size = sizeof event}; vsp_engine_poll_event(engine, &event);) {
            EXPECT(event.name && event.segment && event.clip);
        }
        vsp_player_get_entry(player, 1, NULL, NULL);
        vsp_player_set_speed(player, -2);
        vsp_player_step(player, 1);
        vsp_player_set_paused(player, false);
    }
    vsp_engine_destroy(engine);
    return 0;
}
