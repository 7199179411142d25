/* Channel layouts: from the codecs' order to that of WAV files, and from there to the game's channels. */
#ifndef VSP_AUDIO_CHANNELS_H
#define VSP_AUDIO_CHANNELS_H

#include "audio/samples.h"

/** Where Vorbis, and Opus after it, keep a channel that WAV files have at `channel`. */
int32_t vsp_vorbis_channel(int32_t channels, int32_t channel);

/** Writes `count` samples with other channels. */
void vsp_convert_channels(const float *from, int32_t from_channels, float *to, int32_t to_channels,
                          int32_t count);

#endif
