/* The buffer holds where each row of the frame's `stored_alpha_bounds` starts, and then the runs. A run is
 * one byte: its level, and its length less 1. For a long one, a second byte adds to the length. */
#include "frames/runs.h"

#include "base/numbers.h"
#include "color/alpha.h"
#include "frames/pixels.h"

enum {
    SOLID = 15,
    PARTIAL_LEVELS = SOLID - 1,
    LONG_RUN = 16,
    LONGEST_RUN = LONG_RUN + 255,
    STRIDE = 16
};

/* The level of each sample, and the samples of each level. */
typedef struct level_table {
    uint8_t levels[256];
    uint8_t lowest[SOLID + 1], highest[SOLID + 1];
} level_table;

static level_table tabulate(const vsp_frame *frame) {
    level_table table = {0};
    for (int sample = 0; sample < 256; sample++) {
        int level = sample <= frame->alpha_snap_low    ? 0
                    : sample >= frame->alpha_snap_high ? SOLID
                                                       : 1 + (sample - 1) * PARTIAL_LEVELS / 254;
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

/* Returns their size in bytes. With NULL, it only measures. */
static size_t write_runs(uint32_t *runs, const vsp_frame *frame, const level_table *table) {
    const vsp_plane *alpha = &frame->planes[VSP_PLANE_A];
    vsp_rect bounds = frame->stored_alpha_bounds;
    uint8_t *bytes = (uint8_t *)runs;
    size_t size_bytes = (size_t)bounds.height * sizeof *runs;
    for (int32_t y = 0; y < bounds.height; y++) {
        const uint8_t *row = alpha->data +
                             (ptrdiff_t)(bounds.y - frame->stored_area.y + y) * alpha->stride_bytes +
                             (bounds.x - frame->stored_area.x);
        if (runs) {
            runs[y] = (uint32_t)size_bytes;
        }
        for (int32_t x = 0, length; x < bounds.width; x += length) {
            length = run_length(table, row + x, VSP_MIN(bounds.width - x, LONGEST_RUN));
            if (runs) {
                bytes[size_bytes] = (uint8_t)(table->levels[row[x]] << 4 | (VSP_MIN(length, LONG_RUN) - 1));
            }
            if (runs && length >= LONG_RUN) {
                bytes[size_bytes + 1] = (uint8_t)(length - LONG_RUN);
            }
            size_bytes += length >= LONG_RUN ? 2 : 1;
        }
    }
    return size_bytes;
}

bool vsp_runs_create(vsp_buffer **runs, const vsp_frame *frame, vsp_pool *pool) {
    if (!frame->planes[VSP_PLANE_A].data) {
        return true;
    }
    level_table table = tabulate(frame);
    size_t size_bytes = write_runs(NULL, frame, &table);
    *runs = size_bytes < UINT32_MAX ? vsp_pool_take(pool, VSP_SHELF_NONE, size_bytes + 1) : NULL;
    if (*runs) {
        write_runs((uint32_t *)(void *)(*runs)->data, frame, &table);
    }
    return *runs != NULL;
}

static uint8_t read_runs(const uint32_t *runs, vsp_rect bounds, int32_t x, int32_t y) {
    if (vsp_rect_is_empty(vsp_rect_intersect(bounds, (vsp_rect){x, y, 1, 1}))) {
        return 0;
    }
    const uint8_t *run = (const uint8_t *)runs + runs[y - bounds.y];
    int level = 0;
    for (int32_t reached = bounds.x; reached <= x;) {
        int32_t length = (*run & 15) + 1;
        level = *run++ >> 4;
        reached += length + (length == LONG_RUN ? *run++ : 0);
    }
    return alpha_of(level);
}

uint8_t vsp_stored_alpha_at(const vsp_frame *frame, int32_t x, int32_t y) {
    const vsp_buffer *runs = ((const vsp_pixels *)frame)->runs;
    return runs ? read_runs((const uint32_t *)(const void *)runs->data, frame->stored_alpha_bounds, x, y)
                : vsp_alpha_at(frame, x, y);
}
