#include "decode/ration.h"

#include "base/numbers.h"

/* This often a turn goes to whoever has waited longest, whatever its priority. */
#define FAIR_TURN_PERIOD_NS (2 * VSP_NS_PER_SECOND)
/* A read that has taken this long, by the machine's clock, is stalled. */
#define STALL_NS (400 * VSP_NS_PER_MS)
/* Even with no budget, small loops do not all take a decoder at once: beyond both of these, they fill in
 * turn. */
#define FILLING_BYTES (INT64_C(16) << 20)
enum {
    MIN_FILLERS = 8,
    DECODERS_SHARE = 4,  /* Pictures leave the decoders about this part of what play may take. */
    OVERDRAFT_SHARE = 10 /* A first picture may go this far over it, since others come and go. */
};

/* A request takes the decoder of a less urgent one at once. */
typedef enum urgency {
    OPTIONAL_FRAME, /* Or one that a stalled read holds up. */
    NEXT_FRAME,
    LASTING_FRAME, /* A first picture, or one that will stay on show. */
    AWAITED_FRAME
} urgency;

/* The next thing to do. One that yields names a range to evict, or a decoder to retire. */
typedef struct decision {
    vsp_verdict verdict;
    vsp_cached_range *range;
    vsp_pooled_decoder *decoder;
} decision;

void vsp_ration_open(vsp_ration *ration, vsp_decoder_pool *pool, vsp_cache *cache) {
    *ration = (vsp_ration){.pool = pool, .cache = cache, .budget = cache->budget};
    vsp_list_init(&ration->waiting);
}

static int64_t cost_of(const vsp_request *request) {
    return request ? vsp_footprint_bytes(&request->awaited->pixels.frame.clip->footprint) : 0;
}

static urgency urgency_of(const vsp_request *request) {
    bool is_hungry = vsp_request_is_waiting(request);
    bool is_urgent = is_hungry && request->resolved_count < request->terms.urgent_count;
    if (is_urgent && request->terms.is_awaited) {
        return AWAITED_FRAME;
    }
    if (request->terms.is_optional ||
        (is_hungry && vsp_read_age_ns(request->awaited->pixels.frame.clip) > STALL_NS)) {
        return OPTIONAL_FRAME;
    }
    return is_urgent ? LASTING_FRAME : NEXT_FRAME;
}

/* ---- The decision ---- */

/* It will soon free its memory by itself. */
static bool is_finishing(const vsp_pooled_decoder *decoder) {
    return decoder->in_fillers.next && vsp_range_saves_memory(decoder->filling);
}

static int32_t count_finishing(const vsp_ration *ration) {
    int32_t count = 0;
    VSP_EACH (const vsp_pooled_decoder, decoder, &ration->pool->fillers, in_fillers) {
        count += is_finishing(decoder);
    }
    return count;
}

static bool must_fill_in_turn(const vsp_ration *ration, const vsp_request *request) {
    int32_t count = vsp_range_saves_memory(request->terms.range) ? count_finishing(ration) : 0;
    return count >= MIN_FILLERS && count * cost_of(request) >= FILLING_BYTES;
}

static vsp_pooled_decoder *find_idle(const vsp_ration *ration) {
    VSP_EACH (vsp_pooled_decoder, decoder, &ration->pool->idle, in_idle) {
        if (!decoder->is_busy && !is_finishing(decoder)) {
            return decoder;
        }
    }
    return NULL;
}

/* That of the least urgent holder, and of the lowest priority. Turns take the oldest. While many are urgent
 * they take the newest, and so pass one place from hand to hand. */
static vsp_pooled_decoder *find_weakest(const vsp_ration *ration, bool takes_newest) {
    vsp_pooled_decoder *weakest = NULL;
    urgency least = AWAITED_FRAME;
    VSP_EACH (vsp_pooled_decoder, decoder, &ration->pool->decoders, in_pool) {
        if (!decoder->holder) {
            continue;
        }
        urgency own = urgency_of(decoder->holder);
        int64_t lead =
            weakest ? (int64_t)decoder->holder->terms.priority - weakest->holder->terms.priority : -1;
        if (own < least || (own == least && (lead < 0 || (lead == 0 && takes_newest)))) {
            weakest = decoder;
            least = own;
        }
    }
    return weakest;
}

static bool is_fair_turn(const vsp_ration *ration) {
    return ration->pool->now_ns - ration->fair_turn_ns >= FAIR_TURN_PERIOD_NS;
}

static bool may_take(const vsp_ration *ration, const vsp_request *request,
                     const vsp_pooled_decoder *decoder) {
    const vsp_request *holder = decoder->holder;
    urgency own = urgency_of(request);
    if (own != NEXT_FRAME || urgency_of(holder) != NEXT_FRAME) {
        return own > urgency_of(holder);
    }
    int64_t since_ns = ration->pool->now_ns - VSP_TURN_NS;
    bool has_had_turn = decoder->turn_began_ns <= since_ns && (decoder->pictures > 0 || !holder->awaited);
    bool has_waited = request->waiting_since_ns <= since_ns;
    return has_had_turn &&
           (request->terms.priority > holder->terms.priority ||
            (has_waited && (request->terms.priority == holder->terms.priority || is_fair_turn(ration))));
}

/* What costs no player its decoder: unused ranges, idle decoders, and then ranges that only save time. */
static decision find_spare(const vsp_ration *ration, int64_t lack_bytes, vsp_worth most) {
    vsp_cached_range *range = lack_bytes > 0 ? vsp_cache_next_to_go(ration->cache, VSP_WORTH_NOTHING) : NULL;
    vsp_pooled_decoder *decoder = range ? NULL : find_idle(ration);
    if (!range && !decoder && lack_bytes > 0 && most >= VSP_WORTH_TIME) {
        range = vsp_cache_next_to_go(ration->cache, VSP_WORTH_TIME);
    }
    return (decision){range || decoder ? VSP_VERDICT_YIELD : VSP_VERDICT_WAIT, range, decoder};
}

/* With no request, for the budget's own sake. That leaves one decoder, so that no sprite stops for good. */
static decision find_displaced(const vsp_ration *ration, const vsp_request *request, int64_t lack_bytes) {
    if (ration->pool->count > (request ? 0 : 1)) {
        vsp_pooled_decoder *decoder = find_weakest(ration, request && urgency_of(request) > NEXT_FRAME &&
                                                               request->terms.turn_began_ns == 0);
        bool gives_way = false;
        if (decoder && request) {
            gives_way = (!decoder->is_busy || vsp_decoder_awaits_read(decoder)) &&
                        count_finishing(ration) == 0 && may_take(ration, request, decoder);
        } else if (decoder) {
            gives_way = !decoder->is_busy && lack_bytes > 0;
        }
        return (decision){gives_way ? VSP_VERDICT_YIELD : VSP_VERDICT_WAIT, NULL, decoder};
    }
    vsp_cached_range *range = lack_bytes > ration->cache->tally.picture_bytes
                                  ? vsp_cache_next_to_go(ration->cache, VSP_WORTH_MEMORY)
                                  : NULL;
    return (decision){range ? VSP_VERDICT_YIELD : VSP_VERDICT_GRANT, range, NULL};
}

static decision decide(const vsp_ration *ration, const vsp_request *request) {
    const vsp_budget *budget = ration->budget;
    urgency need = request ? urgency_of(request) : NEXT_FRAME;
    int64_t cost_bytes = cost_of(request);
    int64_t room_bytes = need == OPTIONAL_FRAME ? vsp_budget_spare_room(budget) : vsp_budget_room(budget);
    if (room_bytes >= cost_bytes) {
        return (decision){.verdict = request && must_fill_in_turn(ration, request) ? VSP_VERDICT_WAIT
                                                                                   : VSP_VERDICT_GRANT};
    }
    int64_t overdraft_bytes = request ? cost_bytes - vsp_budget_greatest_room(budget) : 0;
    if (need >= LASTING_FRAME && request->terms.adds_picture &&
        overdraft_bytes > budget->limit_bytes / OVERDRAFT_SHARE) {
        return (decision){.verdict = VSP_VERDICT_REFUSE};
    }
    /* A new picture frees the old one only once it is shown, so over the budget they come one to an update.
     */
    if (overdraft_bytes > 0 && need != AWAITED_FRAME && ration->overdrawn_ns == ration->pool->now_ns) {
        return (decision){.verdict = VSP_VERDICT_WAIT};
    }
    /* Windows and renderers give theirs back in the next update. */
    int64_t lack_bytes =
        cost_bytes - room_bytes - ration->cache->window_bytes - vsp_budget_surplus_bytes(budget);
    decision spare =
        find_spare(ration, lack_bytes, need == OPTIONAL_FRAME ? VSP_WORTH_NOTHING : VSP_WORTH_TIME);
    return spare.verdict == VSP_VERDICT_YIELD || need == OPTIONAL_FRAME
               ? spare
               : find_displaced(ration, request, lack_bytes);
}

vsp_verdict vsp_ration_make_room(vsp_ration *ration, const vsp_request *request) {
    decision next = decide(ration, request);
    for (; next.verdict == VSP_VERDICT_YIELD; next = decide(ration, request)) {
        if (next.range) {
            vsp_cache_evict(ration->cache, next.range);
        } else if (next.decoder->is_busy) {
            vsp_decoder_pool_take_back(ration->pool, next.decoder);
            break;
        } else {
            vsp_decoder_pool_retire(ration->pool, next.decoder);
        }
    }
    return next.verdict;
}

bool vsp_ration_is_short(const vsp_ration *ration) {
    const vsp_budget *budget = ration->budget;
    if (!vsp_budget_is_set(budget)) {
        return false;
    }
    int64_t share_bytes = (budget->limit_bytes - vsp_budget_fixed_bytes(budget) -
                           ration->cache->tally.bytes[VSP_WORTH_MEMORY]) /
                          DECODERS_SHARE;
    return vsp_cache_room_for_decoders(ration->cache) <
           VSP_MAX(share_bytes, budget->largest_decoder_bytes + share_bytes / 2);
}

/* ---- The queue ---- */

bool vsp_ration_allows(const vsp_ration *ration, const vsp_request *request,
                       const vsp_pooled_decoder *decoder) {
    if (decoder) {
        return decoder->holder == request || !vsp_ration_is_short(ration) ||
               (decoder->filling == request->terms.range && vsp_range_is_cached(decoder->filling));
    }
    bool is_free_to_take = !vsp_budget_is_set(ration->budget) || ration->budget->waiting_count == 0;
    return is_free_to_take && decide(ration, request).verdict == VSP_VERDICT_GRANT &&
           vsp_budget_room(ration->budget) >= cost_of(request);
}

bool vsp_ration_keeps_holder(const vsp_ration *ration, const vsp_request *request,
                             const vsp_pooled_decoder *decoder) {
    const vsp_request *holder = decoder && vsp_budget_is_set(ration->budget) ? decoder->holder : NULL;
    return holder && urgency_of(holder) == AWAITED_FRAME && urgency_of(request) != AWAITED_FRAME &&
           holder->awaited->pixels.frame.clip == decoder->clip;
}

static vsp_request *longest_waiting(const vsp_ration *ration) {
    return vsp_list_owner(&ration->waiting, ration->waiting.next, offsetof(vsp_request, in_waiting));
}

static void unlist(vsp_ration *ration, vsp_request *request) {
    ration->budget->waiting_count -= request->in_waiting.next != NULL;
    vsp_list_remove(&request->in_waiting);
}

void vsp_ration_wait(vsp_ration *ration, vsp_request *request) {
    urgency need = urgency_of(request);
    request->waiting_since_ns =
        request->waiting_since_ns > 0 ? request->waiting_since_ns : ration->pool->now_ns;
    /* Urgency comes before any priority. */
    int64_t rank = (int64_t)need * ((int64_t)UINT32_MAX + 1) + request->terms.priority;
    if (!request->turn_node.queue || request->turn_node.priority != rank) {
        vsp_queue_add(&ration->queue, &request->turn_node, rank, request->waiting_since_ns);
    }
    if (need == OPTIONAL_FRAME) {
        unlist(ration, request);
    } else if (!request->in_waiting.next) {
        ration->fair_turn_ns =
            ration->budget->waiting_count++ > 0 ? ration->fair_turn_ns : ration->pool->now_ns;
        vsp_list_append(&ration->waiting, &request->in_waiting);
    }
}

void vsp_ration_leave(vsp_ration *ration, vsp_request *request, bool has_turn) {
    if (has_turn && request->turn_node.queue) {
        request->decoder->turn_began_ns =
            request->terms.turn_began_ns > 0 ? request->terms.turn_began_ns : ration->pool->now_ns;
        ration->fair_turn_ns =
            request == longest_waiting(ration) ? ration->pool->now_ns : ration->fair_turn_ns;
        ration->overdrawn_ns =
            vsp_budget_room(ration->budget) < 0 ? ration->pool->now_ns : ration->overdrawn_ns;
    }
    request->waiting_since_ns = has_turn ? 0 : request->waiting_since_ns;
    unlist(ration, request);
    vsp_queue_remove(&request->turn_node);
}

vsp_request *vsp_ration_next(const vsp_ration *ration) {
    vsp_request *first = ration->queue.first ? VSP_OWNER(ration->queue.first, vsp_request, turn_node) : NULL;
    bool is_fair = first && first->in_waiting.next && urgency_of(first) == NEXT_FRAME && is_fair_turn(ration);
    return is_fair ? longest_waiting(ration) : first;
}

bool vsp_ration_can_serve(const vsp_ration *ration) {
    const vsp_request *request = vsp_ration_next(ration);
    return request &&
           (!vsp_request_is_waiting(request) || decide(ration, request).verdict != VSP_VERDICT_WAIT);
}
