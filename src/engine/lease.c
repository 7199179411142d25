#include "engine/lease.h"

/* Why a demand may use a decoder. Between equal costs, the later reason wins. */
typedef enum claim {
    CLAIM_NONE,
    CLAIM_SHARED, /* It is another's, but that one needs the same. */
    CLAIM_FREE,
    CLAIM_OWN,
    CLAIM_UNDER_WAY /* It is making this very frame. */
} claim;

static claim find_claim(const vsp_lease *lease, const vsp_demand *demand, const vsp_stored_frame *frame) {
    int32_t index = frame->content.frame.index;
    if (lease->is_busy && (lease->goal == index || vsp_decoder_frame(lease->decoder) == index)) {
        return CLAIM_UNDER_WAY;
    }
    if (lease->holder == demand) {
        return CLAIM_OWN;
    }
    if (!lease->holder) {
        return CLAIM_FREE;
    }
    int32_t last_frame = vsp_decoder_frame(lease->decoder);
    bool is_next = last_frame >= 0 && (last_frame == index || last_frame + 1 == index);
    /* One decoder fills a cached span for all of its players, whatever their phases. */
    bool fills_span = lease->filling == demand->span && vsp_span_is_cached(demand->span) &&
                      lease->clip->cells[index].keepers > 0;
    return is_next || fills_span || vsp_demand_next(lease->holder) == frame ? CLAIM_SHARED : CLAIM_NONE;
}

vsp_lease *vsp_lease_choose(const vsp_demand *demand, const vsp_stored_frame *frame) {
    vsp_lease *best = NULL;
    int32_t best_cost = 0;
    claim best_claim = CLAIM_NONE;
    VSP_EACH (vsp_lease, lease, &frame->content.frame.clip->leases, in_clip) {
        claim reason = find_claim(lease, demand, frame);
        if (reason == CLAIM_UNDER_WAY) {
            return lease;
        }
        int32_t cost =
            reason == CLAIM_NONE ? 0 : vsp_decoder_cost(lease->decoder, frame->content.frame.index);
        if (reason != CLAIM_NONE &&
            (!best || cost < best_cost || (cost == best_cost && reason > best_claim))) {
            best = lease;
            best_cost = cost;
            best_claim = reason;
        }
    }
    return best;
}

vsp_lease *vsp_lease_create(vsp_clip *clip) {
    vsp_engine *engine = clip->engine;
    const vsp_index *index = &clip->index;
    vsp_lease *lease = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_OTHER, 1, sizeof *lease);
    vsp_decoder *decoder =
        lease ? vsp_decoder_create(index->info.codec, &index->color, &index->alpha, &clip->pool) : NULL;
    if (!decoder) {
        vsp_free(engine->heap, lease);
        return NULL;
    }
    *lease = (vsp_lease){.clip = clip, .decoder = decoder, .goal = -1, .used_ns = engine->now_ns};
    vsp_list_append(&clip->leases, &lease->in_clip);
    vsp_list_append(&engine->leases, &lease->in_engine);
    engine->stats.decoders++;
    return lease;
}

void vsp_lease_end(vsp_lease *lease) {
    if (lease && lease->holder) {
        lease->holder->lease = NULL;
        lease->holder = NULL;
        lease->used_ns = lease->clip->engine->now_ns;
    }
}

void vsp_lease_grant(vsp_lease *lease, vsp_demand *demand) {
    vsp_lease_end(demand->lease);
    vsp_lease_end(lease);
    lease->holder = demand;
    demand->lease = lease;
}

void vsp_lease_retire(vsp_lease *lease) {
    vsp_engine *engine = lease->clip->engine;
    vsp_lease_end(lease);
    vsp_decoder_reset(lease->decoder);
    vsp_pool_trim(&lease->clip->pool);
    vsp_list_remove(&lease->in_clip);
    vsp_list_remove(&lease->in_engine);
    vsp_list_append(&engine->dead_leases, &lease->in_engine);
    engine->stats.decoders--;
}

void vsp_leases_retire_idle(vsp_engine *engine, int64_t linger_ns) {
    VSP_EACH (vsp_lease, lease, &engine->leases, in_engine) {
        if (!lease->holder && !lease->is_busy && engine->now_ns - lease->used_ns >= linger_ns) {
            vsp_lease_retire(lease);
        }
    }
}

void vsp_lease_free(vsp_engine *engine, vsp_lease *lease) {
    vsp_decoder_destroy(lease->decoder);
    vsp_free(engine->heap, lease);
}
