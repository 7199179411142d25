/* The pictures on the GPU: which frames are there, who shows them, and which stay for the next loop.
 * Its clock counts calls of vsp_gl_update. */
#ifndef VSP_RENDER_STORE_H
#define VSP_RENDER_STORE_H

#include "render/compressor.h"
#include "render/scratch.h"
#include "render/table.h"

typedef enum vsp_render_purpose {
    /* A frame on show. Its region suits every frame of its clip, and passes from one to the next. */
    VSP_RENDER_SHOWN,
    /* One player's target, for a cross-fade or for a sprite of the compact cache. It is painted from other
     * pictures, so it never shares their pages. */
    VSP_RENDER_PAINTED,
    /* A frame of a cached loop, in a region of its own size. */
    VSP_RENDER_CACHED,
    /* The planes of such a frame, while it is on show and the workers are compressing it. */
    VSP_RENDER_INTERIM,
    VSP_RENDER_PURPOSES
} vsp_render_purpose;

typedef struct vsp_render_picture vsp_render_picture;

/** What is known of a clip. It may outlive the clip, whose id is never used again. */
typedef struct vsp_render_clip {
    vsp_render_entry entry;
    int32_t frame_count;
    int32_t players, pictures;
    vsp_render_picture *spares[VSP_RENDER_CACHED]; /* By purpose: unused regions, the newest first. */

    /* For sizing the cache's pages: the loop that last lacked a frame, and the frames that were lacking. */
    int32_t loop_first, loop_count;
    int64_t missed_at, misses, missed_texels;
} vsp_render_clip;

struct vsp_render_picture {
    vsp_render_entry entry;
    vsp_render_clip *clip;
    vsp_render_purpose purpose;
    int32_t references;
    bool is_listed;      /* It can be found by its frame. */
    bool was_refused;    /* The cache had no room for it. */
    bool is_replaced;    /* Its compressed twin is there. */
    vsp_render_job *job; /* While it is pending. */
    int64_t used_at;
    vsp_render_picture *next_spare;
    vsp_render_image image;
};

typedef struct vsp_render_store {
    vsp_render_gpu *gpu;
    vsp_render_table clips, pictures;
    vsp_render_table pending; /* Cached pictures whose blocks are not yet there. */
    vsp_render_atlas atlases[VSP_RENDER_PURPOSES];
    vsp_render_scratch_pool scratch;
    int64_t budget_bytes;
    int64_t refused_texels; /* The budget has no page for a region this large. 0: none is known. */
    bool is_short;          /* It was the engine's budget, which may have room later. */
    bool is_closed;         /* The cache takes nothing for now. */
    bool is_fragmented;     /* Eviction freed room that was of no use. */
    int64_t now, next_eviction, next_tidy;
} vsp_render_store;

/** Sets the kinds of the atlases, which must be empty, by what the GPU can do. */
void vsp_render_store_open(vsp_render_store *store);

/** Counts a player of a clip in, and returns NULL when out of memory. */
vsp_render_clip *vsp_render_store_enter(vsp_render_store *store, const vsp_clip *source);

/** Counts one out. If it was the last and is gone for good, the clip's spare regions go too. */
void vsp_render_store_leave(vsp_render_store *store, vsp_render_clip *clip, bool is_destroyed);

/** A reference to a frame's picture, or NULL. */
vsp_render_picture *vsp_render_store_find(vsp_render_store *store, const vsp_frame *frame);

/** Notes that a player lacks a `cached` frame, and so will want the rest of its loop. */
void vsp_render_store_expect(vsp_render_store *store, const vsp_frame *frame, const vsp_player *player);

/** A reference to a new picture of a frame that has planes and was not found. */
vsp_render_picture *vsp_render_store_add(vsp_render_store *store, const vsp_frame *frame, vsp_error *error);

/** A reference to a target, not yet painted, that is large enough for the whole of a view, with any
 * cross-fade. */
vsp_render_picture *vsp_render_store_add_painted(vsp_render_store *store, const vsp_view *view,
                                                 vsp_error *error);

/** Drops a reference, if there is one, and sets the pointer to NULL. */
void vsp_render_store_release(vsp_render_store *store, vsp_render_picture **reference);

/** Uploads what the workers have compressed. Returns whether that replaced pictures on show. */
bool vsp_render_store_collect(vsp_render_store *store);

/** For the engine's end. It makes no call on the GPU. */
void vsp_render_store_stop_jobs(vsp_render_store *store);

/* Each of the next four may retire pages, and returns whether it did. The pictures on show on such a page
 * must then be released and made anew; the page goes with the last of them. */

/** Frees what has long been unused. For the end of an update that had work to do. */
bool vsp_render_store_tidy(vsp_render_store *store);
bool vsp_render_store_set_budget(vsp_render_store *store, int64_t budget_bytes);
/** Gives the engine some memory back: what is idle, and one page of the cache. */
bool vsp_render_store_trim(vsp_render_store *store);
/** Frees every picture that has no reference. */
bool vsp_render_store_purge(vsp_render_store *store);

/** Frees everything. No reference may be left, and no player counted in. */
void vsp_render_store_clear(vsp_render_store *store);

static inline bool vsp_render_picture_is_retired(const vsp_render_picture *picture) {
    return picture && (picture->image.region.page->is_retired || picture->is_replaced);
}

#endif
