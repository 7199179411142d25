/* Who gives way when memory is short. One function decides that, from the present state alone, so nothing has
 * to be told that memory came back, and a scene at rest stays at rest. It needs the lock. */
#ifndef VSP_DECODE_RATION_H
#define VSP_DECODE_RATION_H

#include "decode/decoder_pool.h"

/** Between equals, a decoder changes hands once one has had it and the other has waited this long. */
#define VSP_TURN_NS (500 * VSP_NS_PER_MS)

typedef struct vsp_ration {
    vsp_decoder_pool *pool;
    vsp_cache *cache;
    vsp_budget *budget;
    vsp_queue queue;      /* The requests that wait for a decoder: by urgency, priority and arrival. */
    vsp_link waiting;     /* Those of them that are not optional, by arrival alone. */
    int64_t fair_turn_ns; /* When the first of those last got one. */
    int64_t overdrawn_ns; /* When a decoder was last made with no room for it. */
} vsp_ration;

typedef enum vsp_verdict {
    VSP_VERDICT_WAIT,
    VSP_VERDICT_GRANT,
    VSP_VERDICT_REFUSE, /* It would add a picture, and one more cannot fit at all. */
    VSP_VERDICT_YIELD   /* Something must give way first. */
} vsp_verdict;

/** Without the lock. */
void vsp_ration_open(vsp_ration *ration, vsp_decoder_pool *pool, vsp_cache *cache);

/** Whether pictures on show leave so little room that decoders change hands only in turn. */
bool vsp_ration_is_short(const vsp_ration *ration);

/** Whether a hungry request may have this decoder, or a new one for NULL, without waiting for a turn. */
bool vsp_ration_allows(const vsp_ration *ration, const vsp_request *request,
                       const vsp_pooled_decoder *decoder);

/** Whether the request may only share the steps of the decoder's holder, for which the game waits. In less
 * urgent hands the decoder could be displaced, and the holder would start from its key frame again and again.
 */
bool vsp_ration_keeps_holder(const vsp_ration *ration, const vsp_request *request,
                             const vsp_pooled_decoder *decoder);

/** Puts a request in the queue, or brings its place there up to date. */
void vsp_ration_wait(vsp_ration *ration, vsp_request *request);

/** `has_turn`: it leaves because it got a decoder. */
void vsp_ration_leave(vsp_ration *ration, vsp_request *request, bool has_turn);

/** The request whose turn is next, or NULL. */
vsp_request *vsp_ration_next(const vsp_ration *ration);

/** Whether vsp_ration_make_room has anything to do for that request. */
bool vsp_ration_can_serve(const vsp_ration *ration);

/** Frees what must give way to a decoder for `request`; or for NULL, to bring the engine within its budget.
 *  It yields only if a decoder that waits for a read has yet to end its step. */
vsp_verdict vsp_ration_make_room(vsp_ration *ration, const vsp_request *request);

#endif
