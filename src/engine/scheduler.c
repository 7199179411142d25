/* Work goes by priority, then by the earliest deadline, one frame at a time: a long seek neither holds up
 * an urgent frame nor outlasts its being wanted. */
#include "engine/scheduler.h"

#include "engine/lease.h"

enum {
    /* One step in this many ignores priorities, so that nobody starves. */
    FAIR_STEP_PERIOD = 8,
    /* A smaller frame decodes in about the time that waking a second thread takes. */
    MIN_SHARED_FRAME_BYTES = 64 * 1024
};

typedef struct choice {
    vsp_demand *demand;
    vsp_stored_frame *frame;
    vsp_lease *lease;
} choice;

/* Returns the demand's next frame; without one, it is hungry no more. */
static vsp_stored_frame *check_hunger(vsp_demand *demand) {
    vsp_stored_frame *frame = vsp_demand_next(demand);
    if (!frame) {
        vsp_list_remove(&demand->in_hungry);
        vsp_lease_end(demand->is_streaming ? NULL : demand->lease);
    }
    return frame;
}

bool vsp_scheduler_has_work(vsp_engine *engine) {
    VSP_EACH (vsp_demand, demand, &engine->hungry_demands, in_hungry) {
        if (check_hunger(demand)) {
            return true;
        }
    }
    return !vsp_list_is_empty(&engine->shared_steps);
}

static bool is_more_urgent(const vsp_demand *demand, const vsp_demand *other, bool by_priority) {
    if (by_priority && demand->priority != other->priority) {
        return demand->priority > other->priority;
    }
    return vsp_demand_deadline(demand) < vsp_demand_deadline(other);
}

static choice choose(vsp_engine *engine) {
    bool by_priority = engine->steps_begun % FAIR_STEP_PERIOD != FAIR_STEP_PERIOD - 1;
    choice best = {0};
    VSP_EACH (vsp_demand, demand, &engine->hungry_demands, in_hungry) {
        vsp_stored_frame *frame = check_hunger(demand);
        if (frame && (!best.demand || is_more_urgent(demand, best.demand, by_priority))) {
            vsp_lease *lease = vsp_lease_choose(demand, frame);
            if (!lease || !lease->is_busy) {
                best = (choice){demand, frame, lease};
            }
        }
    }
    return best;
}

/* A decoder that is filling a cached span goes on to the next key frame before it turns elsewhere. With
 * players at every phase it would otherwise decode the same frames again and again. */
static int32_t find_goal(const vsp_lease *lease, const choice *chosen) {
    const vsp_clip *clip = lease->clip;
    int32_t wanted = chosen->frame->content.frame.index;
    int32_t next = vsp_decoder_frame(lease->decoder) + 1;
    const vsp_span *span = lease->filling;
    bool goes_on = span == chosen->demand->span && vsp_span_is_cached(span) &&
                   clip->cells[wanted].keepers > 0 && next > span->first && next <= span->last &&
                   vsp_clip_key_frame(clip, next) != next;
    vsp_storage storage = VSP_STORAGE_CACHE;
    return goes_on && vsp_store_lacks(clip, next, &storage) ? next : wanted;
}

static void begin_step(vsp_lease *lease, const choice *chosen) {
    vsp_engine *engine = lease->clip->engine;
    vsp_lease_grant(lease, chosen->demand);
    lease->goal = find_goal(lease, chosen);
    const vsp_span *span = chosen->demand->span;
    lease->filling = vsp_span_is_cached(span) && span->clip == lease->clip ? span : NULL;
    lease->is_busy = true;
    lease->waiting_parts = vsp_decoder_begin(lease->decoder, lease->goal);
    vsp_clip_retain(lease->clip);
    engine->steps_begun++;
    engine->stats.decodes += lease->waiting_parts != 0;
}

/* Hands the step's frame over if anybody wants it, whoever the step was begun for. */
static void finish_step(vsp_lease *lease) {
    vsp_clip *clip = lease->clip;
    vsp_engine *engine = clip->engine;
    int32_t index = vsp_decoder_frame(lease->decoder);
    vsp_storage storage = VSP_STORAGE_DECODED;
    if (index >= 0 && vsp_store_lacks(clip, index, &storage)) {
        vsp_content content;
        vsp_engine_unlock(engine);
        vsp_content_take(&content, clip, lease->decoder, storage);
        vsp_engine_lock(engine);
        /* Unlike damage, a lack of memory may pass, so the next try starts afresh: but only once somebody
         * has been told, or a wait would never end. */
        if (content.fault.code == VSP_ERROR_MEMORY && clip->cells[index].frame) {
            vsp_decoder_reset(lease->decoder);
        }
        vsp_store_deliver(&content);
    }
    lease->is_busy = false;
    lease->used_ns = engine->now_ns;
    vsp_clip_unreference(clip);
}

/* Takes one part, and leaves the other for whichever thread looks for work first. */
static void run_part(vsp_lease *lease) {
    vsp_engine *engine = lease->clip->engine;
    vsp_part part = (lease->waiting_parts & 1U << VSP_PART_COLOR) ? VSP_PART_COLOR : VSP_PART_ALPHA;
    lease->waiting_parts &= ~(1U << part);
    lease->running_parts++;
    vsp_list_remove(&lease->in_shared_steps);
    if (lease->waiting_parts) {
        vsp_list_append(&engine->shared_steps, &lease->in_shared_steps);
        engine->has_news |= lease->clip->frame_bytes >= MIN_SHARED_FRAME_BYTES;
    }
    vsp_engine_unlock(engine);
    int64_t start_ns = vsp_clock_ns();
    vsp_decoder_run(lease->decoder, part);
    int64_t spent_ns = vsp_clock_ns() - start_ns;
    vsp_engine_lock(engine);
    engine->stats.decode_ns += spent_ns;
    lease->running_parts--;
}

static void fail_for_lack_of_decoder(const vsp_stored_frame *frame) {
    vsp_content content = {.frame = frame->content.frame,
                           .fault = {.code = VSP_ERROR_MEMORY, .frame = frame->content.frame.index}};
    vsp_store_deliver(&content);
}

bool vsp_scheduler_work(vsp_engine *engine) {
    vsp_lease *lease = NULL;
    if (!vsp_list_is_empty(&engine->shared_steps)) {
        lease = VSP_OWNER(engine->shared_steps.next, vsp_lease, in_shared_steps);
    } else {
        choice chosen = choose(engine);
        if (!chosen.demand) {
            return false;
        }
        lease = chosen.lease ? chosen.lease : vsp_lease_create(chosen.frame->content.frame.clip);
        if (!lease) {
            fail_for_lack_of_decoder(chosen.frame);
            return true;
        }
        begin_step(lease, &chosen);
    }
    engine->has_news |= vsp_list_has_several(&engine->hungry_demands);
    if (lease->waiting_parts) {
        run_part(lease);
    }
    if (!lease->waiting_parts && lease->running_parts == 0) {
        finish_step(lease);
    }
    return true;
}
