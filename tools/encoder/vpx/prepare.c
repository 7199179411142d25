/* Turns a frame into the planes that look most like it when played. Its colour is straight, and zero where it
 * is clear, unless the clip has light. */
#include <math.h>
#include <string.h>

#include "plane.h"

/* Straight colour under less alpha than this is mostly rounding noise, and gives way to its surroundings. */
#define TRUSTED_ALPHA 24.f
/* How many levels a saturated channel is pushed past its limit. */
#define OVERSHOOT 12.f
/* The share that luma takes back of what half-size chroma adds to all of red, green and blue. */
#define LUMA_AMENDS 0.75f

enum {
    ALPHA = 3,
    CHANNELS = 4
};

static plane stored_plane(void) {
    return plane_new((size_t)given.width, (size_t)given.height);
}

static void read_channel(const uint8_t *restrict frame, int channel, bool multiplies, plane to) {
    for (size_t i = 0; i < plane_area(to); i++) {
        float alpha = frame[CHANNELS * i + ALPHA];
        to.at[i] = frame[CHANNELS * i + channel] * (multiplies ? alpha * (1.f / 255) : 1);
    }
}

/* The player stretches premultiplied colour, so that is what is fitted. */
static const uint8_t *shrunk(const uint8_t *frame) {
    size_t area = (size_t)given.width * (size_t)given.height;
    uint8_t *smaller = stack_take(CHANNELS * area);
    size_t mark = stack_mark();
    plane whole = plane_new((size_t)given.shown_width, (size_t)given.shown_height);
    plane mean = stored_plane(), alpha = stored_plane(), fitted = stored_plane();
    for (int channel = ALPHA; channel >= 0; channel--) {
        bool is_straight = channel != ALPHA && !given.has_light;
        plane fit = channel == ALPHA ? alpha : fitted;
        read_channel(frame, channel, is_straight, whole);
        plane_resize(whole, mean);
        memcpy(fit.at, mean.at, area * sizeof *fit.at);
        plane_sharpen(fit);
        for (size_t i = 0; i < area; i++) {
            uint8_t *pixel = smaller + CHANNELS * i;
            if (is_straight) {
                pixel[channel] = pixel[ALPHA] ? to_level(fit.at[i] * 255 / most(alpha.at[i], 0.5f)) : 0;
            } else {
                /* The fit rings beside an edge, which would put haze in the clear and holes in the solid. */
                pixel[channel] = to_level(mean.at[i] < 0.5f || mean.at[i] > 254.5f ? mean.at[i] : fit.at[i]);
            }
        }
    }
    stack_release(mark);
    return smaller;
}

/* Continues colour smoothly into the clear, so that the outline is paid for only once, in alpha. `color`
 * comes multiplied by `weight`. */
static void spread(const plane color[3], plane weight) { /* NOLINT(misc-no-recursion) */
    if (plane_area(weight) == 1) {
        for (int c = 0; c < 3; c++) {
            *color[c].at /= most(*weight.at, 1e-9f);
        }
        return;
    }
    size_t mark = stack_mark();
    plane coarse[3] = {plane_halve(color[0]), plane_halve(color[1]), plane_halve(color[2])};
    plane coarse_weight = plane_halve(weight);
    for (size_t i = 0; i < plane_area(coarse_weight); i++) {
        float gain = 4 / most(coarse_weight.at[i] * 4, 1); /* A coarse sample stands for four fine ones. */
        for (int c = 0; c < 3; c++) {
            coarse[c].at[i] *= gain;
        }
        coarse_weight.at[i] *= gain;
    }
    spread(coarse, coarse_weight);
    plane surroundings = plane_new(weight.width, weight.height);
    for (int c = 0; c < 3; c++) {
        plane_double(coarse[c], surroundings);
        for (size_t i = 0; i < plane_area(weight); i++) {
            color[c].at[i] += surroundings.at[i] * (1 - weight.at[i]);
        }
    }
    stack_release(mark);
}

static void fill_clear(const uint8_t *restrict frame, const plane color[3]) {
    size_t mark = stack_mark();
    plane trust = stored_plane();
    for (size_t i = 0; i < plane_area(trust); i++) {
        float share = least(frame[CHANNELS * i + ALPHA] * (1 / TRUSTED_ALPHA), 1);
        trust.at[i] = share * share;
    }
    for (int c = 0; c < 3; c++) {
        for (size_t i = 0; i < plane_area(trust); i++) {
            color[c].at[i] *= trust.at[i];
        }
    }
    spread(color, trust);
    stack_release(mark);
}

static void convert(float *restrict red, float *restrict green, float *restrict blue, size_t area) {
    for (size_t i = 0; i < area; i++) {
        ycbcr color = to_ycbcr((rgb){red[i], green[i], blue[i]});
        red[i] = color.luma;
        green[i] = color.cb;
        blue[i] = color.cr;
    }
}

static bool is_drawn(const uint8_t *pixel) {
    return pixel[0] | pixel[1] | pixel[2] | pixel[ALPHA];
}

/* 1 where the channel is at its upper limit, and -1 where it is at its lower. */
static plane saturation_of(const uint8_t *restrict frame, int channel) {
    plane saturation = stored_plane();
    for (size_t i = 0; i < plane_area(saturation); i++) {
        uint32_t pixel;
        memcpy(&pixel, frame + CHANNELS * i, sizeof pixel);
        int level = frame[CHANNELS * i + channel];
        saturation.at[i] = (float)((level == 255) - ((level == 0) & (pixel != 0)));
    }
    return saturation;
}

static float share_with_room(float centred, float step) {
    float room = 127.5f - (step > 0 ? centred : -centred);
    return step != 0 ? room / most(fabsf(step), 1e-3f) : 1;
}

/* Adds as much of a push in red, green and blue as Y, Cb and Cr have room for. Clipping one of those would
 * move every channel. */
static void add_push(float *restrict luma, float *restrict cb, float *restrict cr, const plane push[3]) {
    const float *red = push[0].at, *green = push[1].at, *blue = push[2].at;
    for (size_t i = 0, area = plane_area(*push); i < area; i++) {
        ycbcr step = to_ycbcr((rgb){red[i], green[i], blue[i]});
        float share = least(share_with_room(cb[i] + 0.5f, step.cb), share_with_room(cr[i] + 0.5f, step.cr));
        share = most(least(least(share, share_with_room(luma[i] - 127.5f, step.luma)), 1), 0);
        luma[i] += step.luma * share;
        cb[i] += step.cb * share;
        cr[i] += step.cr * share;
    }
}

/* Eases a channel further out inside an area where it is saturated. */
static void find_overshoot(plane saturation, plane push) {
    size_t mark = stack_mark();
    plane half = plane_halve(saturation);
    plane_double(plane_halve(half), half);
    plane_double(half, push);
    for (size_t i = 0; i < plane_area(push); i++) {
        push.at[i] = saturation.at[i] * most(push.at[i] * saturation.at[i] * 2 - 1, 0) * OVERSHOOT;
    }
    stack_release(mark);
}

/* Returns the half-size plane that the player doubles into the best likeness, and how far off that is. */
static plane fit_half(plane chroma, plane error) {
    plane half = plane_halve(chroma);
    plane_sharpen(half);
    plane_double(half, error);
    for (size_t i = 0; i < plane_area(error); i++) {
        error.at[i] -= chroma.at[i];
    }
    return half;
}

/* Turns the errors of Cb and Cr, in `green` and `blue`, into each channel's part that the player clamps away.
 */
static void keep_clamped(float *restrict red, float *restrict green, float *restrict blue,
                         const plane saturation[3]) {
    const float *reds = saturation[0].at, *greens = saturation[1].at, *blues = saturation[2].at;
    for (size_t i = 0, area = plane_area(*saturation); i < area; i++) {
        rgb error = to_rgb((ycbcr){0, green[i], blue[i]});
        red[i] = error.red * reds[i] > 0 ? error.red : 0;
        green[i] = error.green * greens[i] > 0 ? error.green : 0;
        blue[i] = error.blue * blues[i] > 0 ? error.blue : 0;
    }
}

/* The player clamps a saturated channel back, and the codec's noise in it too. Fire and glows gain most. A
 * second fit of half-size chroma can then ignore the errors that are clamped. */
static void use_clamping(const uint8_t *frame, const plane color[3]) {
    size_t mark = stack_mark();
    plane saturation[3], push[3];
    for (int c = 0; c < 3; c++) {
        saturation[c] = saturation_of(frame, c);
        push[c] = stored_plane();
        find_overshoot(saturation[c], push[c]);
    }
    add_push(color[0].at, color[1].at, color[2].at, push);
    if (!given.full_chroma) {
        fit_half(color[1], push[1]);
        fit_half(color[2], push[2]);
        keep_clamped(push[0].at, push[1].at, push[2].at, saturation);
        add_push(color[0].at, color[1].at, color[2].at, push);
    }
    stack_release(mark);
}

static void halve_chroma(const uint8_t *restrict frame, plane color[3]) {
    plane cb_error = stored_plane(), cr_error = stored_plane();
    color[1] = fit_half(color[1], cb_error);
    color[2] = fit_half(color[2], cr_error);
    float *restrict luma = color[0].at;
    bool is_premultiplied = given.premultiplied;
    for (size_t i = 0; i < plane_area(cb_error); i++) {
        rgb added = to_rgb((ycbcr){0, cb_error.at[i], cr_error.at[i]});
        float alpha = frame[CHANNELS * i + ALPHA] * (1.f / 255);
        float seen = is_premultiplied ? (float)is_drawn(frame + CHANNELS * i) : alpha * alpha;
        luma[i] -= (added.red + added.green + added.blue) * seen * (LUMA_AMENDS / 3);
    }
}

static void put_plane(plane samples, code_range range) {
    uint8_t *restrict codes = stack_take(plane_area(samples));
    for (size_t i = 0; i < plane_area(samples); i++) {
        codes[i] = to_level(samples.at[i] * range.scale + range.zero);
    }
    put(codes, plane_area(samples));
}

static void put_color(const uint8_t *frame) {
    plane color[3];
    for (int c = 0; c < 3; c++) {
        color[c] = stored_plane();
        read_channel(frame, given.rgb ? (c + 1) % 3 : c, given.premultiplied && !given.has_light, color[c]);
    }
    if (!given.rgb) {
        if (given.has_alpha && !given.premultiplied) {
            fill_clear(frame, color);
        }
        convert(color[0].at, color[1].at, color[2].at, plane_area(*color));
        use_clamping(frame, color);
    }
    if (!given.full_chroma) {
        halve_chroma(frame, color);
    }
    for (int c = 0; c < 3; c++) {
        put_plane(color[c], code_range_of(c));
    }
}

void prepare(void) {
    size_t frame_bytes = CHANNELS * (size_t)given.shown_width * (size_t)given.shown_height;
    uint8_t *whole = stack_take(frame_bytes);
    bool shrinks = given.width != given.shown_width || given.height != given.shown_height;
    for (size_t mark = stack_mark(); get(whole, frame_bytes, true); stack_release(mark)) {
        const uint8_t *frame = shrinks ? shrunk(whole) : whole;
        put_color(frame);
        if (given.has_alpha) {
            plane alpha = stored_plane();
            read_channel(frame, ALPHA, false, alpha);
            put_plane(alpha, (code_range){0, 1});
        }
        flush();
    }
}
