/* Which loops stay decoded, and reverse play's windows.
 *
 * A range is admitted whole or not at all: evicting frame by frame would always throw out the frame that a
 * loop needs next. Its size is known only as its frames are decoded, so one that may fit begins to fill, and
 * is evicted if it turns out not to. Its frames' sizes are remembered, so it does not begin again. */
#ifndef VSP_FRAMES_CACHE_H
#define VSP_FRAMES_CACHE_H

#include "frames/budget.h"

/** What an admitted range saves, and so the order in which ranges give way. */
typedef enum vsp_worth {
    VSP_WORTH_NOTHING, /* Nobody plays it. */
    VSP_WORTH_TIME,
    VSP_WORTH_MEMORY, /* It is smaller than the decoders that its players would use. */
    VSP_WORTHS
} vsp_worth;

/** Sums over ranges. A frame that several cover counts for each. */
typedef struct vsp_cache_tally {
    int64_t bytes[VSP_WORTHS];
    int64_t exempt_bytes;   /* Those that the default limit does not bound. */
    int64_t picture_bytes;  /* Of pictures on show, which ranges that save memory are about to replace. */
    int64_t promised_bytes; /* For frames whose size is not known yet. */
} vsp_cache_tally;

/** A range of frames that has been played or preloaded. */
typedef struct vsp_cached_range {
    vsp_clip *clip;
    int32_t first, last;
    int32_t users;
    int32_t moving_users;
    int32_t phases; /* The most frames that they have been on at once: the decoders that they would need. */
    uint64_t due_bits; /* For counting those, within the update at `due_ns`. */
    int64_t due_ns;
    bool was_played, is_repeated;
    bool is_preloaded;       /* It stays admitted with no user. */
    vsp_fault preload_fault; /* What ended its preload, until the game has heard of it. */

    /* Of its records, at that revision of their table. */
    uint64_t revision;
    int64_t known_bytes, absent_bytes; /* The second leaves out what the cache is charged for already. */
    int32_t unknown_count;

    vsp_worth worth;
    vsp_cache_tally share;
    vsp_link in_cache; /* Linked while it is admitted. */
} vsp_cached_range;

/** Reverse play's share: room to decode one chunk of frames while it shows another. Zeroed, it has none. */
typedef struct vsp_window {
    int32_t chunk_frames; /* 0: it has only the double buffer. */
    int32_t asked_frames;
    int64_t unit_bytes; /* For each frame of a chunk. */
    int64_t size_bytes;
    vsp_link in_cache; /* Linked while it asks for memory. */
} vsp_window;

typedef struct vsp_cache {
    vsp_store *store; /* It counts what ranges and windows reserve. */
    vsp_budget *budget;
    int64_t limit_bytes;
    bool is_default_limit;
    vsp_link ranges[VSP_WORTHS]; /* The admitted ones, in the order that they came to that worth. */
    vsp_cache_tally tally;
    vsp_link windows;
    int64_t window_bytes;
    int64_t window_share_bytes; /* The most that one may have. */
} vsp_cache;

static inline bool vsp_range_is_cached(const vsp_cached_range *range) {
    return range && range->in_cache.next;
}

static inline bool vsp_range_saves_memory(const vsp_cached_range *range) {
    return vsp_range_is_cached(range) && range->worth == VSP_WORTH_MEMORY;
}

/** Filling a range that saves memory frees its decoder sooner. Others fill as they are played. */
static inline bool vsp_range_fills_ahead(const vsp_cached_range *range) {
    return vsp_range_saves_memory(range) || (vsp_range_is_cached(range) && range->is_preloaded);
}

/** These two without the lock, which all else needs. The second returns false when out of memory. */
void vsp_cache_open(vsp_cache *cache, vsp_store *store, vsp_budget *budget, int64_t budget_bytes);
bool vsp_cache_prepare_clip(const vsp_cache *cache, vsp_clip *clip);

void vsp_cache_forget_clip(vsp_cache *cache, vsp_clip *clip);

/** Takes a value of `cache_budget_bytes`, and evicts what no longer fits. */
void vsp_cache_set_limit(vsp_cache *cache, int64_t budget_bytes);

/** The range of these frames, which need not be admitted. Returns NULL if the clip can have no more. */
vsp_cached_range *vsp_cache_find_range(vsp_clip *clip, int32_t first, int32_t last);

/** A player starts on an entry's range. Returns NULL if that cannot be cached. */
vsp_cached_range *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry);

/** Takes NULL too. */
void vsp_cache_leave(vsp_cache *cache, vsp_cached_range *range);

/** A moving user is on this frame in the update at `now_ns`. */
void vsp_range_note_phase(vsp_cached_range *range, int32_t frame, int64_t now_ns);

/** Admits a range that is being played, if it should be. */
void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range);

/** Admits a range whatever its worth, to stay until it is purged or memory runs short. Returns false if it
 * cannot fit. */
bool vsp_cache_preload(vsp_cache *cache, vsp_cached_range *range);

/** After a clip's frames were decoded: evicts what turns out to be too large. */
void vsp_cache_review(vsp_cache *cache, const vsp_clip *clip);

/** Once in each update: holds the ranges to the limit, and shares what they leave among the windows. */
void vsp_cache_update(vsp_cache *cache);

/** Gives a window its share. */
void vsp_cache_fit_window(vsp_cache *cache, vsp_window *window, int32_t asked_frames, int64_t unit_bytes);

/** The range of that worth that should give way first, or NULL. */
vsp_cached_range *vsp_cache_next_to_go(const vsp_cache *cache, vsp_worth worth);

void vsp_cache_evict(vsp_cache *cache, vsp_cached_range *range);
void vsp_cache_purge(vsp_cache *cache);

/** What the memory budget has for decoders, once all has given way but the ranges that save memory. */
int64_t vsp_cache_room_for_decoders(const vsp_cache *cache);

#endif
