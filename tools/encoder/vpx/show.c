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
    REGION_SIDE = 16
};

/* All are doubles, so that it has no padding. */
typedef struct measures {
    double clear, solid; /* Pixels of the source. */
    double hazy, holed;  /* Those of them that are drawn otherwise. */
    bias worst_bias;     /* Of all frames so far. */
} measures;

static void read_row(const uint8_t *restrict codes, code_range range, float *row, size_t width) {
    for (size_t x = 0; x < width; x++) {
        row[x] = (codes[x] - range.zero) * (1 / range.scale);
    }
}

/* A stream's plane, which is doubled if it is a half-size one. */
typedef struct decoded {
    const uint8_t *codes;
    code_range range;
    plane half;
} decoded;

static decoded get_plane(int index) {
    size_t width = (size_t)given.width, height = (size_t)given.height;
    decoded got = {.range = index == ALPHA ? (code_range){0, 1} : code_range_of(index)};
    if (index != 0 && index != ALPHA && !given.full_chroma) {
        got.half = plane_new((width + 1) / 2, (height + 1) / 2);
    }
    size_t area = got.half.at ? plane_area(got.half) : width * height;
    uint8_t *codes = stack_take(area);
    if (index == ALPHA && !given.has_alpha) {
        memset(codes, 255, area);
    } else {
        get(codes, area, false);
    }
    if (got.half.at) {
        read_row(codes, got.range, got.half.at, area);
    }
    got.codes = codes;
    return got;
}

static void convert(float *restrict luma, float *restrict cb, float *restrict cr, size_t width) {
    for (size_t x = 0; x < width; x++) {
        rgb color = to_rgb((ycbcr){luma[x], cb[x], cr[x]});
        luma[x] = color.red;
        cb[x] = color.green;
        cr[x] = color.blue;
    }
}

/* Gives a row of premultiplied RGBA, at the planes' own size. */
static void merge_row(const decoded planes[CHANNELS], size_t y, float *const rows[CHANNELS]) {
    size_t width = (size_t)given.width;
    for (int c = 0; c < CHANNELS; c++) {
        float *row = rows[given.rgb && c != ALPHA ? (c + 1) % 3 : c];
        if (planes[c].half.at) {
            double_row(planes[c].half, y, row, width);
        } else {
            read_row(planes[c].codes + y * width, planes[c].range, row, width);
        }
    }
    if (!given.rgb) {
        convert(rows[0], rows[1], rows[2], width);
    }
    float *alpha = rows[ALPHA], low = (float)given.snap_low, high = (float)given.snap_high;
    for (size_t x = 0; x < width; x++) {
        alpha[x] = alpha[x] >= high ? 255 : alpha[x] > low ? alpha[x] : 0;
    }
    bool multiplies = !given.premultiplied, has_light = given.has_light;
    for (int c = 0; c < ALPHA; c++) {
        float *row = rows[c];
        for (size_t x = 0; x < width; x++) {
            float level = clamped(row[x]);
            row[x] = multiplies ? level * alpha[x] * (1.f / 255) : has_light ? level : least(level, alpha[x]);
        }
    }
}

static void pack(float *const rows[CHANNELS], uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (int c = 0; c < CHANNELS; c++) {
            pixel |= (uint32_t)(int)(rows[c][i] + 0.5f) << channel_shift(c);
        }
        pixels[i] = pixel;
    }
}

/* At a lower density, it is the merged picture, in whole levels, that is stretched. */
static void draw(uint32_t *frame) {
    size_t width = (size_t)given.width, height = (size_t)given.height;
    bool stretches = given.width != given.shown_width || given.height != given.shown_height;
    decoded planes[CHANNELS];
    plane merged[CHANNELS];
    float *rows[CHANNELS];
    for (int c = 0; c < CHANNELS; c++) {
        planes[c] = get_plane(c);
        merged[c] = plane_new(width, stretches ? height : 1);
    }
    for (size_t y = 0; y < height; y++) {
        for (int c = 0; c < CHANNELS; c++) {
            rows[c] = plane_row(merged[c], stretches ? y : 0);
        }
        merge_row(planes, y, rows);
        if (!stretches) {
            pack(rows, frame + y * width, width);
        }
    }
    if (stretches) {
        for (int c = 0; c < CHANNELS; c++) {
            plane stretched = plane_new((size_t)given.shown_width, (size_t)given.shown_height);
            for (size_t i = 0; i < plane_area(merged[c]); i++) {
                merged[c].at[i] = (float)(int)(merged[c].at[i] + 0.5f);
            }
            plane_resize(merged[c], stretched);
            rows[c] = stretched.at;
        }
        pack(rows, frame, (size_t)given.shown_width * (size_t)given.shown_height);
    }
}

/* Adds each pixel's error and visibility to its column's. The error is the mean of red, green and blue, drawn
 * over black and over white. */
static void measure_row(const uint32_t *source, const uint32_t *shown, bool is_premultiplied,
                        float *restrict errors, float *restrict visible, measures *counts) {
    int clear = 0, solid = 0, hazy = 0, holed = 0;
    for (size_t x = 0, width = (size_t)given.shown_width; x < width; x++) {
        int wanted_alpha = channel_of(source[x], ALPHA), alpha = channel_of(shown[x], ALPHA);
        float cover = is_premultiplied ? 1 : (float)wanted_alpha * (1.f / 255), squares = 0;
        for (int c = 0; c < ALPHA; c++) {
            float over_black = (float)channel_of(shown[x], c) - (float)channel_of(source[x], c) * cover;
            float over_white = over_black - (float)(alpha - wanted_alpha);
            squares += over_black * over_black + over_white * over_white;
        }
        errors[x] += squares * (1.f / 6);
        visible[x] += (float)(source[x] != 0);
        clear += wanted_alpha == 0;
        solid += wanted_alpha == 255;
        hazy += (wanted_alpha == 0) & (alpha != 0);
        holed += (wanted_alpha == 255) & (alpha != 255);
    }
    counts->clear += clear;
    counts->solid += solid;
    counts->hazy += hazy;
    counts->holed += holed;
}

static void put_measures(const uint32_t *source, const uint32_t *shown, bool is_premultiplied) {
    size_t width = (size_t)given.shown_width, height = (size_t)given.shown_height;
    size_t across = (width + REGION_SIDE - 1) / REGION_SIDE, down = (height + REGION_SIDE - 1) / REGION_SIDE;
    plane regions = plane_of_zeros(2 * across, down), columns = plane_new(width, 2);
    measures counts = {.worst_bias = tally_bias(source, shown, is_premultiplied)};
    for (size_t top = 0; top < height; top += REGION_SIDE) {
        memset(columns.at, 0, plane_area(columns) * sizeof(float));
        for (size_t y = top; y < top + REGION_SIDE && y < height; y++) {
            size_t start = y * width;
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
    uint32_t *source = stack_take(frame_bytes), *shown = stack_take(frame_bytes);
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
