/* A request is on time while its next frame is a step or so away, and those share the steps by priority and
 * then in proportion to their frame rates. The others are catching up, and get what is left, the nearest
 * first. Two floors see that nobody starves. */
#include "decode/scheduler.h"

#include "base/numbers.h"

enum {
    /* One step in so many goes to whoever has waited longest, and one in so many to those that catch up. */
    LONGEST_WAIT_PERIOD = 8,
    CATCH_UP_PERIOD = 10,
    /* After this many, the cache or another player's decoder is evidently feeding a request. */
    RESTFUL_SUBMISSIONS_TO_LET_GO = 4
};

/* How far a request may fall behind its usual place for having had many steps, or get ahead for few. */
#define MAX_CREDIT_NS (100 * VSP_NS_PER_MS)

typedef struct choice {
    vsp_request *request;        /* NULL: the decoder only fills its range, or there is nothing to do. */
    vsp_pooled_decoder *decoder; /* NULL: it needs a new one. */
    vsp_verdict verdict;         /* On that. */
    int32_t goal;                /* For filling. */
} choice;

void vsp_scheduler_open(vsp_scheduler *scheduler, vsp_cache *cache) {
    *scheduler = (vsp_scheduler){.store = cache->store};
    vsp_decoder_pool_open(&scheduler->pool, cache->store, cache->budget);
    vsp_ration_open(&scheduler->ration, &scheduler->pool, cache);
    vsp_list_init(&scheduler->hungry_requests);
}

static void leave_queues(vsp_request *request) {
    vsp_queue_remove(&request->node);
    vsp_list_remove(&request->in_parked);
}

/* Each frame moves a request's place on by one interval, on a clock that runs only as fast as steps are
 * served. So a shortfall slows all by the same share. Returns its key, which is later if the frame can wait.
 */
static int64_t take_place(const vsp_scheduler *scheduler, vsp_request *request, bool keeps_place) {
    const vsp_terms *terms = &request->terms;
    int64_t delay_ns =
        VSP_MIN(terms->delay_ns + request->resolved_count * terms->interval_ns, VSP_NS_PER_SECOND);
    int64_t turn_ns = VSP_MIN(delay_ns, terms->interval_ns);
    int64_t usual_ns = scheduler->served_ns + turn_ns;
    int64_t next_ns = VSP_MAX(request->place_ns + turn_ns, usual_ns - MAX_CREDIT_NS);
    request->place_ns = VSP_MIN(keeps_place ? request->place_ns : next_ns, usual_ns + MAX_CREDIT_NS);
    return request->place_ns + delay_ns - turn_ns;
}

/* Queues a request for its next frame, and returns false if it has none. */
static bool enqueue(vsp_scheduler *scheduler, vsp_request *request, bool keeps_place) {
    bool was_hungry = request->awaited != NULL;
    request->awaited = vsp_request_next(request);
    if (request->awaited) {
        vsp_list_remove(&request->in_parked);
        vsp_queue_add(&scheduler->on_time, &request->node, request->terms.priority,
                      take_place(scheduler, request, keeps_place));
        vsp_list_append(&scheduler->hungry_requests, &request->in_hungry);
        if (request->turn_node.queue) {
            vsp_ration_wait(&scheduler->ration, request); /* Its rank may have changed. */
        }
    } else if (was_hungry) {
        leave_queues(request);
        vsp_list_remove(&request->in_hungry);
        vsp_ration_leave(&scheduler->ration, request, false);
    }
    return request->awaited != NULL;
}

static void requeue(vsp_scheduler *scheduler, vsp_request *request) {
    if (!enqueue(scheduler, request, vsp_request_is_waiting(request)) && !request->terms.is_streaming) {
        vsp_decoder_pool_take_back(&scheduler->pool, request->decoder);
    }
}

void vsp_scheduler_submit(vsp_scheduler *scheduler, vsp_request *request, const vsp_terms *terms,
                          const vsp_need *needs, int32_t count) {
    VSP_ASSERT_LOCKED(scheduler->store->lock);
    const vsp_stored_frame *old_first = request->count > 0 ? vsp_request_frames(request)[0] : NULL;
    bool keeps_place = vsp_request_is_waiting(request);
    scheduler->cache_hits += vsp_request_pin(request, scheduler->store, needs, count);
    request->terms = *terms;
    if (enqueue(scheduler, request, keeps_place)) {
        request->restful_count = 0;
        scheduler->has_news = true;
        return;
    }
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

static vsp_request *longest_waiting(const vsp_scheduler *scheduler) {
    const vsp_link *list = &scheduler->hungry_requests;
    return vsp_list_owner(list, list->next, offsetof(vsp_request, in_hungry));
}

bool vsp_scheduler_can_fill(const vsp_scheduler *scheduler) {
    VSP_EACH (const vsp_pooled_decoder, decoder, &scheduler->pool.fillers, in_fillers) {
        if (!decoder->is_busy && vsp_range_fills_ahead(decoder->filling)) {
            return true;
        }
    }
    return false;
}

bool vsp_scheduler_has_work(vsp_scheduler *scheduler) {
    vsp_request *request = longest_waiting(scheduler);
    for (; request && !vsp_request_is_waiting(request); request = longest_waiting(scheduler)) {
        requeue(scheduler, request);
    }
    return request || vsp_scheduler_can_fill(scheduler) || vsp_ration_can_serve(&scheduler->ration);
}

static bool has_late_frame(const vsp_request *request) {
    return request->terms.is_late && request->resolved_count > 0;
}

/* The next to be looked at. `*has_right` says that a floor gives it the step, however far its frame is. */
static vsp_request *find_candidate(const vsp_scheduler *scheduler, bool *has_right) {
    vsp_request *longest = longest_waiting(scheduler);
    *has_right = (scheduler->steps_begun + 1) % LONGEST_WAIT_PERIOD == 0 && longest && longest->node.queue &&
                 !has_late_frame(longest);
    if (*has_right) {
        return longest;
    }
    vsp_queue_node *first = scheduler->on_time.first;
    vsp_queue_node *behind = scheduler->catching_up.first;
    bool has_floor = behind && behind->priority >= INT32_MIN && scheduler->steps_begun % CATCH_UP_PERIOD == 0;
    *has_right = has_floor || !first;
    first = *has_right ? behind : first;
    return first ? VSP_OWNER(first, vsp_request, node) : NULL;
}

static int32_t find_distance(const choice *chosen) {
    const vsp_frame *frame = &chosen->request->awaited->pixels.frame;
    return chosen->decoder ? vsp_decoder_distance(chosen->decoder->codec, frame->index)
                           : frame->index + 1 - vsp_clip_key_frame(frame->clip, frame->index);
}

static void go_to_back(vsp_scheduler *scheduler, vsp_request *request) {
    vsp_list_remove(&request->in_hungry);
    vsp_list_append(&scheduler->hungry_requests, &request->in_hungry);
}

static void park(vsp_request *request, vsp_pooled_decoder *decoder) {
    leave_queues(request);
    vsp_list_append(&decoder->parked_requests, &request->in_parked);
}

/* The waiting request for which there is now room, if any. */
static choice choose_by_turn(vsp_scheduler *scheduler) {
    vsp_ration *ration = &scheduler->ration;
    vsp_request *request = vsp_ration_next(ration);
    for (; request && !vsp_request_is_waiting(request); request = vsp_ration_next(ration)) {
        vsp_ration_leave(ration, request, false);
        requeue(scheduler, request);
    }
    vsp_verdict verdict = request ? vsp_ration_make_room(ration, request) : VSP_VERDICT_WAIT;
    bool is_decided = verdict == VSP_VERDICT_GRANT || verdict == VSP_VERDICT_REFUSE;
    return (choice){.request = is_decided ? request : NULL, .verdict = verdict};
}

/* The next frame that its range lacks, going round from where it is; or -1. */
static int32_t find_unfilled(const vsp_pooled_decoder *decoder) {
    const vsp_cached_range *range = decoder->filling;
    int32_t count = range->last - range->first + 1;
    int32_t start = VSP_CLAMP(decoder->frame + 1 - range->first, 0, count);
    for (int32_t at = 0; at < count; at++) {
        int32_t index = range->first + (start + at) % count;
        vsp_storage storage = VSP_STORAGE_CACHE;
        if (vsp_store_lacks(decoder->clip, index, &storage)) {
            return index;
        }
    }
    return -1;
}

/* A decoder that has filled its range is retired at once, unless its holder has more for it to do. */
static choice choose_filler(vsp_scheduler *scheduler) {
    choice chosen = {0};
    VSP_EACH (vsp_pooled_decoder, decoder, &scheduler->pool.fillers, in_fillers) {
        if (decoder->is_busy) {
            continue;
        }
        bool is_filling =
            vsp_range_fills_ahead(decoder->filling) && vsp_clip_reference_if_alive(decoder->clip);
        chosen.goal = is_filling ? find_unfilled(decoder) : -1;
        if (chosen.goal >= 0) {
            chosen.decoder = decoder; /* With that reference. */
            return chosen;
        }
        vsp_list_remove(&decoder->in_fillers);
        vsp_clip *clip = is_filling ? decoder->clip : NULL;
        if (is_filling && !(decoder->holder && vsp_request_is_waiting(decoder->holder))) {
            vsp_decoder_pool_retire(&scheduler->pool, decoder);
        }
        vsp_clip_unreference(clip);
    }
    return chosen;
}

/* While requests wait for memory, filling takes the place of catching up. */
static bool fills_first(const vsp_scheduler *scheduler) {
    return scheduler->pool.budget->waiting_count > 0 &&
           (!scheduler->on_time.first || scheduler->steps_begun % CATCH_UP_PERIOD == 1);
}

/* A preload's step goes to a range that has begun to fill, or many would all take a decoder at once. */
static bool gives_way_to_filling(vsp_scheduler *scheduler, vsp_request *request, bool has_right) {
    bool gives_way = has_right && request->terms.is_background && vsp_scheduler_can_fill(scheduler);
    if (gives_way) {
        go_to_back(scheduler, request);
    }
    return gives_way;
}

/* Requests are sorted only as they come to the front, so each turn of the loop moves one elsewhere. */
static choice choose(vsp_scheduler *scheduler) {
    if (vsp_ration_make_room(&scheduler->ration, NULL) == VSP_VERDICT_YIELD) {
        return (choice){.verdict = VSP_VERDICT_YIELD};
    }
    vsp_request *longest = longest_waiting(scheduler);
    if (longest && (has_late_frame(longest) || vsp_decoder_awaits_read(longest->decoder))) {
        go_to_back(scheduler, longest); /* It has no use for a step, and must not block the floor. */
    }
    for (;;) {
        bool has_right = false;
        vsp_request *request = find_candidate(scheduler, &has_right);
        bool is_idle = !request || gives_way_to_filling(scheduler, request, has_right);
        choice chosen = choose_by_turn(scheduler);
        if (chosen.verdict == VSP_VERDICT_WAIT && (is_idle || fills_first(scheduler))) {
            chosen = choose_filler(scheduler);
            chosen = chosen.decoder ? chosen : choose_by_turn(scheduler);
        }
        request = find_candidate(scheduler, &has_right);
        if (chosen.verdict != VSP_VERDICT_WAIT || chosen.decoder || !request) {
            return chosen;
        }
        if (!vsp_request_is_waiting(request)) {
            requeue(scheduler, request);
            continue;
        }
        chosen = (choice){request, vsp_decoder_pool_choose(request, request->awaited), VSP_VERDICT_GRANT, 0};
        int32_t distance = find_distance(&chosen);
        if (chosen.decoder && chosen.decoder->is_busy) {
            park(request, chosen.decoder);
        } else if (!vsp_ration_allows(&scheduler->ration, request, chosen.decoder)) {
            leave_queues(request);
            vsp_list_remove(&request->in_hungry);
            vsp_decoder_pool_take_back(&scheduler->pool, request->decoder);
            vsp_ration_wait(&scheduler->ration, request);
        } else if (vsp_ration_keeps_holder(&scheduler->ration, request, chosen.decoder)) {
            park(request, chosen.decoder);
            chosen.request = chosen.decoder->holder;
            return chosen;
        } else if (!has_right && (has_late_frame(request) || request->terms.is_background)) {
            /* These come last, without the floor. A late frame that is ready would be lost to a later one. */
            vsp_queue_add(&scheduler->catching_up, &request->node,
                          request->terms.priority - (INT64_C(1) << 32), distance);
        } else if (!has_right && distance > VSP_MAX(request->terms.stride, 1)) {
            vsp_queue_add(&scheduler->catching_up, &request->node, request->terms.priority, distance);
        } else {
            scheduler->served_ns = VSP_MAX(scheduler->served_ns, has_right ? 0 : request->place_ns);
            return chosen;
        }
    }
}

/* A decoder that is filling a cached range goes on to the next key frame before it turns elsewhere. With
 * players at every phase it would otherwise decode the same frames again and again. */
static int32_t find_goal(const choice *chosen) {
    const vsp_clip *clip = chosen->decoder->clip;
    int32_t wanted = chosen->request->awaited->pixels.frame.index;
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
    vsp_request *request = chosen->request;
    VSP_ASSERT(!decoder->is_busy && (!request || decoder->clip == request->awaited->pixels.frame.clip));
    if (request) {
        vsp_decoder_pool_lend(&scheduler->pool, decoder, request);
        vsp_clip_reference(decoder->clip);
        vsp_ration_leave(&scheduler->ration, request, true);
        park(request, decoder);
        go_to_back(scheduler, request);
    }
    vsp_decoder_pool_aim(&scheduler->pool, decoder, request ? find_goal(chosen) : chosen->goal,
                         request != NULL);
    scheduler->steps_begun++;
    scheduler->decodes += decoder->waiting_parts != 0;
    scheduler->has_news |=
        scheduler->on_time.first || scheduler->catching_up.first || vsp_scheduler_can_fill(scheduler);
}

static void fail_frame(const vsp_stored_frame *frame, vsp_error_code code) {
    vsp_pixels pixels = {.frame = frame->pixels.frame,
                         .fault = {.code = code, .frame = frame->pixels.frame.index}};
    vsp_store_deliver(&pixels);
}

bool vsp_scheduler_begin_step(vsp_scheduler *scheduler, vsp_pooled_decoder **decoder) {
    VSP_ASSERT_LOCKED(scheduler->store->lock);
    *decoder = NULL;
    choice chosen = choose(scheduler);
    if (!chosen.request && !chosen.decoder) {
        return chosen.verdict == VSP_VERDICT_YIELD;
    }
    if (!chosen.decoder && vsp_list_is_empty(&scheduler->pool.blanks)) {
        vsp_decoder_pool_stock(&scheduler->pool);
        chosen = choose(scheduler); /* Anything may have changed meanwhile. */
    }
    bool is_refused = chosen.verdict == VSP_VERDICT_REFUSE;
    if (chosen.request && !chosen.decoder && !is_refused) {
        chosen.decoder = vsp_decoder_pool_add(&scheduler->pool, chosen.request->awaited->pixels.frame.clip);
    }
    if (chosen.decoder) {
        begin_step(scheduler, &chosen);
    } else if (chosen.request) {
        fail_frame(chosen.request->awaited, is_refused ? VSP_ERROR_LIMIT : VSP_ERROR_MEMORY);
    }
    *decoder = chosen.decoder;
    return true;
}

/* Of a lack of memory or a failed read, or its wait would never end. If it has turned to another frame during
 * the read, the failure is left for the next step that needs that chunk. */
static void tell_holder(const vsp_pooled_decoder *decoder, bool lacked_memory) {
    const vsp_request *holder = decoder->serves_holder ? decoder->holder : NULL;
    if (!holder || !vsp_request_is_waiting(holder) || holder->awaited->pixels.frame.clip != decoder->clip) {
        return;
    }
    bool needs_chunk = decoder->lacked_chunk >= 0 &&
                       (!decoder->has_waited || holder->awaited->pixels.frame.index == decoder->goal);
    vsp_error_code fault = lacked_memory ? VSP_ERROR_MEMORY
                           : needs_chunk ? vsp_chunk_take_fault(decoder->clip, decoder->lacked_chunk)
                                         : VSP_OK;
    if (fault != VSP_OK) {
        fail_frame(holder->awaited, fault);
    }
}

void vsp_scheduler_finish_step(vsp_scheduler *scheduler, vsp_pooled_decoder *decoder) {
    VSP_ASSERT(decoder->is_busy && !decoder->waiting_parts && decoder->running_parts == 0);
    vsp_clip *clip = decoder->clip;
    vsp_storage storage = VSP_STORAGE_DECODED;
    bool lacked_memory = vsp_decoder_lacked_memory(decoder->codec);
    bool is_wanted = decoder->frame >= 0 && vsp_store_lacks(clip, decoder->frame, &storage);
    is_wanted = is_wanted && (decoder->frame == decoder->goal || storage != VSP_STORAGE_DECODED ||
                              !vsp_ration_is_short(&scheduler->ration));
    if (is_wanted) {
        vsp_pixels pixels;
        vsp_lock_release(scheduler->store->lock);
        vsp_pixels_take(&pixels, clip, decoder->codec, vsp_table_of(clip)->pool, storage);
        vsp_lock_acquire(scheduler->store->lock);
        lacked_memory |= pixels.fault.code == VSP_ERROR_MEMORY;
        vsp_store_deliver(&pixels);
        vsp_cache_review(scheduler->ration.cache, clip);
    }
    /* Unlike damage, a lack of memory may pass, so the next try starts afresh. */
    if (lacked_memory) {
        vsp_decoder_reset(decoder->codec);
    }
    /* It fills ahead only while that works. Faults are for those who ask for the frame. */
    if (lacked_memory ||
        (decoder->frame == decoder->goal && vsp_store_lacks(clip, decoder->goal, &storage))) {
        vsp_list_remove(&decoder->in_fillers);
    } else if (decoder->filling && decoder->lacked_chunk >= 0 &&
               vsp_chunk_is_ready(clip, decoder->lacked_chunk)) {
        vsp_list_append(&scheduler->pool.fillers, &decoder->in_fillers);
    }
    tell_holder(decoder, lacked_memory);
    vsp_decoder_pool_end_step(&scheduler->pool, decoder, is_wanted);
    VSP_EACH (vsp_request, request, &decoder->parked_requests, in_parked) {
        requeue(scheduler, request);
    }
    vsp_clip_unreference(clip);
}
