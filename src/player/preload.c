#include "player/preload.h"

#include "base/numbers.h"
#include "player/events.h"

typedef struct preload {
    vsp_link in_roster;
    vsp_clip *clip; /* A reference. */
    vsp_cached_range *range;
    int32_t first, last;
    int32_t next_frame; /* The first that is not decoded. */
    vsp_request request;
} preload;

/* An evicted range may have been reused for other frames. */
static bool has_range(const preload *job) {
    return job->range->first == job->first && job->range->last == job->last;
}

static bool is_evicted(const preload *job) {
    return !job->range->is_preloaded || !has_range(job);
}

/* Damage counts as done, since it will never be better. After any other fault the game must ask anew. */
static void take_stock(vsp_cache *cache, preload *job) {
    vsp_request_next(&job->request);
    job->next_frame += job->request.resolved_count;
    for (int32_t at = 0; at < job->request.resolved_count; at++) {
        vsp_fault fault = vsp_request_frames(&job->request)[at]->pixels.fault;
        if (vsp_fault_may_pass(fault) && !is_evicted(job)) {
            job->range->preload_fault = fault;
            vsp_cache_evict(cache, job->range);
        }
    }
    while (job->next_frame <= job->last && vsp_record_of(job->clip, job->next_frame)->is_filled) {
        job->next_frame++;
    }
    vsp_fault *told = &job->range->preload_fault;
    if (is_evicted(job) && has_range(job) && job->next_frame <= job->last && told->code == VSP_OK) {
        *told = (vsp_fault){VSP_ERROR_LIMIT, job->next_frame, false};
    }
}

/* Returns false if it ended. */
static bool go_on(vsp_roster *roster, preload *job) {
    take_stock(roster->cache, job);
    if (job->next_frame > job->last || is_evicted(job)) {
        vsp_scheduler_withdraw(roster->scheduler, &job->request);
        vsp_list_remove(&job->in_roster);
        vsp_clip_unreference(job->clip);
        vsp_discard(roster->heap, job);
        return false;
    }
    /* Its decoder goes on by itself from there, for as long as the range fits. */
    vsp_need need = {job->clip, job->next_frame, VSP_STORAGE_CACHE};
    vsp_terms terms = {
        .range = job->range, .last_frame = job->last, .is_background = true, .is_streaming = true};
    vsp_scheduler_submit(roster->scheduler, &job->request, &terms, &need, 1);
    return true;
}

void vsp_preloads_continue(vsp_roster *roster) {
    VSP_EACH (preload, job, &roster->preloads, in_roster) {
        go_on(roster, job);
    }
}

static preload *find_job(const vsp_roster *roster, const vsp_cached_range *range) {
    VSP_EACH (preload, job, &roster->preloads, in_roster) {
        if (job->range == range) {
            return job;
        }
    }
    return NULL;
}

/* Returns NULL when out of memory. */
static preload *start_job(vsp_roster *roster, vsp_cached_range *range) {
    preload *job = vsp_store_allocate(roster->cache->store, 1, sizeof *job);
    if (job) {
        *job = (preload){.clip = vsp_clip_reference(range->clip),
                         .range = range,
                         .first = range->first,
                         .last = range->last,
                         .next_frame = range->first};
        vsp_list_append(&roster->preloads, &job->in_roster);
    }
    return job;
}

static bool fail_for_room(vsp_segment segment, vsp_error *error) {
    return VSP_FAIL(error, VSP_ERROR_LIMIT,
                    "its %d frames need more room than the cache or the memory budget has; raise it, or "
                    "purge what was preloaded before",
                    segment.frame_count);
}

bool vsp_preload(vsp_roster *roster, vsp_clip *clip, vsp_segment segment, float *progress, vsp_error *error) {
    vsp_roster_begin_call(roster);
    VSP_EACH (preload, job, &roster->preloads, in_roster) {
        if (job->clip == clip) {
            go_on(roster, job);
        }
    }
    vsp_cached_range *range =
        vsp_cache_find_range(clip, segment.first_frame, segment.first_frame + segment.frame_count - 1);
    if (range && range->preload_fault.code != VSP_OK) {
        vsp_fault fault = range->preload_fault;
        range->preload_fault.code = VSP_OK;
        vsp_roster_end_call(roster);
        return fault.code == VSP_ERROR_LIMIT ? fail_for_room(segment, error)
                                             : vsp_fault_fail(fault, fault.frame, error);
    }
    bool is_new = range && !range->is_preloaded;
    range = range && vsp_cache_preload(roster->cache, range) ? range : NULL;
    preload *job = !range ? NULL : is_new ? start_job(roster, range) : find_job(roster, range);
    bool lacks_memory = range && is_new && !job;
    if (lacks_memory && range->is_preloaded) {
        vsp_cache_evict(roster->cache, range);
    }
    job = job && is_new && !go_on(roster, job) ? NULL : job;
    *progress = job ? (float)(job->next_frame - job->first) / (float)segment.frame_count : 1;
    vsp_roster_end_call(roster);
    if (!range) {
        return fail_for_room(segment, error);
    }
    return !lacks_memory || VSP_FAIL_MEMORY(error, "preloading");
}
