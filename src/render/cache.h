/* The GPU's part of the engine's cache. The engine decides which loops stay; their frames move here, and the
 * CPU then keeps only its alpha in runs for hit tests.
 *
 * A page is tight only if all its frames are known when it is made. So while loops are still filling, those
 * of their frames that come on show go to provisional pages, and stay on the CPU too. Then the cache settles:
 * all of them move to one page, a few in each update. With no memory for both, provisional pages stay for
 * good. */
#ifndef VSP_RENDER_CACHE_H
#define VSP_RENDER_CACHE_H

#include "render/store.h"

/** All zero, but for its store, is an empty one. */
typedef struct vsp_render_cache {
    vsp_render_store *store;
    vsp_render_table moving; /* Pictures that are not yet filled. */
    vsp_array unplaced;      /* vsp_render_picture *: those of them that have no page, within an update. */
    size_t unplaced_count;
    int64_t unplaced_bytes;
    uint64_t evictions; /* The engine's count, at the last sweep. */
    bool is_unsettled;  /* A clip is. */
    int64_t unsettled_at, last_wanted_at;
    bool is_hurried; /* All that is moving does so in this update. */
    bool is_purging; /* Frames on show are decoded only later: no update may come to retire decoders. */
} vsp_render_cache;

/** Whether the CPU has what a picture of the frame can be made from. */
bool vsp_render_cache_can_read(const vsp_render_cache *cache, const vsp_frame *frame);

/** Has the engine decode a view's frame that cannot be read again, and the rest of its clip unless it waits.
 */
void vsp_render_cache_fetch(const vsp_render_cache *cache, const vsp_frame *frame, bool must_wait);

/** Notes that a frame is about to come on show, and has `found` as its picture, or none. Returns whether that
 *  will do. Otherwise, if the frame belongs in the cache, it gets a region there by the next plan. */
bool vsp_render_cache_want(vsp_render_cache *cache, const vsp_frame *frame, vsp_render_picture *found);

/** Gives pages to what was wanted. If it `may_settle`, and it is time, it does that too. */
void vsp_render_cache_plan(vsp_render_cache *cache, const vsp_engine_news *news, bool may_settle);

/** If the frame was given a region, fills it, so that the store finds it. */
bool vsp_render_cache_fill(vsp_render_cache *cache, const vsp_frame *frame, vsp_error *error);

/** Goes on with settling. */
void vsp_render_cache_move(vsp_render_cache *cache, const vsp_engine_news *news);

/** Drops what the engine has evicted, and retires the pages which that leaves too empty. */
void vsp_render_cache_sweep(vsp_render_cache *cache, const vsp_engine_news *news);

/** Tells the engine of the frames that went with pages, so that it does not count on them. */
void vsp_render_cache_report_losses(vsp_render_cache *cache);

/** Retires the pages that no sprite on show is on. */
void vsp_render_cache_purge(vsp_render_cache *cache);

/** Drops every picture. */
void vsp_render_cache_clear(vsp_render_cache *cache);

int32_t vsp_render_cache_count_unsettled(const vsp_render_cache *cache);

#endif
