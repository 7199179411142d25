/* Decoders belong to clips, and are lent to requests. Holding one stops two players from dragging it to and
 * fro, while those that need the same frames still share it. It needs the lock, unless it says otherwise. */
#ifndef VSP_DECODE_DECODER_POOL_H
#define VSP_DECODE_DECODER_POOL_H

#include "clip/reading.h"
#include "decode/request.h"

/** How long a decoder that nobody holds waits for a new holder, in the game's time. */
#define VSP_LINGER_NS (500 * VSP_NS_PER_MS)

/** The streams of a decoder that are in helpers. */
typedef struct vsp_helped {
    unsigned parts;
    uint32_t name;
    int32_t helpers[VSP_PARTS];
    int64_t reference_bytes[VSP_PARTS];
    vsp_link in_helpers;
} vsp_helped;

typedef struct vsp_pooled_decoder {
    vsp_clip *clip;
    vsp_decoder *codec;
    vsp_request *holder;             /* Or NULL. */
    const vsp_cached_range *filling; /* The cached range that it was last used for, or NULL. */
    int32_t goal;                    /* The frame that it was last pointed at. */
    int32_t frame;                   /* The one that it has after that step, or -1. */
    int32_t pictures;                /* That it has made in its turn, up to a few. */
    int64_t turn_began_ns;
    int64_t promised_bytes; /* The buffers that it has yet to take. */
    int64_t idle_since_ns;
    vsp_chunk_hold hold;
    int32_t lacked_chunk;   /* The step under way only waits for this chunk; or -1. */
    bool has_waited;        /* For that chunk. */
    bool serves_holder;     /* That step is for its holder, and does not just fill a range. */
    bool is_busy;           /* A step is under way. */
    unsigned waiting_parts; /* Of that step: bits for those that nobody has taken. */
    int32_t running_parts;
    vsp_helped helped;
    vsp_link parked_requests; /* They need it, and wait for that step. */
    vsp_link in_clip, in_offers, in_pool, in_idle, in_fillers, in_shared_steps;
} vsp_pooled_decoder;

/** Finds decoders by frame, so that choosing one need not visit them all. Each is the last to get there.
 * Frames far apart share one, so it is only a hint. */
typedef struct vsp_signpost {
    vsp_pooled_decoder *having, *heading;
} vsp_signpost;

/** A clip with its frames and its decoders. Every clip is the start of one. */
typedef struct vsp_clip_decoders {
    vsp_frame_table table;
    vsp_link decoders;
    vsp_link offers; /* Those that have no holder, or that fill a cached range. */
    vsp_signpost *signposts;
} vsp_clip_decoders;

typedef struct vsp_decoder_pool {
    vsp_store *store;
    vsp_budget *budget;
    int64_t now_ns; /* The game's time, unscaled. */
    int32_t count;
    int32_t threads;     /* The engine's own workers, or 0. */
    int32_t large_count; /* The decoders that want several threads, and share that many. */
    vsp_link decoders;
    vsp_link idle;    /* Those with no holder, the longest so first. */
    vsp_link fillers; /* Those that go on to fill their range, though nobody asks for its frames yet. */
    vsp_link blanks;  /* Allocated, for no clip yet. */
    vsp_link retired; /* To be freed without the lock. */
} vsp_decoder_pool;

/** These four without the lock. Opening a clip's part fails when out of memory; closing it is safe even so.
 */
void vsp_decoder_pool_open(vsp_decoder_pool *pool, vsp_store *store, vsp_budget *budget);
bool vsp_clip_decoders_open(vsp_clip_decoders *owner, vsp_heap *heap);
void vsp_clip_decoders_close(vsp_clip *clip, vsp_heap *heap);
void vsp_decoders_free(vsp_link *decoders, vsp_heap *heap);

/** The decoder that should make `frame` for `request`, though it may be busy. NULL: it needs a new one. */
vsp_pooled_decoder *vsp_decoder_pool_choose(vsp_request *request, const vsp_stored_frame *frame);

/** How far the decoders that work for a request have got toward a frame of `clip`; -1 if none is on its way.
 */
int32_t vsp_decoder_pool_progress(vsp_request *request, const vsp_clip *clip, int32_t index);

/** Allocates a blank, unlocking meanwhile. Returns false when out of memory. */
bool vsp_decoder_pool_stock(vsp_decoder_pool *pool);

/** Makes a blank into a decoder of the clip, and charges it to the memory budget. Returns NULL if there is
 * none. */
vsp_pooled_decoder *vsp_decoder_pool_add(vsp_decoder_pool *pool, vsp_clip *clip);

/** Gives the decoder to `request`, in place of any that it had. */
void vsp_decoder_pool_lend(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, vsp_request *request);

/** Begins a step toward `goal`, for the decoder's holder or else to fill its range. If the packets have yet
 * to be read, it has no parts. */
void vsp_decoder_pool_aim(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, int32_t goal,
                          bool serves_holder);

static inline bool vsp_decoder_awaits_read(const vsp_pooled_decoder *decoder) {
    return decoder && decoder->is_busy && decoder->lacked_chunk >= 0;
}

/** After a step. `has_picture`: it made a frame that somebody wanted. */
void vsp_decoder_pool_end_step(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder, bool has_picture);

/** Makes a decoder forget where it was, so that any step under way ends with no frame. */
void vsp_decoder_pool_rewind(vsp_pooled_decoder *decoder);

/** The holder lets go. Takes NULL too. */
void vsp_decoder_pool_take_back(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder);

/** Takes a decoder that is not busy out of the pool, to be freed without the lock. */
void vsp_decoder_pool_retire(vsp_decoder_pool *pool, vsp_pooled_decoder *decoder);

/** Retires the decoders that have had no holder for `linger_ns`. */
void vsp_decoder_pool_retire_idle(vsp_decoder_pool *pool, int64_t linger_ns);

/** Retires those of a dead clip. */
void vsp_decoder_pool_forget_clip(vsp_decoder_pool *pool, vsp_clip *clip);

#endif
