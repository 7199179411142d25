/* Guesses what VP9 would make of a plane, in a hundredth of the time: it only transforms and quantises, in
 * blocks of whichever size is cheaper. That is enough to compare ways of storing the same art.
 *
 * A request is three 32-bit numbers, which are the width, the height and VP9's quantiser step; then the
 * plane. The answer is a float, its bits; then the plane as it would be decoded. */
#include <math.h>
#include <string.h>

#include "plane.h"

enum {
    SIDE = 16,
    SMALL_SIDE = 8
};

#define STEP_UNITS 8.f /* VP9's step for one level of an orthonormal transform */
#define ROUNDING 0.33f /* Below a half, as a larger coefficient takes more bits. */
#define BITS_A_COEFFICIENT 5.f
#define BITS_A_BLOCK 1.f
#define ERROR_A_BIT 0.12f /* What a bit is worth, in squared steps. */

typedef struct block {
    float at[SIDE][SIDE];
} block;

/* The DCT of the whole block or of each quarter, and its inverse. */
typedef struct transform {
    int side;
    block forward, inverse;
} transform;

static transform transform_of(int side) {
    transform made = {.side = side};
    for (int row = 0; row < SIDE; row++) {
        for (int x = 0, wave = row % side; x < side; x++) {
            double weight = sqrt((wave ? 2. : 1.) / side) * cos(acos(-1) * (x + 0.5) * wave / side);
            made.forward.at[row][row - wave + x] = made.inverse.at[row - wave + x][row] = (float)weight;
        }
    }
    return made;
}

static block product(const block *left, const block *right) {
    block result;
    for (int y = 0; y < SIDE; y++) {
        float row[SIDE] = {0};
        for (int i = 0; i < SIDE; i++) {
            for (int x = 0; x < SIDE; x++) {
                row[x] += left->at[y][i] * right->at[i][x];
            }
        }
        memcpy(result.at[y], row, sizeof row);
    }
    return result;
}

static block between(const block *left, const block *middle, const block *right) {
    block first = product(left, middle);
    return product(&first, right);
}

typedef struct coded {
    block coefficients;
    float bits, error; /* The error is in squared steps. */
} coded;

static coded code(const block *samples, const transform *by, float step) {
    coded result = {between(&by->forward, samples, &by->inverse), 0, 0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float *coefficient = &result.coefficients.at[y][x], steps = fabsf(*coefficient) / step;
            int whole = (int)(steps + ROUNDING);
            if (((y | x) & (by->side - 1)) == 0) { /* A block's mean is mostly predicted. */
                result.bits += BITS_A_BLOCK;
                continue;
            }
            result.error += (steps - (float)whole) * (steps - (float)whole);
            *coefficient = copysignf((float)whole * step, *coefficient);
            result.bits += whole ? BITS_A_COEFFICIENT : 0;
            for (; whole > 1; whole /= 2) {
                result.bits += 2;
            }
        }
    }
    return result;
}

/* Returns the bits of the block that starts at `corner`, of which that many columns and rows are inside. */
static float replace_block(uint8_t *corner, size_t stride, size_t columns, size_t rows, const transform by[2],
                           float step) {
    block samples;
    bool is_flat = true;
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            uint8_t level = corner[(y < rows ? y : rows - 1) * stride + (x < columns ? x : columns - 1)];
            samples.at[y][x] = level;
            is_flat &= level == *corner;
        }
    }
    if (is_flat) {
        return 0;
    }
    coded ways[2] = {code(&samples, &by[0], step), code(&samples, &by[1], step)};
    int best = ways[1].error + ways[1].bits * ERROR_A_BIT < ways[0].error + ways[0].bits * ERROR_A_BIT;
    samples = between(&by[best].inverse, &ways[best].coefficients, &by[best].forward);
    for (size_t y = 0; y < SIDE && y < rows; y++) {
        for (size_t x = 0; x < SIDE && x < columns; x++) {
            corner[y * stride + x] = to_level(samples.at[y][x]);
        }
    }
    return ways[best].bits;
}

void estimate(void) {
    const transform transforms[2] = {transform_of(SIDE), transform_of(SMALL_SIDE)};
    uint8_t *samples = stack_take((size_t)given.width * (size_t)given.height);
    for (uint32_t request[3]; get(request, sizeof request, true); flush()) {
        size_t width = request[0], height = request[1];
        require(width <= (size_t)given.width && height <= (size_t)given.height && request[2] > 0,
                "a plane is larger than the given size, or has no step");
        get(samples, width * height, false);
        float bits = 0;
        for (size_t y = 0; y < height; y += SIDE) {
            for (size_t x = 0; x < width; x += SIDE) {
                bits += replace_block(samples + y * width + x, width, width - x, height - y, transforms,
                                      (float)request[2] / STEP_UNITS);
            }
        }
        put(&bits, sizeof bits);
        put(samples, width * height);
    }
}
