#include "plane.h"

#include <math.h>
#include <string.h>

enum {
    STACK_DEPTH = 256,
    SHARPENING_REACH = 3
};

/* Shrinking and enlarging blur together. Taps of (-1/3)^distance undo that exactly, in the least-squares
 * sense; a little less gives up hardly any accuracy and compresses better. */
#define SHARPENING 0.3f

static struct {
    void *memory;
    size_t size_bytes;
} stack[STACK_DEPTH];
static size_t stack_top;

size_t stack_mark(void) {
    return stack_top;
}

void stack_release(size_t mark) {
    stack_top = mark;
}

void *stack_take(size_t size_bytes) {
    require(stack_top < STACK_DEPTH, "out of memory");
    if (stack[stack_top].size_bytes < size_bytes) {
        stack[stack_top].memory = resized(stack[stack_top].memory, size_bytes);
        stack[stack_top].size_bytes = size_bytes;
    }
    return stack[stack_top++].memory;
}

plane plane_new(size_t width, size_t height) {
    return (plane){stack_take(width * height * sizeof(float)), width, height};
}

static size_t inside(ptrdiff_t index, size_t count) {
    return index < 0 ? 0 : (size_t)index < count ? (size_t)index : count - 1;
}

/* The edge repeats beyond the plane. */
static float *row_of(plane of, ptrdiff_t y) {
    return of.at + inside(y, of.height) * of.width;
}

/* Room for a row and for `pad_row`. */
static float *padded_row(size_t width) {
    return plane_new(width + 2 * SHARPENING_REACH, 1).at + SHARPENING_REACH;
}

static void pad_row(float *row, size_t width) {
    for (int i = 1; i <= SHARPENING_REACH; i++) {
        row[-i] = row[0];
        row[width - 1 + i] = row[width - 1];
    }
}

plane plane_halve(plane whole) {
    plane half = plane_new((whole.width + 1) / 2, (whole.height + 1) / 2);
    size_t mark = stack_mark();
    float *restrict mixed = padded_row(whole.width);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)half.height; y++) {
        const float *above = row_of(whole, 2 * y - 1), *upper = row_of(whole, 2 * y),
                    *lower = row_of(whole, 2 * y + 1), *below = row_of(whole, 2 * y + 2);
        for (size_t x = 0; x < whole.width; x++) {
            mixed[x] = (upper[x] + lower[x]) * 0.375f + (above[x] + below[x]) * 0.125f;
        }
        pad_row(mixed, whole.width);
        float *out = row_of(half, y);
        for (ptrdiff_t x = 0; x < (ptrdiff_t)half.width; x++) {
            out[x] =
                (mixed[2 * x] + mixed[2 * x + 1]) * 0.375f + (mixed[2 * x - 1] + mixed[2 * x + 2]) * 0.125f;
        }
    }
    stack_release(mark);
    return half;
}

void plane_double(plane half, plane whole) {
    size_t mark = stack_mark();
    float *restrict mixed = padded_row(half.width);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)whole.height; y++) {
        const float *nearer = row_of(half, y / 2), *further = row_of(half, y / 2 + (y % 2 ? 1 : -1));
        for (size_t x = 0; x < half.width; x++) {
            mixed[x] = nearer[x] * 0.75f + further[x] * 0.25f;
        }
        pad_row(mixed, half.width);
        float *out = row_of(whole, y);
        ptrdiff_t x = 0;
        for (; x < (ptrdiff_t)whole.width / 2; x++) {
            out[2 * x] = mixed[x] * 0.75f + mixed[x - 1] * 0.25f;
            out[2 * x + 1] = mixed[x] * 0.75f + mixed[x + 1] * 0.25f;
        }
        if (whole.width % 2) {
            out[2 * x] = mixed[x] * 0.75f + mixed[x - 1] * 0.25f;
        }
    }
    stack_release(mark);
}

/* For each new sample along one side, `count` weights of the old ones from its `first`. */
typedef struct taps {
    size_t count, *first;
    float *weights;
} taps;

static taps bilinear_taps(size_t old_side, size_t new_side) {
    double scale = (double)old_side / (double)new_side, reach = scale > 1 ? scale : 1;
    taps made = {.count = inside((ptrdiff_t)ceil(2 * reach), old_side + 1)};
    made.first = stack_take(new_side * sizeof *made.first);
    made.weights = plane_new(made.count, new_side).at;
    for (size_t i = 0; i < new_side; i++) {
        double centre = ((double)i + 0.5) * scale - 0.5;
        made.first[i] = inside((ptrdiff_t)floor(centre - reach) + 1, old_side - made.count + 1);
        float *weights = made.weights + i * made.count, sum = 0;
        for (size_t tap = 0; tap < made.count; tap++) {
            sum += weights[tap] = most((float)(reach - fabs((double)(made.first[i] + tap) - centre)), 0);
        }
        for (size_t tap = 0; tap < made.count; tap++) {
            weights[tap] /= sum;
        }
    }
    return made;
}

static void resize_across(plane from, plane to) {
    taps across = bilinear_taps(from.width, to.width);
    for (size_t y = 0; y < to.height; y++) {
        for (size_t x = 0; x < to.width; x++) {
            const float *old = from.at + y * from.width + across.first[x];
            float sum = 0;
            for (size_t tap = 0; tap < across.count; tap++) {
                sum += old[tap] * across.weights[x * across.count + tap];
            }
            to.at[y * to.width + x] = sum;
        }
    }
}

static void resize_down(plane from, plane to) {
    taps down = bilinear_taps(from.height, to.height);
    for (size_t y = 0; y < to.height; y++) {
        float *out = memset(to.at + y * to.width, 0, to.width * sizeof *out);
        for (size_t tap = 0; tap < down.count; tap++) {
            const float *old = from.at + (down.first[y] + tap) * from.width;
            float weight = down.weights[y * down.count + tap];
            for (size_t x = 0; x < to.width; x++) {
                out[x] += old[x] * weight;
            }
        }
    }
}

/* Resizing across is the slower, so it is done on the fewer rows. */
void plane_resize(plane from, plane to) {
    size_t mark = stack_mark();
    bool shrinks = to.height < from.height;
    plane between = shrinks ? plane_new(from.width, to.height) : plane_new(to.width, from.height);
    (shrinks ? resize_down : resize_across)(from, between);
    (shrinks ? resize_across : resize_down)(between, to);
    stack_release(mark);
}

/* Each but the first is the sum of the two samples at that distance. */
static float sharpened(float centre, float at_1, float at_2, float at_3) {
    const float tap = -SHARPENING, total = 1 + 2 * tap * (1 + tap * (1 + tap));
    return (centre + tap * (at_1 + tap * (at_2 + tap * at_3))) * (1 / total);
}

void plane_sharpen(plane averages) {
    size_t mark = stack_mark();
    plane old = plane_new(averages.width, averages.height);
    memcpy(old.at, averages.at, plane_area(old) * sizeof *old.at);
    float *restrict mixed = padded_row(old.width);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)old.height; y++) {
        const float *rows[2 * SHARPENING_REACH + 1];
        for (int i = 0; i <= 2 * SHARPENING_REACH; i++) {
            rows[i] = row_of(old, y + i - SHARPENING_REACH);
        }
        for (size_t x = 0; x < old.width; x++) {
            mixed[x] = sharpened(rows[3][x], rows[2][x] + rows[4][x], rows[1][x] + rows[5][x],
                                 rows[0][x] + rows[6][x]);
        }
        pad_row(mixed, old.width);
        float *out = row_of(averages, y);
        for (ptrdiff_t x = 0; x < (ptrdiff_t)old.width; x++) {
            out[x] = sharpened(mixed[x], mixed[x - 1] + mixed[x + 1], mixed[x - 2] + mixed[x + 2],
                               mixed[x - 3] + mixed[x + 3]);
        }
    }
    stack_release(mark);
}
