#include "decode/decoder_pool.h"

#include "codec/libvpx.h"

/* Why a request may use a decoder. Between equal costs, the later reason wins. */
typedef enum claim {
    CLAIM_NONE,
    CLAIM_SHARED, /* It is another's, but that one needs the same. */
    CLAIM_FREE,
    CLAIM_OWN,
    CLAIM_UNDER_WAY /* It is making this very frame. */
} claim;

static vsp_clip_decoders *owner_of(const vsp_clip *clip) {
    return (vsp_clip_decoders *)clip;
}

void vsp_decoder_pool_open(vsp_decoder_pool *pool, vsp_store *store) {
    *pool = (vsp_decoder_pool){.store = store};
    vsp_list_init(&pool->decoders);
    vsp_list_init(&pool->blanks);
    vsp_list_init(&pool->retired);
}

void vsp_clip_decoders_open(vsp_clip_decoders *owner) {
    vsp_list_init(&owner->decoders);
}

void vsp_decoders_free(vsp_link *decoders, vsp_heap *heap) {
    VSP_EACH (vsp_pooled_decoder, decoder, decoders, in_pool) {
        vsp_decoder_destroy(decoder->codec);
        vsp_free(heap, decoder);
    }
}

static claim find_claim(const vsp_pooled_decoder *decoder, const vsp_request *request,
                        const vsp_stored_frame *frame) {
    int32_t index = frame->pixels.frame.index;
    if (decoder->is_busy && (decoder->goal == index || vsp_decoder_frame(decoder->codec) == index)) {
        return CLAIM_UNDER_WAY;
    }
    if (decoder->holder == request) {
        return CLAIM_OWN;
    }
    if (!decoder->holder) {
        return CLAIM_FREE;
    }
    int32_t last_frame = vsp_decoder_frame(decoder->codec);
    bool is_next = last_frame >= 0 && (last_frame == index || last_frame + 1 == index);
    /* One decoder fills a cached range for all of its players, whatever their phases. */
    bool fills_range = decoder->filling == request->terms.range && vsp_range_is_cached(decoder->filling) &&
                       vsp_record_of(decoder->clip, index)->cache_references > 0;
    return is_next || fills_range || vsp_request_next(decoder->holder) == frame ? CLAIM_SHARED : CLAIM_NONE;
}

vsp_pooled_decoder *vsp_decoder_pool_choose(const vsp_request *request, const vsp_stored_frame *frame) {
    vsp_pooled_decoder *best = NULL;
    int32_t best_cost = 0;
    claim best_claim = CLAIM_NONE;
    VSP_EACH (vsp_pooled_decoder, decoder, &owner_of(frame->pixels.frame.clip)->decoders, in_clip) {
        claim reason = find_claim(decoder, request, frame);
        if (reason == CLAIM_UNDER_WAY) {
            return decoder;
        }
        int32_t cost =
            reason == CLAIM_NONE ? 0 : vsp_decoder_distance(decoder->codec, frame->pixels.frame.index);
        if (reason != CLAIM_NONE &&
            (!best || cost < best_cost || (cost == best_cost && reason > best_claim))) {
            best = decoder;
            best_cost = cost;
            best_claim = reason;
        }
    }
    return best;
}

bool vsp_decoder_pool_stock(vsp_decoder_pool *pool) {
    vsp_heap *heap = pool->store->heap;
    vsp_lock_release(pool->store->lock);
    vsp_pooled_decoder *decoder = vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *decoder);
    vsp_decoder *codec = decoder ? vsp_decoder_create(heap) : NULL;
    if (!codec) {
        vsp_free(heap, decoder);
    }
    vsp_lock_acquire(pool->store->lock);
    if (codec) {
        decoder->codec = codec;
        vsp_list_append(&pool->blanks, &decoder->in_pool);
    }
    return codec != NULL;
}

vsp_pooled_decoder *vsp_decoder_pool_add(vsp_decoder_pool *pool, vsp_clip *clip) {
    VSP_ASSERT_LOCKED(pool->store->lock);
    if (vsp_list_is_empty(&pool->blanks)) {
        return NULL;
    }
    vsp_pooled_decoder *decoder = VSP_OWNER(pool->blanks.next, vsp_pooled_decoder, in_pool);
    vsp_list_remove(&decoder->in_pool);
    *decoder =
        (vsp_pooled_decoder){.clip = clip, .codec = decoder->codec, .goal = -1, .used_ns = pool->now_ns};
    const vsp_index *index = &clip->index;
    vsp_decoder_source source = {
        index->info.codec, {&index->color, &index->alpha}, vsp_table_of(clip)->pool, vsp_libvpx_is_tested()};
    vsp_decoder_attach(decoder->codec, &source);
    vsp_pool_count_decoder(source.pool, 1);
    vsp_list_append(&owner_of(clip)->decoders, &decoder->in_clip);
    vsp_list_append(&pool->decoders, &decoder->in_pool);
    pool->count++;
    return decoder;
}

void vsp_decoder_pool_take_back(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder) {
    if (decoder && decoder->holder) {
        VSP_ASSERT(decoder->holder->decoder == decoder);
        decoder->holder->decoder = NULL;
        decoder->holder = NULL;
        decoder->used_ns = pool->now_ns;
    }
}

void vsp_decoder_pool_lend(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, vsp_request *request) {
    vsp_decoder_pool_take_back(pool, request->decoder);
    vsp_decoder_pool_take_back(pool, decoder);
    decoder->holder = request;
    request->decoder = decoder;
}

static void retire(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder) {
    VSP_ASSERT_LOCKED(pool->store->lock);
    VSP_ASSERT(!decoder->is_busy);
    vsp_decoder_pool_take_back(pool, decoder);
    vsp_decoder_reset(decoder->codec);
    vsp_pool_count_decoder(vsp_table_of(decoder->clip)->pool, -1);
    vsp_list_remove(&decoder->in_clip);
    vsp_list_remove(&decoder->in_pool);
    vsp_list_append(&pool->retired, &decoder->in_pool);
    pool->count--;
}

void vsp_decoder_pool_retire_idle(vsp_decoder_pool *pool, int64_t linger_ns) {
    VSP_EACH (vsp_pooled_decoder, decoder, &pool->decoders, in_pool) {
        if (!decoder->holder && !decoder->is_busy && pool->now_ns - decoder->used_ns >= linger_ns) {
            retire(pool, decoder);
        }
    }
}

void vsp_decoder_pool_forget_clip(vsp_decoder_pool *pool, vsp_clip *clip) {
    VSP_EACH (vsp_pooled_decoder, decoder, &owner_of(clip)->decoders, in_clip) {
        retire(pool, decoder);
    }
}
