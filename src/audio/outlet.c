#include "audio/outlet.h"

enum {
    /* Bits of the state. */
    READERS_RING = 1,
    IS_OFFERED = 2,
    /* The samples round a place that interpolation reads. */
    BEHIND = 1,
    AHEAD = 2
};

#define UNIT 4294967296.0

static int32_t capacity_for(int32_t rate, int32_t count) {
    int32_t capacity = 1;
    while (capacity < count + vsp_splicer_of(rate).longest + BEHIND + AHEAD) {
        capacity *= 2;
    }
    return capacity;
}

int64_t vsp_outlet_bytes(int32_t rate, int32_t channels, int32_t count) {
    return 2 * (int64_t)capacity_for(rate, count) * channels * (int64_t)sizeof(float);
}

bool vsp_outlet_open(vsp_outlet *outlet, const vsp_allocator *allocator, int32_t rate, int32_t channels,
                     int32_t count) {
    outlet->channels = channels;
    outlet->splicer = vsp_splicer_of(rate);
    outlet->declicker = vsp_declicker_of(rate, channels);
    vsp_outlet_set_pitch(outlet, 1);
    vsp_outlet_set_volume(outlet, 1);
    for (vsp_ring *ring = outlet->rings; ring < outlet->rings + 2; ring++) {
        ring->channels = channels;
        ring->capacity = capacity_for(rate, count);
        ring->samples = vsp_allocate_samples(allocator, ring->capacity, channels);
    }
    return outlet->rings[0].samples && outlet->rings[1].samples;
}

void vsp_outlet_close(vsp_outlet *outlet, const vsp_allocator *allocator) {
    vsp_audio_free(allocator, outlet->rings[0].samples);
    vsp_audio_free(allocator, outlet->rings[1].samples);
}

void vsp_outlet_set_speed(vsp_outlet *outlet, double speed, double tempo) {
    vsp_atomic_store(&outlet->tempo, (int64_t)(tempo * UNIT));
    vsp_atomic_store(&outlet->speed, (int64_t)(speed * UNIT));
}

void vsp_outlet_set_pitch(vsp_outlet *outlet, double pitch) {
    vsp_atomic_store(&outlet->pitch, (int64_t)(pitch * UNIT));
}

void vsp_outlet_set_volume(vsp_outlet *outlet, double volume) {
    vsp_atomic_store(&outlet->volume, (int64_t)(volume * UNIT));
}

static int64_t read_place_in(const vsp_outlet *outlet, int ring) {
    int64_t own = vsp_atomic_load(&outlet->rings[ring].read);
    int64_t other = vsp_atomic_load(&outlet->rings[!ring].read);
    return vsp_atomic_load(&outlet->rings[ring].carries_on) ? VSP_MAX(own, other) : own;
}

int32_t vsp_outlet_ready(const vsp_outlet *outlet) {
    int64_t state = vsp_atomic_load(&outlet->state);
    int ring = (int)(state & READERS_RING) ^ (state >= IS_OFFERED);
    int64_t count = vsp_atomic_load(&outlet->rings[ring].written) - AHEAD - read_place_in(outlet, ring);
    int64_t speed = vsp_atomic_load(&outlet->speed);
    return speed > 0
               ? (int32_t)((double)VSP_CLAMP(count, 0, outlet->rings[ring].capacity) * UNIT / (double)speed)
               : 0;
}

/* ---- The writer ------------------------------------------------------------------------------ */

int64_t vsp_outlet_read_place(const vsp_outlet *outlet) {
    return read_place_in(outlet, outlet->newest);
}

int64_t vsp_outlet_write_place(const vsp_outlet *outlet) {
    return vsp_atomic_load(&outlet->rings[outlet->newest].written);
}

/* Makes the ring that the reader lacks the newest. Returns whether it was that already, and still on offer.
 */
static bool take_spare_ring(vsp_outlet *outlet) {
    bool was_offered = vsp_atomic_exchange_if(&outlet->state, IS_OFFERED | !outlet->newest, !outlet->newest);
    outlet->newest ^= !was_offered;
    return was_offered;
}

void vsp_outlet_restart(vsp_outlet *outlet) {
    take_spare_ring(outlet);
    vsp_ring *ring = &outlet->rings[outlet->newest];
    vsp_atomic_store(&ring->carries_on, false);
    vsp_atomic_store(&ring->read, 0);
    vsp_atomic_store(&ring->written, -BEHIND);
}

void vsp_outlet_rewind(vsp_outlet *outlet, int64_t place) {
    int64_t read = vsp_outlet_read_place(outlet);
    const vsp_ring *old = &outlet->rings[outlet->newest];
    int64_t written = vsp_atomic_load(&old->written);
    place = VSP_MAX(VSP_MIN(place, written), read - BEHIND);
    bool was_offered = take_spare_ring(outlet);
    vsp_ring *ring = &outlet->rings[outlet->newest];
    if (!was_offered) {
        for (int64_t at = read - BEHIND; at < place; at++) {
            memcpy(vsp_ring_at(ring, at), vsp_ring_at(old, at), (size_t)outlet->channels * sizeof(float));
        }
        vsp_atomic_store(&ring->carries_on, true);
        vsp_atomic_store(&ring->read, read);
    }
    vsp_atomic_store(&ring->written, place);
}

void vsp_outlet_offer(vsp_outlet *outlet) {
    vsp_atomic_store(&outlet->state, IS_OFFERED | !outlet->newest);
}

float *vsp_outlet_room(const vsp_outlet *outlet, int32_t *count) {
    int64_t place = vsp_outlet_write_place(outlet);
    const vsp_ring *ring = &outlet->rings[outlet->newest];
    *count = VSP_MIN(*count, ring->capacity - vsp_ring_slot(ring, place));
    return vsp_ring_at(ring, place);
}

void vsp_outlet_commit(vsp_outlet *outlet, int32_t count) {
    vsp_atomic_add(&outlet->rings[outlet->newest].written, count);
}

/* ---- The reader ------------------------------------------------------------------------------ */

/* The ring to read, and the place in it. Once it has taken an offer, the ring that it left is the writer's.
 */
static vsp_ring *claim_ring(vsp_outlet *outlet, int64_t *place) {
    int64_t state = vsp_atomic_load(&outlet->state);
    int number = (int)(state & READERS_RING);
    *place = vsp_atomic_load(&outlet->rings[number].read);
    if (state < IS_OFFERED || !vsp_atomic_exchange_if(&outlet->state, state, !number)) {
        return &outlet->rings[number];
    }
    vsp_ring *ring = &outlet->rings[!number];
    int64_t start = vsp_atomic_load(&ring->read);
    bool carries_on = vsp_atomic_load(&ring->carries_on);
    *place = carries_on ? VSP_MAX(*place, start) : start;
    outlet->fraction = carries_on ? outlet->fraction : 0;
    outlet->declicker.is_at_join = true;
    outlet->lag = outlet->splicer.fade_left = 0;
    outlet->splicer.first = *place;
    vsp_atomic_store(&ring->read, *place);
    vsp_atomic_store(&ring->carries_on, false);
    return ring;
}

/* A Catmull-Rom spline, which is exact on a sample. */
static void interpolate(const vsp_outlet *outlet, const vsp_ring *ring, int64_t place, float *sample) {
    const float *a = vsp_ring_at(ring, place - 1);
    const float *b = vsp_ring_at(ring, place);
    const float *c = vsp_ring_at(ring, place + 1);
    const float *d = vsp_ring_at(ring, place + 2);
    float t = (float)outlet->fraction / (float)UNIT;
    for (int32_t at = 0; at < outlet->channels; at++) {
        float cubic = 3 * (b[at] - c[at]) + d[at] - a[at];
        float square = 2 * a[at] - 5 * b[at] + 4 * c[at] - d[at];
        sample[at] = b[at] + 0.5F * t * (c[at] - a[at] + t * (square + t * cubic));
    }
}

/* Fades out what would have followed if there had been no splice. */
static void hide_splice(vsp_outlet *outlet, const vsp_ring *ring, int64_t place, int64_t limit,
                        uint64_t speed, float *sample) {
    vsp_splicer *splicer = &outlet->splicer;
    float old[VSP_MAX_CHANNELS] = {0};
    float share = (float)splicer->fade_left / (float)splicer->shortest;
    /* A reader that hurries needs its next splice sooner. */
    splicer->fade_left = VSP_MAX(splicer->fade_left - VSP_MAX((int32_t)(speed >> 32), 1), 0);
    if (place - splicer->leap < limit) {
        interpolate(outlet, ring, place - splicer->leap, old);
    }
    for (int32_t at = 0; at < outlet->channels; at++) {
        sample[at] += share * (old[at] - sample[at]);
    }
}

static void aim_gain(vsp_outlet *outlet) {
    float target = (float)((double)vsp_atomic_load(&outlet->volume) / UNIT);
    if (!outlet->was_playing && outlet->declicker.left == 0) {
        outlet->gain = target;
    }
    if (target != outlet->gain_target) {
        outlet->gain_target = target;
        outlet->gain_step = fabsf(target - outlet->gain) / (float)outlet->declicker.longest;
    }
}

void vsp_outlet_mix(vsp_outlet *outlet, float *output, int32_t count) {
    /* Before the ring, since the writer offers what is to be played before it ends a pause. */
    uint64_t speed = (uint64_t)vsp_atomic_load(&outlet->speed);
    double pitch = (double)vsp_atomic_load(&outlet->pitch) / UNIT;
    double surplus = ((double)vsp_atomic_load(&outlet->tempo) / UNIT - pitch) * (double)speed / UNIT;
    speed = (uint64_t)((double)speed * pitch);
    int64_t furthest = 0;
    vsp_ring *ring = claim_ring(outlet, &furthest);
    int64_t place = furthest - outlet->lag;
    int64_t limit = vsp_atomic_load(&ring->written) - AHEAD;
    aim_gain(outlet);
    for (int32_t at = 0; at < count; at++) {
        float sample[VSP_MAX_CHANNELS] = {0};
        bool is_playing = speed > 0 && place < limit;
        if (is_playing) {
            place += vsp_splicer_step(&outlet->splicer, ring, surplus, place, furthest, limit);
            interpolate(outlet, ring, place, sample);
            if (outlet->splicer.fade_left > 0) {
                hide_splice(outlet, ring, place, limit, speed, sample);
            }
            place += (int64_t)((speed + outlet->fraction) >> 32);
            outlet->fraction += (uint32_t)speed;
            furthest = VSP_MAX(furthest, place);
        }
        outlet->declicker.is_at_join |= is_playing != outlet->was_playing;
        outlet->was_playing = is_playing;
        vsp_declick(&outlet->declicker, sample);
        outlet->gain = VSP_CLAMP(outlet->gain_target, outlet->gain - outlet->gain_step,
                                 outlet->gain + outlet->gain_step);
        for (int32_t channel = 0; channel < outlet->channels; channel++) {
            *output++ += outlet->gain * sample[channel];
        }
    }
    outlet->lag = (int32_t)(furthest - place);
    vsp_atomic_store(&ring->read, furthest);
    vsp_atomic_store(&outlet->last_count, count);
    vsp_atomic_add(&outlet->total_count, count);
    if (speed > 0 && !outlet->was_playing && place < vsp_atomic_load(&outlet->end)) {
        vsp_atomic_add(&outlet->underruns, 1);
    }
}
