#include "render/store.h"

#include "render/commands.h"
#include "render/placement.h"

enum {
    TIDY_INTERVAL = 30, /* In updates. */
    MIN_PAGE_TEXELS = 256 * 256,
    MAX_PAGE_TEXELS = 2048 * 2048,
    LEAST_MAX_PAGE_SIZE = 1024
};

/* ---- Clips ---- */

vsp_render_clip *vsp_render_find_clip(const vsp_render_store *store, const vsp_clip *source) {
    return (vsp_render_clip *)vsp_render_table_find(&store->clips, vsp_clip_get_info(source)->id, 0);
}

vsp_render_clip *vsp_render_get_clip(vsp_render_store *store, const vsp_clip *source) {
    const vsp_allocator *allocator = &store->gpu->allocator;
    const vsp_clip_info *info = vsp_clip_get_info(source);
    vsp_render_clip *clip = vsp_render_find_clip(store, source);
    if (clip || !(clip = vsp_take_zeroed(allocator, sizeof *clip))) {
        return clip;
    }
    *clip = (vsp_render_clip){.entry.clip_id = info->id,
                              .pivot = {info->pivot_x, info->pivot_y},
                              .pixel_size = vsp_render_pixel_size(info),
                              .canvas = {0, 0, info->width, info->height},
                              .trim = info->trim,
                              .is_straight = vsp_render_is_straight(store->gpu, source)};
    vsp_list_init(&clip->cached_pictures);
    if (!vsp_render_table_add(&store->clips, allocator, &clip->entry)) {
        vsp_give_back(allocator, clip, sizeof *clip);
        return NULL;
    }
    return clip;
}

vsp_render_clip *vsp_render_next_clip(const vsp_render_store *store, const vsp_render_clip *clip) {
    return (vsp_render_clip *)vsp_render_table_next(&store->clips, (const vsp_render_entry *)clip);
}

/* ---- Pictures ---- */

vsp_render_picture *vsp_render_new_picture(vsp_render_store *store, vsp_render_clip *clip,
                                           vsp_render_purpose purpose, vsp_render_region region) {
    vsp_render_picture *picture = vsp_take_zeroed(&store->gpu->allocator, sizeof *picture);
    if (picture) {
        *picture = (vsp_render_picture){
            .entry.clip_id = clip->entry.clip_id, .clip = clip, .purpose = purpose, .image.region = region};
        vsp_list_init(&picture->mixes);
        clip->pictures++;
    }
    return picture;
}

static void unlist(vsp_render_picture *picture) {
    if (picture->table) {
        vsp_render_table_remove(picture->table, &picture->entry);
        picture->table = NULL;
    }
}

bool vsp_render_list_picture(vsp_render_store *store, vsp_render_picture *picture, vsp_render_table *table) {
    VSP_ASSERT(!vsp_render_table_find(table, picture->entry.clip_id, picture->entry.index));
    unlist(picture);
    picture->table = vsp_render_table_add(table, &store->gpu->allocator, &picture->entry) ? table : NULL;
    return picture->table != NULL;
}

void vsp_render_drop_picture(vsp_render_store *store, vsp_render_picture *picture) {
    unlist(picture);
    vsp_list_remove(&picture->in_clip);
    if (picture->references > 0) {
        store->has_outdated = true;
        return;
    }
    if (picture->image.region.page) {
        vsp_render_atlas_remove(store->gpu, &store->atlases[picture->purpose], &picture->image.region);
    }
    VSP_ASSERT(picture->clip->pictures > 0);
    picture->clip->pictures--;
    vsp_give_back(&store->gpu->allocator, picture, sizeof *picture);
}

void vsp_render_store_release(vsp_render_store *store, vsp_render_picture **reference) {
    vsp_render_picture *picture = *reference;
    *reference = NULL;
    VSP_ASSERT(!picture || picture->references > 0);
    if (!picture || --picture->references > 0) {
        return;
    }
    vsp_list_remove(&picture->in_mixes);
    if (vsp_render_picture_is_outdated(picture)) {
        vsp_render_drop_picture(store, picture);
    } else if (picture->purpose != VSP_RENDER_CACHED) {
        unlist(picture);
        picture->used_at = store->gpu->now;
        picture->next_spare = picture->clip->spares[picture->purpose];
        picture->clip->spares[picture->purpose] = picture;
    }
}

bool vsp_render_store_check_size(const vsp_render_store *store, const vsp_render_grid *grid,
                                 vsp_error *error) {
    const vsp_render_gpu *gpu = store->gpu;
    vsp_rect size = vsp_render_region_for(gpu, VSP_TEXTURE_RGBA8, grid, NULL, true).parts[0];
    int32_t limit = gpu->abilities.max_texture_size;
    return (size.width <= limit && size.height <= limit) ||
           VSP_FAIL(error, VSP_ERROR_LIMIT,
                    "a clip of %dx%d pixels is larger than this GPU's largest texture, %d pixels a side; "
                    "encode it smaller, or in parts",
                    (int)size.width, (int)size.height, (int)limit);
}

static bool holds(const vsp_render_region *region, const vsp_render_region *wanted) {
    bool does_hold = !region->page->is_retired && region->format == wanted->format;
    for (int i = 0; i < VSP_COUNT_OF(region->parts); i++) {
        does_hold &= region->parts[i].width >= wanted->parts[i].width &&
                     region->parts[i].height >= wanted->parts[i].height;
    }
    return does_hold;
}

/* Small pictures share pages, each as large as all before it if the budget can spare that. A large one has a
 * texture of its own size, as has one whose upload would wipe its neighbours. */
static bool find_room(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region, vsp_rect whole,
                      vsp_error *error) {
    if ((int64_t)whole.width * whole.height > VSP_RENDER_SMALL_TEXELS ||
        (gpu->abilities.needs_whole_uploads && vsp_render_is_uploaded(gpu, region->format, false))) {
        return vsp_render_atlas_grow(gpu, atlas, region, 0, error);
    }
    if (vsp_render_atlas_place(gpu, atlas, region)) {
        return true;
    }
    int64_t texels = VSP_CLAMP(atlas->shared_texels, MIN_PAGE_TEXELS, MAX_PAGE_TEXELS);
    int64_t spare_texels =
        vsp_render_memory_news(&gpu->memory).spare_bytes / vsp_format_bytes(region->format, 2, 1);
    return vsp_render_atlas_grow(gpu, atlas, region, VSP_CLAMP(spare_texels, 0, texels), error);
}

/* A picture with room for any frame within the grid's whole: a spare one, or else a new one. */
static vsp_render_picture *take_reusable(vsp_render_store *store, vsp_render_clip *clip,
                                         vsp_render_purpose purpose, vsp_texture_format format,
                                         const vsp_render_grid *grid, const vsp_frame *frame,
                                         vsp_error *error) {
    if (!vsp_render_store_check_size(store, grid, error)) {
        return NULL;
    }
    vsp_render_region region = vsp_render_region_for(store->gpu, format, grid, frame, true);
    while (clip && clip->spares[purpose]) {
        vsp_render_picture *spare = clip->spares[purpose];
        clip->spares[purpose] = spare->next_spare;
        if (holds(&spare->image.region, &region)) {
            spare->references = 1;
            return spare;
        }
        vsp_render_drop_picture(store, spare);
    }
    vsp_render_picture *picture = clip ? vsp_render_new_picture(store, clip, purpose, region) : NULL;
    if (!picture) {
        (void)VSP_FAIL_MEMORY(error, "a picture");
        return NULL;
    }
    if (!find_room(store->gpu, &store->atlases[purpose], &picture->image.region, grid->whole, error)) {
        vsp_render_drop_picture(store, picture);
        return NULL;
    }
    picture->references = 1;
    return picture;
}

vsp_render_picture *vsp_render_store_add(vsp_render_store *store, const vsp_frame *frame, vsp_error *error) {
    vsp_render_gpu *gpu = store->gpu;
    vsp_render_grid grid = vsp_render_grid_of(frame);
    vsp_texture_format format =
        vsp_render_needs_pairs(gpu, frame) ? VSP_TEXTURE_RG8 : vsp_render_target_format(gpu);
    format = frame->planes_released ? gpu->abilities.block_format : format;
    vsp_render_picture *picture = take_reusable(store, vsp_render_get_clip(store, frame->clip),
                                                VSP_RENDER_SHOWN, format, &grid, frame, error);
    if (!picture) {
        return NULL;
    }
    picture->entry.index = frame->index;
    picture->bounds = frame->bounds;
    if (!vsp_render_paint_frame(gpu, &store->scratch, &picture->image, frame, error) ||
        !(vsp_render_list_picture(store, picture, &store->pictures) ||
          VSP_FAIL_MEMORY(error, "the list of pictures"))) {
        vsp_render_store_release(store, &picture);
    }
    return picture;
}

vsp_render_picture *vsp_render_store_add_target(vsp_render_store *store, vsp_render_clip *clip,
                                                vsp_render_purpose purpose, vsp_rect bounds, vsp_rect whole,
                                                vsp_error *error) {
    vsp_render_grid grid = {.texel = {1, 1}, .limit = clip->canvas, .whole = whole, .bounds = bounds};
    vsp_render_picture *picture =
        take_reusable(store, clip, purpose, vsp_render_target_format(store->gpu), &grid, NULL, error);
    if (picture) {
        picture->bounds = bounds;
        vsp_render_describe_target(store->gpu, &picture->image, &grid, purpose == VSP_RENDER_STRAIGHTENED);
    }
    return picture;
}

/* ---- Letting go ---- */

static void drop_spares(vsp_render_store *store, vsp_render_clip *clip, int64_t used_until) {
    for (int purpose = 0; purpose < VSP_COUNT_OF(clip->spares); purpose++) {
        for (vsp_render_picture **link = &clip->spares[purpose]; *link;) {
            vsp_render_picture *spare = *link;
            if (spare->used_at <= used_until || spare->image.region.page->is_retired) {
                *link = spare->next_spare;
                vsp_render_drop_picture(store, spare);
            } else {
                link = &spare->next_spare;
            }
        }
    }
}

void vsp_render_store_leave(vsp_render_store *store, vsp_render_clip *clip, bool is_destroyed) {
    VSP_ASSERT(clip->players > 0);
    if (--clip->players == 0 && is_destroyed) {
        drop_spares(store, clip, INT64_MAX);
    }
}

static void sweep_clips(vsp_render_store *store, int64_t spares_used_until) {
    for (vsp_render_clip *clip = vsp_render_next_clip(store, NULL), *next; clip; clip = next) {
        next = vsp_render_next_clip(store, clip);
        drop_spares(store, clip, spares_used_until);
        if (!clip->players && !clip->pictures) {
            vsp_render_table_remove(&store->clips, &clip->entry);
            vsp_give_back(&store->gpu->allocator, clip, sizeof *clip);
        }
    }
}

void vsp_render_store_retire(vsp_render_store *store, vsp_render_page *page) {
    page->is_retired = store->has_retired = store->has_outdated = true;
    store->has_lost_frames |= page->texture.is_cache;
}

void vsp_render_store_vacate(vsp_render_store *store) {
    if (store->has_lost_scratch) {
        vsp_render_scratch_expire(store->gpu, &store->scratch, INT64_MAX);
    }
    if (!store->has_retired) {
        return;
    }
    store->has_retired = store->has_lost_scratch = false;
    for (vsp_render_entry *entry = vsp_render_table_next(&store->pictures, NULL), *next; entry;
         entry = next) {
        next = vsp_render_table_next(&store->pictures, entry);
        if (vsp_render_picture_is_outdated((vsp_render_picture *)entry)) {
            vsp_render_drop_picture(store, (vsp_render_picture *)entry);
        }
    }
    for (vsp_render_clip *clip = vsp_render_next_clip(store, NULL); clip;
         clip = vsp_render_next_clip(store, clip)) {
        drop_spares(store, clip, INT64_MIN);
        VSP_EACH (vsp_render_picture, picture, &clip->cached_pictures, in_clip) {
            if (vsp_render_picture_is_outdated(picture)) {
                vsp_render_drop_picture(store, picture);
            }
        }
    }
}

void vsp_render_store_tidy(vsp_render_store *store, bool is_short) {
    vsp_render_gpu *gpu = store->gpu;
    if (is_short) {
        vsp_render_scratch_trim(gpu, &store->scratch);
    }
    if (gpu->now >= store->next_tidy) {
        store->next_tidy = gpu->now + TIDY_INTERVAL;
        sweep_clips(store, gpu->now - (is_short ? TIDY_INTERVAL : VSP_RENDER_SPARE_LIFE));
        vsp_render_scratch_expire(gpu, &store->scratch, gpu->now);
        vsp_render_expire_staging(gpu, gpu->now - VSP_RENDER_SPARE_LIFE);
    }
}

void vsp_render_store_purge(vsp_render_store *store) {
    sweep_clips(store, INT64_MAX);
    vsp_render_scratch_expire(store->gpu, &store->scratch, INT64_MAX);
    vsp_render_expire_staging(store->gpu, INT64_MAX);
    for (vsp_render_page *page = store->atlases[VSP_RENDER_SHOWN].pages; page; page = page->next) {
        if (page->is_shared && 2 * page->used_texels < (int64_t)page->texture.width * page->texture.height) {
            vsp_render_store_retire(store, page);
        }
    }
}

static bool is_scratch(const vsp_render_scratch_pool *pool, uint32_t texture) {
    bool is_found = false;
    for (const vsp_render_scratch *set = pool->sets; set; set = set->next) {
        for (int plane = 0; plane < VSP_COUNT_OF(set->planes); plane++) {
            is_found |= set->planes[plane].id == texture;
        }
    }
    return is_found;
}

void vsp_render_store_lose(vsp_render_store *store, uint32_t texture) {
    /* Any render target may have been merged from a scratch texture. */
    bool loses_targets = texture && is_scratch(&store->scratch, texture);
    store->has_lost_scratch |= loses_targets;
    store->has_retired |= loses_targets;
    for (int purpose = 0; purpose < VSP_RENDER_PURPOSES; purpose++) {
        for (vsp_render_page *page = store->atlases[purpose].pages; page; page = page->next) {
            if (page->texture.id == texture && page->texture.is_cache) { /* A smaller one may do better. */
                int32_t side = VSP_MAX(page->texture.width, page->texture.height);
                while (store->gpu->max_page_size >= side && store->gpu->max_page_size > LEAST_MAX_PAGE_SIZE) {
                    store->gpu->max_page_size /= 2;
                }
            }
            if (page->texture.id == texture ||
                (loses_targets && vsp_render_is_target_format(page->texture.format))) {
                page->is_lost = true;
                vsp_render_store_retire(store, page);
            }
        }
    }
}

void vsp_render_store_clear(vsp_render_store *store) {
    vsp_render_store_purge(store);
    VSP_ASSERT(store->clips.entry_count == 0 && store->pictures.entry_count == 0 &&
               store->gpu->stats.textures == 0);
    vsp_render_table_free(&store->clips, &store->gpu->allocator);
    vsp_render_table_free(&store->pictures, &store->gpu->allocator);
}
