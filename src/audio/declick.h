/* Joins two pieces of sound with no click.
 *
 * If the step at a join is steeper than the sound before it was, the last sample is held, and fades into what
 * follows. A small step takes less time, so that attacks stay sharp. A true cross-fade would need sound from
 * beyond the ends, and would dent a seamless loop. */
#ifndef VSP_AUDIO_DECLICK_H
#define VSP_AUDIO_DECLICK_H

#include <math.h>

#include "audio/samples.h"

#define VSP_DECLICK_NS (5 * VSP_NS_PER_MS)

typedef struct vsp_declicker {
    int32_t channels;
    int32_t longest;      /* Fade, in samples. */
    int32_t length, left; /* Of the fade under way. */
    float retention;      /* Of `slope`, from one sample to the next. */
    bool is_at_join;      /* The next sample does not follow from the last. */
    float last[VSP_MAX_CHANNELS];
    float slope[VSP_MAX_CHANNELS]; /* The steepest of late. */
    float held[VSP_MAX_CHANNELS];
} vsp_declicker;

/** After silence. */
static inline vsp_declicker vsp_declicker_of(int32_t rate, int32_t channels) {
    int32_t longest = (int32_t)VSP_MAX(vsp_samples_in(VSP_DECLICK_NS, rate), 2);
    return (vsp_declicker){
        .channels = channels, .longest = longest, .retention = 1 - 0.5F / (float)longest, .is_at_join = true};
}

static inline void vsp_declicker_join(vsp_declicker *declicker, const float *sample) {
    const float leeway = 1.5F;
    const float large_step = 0.25F;
    float worst = 0;
    for (int32_t channel = 0; channel < declicker->channels; channel++) {
        float step = fabsf(sample[channel] - declicker->last[channel]);
        worst = step > leeway * declicker->slope[channel] ? VSP_MAX(worst, step) : worst;
        declicker->held[channel] = declicker->last[channel];
    }
    declicker->length = declicker->left =
        (int32_t)(VSP_MIN(worst / large_step, 1) * (float)declicker->longest);
    declicker->is_at_join = false;
}

/** Passes one sample of each channel, in place. */
static inline void vsp_declick(vsp_declicker *declicker, float *sample) {
    const float least_slope = 1e-6F; /* Keeps it from decaying into numbers that are slow to work with. */
    if (declicker->is_at_join) {
        vsp_declicker_join(declicker, sample);
    }
    float share = declicker->left > 0 ? (float)declicker->left-- / (float)declicker->length : 0;
    for (int32_t channel = 0; channel < declicker->channels; channel++) {
        sample[channel] += share * (declicker->held[channel] - sample[channel]);
        float slope = fabsf(sample[channel] - declicker->last[channel]);
        float earlier = VSP_MAX(declicker->slope[channel] * declicker->retention, least_slope);
        declicker->slope[channel] = VSP_MAX(slope, earlier);
        declicker->last[channel] = sample[channel];
    }
}

#endif
