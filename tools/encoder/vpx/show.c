/* Draws decoded planes as the library does, and measures how far that is from the source.
 *
 * A request is two bytes, which say whether the source is premultiplied and whether the drawing is wanted;
 * the source frame; the colour picture; and the Y plane of the alpha picture, if there is one. The answer is
 * a `measures`; two floats for each region, its squared error and its visible pixels; and perhaps the
 * drawing, as a premultiplied frame. */
#include <string.h>

#include "bias.h"
#include "plane.h"

enum {
    ALPHA = 3,
    CHANNELS = 4,
    REGION_SIDE = 16
};

/* All are doubles, so that it has no padding. */
typedef struct measures {
    double clear, solid; /* Pixels of the source. */
    double hazy, holed;  /* Those of them that are drawn otherwise. */
    bias worst_bias;     /* Of all frames so far. */
} measures;

static plane get_plane(size_t width, size_t height, code_range range) {
    plane samples = plane_new(width, height);
    size_t mark = stack_mark();
    uint8_t *restrict codes = stack_take(plane_area(samples));
    get(codes, plane_area(samples), false);
    for (size_t i = 0; i < plane_area(samples); i++) {
        samples.at[i] = (codes[i] - range.zero) * (1 / range.scale);
    }
    stack_release(mark);
    return samples;
}

static plane get_color_plane(int index) {
    size_t width = (size_t)given.width, height = (size_t)given.height;
    if (index == 0 || given.full_chroma) {
        return get_plane(width, height, code_range_of(index));
    }
    plane whole = plane_new(width, height);
    plane_double(get_plane((width + 1) / 2, (height + 1) / 2, code_range_of(index)), whole);
    return whole;
}

static plane get_alpha(void) {
    size_t width = (size_t)given.width, height = (size_t)given.height;
    plane alpha = given.has_alpha ? get_plane(width, height, (code_range){0, 1}) : plane_new(width, height);
    if (!given.has_alpha) {
        memset(alpha.at, 0, plane_area(alpha) * sizeof *alpha.at);
    }
    float low = (float)given.snap_low, high = given.has_alpha ? (float)given.snap_high : 0;
    for (size_t i = 0; i < plane_area(alpha); i++) {
        alpha.at[i] = alpha.at[i] >= high ? 255 : alpha.at[i] > low ? alpha.at[i] : 0;
    }
    return alpha;
}

static void convert(float *restrict luma, float *restrict cb, float *restrict cr, size_t area) {
    for (size_t i = 0; i < area; i++) {
        rgb color = to_rgb((ycbcr){luma[i], cb[i], cr[i]});
        luma[i] = color.red;
        cb[i] = color.green;
        cr[i] = color.blue;
    }
}

static void premultiply(plane channel, plane alpha) {
    bool multiplies = !given.premultiplied, has_light = given.has_light;
    for (size_t i = 0; i < plane_area(alpha); i++) {
        float level = clamped(channel.at[i]), cover = alpha.at[i];
        channel.at[i] = multiplies ? level * cover * (1.f / 255) : has_light ? level : least(level, cover);
    }
}

/* The planes are merged at their own size, and the result is stretched. */
static void draw(uint8_t *restrict frame) {
    size_t mark = stack_mark();
    plane merged[CHANNELS];
    for (int c = 0; c < ALPHA; c++) {
        merged[given.rgb ? (c + 1) % 3 : c] = get_color_plane(c);
    }
    merged[ALPHA] = get_alpha();
    if (!given.rgb) {
        convert(merged[0].at, merged[1].at, merged[2].at, plane_area(*merged));
    }
    for (int c = 0; c < CHANNELS; c++) {
        if (c != ALPHA) {
            premultiply(merged[c], merged[ALPHA]);
        }
        if (given.width != given.shown_width || given.height != given.shown_height) {
            plane stretched = plane_new((size_t)given.shown_width, (size_t)given.shown_height);
            plane_resize(merged[c], stretched);
            merged[c] = stretched;
        }
    }
    for (size_t i = 0; i < plane_area(*merged); i++) {
        for (int c = 0; c < CHANNELS; c++) {
            frame[CHANNELS * i + c] = (uint8_t)(int)(merged[c].at[i] + 0.5f);
        }
    }
    stack_release(mark);
}

/* Adds each pixel's error and visibility to its column's. The error is the mean of red, green and blue, drawn
 * over black and over white. */
static void measure_row(const uint8_t *source, const uint8_t *shown, bool is_premultiplied,
                        float *restrict errors, float *restrict visible, measures *counts) {
    int clear = 0, solid = 0, hazy = 0, holed = 0;
    for (size_t x = 0, width = (size_t)given.shown_width; x < width; x++) {
        const uint8_t *wanted = source + CHANNELS * x, *got = shown + CHANNELS * x;
        float cover = is_premultiplied ? 1 : wanted[ALPHA] * (1.f / 255);
        float alpha_error = (float)(got[ALPHA] - wanted[ALPHA]), squares = 0;
        for (int c = 0; c < ALPHA; c++) {
            float over_black = got[c] - wanted[c] * cover, over_white = over_black - alpha_error;
            squares += over_black * over_black + over_white * over_white;
        }
        errors[x] += squares * (1.f / 6);
        visible[x] += (float)((wanted[0] | wanted[1] | wanted[2] | wanted[ALPHA]) != 0);
        clear += wanted[ALPHA] == 0;
        solid += wanted[ALPHA] == 255;
        hazy += (wanted[ALPHA] == 0) & (got[ALPHA] != 0);
        holed += (wanted[ALPHA] == 255) & (got[ALPHA] != 255);
    }
    counts->clear += clear;
    counts->solid += solid;
    counts->hazy += hazy;
    counts->holed += holed;
}

static void put_measures(const uint8_t *source, const uint8_t *shown, bool is_premultiplied) {
    size_t width = (size_t)given.shown_width, height = (size_t)given.shown_height;
    size_t across = (width + REGION_SIDE - 1) / REGION_SIDE, down = (height + REGION_SIDE - 1) / REGION_SIDE;
    plane regions = plane_new(2 * across, down), columns = plane_new(width, 2);
    memset(regions.at, 0, plane_area(regions) * sizeof(float));
    measures counts = {.worst_bias = tally_bias(source, shown, is_premultiplied)};
    for (size_t top = 0; top < height; top += REGION_SIDE) {
        memset(columns.at, 0, plane_area(columns) * sizeof(float));
        for (size_t y = top; y < top + REGION_SIDE && y < height; y++) {
            size_t start = CHANNELS * y * width;
            measure_row(source + start, shown + start, is_premultiplied, columns.at, columns.at + width,
                        &counts);
        }
        for (size_t x = 0; x < width; x++) {
            float *region = regions.at + 2 * (top / REGION_SIDE * across + x / REGION_SIDE);
            region[0] += columns.at[x];
            region[1] += columns.at[width + x];
        }
    }
    put(&counts, sizeof counts);
    put(regions.at, plane_area(regions) * sizeof(float));
}

void show(void) {
    size_t frame_bytes = CHANNELS * (size_t)given.shown_width * (size_t)given.shown_height;
    uint8_t *source = stack_take(frame_bytes), *shown = stack_take(frame_bytes);
    struct {
        uint8_t is_premultiplied, wants_drawing;
    } request;
    for (size_t mark = stack_mark(); get(&request, sizeof request, true); stack_release(mark)) {
        get(source, frame_bytes, false);
        draw(shown);
        put_measures(source, shown, request.is_premultiplied);
        put(shown, request.wants_drawing ? frame_bytes : 0);
        flush();
    }
}
