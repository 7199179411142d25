/* Decodes and plays the sound of whatever opens, in memory or streamed. The input's last bytes choose the
 * moves. */
#include <math.h>

#include <vsprite/audio.h>

#include "fuzz/harness.h"
#include "support/reader.h"

enum {
    MOVE_COUNT = 8,
    MOST_CHANNELS = 8,
    READ_SAMPLES = 400
};

#define STRETCH_NS (50 * VSP_NS_PER_MS)
#define LOUDEST 200.0F /* Decoders give up to 8, which mixing down, resampling and fades add to. */

typedef struct tally {
    int32_t channels;
    int64_t count;
} tally;

static bool check_samples(void *user, const float *samples, int32_t count) {
    tally *total = user;
    EXPECT(count > 0);
    for (int32_t at = 0; at < count * total->channels; at++) {
        EXPECT(fabsf(samples[at]) <= LOUDEST);
    }
    total->count += count;
    return true;
}

static void decode_stretch(vsp_clip *clip, int32_t track, int32_t frame) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    int64_t start_ns = vsp_clip_get_frame_time(clip, frame);
    int64_t length_ns = VSP_MIN(STRETCH_NS, info->duration_ns - start_ns);
    tally total = {.channels = info->audio_tracks[track].channels};
    vsp_error error;
    if (vsp_audio_decode(clip, track, start_ns, start_ns + length_ns, check_samples, &total, NULL, &error)) {
        EXPECT(llabs(total.count - length_ns * info->audio_tracks[track].rate / VSP_NS_PER_SECOND) <= 1);
    } else {
        EXPECT(error.code != VSP_OK && error.code != VSP_ERROR_MEMORY && strlen(error.message) > 0);
    }
}

static void move(vsp_clip *clip, vsp_player *player, vsp_sound *sound, test_reader *reader, uint8_t choice) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    int amount = choice >> 3;
    switch (choice & 7) {
    case 0:
        vsp_player_seek(player, amount % info->frame_count);
        break;
    case 1:
        vsp_player_play(player, NULL,
                        &VSP_PLAY(.loops = VSP_FOREVER, .ping_pong = amount & 1,
                                  .frame_count = amount >> 1 & 1, .fade_ns = amount & 4 ? STRETCH_NS : 0),
                        NULL);
        break;
    case 2:
        vsp_player_queue(player, NULL, &VSP_PLAY(.frame_offset = amount % info->frame_count), NULL);
        break;
    case 3:
        vsp_player_set_speed(player, (amount - 4) / 6.0);
        break;
    case 4:
        EXPECT(vsp_sound_set_track(sound, amount % info->audio_track_count, NULL));
        break;
    case 5:
        decode_stretch(clip, amount % info->audio_track_count, amount % info->frame_count);
        break;
    case 6:
        vsp_atomic_store(&reader->is_failing, amount & 1);
        break;
    default:
        break;
    }
}

static void play(vsp_engine *engine, vsp_clip *clip, test_reader *reader, const uint8_t *moves) {
    static const int32_t rates[] = {48000, 8000, 22050, 44100};
    vsp_sound_options options =
        VSP_SOUND_OPTIONS(.rate = rates[moves[0] & 3], .channels = 1 + (moves[0] >> 2) % MOST_CHANNELS,
                          .leads = moves[0] >> 7, .language = "es-MX", .buffer_ns = STRETCH_NS);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_sound *sound = vsp_sound_create(player, &options, NULL);
    vsp_player_set_hidden(player, true); /* Pictures have targets of their own. */
    EXPECT(sound && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL));
    for (const uint8_t *choice = moves + 1; choice < moves + MOVE_COUNT; choice++) {
        static float samples[READ_SAMPLES * MOST_CHANNELS];
        vsp_engine_update(engine, READ_SAMPLES * VSP_NS_PER_SECOND / options.rate);
        vsp_sound_read(sound, samples, READ_SAMPLES);
        check_samples(&(tally){.channels = options.channels}, samples, READ_SAMPLES);
        move(clip, player, sound, reader, *choice);
    }
    vsp_sound_release(sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    test_reader reader = {.data = data, .size = size};
    vsp_engine *engine = fuzz_engine_create(0);
    vsp_clip_options options = VSP_CLIP_OPTIONS(.read_ahead_bytes = 2000);
    vsp_clip *clip =
        size % 2 ? test_stream(engine, &reader, &options, NULL) : fuzz_open(engine, data, size, &options);
    if (clip && vsp_clip_get_info(clip)->audio_track_count > 0) {
        decode_stretch(clip, 0, 0);
        play(engine, clip, &reader, data + size - MOVE_COUNT);
    }
    vsp_engine_destroy(engine);
    return 0;
}
