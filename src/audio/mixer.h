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
    vsp_error_code fault; /* Why what it wrote last has silence in place of a voice. */
} vsp_mixer;

/** Opens a voice for the clip before it plays, so that a start needs neither the time nor the memory. */
void vsp_mixer_prepare(vsp_mixer *mixer, vsp_clip *clip);

/** In each update. Closes the voices that the plan has no use for, which lets their clips go, but for that of
 * the `current` clip. One that lacked memory is closed too, and so is tried again. Either pointer may be
 * NULL. */
void vsp_mixer_dismiss(vsp_mixer *mixer, const vsp_plan *plan, const vsp_clip *current);

/** After the plan has changed. */
void vsp_mixer_start_over(vsp_mixer *mixer);

/** Writes up to VSP_VOICE_BLOCK samples, or returns false as vsp_voice_prepare does. */
bool vsp_mixer_render(vsp_mixer *mixer, const vsp_plan *plan, int64_t place, int32_t count,
                      vsp_effort *effort, float *output);

#endif
