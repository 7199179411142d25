/* Vorbis. A packet gives the samples from the middle of the block before it to the middle of its own. */
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/codec.h>

#include "audio/channels.h"
#include "audio/codebooks.h"
#include "audio/codec.h"
#include "base/error.h"

enum {
    HEADERS = 3
};

typedef struct vorbis {
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state synthesis;
    vorbis_block block;
    int32_t last_block_size;
} vorbis;

static ogg_packet packet_of(const uint8_t *data, size_t size_bytes) {
    return (ogg_packet){.packet = (uint8_t *)data, .bytes = (long)size_bytes, .granulepos = -1};
}

static int32_t decode(vsp_audio_decoder *decoder, const uint8_t *data, int32_t size_bytes) {
    vorbis *state = decoder->state;
    ogg_packet packet = packet_of(data, (size_t)size_bytes);
    if (vorbis_synthesis(&state->block, &packet) != 0 ||
        vorbis_synthesis_blockin(&state->synthesis, &state->block) != 0) {
        return VSP_DAMAGED_PACKET;
    }
    decoder->phase = state->last_block_size / 4;
    state->last_block_size = state->block.pcmend;

    float **planes = NULL;
    int32_t channels = decoder->track->channels;
    int32_t count = vorbis_synthesis_pcmout(&state->synthesis, &planes);
    if (count > decoder->longest_packet) {
        return VSP_DAMAGED_PACKET;
    }
    for (int32_t channel = 0; count > 0 && channel < channels; channel++) {
        const float *plane = planes[vsp_vorbis_channel(channels, channel)];
        for (int32_t at = 0; at < count; at++) {
            decoder->samples[at * channels + channel] = plane[at];
        }
    }
    vorbis_synthesis_read(&state->synthesis, count);
    return count;
}

static void reset(vsp_audio_decoder *decoder) {
    vorbis *state = decoder->state;
    vorbis_synthesis_restart(&state->synthesis);
}

static void close_vorbis(vsp_audio_decoder *decoder) {
    vorbis *state = decoder->state;
    vorbis_block_clear(&state->block);
    vorbis_dsp_clear(&state->synthesis);
    vorbis_comment_clear(&state->comment);
    vorbis_info_clear(&state->info);
}

/* They are laced as in Ogg: their count less one, and the sizes of all but the last as sums of bytes. */
static bool read_headers(vorbis *state, const uint8_t *bytes, size_t size_bytes) {
    size_t sizes[HEADERS] = {0};
    size_t at = 1;
    if (size_bytes == 0 || size_bytes > INT32_MAX || bytes[0] != HEADERS - 1) {
        return false;
    }
    for (int header = 0; header < HEADERS - 1; header++) {
        for (uint8_t part = UINT8_MAX; part == UINT8_MAX && at < size_bytes && sizes[header] < size_bytes;) {
            part = bytes[at++];
            sizes[header] += part;
        }
    }
    for (int header = 0; header < HEADERS; header++) {
        size_t size = header < HEADERS - 1 ? sizes[header] : size_bytes - at;
        ogg_packet packet = packet_of(bytes + at, size);
        packet.b_o_s = header == 0;
        if (size > size_bytes - at || (header == HEADERS - 1 && !vsp_codebooks_are_sane(&packet)) ||
            vorbis_synthesis_headerin(&state->info, &state->comment, &packet) != 0) {
            return false;
        }
        at += size;
    }
    return true;
}

bool vsp_vorbis_open(vsp_audio_decoder *decoder, vsp_error *error) {
    const vsp_audio_track *track = decoder->track;
    vorbis *state = decoder->state = vsp_audio_allocate(decoder->allocator, sizeof *state);
    if (!state) {
        return VSP_FAIL_MEMORY(error, "the Vorbis decoder");
    }
    vorbis_info_init(&state->info);
    vorbis_comment_init(&state->comment);
    decoder->close = close_vorbis;
    if (!read_headers(state, track->setup, track->setup_bytes) || state->info.channels != track->channels ||
        vorbis_synthesis_init(&state->synthesis, &state->info) != 0 ||
        vorbis_block_init(&state->synthesis, &state->block) != 0) {
        return VSP_FAIL(error, VSP_ERROR_DAMAGED, "the Vorbis track's headers are damaged");
    }
    int32_t long_block = vorbis_info_blocksize(&state->info, 1);
    decoder->longest_packet = long_block / 2;
    decoder->least_preroll_ns = decoder->preroll_ns = vsp_time_of(long_block, track->rate);
    decoder->grid = vorbis_info_blocksize(&state->info, 0) / 2;
    decoder->stamp_error = long_block / 4;
    decoder->decode = decode;
    decoder->reset = reset;
    return true;
}
