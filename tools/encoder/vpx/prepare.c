/* Turns a frame into the planes that look most like it when played. Its colour is straight, and zero where it
 * is clear, unless the clip has light. */
#include <math.h>

#include "plane.h"
#include "shrink.h"

/* Straight colour under less alpha than this is mostly rounding noise, and gives way to its surroundings. */
#define TRUSTED_ALPHA 24.f
/* How many levels a saturated channel is pushed past its limit. */
#define OVERSHOOT 12.f
/* The share that luma takes back of what half-size chroma adds to all of red, green and blue. */
#define LUMA_AMENDS 0.75f

enum {
    LUMA,
    CB,
    CR,
    PUSHED_TOGETHER = 32
};

/* A frame on its way to being a picture. */
typedef struct canvas {
    const uint32_t *frame;
    size_t width, height;
    plane color[3];       /* Y, Cb and Cr at full size. */
    plane half_chroma[3]; /* The last fit of Cb and Cr. */
    float *rows[3], *more_rows[3];
} canvas;

static void read_row(const uint32_t *pixels, float *restrict luma, float *restrict cb, float *restrict cr,
                     const float *weights, size_t width) {
    for (size_t x = 0; x < width; x++) {
        ycbcr color = to_ycbcr((rgb){(float)channel_of(pixels[x], 0), (float)channel_of(pixels[x], 1),
                                     (float)channel_of(pixels[x], 2)});
        luma[x] = color.luma * weights[x];
        cb[x] = color.cb * weights[x];
        cr[x] = color.cr * weights[x];
    }
}

/* What a row's colour is first multiplied by: its alpha, or for straight colour how far it is trusted. */
static float *weigh_row(const canvas *of, size_t y) {
    const uint32_t *pixels = of->frame + y * of->width;
    float *weights = of->rows[0];
    bool is_straight = !given.premultiplied, has_light = given.has_light;
    for (size_t x = 0; x < of->width; x++) {
        float alpha = (float)channel_of(pixels[x], ALPHA), share = least(alpha * (1 / TRUSTED_ALPHA), 1);
        weights[x] = is_straight ? share * share : has_light ? 1 : alpha * (1.f / 255);
    }
    return weights;
}

static bool are_ones(const float *row, size_t width) {
    int differs = 0;
    for (size_t x = 0; x < width; x++) {
        differs |= row[x] != 1;
    }
    return !differs;
}

/* Adds what the weights of a row of `color` leave room for. */
static void add_surroundings(const plane color[3], size_t y, const float *weights, const plane coarse[3],
                             float *scratch) {
    for (int c = 0; c < 3; c++) {
        float *row = plane_row(color[c], y);
        double_row(coarse[c], y, scratch, color[c].width);
        for (size_t x = 0; x < color[c].width; x++) {
            row[x] += scratch[x] * (1 - weights[x]);
        }
    }
}

/* Turns the halves of weighted colour and of its weights into colour that goes on smoothly everywhere. */
static void spread(const plane color[3], plane weight, float *scratch) {
    bool is_last = plane_area(weight) == 1;
    for (size_t i = 0; i < plane_area(weight); i++) {
        /* A sample stands for four finer ones. */
        float gain = 1 / most(weight.at[i], is_last ? 1e-9f : 0.25f);
        for (int c = 0; c < 3; c++) {
            color[c].at[i] *= gain;
        }
        weight.at[i] *= gain;
    }
    if (!is_last) {
        plane coarse[3] = {plane_halve(color[0]), plane_halve(color[1]), plane_halve(color[2])};
        spread(coarse, plane_halve(weight), scratch);
        for (size_t y = 0; y < weight.height; y++) {
            add_surroundings(color, y, plane_row(weight, y), coarse, scratch);
        }
    }
}

/* Straight colour is continued into the clear, so that the outline is paid for only once, in alpha. */
static void read_color(const canvas *to) {
    size_t mark = stack_mark();
    bool has_gaps = false;
    plane half_weight = half_of_zeros(to->width, to->height);
    for (size_t y = 0; y < to->height; y++) {
        const float *weights = weigh_row(to, y);
        read_row(to->frame + y * to->width, plane_row(to->color[LUMA], y), plane_row(to->color[CB], y),
                 plane_row(to->color[CR], y), weights, to->width);
        if (!given.premultiplied) {
            has_gaps = has_gaps || !are_ones(weights, to->width);
            halve_row(weights, to->width, y, to->height, half_weight);
        }
    }
    if (has_gaps) {
        plane coarse[3] = {plane_halve(to->color[0]), plane_halve(to->color[1]), plane_halve(to->color[2])};
        spread(coarse, half_weight, to->rows[1]);
        for (size_t y = 0; y < to->height; y++) {
            const float *weights = weigh_row(to, y);
            if (!are_ones(weights, to->width)) {
                add_surroundings(to->color, y, weights, coarse, to->rows[1]);
            }
        }
    }
    stack_release(mark);
}

/* Gives 1 where the channel is at its upper limit and -1 at its lower, and returns whether it is anywhere. */
static bool find_saturation(const canvas *of, size_t y, int channel, float *saturation) {
    const uint32_t *pixels = of->frame + y * of->width;
    int found = 0;
    for (size_t x = 0; x < of->width; x++) {
        int level = channel_of(pixels[x], channel),
            limit = (level == 255) - ((level == 0) & (pixels[x] != 0));
        saturation[x] = (float)limit;
        found |= limit;
    }
    return found;
}

static float share_with_room(float centred, float step) {
    float room = 127.5f - (step > 0 ? centred : -centred);
    return step != 0 ? room / most(fabsf(step), 1e-3f) : 1;
}

/* Adds as much of a push in red, green and blue as Y, Cb and Cr have room for. Clipping one of those would
 * move every channel. */
static void add_push(float *restrict luma, float *restrict cb, float *restrict cr, const float *red,
                     const float *green, const float *blue, size_t count) {
    for (size_t x = 0; x < count; x++) {
        ycbcr step = to_ycbcr((rgb){red[x], green[x], blue[x]});
        float share = least(share_with_room(cb[x] + 0.5f, step.cb), share_with_room(cr[x] + 0.5f, step.cr));
        share = most(least(least(share, share_with_room(luma[x] - 127.5f, step.luma)), 1), 0);
        luma[x] += step.luma * share;
        cb[x] += step.cb * share;
        cr[x] += step.cr * share;
    }
}

/* The push is in `rows`. Most of it is zero. */
static void push_row(const canvas *of, size_t y) {
    for (size_t from = 0; from < of->width; from += PUSHED_TOGETHER) {
        size_t count = of->width - from < PUSHED_TOGETHER ? of->width - from : PUSHED_TOGETHER;
        const float *red = of->rows[0] + from, *green = of->rows[1] + from, *blue = of->rows[2] + from;
        int pushes = 0;
        for (size_t x = 0; x < count; x++) {
            pushes |= (red[x] != 0) | (green[x] != 0) | (blue[x] != 0);
        }
        if (pushes) {
            add_push(plane_row(of->color[LUMA], y) + from, plane_row(of->color[CB], y) + from,
                     plane_row(of->color[CR], y) + from, red, green, blue, count);
        }
    }
}

/* Returns how saturated the channel is around each sample of a half-size plane. Marks the rows where it is.
 */
static plane saturation_around(const canvas *of, int channel, uint8_t *saturated_channels) {
    plane half = half_of_zeros(of->width, of->height);
    bool is_anywhere = false;
    for (size_t y = 0; y < of->height; y++) {
        if (find_saturation(of, y, channel, of->rows[0])) {
            halve_row(of->rows[0], of->width, y, of->height, half);
            saturated_channels[y] |= 1 << channel;
            is_anywhere = true;
        }
    }
    if (is_anywhere) {
        plane quarter = plane_halve(half);
        for (size_t y = 0; y < half.height; y++) {
            double_row(quarter, y, plane_row(half, y), half.width);
        }
    }
    return half;
}

/* Eases a channel further out inside an area where it is saturated. The player clamps it back, and the
 * codec's noise in it too. Fire and glows gain most. Returns whether anything is saturated. */
static bool overshoot(const canvas *of, uint8_t *saturated_channels) {
    size_t mark = stack_mark();
    bool is_anywhere = false;
    plane around[3];
    for (int c = 0; c < 3; c++) {
        around[c] = saturation_around(of, c, saturated_channels);
    }
    for (size_t y = 0; y < of->height; y++) {
        for (int c = 0; c < 3 && saturated_channels[y]; c++) {
            float *push = memset(of->rows[c], 0, of->width * sizeof *push), *saturation = of->more_rows[c];
            if (saturated_channels[y] >> c & 1) {
                find_saturation(of, y, c, saturation);
                double_row(around[c], y, push, of->width);
                for (size_t x = 0; x < of->width; x++) {
                    push[x] = saturation[x] * most(push[x] * saturation[x] * 2 - 1, 0) * OVERSHOOT;
                }
            }
        }
        if (saturated_channels[y]) {
            push_row(of, y);
            is_anywhere = true;
        }
    }
    stack_release(mark);
    return is_anywhere;
}

static void fit_chroma(canvas *of) {
    for (int c = CB; c <= CR; c++) {
        of->half_chroma[c] = plane_halve(of->color[c]);
        plane_sharpen(of->half_chroma[c]);
    }
}

/* Leaves in `more_rows` how far the fitted Cb and Cr are off, once the player has doubled them. */
static void find_chroma_errors(const canvas *of, size_t y) {
    for (int c = CB; c <= CR; c++) {
        float *errors = of->more_rows[c];
        const float *wanted = plane_row(of->color[c], y);
        double_row(of->half_chroma[c], y, errors, of->width);
        for (size_t x = 0; x < of->width; x++) {
            errors[x] -= wanted[x];
        }
    }
}

/* Accepts those errors that the player clamps away, so that a second fit can ignore them. */
static void accept_clamped_errors(const canvas *of, size_t y) {
    find_chroma_errors(of, y);
    const float *cb = of->more_rows[CB], *cr = of->more_rows[CR];
    const float per_cb[3] = {0, GREEN_PER_CB, BLUE_PER_CB}, per_cr[3] = {RED_PER_CR, GREEN_PER_CR, 0};
    for (int c = 0; c < 3; c++) {
        float *push = of->rows[c];
        find_saturation(of, y, c, push);
        for (size_t x = 0; x < of->width; x++) {
            float error = cb[x] * per_cb[c] + cr[x] * per_cr[c];
            push[x] = error * push[x] > 0 ? error : 0;
        }
    }
    push_row(of, y);
}

static void amend_luma(const canvas *of, size_t y) {
    find_chroma_errors(of, y);
    const uint32_t *pixels = of->frame + y * of->width;
    const float *cb = of->more_rows[CB], *cr = of->more_rows[CR];
    float *luma = plane_row(of->color[LUMA], y);
    bool is_premultiplied = given.premultiplied;
    for (size_t x = 0; x < of->width; x++) {
        rgb added = to_rgb((ycbcr){0, cb[x], cr[x]});
        float alpha = (float)channel_of(pixels[x], ALPHA) * (1.f / 255);
        float seen = is_premultiplied ? (float)(pixels[x] != 0) : alpha * alpha;
        luma[x] -= (added.red + added.green + added.blue) * seen * (LUMA_AMENDS / 3);
    }
}

static void put_plane(plane samples, code_range range) {
    uint8_t *restrict codes = stack_take(plane_area(samples));
    for (size_t i = 0; i < plane_area(samples); i++) {
        codes[i] = to_level(samples.at[i] * range.scale + range.zero);
    }
    put(codes, plane_area(samples));
}

static void put_ycbcr(const uint32_t *frame) {
    canvas work = {.frame = frame, .width = (size_t)given.width, .height = (size_t)given.height};
    for (int c = 0; c < 3; c++) {
        work.color[c] = plane_new(work.width, work.height);
        work.rows[c] = row_new(work.width);
        work.more_rows[c] = row_new(work.width);
    }
    uint8_t *saturated_channels = memset(stack_take(work.height), 0, work.height); /* Bits, for each row. */
    read_color(&work);
    if (overshoot(&work, saturated_channels) && !given.full_chroma) {
        size_t mark = stack_mark();
        fit_chroma(&work);
        for (size_t y = 0; y < work.height; y++) {
            if (saturated_channels[y]) {
                accept_clamped_errors(&work, y);
            }
        }
        stack_release(mark);
    }
    if (!given.full_chroma) {
        fit_chroma(&work);
        for (size_t y = 0; y < work.height; y++) {
            amend_luma(&work, y);
        }
    }
    for (int c = 0; c < 3; c++) {
        put_plane(c == LUMA || given.full_chroma ? work.color[c] : work.half_chroma[c], code_range_of(c));
    }
}

static void put_channel(const uint32_t *frame, int channel, size_t area) {
    uint8_t *restrict levels = stack_take(area);
    for (size_t i = 0; i < area; i++) {
        levels[i] = (uint8_t)channel_of(frame[i], channel);
    }
    put(levels, area);
}

void prepare(void) {
    size_t area = (size_t)given.width * (size_t)given.height;
    size_t shown_area = (size_t)given.shown_width * (size_t)given.shown_height;
    uint32_t *whole = stack_take(shown_area * sizeof *whole);
    uint32_t *frame = area < shown_area ? stack_take(area * sizeof *frame) : whole;
    for (size_t mark = stack_mark(); get(whole, shown_area * sizeof *whole, true); stack_release(mark)) {
        if (frame != whole) {
            shrink(whole, frame);
        }
        if (given.rgb) {
            for (int c = 1; c <= 3; c++) {
                put_channel(frame, c % 3, area);
            }
        } else {
            put_ycbcr(frame);
        }
        if (given.has_alpha) {
            put_channel(frame, ALPHA, area);
        }
        flush();
    }
}
