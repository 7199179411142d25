/* In both formats a block is two bytes that choose eight levels, and three bits for each sample that pick
 * one. So one search serves both: it starts from levels that span the samples, and walks while the error
 * falls. */
#include "pack/blocks.h"

#include <stdlib.h>

#include "base/numbers.h"

enum {
    SAMPLES = VSP_BLOCK_SAMPLES,
    LEVELS = 8,
    TOP = 2047, /* Levels have 11 bits, as EAC's do. */
    EAC_TABLES = 16,
    MAX_MULTIPLIER = 15,
    MISSED_END_COST = 8192,
    GOOD_ENOUGH = SAMPLES * 4 * 4 /* Half an 8-bit level for each sample. */
};

/* The negative half of each of EAC's tables. The other half is -1 less these. */
static const int16_t eac_steps[EAC_TABLES][4] = {
    {-3, -6, -9, -15}, {-3, -7, -10, -13}, {-2, -5, -8, -13}, {-2, -4, -6, -13},
    {-3, -6, -8, -12}, {-3, -7, -9, -11},  {-4, -7, -8, -11}, {-3, -5, -8, -11},
    {-2, -6, -8, -10}, {-2, -5, -8, -10},  {-2, -4, -8, -10}, {-2, -5, -7, -10},
    {-3, -4, -7, -10}, {-1, -2, -3, -10},  {-4, -6, -8, -9},  {-3, -5, -7, -9}};

/* RGTC's two ends; or EAC's base, multiplier and table. */
typedef struct choice {
    int first, second, table;
} choice;

typedef struct search {
    vsp_texture_format format;
    int16_t samples[SAMPLES], weights[SAMPLES], is_end[SAMPLES];
    int low, high;             /* Of the 8-bit samples that show, */
    int inner_low, inner_high; /* and of those that are not 0 or 255. */
    choice best;
    int32_t least_cost;
} search;

static int16_t widened(int level) {
    return (int16_t)(level << 3 | level >> 5);
}

static void rgtc_levels(choice chosen, int16_t levels[LEVELS]) {
    int first = levels[0] = widened(chosen.first);
    int second = levels[1] = widened(chosen.second);
    if (chosen.first > chosen.second) {
        for (int i = 1; i < 7; i++) {
            levels[1 + i] = (int16_t)((unsigned)((7 - i) * first + i * second) / 7);
        }
        return;
    }
    for (int i = 1; i < 5; i++) {
        levels[1 + i] = (int16_t)((unsigned)((5 - i) * first + i * second) / 5);
    }
    levels[6] = 0;
    levels[7] = TOP;
}

static void eac_levels(choice chosen, int16_t levels[LEVELS]) {
    int base = 8 * chosen.first + 4;
    int unit = chosen.second ? 8 * chosen.second : 1;
    for (int i = 0; i < 4; i++) {
        int step = eac_steps[chosen.table][i];
        levels[i] = (int16_t)VSP_MAX(base + step * unit, 0);
        levels[4 + i] = (int16_t)VSP_MIN(base + (-1 - step) * unit, TOP);
    }
}

static void levels_of(const search *current, choice chosen, int16_t levels[LEVELS]) {
    (current->format == VSP_TEXTURE_BC5 ? rgtc_levels : eac_levels)(chosen, levels);
}

static int16_t distance(int16_t a, int16_t b) {
    int16_t up = (int16_t)(a - b);
    int16_t down = (int16_t)(b - a);
    return VSP_MAX(up, down);
}

/* Nearly all of the time is spent here, in loops that compilers turn into vector code. */
static int32_t cost_of(const search *current, const int16_t levels[LEVELS]) {
    int16_t errors[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        errors[i] = TOP;
    }
    for (int level = 0; level < LEVELS; level++) {
        for (int i = 0; i < SAMPLES; i++) {
            int16_t error = distance(current->samples[i], levels[level]);
            errors[i] = VSP_MIN(errors[i], error);
        }
    }
    int32_t squares = 0;
    int32_t missed_ends = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int16_t seen = (int16_t)((int16_t)(errors[i] * current->weights[i]) >> 4);
        squares += seen * seen;
        missed_ends += errors[i] * current->is_end[i];
    }
    return squares + missed_ends * MISSED_END_COST;
}

/* Returns whether it is the best so far. */
static bool try_choice(search *current, choice chosen) {
    int most = current->format == VSP_TEXTURE_BC5 ? 255 : MAX_MULTIPLIER;
    if (chosen.first < 0 || chosen.first > 255 || chosen.second < 0 || chosen.second > most) {
        return false;
    }
    int16_t levels[LEVELS];
    levels_of(current, chosen, levels);
    int32_t cost = cost_of(current, levels);
    if (cost >= current->least_cost) {
        return false;
    }
    current->best = chosen;
    current->least_cost = cost;
    return true;
}

/* Eight levels between the ends; or six, with 0 and 255. */
static void start_rgtc(search *current) {
    try_choice(current, (choice){current->high, current->low, 0});
    if (current->least_cost <= GOOD_ENOUGH) {
        return;
    }
    try_choice(current, (choice){VSP_MIN(current->inner_low, current->inner_high), current->inner_high, 0});
}

static void start_eac(search *current) {
    int range = current->high - current->low;
    for (int table = 0; table < EAC_TABLES && current->least_cost > GOOD_ENOUGH; table++) {
        int span = -1 - 2 * eac_steps[table][3];
        int least = VSP_MIN(range / span, MAX_MULTIPLIER - 1);
        for (int multiplier = least; multiplier <= least + 1; multiplier++) {
            int middle = (current->low + current->high + multiplier) / 2;
            try_choice(current, (choice){VSP_MIN(middle, 255), multiplier, table});
            /* Levels past the ends are clamped to them. */
            int reach = -eac_steps[table][3] * multiplier;
            if (current->low == 0) {
                try_choice(current, (choice){VSP_MAX(VSP_MIN(middle, reach - 1), 0), multiplier, table});
            } else if (current->high == 255) {
                try_choice(current, (choice){VSP_MIN(VSP_MAX(middle, 256 - reach + multiplier), 255),
                                             multiplier, table});
            }
        }
    }
}

static void walk(search *current) {
    static const int moves[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int step = VSP_MAX((current->high - current->low) / 40, 1);
    while (step > 0 && current->least_cost > GOOD_ENOUGH) {
        bool has_moved = false;
        for (int i = 0; i < 4; i++) {
            choice next = current->best;
            next.first += moves[i][0] * step;
            next.second += moves[i][1] * (current->format == VSP_TEXTURE_BC5 ? step : 1);
            has_moved |= try_choice(current, next);
        }
        step = has_moved ? step : step / 2;
    }
}

static search begin_search(vsp_texture_format format, const vsp_block *block) {
    search current = {.format = format, .low = 255, .inner_low = 255, .least_cost = INT32_MAX};
    for (int i = 0; i < SAMPLES; i++) {
        int sample = block->samples[i];
        bool is_end = sample == 0 || sample == 255;
        bool shows = block->weights[i] > 0;
        current.samples[i] = widened(sample);
        current.weights[i] = (int16_t)((block->weights[i] + 15) >> 4);
        current.is_end[i] = (int16_t)(block->keeps_ends && is_end && shows);
        current.low = VSP_MIN(current.low, shows ? sample : 255);
        current.high = VSP_MAX(current.high, shows ? sample : 0);
        current.inner_low = VSP_MIN(current.inner_low, shows && !is_end ? sample : 255);
        current.inner_high = VSP_MAX(current.inner_high, shows && !is_end ? sample : 0);
    }
    current.low = VSP_MIN(current.low, current.high);
    return current;
}

static void pick_levels(const search *current, int16_t picks[SAMPLES], float errors[SAMPLES]) {
    int16_t levels[LEVELS];
    int16_t ranks[SAMPLES]; /* The error, with the level in its lowest bits. */
    levels_of(current, current->best, levels);
    for (int i = 0; i < SAMPLES; i++) {
        ranks[i] = INT16_MAX;
    }
    for (int level = 0; level < LEVELS; level++) {
        for (int i = 0; i < SAMPLES; i++) {
            int16_t rank = (int16_t)(distance(current->samples[i], levels[level]) * LEVELS + level);
            ranks[i] = VSP_MIN(ranks[i], rank);
        }
    }
    for (int i = 0; i < SAMPLES; i++) {
        picks[i] = (int16_t)(ranks[i] & (LEVELS - 1));
        errors[i] = (float)(ranks[i] >> 3) * (255.0F / TOP);
    }
}

void vsp_block_encode(vsp_texture_format format, const vsp_block *block, uint8_t bytes[VSP_BLOCK_BYTES],
                      float errors[VSP_BLOCK_SAMPLES]) {
    bool is_rgtc = format == VSP_TEXTURE_BC5;
    search current = begin_search(format, block);
    (is_rgtc ? start_rgtc : start_eac)(&current);
    walk(&current);

    /* RGTC lists its picks by rows from the lowest bit, and EAC by columns from the highest. */
    int16_t picks[SAMPLES];
    pick_levels(&current, picks, errors);
    uint64_t bits = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int place = is_rgtc ? i : SAMPLES - 1 - (i % 4 * 4 + i / 4);
        bits |= (uint64_t)picks[i] << 3 * place;
    }
    bytes[0] = (uint8_t)current.best.first;
    bytes[1] = (uint8_t)(is_rgtc ? current.best.second : current.best.second << 4 | current.best.table);
    for (int i = 0; i < 6; i++) {
        bytes[2 + i] = (uint8_t)(bits >> 8 * (is_rgtc ? i : 5 - i));
    }
}
