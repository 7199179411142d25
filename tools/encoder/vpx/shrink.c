#include "shrink.h"

#include "plane.h"

static void read_channel(const uint32_t *frame, int channel, bool multiplies, plane to) {
    for (size_t i = 0; i < plane_area(to); i++) {
        float cover = multiplies ? (float)channel_of(frame[i], ALPHA) * (1.f / 255) : 1;
        to.at[i] = (float)channel_of(frame[i], channel) * cover;
    }
}

/* The player stretches premultiplied colour, so that is what is fitted. */
void shrink(const uint32_t *frame, uint32_t *smaller) {
    size_t mark = stack_mark(), width = (size_t)given.width, height = (size_t)given.height;
    plane whole = plane_new((size_t)given.shown_width, (size_t)given.shown_height);
    plane mean = plane_new(width, height), alpha = plane_new(width, height), color = plane_new(width, height);
    memset(smaller, 0, plane_area(mean) * sizeof *smaller);
    for (int channel = ALPHA; channel >= 0; channel--) {
        bool is_straight = channel != ALPHA && !given.has_light;
        plane fit = channel == ALPHA ? alpha : color;
        read_channel(frame, channel, is_straight, whole);
        plane_resize(whole, mean);
        memcpy(fit.at, mean.at, plane_area(fit) * sizeof *fit.at);
        plane_sharpen(fit);
        for (size_t i = 0; i < plane_area(fit) && is_straight; i++) {
            float level = color.at[i] * 255 / most(alpha.at[i], 0.5f);
            fit.at[i] = channel_of(smaller[i], ALPHA) ? level : 0;
        }
        if (!is_straight) {
            take_fit_between_ends(mean, fit);
        }
        const float *levels = is_straight ? fit.at : mean.at;
        for (size_t i = 0; i < plane_area(fit); i++) {
            smaller[i] |= (uint32_t)to_level(levels[i]) << channel_shift(channel);
        }
    }
    stack_release(mark);
}
