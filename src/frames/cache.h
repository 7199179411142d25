/* Which loops stay decoded, and who gets the budget.
 *
 * A range is admitted whole or not at all, and one that is being played is evicted only when memory runs
 * short. Evicting frame by frame would always throw out the frame that a loop needs next. */
#ifndef VSP_FRAMES_CACHE_H
#define VSP_FRAMES_CACHE_H

#include "frames/budget.h"

/** A range of frames that has been played or preloaded. */
typedef struct vsp_cached_range {
    vsp_clip *clip;
    int32_t first, last;
    int32_t users;
    bool was_played, is_repeated;
    bool is_preloaded; /* It stays admitted with no user. */
    uint64_t refused_epoch;
    vsp_link in_cache; /* Linked while it is admitted. */
} vsp_cached_range;

/** Reverse play's share: room to decode one chunk of frames while it shows another. Zeroed, it has none. */
typedef struct vsp_window {
    int32_t chunk_frames; /* 0: it has only the double buffer. */
    int32_t asked_frames;
    int64_t unit_bytes; /* For each frame of a chunk. */
    int64_t size_bytes;
    uint64_t epoch;
    vsp_link in_cache; /* Linked while it asks for memory. */
} vsp_window;

typedef struct vsp_cache {
    vsp_store *store; /* It counts what ranges and windows reserve. */
    vsp_budget *budget;
    int64_t limit_bytes;
    vsp_link ranges; /* The admitted ones, least lately used first. */
    vsp_link windows;
    int64_t window_bytes;
    int64_t window_share_bytes; /* The most that one may have, as of `share_epoch`. */
    uint64_t share_epoch;
} vsp_cache;

/** What an admitted range saves. */
typedef enum vsp_worth {
    VSP_WORTH_UNUSED,
    VSP_WORTH_TIME,
    VSP_WORTH_MEMORY /* It is smaller than the decoders of its players would be. */
} vsp_worth;

static inline bool vsp_range_is_cached(const vsp_cached_range *range) {
    return range && range->in_cache.next;
}

/** These two without the lock, which all else needs. The second returns false when out of memory. */
void vsp_cache_open(vsp_cache *cache, vsp_store *store, vsp_budget *budget, int64_t limit_bytes);
bool vsp_cache_prepare_clip(const vsp_cache *cache, vsp_clip *clip);

void vsp_cache_forget_clip(vsp_cache *cache, vsp_clip *clip);

/** A player starts on an entry's range. Returns NULL if that cannot be cached. */
vsp_cached_range *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry);

/** Both take NULL too. `consider` admits the range if it should be, and is quick when nothing changed. */
void vsp_cache_leave(vsp_cache *cache, vsp_cached_range *range);
void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range);

/** Admits a range whatever its worth, to stay until it is purged or memory runs short. Returns NULL if it
 * cannot fit. `*is_new`: it was not preloaded yet. */
vsp_cached_range *vsp_cache_preload(vsp_cache *cache, vsp_clip *clip, int32_t first, int32_t last,
                                    bool *is_new);

/** Gives a window its share of what the played ranges leave. It is quick when nothing changed. */
void vsp_cache_fit_window(vsp_cache *cache, vsp_window *window, int32_t asked_frames, int64_t unit_bytes);

/** Evicts ranges until they take no more than `kept_bytes`; for 0, every one. Windows follow as they are
 * fitted. */
void vsp_cache_shrink(vsp_cache *cache, int64_t kept_bytes);

/** Evicts ranges of at most that worth, until the memory budget has `room_bytes`. */
void vsp_cache_give_way(vsp_cache *cache, int64_t room_bytes, vsp_worth worth);

#endif
