/* Streams any bytes, and then changes them and fails reads under a player and a demuxer. The input's last
 * bytes choose how. */
#include <vsprite/private/sound.h>

#include "fuzz/harness.h"
#include "support/reader.h"
#include "support/repeat.h"

enum {
    MOVE_COUNT = 8,
    PACKETS_PER_MOVE = 20
};

static void read_sound(vsp_demuxer *demuxer, int64_t time_ns) {
    vsp_demuxer_seek(demuxer, time_ns);
    vsp_audio_packet packet;
    for (int at = 0;
         at < PACKETS_PER_MOVE && vsp_demuxer_read(demuxer, VSP_FOREVER, &packet) == VSP_DEMUX_PACKET; at++) {
        volatile uint8_t last = packet.size_bytes > 0 ? packet.data[packet.size_bytes - 1] : 0;
        (void)last;
    }
}

static void play(vsp_engine *engine, vsp_clip *clip, test_reader *reader, uint8_t *bytes,
                 const uint8_t *moves) {
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_demuxer *demuxer = vsp_demuxer_create(clip, 0, NULL);
    EXPECT(vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER, .reverse = moves[0] & 1), NULL));
    for (const uint8_t *move = moves; move < moves + MOVE_COUNT; move++) {
        int32_t frame = (*move >> 2) % vsp_clip_get_info(clip)->frame_count;
        vsp_atomic_store(&reader->is_failing, (*move & 3) == 0);
        if ((*move & 3) == 1) {
            bytes[(size_t)(move[0] << 8 | move[-1]) % reader->size] ^= move[-2];
        }
        vsp_player_seek(player, frame);
        vsp_error error;
        if (vsp_player_wait(player, VSP_FOREVER, &error)) {
            static uint8_t pixels[48 * 48 * 4];
            EXPECT(vsp_player_get_view(player)->frame->index == frame);
            vsp_player_composite(player, pixels, 48, 48, sizeof pixels / 48, NULL, NULL);
        } else {
            EXPECT(error.code == VSP_ERROR_DAMAGED || error.code == VSP_ERROR_SYSTEM);
        }
        vsp_engine_update(engine, vsp_clip_get_frame_time(clip, 1));
        EXPECT(vsp_player_get_subtitle(player, NULL) != NULL);
        read_sound(demuxer, vsp_clip_get_frame_time(clip, frame));
    }
    vsp_demuxer_destroy(demuxer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < MOVE_COUNT + 2) {
        return 0;
    }
    test_bytes file = {0};
    test_bytes_append(&file, data, size);
    test_repeat_seal(file.data, size);
    test_reader reader = {.data = file.data, .size = size, .most_bytes = size % 3 * 50};
    vsp_engine *engine = fuzz_engine_create(size % 2 ? VSP_NO_CACHE : 0);
    vsp_error error = {0};
    vsp_clip *clip =
        test_stream(engine, &reader, &VSP_CLIP_OPTIONS(.read_ahead_bytes = 1 + size % 7 * 400), &error);
    if (fuzz_check(clip, &error)) {
        play(engine, clip, &reader, file.data, data + size - MOVE_COUNT);
    }
    vsp_engine_destroy(engine);
    EXPECT(vsp_atomic_load(&reader.closes) == (clip != NULL));
    test_bytes_free(&file);
    return 0;
}
