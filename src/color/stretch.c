#include "color/stretch.h"

#include "base/numbers.h"
#include "color/run.h"

enum {
    ACROSS_ONE = 256, /* The sum of two weights. A blend across then just fits 16 bits. */
    STRIP = 256,      /* Columns of the canvas. They read at most one more of the stored picture. */
    GROUP = 4,        /* Pixels that are stretched in one turn of a loop. STRIP is a multiple of it. */
    BAND = 8          /* Stored rows that are merged at once. */
};

/* A pixel is `weight` parts of the sample after `first`, and the rest of that one. */
typedef struct tap {
    int32_t first;
    uint32_t weight;
} tap;

/* The weight is 0 at the last sample, so what lies after it never counts. */
static tap find_tap(int32_t pixel, int32_t size, int32_t stored_size, int32_t one) {
    int64_t position = ((2 * (int64_t)pixel + 1) * stored_size * one + size) / (2 * (int64_t)size) - one / 2;
    position = VSP_CLAMP(position, 0, (int64_t)(stored_size - 1) * one);
    return (tap){(int32_t)(position / one), (uint32_t)(position % one)};
}

static tap tap_across(const vsp_frame *frame, int32_t x) {
    return find_tap(x - frame->trim.x, frame->trim.width, frame->stored_width, ACROSS_ONE);
}

static tap tap_down(const vsp_frame *frame, int32_t y) {
    return find_tap(y - frame->trim.y, frame->trim.height, frame->stored_height, VSP_BLEND_ONE);
}

/* The pixels whose centres are less than a sample from one of `count` samples. */
static void find_reach(int32_t size, int32_t stored_size, int32_t *start, int32_t *count) {
    int64_t before = (2 * (int64_t)*start - 1) * size + stored_size;
    int64_t after = (2 * ((int64_t)*start + *count) + 1) * size + stored_size - 1;
    *start = (int32_t)(VSP_MAX(before, 0) / (2 * (int64_t)stored_size));
    *count = (int32_t)VSP_MIN(after / (2 * (int64_t)stored_size), size) - *start;
}

vsp_rect vsp_stretch_reach(const vsp_frame *frame, vsp_rect stored) {
    if (vsp_rect_is_empty(stored)) {
        return (vsp_rect){0};
    }
    find_reach(frame->trim.width, frame->stored_width, &stored.x, &stored.width);
    find_reach(frame->trim.height, frame->stored_height, &stored.y, &stored.height);
    return (vsp_rect){frame->trim.x + stored.x, frame->trim.y + stored.y, stored.width, stored.height};
}

/* Part of a row, at 16 bits a channel. */
typedef union wide_row {
    uint16_t levels[(STRIP + 4) * 4];
    uint64_t pixels[STRIP + 4];
} wide_row;

/* Columns of the canvas side by side, which are written from the top down. */
typedef struct strip {
    int32_t width;
    bool is_doubled; /* Its stretched rows then start where the band does, and not with the first tap. */
    tap taps[STRIP]; /* From the band's left edge. */
    vsp_rect band;   /* The stored pixels in `merged`. */
    uint8_t merged[BAND][(STRIP + 2) * 4];
    wide_row rows[2]; /* The last even and the last odd stored row, stretched across. */
} strip;

/* The same as `spread` for exactly twice the width, the usual density, in a loop that compilers vectorise. */
static void double_row(uint64_t *restrict row, const uint64_t *restrict stored, ptrdiff_t stored_width) {
    row[0] = stored[0] * ACROSS_ONE;
    for (ptrdiff_t x = 0; x < stored_width - 1; x++) {
        uint64_t sum = stored[x] + stored[x + 1];
        row[2 * x + 1] = (sum + 2 * stored[x]) * (ACROSS_ONE / 4);
        row[2 * x + 2] = (sum + 2 * stored[x + 1]) * (ACROSS_ONE / 4);
    }
    row[2 * stored_width - 1] = stored[stored_width - 1] * ACROSS_ONE;
}

/* A falling channel borrows from the next, and the final sum pays that back. */
static void spread(uint64_t *restrict row, const uint64_t *stored, const strip *work) {
    uint64_t starts[STRIP + 1];
    uint64_t slopes[STRIP + 1];
    for (int32_t x = 0; x < work->band.width; x++) {
        starts[x] = stored[x] * ACROSS_ONE;
        slopes[x] = stored[x + 1] - stored[x];
    }
    for (int32_t x = 0, width = work->width; x < width; x += GROUP) {
        for (int32_t i = 0; i < GROUP; i++) {
            tap across = work->taps[x + i];
            row[x + i] = starts[across.first] + slopes[across.first] * across.weight;
        }
    }
}

/* Each pixel becomes one 64-bit number, so that its channels are blended at once. */
static void stretch_row(strip *work, int32_t y) {
    const uint8_t *merged = work->merged[y - work->band.y];
    wide_row stored;
    for (int32_t i = 0, count = work->band.width * 4; i < count; i++) {
        stored.levels[i] = merged[i];
    }
    stored.pixels[work->band.width] = 0;
    if (work->is_doubled) {
        double_row(work->rows[y & 1].pixels, stored.pixels, work->band.width);
    } else {
        spread(work->rows[y & 1].pixels, stored.pixels, work);
    }
}

static vsp_blend_kernel *fastest_blend(void) {
    vsp_blend_kernel *kernel = vsp_blend_find_avx2();
    kernel = kernel ? kernel : vsp_blend_find_baseline();
    return kernel ? kernel : vsp_blend_portable;
}

static int32_t last_sample(tap at) {
    return at.first + (at.weight > 0);
}

static void stretch_strip(const vsp_frame *frame, vsp_stretch_source *source, vsp_rect region,
                          uint8_t *pixels, size_t stride_bytes) {
    strip work;
    int32_t left = tap_across(frame, region.x).first;
    int32_t right = last_sample(tap_across(frame, region.x + region.width - 1)) + 1;
    int32_t bottom = last_sample(tap_down(frame, region.y + region.height - 1)) + 1;
    work.width = region.width;
    work.is_doubled = frame->trim.width == 2 * frame->stored_width;
    int32_t skipped_levels = work.is_doubled ? (region.x - frame->trim.x - 2 * left) * 4 : 0;
    work.band = (vsp_rect){left, 0, right - left, 0};
    for (int32_t x = 0; x < region.width || x % GROUP > 0; x++) {
        work.taps[x] = tap_across(frame, region.x + VSP_MIN(x, region.width - 1));
        work.taps[x].first -= left;
    }
    vsp_blend_kernel *blend_rows = fastest_blend();
    int32_t next = 0;
    for (int32_t y = 0; y < region.height; y++) {
        tap down = tap_down(frame, region.y + y);
        for (next = VSP_MAX(next, down.first); next <= last_sample(down); next++) {
            if (next >= work.band.y + work.band.height) {
                work.band.y = next;
                work.band.height = VSP_MIN(BAND, bottom - next);
                source(frame, work.band, work.merged[0], sizeof work.merged[0]);
            }
            stretch_row(&work, next);
        }
        blend_rows(work.rows[down.first & 1].levels + skipped_levels,
                   work.rows[last_sample(down) & 1].levels + skipped_levels, down.weight, region.width * 4,
                   pixels + (size_t)y * stride_bytes);
    }
}

void vsp_stretch_picture(const vsp_frame *frame, vsp_stretch_source *source, vsp_rect region, uint8_t *pixels,
                         size_t stride_bytes) {
    for (int32_t x = 0; x < region.width; x += STRIP) {
        vsp_rect columns = {region.x + x, region.y, VSP_MIN(STRIP, region.width - x), region.height};
        stretch_strip(frame, source, columns, pixels + (size_t)x * 4, stride_bytes);
    }
}

static uint16_t alpha_across(const vsp_frame *frame, vsp_alpha_source *source, tap across, int32_t y) {
    uint32_t second = across.weight > 0 ? source(frame, across.first + 1, y) : 0;
    return (uint16_t)(source(frame, across.first, y) * (ACROSS_ONE - across.weight) + second * across.weight);
}

uint8_t vsp_stretch_alpha(const vsp_frame *frame, vsp_alpha_source *source, int32_t x, int32_t y) {
    if (vsp_rect_is_empty(vsp_rect_intersect(frame->alpha_bounds, (vsp_rect){x, y, 1, 1}))) {
        return 0;
    }
    tap across = tap_across(frame, x);
    tap down = tap_down(frame, y);
    uint16_t upper = alpha_across(frame, source, across, down.first);
    uint16_t lower = down.weight > 0 ? alpha_across(frame, source, across, down.first + 1) : 0;
    uint8_t alpha;
    vsp_blend_portable(&upper, &lower, down.weight, 1, &alpha);
    return alpha;
}
