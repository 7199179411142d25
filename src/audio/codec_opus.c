/* Opus, whose header is that of RFC 7845. */
#include <opus_multistream.h>

#include "audio/channels.h"
#include "audio/codec.h"
#include "base/error.h"

enum {
    RATE = 48000,
    SHORTEST_PACKET = 120,
    LONGEST_PACKET = 5760,
    /* Places in the header. The last three are there unless the family is 0. */
    PRE_SKIP = 10,
    GAIN = 16,
    FAMILY = 18,
    STREAMS = 19,
    COUPLED_STREAMS = 20,
    MAPPING = 21,
    FAMILY_VORBIS = 1,
    FAMILY_PROJECTED = 3
};

static int32_t decode(vsp_audio_decoder *decoder, const uint8_t *data, int32_t size_bytes) {
    return opus_multistream_decode_float(decoder->state, data, size_bytes, decoder->samples, LONGEST_PACKET,
                                         0);
}

static void reset(vsp_audio_decoder *decoder) {
    opus_multistream_decoder_ctl(decoder->state, OPUS_RESET_STATE);
}

static uint16_t read_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static bool fail_on_header(vsp_error *error) {
    return VSP_FAIL(error, VSP_ERROR_DAMAGED, "the Opus track's header is damaged");
}

bool vsp_opus_open(vsp_audio_decoder *decoder, vsp_error *error) {
    const vsp_audio_track *track = decoder->track;
    const uint8_t *header = track->setup;
    int32_t channels = track->channels;
    if (track->setup_bytes <= FAMILY ||
        (header[FAMILY] == 0 ? channels > 2 : track->setup_bytes < MAPPING + (size_t)channels)) {
        return fail_on_header(error);
    }
    int family = header[FAMILY];
    if (family == FAMILY_PROJECTED) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "the Opus track is projected ambisonics; encode it as ordinary channels");
    }
    uint8_t mapping[UINT8_MAX] = {0, 1};
    for (int32_t at = 0; family != 0 && at < channels; at++) {
        mapping[at] = header[MAPPING + (family == FAMILY_VORBIS ? vsp_vorbis_channel(channels, at) : at)];
    }
    int streams = family != 0 ? header[STREAMS] : 1;
    int coupled = family != 0 ? header[COUPLED_STREAMS] : channels - 1;
    int32_t state_bytes = opus_multistream_decoder_get_size(streams, coupled);
    decoder->state = vsp_audio_allocate(decoder->allocator, (size_t)state_bytes);
    if (!decoder->state) {
        return VSP_FAIL_MEMORY(error, "the Opus decoder");
    }
    if (state_bytes == 0 ||
        opus_multistream_decoder_init(decoder->state, RATE, channels, streams, coupled, mapping) != OPUS_OK) {
        return fail_on_header(error);
    }
    opus_multistream_decoder_ctl(decoder->state, OPUS_SET_GAIN((int16_t)read_16(header + GAIN)));

    decoder->longest_packet = LONGEST_PACKET;
    decoder->pre_skip = read_16(header + PRE_SKIP);
    /* After the 80 ms that files ask for, the level can still be a little off, which a loop would show. */
    decoder->preroll_ns = VSP_CLAMP(track->preroll_ns, 160 * VSP_NS_PER_MS, VSP_NS_PER_SECOND);
    decoder->grid = SHORTEST_PACKET;
    decoder->decode = decode;
    decoder->reset = reset;
    return true;
}
