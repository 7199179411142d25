/* The vector kernel, written once for every instruction set. A source file includes one set's header, which
 * defines the names below, and then this file, which defines run_vector.
 *
 *     vector, VECTOR_BYTES           a register: one or two lanes of 16 bytes
 *     VECTOR_INLINE, VECTOR_FUNCTION what a function needs to use the set, inlined or not
 *     load, store                    at any address
 *     load_widened                   half as many bytes, each as a 16-bit value
 *     store_pixels                   interleaves four channels
 *     or_bits, clear_bits            clear_bits(a, b) is a & ~b
 *     *_8                            on unsigned bytes; all_8 asks whether a mask is set everywhere
 *     *_16                           on signed 16-bit values; the second factor of high_unsigned_16 is below
 * 32768 zip_*, pack_16                 interleave the low or high halves, and narrow with clamping, lane by
 * lane
 *
 * A block is VECTOR_BYTES pixels. While values are 16 bits wide, each lane's pixels are in two halves of 8.
 */
#ifndef VSP_COLOR_VECTOR_KERNEL_H
#define VSP_COLOR_VECTOR_KERNEL_H

#include "base/numbers.h"
#include "color/run.h"

enum {
    BLOCK = VECTOR_BYTES,
    MAX_SPAN = 512 /* Pixels. */
};

typedef struct constants {
    vector luma, cr_to_red, cb_to_green, cr_to_green, cb_to_blue;
    vector bias[3];
    vector snap_low, snap_high;
    vector least_limit, clear_limit;
    int32_t chroma_width, shift, offset_quarters;
    bool multiplies, has_light;
} constants;

/* Blocks side by side in one row, none of them clear. */
typedef struct span {
    vector row_weights[2];    /* Of the chroma rows above and below. */
    vector tap_weights[2][2]; /* For the first and the second pixel of each pair: of its two samples. */
    int32_t second_tap;       /* How far the second pixel's samples are beyond the first's. */
    int32_t x;
    int16_t blended[2][MAX_SPAN / 2 + 2]; /* Subsampled Cb and Cr, from the first pixel's first sample on. */
} span;

VECTOR_INLINE void prepare(const vsp_conversion *conversion, constants *with) {
    const vsp_channel_weights *channels = conversion->channels;
    with->luma = splat_16((int16_t)channels[0].luma);
    with->cr_to_red = splat_16(channels[0].cr);
    with->cb_to_green = splat_16(channels[1].cb);
    with->cr_to_green = splat_16(channels[1].cr);
    with->cb_to_blue = splat_16(channels[2].cb);
    for (int channel = 0; channel < 3; channel++) {
        with->bias[channel] = splat_16(channels[channel].bias);
    }
    with->snap_low = splat_8(conversion->snap_low);
    with->snap_high = splat_8(conversion->snap_high);
    with->multiplies = conversion->alpha_use == VSP_ALPHA_MULTIPLIES;
    with->has_light = conversion->alpha_use == VSP_ALPHA_APART;
    with->least_limit = splat_8(conversion->alpha_use == VSP_ALPHA_MASKS ? 255 : 0);
    with->clear_limit = splat_8(with->has_light ? 255 : 0);
    with->chroma_width = conversion->frame->planes[VSP_PLANE_CB].width;
    with->shift = conversion->frame->chroma_shift_x;
    with->offset_quarters = conversion->offset_x_quarters;
}

VECTOR_INLINE vector weigh(vector first, vector second, const vector weights[2]) {
    return add_16(multiply_16(first, weights[0]), multiply_16(second, weights[1]));
}

VECTOR_INLINE void set_weights(int32_t second_quarters, int32_t scale, vector weights[2]) {
    weights[0] = splat_16((int16_t)((4 - second_quarters) * scale));
    weights[1] = splat_16((int16_t)(second_quarters * scale));
}

/* Blends the two rows of subsampled chroma for `count` pixels. Samples off the plane repeat its edge. */
VECTOR_INLINE void blend_rows(const constants *with, const vsp_source_row *row, int32_t count, span *run) {
    vsp_chroma_tap first = vsp_run_tap(run->x, 1, with->offset_quarters);
    vsp_chroma_tap second = vsp_run_tap(run->x + 1, 1, with->offset_quarters);
    set_weights(first.weight, 1, run->tap_weights[0]);
    set_weights(second.weight, 1, run->tap_weights[1]);
    run->second_tap = second.index - first.index;
    int32_t samples = count / 2 + 2;
    int32_t start = first.index < 0;
    int32_t end = VSP_MIN(samples, with->chroma_width - first.index);
    for (int32_t next = start; next < end; next += BLOCK / 2) {
        int32_t i = VSP_MIN(next, end - BLOCK / 2);
        for (int plane = 0; plane < 2; plane++) {
            store(run->blended[plane] + i,
                  weigh(load_widened(row->chroma_above[plane] + (first.index + i)),
                        load_widened(row->chroma_below[plane] + (first.index + i)), run->row_weights));
        }
    }
    for (int plane = 0; plane < 2; plane++) {
        int16_t *blended = run->blended[plane];
        if (start) {
            blended[0] = blended[1];
        }
        if (end < samples) { /* At most two are off the plane. */
            blended[end] = blended[samples - 1] = blended[end - 1];
        }
    }
}

/* Interpolates Cb or Cr for the block at `x`, as halves. */
VECTOR_INLINE void load_chroma(const constants *with, const vsp_source_row *row, const span *run, int plane,
                               int32_t x, vector chroma[2]) {
    if (with->shift == 0) {
        vector above = load(row->chroma_above[plane] + x);
        vector below = load(row->chroma_below[plane] + x);
        chroma[0] = weigh(zip_low_8(above, splat_8(0)), zip_low_8(below, splat_8(0)), run->row_weights);
        chroma[1] = weigh(zip_high_8(above, splat_8(0)), zip_high_8(below, splat_8(0)), run->row_weights);
        return;
    }
    const int16_t *samples = run->blended[plane] + ((x - run->x) >> 1);
    vector firsts = weigh(load(samples), load(samples + 1), run->tap_weights[0]);
    samples += run->second_tap;
    vector seconds = weigh(load(samples), load(samples + 1), run->tap_weights[1]);
    chroma[0] = zip_low_16(firsts, seconds);
    chroma[1] = zip_high_16(firsts, seconds);
}

/* Red, green and blue of half a block, in sixteenths, not yet clamped. */
VECTOR_INLINE void to_levels(const constants *with, vector wide_luma, vector cb, vector cr,
                             vector levels[3]) {
    vector luma = high_unsigned_16(wide_luma, with->luma);
    levels[0] = add_16(add_16(luma, with->bias[0]), high_16(cr, with->cr_to_red));
    levels[1] = add_16(add_16(luma, with->bias[1]),
                       add_16(high_16(cb, with->cb_to_green), high_16(cr, with->cr_to_green)));
    levels[2] = add_16(add_16(luma, with->bias[2]), high_16(cb, with->cb_to_blue));
}

VECTOR_INLINE vector to_limited_bytes(vector low, vector high, vector limit) {
    return min_8(pack_16(sixteenth_16(add_16(low, splat_16(8))), sixteenth_16(add_16(high, splat_16(8)))),
                 limit);
}

VECTOR_INLINE vector premultiply(vector level, vector scale) {
    vector clamped = min_16(max_16(level, splat_16(0)), splat_16(VSP_LEVEL_MAX));
    return sixteenth_16(add_16(high_unsigned_16(scale, clamped), splat_16(9)));
}

VECTOR_INLINE vector to_premultiplied_bytes(vector low, vector high, vector alpha) {
    return pack_16(premultiply(low, zip_low_8(alpha, alpha)), premultiply(high, zip_high_8(alpha, alpha)));
}

VECTOR_INLINE vector clear_mask(const constants *with, vector samples) {
    return equal_8(min_8(samples, with->snap_low), samples);
}

VECTOR_INLINE void convert_block(const constants *with, const vsp_source_row *row, const span *run, int32_t x,
                                 uint8_t *pixels) {
    vector cb[2], cr[2], low[3], high[3];
    load_chroma(with, row, run, 0, x, cb);
    load_chroma(with, row, run, 1, x, cr);
    vector luma = load(row->luma + x);
    to_levels(with, zip_low_8(splat_8(0), luma), cb[0], cr[0], low);
    to_levels(with, zip_high_8(splat_8(0), luma), cb[1], cr[1], high);

    vector samples = row->alpha ? load(row->alpha + x) : splat_8(255);
    vector clear = row->alpha ? clear_mask(with, samples) : splat_8(0);
    vector solid = equal_8(max_8(samples, with->snap_high), samples);
    vector alpha = clear_bits(or_bits(samples, solid), clear);
    if (with->multiplies && !all_8(or_bits(solid, clear))) {
        store_pixels(pixels, to_premultiplied_bytes(low[0], high[0], alpha),
                     to_premultiplied_bytes(low[1], high[1], alpha),
                     to_premultiplied_bytes(low[2], high[2], alpha), alpha);
    } else {
        vector limit = or_bits(or_bits(alpha, with->clear_limit), clear_bits(with->least_limit, clear));
        store_pixels(pixels, to_limited_bytes(low[0], high[0], limit),
                     to_limited_bytes(low[1], high[1], limit), to_limited_bytes(low[2], high[2], limit),
                     alpha);
    }
}

VECTOR_INLINE bool is_clear(const constants *with, const vsp_source_row *row, int32_t x) {
    return row->alpha && !with->has_light && all_8(clear_mask(with, load(row->alpha + x)));
}

/* `pixels` is where `left` goes. The last block overlaps the one before, so that it ends where the row does.
 */
VECTOR_INLINE void convert_row(const constants *with, const vsp_source_row *row, int32_t left, int32_t right,
                               uint8_t *pixels) {
    span run;
    set_weights(row->below_weight, with->shift ? VSP_CHROMA_SCALE / 16 : VSP_CHROMA_SCALE / 4,
                run.row_weights);
    for (int32_t x = left; x < right;) {
        x = VSP_MIN(x, right - BLOCK);
        if (is_clear(with, row, x)) {
            for (size_t i = 0; i < 4; i++) {
                store(pixels + (size_t)(x - left) * 4 + i * BLOCK, splat_8(0));
            }
            x += BLOCK;
            continue;
        }
        int32_t end = x + BLOCK;
        while (end + BLOCK <= VSP_MIN(right, x + MAX_SPAN) && !is_clear(with, row, end)) {
            end += BLOCK;
        }
        run.x = x;
        if (with->shift) {
            blend_rows(with, row, end - x, &run);
        }
        for (; x < end; x += BLOCK) {
            convert_block(with, row, &run, x, pixels + (size_t)(x - left) * 4);
        }
    }
}

/* Whether the matrix has the shape that every Y'CbCr one has. RGB and YCgCo do not. */
static bool is_ycbcr(const vsp_channel_weights channels[3]) {
    return channels[0].luma == channels[1].luma && channels[0].luma == channels[2].luma &&
           channels[0].cb == 0 && channels[2].cr == 0;
}

VECTOR_FUNCTION void run_vector(const vsp_conversion *conversion, vsp_rect part, uint8_t *pixels,
                                size_t stride_bytes) {
    if (part.width < BLOCK || !is_ycbcr(conversion->channels)) {
        vsp_run_portable(conversion, part, pixels, stride_bytes);
        return;
    }
    constants with;
    prepare(conversion, &with);
    for (int32_t y = 0; y < part.height; y++) {
        vsp_source_row row = vsp_run_source_row(conversion, part.y + y);
        convert_row(&with, &row, part.x, part.x + part.width, pixels + (size_t)y * stride_bytes);
    }
}

#endif
