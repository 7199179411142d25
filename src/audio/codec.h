/* Packets to samples: the only users of libopus and libvorbis. */
#ifndef VSP_AUDIO_CODEC_H
#define VSP_AUDIO_CODEC_H

#include <vsprite/private/sound.h>

#include "audio/samples.h"

enum {
    VSP_DAMAGED_PACKET = -1
};

typedef struct vsp_audio_decoder vsp_audio_decoder;

struct vsp_audio_decoder {
    const vsp_allocator *allocator;
    const vsp_audio_track *track;
    float *samples; /* Of the last packet, with speakers in the order of WAV files. */

    /* The codec's `open` sets the rest. */
    int32_t longest_packet;
    int32_t pre_skip;
    /* To decode before a place that is sought: what will do, and what gives the same samples as playing
     * through. */
    int64_t least_preroll_ns, preroll_ns;
    /* Packets start `phase` samples after a multiple of `grid`, counted from some place. Each has a phase. */
    int32_t grid, phase;
    int32_t stamp_error; /* How many samples muxers are off by, beyond their rounding. */
    void *state;
    int32_t (*decode)(vsp_audio_decoder *decoder, const uint8_t *data, int32_t size_bytes);
    int32_t (*measure)(const uint8_t *data, int32_t size_bytes); /* May be NULL. */
    void (*reset)(vsp_audio_decoder *decoder);
    void (*close)(vsp_audio_decoder *decoder);
};

/** Close it even if this fails. `allocator` and `track` are borrowed. */
bool vsp_audio_decoder_open(vsp_audio_decoder *decoder, const vsp_allocator *allocator,
                            const vsp_audio_track *track, vsp_error *error);
void vsp_audio_decoder_close(vsp_audio_decoder *decoder);

/** Fills `samples` and returns their count, which is 0 for Vorbis's first packet after a reset. A damaged
 *  packet resets it. */
int32_t vsp_audio_decoder_decode(vsp_audio_decoder *decoder, const vsp_audio_packet *packet);

/** That count at no cost, or 0 if only decoding can tell. */
int32_t vsp_audio_decoder_measure(const vsp_audio_decoder *decoder, const vsp_audio_packet *packet);

/* The codecs' own halves of opening. */
bool vsp_opus_open(vsp_audio_decoder *decoder, vsp_error *error);
bool vsp_vorbis_open(vsp_audio_decoder *decoder, vsp_error *error);

#endif
