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

plane plane_of_zeros(size_t width, size_t height) {
    plane made = plane_new(width, height);
    memset(made.at, 0, plane_area(made) * sizeof *made.at);
    return made;
}

float *row_new(size_t width) {
    return plane_new(width, 1).at;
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
    return row_new(width + 2 * SHARPENING_REACH) + SHARPENING_REACH;
}

static void pad_row(float *row, size_t width) {
    for (int i = 1; i <= SHARPENING_REACH; i++) {
        row[-i] = row[0];
        row[width - 1 + i] = row[width - 1];
    }
}

plane half_of_zeros(size_t width, size_t height) {
    return plane_of_zeros((width + 1) / 2, (height + 1) / 2);
}

static float halved(float before, float first, float second, float after) {
    return (first + second) * 0.375f + (before + after) * 0.125f;
}

void halve_row(const float *row, size_t width, size_t y, size_t height, plane half) {
    size_t mark = stack_mark(), last = half.width - 1;
    float *restrict narrow = row_new(half.width);
    for (size_t x = 1; x < last; x++) {
        narrow[x] = halved(row[2 * x - 1], row[2 * x], row[2 * x + 1], row[2 * x + 2]);
    }
    for (size_t x = 0; x <= last; x += last ? last : 1) {
        ptrdiff_t at = 2 * (ptrdiff_t)x;
        narrow[x] = halved(row[inside(at - 1, width)], row[at], row[inside(at + 1, width)],
                           row[inside(at + 2, width)]);
    }
    /* The first and the last row also stand for those beyond them. */
    for (size_t to = y ? (y - 1) / 2 : 0; to <= (y + 1) / 2 && to < half.height; to++) {
        ptrdiff_t at = 2 * (ptrdiff_t)to;
        float weight = halved(inside(at - 1, height) == y, inside(at, height) == y,
                              inside(at + 1, height) == y, inside(at + 2, height) == y);
        float *out = plane_row(half, to);
        for (size_t x = 0; x <= last; x++) {
            out[x] += narrow[x] * weight;
        }
    }
    stack_release(mark);
}

plane plane_halve(plane whole) {
    plane half = half_of_zeros(whole.width, whole.height);
    for (size_t y = 0; y < whole.height; y++) {
        halve_row(plane_row(whole, y), whole.width, y, whole.height, half);
    }
    return half;
}

void double_row(plane half, size_t y, float *row, size_t width) {
    size_t mark = stack_mark();
    float *restrict mixed = padded_row(half.width);
    const float *nearer = plane_row(half, y / 2),
                *further = row_of(half, (ptrdiff_t)y / 2 + (y % 2 ? 1 : -1));
    for (size_t x = 0; x < half.width; x++) {
        mixed[x] = nearer[x] * 0.75f + further[x] * 0.25f;
    }
    pad_row(mixed, half.width);
    ptrdiff_t x = 0;
    for (; x < (ptrdiff_t)width / 2; x++) {
        row[2 * x] = mixed[x] * 0.75f + mixed[x - 1] * 0.25f;
        row[2 * x + 1] = mixed[x] * 0.75f + mixed[x + 1] * 0.25f;
    }
    if (width % 2) {
        row[2 * x] = mixed[x] * 0.75f + mixed[x - 1] * 0.25f;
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

/* Several rows go together, as each sum waits for its own last term. */
static void resize_across(plane from, plane to) {
    enum {
        TOGETHER = 4
    };
    taps across = bilinear_taps(from.width, to.width);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)to.height; y += TOGETHER) {
        const float *old[TOGETHER];
        float *out[TOGETHER];
        for (int i = 0; i < TOGETHER; i++) {
            old[i] = row_of(from, y + i);
            out[i] = row_of(to, y + i);
        }
        for (size_t x = 0; x < to.width; x++) {
            float sums[TOGETHER] = {0};
            for (size_t tap = 0; tap < across.count; tap++) {
                for (int i = 0; i < TOGETHER; i++) {
                    sums[i] += old[i][across.first[x] + tap] * across.weights[x * across.count + tap];
                }
            }
            for (int i = 0; i < TOGETHER; i++) {
                out[i][x] = sums[i];
            }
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

void take_fit_between_ends(plane averages, plane fit) {
    for (size_t i = 0; i < plane_area(fit); i++) {
        float average = averages.at[i], fitted = fit.at[i];
        averages.at[i] = fabsf(average - 127.5f) > 127 ? average : fitted;
    }
}
