/* Opus, whose header is that of RFC 7845, and of RFC 8486 for ambisonics. */
#include <opus_multistream.h>
#include <opus_projection.h>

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
    STREAMS = 19,
    COUPLED_STREAMS = 20,
    MAPPING = 21
};

static int32_t decode(vsp_audio_decoder *decoder, const uint8_t *data, int32_t size_bytes) {
    return opus_multistream_decode_float(decoder->state, data, size_bytes, decoder->samples, LONGEST_PACKET,
                                         0);
}

static void reset(vsp_audio_decoder *decoder) {
    opus_multistream_decoder_ctl(decoder->state, OPUS_RESET_STATE);
}

static int32_t decode_projected(vsp_audio_decoder *decoder, const uint8_t *data, int32_t size_bytes) {
    return opus_projection_decode_float(decoder->state, data, size_bytes, decoder->samples, LONGEST_PACKET,
                                        0);
}

static void reset_projected(vsp_audio_decoder *decoder) {
    opus_projection_decoder_ctl(decoder->state, OPUS_RESET_STATE);
}

static int32_t measure(const uint8_t *data, int32_t size_bytes) {
    return opus_packet_get_nb_samples(data, size_bytes, RATE);
}

static uint16_t read_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static bool fail_on_header(vsp_error *error) {
    return VSP_FAIL(error, VSP_ERROR_DAMAGED, "the Opus track's header is damaged");
}

/* libopus gives a size of 0 for counts of streams that cannot be. */
static bool allocate_state(vsp_audio_decoder *decoder, int32_t size_bytes, vsp_error *error) {
    if (size_bytes == 0) {
        return fail_on_header(error);
    }
    decoder->state = vsp_audio_allocate(decoder->allocator, (size_t)size_bytes);
    return decoder->state || VSP_FAIL_MEMORY(error, "the Opus decoder");
}

static bool open_mapped(vsp_audio_decoder *decoder, vsp_error *error) {
    const uint8_t *header = decoder->track->setup;
    int32_t channels = decoder->track->channels;
    int family = header[VSP_OPUS_FAMILY];
    if (family == 0 ? channels > 2 : decoder->track->setup_bytes < MAPPING + (size_t)channels) {
        return fail_on_header(error);
    }
    uint8_t mapping[UINT8_MAX] = {0, 1};
    for (int32_t at = 0; family != 0 && at < channels; at++) {
        mapping[at] = header[MAPPING + (family == VSP_FAMILY_VORBIS ? vsp_vorbis_channel(channels, at) : at)];
    }
    int streams = family != 0 ? header[STREAMS] : 1;
    int coupled = family != 0 ? header[COUPLED_STREAMS] : channels - 1;
    if (!allocate_state(decoder, opus_multistream_decoder_get_size(streams, coupled), error)) {
        return false;
    }
    if (opus_multistream_decoder_init(decoder->state, RATE, channels, streams, coupled, mapping) != OPUS_OK) {
        return fail_on_header(error);
    }
    opus_multistream_decoder_ctl(decoder->state, OPUS_SET_GAIN((int16_t)read_16(header + GAIN)));
    decoder->decode = decode;
    decoder->reset = reset;
    return true;
}

static bool open_projected(vsp_audio_decoder *decoder, vsp_error *error) {
    const uint8_t *header = decoder->track->setup;
    int32_t channels = decoder->track->channels;
    if (decoder->track->setup_bytes < MAPPING) {
        return fail_on_header(error);
    }
    int streams = header[STREAMS];
    int coupled = header[COUPLED_STREAMS];
    int32_t matrix_bytes = 2 * channels * (streams + coupled);
    if (decoder->track->setup_bytes < MAPPING + (size_t)matrix_bytes) {
        return fail_on_header(error);
    }
    if (streams + coupled != channels) { /* libopus takes the matrix to be square. */
        return VSP_FAIL(
            error, VSP_ERROR_UNSUPPORTED,
            "the Opus track is projected ambisonics of mixed order; encode it in mapping family 2");
    }
    if (!allocate_state(decoder, opus_projection_decoder_get_size(channels, streams, coupled), error)) {
        return false;
    }
    if (opus_projection_decoder_init(decoder->state, RATE, channels, streams, coupled,
                                     (uint8_t *)header + MAPPING, matrix_bytes) != OPUS_OK) {
        return fail_on_header(error);
    }
    opus_projection_decoder_ctl(decoder->state, OPUS_SET_GAIN((int16_t)read_16(header + GAIN)));
    decoder->decode = decode_projected;
    decoder->reset = reset_projected;
    return true;
}

bool vsp_opus_open(vsp_audio_decoder *decoder, vsp_error *error) {
    const vsp_audio_track *track = decoder->track;
    if (!(track->setup[VSP_OPUS_FAMILY] == VSP_FAMILY_PROJECTED ? open_projected : open_mapped)(decoder,
                                                                                                error)) {
        return false;
    }
    decoder->longest_packet = LONGEST_PACKET;
    decoder->pre_skip = read_16(track->setup + PRE_SKIP);
    decoder->least_preroll_ns = VSP_CLAMP(track->preroll_ns, 80 * VSP_NS_PER_MS, VSP_NS_PER_SECOND);
    /* After the 80 ms that RFC 7845 asks for, the level can still be a little off, which a loop would show.
     */
    decoder->preroll_ns = VSP_MAX(decoder->least_preroll_ns, 160 * VSP_NS_PER_MS);
    decoder->grid = SHORTEST_PACKET;
    decoder->measure = measure;
    return true;
}
