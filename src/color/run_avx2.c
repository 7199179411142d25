/* The AVX2 kernel: 32 pixels at a time, from the planes to RGBA with nothing stored in between.
 *
 * Each 128-bit lane works on 16 neighbouring pixels, in two halves of 8 while values are 16 bits wide. */
#include "color/run.h"

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__) && !defined(VSP_NO_AVX2)

#include "base/numbers.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) inline

enum {
    LANE = 16,
    BLOCK = 2 * LANE
};

/* How a block that starts on an even, or on an odd, pixel interpolates its chroma. */
typedef struct chroma_filter {
    __m256i pairs[2];   /* For each half: the two samples of each pixel, among the 16 that its lane loads. */
    __m256i weights[5]; /* Those samples' weights, for a row that counts for 0 to 4 quarters. */
} chroma_filter;

typedef struct constants {
    chroma_filter filters[2];
    __m256i luma, cr_to_red, cb_to_green, cr_to_green, cb_to_blue;
    __m256i bias[3];
    __m256i snap_low, snap_high;
    __m256i least_limit, clear_limit;
    int32_t chroma_width, shift, offset_quarters;
    bool multiplies, has_light;
} constants;

/* The parts of a row that each block needs. */
typedef struct row_state {
    __m256i above_weights, below_weights;
    vsp_source_row source;
    const chroma_filter *filter;
} row_state;

AVX2_INLINE static __m256i load(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

AVX2_INLINE static __m256i load_lanes(const uint8_t *low, const uint8_t *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low)),
                                   _mm_loadu_si128((const __m128i *)high), 1);
}

AVX2 static void prepare_filter(const constants *with, int32_t parity, chroma_filter *filter) {
    uint8_t pairs[2 * LANE];
    uint8_t quarters[2 * LANE];
    int32_t first = vsp_run_tap(parity, with->shift, with->offset_quarters).index;
    for (ptrdiff_t i = 0; i < LANE; i++) {
        vsp_chroma_tap tap = vsp_run_tap(parity + (int32_t)i, with->shift, with->offset_quarters);
        pairs[2 * i] = (uint8_t)(tap.index - first);
        pairs[2 * i + 1] = (uint8_t)(tap.index - first + (tap.weight != 0));
        quarters[2 * i] = (uint8_t)(4 - tap.weight);
        quarters[2 * i + 1] = (uint8_t)tap.weight;
    }
    filter->pairs[0] = load_lanes(pairs, pairs);
    filter->pairs[1] = load_lanes(pairs + LANE, pairs + LANE);
    __m256i step = _mm256_slli_epi16(load(quarters), 3); /* 4 by 4 quarters by 8 is the chroma scale. */
    filter->weights[0] = _mm256_setzero_si256();
    for (int i = 1; i <= 4; i++) {
        filter->weights[i] = _mm256_sub_epi8(filter->weights[i - 1], step);
    }
}

AVX2 static void prepare(const vsp_conversion *conversion, constants *with) {
    const vsp_channel_weights *channels = conversion->channels;
    with->luma = _mm256_set1_epi16((int16_t)channels[0].luma);
    with->cr_to_red = _mm256_set1_epi16(channels[0].cr);
    with->cb_to_green = _mm256_set1_epi16(channels[1].cb);
    with->cr_to_green = _mm256_set1_epi16(channels[1].cr);
    with->cb_to_blue = _mm256_set1_epi16(channels[2].cb);
    for (int channel = 0; channel < 3; channel++) {
        with->bias[channel] = _mm256_set1_epi16(channels[channel].bias);
    }
    with->snap_low = _mm256_set1_epi8((char)conversion->snap_low);
    with->snap_high = _mm256_set1_epi8((char)conversion->snap_high);
    with->least_limit = _mm256_set1_epi8(conversion->alpha_use == VSP_ALPHA_MASKS ? -1 : 0);
    with->has_light = conversion->alpha_use == VSP_ALPHA_APART;
    with->clear_limit = _mm256_set1_epi8(with->has_light ? -1 : 0);
    with->chroma_width = conversion->frame->planes[VSP_PLANE_CB].width;
    with->shift = conversion->frame->chroma_shift_x;
    with->offset_quarters = conversion->offset_x_quarters;
    with->multiplies = conversion->alpha_use == VSP_ALPHA_MULTIPLIES;
    prepare_filter(with, 0, &with->filters[0]);
    prepare_filter(with, 1, &with->filters[1]);
}

/* Interpolates Cb and Cr, as [plane][half], for the block at `x`. */
AVX2_INLINE static void load_chroma(const constants *with, const row_state *row, int32_t x,
                                    __m256i chroma[2][2]) {
    int32_t low = vsp_run_tap(x, with->shift, with->offset_quarters).index;
    int32_t high = low + (LANE >> with->shift);
    int32_t last_load = with->chroma_width - LANE;
    __m256i pairs[2] = {row->filter->pairs[0], row->filter->pairs[1]};
    if (low < 0 || high > last_load) {
        /* Move the loads inside the row and the pairs the other way; clamping those repeats the edge. */
        int32_t low_inside = VSP_CLAMP(low, 0, last_load);
        int32_t high_inside = VSP_MIN(high, last_load);
        __m256i moved = _mm256_inserti128_si256(_mm256_set1_epi8((char)(low - low_inside)),
                                                _mm_set1_epi8((char)(high - high_inside)), 1);
        for (int half = 0; half < 2; half++) {
            __m256i from_zero = _mm256_max_epi8(_mm256_add_epi8(pairs[half], moved), _mm256_setzero_si256());
            pairs[half] = _mm256_min_epi8(from_zero, _mm256_set1_epi8(LANE - 1));
        }
        low = low_inside;
        high = high_inside;
    }
    for (int plane = 0; plane < 2; plane++) {
        __m256i above =
            load_lanes(row->source.chroma_above[plane] + low, row->source.chroma_above[plane] + high);
        __m256i below =
            load_lanes(row->source.chroma_below[plane] + low, row->source.chroma_below[plane] + high);
        for (int half = 0; half < 2; half++) {
            chroma[plane][half] = _mm256_add_epi16(
                _mm256_maddubs_epi16(_mm256_shuffle_epi8(above, pairs[half]), row->above_weights),
                _mm256_maddubs_epi16(_mm256_shuffle_epi8(below, pairs[half]), row->below_weights));
        }
    }
}

/* Red, green and blue in sixteenths, as [channel][half], not yet clamped. */
AVX2_INLINE static void load_levels(const constants *with, const row_state *row, int32_t x,
                                    __m256i levels[3][2]) {
    __m256i chroma[2][2];
    load_chroma(with, row, x, chroma);
    __m256i samples = load(row->source.luma + x);
    __m256i wide[2] = {_mm256_unpacklo_epi8(_mm256_setzero_si256(), samples),
                       _mm256_unpackhi_epi8(_mm256_setzero_si256(), samples)};
    for (int half = 0; half < 2; half++) {
        __m256i luma = _mm256_mulhi_epu16(wide[half], with->luma);
        __m256i cb = chroma[0][half];
        __m256i cr = chroma[1][half];
        __m256i tints[3] = {_mm256_mulhi_epi16(cr, with->cr_to_red),
                            _mm256_add_epi16(_mm256_mulhi_epi16(cb, with->cb_to_green),
                                             _mm256_mulhi_epi16(cr, with->cr_to_green)),
                            _mm256_mulhi_epi16(cb, with->cb_to_blue)};
        for (int channel = 0; channel < 3; channel++) {
            levels[channel][half] =
                _mm256_add_epi16(_mm256_add_epi16(luma, with->bias[channel]), tints[channel]);
        }
    }
}

/* Divides by 16 and rounds. Packing then clamps. */
AVX2_INLINE static __m256i to_bytes(const __m256i levels[2]) {
    __m256i sixteenth = _mm256_set1_epi16(32768 / 16);
    return _mm256_packus_epi16(_mm256_mulhrs_epi16(levels[0], sixteenth),
                               _mm256_mulhrs_epi16(levels[1], sixteenth));
}

AVX2_INLINE static __m256i to_premultiplied_bytes(const __m256i levels[2], __m256i alpha) {
    __m256i scales[2] = {_mm256_unpacklo_epi8(alpha, alpha), _mm256_unpackhi_epi8(alpha, alpha)};
    __m256i values[2];
    for (int half = 0; half < 2; half++) {
        __m256i level = _mm256_min_epi16(_mm256_max_epi16(levels[half], _mm256_setzero_si256()),
                                         _mm256_set1_epi16(VSP_LEVEL_MAX));
        __m256i scaled = _mm256_mulhi_epu16(level, scales[half]);
        values[half] = _mm256_srli_epi16(_mm256_add_epi16(scaled, _mm256_set1_epi16(9)), 4);
    }
    return _mm256_packus_epi16(values[0], values[1]);
}

AVX2_INLINE static void store_pixels(const __m256i rgb[3], __m256i alpha, uint8_t *pixels) {
    __m256i red_green[2] = {_mm256_unpacklo_epi8(rgb[0], rgb[1]), _mm256_unpackhi_epi8(rgb[0], rgb[1])};
    __m256i blue_alpha[2] = {_mm256_unpacklo_epi8(rgb[2], alpha), _mm256_unpackhi_epi8(rgb[2], alpha)};
    __m256i fours[2][2];
    for (int half = 0; half < 2; half++) {
        fours[half][0] = _mm256_unpacklo_epi16(red_green[half], blue_alpha[half]);
        fours[half][1] = _mm256_unpackhi_epi16(red_green[half], blue_alpha[half]);
    }
    __m256i *eights = (__m256i *)pixels;
    _mm256_storeu_si256(eights, _mm256_permute2x128_si256(fours[0][0], fours[0][1], 0x20));
    _mm256_storeu_si256(eights + 1, _mm256_permute2x128_si256(fours[1][0], fours[1][1], 0x20));
    _mm256_storeu_si256(eights + 2, _mm256_permute2x128_si256(fours[0][0], fours[0][1], 0x31));
    _mm256_storeu_si256(eights + 3, _mm256_permute2x128_si256(fours[1][0], fours[1][1], 0x31));
}

AVX2_INLINE static void convert_block(const constants *with, const row_state *row, int32_t x,
                                      uint8_t *pixels) {
    __m256i samples = row->source.alpha ? load(row->source.alpha + x) : _mm256_set1_epi8(-1);
    __m256i clear = _mm256_cmpeq_epi8(_mm256_min_epu8(samples, with->snap_low), samples);
    if (_mm256_movemask_epi8(clear) == -1 && !with->has_light) {
        for (int i = 0; i < 4; i++) {
            _mm256_storeu_si256((__m256i *)pixels + i, _mm256_setzero_si256());
        }
        return;
    }
    __m256i solid = _mm256_cmpeq_epi8(_mm256_max_epu8(samples, with->snap_high), samples);
    __m256i alpha = _mm256_andnot_si256(clear, _mm256_or_si256(samples, solid));
    __m256i levels[3][2];
    __m256i rgb[3];
    load_levels(with, row, x, levels);
    if (with->multiplies && _mm256_movemask_epi8(_mm256_or_si256(solid, clear)) != -1) {
        for (int channel = 0; channel < 3; channel++) {
            rgb[channel] = to_premultiplied_bytes(levels[channel], alpha);
        }
    } else {
        __m256i limit = _mm256_or_si256(alpha, _mm256_andnot_si256(clear, with->least_limit));
        limit = _mm256_or_si256(limit, with->clear_limit);
        for (int channel = 0; channel < 3; channel++) {
            rgb[channel] = _mm256_min_epu8(to_bytes(levels[channel]), limit);
        }
    }
    store_pixels(rgb, alpha, pixels);
}

AVX2_INLINE static void choose_filter(const constants *with, int32_t x, row_state *row) {
    row->filter = &with->filters[x & 1];
    row->above_weights = row->filter->weights[4 - row->source.below_weight];
    row->below_weights = row->filter->weights[row->source.below_weight];
}

/* Whether the matrix has the shape that every Y'CbCr one has. RGB and YCgCo do not. */
static bool is_ycbcr(const vsp_channel_weights channels[3]) {
    return channels[0].luma == channels[1].luma && channels[0].luma == channels[2].luma &&
           channels[0].cb == 0 && channels[2].cr == 0;
}

AVX2 static void run_avx2(const vsp_conversion *conversion, vsp_rect part, uint8_t *pixels,
                          size_t stride_bytes) {
    if (part.width < BLOCK || !is_ycbcr(conversion->channels)) {
        vsp_run_portable(conversion, part, pixels, stride_bytes);
        return;
    }
    constants with;
    prepare(conversion, &with);
    int32_t last_block = part.width - BLOCK;
    for (int32_t y = 0; y < part.height; y++) {
        uint8_t *row_pixels = pixels + (size_t)y * stride_bytes;
        row_state row;
        row.source = vsp_run_source_row(conversion, part.y + y);
        choose_filter(&with, part.x, &row);
        for (int32_t x = 0; x < last_block; x += BLOCK) {
            convert_block(&with, &row, part.x + x, row_pixels + (size_t)x * 4);
        }
        /* The last block overlaps the one before, so that it ends where the row does. */
        choose_filter(&with, part.x + last_block, &row);
        convert_block(&with, &row, part.x + last_block, row_pixels + (size_t)last_block * 4);
    }
}

vsp_run_kernel *vsp_run_find_avx2(void) {
    /* This reads what the compiler's run-time library found at start-up. */
    return __builtin_cpu_supports("avx2") ? run_avx2 : NULL;
}

#else

vsp_run_kernel *vsp_run_find_avx2(void) {
    return NULL;
}

#endif
