/* One track's part in a plan: its spans joined end to end, faded, and brought to the game's rate and
 * channels. They are joined before they are resampled, so that a loop which is seamless stays so. */
#ifndef VSP_AUDIO_VOICE_H
#define VSP_AUDIO_VOICE_H

#include <vsprite/private/sound.h>

#include "audio/channels.h"
#include "audio/declick.h"
#include "audio/plan.h"
#include "audio/resampler.h"
#include "audio/track.h"

enum {
    VSP_VOICE_BLOCK = 512 /* The most samples to ask for at once. */
};

/** How long before its spans and after them a voice may be heard. */
#define VSP_VOICE_REACH_NS (2 * VSP_DECLICK_NS)

typedef struct vsp_voice {
    /* Which spans are its own. A clip that fades into itself has two voices. */
    uint64_t clip_id; /* 0: the voice is free. */
    bool fades_out;

    int32_t track;
    vsp_error_code fault; /* Why it could not be opened. */
    const vsp_allocator *allocator;
    vsp_track_reader reader;
    vsp_routing routing;
    vsp_resampler resampler;
    vsp_declicker declicker;
    int64_t next_in_track; /* Of the sample that would follow the last one; INT64_MIN after silence. */

    /* The joined spans, at the track's rate and in the game's channels, by running time. */
    float *joined;
    int64_t joined_from;
    int32_t joined_count, joined_capacity;
} vsp_voice;

/** One that fails has a `fault`, and must still be closed. */
void vsp_voice_open(vsp_voice *voice, vsp_clip *clip, bool fades_out, int32_t track, int32_t rate,
                    int32_t channels);
void vsp_voice_close(vsp_voice *voice);

static inline bool vsp_voice_plays(const vsp_voice *voice, const vsp_plan *plan, int32_t place) {
    return voice->clip_id == plan->clip_ids[place] &&
           voice->fades_out == (plan->spans[place].fades_out != 0) && plan->spans[place].direction > 0;
}

/** Forgets what it has joined, since the plan has changed. */
void vsp_voice_start_over(vsp_voice *voice);

/** Decodes what `count` of the game's samples from `place` need. Returns false if it must wait for a read or
 * for more effort. If that is urgent, it takes silence for what has failed to be read. */
bool vsp_voice_prepare(vsp_voice *voice, const vsp_plan *plan, int64_t place, int32_t count,
                       vsp_effort *effort);

/** Adds what was prepared. */
void vsp_voice_add(const vsp_voice *voice, int64_t place, int32_t count, float *output);

#endif
