/* What is to be heard when: a player's spans, on a running time that starts at 0 with each jump.
 *
 * No command of the player's is known here. Each update takes a new plan, finds where in the last one the
 * player now is, and from when the two differ. That covers seeks, the queue, fades, saved states and all. */
#ifndef VSP_AUDIO_PLAN_H
#define VSP_AUDIO_PLAN_H

#include <vsprite/private/sound.h>

#include "audio/samples.h"

enum {
    VSP_PLAN_SPANS = 64
};

typedef struct vsp_plan {
    int32_t count;
    vsp_span spans[VSP_PLAN_SPANS]; /* Their clips may be used only in the update that took the plan. */
    uint64_t clip_ids[VSP_PLAN_SPANS];
} vsp_plan;

/** With the player at time 0. */
void vsp_plan_take(vsp_plan *plan, const vsp_player *player);
void vsp_plan_shift(vsp_plan *plan, int64_t by_ns);

/** The end of the last span, or INT64_MIN. */
int64_t vsp_plan_end(const vsp_plan *plan);

/** How far it can be trusted: INT64_MAX unless spans were left out. */
int64_t vsp_plan_horizon(const vsp_plan *plan);

/** Where on a plan its player may be. */
typedef struct vsp_expectation {
    int64_t earliest_ns, latest_ns;
    int64_t likeliest_ns; /* Tells the turns of a short loop apart. */
} vsp_expectation;

/** Finds when `old` gets to where `fresh` is at time 0. An empty plan leaves `*found_ns` alone. Returns false
 * if that is not as expected, because the player has jumped. */
bool vsp_plan_locate(const vsp_plan *old, const vsp_plan *fresh, vsp_expectation expected, int64_t *found_ns);

/** The first time from `from_ns` at which they sound different, or else `until_ns`. */
int64_t vsp_plan_find_change(const vsp_plan *old, const vsp_plan *fresh, int64_t from_ns, int64_t until_ns);

float vsp_span_weight(const vsp_span *span, int64_t time_ns);

#endif
