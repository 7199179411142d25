/* What the engine offers src/render: its news, and the frames of its cache, of which a renderer may take over
 * the only copy. All on the game thread, and without the lock. */
#ifndef VSP_ENGINE_RENDERERS_H
#define VSP_ENGINE_RENDERERS_H

#include <vsprite/private/observer.h>
#include <vsprite/render.h>

/** Counts a renderer in (1) or out (-1). While there is just one it may take frames over, and workers
 * compress what they cache to its `block_format`, if it has one. */
void vsp_engine_count_renderer(vsp_engine *engine, int32_t change, vsp_texture_format block_format);

/** Counts a page of cached frames in the memory budget, or with a negative size out. */
void vsp_engine_count_pages(vsp_engine *engine, int64_t size_bytes);

typedef struct vsp_engine_news {
    int64_t room_bytes;        /* In the memory budget. */
    int64_t spare_bytes;       /* What of that may go to mere convenience. */
    int64_t cache_limit_bytes; /* The cache budget, or more if the engine has admitted more. */
    uint64_t evictions;        /* Changes when a frame leaves the cache. */
    bool is_short;             /* Conveniences should go. */
    bool is_exact, has_budget;
} vsp_engine_news;

vsp_engine_news vsp_engine_get_news(vsp_engine *engine);

/** Walks the living clips from NULL to NULL, holding each until the next call. */
vsp_clip *vsp_engine_next_clip(vsp_engine *engine, vsp_clip *clip);

/** Whether the cache has a place for this frame; and whether it has any for the clip that is not filled. */
bool vsp_clip_caches(vsp_clip *clip, int32_t index);
bool vsp_clip_is_filling(vsp_clip *clip);

/** The first cached frame from `index` on, or NULL. It lasts until it is unpinned, which takes NULL too. */
const vsp_frame *vsp_clip_pin_cached(vsp_clip *clip, int32_t index);
void vsp_frame_unpin(const vsp_frame *frame);

/** From now on none of the clip's frames is handed over; or none is compressed. */
void vsp_clip_keep_planes(vsp_clip *clip);
void vsp_clip_refuse_blocks(vsp_clip *clip);

/** The frame as vsp_pairs_compress wrote it, if it is held so in place of planes; or NULL. */
const uint8_t *vsp_frame_get_blocks(const vsp_frame *frame, vsp_texture_format format);

/** Says that a renderer has a copy of a frame, which takes `held_bytes`. If that may be the only one, the CPU
 *  frees its own and keeps its alpha in runs for hit tests. */
void vsp_frame_hand_over(const vsp_frame *frame, int64_t held_bytes);

/** Whether that could free anything. It is quick. */
bool vsp_frame_may_hand_over(const vsp_frame *frame);

/** For a view's frame that has no planes. The first has all such frames of its clip decoded anew, and the
 * views change in a later update. The second decodes this one in place, and blocks meanwhile. */
void vsp_frame_restore_planes(const vsp_frame *frame);
void vsp_frame_decode_again(const vsp_frame *frame);

#endif
