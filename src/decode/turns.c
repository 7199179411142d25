#include "decode/turns.h"

#include "base/numbers.h"

/* A turn lasts from its first picture to a key frame, where nothing decoded is lost, but at least the first
 * of these. It is cut short so that everybody has one in about a round, and lasts the second at most. */
#define MIN_TURN_NS (400 * VSP_NS_PER_MS)
#define MAX_TURN_NS (3 * VSP_NS_PER_SECOND)
#define ROUND_NS (4 * VSP_NS_PER_SECOND)
/* This often a turn goes to whoever has waited longest, whatever its priority. */
#define FAIR_TURN_PERIOD_NS (2 * VSP_NS_PER_SECOND)

enum {
    DECODERS_SHARE = 4,  /* Pictures leave the decoders about this part of what play may take. */
    OVERDRAFT_SHARE = 10 /* A first picture may go this far over it, since others come and go. */
};

void vsp_turns_open(vsp_turns *turns, vsp_decoder_pool *pool, vsp_cache *cache) {
    *turns = (vsp_turns){.pool = pool, .cache = cache, .budget = cache->budget};
}

static int64_t cost_of(const vsp_request *request) {
    return vsp_footprint_bytes(&request->awaited->pixels.frame.clip->footprint);
}

static bool is_urgent(const vsp_request *request) {
    return vsp_request_is_waiting(request) && request->resolved_count < request->terms.urgent_count;
}

bool vsp_turns_are_crowded(const vsp_turns *turns) {
    const vsp_budget *budget = turns->budget;
    if (!budget->is_tight) {
        return false;
    }
    int64_t share_bytes = (budget->limit_bytes - vsp_budget_fixed_bytes(budget)) / DECODERS_SHARE;
    int64_t one_bytes = VSP_MAX(budget->wanted_bytes, budget->decoder_bytes / VSP_MAX(turns->pool->count, 1));
    return vsp_budget_greatest_room(budget) < VSP_MAX(share_bytes, one_bytes + share_bytes / 2);
}

bool vsp_turns_allow(const vsp_turns *turns, const vsp_request *request, const vsp_pooled_decoder *decoder) {
    if (!decoder) {
        return !turns->queue.first && vsp_budget_room(turns->budget) >= cost_of(request);
    }
    return decoder->holder == request || !vsp_turns_are_crowded(turns);
}

static vsp_request *first_in_queue(const vsp_turns *turns) {
    return turns->queue.first ? VSP_OWNER(turns->queue.first, vsp_request, turn_node) : NULL;
}

void vsp_turns_wait(vsp_turns *turns, vsp_request *request) {
    turns->may_change |= turns->queue.first == &request->turn_node;
    if (!request->arrival_node.queue) {
        request->arrival = request->arrival > 0 ? request->arrival : ++turns->last_arrival;
        turns->fair_turn_ns = turns->queue.first ? turns->fair_turn_ns : turns->pool->now_ns;
        vsp_queue_add(&turns->arrivals, &request->arrival_node, 0, request->arrival);
    }
    int64_t priority = (int64_t)request->terms.priority +
                       (is_urgent(request) ? INT64_C(1) << (32 + request->terms.is_awaited) : 0);
    vsp_queue_add(&turns->queue, &request->turn_node, priority, request->arrival);
    turns->may_change |= turns->queue.first == &request->turn_node || is_urgent(request);
    vsp_decoder_pool_take_back(turns->pool, request->decoder);
}

/* When it was queued. */
static bool was_urgent(const vsp_request *request) {
    return request->turn_node.priority > INT32_MAX;
}

static bool is_fair_turn(const vsp_turns *turns) {
    return turns->pool->now_ns - turns->fair_turn_ns >= FAIR_TURN_PERIOD_NS;
}

void vsp_turns_leave(vsp_turns *turns, vsp_request *request, bool has_turn) {
    request->arrival = has_turn ? 0 : request->arrival;
    if (!request->arrival_node.queue) {
        return;
    }
    if (has_turn && turns->arrivals.first == &request->arrival_node) {
        turns->fair_turn_ns = turns->pool->now_ns;
    }
    if (has_turn) {
        request->decoder->has_cut_in = was_urgent(request);
    }
    vsp_queue_remove(&request->arrival_node);
    vsp_queue_remove(&request->turn_node);
    turns->budget->wanted_bytes = turns->queue.first ? turns->budget->wanted_bytes : 0;
    turns->may_change = true;
    turns->has_overdrawn |= has_turn && vsp_budget_room(turns->budget) < 0;
}

vsp_request *vsp_turns_next(const vsp_turns *turns) {
    vsp_request *first = turns->may_change ? first_in_queue(turns) : NULL;
    bool is_fair = first && !was_urgent(first) && is_fair_turn(turns);
    return is_fair ? VSP_OWNER(turns->arrivals.first, vsp_request, arrival_node) : first;
}

static bool starts_again(const vsp_pooled_decoder *decoder) {
    const vsp_stored_frame *awaited = decoder->holder->awaited;
    if (!awaited || awaited->pixels.frame.clip != decoder->clip) {
        return awaited != NULL;
    }
    int32_t position = vsp_decoder_position(decoder->codec);
    int32_t index = awaited->pixels.frame.index;
    return index < position || vsp_clip_key_frame(decoder->clip, index) > position;
}

static bool turn_is_over(const vsp_turns *turns, const vsp_pooled_decoder *decoder) {
    int64_t longest_ns = ROUND_NS * turns->pool->count / VSP_MAX(turns->queue.count, 1);
    int64_t age_ns = turns->pool->now_ns - decoder->turn_began_ns;
    return (decoder->pictures > 0 || !decoder->holder->awaited) && age_ns >= MIN_TURN_NS &&
           (age_ns >= VSP_MIN(longest_ns, MAX_TURN_NS) || starts_again(decoder));
}

bool vsp_turn_is_fresh(const vsp_turns *turns, const vsp_request *request) {
    const vsp_pooled_decoder *decoder = request->decoder;
    return decoder && !decoder->has_cut_in &&
           (decoder->pictures == 0 || turns->pool->now_ns - decoder->turn_began_ns < MIN_TURN_NS);
}

/* The newest decoder of the lowest priority, and of another group if there is one. While many want one at
 * once, they then pass one place from hand to hand, and leave the others' turns alone. With no request it is
 * the oldest, which has had most of its turn. */
static vsp_pooled_decoder *find_interruptible(const vsp_turns *turns, const vsp_request *request) {
    vsp_pooled_decoder *victim = NULL;
    int64_t lowest = INT64_MAX;
    VSP_EACH (vsp_pooled_decoder, decoder, &turns->pool->decoders, in_pool) {
        if (decoder->is_busy || !decoder->holder || (request && is_urgent(decoder->holder))) {
            continue;
        }
        bool is_kin = request && decoder->holder->terms.group == request->terms.group;
        int64_t rank = (int64_t)decoder->holder->terms.priority +
                       (is_kin || is_urgent(decoder->holder) ? INT64_C(1) << 32 : 0);
        victim = rank < lowest || (request && rank == lowest) ? decoder : victim;
        lowest = VSP_MIN(lowest, rank);
    }
    return victim;
}

/* The oldest decoder of the lowest priority whose turn is over. */
static vsp_pooled_decoder *find_finished(const vsp_turns *turns, const vsp_request *request) {
    vsp_pooled_decoder *victim = NULL;
    int32_t lowest = is_fair_turn(turns) ? INT32_MAX : request->terms.priority;
    VSP_EACH (vsp_pooled_decoder, decoder, &turns->pool->decoders, in_pool) {
        const vsp_request *holder = decoder->holder;
        if (!holder || holder->terms.priority > lowest) {
            continue;
        }
        victim = holder->terms.priority < lowest ? NULL : victim;
        lowest = holder->terms.priority;
        bool is_over = !decoder->is_busy && !is_urgent(holder) && turn_is_over(turns, decoder);
        victim = !victim && is_over ? decoder : victim;
    }
    return victim;
}

/* Frees what costs nobody a decoder. Returns whether that was enough. */
static bool make_room(vsp_turns *turns, int64_t size_bytes) {
    const vsp_budget *budget = turns->budget;
    vsp_cache_give_way(turns->cache, size_bytes, VSP_WORTH_UNUSED);
    VSP_EACH (vsp_pooled_decoder, decoder, &turns->pool->idle, in_idle) {
        if (vsp_budget_room(budget) < size_bytes && !decoder->is_busy) {
            vsp_decoder_pool_retire(turns->pool, decoder);
        }
    }
    vsp_cache_give_way(turns->cache, size_bytes, VSP_WORTH_TIME);
    return vsp_budget_room(budget) >= size_bytes;
}

vsp_verdict vsp_turns_admit(vsp_turns *turns, const vsp_request *request) {
    int64_t cost_bytes = cost_of(request);
    int64_t lack_bytes = cost_bytes - vsp_budget_greatest_room(turns->budget);
    if (is_urgent(request) && lack_bytes > 0) {
        if (request->terms.adds_picture && lack_bytes > turns->budget->limit_bytes / OVERDRAFT_SHARE) {
            return VSP_VERDICT_REFUSE;
        }
        /* A new picture frees the old one only once it is shown, so they must not all come at once. */
        if (!request->terms.is_awaited && turns->has_overdrawn) {
            turns->may_change = false;
            return VSP_VERDICT_WAIT;
        }
    }
    while (!make_room(turns, cost_bytes)) {
        turns->budget->is_tight = true;
        turns->budget->wanted_bytes = cost_bytes;
        /* Even over the budget there is one decoder, so that no sprite stops for good. */
        if (turns->pool->count == 0) {
            vsp_cache_give_way(turns->cache, cost_bytes, VSP_WORTH_MEMORY);
            break;
        }
        vsp_pooled_decoder *victim =
            is_urgent(request) ? find_interruptible(turns, request) : find_finished(turns, request);
        if (!victim) {
            turns->may_change = false;
            return VSP_VERDICT_WAIT;
        }
        vsp_decoder_pool_retire(turns->pool, victim);
    }
    return VSP_VERDICT_ADMIT;
}

void vsp_turns_shed(vsp_turns *turns) {
    vsp_budget *budget = turns->budget;
    if (budget->limit_bytes == VSP_UNLIMITED_BYTES) {
        return;
    }
    budget->is_tight |= vsp_budget_is_nearly_full(budget);
    if (vsp_budget_room(budget) >= 0 || make_room(turns, 0)) {
        return;
    }
    /* Windows and optional textures go in the next update. */
    int64_t going_bytes =
        turns->cache->window_bytes + vsp_heap_bytes(budget->store->heap, VSP_MEMORY_RENDERER_OPTIONAL);
    while (vsp_budget_room(budget) + going_bytes < 0 && turns->pool->count > 1) {
        vsp_pooled_decoder *victim = find_interruptible(turns, NULL);
        if (!victim) {
            return;
        }
        vsp_decoder_pool_retire(turns->pool, victim);
    }
    vsp_cache_give_way(turns->cache, -going_bytes, VSP_WORTH_MEMORY);
}

void vsp_turns_note_step(vsp_turns *turns, const vsp_pooled_decoder *decoder) {
    const vsp_request *first = first_in_queue(turns);
    turns->may_change |= first && (!decoder->holder || was_urgent(first) || turn_is_over(turns, decoder));
}
