#include "bias.h"

#include <math.h>
#include <stdlib.h>

#include "plane.h"

enum {
    /* One pixel in so many each way is enough for an average, and fewer of a large frame's. */
    STEP = 4,
    LARGE_PIXELS = 500000,
    /* Where the art changes by more than these levels within so many pixels, an error is blur, not bias. */
    SMOOTH_LEVELS = 12,
    REACH = 3,
    SNAP_REACH = 12, /* Snapping moves alpha this near to either end on purpose. */
    BIN_LEVELS = 4,
    BINS = 65521, /* A prime, so that the few colours that share a bin are unrelated. */
    /* The codec's noise averages out over this many pixels, or one in so many of a longer clip's. */
    MIN_SAMPLES = 32,
    MIN_SHARE = 500
};

static uint64_t counts[BINS], total;
static bias sums[BINS];

typedef struct color {
    int levels[CHANNELS];
} color;

static color color_of(uint32_t pixel, bool is_premultiplied) {
    color made;
    for (int c = 0; c < CHANNELS; c++) {
        int cover = is_premultiplied || c == ALPHA ? 255 : channel_of(pixel, ALPHA);
        made.levels[c] = (channel_of(pixel, c) * cover + 127) / 255;
    }
    return made;
}

static bool is_smooth(const uint32_t *pixel, color centre, bool is_premultiplied) {
    int differs = 0;
    const ptrdiff_t strides[] = {1, given.shown_width};
    for (int distance = -REACH; distance <= REACH && !differs; distance++) {
        for (int way = 0; way < 2; way++) {
            if (pixel[distance * strides[way]] == *pixel) {
                continue;
            }
            color beside = color_of(pixel[distance * strides[way]], is_premultiplied);
            for (int c = 0; c < CHANNELS; c++) {
                differs |= abs(beside.levels[c] - centre.levels[c]) > SMOOTH_LEVELS;
            }
        }
    }
    return !differs;
}

static void add(const uint32_t *source, uint32_t shown, bool is_premultiplied) {
    color centre = color_of(*source, is_premultiplied);
    bool is_faint = true;
    uint32_t bin = 0;
    for (int c = 0; c < CHANNELS; c++) {
        is_faint = is_faint && centre.levels[c] <= SNAP_REACH;
        bin = bin * (256 / BIN_LEVELS) + (uint32_t)centre.levels[c] / BIN_LEVELS;
    }
    bool is_nearly_solid = centre.levels[ALPHA] >= 255 - SNAP_REACH && centre.levels[ALPHA] < 255;
    if (is_faint || is_nearly_solid || !is_smooth(source, centre, is_premultiplied)) {
        return;
    }
    bin %= BINS;
    counts[bin]++;
    total++;
    for (int c = 0; c < CHANNELS; c++) {
        sums[bin].source[c] += centre.levels[c];
        sums[bin].shown[c] += channel_of(shown, c);
    }
}

bias tally_bias(const uint32_t *source, const uint32_t *shown, bool is_premultiplied) {
    int step = given.shown_width > LARGE_PIXELS / given.shown_height ? 2 * STEP : STEP;
    for (int y = REACH; y < given.shown_height - REACH; y += step) {
        for (int x = REACH; x < given.shown_width - REACH; x += step) {
            size_t at = (size_t)y * (size_t)given.shown_width + (size_t)x;
            add(source + at, shown[at], is_premultiplied);
        }
    }
    bias worst = {0};
    double worst_shift = 0;
    uint64_t enough = total / MIN_SHARE > MIN_SAMPLES ? total / MIN_SHARE : MIN_SAMPLES;
    for (size_t bin = 0; bin < BINS; bin++) {
        if (counts[bin] < enough) {
            continue;
        }
        bias mean;
        double shift = 0;
        for (int c = 0; c < CHANNELS; c++) {
            mean.source[c] = sums[bin].source[c] / (double)counts[bin];
            mean.shown[c] = sums[bin].shown[c] / (double)counts[bin];
            shift = fmax(shift, fabs(mean.shown[c] - mean.source[c]));
        }
        if (shift > worst_shift) {
            worst = mean;
            worst_shift = shift;
        }
    }
    return worst;
}
