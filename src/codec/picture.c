#include "codec/picture.h"

#include <string.h>

#include "base/numbers.h"

enum {
    WEIGHT_BITS = 8,
    WEIGHT_ONE = 1 << WEIGHT_BITS,
    STRIP = 256,
    TURN_TILE = 32 /* The side of a square whose rows stay in the cache while its columns are read. */
};

static uint8_t *row_of(const vsp_plane *plane, int32_t y) {
    return (uint8_t *)plane->data + (size_t)y * (size_t)plane->stride_bytes;
}

void vsp_plane_copy(const vsp_plane *target, const vsp_plane *source) {
    for (int32_t y = 0; y < target->height; y++) {
        memcpy(row_of(target, y), row_of(source, y), (size_t)target->width);
    }
}

static uint8_t round_off(uint32_t value, int32_t bits) {
    uint32_t rounded = (value + (1U << (bits - 1))) >> bits;
    return (uint8_t)VSP_MIN(rounded, 255U);
}

static void reduce_depth(const vsp_plane *target, const vsp_plane *source, int32_t bit_depth) {
    for (int32_t y = 0; y < target->height; y++) {
        const uint16_t *from = (const uint16_t *)(const void *)row_of(source, y);
        uint8_t *to = row_of(target, y);
        for (int32_t x = 0, width = target->width; x < width; x++) {
            to[x] = round_off(from[x], bit_depth - 8);
        }
    }
}

/* The two source samples around a target sample's centre, and the weight of the second. */
typedef struct taps {
    int32_t first, second;
    uint32_t weight;
} taps;

static taps find_taps(int32_t at, int32_t target_size, int32_t source_size) {
    int64_t centre = ((int64_t)at * 2 + 1) * source_size * WEIGHT_ONE / ((int64_t)target_size * 2);
    int64_t position = VSP_MAX(centre - WEIGHT_ONE / 2, 0);
    int32_t first = (int32_t)(position >> WEIGHT_BITS);
    return (taps){first, VSP_MIN(first + 1, source_size - 1), (uint32_t)(position % WEIGHT_ONE)};
}

/* A source row at the target's width, in parts of WEIGHT_ONE of an 8-bit level. */
static void stretch_row(uint16_t *restrict to, const uint8_t *row, const taps *across, int32_t width,
                        int32_t bit_depth) {
    const uint16_t *wide = (const uint16_t *)(const void *)row;
    for (int32_t x = 0; x < width; x++) {
        uint32_t first = bit_depth > 8 ? wide[across[x].first] : row[across[x].first];
        uint32_t second = bit_depth > 8 ? wide[across[x].second] : row[across[x].second];
        uint32_t sum = first * (WEIGHT_ONE - across[x].weight) + second * across[x].weight;
        to[x] = (uint16_t)VSP_MIN(sum >> (bit_depth - 8), 255U * WEIGHT_ONE);
    }
}

/* Bilinear, in strips of columns, so that each column's taps are worked out once. */
static void rescale(const vsp_plane *target, const vsp_plane *source, int32_t bit_depth) {
    for (int32_t left = 0; left < target->width; left += STRIP) {
        int32_t width = VSP_MIN(STRIP, target->width - left);
        taps across[STRIP];
        for (int32_t x = 0; x < width; x++) {
            across[x] = find_taps(left + x, target->width, source->width);
        }
        uint16_t rows[2][STRIP] = {{0}}; /* The last even and the last odd row that were stretched. */
        int32_t last_row = -1;
        for (int32_t y = 0; y < target->height; y++) {
            taps down = find_taps(y, target->height, source->height);
            for (int32_t row = VSP_MAX(last_row + 1, down.first); row <= down.second; last_row = row++) {
                stretch_row(rows[row & 1], row_of(source, row), across, width, bit_depth);
            }
            const uint16_t *upper = rows[down.first & 1];
            const uint16_t *lower = rows[down.second & 1];
            uint8_t *to = row_of(target, y) + left;
            for (int32_t x = 0; x < width; x++) {
                to[x] = round_off(upper[x] * (WEIGHT_ONE - down.weight) + lower[x] * down.weight,
                                  2 * WEIGHT_BITS);
            }
        }
    }
}

static void turn_plane(const vsp_plane *target, const vsp_plane *source, vsp_turn turn) {
    ptrdiff_t across = turn.transposes ? source->stride_bytes : 1;
    ptrdiff_t down = turn.transposes ? 1 : source->stride_bytes;
    const uint8_t *corner = source->data + (turn.flips_x ? across * (target->width - 1) : 0) +
                            (turn.flips_y ? down * (target->height - 1) : 0);
    across = turn.flips_x ? -across : across;
    down = turn.flips_y ? -down : down;
    for (int32_t top = 0; top < target->height; top += TURN_TILE) {
        for (int32_t left = 0; left < target->width; left += TURN_TILE) {
            int32_t right = VSP_MIN(left + TURN_TILE, target->width);
            for (int32_t y = top; y < VSP_MIN(top + TURN_TILE, target->height); y++) {
                uint8_t *restrict to = row_of(target, y);
                for (int32_t x = left; x < right; x++) {
                    to[x] = corner[y * down + x * across];
                }
            }
        }
    }
}

/* Gives a picture planes of its own, at 8 bits, in place of those that it names. */
static bool allocate_planes(vsp_picture *picture, int32_t width, int32_t height, vsp_pool *pool,
                            vsp_shelf shelf) {
    size_t offsets[4] = {0};
    for (int32_t at = 0; at < picture->plane_count; at++) {
        vsp_plane *plane = &picture->planes[at];
        plane->width = plane->stride_bytes = vsp_chroma_size(width, at ? picture->chroma_shift_x : 0);
        plane->height = vsp_chroma_size(height, at ? picture->chroma_shift_y : 0);
        uint64_t end = offsets[at] + (uint64_t)plane->width * (uint64_t)plane->height;
        offsets[at + 1] = (size_t)VSP_MIN(end, SIZE_MAX);
    }
    picture->bit_depth = 8;
    picture->buffer = vsp_pool_take(pool, shelf, offsets[picture->plane_count]);
    for (int32_t at = 0; at < picture->plane_count && picture->buffer; at++) {
        picture->planes[at].data = picture->buffer->data + offsets[at];
    }
    return picture->buffer != NULL;
}

static bool has_size(const vsp_picture *picture, int32_t width, int32_t height) {
    return picture->planes[0].width == width && picture->planes[0].height == height;
}

static bool convert(vsp_picture *result, const vsp_picture *source, int32_t width, int32_t height,
                    vsp_pool *pool, vsp_shelf shelf) {
    *result = *source;
    if (!allocate_planes(result, width, height, pool, shelf)) {
        return false;
    }
    for (int32_t at = 0; at < source->plane_count; at++) {
        if (!has_size(source, width, height)) {
            rescale(&result->planes[at], &source->planes[at], source->bit_depth);
        } else if (source->bit_depth > 8) {
            reduce_depth(&result->planes[at], &source->planes[at], source->bit_depth);
        } else {
            vsp_plane_copy(&result->planes[at], &source->planes[at]);
        }
    }
    return true;
}

/* Of a source with 8 bits. */
static bool turn_picture(vsp_picture *result, const vsp_picture *source, vsp_turn turn, vsp_pool *pool,
                         vsp_shelf shelf) {
    int32_t width = source->planes[0].width;
    int32_t height = source->planes[0].height;
    *result = *source;
    vsp_turn_axes(turn, &width, &height);
    vsp_turn_axes(turn, &result->chroma_shift_x, &result->chroma_shift_y);
    if (!allocate_planes(result, width, height, pool, shelf)) {
        return false;
    }
    for (int32_t at = 0; at < source->plane_count; at++) {
        turn_plane(&result->planes[at], &source->planes[at], turn);
    }
    return true;
}

bool vsp_picture_normalise(vsp_picture *result, const vsp_picture *source, int32_t width, int32_t height,
                           vsp_turn turn, vsp_pool *pool, vsp_shelf shelf) {
    vsp_turn_axes(turn, &width, &height);
    bool is_plain = has_size(source, width, height) && source->bit_depth == 8;
    if (is_plain && vsp_is_turned(turn)) {
        return turn_picture(result, source, turn, pool, shelf);
    }
    if (is_plain && source->buffer) {
        *result = *source;
        result->buffer = NULL;
        vsp_buffer_assign(&result->buffer, source->buffer);
        return true;
    }
    bool is_made = convert(result, source, width, height, pool, shelf);
    if (is_made && vsp_is_turned(turn)) {
        vsp_picture plain = *result;
        is_made = turn_picture(result, &plain, turn, pool, shelf);
        vsp_buffer_assign(&plain.buffer, NULL);
    }
    return is_made;
}
