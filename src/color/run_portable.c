/* The kernel for every processor: short, branch-free loops on 16-bit values, for the vectoriser. */
#include "color/run.h"

#include "base/numbers.h"

#include <string.h>

enum {
    CHUNK = 128, /* Pixels. */
    CHUNK_ROOM = CHUNK + 4
};

/* Returns whether any pixel is not clear. */
static bool snap_alpha(const vsp_conversion *conversion, const uint8_t *restrict samples, int32_t count,
                       uint8_t *restrict alpha) {
    uint8_t low = conversion->snap_low;
    uint8_t high = conversion->snap_high;
    uint8_t any = 0;
    for (int32_t i = 0; i < count; i++) {
        uint8_t level = samples[i] >= high ? 255 : samples[i];
        alpha[i] = samples[i] <= low ? 0 : level;
        any |= alpha[i];
    }
    return any != 0;
}

/* Blends `count` samples from `first` on. Those off the plane repeat its edge. */
static void blend_rows(const vsp_source_row *row, int plane, int32_t width, int32_t first, int32_t count,
                       int16_t scale, int16_t *restrict blended) {
    const uint8_t *above = row->chroma_above[plane];
    const uint8_t *below = row->chroma_below[plane];
    int16_t below_weight = (int16_t)(row->below_weight * scale);
    int16_t above_weight = (int16_t)(4 * scale - below_weight);
    int32_t inside_end = VSP_MIN(count, width - first);
    int32_t i = 0;
    for (; i < -first; i++) {
        blended[i] = (int16_t)(above[0] * above_weight + below[0] * below_weight);
    }
    for (; i < inside_end; i++) {
        blended[i] = (int16_t)(above[first + i] * above_weight + below[first + i] * below_weight);
    }
    for (; i < count; i++) {
        blended[i] = (int16_t)(above[width - 1] * above_weight + below[width - 1] * below_weight);
    }
}

static void upsample_chroma(const vsp_conversion *conversion, const vsp_source_row *row, int plane, int32_t x,
                            int32_t count, int16_t *restrict chroma) {
    int32_t width = conversion->frame->planes[VSP_PLANE_CB].width;
    if (conversion->frame->chroma_shift_x == 0) {
        blend_rows(row, plane, width, x, count, VSP_CHROMA_SCALE / 4, chroma);
        return;
    }
    vsp_chroma_tap first = vsp_run_tap(x, 1, conversion->offset_x_quarters);
    vsp_chroma_tap second = vsp_run_tap(x + 1, 1, conversion->offset_x_quarters);
    int32_t pairs = (count + 1) / 2;
    int16_t blended[CHUNK_ROOM] = {0};
    blend_rows(row, plane, width, first.index, pairs + 2, VSP_CHROMA_SCALE / 16, blended);
    const int16_t *for_second = blended + (second.index - first.index);
    for (ptrdiff_t i = 0; i < pairs; i++) {
        chroma[2 * i] = (int16_t)(blended[i] * (4 - first.weight) + blended[i + 1] * first.weight);
        chroma[2 * i + 1] =
            (int16_t)(for_second[i] * (4 - second.weight) + for_second[i + 1] * second.weight);
    }
}

typedef struct chunk {
    int16_t cb[CHUNK_ROOM], cr[CHUNK_ROOM];
    uint16_t luma[CHUNK];  /* Times 256. */
    uint16_t scale[CHUNK]; /* 65535 leaves the level as it is. */
    uint8_t limit[CHUNK];
    uint8_t channels[4][CHUNK];
} chunk;

static void widen(vsp_alpha_use use, const uint8_t *restrict luma, int32_t count, chunk *restrict work) {
    uint8_t least_scale = use == VSP_ALPHA_MULTIPLIES ? 0 : 255;
    uint8_t clear_limit = use == VSP_ALPHA_APART ? 255 : 0;
    uint8_t least_limit = use == VSP_ALPHA_MASKS ? 255 : clear_limit;
    for (int32_t i = 0; i < count; i++) {
        uint8_t alpha = work->channels[3][i];
        work->luma[i] = (uint16_t)(luma[i] << 8);
        work->scale[i] = (uint16_t)((alpha | least_scale) * 257);
        work->limit[i] = alpha == 0 ? clear_limit : alpha | least_limit;
    }
}

static inline int16_t high_product(int16_t a, int16_t b) {
    return (int16_t)(a * b >> 16);
}

static inline uint16_t high_product_unsigned(uint16_t a, uint16_t b) {
    return (uint16_t)((uint32_t)a * b >> 16);
}

static void convert_channel(vsp_channel_weights weights, int channel, int32_t count, chunk *work) {
    for (int32_t i = 0; i < count; i++) {
        int16_t level = (int16_t)(high_product_unsigned(work->luma[i], weights.luma) +
                                  high_product(work->cb[i], weights.cb) +
                                  high_product(work->cr[i], weights.cr) + weights.bias);
        level = (int16_t)VSP_MAX(level, 0);
        level = (int16_t)VSP_MIN(level, VSP_LEVEL_MAX);
        uint8_t value =
            (uint8_t)((uint16_t)(high_product_unsigned((uint16_t)level, work->scale[i]) + 9) >> 4);
        work->channels[channel][i] = VSP_MIN(value, work->limit[i]);
    }
}

static void interleave(const chunk *restrict work, int32_t count, uint8_t *restrict pixels) {
    for (ptrdiff_t i = 0; i < count; i++) {
        pixels[4 * i] = work->channels[0][i];
        pixels[4 * i + 1] = work->channels[1][i];
        pixels[4 * i + 2] = work->channels[2][i];
        pixels[4 * i + 3] = work->channels[3][i];
    }
}

static void convert_chunk(const vsp_conversion *conversion, const vsp_source_row *row, int32_t x,
                          int32_t count, uint8_t *pixels) {
    chunk work;
    if (!row->alpha) {
        memset(work.channels[3], 255, CHUNK);
    } else if (!snap_alpha(conversion, row->alpha + x, count, work.channels[3]) &&
               conversion->alpha_use != VSP_ALPHA_APART) {
        memset(pixels, 0, (size_t)count * 4);
        return;
    }
    upsample_chroma(conversion, row, 0, x, count, work.cb);
    upsample_chroma(conversion, row, 1, x, count, work.cr);
    widen(conversion->alpha_use, row->luma + x, count, &work);
    for (int channel = 0; channel < 3; channel++) {
        convert_channel(conversion->channels[channel], channel, count, &work);
    }
    interleave(&work, count, pixels);
}

void vsp_run_portable(const vsp_conversion *conversion, vsp_rect part, uint8_t *pixels, size_t stride_bytes) {
    for (int32_t y = 0; y < part.height; y++) {
        vsp_source_row row = vsp_run_source_row(conversion, part.y + y);
        for (int32_t x = 0; x < part.width; x += CHUNK) {
            convert_chunk(conversion, &row, part.x + x, VSP_MIN(part.width - x, CHUNK),
                          pixels + (size_t)y * stride_bytes + (size_t)x * 4);
        }
    }
}

/* Each product is rounded down, which 9 in place of 8 makes up for. */
void vsp_blend_portable(const uint16_t *upper, const uint16_t *lower, uint32_t lower_weight, ptrdiff_t count,
                        uint8_t *levels) {
    for (ptrdiff_t i = 0; i < count; i++) {
        int sixteenths = high_product_unsigned(upper[i], (uint16_t)(VSP_BLEND_ONE - lower_weight)) +
                         high_product_unsigned(lower[i], (uint16_t)lower_weight);
        levels[i] = (uint8_t)((sixteenths + 9) >> 4);
    }
}
