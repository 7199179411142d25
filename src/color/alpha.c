#include "color/alpha.h"

#include "base/numbers.h"

#include <string.h>

/* A cache line. The search reads from each edge inwards, so it never visits the inside of the bounds. */
enum {
    STRIP = 64
};

/* Raises each of `width` peaks to the greatest sample in its column. Samples count from `base`, and those
 * below it wrap round to the top. */
static inline void raise_peaks(uint8_t *restrict peaks, const uint8_t *restrict samples, int32_t width,
                               int32_t rows, ptrdiff_t stride_bytes, uint8_t base) {
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < width; column++) {
            uint8_t sample = (uint8_t)(samples[row * stride_bytes + column] - base);
            peaks[column] = VSP_MAX(peaks[column], sample);
        }
    }
}

static inline uint8_t greatest(const uint8_t *samples, int32_t count) {
    uint8_t peak = 0;
    for (int32_t i = 0; i < count; i++) {
        peak = VSP_MAX(peak, samples[i]);
    }
    return peak;
}

static uint8_t row_peak(const vsp_plane *alpha, int32_t y, uint8_t base) {
    const uint8_t *row = alpha->data + (ptrdiff_t)y * alpha->stride_bytes;
    uint8_t peaks[STRIP] = {0};
    if (alpha->width < STRIP) {
        uint8_t few[STRIP] = {0};
        raise_peaks(few, row, alpha->width, 1, 0, base);
        return greatest(few, STRIP);
    }
    raise_peaks(peaks, row + alpha->width - STRIP, STRIP, 1, 0, base);
    raise_peaks(peaks, row, STRIP, (alpha->width - 1) / STRIP, STRIP, base);
    return greatest(peaks, STRIP);
}

/* The peaks of the columns from `x` on: a whole strip, or the whole plane if that is narrower. */
static void column_peaks(const vsp_plane *rows, int32_t x, uint8_t base, uint8_t result[STRIP]) {
    uint8_t peaks[STRIP] = {0};
    if (rows->width >= STRIP) { /* A constant width lets the peaks stay in registers. */
        raise_peaks(peaks, rows->data + x, STRIP, rows->height, rows->stride_bytes, base);
        memcpy(result, peaks, STRIP);
    } else {
        memset(result, 0, STRIP);
        raise_peaks(result, rows->data, rows->width, rows->height, rows->stride_bytes, base);
    }
}

/* Searches from the left for a `direction` of 1, and from the right for -1. There must be such a column. */
static int32_t outermost_column(const vsp_plane *rows, uint8_t base, uint8_t clear_level, int32_t direction) {
    int32_t last_strip = VSP_MAX(rows->width - STRIP, 0);
    int32_t x = direction > 0 ? 0 : last_strip;
    uint8_t peaks[STRIP];
    column_peaks(rows, x, base, peaks);
    while (greatest(peaks, STRIP) <= clear_level) {
        x = VSP_CLAMP(x + direction * STRIP, 0, last_strip);
        column_peaks(rows, x, base, peaks);
    }
    int32_t column = direction > 0 ? 0 : STRIP - 1;
    while (peaks[column] <= clear_level) {
        column += direction;
    }
    return x + column;
}

/* Of the samples that are not from `base` to `base + clear_level`. */
static vsp_rect bounds_outside(const vsp_plane *alpha, uint8_t base, uint8_t clear_level) {
    int32_t top = 0;
    while (top < alpha->height && row_peak(alpha, top, base) <= clear_level) {
        top++;
    }
    if (top >= alpha->height) {
        return (vsp_rect){0};
    }
    int32_t bottom = alpha->height - 1;
    while (row_peak(alpha, bottom, base) <= clear_level) {
        bottom--;
    }
    vsp_plane rows = *alpha;
    rows.data += (ptrdiff_t)top * alpha->stride_bytes;
    rows.height = bottom + 1 - top;
    int32_t left = outermost_column(&rows, base, clear_level, 1);
    int32_t right = outermost_column(&rows, base, clear_level, -1);
    return (vsp_rect){left, top, right + 1 - left, rows.height};
}

vsp_rect vsp_alpha_bounds(const vsp_plane *alpha, uint8_t clear_level) {
    return bounds_outside(alpha, 0, clear_level);
}

/* The pixels that a rectangle of chroma samples is interpolated into. */
static vsp_rect chroma_reach(const vsp_frame *frame, vsp_rect samples) {
    int32_t x = frame->chroma_shift_x;
    int32_t y = frame->chroma_shift_y;
    return vsp_rect_is_empty(samples)
               ? samples
               : (vsp_rect){(samples.x << x) - x, (samples.y << y) - y, (samples.width << x) + 2 * x,
                            (samples.height << y) + 2 * y};
}

vsp_rect vsp_light_bounds(const vsp_frame *frame, uint8_t floor_level) {
    /* Green weighs the first plane by 1 in full range, and red does not weigh it at all in RGB. */
    uint8_t dark = (uint8_t)((frame->matrix[3] > 1.01F ? 16 : 0) + floor_level);
    bool is_rgb = frame->matrix[0] == 0;
    const vsp_plane *luma = &frame->planes[VSP_PLANE_Y];
    vsp_rect bounds = bounds_outside(luma, 0, dark);
    for (int plane = VSP_PLANE_CB; plane <= VSP_PLANE_CR; plane++) {
        vsp_rect samples = bounds_outside(&frame->planes[plane], (uint8_t)(is_rgb ? 0 : 128 - floor_level),
                                          (uint8_t)(is_rgb ? dark : 2 * floor_level));
        bounds = vsp_rect_union(bounds, chroma_reach(frame, samples));
    }
    return vsp_rect_intersect(bounds, (vsp_rect){0, 0, luma->width, luma->height});
}

uint8_t vsp_alpha_at(const vsp_frame *frame, int32_t x, int32_t y) {
    if (vsp_rect_is_empty(vsp_rect_intersect(frame->stored_alpha_bounds, (vsp_rect){x, y, 1, 1}))) {
        return 0;
    }
    const vsp_plane *alpha = &frame->planes[VSP_PLANE_A];
    if (!alpha->data) {
        return 255;
    }
    vsp_rect area = frame->stored_area;
    uint8_t level = alpha->data[(ptrdiff_t)(y - area.y) * alpha->stride_bytes + (x - area.x)];
    return level <= frame->alpha_snap_low ? 0 : level >= frame->alpha_snap_high ? 255 : level;
}
