/* Work goes by priority, then by the earliest deadline, one frame at a time: a long seek neither holds up
 * an urgent frame nor outlasts its being wanted. */
#include "decode/scheduler.h"

enum {
    /* One step in this many ignores priorities, so that nobody starves. */
    FAIR_STEP_PERIOD = 8,
    /* After this many, the cache or another player's decoder is evidently feeding a request. */
    RESTFUL_SUBMISSIONS_TO_LET_GO = 4
};

typedef struct choice {
    vsp_request *request;
    vsp_stored_frame *frame;
    vsp_pooled_decoder *decoder;
} choice;

void vsp_scheduler_open(vsp_scheduler *scheduler, vsp_store *store) {
    *scheduler = (vsp_scheduler){.store = store};
    vsp_decoder_pool_open(&scheduler->pool, store);
    vsp_list_init(&scheduler->hungry_requests);
}

void vsp_scheduler_submit(vsp_scheduler *scheduler, vsp_request *request, const vsp_terms *terms,
                          const vsp_need *needs, int32_t count) {
    VSP_ASSERT_LOCKED(scheduler->store->lock);
    const vsp_stored_frame *old_first = request->count > 0 ? vsp_request_frames(request)[0] : NULL;
    scheduler->cache_hits += vsp_request_pin(request, scheduler->store, needs, count);
    request->terms = *terms;
    if (vsp_request_next(request)) {
        request->restful_count = 0;
        vsp_list_append(&scheduler->hungry_requests, &request->in_hungry);
        scheduler->has_news = true;
        return;
    }
    vsp_list_remove(&request->in_hungry);
    bool has_moved = old_first && request->count > 0 && vsp_request_frames(request)[0] != old_first;
    /* Reverse play rests for a whole chunk between its runs. */
    bool is_reversing = count > 1 && needs[1].storage == VSP_STORAGE_REVERSE;
    request->restful_count +=
        has_moved && !is_reversing && request->restful_count < RESTFUL_SUBMISSIONS_TO_LET_GO;
    if (!terms->is_streaming || request->restful_count == RESTFUL_SUBMISSIONS_TO_LET_GO) {
        vsp_decoder_pool_take_back(&scheduler->pool, request->decoder);
    }
}

void vsp_scheduler_withdraw(vsp_scheduler *scheduler, vsp_request *request) {
    vsp_scheduler_submit(scheduler, request, &(vsp_terms){0}, NULL, 0);
    vsp_discard(scheduler->store->heap, request->long_list);
    request->long_list = NULL;
}

/* Returns the request's next frame; without one, it is hungry no more. */
static vsp_stored_frame *check_hunger(vsp_scheduler *scheduler, vsp_request *request) {
    vsp_stored_frame *frame = vsp_request_next(request);
    if (!frame) {
        vsp_list_remove(&request->in_hungry);
        vsp_decoder_pool_take_back(&scheduler->pool, request->terms.is_streaming ? NULL : request->decoder);
    }
    return frame;
}

bool vsp_scheduler_has_work(vsp_scheduler *scheduler) {
    VSP_EACH (vsp_request, request, &scheduler->hungry_requests, in_hungry) {
        if (check_hunger(scheduler, request)) {
            return true;
        }
    }
    return false;
}

static bool is_more_urgent(const vsp_request *request, const vsp_request *other, bool by_priority) {
    if (by_priority && request->terms.priority != other->terms.priority) {
        return request->terms.priority > other->terms.priority;
    }
    return vsp_request_deadline(request) < vsp_request_deadline(other);
}

static choice choose(vsp_scheduler *scheduler) {
    bool by_priority = scheduler->steps_begun % FAIR_STEP_PERIOD != FAIR_STEP_PERIOD - 1;
    choice best = {0};
    VSP_EACH (vsp_request, request, &scheduler->hungry_requests, in_hungry) {
        vsp_stored_frame *frame = check_hunger(scheduler, request);
        if (frame && (!best.request || is_more_urgent(request, best.request, by_priority))) {
            vsp_pooled_decoder *decoder = vsp_decoder_pool_choose(request, frame);
            if (!decoder || !decoder->is_busy) {
                best = (choice){request, frame, decoder};
            }
        }
    }
    return best;
}

/* A decoder that is filling a cached range goes on to the next key frame before it turns elsewhere. With
 * players at every phase it would otherwise decode the same frames again and again. */
static int32_t find_goal(const choice *chosen) {
    const vsp_clip *clip = chosen->decoder->clip;
    int32_t wanted = chosen->frame->pixels.frame.index;
    int32_t next = vsp_decoder_frame(chosen->decoder->codec) + 1;
    const vsp_cached_range *range = chosen->decoder->filling;
    bool goes_on = range == chosen->request->terms.range && vsp_range_is_cached(range) &&
                   vsp_record_of(clip, wanted)->cache_references > 0 && next > range->first &&
                   next <= range->last && vsp_clip_key_frame(clip, next) != next;
    vsp_storage storage = VSP_STORAGE_CACHE;
    return goes_on && vsp_store_lacks(clip, next, &storage) ? next : wanted;
}

static void begin_step(vsp_scheduler *scheduler, const choice *chosen) {
    vsp_pooled_decoder *decoder = chosen->decoder;
    VSP_ASSERT(!decoder->is_busy && decoder->clip == chosen->frame->pixels.frame.clip);
    vsp_decoder_pool_lend(&scheduler->pool, decoder, chosen->request);
    decoder->goal = find_goal(chosen);
    const vsp_cached_range *range = chosen->request->terms.range;
    decoder->filling = vsp_range_is_cached(range) && range->clip == decoder->clip ? range : NULL;
    decoder->is_busy = true;
    decoder->waiting_parts = vsp_decoder_begin(decoder->codec, decoder->goal);
    vsp_clip_retain(decoder->clip);
    scheduler->steps_begun++;
    scheduler->decodes += decoder->waiting_parts != 0;
    scheduler->has_news |= vsp_list_has_several(&scheduler->hungry_requests);
}

static void fail_for_lack_of_decoder(const vsp_stored_frame *frame) {
    vsp_pixels pixels = {.frame = frame->pixels.frame,
                         .fault = {.code = VSP_ERROR_MEMORY, .frame = frame->pixels.frame.index}};
    vsp_store_deliver(&pixels);
}

bool vsp_scheduler_begin_step(vsp_scheduler *scheduler, vsp_pooled_decoder **decoder) {
    VSP_ASSERT_LOCKED(scheduler->store->lock);
    *decoder = NULL;
    choice chosen = choose(scheduler);
    if (!chosen.request) {
        return false;
    }
    if (!chosen.decoder && vsp_list_is_empty(&scheduler->pool.blanks)) {
        vsp_decoder_pool_stock(&scheduler->pool);
        chosen = choose(scheduler); /* Anything may have changed meanwhile. */
    }
    if (chosen.request && !chosen.decoder) {
        chosen.decoder = vsp_decoder_pool_add(&scheduler->pool, chosen.frame->pixels.frame.clip);
    }
    if (chosen.decoder) {
        begin_step(scheduler, &chosen);
    } else if (chosen.request) {
        fail_for_lack_of_decoder(chosen.frame);
    }
    *decoder = chosen.decoder;
    return true;
}

void vsp_scheduler_finish_step(vsp_scheduler *scheduler, vsp_pooled_decoder *decoder) {
    VSP_ASSERT(decoder->is_busy && !decoder->waiting_parts && decoder->running_parts == 0);
    vsp_clip *clip = decoder->clip;
    int32_t index = vsp_decoder_frame(decoder->codec);
    vsp_storage storage = VSP_STORAGE_DECODED;
    if (index >= 0 && vsp_store_lacks(clip, index, &storage)) {
        vsp_pixels pixels;
        vsp_lock_release(scheduler->store->lock);
        vsp_pixels_take(&pixels, clip, decoder->codec, vsp_table_of(clip)->pool, storage);
        vsp_lock_acquire(scheduler->store->lock);
        /* Unlike damage, a lack of memory may pass, so the next try starts afresh: but only once somebody
         * has been told, or a wait would never end. */
        if (pixels.fault.code == VSP_ERROR_MEMORY && vsp_record_of(clip, index)->frame) {
            vsp_decoder_reset(decoder->codec);
        }
        vsp_store_deliver(&pixels);
    }
    decoder->is_busy = false;
    decoder->used_ns = scheduler->pool.now_ns;
    vsp_clip_unreference(clip);
}
