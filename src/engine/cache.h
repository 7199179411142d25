/* Which loops stay decoded, and who gets the budget.
 *
 * A span is admitted whole or not at all, and one that is being played is evicted only when the game lowers
 * the budget. Evicting frame by frame would always throw out the frame that a loop needs next. */
#ifndef VSP_ENGINE_CACHE_H
#define VSP_ENGINE_CACHE_H

#include "engine/store.h"

/** A range of frames that has been played. */
typedef struct vsp_span {
    vsp_clip *clip;
    int32_t first, last;
    int32_t users;
    bool was_played, is_repeated;
    uint64_t refused_epoch;
    vsp_link in_cache; /* Linked while it is admitted. */
} vsp_span;

static inline bool vsp_span_is_cached(const vsp_span *span) {
    return span && span->in_cache.next;
}

/** Without the lock. Returns false when out of memory. */
bool vsp_cache_prepare_clip(vsp_clip *clip);

void vsp_cache_forget_clip(vsp_clip *clip);

/** A player starts on an entry's range. Returns NULL if that cannot be cached. */
vsp_span *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry);

/** Both take NULL too. `consider` admits the span if it should be, and is quick when nothing changed. */
void vsp_cache_leave(vsp_span *span);
void vsp_cache_consider(vsp_span *span);

/** What a reservation could grow by: the budget that is free, or that only unused spans hold. */
int64_t vsp_cache_obtainable_bytes(vsp_engine *engine);

/** Grows or shrinks the part of the budget that reverse play holds, evicting what nobody plays. */
void vsp_cache_reserve(vsp_engine *engine, int64_t change_bytes);

/** Evicts until no more than `kept_bytes` are reserved, or no span is left; for 0, every span. */
void vsp_cache_shrink(vsp_engine *engine, int64_t kept_bytes);

#endif
