#include "audio/plan.h"

#include <math.h>
#include <stdlib.h>

/* Speeds round a fade's times anew in each update. */
#define ROUNDING_NS INT64_C(10000)
#define WEIGHT_TOLERANCE 0.02F

void vsp_plan_take(vsp_plan *plan, const vsp_player *player) {
    plan->count = vsp_player_get_spans(player, plan->spans, VSP_PLAN_SPANS);
    for (int32_t at = 0; at < plan->count; at++) {
        plan->clip_ids[at] = vsp_clip_get_info(plan->spans[at].clip)->id;
    }
}

void vsp_plan_shift(vsp_plan *plan, int64_t by_ns) {
    for (vsp_span *span = plan->spans; span < plan->spans + plan->count; span++) {
        span->start_ns += by_ns;
        span->end_ns += by_ns;
        span->fade_start_ns += by_ns;
        span->fade_end_ns += by_ns;
    }
}

int64_t vsp_plan_end(const vsp_plan *plan) {
    int64_t end_ns = INT64_MIN;
    for (int32_t at = 0; at < plan->count; at++) {
        end_ns = VSP_MAX(end_ns, plan->spans[at].end_ns);
    }
    return end_ns;
}

int64_t vsp_plan_horizon(const vsp_plan *plan) {
    return plan->count == VSP_PLAN_SPANS ? plan->spans[VSP_PLAN_SPANS - 1].end_ns : INT64_MAX;
}

float vsp_span_weight(const vsp_span *span, int64_t time_ns) {
    float risen = 1;
    if (span->fade_start_ns < span->fade_end_ns && time_ns < span->fade_end_ns) {
        risen = (float)VSP_MAX(time_ns - span->fade_start_ns, 0) /
                (float)(span->fade_end_ns - span->fade_start_ns);
    }
    return span->fades_out ? 1 - risen : risen;
}

/* When the span would pass its clip's time 0. */
static int64_t origin_of(const vsp_span *span) {
    return span->start_ns - span->direction * span->clip_time_ns;
}

static bool run_alike(const vsp_plan *a, int32_t in_a, const vsp_plan *b, int32_t in_b) {
    return a->clip_ids[in_a] == b->clip_ids[in_b] && a->spans[in_a].direction == b->spans[in_b].direction;
}

bool vsp_plan_locate(const vsp_plan *old, const vsp_plan *fresh, vsp_expectation expected,
                     int64_t *found_ns) {
    if (fresh->count == 0) {
        return vsp_plan_end(old) <= expected.latest_ns;
    }
    int64_t least_miss_ns = INT64_MAX;
    for (int32_t now = 0; now < fresh->count; now++) {
        for (int32_t then = 0; then < old->count && fresh->spans[now].start_ns <= 0; then++) {
            const vsp_span *span = &old->spans[then];
            int64_t time_ns = origin_of(span) - origin_of(&fresh->spans[now]);
            int64_t miss_ns = llabs(time_ns - expected.likeliest_ns);
            if (run_alike(old, then, fresh, now) && time_ns >= span->start_ns && time_ns < span->end_ns &&
                time_ns >= expected.earliest_ns && time_ns <= expected.latest_ns && miss_ns < least_miss_ns) {
                least_miss_ns = miss_ns;
                *found_ns = time_ns;
            }
        }
    }
    return least_miss_ns < INT64_MAX;
}

static bool weigh_alike(const vsp_span *a, const vsp_span *b, int64_t time_ns) {
    return fabsf(vsp_span_weight(a, time_ns) - vsp_span_weight(b, time_ns)) <= WEIGHT_TOLERANCE;
}

/* Until when `other` has the same as a span of `plan`, which sounds from `from_ns` to `until_ns`. */
static int64_t find_match_end(const vsp_plan *plan, int32_t place, const vsp_plan *other, int64_t from_ns,
                              int64_t until_ns) {
    const vsp_span *span = &plan->spans[place];
    int64_t end_ns = from_ns;
    for (int32_t at = 0; at < other->count; at++) {
        const vsp_span *twin = &other->spans[at];
        if (run_alike(plan, place, other, at) && origin_of(twin) == origin_of(span) &&
            twin->start_ns <= from_ns && weigh_alike(span, twin, from_ns) &&
            weigh_alike(span, twin, until_ns)) {
            end_ns = VSP_MAX(end_ns, twin->end_ns);
        }
    }
    return end_ns;
}

/* The first time at which `plan` has something that `other` lacks. */
static int64_t find_surplus(const vsp_plan *plan, const vsp_plan *other, int64_t from_ns, int64_t until_ns) {
    for (int32_t at = 0; at < plan->count; at++) {
        int64_t start_ns = VSP_MAX(plan->spans[at].start_ns, from_ns);
        int64_t end_ns = VSP_MIN(plan->spans[at].end_ns, until_ns);
        int64_t match_end_ns = start_ns < end_ns ? find_match_end(plan, at, other, start_ns, end_ns) : end_ns;
        until_ns = match_end_ns < end_ns - ROUNDING_NS ? match_end_ns : until_ns;
    }
    return until_ns;
}

int64_t vsp_plan_find_change(const vsp_plan *old, const vsp_plan *fresh, int64_t from_ns, int64_t until_ns) {
    return find_surplus(old, fresh, from_ns, find_surplus(fresh, old, from_ns, until_ns));
}
