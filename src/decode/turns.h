/* Rationing decoders under the memory budget. When there is no room for another, requests wait, and take
 * turns at those that there are. It needs the lock. */
#ifndef VSP_DECODE_TURNS_H
#define VSP_DECODE_TURNS_H

#include "decode/decoder_pool.h"

typedef struct vsp_turns {
    vsp_decoder_pool *pool;
    vsp_cache *cache;
    vsp_budget *budget;
    vsp_queue queue;    /* The waiting requests: urgent ones first, then by priority and arrival. */
    vsp_queue arrivals; /* The same, by arrival alone. */
    int64_t last_arrival;
    int64_t fair_turn_ns; /* When a turn last ignored priorities. */
    bool may_change;      /* A turn may have ended since the decoders were last looked through. */
    bool has_overdrawn;   /* A turn began over the budget since the last update. */
} vsp_turns;

/** Without the lock. */
void vsp_turns_open(vsp_turns *turns, vsp_decoder_pool *pool, vsp_cache *cache);

/** Whether a hungry request may have this decoder, or a new one for NULL, without waiting for a turn. */
bool vsp_turns_allow(const vsp_turns *turns, const vsp_request *request, const vsp_pooled_decoder *decoder);

/** Whether pictures have left so little room for decoders that nobody may get one out of turn. */
bool vsp_turns_are_crowded(const vsp_turns *turns);

/** A request keeps its place until it has a turn, even if it needs none for a moment, as when its loop comes
 *  round to the picture that it holds. */
void vsp_turns_wait(vsp_turns *turns, vsp_request *request);

/** Does nothing if it does not wait. `has_turn`: it got a decoder. */
void vsp_turns_leave(vsp_turns *turns, vsp_request *request, bool has_turn);

/** The request whose turn is next, or NULL. */
vsp_request *vsp_turns_next(const vsp_turns *turns);

typedef enum vsp_verdict {
    VSP_VERDICT_WAIT,
    VSP_VERDICT_ADMIT,
    VSP_VERDICT_REFUSE /* It would add a picture, and one more cannot fit at all. */
} vsp_verdict;

/** Makes room for a decoder for that request, if anything can give way to it now. */
vsp_verdict vsp_turns_admit(vsp_turns *turns, const vsp_request *request);

/** Notes if memory is tight. If the engine is over its budget, frees what it can, down to one decoder. */
void vsp_turns_shed(vsp_turns *turns);

/** After a decoder's step. */
void vsp_turns_note_step(vsp_turns *turns, const vsp_pooled_decoder *decoder);

/** Whether a request holds a decoder, and has only just got it, in its turn. */
bool vsp_turn_is_fresh(const vsp_turns *turns, const vsp_request *request);

#endif
