#include "audio/resampler.h"

#include <math.h>

enum {
    PHASES = 64,   /* Kernels between two old samples. Those between them are interpolated. */
    HALF_TAPS = 24 /* At the lower of the two rates. */
};

#define PI 3.14159265358979323846
/* Of half the lower rate. The window takes about 0.11 more to get to -74 dB. */
#define CUTOFF 0.9

static double blackman(double position) {
    return 0.42 + 0.5 * cos(PI * position) + 0.08 * cos(2 * PI * position);
}

bool vsp_resampler_open(vsp_resampler *resampler, const vsp_allocator *allocator, int32_t from, int32_t to) {
    *resampler = (vsp_resampler){.from = from, .to = to, .taps = 1};
    if (from == to) {
        return true;
    }
    double narrowing = from > to ? (double)to / from : 1;
    int32_t half = 2 * (int32_t)ceil(HALF_TAPS / narrowing / 2);
    resampler->taps = 2 * half;
    resampler->kernels = vsp_allocate_samples(allocator, PHASES + 2, resampler->taps);
    for (int32_t phase = 0; resampler->kernels && phase <= PHASES; phase++) {
        for (int32_t tap = 0; tap < resampler->taps; tap++) {
            double distance = tap - (half - 1) - (double)phase / PHASES;
            double sinc = distance == 0 ? CUTOFF * narrowing
                                        : sin(PI * CUTOFF * narrowing * distance) / (PI * distance);
            resampler->kernels[phase * resampler->taps + tap] = (float)(sinc * blackman(distance / half));
        }
    }
    return resampler->kernels != NULL;
}

int64_t vsp_resampler_first_tap(const vsp_resampler *resampler, int64_t place) {
    return vsp_divide_down(place * resampler->from, resampler->to) - (resampler->taps - 1) / 2;
}

/* In four sums, which need not wait for each other. */
static float convolve(const float *kernel, int32_t taps, const float *input, ptrdiff_t stride) {
    float sums[4] = {0};
    for (int32_t tap = 0; tap < taps; tap += 4) {
        for (int32_t lane = 0; lane < 4; lane++) {
            sums[lane] += kernel[tap + lane] * input[(tap + lane) * stride];
        }
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void vsp_resampler_add(const vsp_resampler *resampler, const float *input, int32_t channels, int64_t place,
                       int32_t count, float *output) {
    int32_t taps = resampler->taps;
    int32_t to = resampler->to;
    if (taps == 1) {
        for (int32_t at = 0; at < count * channels; at++) {
            output[at] += input[at];
        }
        return;
    }
    float *kernel = resampler->kernels + (PHASES + 1) * taps;
    int32_t rest = (int32_t)(place * resampler->from - vsp_divide_down(place * resampler->from, to) * to);
    for (int32_t at = 0; at < count; at++) {
        const float *before = resampler->kernels + rest * PHASES / to * taps;
        float share = (float)(rest * PHASES % to) / (float)to;
        for (int32_t tap = 0; tap < taps; tap++) {
            kernel[tap] = before[tap] + share * (before[taps + tap] - before[tap]);
        }
        for (int32_t channel = 0; channel < channels; channel++) {
            *output++ += convolve(kernel, taps, input + channel, channels);
        }
        rest += resampler->from;
        input += rest / to * channels;
        rest %= to;
    }
}
