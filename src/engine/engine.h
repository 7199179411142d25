/* The engine: one of each part, and the lock that they share. */
#ifndef VSP_ENGINE_ENGINE_H
#define VSP_ENGINE_ENGINE_H

#include "player/roster.h"

struct vsp_engine {
    /* Never change. */
    vsp_heap *heap;
    vsp_limits limits;
    vsp_engine_options options; /* With the defaults filled in. */

    vsp_atomic last_clip_id;
    vsp_roster roster; /* The game thread's own. */

    /* Guards what follows, each clip's frames and decoders, and the players' requests. */
    vsp_lock lock;
    vsp_clip_list clips;
    vsp_store store;
    vsp_budget budget;
    bool was_tight; /* When the players last all looked ahead. */
    vsp_cache cache;
    vsp_scheduler scheduler;
    vsp_workers workers;
};

#endif
