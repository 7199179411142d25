/* Which frame is decoded next. It needs the lock, and runs nothing itself. */
#ifndef VSP_DECODE_SCHEDULER_H
#define VSP_DECODE_SCHEDULER_H

#include "decode/ration.h"

typedef struct vsp_scheduler {
    vsp_store *store;
    vsp_decoder_pool pool;
    vsp_ration ration;
    /* A hungry request is in this list, the longest unserved first, and in a queue or parked at a decoder.
     * One that waits for a turn is in neither. */
    vsp_link hungry_requests;
    vsp_queue on_time, catching_up;
    int64_t served_ns; /* The latest place among those on time that has had a step. */
    uint32_t steps_begun;
    bool has_news; /* There may be work that no worker knows of. */
    int64_t decodes, cache_hits;
} vsp_scheduler;

/** Without the lock. */
void vsp_scheduler_open(vsp_scheduler *scheduler, vsp_cache *cache);

/** Replaces what a request asks for. It may unlock to allocate. */
void vsp_scheduler_submit(vsp_scheduler *scheduler, vsp_request *request, const vsp_terms *terms,
                          const vsp_need *needs, int32_t count);

/** It asks for nothing more, and holds nothing. */
void vsp_scheduler_withdraw(vsp_scheduler *scheduler, vsp_request *request);

/** Begins the most urgent step, and gives its decoder; or NULL, if it only unlocked or failed a frame.
 *  Returns false, having done neither, if nothing can start now. */
bool vsp_scheduler_begin_step(vsp_scheduler *scheduler, vsp_pooled_decoder **decoder);

/** Once the step's parts have run: hands its frame over if anybody wants it, unlocking meanwhile. */
void vsp_scheduler_finish_step(vsp_scheduler *scheduler, vsp_pooled_decoder *decoder);

/** Whether a range is waiting to be filled ahead of its players. */
bool vsp_scheduler_can_fill(const vsp_scheduler *scheduler);

/** Whether any frame is still wanted, but for those that must wait for a turn. */
bool vsp_scheduler_has_work(vsp_scheduler *scheduler);

#endif
