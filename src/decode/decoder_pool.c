#include "decode/decoder_pool.h"

#include "base/numbers.h"

enum {
    MAX_SIGNPOSTS = 4096,
    MAX_OFFERS_WEIGHED = 8, /* The latest ones. */
    WARM_PICTURES = 2       /* By then a decoder has the buffers for its frames on show and ahead. */
};

/* Why a request may use a decoder. Between equal distances, the later reason wins. */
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

static vsp_signpost *signpost_at(const vsp_clip *clip, int32_t index) {
    return &owner_of(clip)->signposts[(uint32_t)index % MAX_SIGNPOSTS];
}

void vsp_decoder_pool_open(vsp_decoder_pool *pool, vsp_store *store, vsp_budget *budget) {
    *pool = (vsp_decoder_pool){.store = store, .budget = budget, .now_ns = 1};
    vsp_list_init(&pool->fillers);
    vsp_list_init(&pool->decoders);
    vsp_list_init(&pool->idle);
    vsp_list_init(&pool->blanks);
    vsp_list_init(&pool->retired);
}

bool vsp_clip_decoders_open(vsp_clip_decoders *owner, vsp_heap *heap) {
    vsp_list_init(&owner->decoders);
    vsp_list_init(&owner->offers);
    size_t count = (size_t)VSP_MIN(owner->table.clip.index.info.frame_count, MAX_SIGNPOSTS);
    owner->signposts = vsp_allocate_zeroed(heap, VSP_MEMORY_CLIPS, count, sizeof *owner->signposts);
    return owner->signposts != NULL;
}

void vsp_clip_decoders_close(vsp_clip *clip, vsp_heap *heap) {
    vsp_free(heap, owner_of(clip)->signposts);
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
    if (decoder->is_busy && (decoder->goal == index || decoder->frame == index)) {
        return CLAIM_UNDER_WAY;
    }
    if (decoder->holder == request) {
        return CLAIM_OWN;
    }
    if (!decoder->holder) {
        return CLAIM_FREE;
    }
    bool is_next = decoder->frame >= 0 && (decoder->frame == index || decoder->frame + 1 == index);
    /* One decoder fills a cached range for all of its players, whatever their phases. */
    bool fills_range = decoder->filling == request->terms.range && vsp_range_is_cached(decoder->filling) &&
                       vsp_record_of(decoder->clip, index)->cache_references > 0;
    return is_next || fills_range || decoder->holder->awaited == frame ? CLAIM_SHARED : CLAIM_NONE;
}

typedef struct contest {
    const vsp_request *request;
    const vsp_stored_frame *frame;
    vsp_pooled_decoder *best;
    int32_t distance;
    claim reason;
} contest;

static void weigh(contest *state, vsp_pooled_decoder *decoder) {
    const vsp_frame *frame = &state->frame->pixels.frame;
    bool is_new = decoder && decoder != state->best && decoder->clip == frame->clip;
    claim reason = is_new ? find_claim(decoder, state->request, state->frame) : CLAIM_NONE;
    if (reason == CLAIM_NONE) {
        return;
    }
    int32_t distance = reason == CLAIM_UNDER_WAY ? -1 : vsp_decoder_distance(decoder->codec, frame->index);
    if (!state->best || distance < state->distance ||
        (distance == state->distance && reason > state->reason)) {
        *state = (contest){state->request, state->frame, decoder, distance, reason};
    }
}

vsp_pooled_decoder *vsp_decoder_pool_choose(vsp_request *request, const vsp_stored_frame *frame) {
    const vsp_clip *clip = frame->pixels.frame.clip;
    const vsp_clip_decoders *owner = owner_of(clip);
    int32_t index = frame->pixels.frame.index;
    contest state = {.request = request, .frame = frame};
    weigh(&state, request->decoder);
    weigh(&state, signpost_at(clip, index)->heading);
    weigh(&state, signpost_at(clip, index)->having);
    weigh(&state, index > 0 ? signpost_at(clip, index - 1)->having : NULL);
    /* A request that is behind starts with the frame that a shared decoder had got to. */
    const vsp_frame *first = &vsp_request_frames(request)[0]->pixels.frame;
    weigh(&state, signpost_at(first->clip, first->index)->having);
    vsp_link *offer = owner->offers.previous;
    for (int count = 0; count < MAX_OFFERS_WEIGHED && offer != &owner->offers; count++) {
        weigh(&state, VSP_OWNER(offer, vsp_pooled_decoder, in_offers));
        offer = offer->previous;
    }
    return state.best;
}

static int32_t progress_of(const vsp_pooled_decoder *decoder, const vsp_clip *clip, int32_t index) {
    int32_t position = decoder && decoder->clip == clip ? vsp_decoder_position(decoder->codec) : -1;
    return position <= index ? position : -1;
}

int32_t vsp_decoder_pool_progress(vsp_request *request, const vsp_clip *clip, int32_t index) {
    int32_t progress = progress_of(request->decoder, clip, index);
    for (int32_t at = 0; !request->decoder && at < VSP_MIN(request->count, VSP_SHORT_REQUEST); at++) {
        const vsp_frame *frame = &vsp_request_frames(request)[at]->pixels.frame;
        const vsp_pooled_decoder *heading = signpost_at(frame->clip, frame->index)->heading;
        int32_t shared = heading && heading->goal == frame->index ? progress_of(heading, clip, index) : -1;
        progress = VSP_MAX(progress, shared);
    }
    return progress;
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

/* `change` is 1 or -1. */
static void count_in(vsp_decoder_pool *pool, const vsp_pooled_decoder *decoder, int32_t change) {
    const vsp_footprint *footprint = &decoder->clip->footprint;
    pool->count += change;
    pool->large_count += vsp_decoder_wants_threads(decoder->codec) ? change : 0;
    pool->budget->decoder_bytes += change * (vsp_footprint_bytes(footprint) - footprint->picture_bytes);
    vsp_heap_count(pool->store->heap, VSP_MEMORY_LIBVPX, change * footprint->libvpx_bytes);
    vsp_pool_count_decoder(vsp_table_of(decoder->clip)->pool, change);
}

/* A decoder takes its buffers one by one, and their room must not go to another meanwhile. */
static void promise_buffers(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder) {
    const vsp_footprint *footprint = &decoder->clip->footprint;
    int64_t promised_bytes = footprint->reference_bytes - vsp_decoder_peak_bytes(decoder->codec);
    promised_bytes =
        VSP_MAX(promised_bytes, 0) + (decoder->pictures < WARM_PICTURES ? footprint->ahead_bytes : 0);
    promised_bytes += VSP_MAX(footprint->read_bytes - decoder->hold.size_bytes, 0);
    pool->budget->promised_bytes += promised_bytes - decoder->promised_bytes;
    decoder->promised_bytes = promised_bytes;
}

vsp_pooled_decoder *vsp_decoder_pool_add(vsp_decoder_pool *pool, vsp_clip *clip) {
    VSP_ASSERT_LOCKED(pool->store->lock);
    if (vsp_list_is_empty(&pool->blanks)) {
        return NULL;
    }
    vsp_pooled_decoder *decoder = VSP_OWNER(pool->blanks.next, vsp_pooled_decoder, in_pool);
    vsp_list_remove(&decoder->in_pool);
    *decoder = (vsp_pooled_decoder){
        .clip = clip, .codec = decoder->codec, .goal = -1, .frame = -1, .turn_began_ns = pool->now_ns};
    vsp_list_init(&decoder->parked_requests);
    const vsp_index *index = &clip->index;
    vsp_decoder_source source = {index->info.codec,
                                 {&index->tracks[VSP_PART_COLOR], &index->tracks[VSP_PART_ALPHA]},
                                 vsp_table_of(clip)->pool,
                                 vsp_libvpx_is_tested()};
    vsp_decoder_attach(decoder->codec, &source);
    vsp_list_append(&owner_of(clip)->decoders, &decoder->in_clip);
    vsp_list_append(&pool->decoders, &decoder->in_pool);
    count_in(pool, decoder, 1);
    promise_buffers(pool, decoder);
    return decoder;
}

void vsp_decoder_pool_take_back(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder) {
    if (decoder && decoder->holder) {
        VSP_ASSERT(decoder->holder->decoder == decoder);
        decoder->holder->decoder = NULL;
        decoder->holder = NULL;
        decoder->idle_since_ns = pool->now_ns;
        vsp_list_append(&pool->idle, &decoder->in_idle);
        vsp_list_append(&owner_of(decoder->clip)->offers, &decoder->in_offers);
    }
}

void vsp_decoder_pool_lend(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, vsp_request *request) {
    if (decoder->holder != request) {
        vsp_decoder_pool_take_back(pool, request->decoder);
        vsp_decoder_pool_take_back(pool, decoder);
        vsp_list_remove(&decoder->in_idle);
        vsp_list_remove(&decoder->in_offers);
        decoder->holder = request;
        request->decoder = decoder;
    }
}

static void take_down_signs(const vsp_pooled_decoder *decoder) {
    if (decoder->goal >= 0 && signpost_at(decoder->clip, decoder->goal)->heading == decoder) {
        signpost_at(decoder->clip, decoder->goal)->heading = NULL;
    }
    if (decoder->frame >= 0 && signpost_at(decoder->clip, decoder->frame)->having == decoder) {
        signpost_at(decoder->clip, decoder->frame)->having = NULL;
    }
}

/* Holds the chunk for its next step, and those that will follow. Returns its number. */
static int32_t read_ahead(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, int32_t goal) {
    vsp_clip *clip = decoder->clip;
    const vsp_terms filling = {.last_frame = decoder->serves_holder ? 0 : decoder->filling->last};
    const vsp_terms *terms = decoder->serves_holder ? &decoder->holder->terms : &filling;
    int32_t first = vsp_index_find_chunk(&clip->index, vsp_decoder_step_frame(decoder->codec, goal));
    int32_t last = vsp_index_find_chunk(&clip->index, VSP_MAX(goal, terms->last_frame));
    int32_t landing = vsp_index_find_chunk(&clip->index, vsp_clip_key_frame(clip, terms->landing_frame));
    vsp_hold_chunks(&decoder->hold, clip, first, last, terms->jumps ? landing : -1);
    promise_buffers(pool, decoder);
    return first;
}

void vsp_decoder_pool_aim(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, int32_t goal,
                          bool serves_holder) {
    vsp_clip_decoders *owner = owner_of(decoder->clip);
    take_down_signs(decoder);
    decoder->is_busy = true;
    decoder->serves_holder = serves_holder;
    vsp_decoder_allow_threads(decoder->codec, pool->threads / VSP_MAX(pool->large_count, 1));
    int32_t chunk = decoder->clip->index.info.streamed ? read_ahead(pool, decoder, goal) : 0;
    const vsp_contents *contents = vsp_chunk_need(decoder->clip, chunk);
    decoder->lacked_chunk = contents ? -1 : chunk;
    decoder->has_waited = !contents && vsp_chunk_is_on_its_way(decoder->clip, chunk);
    decoder->waiting_parts = contents ? vsp_decoder_begin(decoder->codec, goal, contents->runs) : 0;
    decoder->goal = goal;
    decoder->frame = vsp_decoder_frame(decoder->codec);
    signpost_at(decoder->clip, goal)->heading = decoder;
    if (decoder->frame >= 0) {
        signpost_at(decoder->clip, decoder->frame)->having = decoder;
    }
    const vsp_cached_range *range = serves_holder ? decoder->holder->terms.range : decoder->filling;
    decoder->filling = vsp_range_is_cached(range) && range->clip == decoder->clip ? range : NULL;
    vsp_list_remove(&decoder->in_offers);
    if (decoder->filling) {
        vsp_list_append(&owner->offers, &decoder->in_offers);
    }
    if (vsp_range_fills_ahead(decoder->filling) && contents) {
        vsp_list_append(&pool->fillers, &decoder->in_fillers);
    } else {
        vsp_list_remove(&decoder->in_fillers);
    }
}

void vsp_decoder_pool_end_step(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, bool has_picture) {
    decoder->is_busy = false;
    decoder->pictures += has_picture && decoder->pictures < WARM_PICTURES;
    promise_buffers(pool, decoder);
}

void vsp_decoder_pool_rewind(vsp_pooled_decoder *decoder) {
    take_down_signs(decoder);
    vsp_decoder_reset(decoder->codec);
    decoder->frame = -1;
}

void vsp_decoder_pool_retire(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder) {
    VSP_ASSERT_LOCKED(pool->store->lock);
    VSP_ASSERT(!decoder->is_busy && vsp_list_is_empty(&decoder->parked_requests));
    vsp_decoder_pool_take_back(pool, decoder);
    take_down_signs(decoder);
    vsp_decoder_reset(decoder->codec);
    vsp_hold_release(&decoder->hold, decoder->clip);
    vsp_list_remove(&decoder->in_clip);
    vsp_list_remove(&decoder->in_offers);
    vsp_list_remove(&decoder->in_idle);
    vsp_list_remove(&decoder->in_fillers);
    vsp_list_remove(&decoder->in_pool);
    vsp_list_append(&pool->retired, &decoder->in_pool);
    count_in(pool, decoder, -1);
    pool->budget->promised_bytes -= decoder->promised_bytes;
    if (vsp_budget_is_set(pool->budget)) {
        pool->budget->freed_bytes += vsp_footprint_bytes(&decoder->clip->footprint);
    }
}

void vsp_decoder_pool_retire_idle(vsp_decoder_pool *pool, int64_t linger_ns) {
    VSP_EACH (vsp_pooled_decoder, decoder, &pool->idle, in_idle) {
        if (pool->now_ns - decoder->idle_since_ns < linger_ns) {
            return;
        }
        if (!decoder->is_busy) {
            vsp_decoder_pool_retire(pool, decoder);
        }
    }
}

void vsp_decoder_pool_forget_clip(vsp_decoder_pool *pool, vsp_clip *clip) {
    VSP_EACH (vsp_pooled_decoder, decoder, &owner_of(clip)->decoders, in_clip) {
        vsp_decoder_pool_retire(pool, decoder);
    }
}
