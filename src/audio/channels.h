/* Channel layouts: from the codecs' order to that of WAV files, and from there to the game's, which is SDL's.
 */
#ifndef VSP_AUDIO_CHANNELS_H
#define VSP_AUDIO_CHANNELS_H

#include "audio/samples.h"

enum {
    VSP_OPUS_FAMILY = 18, /* The byte of an Opus header that says what its channels mean. */
    VSP_FAMILY_VORBIS = 1,
    VSP_FAMILY_AMBISONIC = 2,
    VSP_FAMILY_PROJECTED = 3
};

typedef enum vsp_layout {
    VSP_LAYOUT_SPEAKERS,
    VSP_LAYOUT_AMBISONIC,
    VSP_LAYOUT_DISCRETE /* Only the game knows what the channels mean. */
} vsp_layout;

typedef struct vsp_route_line {
    int32_t from, to;
    float gain;
} vsp_route_line;

/** How much of which of a track's channels goes to which of the game's. */
typedef struct vsp_routing {
    int32_t from_channels, to_channels;
    int32_t count;
    vsp_route_line routes[2 * VSP_MAX_CHANNELS];
} vsp_routing;

/** Where Vorbis, and Opus after it, keep a channel that WAV files have at `channel`. */
int32_t vsp_vorbis_channel(int32_t channels, int32_t channel);

vsp_layout vsp_layout_of(const vsp_audio_track *track);

/** Returns false for discrete channels that are not as many as the game's. */
bool vsp_routing_find(vsp_routing *routing, const vsp_audio_track *track, int32_t channels);

/** Writes `count` samples in the game's channels. */
void vsp_route(const vsp_routing *routing, const float *input, int32_t count, float *output);

#endif
