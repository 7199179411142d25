/* A plan as samples: the voices that it needs, summed. */
#ifndef VSP_AUDIO_MIXER_H
#define VSP_AUDIO_MIXER_H

#include "audio/languages.h"
#include "audio/voice.h"

enum {
    VSP_VOICES = 4 /* Two clips that meet at a seam, on each side of a fade. */
};

/** Starts zeroed, but for its format and choice. */
typedef struct vsp_mixer {
    int32_t rate, channels;
    vsp_track_choice choice;
    vsp_voice voices[VSP_VOICES];
    int64_t damaged_packets;
} vsp_mixer;

/** Closes the voices that the plan has no use for, which lets their clips go. NULL: all of them. */
void vsp_mixer_dismiss(vsp_mixer *mixer, const vsp_plan *plan);

/** After the plan or the choice of track has changed. */
void vsp_mixer_start_over(vsp_mixer *mixer, const vsp_plan *plan);

/** Writes up to VSP_VOICE_BLOCK samples, or returns false as vsp_voice_prepare does. */
bool vsp_mixer_render(vsp_mixer *mixer, const vsp_plan *plan, int64_t place, int32_t count, bool is_urgent,
                      float *output);

#endif
