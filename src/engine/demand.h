/* What a player asks of the scheduler: which frames it needs, in what order, and by when. */
#ifndef VSP_ENGINE_DEMAND_H
#define VSP_ENGINE_DEMAND_H

#include "engine/cache.h"

enum {
    /* A plan is short unless it plays in reverse, when it holds up to three chunks. */
    VSP_SHORT_PLAN = 10,
    VSP_MAX_CHUNK_FRAMES = 256,
    VSP_LONG_PLAN = 3 * VSP_MAX_CHUNK_FRAMES + 1 + VSP_SHORT_PLAN
};

/** For frames with no real deadline, which so give way to those with one. */
#define VSP_SOON_NS 250000000

typedef struct vsp_need {
    vsp_clip *clip;
    int32_t index;
    vsp_storage storage;
} vsp_need;

/** Zeroed, it asks for nothing. */
typedef struct vsp_demand {
    /* Set by the player. */
    int64_t deadline_ns; /* For the first frame. */
    int64_t interval_ns; /* From each frame to the next. */
    int32_t priority;
    bool is_streaming;    /* More frames will follow, so it holds on to its decoder. */
    const vsp_span *span; /* The range being played, or NULL. */

    int32_t count;
    int32_t resolved_count; /* At least this many of the first frames are resolved. */
    int32_t restful_plans;  /* In a row: those that moved on and needed no decode. */
    bool is_short_of_memory;
    struct vsp_lease *lease;
    vsp_link in_hungry;
    vsp_stored_frame **long_plan; /* Once it has been needed, it takes the place of the short one. */
    vsp_stored_frame *short_plan[VSP_SHORT_PLAN];
} vsp_demand;

/** Replaces the frames that it pins. Short of memory, it keeps only the first ones. */
void vsp_demand_set(vsp_demand *demand, vsp_engine *engine, const vsp_need *needs, int32_t count);

/** Asks for nothing more, and frees what it has. */
void vsp_demand_clear(vsp_demand *demand, vsp_engine *engine);

/** The first of its frames that is not resolved, or NULL. It is needed by vsp_demand_deadline. */
vsp_stored_frame *vsp_demand_next(vsp_demand *demand);

static inline int64_t vsp_demand_deadline(const vsp_demand *demand) {
    return demand->deadline_ns + demand->resolved_count * demand->interval_ns;
}

#endif
