/* The buffer holds where each row starts, for alpha and then each mask, and then the runs. A run is
 * one byte: its level, and its length less 1. For a long one, a second byte adds to the length. */
#include "frames/runs.h"

#include "base/numbers.h"
#include "color/alpha.h"
#include "color/masks.h"
#include "frames/pixels.h"

enum {
    SOLID = 15,
    PARTIAL_LEVELS = SOLID - 1,
    LONG_RUN = 16,
    LONGEST_RUN = LONG_RUN + 255,
    STRIDE = 16,
    MASK_NOISE = 4 /* A mask is not snapped, and this much would break up its runs. */
};

/* The level of each sample, and the samples of each level. */
typedef struct level_table {
    uint8_t levels[256];
    uint8_t lowest[SOLID + 1], highest[SOLID + 1];
} level_table;

static level_table tabulate(const vsp_frame *frame, int plane) {
    int low = plane == VSP_PLANE_A ? frame->alpha_snap_low : MASK_NOISE;
    int high = plane == VSP_PLANE_A ? frame->alpha_snap_high : 255 - MASK_NOISE;
    level_table table = {0};
    for (int sample = 0; sample < 256; sample++) {
        int level = sample <= low ? 0 : sample >= high ? SOLID : 1 + (sample - 1) * PARTIAL_LEVELS / 254;
        table.levels[sample] = (uint8_t)level;
        table.highest[level] = (uint8_t)sample;
        if (sample == 0 || level != table.levels[sample - 1]) {
            table.lowest[level] = (uint8_t)sample;
        }
    }
    return table;
}

/* The middle of a level's samples. */
static uint8_t alpha_of(int level) {
    return level == 0 ? 0 : level == SOLID ? 255 : (uint8_t)(1 + (2 * level - 1) * 127 / PARTIAL_LEVELS);
}

static bool are_all_within(const uint8_t samples[STRIDE], uint8_t lowest, uint8_t highest) {
    uint8_t farthest = 0;
    for (int i = 0; i < STRIDE; i++) {
        uint8_t above = (uint8_t)(samples[i] - lowest);
        farthest = VSP_MAX(farthest, above);
    }
    return farthest <= highest - lowest;
}

static int32_t run_length(const level_table *table, const uint8_t *samples, int32_t most) {
    int level = table->levels[samples[0]];
    int32_t length = 1;
    while (length + STRIDE <= most &&
           are_all_within(samples + length, table->lowest[level], table->highest[level])) {
        length += STRIDE;
    }
    while (length < most && table->levels[samples[length]] == level) {
        length++;
    }
    return length;
}

/* The samples of a plane that have runs, in the whole of that plane. */
static vsp_rect kept_part(const vsp_frame *frame, int plane) {
    return plane == VSP_PLANE_A ? frame->stored_alpha_bounds : vsp_mask_samples(frame);
}

static size_t rows_before(const vsp_frame *frame, int plane) {
    size_t rows = 0;
    for (int before = VSP_PLANE_A; before < plane; before++) {
        rows += (size_t)kept_part(frame, before).height;
    }
    return rows;
}

/* Goes on from `size_bytes`, and returns the new size. With NULL, it only measures. */
static size_t write_plane(uint32_t *runs, size_t size_bytes, const vsp_frame *frame, int plane) {
    const vsp_plane *samples = &frame->planes[plane];
    const level_table table = tabulate(frame, plane);
    vsp_rect part = kept_part(frame, plane);
    part.x -= frame->stored_area.x >> (plane != VSP_PLANE_A);
    part.y -= frame->stored_area.y >> (plane != VSP_PLANE_A);
    uint32_t *starts = runs ? runs + rows_before(frame, plane) : NULL;
    uint8_t *bytes = (uint8_t *)runs;
    for (int32_t y = 0; y < part.height; y++) {
        const uint8_t *row = samples->data + (ptrdiff_t)(part.y + y) * samples->stride_bytes + part.x;
        if (runs) {
            starts[y] = (uint32_t)size_bytes;
        }
        for (int32_t x = 0, length; x < part.width; x += length) {
            length = run_length(&table, row + x, VSP_MIN(part.width - x, LONGEST_RUN));
            if (runs) {
                bytes[size_bytes] = (uint8_t)(table.levels[row[x]] << 4 | (VSP_MIN(length, LONG_RUN) - 1));
            }
            if (runs && length >= LONG_RUN) {
                bytes[size_bytes + 1] = (uint8_t)(length - LONG_RUN);
            }
            size_bytes += length >= LONG_RUN ? 2 : 1;
        }
    }
    return size_bytes;
}

static size_t write_runs(uint32_t *runs, const vsp_frame *frame) {
    int end = VSP_PLANE_MASK + frame->mask_count;
    size_t size_bytes = rows_before(frame, end) * sizeof *runs;
    for (int plane = VSP_PLANE_A; plane < end; plane++) {
        size_bytes = write_plane(runs, size_bytes, frame, plane);
    }
    return size_bytes;
}

bool vsp_runs_create(vsp_buffer **runs, const vsp_frame *frame, vsp_pool *pool) {
    if (!frame->planes[VSP_PLANE_A].data) {
        return true;
    }
    size_t size_bytes = write_runs(NULL, frame);
    *runs = size_bytes < UINT32_MAX ? vsp_pool_take(pool, VSP_SHELF_NONE, size_bytes + 1) : NULL;
    if (*runs) {
        write_runs((uint32_t *)(void *)(*runs)->data, frame);
    }
    return *runs != NULL;
}

static uint8_t read_runs(const vsp_buffer *runs, const vsp_frame *frame, int plane, int32_t x, int32_t y) {
    vsp_rect part = kept_part(frame, plane);
    if (vsp_rect_is_empty(vsp_rect_intersect(part, (vsp_rect){x, y, 1, 1}))) {
        return 0;
    }
    const uint32_t *starts = (const uint32_t *)(const void *)runs->data + rows_before(frame, plane);
    const uint8_t *run = runs->data + starts[y - part.y];
    int level = 0;
    for (int32_t reached = part.x; reached <= x;) {
        int32_t length = (*run & 15) + 1;
        level = *run++ >> 4;
        reached += length + (length == LONG_RUN ? *run++ : 0);
    }
    return alpha_of(level);
}

uint8_t vsp_stored_alpha_at(const vsp_frame *frame, int32_t x, int32_t y) {
    const vsp_buffer *runs = ((const vsp_pixels *)frame)->runs;
    return runs ? read_runs(runs, frame, VSP_PLANE_A, x, y) : vsp_alpha_at(frame, x, y);
}

uint8_t vsp_stored_mask_at(const vsp_frame *frame, int mask, int32_t x, int32_t y) {
    return frame->planes_released
               ? read_runs(((const vsp_pixels *)frame)->runs, frame, VSP_PLANE_MASK + mask, x, y)
               : vsp_mask_sample(frame, mask, x, y);
}
