#include "audio/codec.h"

#include <math.h>

#include "base/error.h"

/* Lossy sound overshoots full scale, but only garbage by this much. */
#define LOUDEST_SAMPLE 8.0F

bool vsp_audio_decoder_open(vsp_audio_decoder *decoder, const vsp_allocator *allocator,
                            const vsp_audio_track *track, vsp_error *error) {
    *decoder = (vsp_audio_decoder){.allocator = allocator, .track = track};
    if (!(track->codec == VSP_AUDIO_OPUS ? vsp_opus_open : vsp_vorbis_open)(decoder, error)) {
        return false;
    }
    decoder->samples = vsp_allocate_samples(allocator, decoder->longest_packet, track->channels);
    return decoder->samples || VSP_FAIL_MEMORY(error, "the sound's decoder");
}

void vsp_audio_decoder_close(vsp_audio_decoder *decoder) {
    if (decoder->close) {
        decoder->close(decoder);
    }
    vsp_audio_free(decoder->allocator, decoder->state);
    vsp_audio_free(decoder->allocator, decoder->samples);
}

static bool is_plausible(const float *samples, int32_t count) {
    int32_t fitting = 0;
    for (int32_t at = 0; at < count; at++) {
        fitting += fabsf(samples[at]) <= LOUDEST_SAMPLE;
    }
    return fitting == count;
}

static bool has_size(const vsp_audio_packet *packet) {
    return packet->size_bytes > 0 && packet->size_bytes <= INT32_MAX;
}

int32_t vsp_audio_decoder_measure(const vsp_audio_decoder *decoder, const vsp_audio_packet *packet) {
    int32_t count = decoder->measure && has_size(packet)
                        ? decoder->measure(packet->data, (int32_t)packet->size_bytes)
                        : 0;
    return VSP_MAX(count, 0);
}

int32_t vsp_audio_decoder_decode(vsp_audio_decoder *decoder, const vsp_audio_packet *packet) {
    int32_t count = has_size(packet) ? decoder->decode(decoder, packet->data, (int32_t)packet->size_bytes)
                                     : VSP_DAMAGED_PACKET;
    if (count < 0 || !is_plausible(decoder->samples, count * decoder->track->channels)) {
        decoder->reset(decoder);
        return VSP_DAMAGED_PACKET;
    }
    return count;
}
