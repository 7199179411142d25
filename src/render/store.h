/* The pictures on the GPU: which frames are there, and who shows them. Those of cached loops are made and
 * kept by cache.h. */
#ifndef VSP_RENDER_STORE_H
#define VSP_RENDER_STORE_H

#include "base/list.h"
#include "render/paint.h"
#include "render/table.h"

/** Each has an atlas of its own, so that no picture is painted from its own page. */
typedef enum vsp_render_purpose {
    /* A frame on show. Its region suits every frame of its clip, and passes from one to the next. */
    VSP_RENDER_SHOWN,
    VSP_RENDER_MIXED,        /* A cross-fade or a look, or a target made from pairs. */
    VSP_RENDER_STRAIGHTENED, /* The same with straight alpha, which cannot be mixed. */
    VSP_RENDER_CACHED,       /* A frame of a cached loop, in a region of its own size. */
    VSP_RENDER_PURPOSES
} vsp_render_purpose;

typedef struct vsp_render_picture vsp_render_picture;

/** What is known of a clip. It may outlive the clip, whose id is never used again. */
typedef struct vsp_render_clip {
    vsp_render_entry entry;
    vsp_vector pivot, pixel_size;
    vsp_rect canvas, trim;
    bool is_straight; /* Its sprites' alpha. */
    int32_t players, pictures;
    vsp_render_picture *spares[VSP_RENDER_CACHED]; /* By purpose: unused regions, the newest first. */

    /* The cache's. */
    vsp_link cached_pictures;
    bool wants_targets; /* The game draws it itself. */
    bool is_unsettled;  /* It has cached frames on the CPU that may move. */
    bool is_alive;      /* Scratch, for a sweep. */
} vsp_render_clip;

struct vsp_render_picture {
    vsp_render_entry entry;
    vsp_render_clip *clip;
    vsp_render_purpose purpose;
    int32_t references;
    vsp_render_table *table; /* The one that finds it by its frame, or NULL. */
    vsp_render_image image;
    vsp_rect bounds; /* On the canvas. */
    int64_t used_at;
    vsp_render_picture *next_spare;
    vsp_link in_clip; /* Of a cached one. */

    /* All who show one frame in the same colours share its mix. Each of them holds the frame too. */
    vsp_link mixes, in_mixes;
    float recolor[4];
    vsp_render_picture *straightened, *masks; /* Held by all who hold the mix. */
};

typedef struct vsp_render_store {
    vsp_render_gpu *gpu;
    vsp_render_table clips, pictures;
    vsp_render_atlas atlases[VSP_RENDER_PURPOSES];
    vsp_render_scratch_pool scratch;
    int64_t cache_budget_bytes; /* For the cache's pages. */
    int64_t useless_bytes;      /* What was left of that when it last had no room for a page. */
    int64_t fill_bytes;
    int64_t next_tidy;
    bool has_retired;  /* There are pages to vacate. */
    bool has_outdated; /* There may be pictures on show that must be looked for again. */
    bool has_lost_scratch;
    bool has_lost_frames; /* The engine may count on cached frames that have gone. */
} vsp_render_store;

/** Both return NULL if it is unknown, which for the second is when out of memory. */
vsp_render_clip *vsp_render_find_clip(const vsp_render_store *store, const vsp_clip *source);
vsp_render_clip *vsp_render_get_clip(vsp_render_store *store, const vsp_clip *source);

/** As vsp_render_table_next. */
vsp_render_clip *vsp_render_next_clip(const vsp_render_store *store, const vsp_render_clip *clip);

/** Counts a player out of a clip. If it was the last and is gone for good, the clip's spare regions go too.
 */
void vsp_render_store_leave(vsp_render_store *store, vsp_render_clip *clip, bool is_destroyed);

/** Fails if a target of this grid would be larger than any texture. */
bool vsp_render_store_check_size(const vsp_render_store *store, const vsp_render_grid *grid,
                                 vsp_error *error);

/** A picture with no reference, whose region is not yet placed; or NULL. */
vsp_render_picture *vsp_render_new_picture(vsp_render_store *store, vsp_render_clip *clip,
                                           vsp_render_purpose purpose, vsp_render_region region);

/** Has `table` find a picture by its entry. Returns false when out of memory. */
bool vsp_render_list_picture(vsp_render_store *store, vsp_render_picture *picture, vsp_render_table *table);

/** It can no longer be found, and goes now or with its last reference. */
void vsp_render_drop_picture(vsp_render_store *store, vsp_render_picture *picture);

static inline vsp_render_picture *vsp_render_find_picture(const vsp_render_table *table,
                                                          const vsp_frame *frame) {
    return (vsp_render_picture *)vsp_render_table_find(table, vsp_clip_get_info(frame->clip)->id,
                                                       frame->index);
}

/** A reference to a new picture of a frame that has planes or blocks, and was not found. */
vsp_render_picture *vsp_render_store_add(vsp_render_store *store, const vsp_frame *frame, vsp_error *error);

/** A reference to a target on the clip's canvas, which is described and not yet painted. */
vsp_render_picture *vsp_render_store_add_target(vsp_render_store *store, vsp_render_clip *clip,
                                                vsp_render_purpose purpose, vsp_rect bounds, vsp_rect whole,
                                                vsp_error *error);

/** Drops a reference, if there is one, and sets the pointer to NULL. */
void vsp_render_store_release(vsp_render_store *store, vsp_render_picture **reference);

void vsp_render_store_retire(vsp_render_store *store, vsp_render_page *page);

/** Drops the pictures on retired pages. A page goes with the last reference to one. */
void vsp_render_store_vacate(vsp_render_store *store);

/** Frees what has long been unused, or when memory is short, what is idle now. */
void vsp_render_store_tidy(vsp_render_store *store, bool is_short);

/** Frees every spare region and scratch texture, and retires the shared pages that are then half empty. */
void vsp_render_store_purge(vsp_render_store *store);

/** It gives no command, so it may be called at any time. */
void vsp_render_store_lose(vsp_render_store *store, uint32_t texture);

/** Frees everything. No picture may be left but the spare ones, and no player counted in. */
void vsp_render_store_clear(vsp_render_store *store);

/** Whether a picture on show has been dropped, or is about to be. */
static inline bool vsp_render_picture_is_outdated(const vsp_render_picture *picture) {
    return picture && (picture->image.region.page->is_retired ||
                       (picture->purpose == VSP_RENDER_CACHED && !picture->table));
}

#endif
