#include "audio/splicer.h"

#include <math.h>

/* They differ by a whole wave of any pitch down to 67 Hz. */
#define SHORTEST_NS (10 * VSP_NS_PER_MS)
#define LONGEST_NS (25 * VSP_NS_PER_MS)

enum {
    POINTS = 80 /* Compared in a fade's length, whatever the rate. */
};

vsp_splicer vsp_splicer_of(int32_t rate) {
    return (vsp_splicer){.shortest = (int32_t)vsp_samples_in(SHORTEST_NS, rate),
                         .longest = (int32_t)vsp_samples_in(LONGEST_NS, rate)};
}

static float unlikeness(const vsp_ring *ring, int64_t place, int64_t other, int32_t stride) {
    float sum = 0;
    for (int32_t at = 0; at < POINTS * stride; at += stride) {
        const float *a = vsp_ring_at(ring, place + at);
        const float *b = vsp_ring_at(ring, other + at);
        for (int32_t channel = 0; channel < ring->channels; channel++) {
            sum += (a[channel] - b[channel]) * (a[channel] - b[channel]);
        }
    }
    return sum;
}

/* First coarsely, and then sample by sample round the best. */
static int32_t find_leap(const vsp_splicer *splicer, const vsp_ring *ring, int64_t place, int32_t direction) {
    int32_t stride = splicer->shortest / POINTS;
    int32_t best = splicer->shortest;
    float least = INFINITY;
    for (int is_fine = 0; is_fine < 2; is_fine++) {
        int32_t first = is_fine ? VSP_MAX(best - stride + 1, splicer->shortest) : splicer->shortest;
        int32_t last = is_fine ? VSP_MIN(best + stride - 1, splicer->longest) : splicer->longest;
        for (int32_t length = first; length <= last; length += is_fine ? 1 : stride) {
            float found = unlikeness(ring, place, place + direction * length, stride);
            best = found < least ? length : best;
            least = VSP_MIN(found, least);
        }
    }
    return best;
}

int32_t vsp_splicer_step(vsp_splicer *splicer, const vsp_ring *ring, double surplus, int64_t place,
                         int64_t furthest, int64_t limit) {
    splicer->owed = surplus != 0 ? VSP_MIN(splicer->owed + fabs(surplus), splicer->longest) : 0;
    if (splicer->owed < splicer->shortest || splicer->fade_left > 0 || place < furthest) {
        return 0;
    }
    int32_t direction = surplus > 0 ? 1 : -1;
    int64_t farthest_landing = place + direction * splicer->longest;
    if (farthest_landing < splicer->first || VSP_MAX(place, farthest_landing) + splicer->shortest >= limit) {
        return 0;
    }
    int32_t length = find_leap(splicer, ring, place, direction);
    splicer->owed -= length;
    splicer->leap = direction * length;
    splicer->fade_left = splicer->shortest;
    return splicer->leap;
}
