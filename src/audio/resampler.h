/* From one rate to another, by a windowed sinc. It keeps no history: sample n at the new rate lies at the
 * same time as sample n * from / to at the old one, so any stretch can be asked for, and nothing drifts. */
#ifndef VSP_AUDIO_RESAMPLER_H
#define VSP_AUDIO_RESAMPLER_H

#include "audio/samples.h"

typedef struct vsp_resampler {
    int32_t from, to;
    int32_t taps;   /* Old samples that go into a new one. 1 if the rates are equal. */
    float *kernels; /* A row of `taps` for each phase, and one to work in. */
} vsp_resampler;

/** Returns false when out of memory. Free `kernels` afterwards. */
bool vsp_resampler_open(vsp_resampler *resampler, const vsp_allocator *allocator, int32_t from, int32_t to);

/** The first of the old samples that go into a new one. */
int64_t vsp_resampler_first_tap(const vsp_resampler *resampler, int64_t place);

/** Adds `count` new samples from `place` on to `output`. `input` starts at the first tap of the first. */
void vsp_resampler_add(const vsp_resampler *resampler, const float *input, int32_t channels, int64_t place,
                       int32_t count, float *output);

#endif
