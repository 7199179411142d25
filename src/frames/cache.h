/* Which loops stay decoded, and who gets the budget.
 *
 * A range is admitted whole or not at all, and one that is being played is evicted only when the game lowers
 * the budget. Evicting frame by frame would always throw out the frame that a loop needs next. */
#ifndef VSP_FRAMES_CACHE_H
#define VSP_FRAMES_CACHE_H

#include "frames/store.h"

/** A range of frames that has been played. */
typedef struct vsp_cached_range {
    vsp_clip *clip;
    int32_t first, last;
    int32_t users;
    bool was_played, is_repeated;
    uint64_t refused_epoch;
    vsp_link in_cache; /* Linked while it is admitted. */
} vsp_cached_range;

typedef struct vsp_cache {
    vsp_store *store; /* It counts what is reserved. */
    vsp_link ranges;  /* The admitted ones, least lately used first. */
    int64_t budget_bytes;
} vsp_cache;

static inline bool vsp_range_is_cached(const vsp_cached_range *range) {
    return range && range->in_cache.next;
}

/** These two without the lock, which all else needs. The second returns false when out of memory. */
void vsp_cache_open(vsp_cache *cache, vsp_store *store, int64_t budget_bytes);
bool vsp_cache_prepare_clip(const vsp_cache *cache, vsp_clip *clip);

void vsp_cache_forget_clip(vsp_cache *cache, vsp_clip *clip);

/** A player starts on an entry's range. Returns NULL if that cannot be cached. */
vsp_cached_range *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry);

/** Both take NULL too. `consider` admits the range if it should be, and is quick when nothing changed. */
void vsp_cache_leave(vsp_cache *cache, vsp_cached_range *range);
void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range);

/** What a reservation could grow by: the budget that is free, or that only unused ranges hold. */
int64_t vsp_cache_obtainable_bytes(vsp_cache *cache);

/** Grows or shrinks the part of the budget that reverse play holds, evicting what nobody plays. */
void vsp_cache_reserve(vsp_cache *cache, int64_t change_bytes);

/** Evicts until no more than `kept_bytes` are reserved, or no range is left; for 0, every range. */
void vsp_cache_shrink(vsp_cache *cache, int64_t kept_bytes);

#endif
