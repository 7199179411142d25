#include "render/store.h"

#define DEFAULT_BUDGET_BYTES (INT64_C(64) << 20)

enum {
    /* Times, in updates. */
    SWEEP_INTERVAL = 30,
    SPARE_LIFE = 120,
    FILLING_SCRATCH_LIFE = 8, /* A crowd takes many sets to fill the cache, and then none. */
    MIN_CACHED_LIFE = 600,
    CACHED_LIFE_PER_FRAME =
        16, /* Longer than a lap of the whole clip, even at 15 frames a second and 240 Hz. */

    /* Areas, in texels. */
    MIN_PAGE_TEXELS = 256 * 256,
    MAX_SHOWN_PAGE_TEXELS = 2048 * 2048,
    MAX_SMALL_PIXELS = 360 * 360
};

void vsp_render_store_open(vsp_render_store *store) {
    vsp_render_texture_kind kind =
        vsp_render_draws_planes(store->gpu) ? VSP_RENDER_TEXTURE_PLANE : VSP_RENDER_TEXTURE_TARGET;
    for (int purpose = 0; purpose < VSP_RENDER_PURPOSES; purpose++) {
        store->atlases[purpose] =
            (vsp_render_atlas){.kind = kind, .is_optional = purpose == VSP_RENDER_CACHED};
    }
    if (store->gpu->options.compact_cache) {
        store->atlases[VSP_RENDER_INTERIM].kind = VSP_RENDER_TEXTURE_PLANE;
        store->atlases[VSP_RENDER_CACHED].kind =
            store->gpu->block_format ? VSP_RENDER_TEXTURE_BLOCKS : VSP_RENDER_TEXTURE_PLANE;
    }
}

/* ---- Clips ---- */

static vsp_render_clip *get_clip(vsp_render_store *store, const vsp_clip *source) {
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

static vsp_render_clip *next_clip(const vsp_render_store *store, const vsp_render_clip *clip) {
    return (vsp_render_clip *)vsp_render_table_next(&store->clips, (const vsp_render_entry *)clip);
}

/* ---- Letting pictures go ---- */

static vsp_render_picture *next_picture(const vsp_render_store *store, const vsp_render_picture *picture) {
    return (vsp_render_picture *)vsp_render_table_next(&store->pictures, (const vsp_render_entry *)picture);
}

static void unlist(vsp_render_store *store, vsp_render_picture *picture) {
    if (picture->is_listed) {
        vsp_render_table_remove(&store->pictures, &picture->entry);
        picture->is_listed = false;
    }
}

static vsp_render_picture *next_pending(const vsp_render_store *store, const vsp_render_picture *picture) {
    return (vsp_render_picture *)vsp_render_table_next(&store->pending, (const vsp_render_entry *)picture);
}

static void end_job(vsp_render_store *store, vsp_render_picture *picture) {
    if (picture->job) {
        vsp_render_table_remove(&store->pending, &picture->entry);
        vsp_render_job_free(store->gpu, picture->job);
        picture->job = NULL;
    }
}

static void destroy_picture(vsp_render_store *store, vsp_render_picture *picture) {
    end_job(store, picture);
    unlist(store, picture);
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
        destroy_picture(store, picture);
    } else if (picture->purpose != VSP_RENDER_CACHED) {
        unlist(store, picture);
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
                destroy_picture(store, spare);
            } else {
                link = &spare->next_spare;
            }
        }
    }
}

static void sweep_clips(vsp_render_store *store, int64_t spares_used_until) {
    for (vsp_render_clip *clip = next_clip(store, NULL), *next; clip; clip = next) {
        next = next_clip(store, clip);
        drop_spares(store, clip, spares_used_until);
        if (!clip->players && !clip->pictures) {
            vsp_render_table_remove(&store->clips, &clip->entry);
            vsp_render_free(&store->gpu->allocator, clip, sizeof *clip);
        }
    }
}

vsp_render_clip *vsp_render_store_enter(vsp_render_store *store, const vsp_clip *source) {
    vsp_render_clip *clip = get_clip(store, source);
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

static bool evict_stale(vsp_render_store *store) {
    if (store->now < store->next_eviction) {
        return false;
    }
    store->next_eviction = store->now + SWEEP_INTERVAL;
    bool evicted = false;
    for (vsp_render_picture *picture = next_picture(store, NULL), *next; picture; picture = next) {
        next = next_picture(store, picture);
        if (is_stale(store, picture)) {
            destroy_picture(store, picture);
            evicted = true;
        }
    }
    return evicted;
}

static void vacate_retired_pages(vsp_render_store *store) {
    for (vsp_render_picture *picture = next_pending(store, NULL), *next; picture; picture = next) {
        next = next_pending(store, picture);
        if (vsp_render_picture_is_retired(picture)) {
            destroy_picture(store, picture);
        }
    }
    for (vsp_render_picture *picture = next_picture(store, NULL), *next; picture; picture = next) {
        next = next_picture(store, picture);
        if (vsp_render_picture_is_retired(picture)) {
            (picture->references ? unlist : destroy_picture)(store, picture);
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
        sweep_clips(store, store->now - SPARE_LIFE);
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
        evict_stale(store);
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

/* ---- The cache's room ---- */

static vsp_render_region cached_region_for(const vsp_render_store *store, const vsp_frame *frame) {
    return vsp_render_region_for(store->gpu, store->atlases[VSP_RENDER_CACHED].kind, frame,
                                 vsp_render_frame_extent(store->gpu, frame));
}

/* `texels`, or as many as the engine's budget can spare; 0 if they would not hold the region. */
static int64_t spare_texels(vsp_render_store *store, const vsp_render_atlas *atlas,
                            const vsp_render_region *region, int64_t texels) {
    int64_t tile_bytes = vsp_render_texture_bytes(store->gpu, atlas->kind, 8, 8);
    int64_t least_bytes = vsp_render_region_texels(atlas, region) * tile_bytes / 64;
    /* A page comes out a little larger than it was asked for. */
    int64_t spare_bytes =
        vsp_render_memory_spare(&store->gpu->memory, least_bytes, 2 * texels * tile_bytes / 64);
    return VSP_MIN(texels, spare_bytes * 64 / tile_bytes / 2);
}

void vsp_render_store_expect(vsp_render_store *store, const vsp_frame *frame, const vsp_player *player) {
    vsp_render_clip *clip = get_clip(store, frame->clip);
    if (!clip) {
        return;
    }
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    if (status.state == VSP_STATE_PLAYING && status.clip == frame->clip) {
        vsp_render_region region = cached_region_for(store, frame);
        clip->loop_first = status.first_frame;
        clip->loop_count = status.frame_count;
        clip->missed_at = store->now;
        clip->misses++;
        clip->missed_texels += vsp_render_region_texels(&store->atlases[VSP_RENDER_CACHED], &region);
    }
}

static int64_t expected_texels(const vsp_render_store *store, const vsp_render_clip *clip) {
    if (!clip->players || !clip->misses || store->now - clip->missed_at > SPARE_LIFE) {
        return 0;
    }
    int64_t lacking = 0;
    for (int32_t i = 0; i < clip->loop_count; i++) {
        const vsp_render_entry *entry =
            vsp_render_table_find(&store->pictures, clip->entry.clip_id, clip->loop_first + i);
        bool is_cached = entry && ((const vsp_render_picture *)entry)->purpose == VSP_RENDER_CACHED;
        lacking +=
            !is_cached && !vsp_render_table_find(&store->pending, clip->entry.clip_id, clip->loop_first + i);
    }
    return lacking * (clip->missed_texels / clip->misses);
}

/* A draw binds eight pages, so pages should be few; but the unused end of the last one is lost memory. A new
 * page is therefore sized for the loops now filling, from the frames of theirs seen so far. */
static int64_t next_cache_page_texels(const vsp_render_store *store) {
    const vsp_render_atlas *cache = &store->atlases[VSP_RENDER_CACHED];
    int64_t expected = 0;
    int loops = 0;
    for (const vsp_render_clip *clip = next_clip(store, NULL); clip; clip = next_clip(store, clip)) {
        int64_t texels = expected_texels(store, clip);
        expected += texels;
        loops += texels > 0;
    }
    /* Packing leaves a seventh of a page unused. A large page for several loops makes no allowance for that,
     * as the next will have more frames to judge by; a small one errs the other way, to save a page. */
    bool is_large = 4 * expected > cache->shared_texels;
    int percent = !is_large ? 130 : loops > 1 ? 100 : 125;
    /* Past eight pages, few draws come before tight memory. */
    int64_t least = cache->shared_texels >> VSP_CLAMP(VSP_RENDER_MAX_UNITS + 4 - cache->page_count, 1, 5);
    return VSP_MAX(VSP_MAX(expected * percent / 100, least), MIN_PAGE_TEXELS);
}

static bool place_in_cache(vsp_render_store *store, vsp_render_region *region) {
    vsp_render_atlas *cache = &store->atlases[VSP_RENDER_CACHED];
    int64_t texels = vsp_render_region_texels(cache, region);
    if (vsp_render_atlas_place(store->gpu, cache, region)) {
        return true;
    }
    if (store->refused_texels && texels >= store->refused_texels) {
        return false;
    }
    int64_t wanted = VSP_MAX(next_cache_page_texels(store), texels);
    int64_t spared = spare_texels(store, cache, region, wanted);
    vsp_error error = {VSP_ERROR_LIMIT, ""};
    store->is_short = spared < wanted;
    if (spared > 0 && vsp_render_atlas_grow(store->gpu, cache, region, spared,
                                            store->budget_bytes - cache->size_bytes, &error)) {
        return true;
    }
    if (error.code != VSP_ERROR_MEMORY) {
        store->refused_texels = texels;
    }
    return false;
}

static bool admit(vsp_render_store *store, vsp_render_region *region) {
    if (place_in_cache(store, region)) {
        return true;
    }
    if (!evict_stale(store)) {
        return false;
    }
    bool admitted = place_in_cache(store, region);
    store->is_fragmented |= !admitted;
    return admitted;
}

/* ---- Making pictures ---- */

static vsp_render_picture *wrap_region(vsp_render_store *store, vsp_render_clip *clip,
                                       vsp_render_purpose purpose, vsp_render_region *region,
                                       vsp_error *error) {
    vsp_render_picture *picture = vsp_render_allocate(&store->gpu->allocator, sizeof *picture);
    if (!picture) {
        vsp_render_atlas_remove(store->gpu, &store->atlases[purpose], region);
        (void)VSP_FAIL_MEMORY(error, "a picture");
        return NULL;
    }
    *picture =
        (vsp_render_picture){.clip = clip, .purpose = purpose, .references = 1, .image.region = *region};
    picture->image.inset = vsp_render_inset(store->gpu, store->atlases[purpose].kind);
    clip->pictures++;
    return picture;
}

static bool holds(const vsp_render_region *region, const vsp_render_region *wanted) {
    for (int i = 0; i < VSP_RENDER_COUNT_OF(region->parts); i++) {
        if (region->parts[i].width < wanted->parts[i].width ||
            region->parts[i].height < wanted->parts[i].height) {
            return false;
        }
    }
    return true;
}

/* Small pictures share pages, each as large as all before it, and a large one has a texture of its own size.
 */
static vsp_render_picture *make_needed(vsp_render_store *store, vsp_render_clip *clip,
                                       vsp_render_purpose purpose, vsp_render_region *region, vsp_rect bounds,
                                       vsp_error *error) {
    vsp_render_atlas *atlas = &store->atlases[purpose];
    bool is_small = (int64_t)bounds.width * bounds.height <= MAX_SMALL_PIXELS;
    if (!(is_small && vsp_render_atlas_place(store->gpu, atlas, region))) {
        int64_t wanted = VSP_CLAMP(atlas->shared_texels, MIN_PAGE_TEXELS, MAX_SHOWN_PAGE_TEXELS);
        int64_t texels = is_small ? spare_texels(store, atlas, region, wanted) : 0;
        if (!vsp_render_atlas_grow(store->gpu, atlas, region, texels, INT64_MAX, error)) {
            return NULL;
        }
    }
    return wrap_region(store, clip, purpose, region, error);
}

/* A picture with room for any frame within `bounds`: a spare one, or else a new one. */
static vsp_render_picture *take_reusable(vsp_render_store *store, vsp_render_clip *clip,
                                         vsp_render_purpose purpose, const vsp_frame *frame, vsp_rect bounds,
                                         vsp_error *error) {
    vsp_render_region region = vsp_render_region_for(store->gpu, store->atlases[purpose].kind, frame, bounds);
    while (clip->spares[purpose]) {
        vsp_render_picture *spare = clip->spares[purpose];
        clip->spares[purpose] = spare->next_spare;
        if (holds(&spare->image.region, &region)) {
            spare->references = 1;
            return spare;
        }
        destroy_picture(store, spare);
    }
    return make_needed(store, clip, purpose, &region, bounds, error);
}

static vsp_render_clip *get_drawable_clip(vsp_render_store *store, const vsp_frame *frame, vsp_rect bounds,
                                          vsp_error *error) {
    vsp_rect quad = vsp_render_grown(vsp_render_quad_of(bounds, vsp_clip_get_info(frame->clip)),
                                     vsp_render_inset(store->gpu, store->atlases[VSP_RENDER_SHOWN].kind));
    int32_t limit = store->gpu->max_texture_size;
    if (quad.width > limit || quad.height > limit) {
        vsp_error_set(error, VSP_ERROR_LIMIT,
                      "a clip of %dx%d pixels is larger than this GPU's largest texture, %d pixels a side; "
                      "encode it smaller, or in parts",
                      (int)quad.width, (int)quad.height, (int)limit);
        return NULL;
    }
    vsp_render_clip *clip = get_clip(store, frame->clip);
    if (!clip) {
        (void)VSP_FAIL_MEMORY(error, "a clip's pictures");
    }
    return clip;
}

static bool may_cache(const vsp_render_store *store, const vsp_frame *frame) {
    return frame->cached && !frame->planes_released && store->budget_bytes > 0 && !store->is_closed;
}

static void release_planes(const vsp_render_store *store, const vsp_render_picture *picture,
                           const vsp_frame *frame) {
    if (store->gpu->options.release_planes && picture->purpose == VSP_RENDER_CACHED) {
        vsp_frame_release_planes(frame);
    }
}

static bool fill(vsp_render_store *store, vsp_render_picture *picture, const vsp_frame *frame,
                 vsp_error *error) {
    vsp_render_scratch *scratch = NULL;
    if (vsp_render_is_target(&picture->image)) {
        bool is_burst = picture->purpose == VSP_RENDER_CACHED && vsp_render_scratch_is_busy(&store->scratch);
        int64_t life = is_burst ? FILLING_SCRATCH_LIFE : SPARE_LIFE;
        scratch = vsp_render_scratch_take(store->gpu, &store->scratch, frame, store->now + life, error);
        if (!scratch) {
            return false;
        }
    }
    return vsp_render_image_fill(store->gpu, scratch, &picture->image, frame, error);
}

/* Gives a frame its room in the cache, and has the workers compress it. Returns whether they are at it. */
static bool start_compressing(vsp_render_store *store, vsp_render_clip *clip, const vsp_frame *frame) {
    if (vsp_render_table_find(&store->pending, clip->entry.clip_id, frame->index)) {
        return true;
    }
    vsp_render_region region = cached_region_for(store, frame);
    vsp_render_picture *picture =
        admit(store, &region) ? wrap_region(store, clip, VSP_RENDER_CACHED, &region, NULL) : NULL;
    if (!picture) {
        return false;
    }
    picture->references = 0;
    picture->entry = (vsp_render_entry){.clip_id = clip->entry.clip_id, .index = frame->index};
    if (vsp_render_table_add(&store->pending, &store->gpu->allocator, &picture->entry)) {
        picture->job = vsp_render_job_start(store->gpu, &picture->image, frame);
        if (picture->job) {
            return true;
        }
        vsp_render_table_remove(&store->pending, &picture->entry);
    }
    destroy_picture(store, picture);
    return false;
}

/* Returns whether it replaced a picture on show. */
static bool finish_compressing(vsp_render_store *store, vsp_render_picture *picture) {
    vsp_render_picture *twin = (vsp_render_picture *)vsp_render_table_find(
        &store->pictures, picture->entry.clip_id, picture->entry.index);
    bool is_whole = vsp_render_job_upload(store->gpu, picture->job, &picture->image);
    end_job(store, picture);
    picture->used_at = store->now;
    picture->is_listed =
        is_whole && vsp_render_table_add(&store->pictures, &store->gpu->allocator, &picture->entry);
    if (!picture->is_listed) {
        destroy_picture(store, picture);
        return false;
    }
    if (twin) {
        unlist(store, twin);
        twin->is_replaced = true;
    }
    return twin != NULL;
}

bool vsp_render_store_collect(vsp_render_store *store) {
    bool has_replaced = false;
    vsp_render_picture *picture = store->pending.entry_count ? next_pending(store, NULL) : NULL;
    for (vsp_render_picture *next; picture; picture = next) {
        next = next_pending(store, picture);
        has_replaced |= vsp_render_job_is_over(picture->job) && finish_compressing(store, picture);
    }
    return has_replaced;
}

void vsp_render_store_stop_jobs(vsp_render_store *store) {
    for (vsp_render_picture *picture = next_pending(store, NULL); picture;
         picture = next_pending(store, picture)) {
        vsp_render_job_stop(picture->job);
    }
}

/* A picture, not yet filled, for the purpose that suits the frame. */
static vsp_render_picture *make_picture(vsp_render_store *store, vsp_render_clip *clip,
                                        const vsp_frame *frame, vsp_error *error) {
    bool is_offered = may_cache(store, frame);
    if (is_offered && store->atlases[VSP_RENDER_CACHED].kind != VSP_RENDER_TEXTURE_BLOCKS) {
        vsp_render_region region = cached_region_for(store, frame);
        if (admit(store, &region)) {
            return wrap_region(store, clip, VSP_RENDER_CACHED, &region, error);
        }
    } else if (is_offered && start_compressing(store, clip, frame)) {
        vsp_render_region region =
            vsp_render_region_for(store->gpu, VSP_RENDER_TEXTURE_PLANE, frame, frame->bounds);
        return make_needed(store, clip, VSP_RENDER_INTERIM, &region, frame->bounds, error);
    }
    vsp_render_picture *picture =
        take_reusable(store, clip, VSP_RENDER_SHOWN, frame, vsp_clip_get_info(frame->clip)->trim, error);
    if (picture) {
        picture->was_refused = is_offered;
    }
    return picture;
}

vsp_render_picture *vsp_render_store_add(vsp_render_store *store, const vsp_frame *frame, vsp_error *error) {
    vsp_render_gpu *gpu = store->gpu;
    vsp_rect trim = vsp_clip_get_info(frame->clip)->trim;
    vsp_render_clip *clip = get_drawable_clip(store, frame, trim, error);
    if (!clip) {
        return NULL;
    }
    vsp_render_picture *picture = make_picture(store, clip, frame, error);
    if (!picture) {
        return NULL;
    }
    picture->entry = (vsp_render_entry){.clip_id = clip->entry.clip_id, .index = frame->index};

    picture->is_listed = fill(store, picture, frame, error) &&
                         (vsp_render_table_add(&store->pictures, &gpu->allocator, &picture->entry) ||
                          VSP_FAIL_MEMORY(error, "the list of pictures"));
    if (!picture->is_listed) {
        vsp_render_store_release(store, &picture);
        return NULL;
    }
    release_planes(store, picture, frame);
    return picture;
}

vsp_render_picture *vsp_render_store_add_painted(vsp_render_store *store, const vsp_view *view,
                                                 vsp_error *error) {
    vsp_rect bounds = vsp_clip_get_info(view->frame->clip)->trim;
    if (view->fade_frame) {
        vsp_rect fading = vsp_clip_get_info(view->fade_frame->clip)->trim;
        fading.x += view->fade_offset_x;
        fading.y += view->fade_offset_y;
        bounds = vsp_rect_union(bounds, fading);
    }
    vsp_render_clip *clip = get_drawable_clip(store, view->frame, bounds, error);
    vsp_render_picture *picture =
        clip ? take_reusable(store, clip, VSP_RENDER_PAINTED, view->frame, bounds, error) : NULL;
    if (picture) {
        picture->image.rect = vsp_render_quad_of(vsp_render_extent_of(store->gpu, view->bounds, bounds),
                                                 vsp_clip_get_info(view->frame->clip));
    }
    return picture;
}

vsp_render_picture *vsp_render_store_find(vsp_render_store *store, const vsp_frame *frame) {
    vsp_render_picture *picture = (vsp_render_picture *)vsp_render_table_find(
        &store->pictures, vsp_clip_get_info(frame->clip)->id, frame->index);
    if (!picture) {
        return NULL;
    }
    if (picture->purpose == VSP_RENDER_SHOWN && !picture->was_refused && may_cache(store, frame)) {
        /* It was first shown before its loop was cached. */
        unlist(store, picture);
        return NULL;
    }
    release_planes(store, picture, frame);
    picture->references++;
    return picture;
}
