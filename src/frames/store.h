/* The store of frames. There is one for each (clip, index) that somebody pins or the cache keeps, and so
 * players on the same frame share its decode. Everything here needs the lock, unless it says otherwise. */
#ifndef VSP_FRAMES_STORE_H
#define VSP_FRAMES_STORE_H

#include "frames/pixels.h"
#include "frames/runs.h"

typedef struct vsp_stored_frame {
    /* First, so that a vsp_frame leads back here. Once resolved, it changes only on the game thread. */
    vsp_pixels pixels;
    bool is_resolved; /* Decoded, or failed. Until then it is wanted. */
    vsp_storage wanted_storage;
    int32_t pins;
    int32_t viewers; /* The players that show it. */
    struct vsp_stored_frame
        *heir;        /* Its cropped copy, pinned, so that whoever pins this can still find one. */
    uint64_t mark;    /* Scratch, for telling which frames of a new request were in the old. */
    vsp_link in_list; /* The spare ones, or those that wait to be cropped. */
} vsp_stored_frame;

/** What the store knows of one frame of a clip. It is most of what a long streamed clip takes. */
typedef struct vsp_frame_record {
    vsp_stored_frame *frame;  /* Wanted, decoded or failed; or NULL. */
    int32_t charge_bytes;     /* What it takes in the cache, or last took. 0: it has never been there. */
    int16_t cache_references; /* The cached ranges that cover it. */
    bool is_filled;           /* It has cache references, and holds its cropped frame. */
    bool is_released;         /* It is filled, and a renderer holds the only copy. */
} vsp_frame_record;

typedef struct vsp_store {
    vsp_heap *heap;
    vsp_lock *lock;
    vsp_link spare_frames;
    vsp_link uncropped_frames; /* Pinned, until they are cropped for the cache. */
    struct vsp_frame_block *blocks;
    uint64_t last_mark;
    int64_t reserved_bytes; /* Of the cache budget. */
    int64_t released_bytes; /* The part of those that renderers hold. */
    uint64_t evictions;     /* Grows when a frame leaves the cache. */

    /* The game thread's: how many renderers there are, and the sum of their block formats. */
    int32_t renderers, block_formats;
    vsp_atomic block_format; /* That of the only one, to which workers compress what they cache. */
} vsp_store;

/** A clip with its frames. Every clip is the start of one. */
typedef struct vsp_frame_table {
    vsp_clip clip;
    vsp_store *store;
    vsp_frame_record *records;
    int32_t unfilled_records; /* Of those with cache references. */
    int32_t viewers;          /* Players of it that are not hidden. */
    int32_t pictures;         /* Frames on show that are not cropped for the cache. */
    int32_t measured_records; /* Those with a charge, and its sum. */
    int64_t measured_bytes;
    uint64_t revision; /* Changes with any record's charge or cache references. */
    int32_t range_count;
    vsp_atomic keeps_planes; /* The game reads them, so no renderer may release them. */
    vsp_atomic is_harmed_by_blocks;
    struct vsp_cached_range *ranges;
    vsp_pool *pool;
} vsp_frame_table;

static inline vsp_frame_table *vsp_table_of(const vsp_clip *clip) {
    return (vsp_frame_table *)clip;
}

static inline vsp_frame_record *vsp_record_of(const vsp_clip *clip, int32_t index) {
    VSP_ASSERT(index >= 0 && index < clip->index.info.frame_count);
    VSP_ASSERT_LOCKED(clip->list->lock);
    return &vsp_table_of(clip)->records[index];
}

static inline bool vsp_frame_has_failed(const vsp_stored_frame *frame) {
    return frame->pixels.fault.code != VSP_OK;
}

/** These four without the lock. Closing is safe after a failure, and needs every frame to be gone. */
void vsp_store_open(vsp_store *store, vsp_heap *heap, vsp_lock *lock);
void vsp_store_close(vsp_store *store);
bool vsp_table_open(vsp_frame_table *table, vsp_store *store);
void vsp_table_close(vsp_frame_table *table);

/** A zeroed array or NULL. It unlocks meanwhile. */
void *vsp_store_allocate(vsp_store *store, size_t count, size_t item_bytes);

/** Pins a frame, and makes it wanted if the store lacks it. It may unlock to allocate, and returns NULL
 *  if that fails. */
vsp_stored_frame *vsp_store_want(vsp_clip *clip, int32_t index, vsp_storage storage);

/** A pinned frame stays valid, and keeps its clip alive. Both take NULL too. */
vsp_stored_frame *vsp_store_pin(vsp_stored_frame *frame);
void vsp_store_unpin(vsp_stored_frame *frame);

/** Whether a decoder that has this frame should hand it over, and in what storage. */
bool vsp_store_lacks(const vsp_clip *clip, int32_t index, vsp_storage *storage);

/** Resolves a frame with `pixels`, which it takes over, or drops if nobody wants it any more. It may unlock
 *  to allocate, unless the frame is wanted. */
void vsp_store_deliver(vsp_pixels *pixels);

/** Takes a frame out of its record, so that the next want decodes it anew. Its pins stay valid. */
void vsp_store_detach(vsp_stored_frame *frame);

/** Counts a cached range in or out of a record, and with it the record's charge against the budget. */
void vsp_store_add_cache_reference(vsp_clip *clip, int32_t index);
void vsp_store_drop_cache_reference(vsp_clip *clip, int32_t index);

/** Crops the frames that were decoded before their range was cached, unlocking meanwhile. That happens to
 *  a frame or two of a loop. On the game thread. */
void vsp_store_crop_for_cache(vsp_store *store);

/** Whether it belongs to the cache now. */
bool vsp_store_is_cached(const vsp_stored_frame *frame);

/** Frees the planes of a cached frame that a renderer has copied. The cache is still charged for that copy.
 * `runs` is NULL if it has them, or needs none. */
void vsp_store_release_planes(vsp_stored_frame *frame, vsp_buffer *runs, int64_t held_bytes);

/** Ends the absence of a pinned frame that was released and then detached. It takes the place of `decoded`,
 *  which is the same frame, and shares its planes unless that failed. */
void vsp_store_reattach(vsp_stored_frame *frame, vsp_stored_frame *decoded);

#endif
