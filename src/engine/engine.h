/* The engine: one of each part, and the lock that they share. */
#ifndef VSP_ENGINE_ENGINE_H
#define VSP_ENGINE_ENGINE_H

#include "player/roster.h"

struct vsp_engine {
    /* Never change. */
    vsp_heap *heap;
    vsp_limits limits;
    vsp_engine_options options; /* With the defaults filled in. */
    void *module;               /* Held while there are threads to run its code. */

    vsp_atomic references; /* The game's: to the engine, to its clips, and through its players. */
    vsp_atomic last_clip_id;
    vsp_file_table files; /* It has a lock of its own. */
    vsp_roster roster;    /* The game thread's own. */

    /* Guards what follows, each clip's frames and decoders, and the players' requests. */
    vsp_lock lock;
    vsp_clip_list clips;
    vsp_read_queue reads;
    vsp_store store;
    vsp_budget budget;
    vsp_cache cache;
    uint64_t seen_evictions; /* When the frames kept ready were last asked for again. */
    vsp_scheduler scheduler;
    vsp_workers workers;
    vsp_deferred *deferred;
    vsp_thread closer; /* Ends the engine when a worker has dropped the last reference. */
};

/** Frees the engine with all that is on it, whatever references are left. */
void vsp_engine_close(vsp_engine *engine);

/** On the game thread, without the lock. Returns whether there were any. */
bool vsp_engine_run_deferred(vsp_engine *engine);

#endif
