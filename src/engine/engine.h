/* The engine's state, and its one lock.
 *
 * Every function of src/engine/ that is not public needs that lock, unless it says otherwise. Nobody
 * holds it while decoding. */
#ifndef VSP_ENGINE_ENGINE_H
#define VSP_ENGINE_ENGINE_H

#include "base/list.h"
#include "base/thread.h"
#include "container/index.h"
#include "timeline/rate.h"

enum {
    VSP_RECENT_STEPS = 4
};

struct vsp_engine {
    /* Never change. */
    vsp_heap *heap;
    vsp_limits limits;
    vsp_engine_options options; /* With the defaults filled in. */

    /* The game thread's own. */
    vsp_rate time_scale;
    bool is_exact;
    int64_t recent_steps_ns[VSP_RECENT_STEPS];
    int64_t usual_step_ns; /* The shortest of those, so that one stall is not taken for a trend. */
    vsp_thread *threads;
    int32_t thread_count;
    vsp_observer *observers;
    int32_t observer_count;
    vsp_link players;
    vsp_link active_playheads;
    int32_t *spare_slots; /* Has room for every slot. */
    int32_t spare_slot_count, slot_count, slot_capacity;

    /* Guards what follows, and the clips' frames, spans and decoders, and the players' demands. */
    vsp_mutex mutex;
    vsp_condition work_arrived;
    vsp_condition frame_resolved;
    int64_t now_ns; /* The game's time, unscaled. */
    vsp_stats stats;
    bool is_closing;

    vsp_link clips;
    uint64_t last_clip_id;

    vsp_link spare_frames;
    struct vsp_frame_block *frame_blocks;
    uint64_t last_mark;

    vsp_link cached_spans; /* Least lately used first. */
    int64_t budget_bytes, reserved_bytes;
    uint64_t budget_epoch; /* Changes when what was refused might now fit. */

    vsp_link hungry_demands;
    vsp_link leases;
    vsp_link shared_steps; /* Leases whose step has a part that nobody has taken. */
    uint32_t steps_begun;
    bool has_news; /* There may be work that no worker knows of. */
    int32_t jobs_requested, waiters;

    /* Freed by whoever unlocks next, since that is slow and calls the game. */
    vsp_link dead_leases, dead_clips;
};

void vsp_engine_lock(vsp_engine *engine);

/** Unlocks, then wakes a worker if there is news, and frees the dead. */
void vsp_engine_unlock(vsp_engine *engine);

#endif
