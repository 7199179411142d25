/* Planes of floats, the filters that resize them, pixels and BT.601. */
#ifndef VSPRITE_VPX_PLANE_H
#define VSPRITE_VPX_PLANE_H

#include <string.h>

#include "program.h"

typedef struct plane {
    float *at;
    size_t width, height;
} plane;

/* Planes and bytes come from one stack, which keeps its memory from frame to frame. Releasing a mark gives
 * back all that was taken since. */
size_t stack_mark(void);
void stack_release(size_t mark);
void *stack_take(size_t size_bytes);
plane plane_new(size_t width, size_t height);
plane plane_of_zeros(size_t width, size_t height);
float *row_new(size_t width);

static inline size_t plane_area(plane of) {
    return of.width * of.height;
}

static inline float *plane_row(plane of, size_t y) {
    return of.at + y * of.width;
}

/* Halving and doubling go a row at a time, so that the work on a row stays in the processor's cache. */

/* Each sample of a half-size plane averages the pixels that doubling spreads it over. It starts as zeros, and
 * takes each of the `height` rows that is not. */
plane half_of_zeros(size_t width, size_t height);
void halve_row(const float *row, size_t width, size_t y, size_t height, plane half);
plane plane_halve(plane whole);
/* Bilinear from centred samples, as the player doubles chroma. `width` may be odd. */
void double_row(plane half, size_t y, float *row, size_t width);
/* Bilinear: as the player enlarges, or averaging the pixels that it spreads each sample over. */
void plane_resize(plane from, plane to);
/* Turns such averages, in place, into the samples whose enlargement is most like the original. */
void plane_sharpen(plane averages);
/* Replaces the averages by their sharpened fit, except those of 0 and 255. The fit rings beside an edge,
 * which would put haze in the clear and holes in the solid. */
void take_fit_between_ends(plane averages, plane fit);

static inline float least(float first, float second) {
    return first < second ? first : second;
}

static inline float most(float first, float second) {
    return first > second ? first : second;
}

static inline float clamped(float level) {
    return least(most(level, 0), 255);
}

static inline uint8_t to_level(float level) {
    return (uint8_t)(int)clamped(level + 0.5f);
}

enum {
    ALPHA = 3,
    CHANNELS = 4
};

/* A frame's pixels are read and written whole, which the compiler vectorises far better than bytes. */
static inline int channel_shift(int channel) {
    const uint32_t one = 1;
    uint8_t first;
    memcpy(&first, &one, 1);
    return 8 * (first ? channel : ALPHA - channel);
}

static inline int channel_of(uint32_t pixel, int channel) {
    return (int)(pixel >> channel_shift(channel) & 255);
}

#define RED_WEIGHT 0.299f
#define BLUE_WEIGHT 0.114f
#define GREEN_WEIGHT (1 - RED_WEIGHT - BLUE_WEIGHT)
#define RED_PER_CR (2 * (1 - RED_WEIGHT))
#define BLUE_PER_CB (2 * (1 - BLUE_WEIGHT))
#define GREEN_PER_CB (-BLUE_PER_CB * BLUE_WEIGHT / GREEN_WEIGHT)
#define GREEN_PER_CR (-RED_PER_CR * RED_WEIGHT / GREEN_WEIGHT)

typedef struct rgb {
    float red, green, blue;
} rgb;

typedef struct ycbcr {
    float luma, cb, cr; /* Cb and Cr lie about zero. */
} ycbcr;

static inline ycbcr to_ycbcr(rgb of) {
    float luma = RED_WEIGHT * of.red + GREEN_WEIGHT * of.green + BLUE_WEIGHT * of.blue;
    return (ycbcr){luma, (of.blue - luma) * (1 / BLUE_PER_CB), (of.red - luma) * (1 / RED_PER_CR)};
}

static inline rgb to_rgb(ycbcr of) {
    return (rgb){of.luma + RED_PER_CR * of.cr, of.luma + GREEN_PER_CB * of.cb + GREEN_PER_CR * of.cr,
                 of.luma + BLUE_PER_CB * of.cb};
}

/* A plane's code for zero, and its codes for each level. */
typedef struct code_range {
    float zero, scale;
} code_range;

static inline code_range code_range_of(int plane_index) {
    if (given.rgb) {
        return (code_range){0, 1};
    }
    if (plane_index > 0) {
        return (code_range){128, given.full_range ? 1 : 224.f / 255};
    }
    return given.full_range ? (code_range){0, 1} : (code_range){16, 219.f / 255};
}

#endif
