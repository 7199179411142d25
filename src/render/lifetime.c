#include "render/lifetime.h"

#define DEFAULT_BUDGET_BYTES (INT64_C(64) << 20)

/* Times, in updates. */
enum {
    SWEEP_INTERVAL = 30,
    MIN_CACHED_LIFE = 600,
    /* Longer than a lap of the whole clip, even at 15 frames a second and 240 Hz. */
    CACHED_LIFE_PER_FRAME = 16
};

vsp_render_clip *vsp_render_get_clip(vsp_render_store *store, const vsp_clip *source) {
    const vsp_allocator *allocator = &store->gpu->allocator;
    const vsp_clip_info *info = vsp_clip_get_info(source);
    vsp_render_clip *clip = (vsp_render_clip *)vsp_render_table_find(&store->clips, info->id, 0);
    if (clip) {
        return clip;
    }
    clip = vsp_render_allocate(allocator, sizeof *clip);
    if (!clip) {
        return NULL;
    }
    clip->entry.clip_id = info->id;
    clip->frame_count = info->frame_count;
    if (!vsp_render_table_add(&store->clips, allocator, &clip->entry)) {
        vsp_render_free(allocator, clip, sizeof *clip);
        return NULL;
    }
    return clip;
}

vsp_render_clip *vsp_render_next_clip(const vsp_render_store *store, const vsp_render_clip *clip) {
    return (vsp_render_clip *)vsp_render_table_next(&store->clips, (const vsp_render_entry *)clip);
}

static vsp_render_picture *next_picture(const vsp_render_store *store, const vsp_render_picture *picture) {
    return (vsp_render_picture *)vsp_render_table_next(&store->pictures, (const vsp_render_entry *)picture);
}

void vsp_render_unlist_picture(vsp_render_store *store, vsp_render_picture *picture) {
    if (picture->is_listed) {
        vsp_render_table_remove(&store->pictures, &picture->entry);
        picture->is_listed = false;
    }
}

vsp_render_picture *vsp_render_next_pending(const vsp_render_store *store,
                                            const vsp_render_picture *picture) {
    return (vsp_render_picture *)vsp_render_table_next(&store->pending, (const vsp_render_entry *)picture);
}

void vsp_render_end_job(vsp_render_store *store, vsp_render_picture *picture) {
    if (picture->job) {
        vsp_render_table_remove(&store->pending, &picture->entry);
        vsp_render_job_free(store->gpu, picture->job);
        picture->job = NULL;
    }
}

void vsp_render_destroy_picture(vsp_render_store *store, vsp_render_picture *picture) {
    vsp_render_end_job(store, picture);
    vsp_render_unlist_picture(store, picture);
    vsp_render_atlas_remove(store->gpu, &store->atlases[picture->purpose], &picture->image.region);
    if (picture->purpose == VSP_RENDER_CACHED) {
        store->refused_texels = 0;
    }
    picture->clip->pictures--;
    vsp_render_free(&store->gpu->allocator, picture, sizeof *picture);
}

void vsp_render_store_release(vsp_render_store *store, vsp_render_picture **reference) {
    vsp_render_picture *picture = *reference;
    *reference = NULL;
    if (!picture || --picture->references > 0) {
        return;
    }
    picture->used_at = store->now;
    if (vsp_render_picture_is_retired(picture) || picture->purpose == VSP_RENDER_INTERIM ||
        (picture->purpose == VSP_RENDER_CACHED && !picture->is_listed)) {
        vsp_render_destroy_picture(store, picture);
    } else if (picture->purpose != VSP_RENDER_CACHED) {
        vsp_render_unlist_picture(store, picture);
        picture->next_spare = picture->clip->spares[picture->purpose];
        picture->clip->spares[picture->purpose] = picture;
    }
}

static void drop_spares(vsp_render_store *store, vsp_render_clip *clip, int64_t used_until) {
    for (int purpose = 0; purpose < VSP_RENDER_COUNT_OF(clip->spares); purpose++) {
        for (vsp_render_picture **link = &clip->spares[purpose]; *link;) {
            vsp_render_picture *spare = *link;
            if (spare->used_at <= used_until) {
                *link = spare->next_spare;
                vsp_render_destroy_picture(store, spare);
            } else {
                link = &spare->next_spare;
            }
        }
    }
}

static void sweep_clips(vsp_render_store *store, int64_t spares_used_until) {
    for (vsp_render_clip *clip = vsp_render_next_clip(store, NULL), *next; clip; clip = next) {
        next = vsp_render_next_clip(store, clip);
        drop_spares(store, clip, spares_used_until);
        if (!clip->players && !clip->pictures) {
            vsp_render_table_remove(&store->clips, &clip->entry);
            vsp_render_free(&store->gpu->allocator, clip, sizeof *clip);
        }
    }
}

vsp_render_clip *vsp_render_store_enter(vsp_render_store *store, const vsp_clip *source) {
    vsp_render_clip *clip = vsp_render_get_clip(store, source);
    if (clip) {
        clip->players++;
    }
    return clip;
}

void vsp_render_store_leave(vsp_render_store *store, vsp_render_clip *clip, bool is_destroyed) {
    if (--clip->players == 0) {
        store->next_eviction = store->now;
        if (is_destroyed) {
            drop_spares(store, clip, store->now);
        }
    }
}

/* A loop that is being played is never evicted, as evicting by age alone would do just before it came round.
 */
static bool is_stale(const vsp_render_store *store, const vsp_render_picture *picture) {
    int64_t life = VSP_MAX(MIN_CACHED_LIFE, (int64_t)CACHED_LIFE_PER_FRAME * picture->clip->frame_count);
    return !picture->references && (!picture->clip->players || store->now - picture->used_at > life);
}

bool vsp_render_evict_stale(vsp_render_store *store) {
    if (store->now < store->next_eviction) {
        return false;
    }
    store->next_eviction = store->now + SWEEP_INTERVAL;
    bool evicted = false;
    for (vsp_render_picture *picture = next_picture(store, NULL), *next; picture; picture = next) {
        next = next_picture(store, picture);
        if (is_stale(store, picture)) {
            vsp_render_destroy_picture(store, picture);
            evicted = true;
        }
    }
    return evicted;
}

static void vacate_retired_pages(vsp_render_store *store) {
    for (vsp_render_picture *picture = vsp_render_next_pending(store, NULL), *next; picture; picture = next) {
        next = vsp_render_next_pending(store, picture);
        if (vsp_render_picture_is_retired(picture)) {
            vsp_render_destroy_picture(store, picture);
        }
    }
    for (vsp_render_picture *picture = next_picture(store, NULL), *next; picture; picture = next) {
        next = next_picture(store, picture);
        if (vsp_render_picture_is_retired(picture)) {
            (picture->references ? vsp_render_unlist_picture : vsp_render_destroy_picture)(store, picture);
        }
    }
}

static bool retire_sparse_pages(vsp_render_atlas *atlas) {
    bool retired = false;
    for (vsp_render_page *page = atlas->pages; page; page = page->next) {
        page->is_retired |= vsp_render_page_is_sparse(page);
        retired |= page->is_retired;
    }
    return retired;
}

static bool retire_pages_beyond(vsp_render_atlas *atlas, int64_t room_bytes) {
    bool retired = false;
    for (vsp_render_page *page = atlas->pages; page; page = page->next) {
        page->is_retired |= page->texture.size_bytes > room_bytes;
        room_bytes -= page->is_retired ? 0 : page->texture.size_bytes;
        retired |= page->is_retired;
    }
    return retired;
}

bool vsp_render_store_tidy(vsp_render_store *store) {
    if (store->now >= store->next_tidy) {
        store->next_tidy = store->now + SWEEP_INTERVAL;
        store->refused_texels = store->is_short ? 0 : store->refused_texels;
        sweep_clips(store, store->now - VSP_RENDER_SPARE_LIFE);
        vsp_render_scratch_expire(store->gpu, &store->scratch, store->now);
    }
    bool retired = store->is_fragmented && retire_sparse_pages(&store->atlases[VSP_RENDER_CACHED]);
    store->is_fragmented = false;
    if (retired) {
        vacate_retired_pages(store);
    }
    return retired;
}

bool vsp_render_store_set_budget(vsp_render_store *store, int64_t budget_bytes) {
    vsp_render_atlas *cache = &store->atlases[VSP_RENDER_CACHED];
    store->budget_bytes = budget_bytes ? VSP_MAX(budget_bytes, 0) : DEFAULT_BUDGET_BYTES;
    store->refused_texels = 0;
    store->next_eviction = store->now;
    if (cache->size_bytes > store->budget_bytes) {
        vsp_render_evict_stale(store);
    }
    bool retired = retire_pages_beyond(cache, store->budget_bytes);
    vacate_retired_pages(store);
    return retired;
}

/* Under a crowd, the sprites on show from a page could take more room elsewhere than all of it. */
static bool is_worth_retiring(const vsp_render_store *store, const vsp_render_page *page) {
    vsp_render_texture_kind kind = store->atlases[VSP_RENDER_SHOWN].kind;
    int64_t shown_bytes = 0;
    for (const vsp_render_picture *picture = next_picture(store, NULL); picture;
         picture = next_picture(store, picture)) {
        if (picture->references && picture->image.region.page == page) {
            vsp_rect rect = picture->image.rect;
            shown_bytes += vsp_render_texture_bytes(store->gpu, kind, rect.width, rect.height) *
                           (kind == VSP_RENDER_TEXTURE_PLANE ? 5 : 2) / 2;
        }
    }
    return shown_bytes < page->texture.size_bytes;
}

bool vsp_render_store_trim(vsp_render_store *store) {
    vsp_render_scratch_trim(store->gpu, &store->scratch);
    sweep_clips(store, store->now - 2);
    /* The engine asks again if that is not enough. A page that is retired already is on its way. */
    vsp_render_page *newest = NULL;
    for (vsp_render_page *page = store->atlases[VSP_RENDER_CACHED].pages; page; page = page->next) {
        if (page->is_retired) {
            return false;
        }
        newest = is_worth_retiring(store, page) ? page : newest;
    }
    if (newest) {
        newest->is_retired = true;
        vacate_retired_pages(store);
    }
    return newest != NULL;
}

bool vsp_render_store_purge(vsp_render_store *store) {
    bool retired = retire_pages_beyond(&store->atlases[VSP_RENDER_CACHED], 0);
    sweep_clips(store, store->now);
    retired |= retire_sparse_pages(&store->atlases[VSP_RENDER_SHOWN]);
    vacate_retired_pages(store);
    return retired;
}

void vsp_render_store_clear(vsp_render_store *store) {
    vsp_render_store_purge(store);
    sweep_clips(store, store->now);
    vsp_render_scratch_expire(store->gpu, &store->scratch, INT64_MAX);
    vsp_render_table_free(&store->clips, &store->gpu->allocator);
    vsp_render_table_free(&store->pictures, &store->gpu->allocator);
    vsp_render_table_free(&store->pending, &store->gpu->allocator);
}
