#include "render/cache.h"

#include "render/cache_pages.h"

enum {
    /* In updates: loops that take nothing new for this long have stopped filling, and none is waited for
     * longer than the second. */
    IDLE_WAIT = 30,
    LONGEST_WAIT = 600,
    MOVED_BYTES_PER_UPDATE = 2 << 20
};

static vsp_render_atlas *atlas_of(const vsp_render_cache *cache) {
    return &cache->store->atlases[VSP_RENDER_CACHED];
}

static vsp_render_picture **unplaced_of(const vsp_render_cache *cache) {
    return cache->unplaced.data;
}

static int64_t bytes_of(const vsp_render_region *region) {
    return vsp_render_region_texels(region) * vsp_format_bytes(region->format, 1, 1);
}

/* ---- A frame's form ---- */

/* Whether the largest frame of its clip has room for both pairs in one texture. */
static bool fits_as_pairs(const vsp_render_gpu *gpu, const vsp_frame *frame) {
    vsp_rect whole = {0, 0, frame->stored_width, frame->stored_height};
    int32_t limit = gpu->abilities.max_texture_size;
    if (whole.width + whole.height < limit / 2) {
        return true;
    }
    vsp_rect luma = vsp_pair_part(frame, whole, VSP_PAIR_LUMA, VSP_TEXTURE_BC5);
    vsp_rect chroma = vsp_pair_part(frame, whole, VSP_PAIR_CHROMA, VSP_TEXTURE_BC5);
    return VSP_MAX(luma.width, chroma.width) <= limit && luma.height + chroma.height <= limit;
}

static bool has_blocks(const vsp_render_cache *cache, const vsp_frame *frame) {
    const vsp_render_gpu *gpu = cache->store->gpu;
    return vsp_frame_get_blocks(frame, gpu->abilities.block_format) && fits_as_pairs(gpu, frame);
}

void vsp_render_cache_fetch(const vsp_render_cache *cache, const vsp_frame *frame, bool must_wait) {
    if (!fits_as_pairs(cache->store->gpu, frame)) {
        vsp_clip_refuse_blocks(frame->clip);
    }
    (must_wait ? vsp_frame_decode_again : vsp_frame_restore_planes)(frame);
}

bool vsp_render_cache_can_read(const vsp_render_cache *cache, const vsp_frame *frame) {
    return !frame->planes_released || has_blocks(cache, frame);
}

/* Pairs of planes, unless the game needs a render target, or that would be no larger. */
static vsp_texture_format plain_format(const vsp_render_gpu *gpu, const vsp_render_clip *clip,
                                       const vsp_frame *frame) {
    const vsp_render_options *options = &gpu->options;
    bool is_smaller = options->target == VSP_TARGET_RGBA8 && (frame->chroma_shift_x || frame->chroma_shift_y);
    bool needs_target =
        clip->wants_targets || options->own_batch || options->mipmaps || !gpu->abilities.has_shaders;
    bool takes_pairs =
        vsp_render_needs_pairs(gpu, frame) || (is_smaller && !needs_target && fits_as_pairs(gpu, frame));
    return takes_pairs ? VSP_TEXTURE_RG8 : vsp_render_target_format(gpu);
}

static vsp_texture_format format_for(const vsp_render_cache *cache, const vsp_render_clip *clip,
                                     const vsp_frame *frame) {
    const vsp_render_gpu *gpu = cache->store->gpu;
    return has_blocks(cache, frame) ? gpu->abilities.block_format : plain_format(gpu, clip, frame);
}

static bool has_wrong_format(const vsp_render_cache *cache, const vsp_render_picture *picture,
                             const vsp_frame *frame) {
    return picture->image.region.format == VSP_TEXTURE_RG8 &&
           plain_format(cache->store->gpu, picture->clip, frame) != VSP_TEXTURE_RG8;
}

static bool is_settled(const vsp_render_cache *cache, const vsp_render_picture *picture,
                       const vsp_frame *frame) {
    return picture && picture->purpose == VSP_RENDER_CACHED && !picture->image.region.page->is_provisional &&
           !has_wrong_format(cache, picture, frame);
}

/* The engine charges the frame for its share of the page, so that its budget bounds the pages too. */
static void hand_over(const vsp_render_picture *picture, const vsp_frame *frame) {
    vsp_frame_hand_over(frame, vsp_render_held_bytes(picture));
}

/* ---- Wanting ---- */

static void unsettle(vsp_render_cache *cache, vsp_render_clip *clip) {
    cache->unsettled_at = cache->is_unsettled ? cache->unsettled_at : cache->store->gpu->now;
    cache->is_unsettled = clip->is_unsettled = true;
}

/* Of the renderer's own budget. */
static int64_t count_free_bytes(const vsp_render_cache *cache) {
    int64_t free_bytes = cache->store->cache_budget_bytes - atlas_of(cache)->size_bytes;
    return free_bytes > cache->store->useless_bytes ? free_bytes - cache->unplaced_bytes : 0;
}

/* Returns about the bytes that it will take. Without memory the frame is left out, and plays as any other
 * does. */
static int64_t add_unplaced(vsp_render_cache *cache, vsp_render_clip *clip, const vsp_frame *frame) {
    vsp_render_store *store = cache->store;
    vsp_render_grid grid = vsp_render_grid_of(frame);
    vsp_render_region region =
        vsp_render_region_for(store->gpu, format_for(cache, clip, frame), &grid, frame, false);
    int64_t size_bytes = bytes_of(&region) * 9 / 8;
    if (vsp_render_find_picture(&cache->moving, frame) || size_bytes > count_free_bytes(cache) ||
        !vsp_render_store_check_size(store, &grid, NULL) ||
        !vsp_array_reserve(&store->gpu->allocator, &cache->unplaced, cache->unplaced_count + 1,
                           sizeof(vsp_render_picture *))) {
        return 0;
    }
    vsp_render_picture *picture = vsp_render_new_picture(store, clip, VSP_RENDER_CACHED, region);
    if (!picture) {
        return 0;
    }
    picture->entry.index = frame->index;
    picture->bounds = frame->bounds;
    if (!vsp_render_list_picture(store, picture, &cache->moving)) {
        vsp_render_drop_picture(store, picture);
        return 0;
    }
    vsp_list_append(&clip->cached_pictures, &picture->in_clip);
    unplaced_of(cache)[cache->unplaced_count++] = picture;
    cache->unplaced_bytes += size_bytes;
    return size_bytes;
}

bool vsp_render_cache_want(vsp_render_cache *cache, const vsp_frame *frame, vsp_render_picture *found) {
    bool can_read = vsp_render_cache_can_read(cache, frame);
    if (found && found->purpose == VSP_RENDER_CACHED) {
        bool is_wrong = has_wrong_format(cache, found, frame);
        if (is_wrong && !can_read) {
            vsp_frame_restore_planes(frame);
        } else if (can_read && (is_wrong || vsp_frame_may_hand_over(frame))) {
            unsettle(cache, found->clip);
        }
        return true;
    }
    bool is_cached = can_read && frame->cached && vsp_clip_caches(frame->clip, frame->index);
    vsp_render_clip *clip = is_cached ? vsp_render_get_clip(cache->store, frame->clip) : NULL;
    if (clip && add_unplaced(cache, clip, frame) > 0) {
        unsettle(cache, clip);
        cache->last_wanted_at = cache->store->gpu->now;
    }
    /* It may have been on show since before its loop was cached. */
    return found && !(clip && vsp_render_find_picture(&cache->moving, frame));
}

/* ---- Settling ---- */

/* As vsp_engine_next_clip, for the clips that the renderer knows. */
static vsp_clip *next_known(const vsp_render_cache *cache, vsp_clip *source, vsp_render_clip **clip) {
    vsp_engine *engine = cache->store->gpu->memory.engine;
    do {
        source = engine ? vsp_engine_next_clip(engine, source) : NULL;
        *clip = source ? vsp_render_find_clip(cache->store, source) : NULL;
    } while (source && !*clip);
    return source;
}

/* Moves a pin on to the next cached frame of its clip. */
static const vsp_frame *next_cached(const vsp_frame *frame) {
    const vsp_frame *next = vsp_clip_pin_cached(frame->clip, frame->index + 1);
    vsp_frame_unpin(frame);
    return next;
}

static bool is_filling(const vsp_render_cache *cache) {
    bool is_any = false;
    vsp_render_clip *clip = NULL;
    for (vsp_clip *source = NULL; (source = next_known(cache, source, &clip));) {
        is_any |= clip->is_unsettled && vsp_clip_is_filling(source);
    }
    return is_any;
}

static int64_t count_provisional_bytes(const vsp_render_cache *cache) {
    int64_t size_bytes = 0;
    for (const vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        size_bytes += page->is_provisional ? page->texture.size_bytes : 0;
    }
    return size_bytes;
}

static void settle_clip(vsp_render_cache *cache, vsp_clip *source, vsp_render_clip *clip,
                        int64_t *room_bytes) {
    for (const vsp_frame *frame = vsp_clip_pin_cached(source, 0); frame;) {
        vsp_render_picture *picture = vsp_render_find_picture(&cache->store->pictures, frame);
        bool can_move = !vsp_rect_is_empty(frame->bounds) && vsp_render_cache_can_read(cache, frame);
        if (can_move && is_settled(cache, picture, frame)) {
            hand_over(picture, frame);
        } else if (can_move &&
                   *room_bytes > (int64_t)vsp_pairs_bytes(frame, format_for(cache, clip, frame))) {
            *room_bytes -= add_unplaced(cache, clip, frame);
        }
        frame = next_cached(frame);
    }
    clip->is_unsettled = false;
}

/* What does not fit in `room_bytes` stays on the CPU until it comes on show. */
static void settle(vsp_render_cache *cache, int64_t room_bytes) {
    bool can_move = room_bytes > count_provisional_bytes(cache) * 9 / 8;
    for (vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        page->is_provisional &= can_move;
    }
    vsp_render_clip *clip = NULL;
    for (vsp_clip *source = NULL; (source = next_known(cache, source, &clip));) {
        if (clip->is_unsettled) {
            settle_clip(cache, source, clip, &room_bytes);
        }
    }
    cache->is_unsettled = false;
}

void vsp_render_cache_plan(vsp_render_cache *cache, const vsp_engine_news *news, bool may_settle) {
    int64_t now = cache->store->gpu->now;
    int64_t room_bytes = VSP_MIN(news->room_bytes - cache->unplaced_bytes, count_free_bytes(cache));
    may_settle &= cache->is_unsettled;
    cache->is_hurried =
        may_settle && room_bytes < 3 * count_provisional_bytes(cache) + 2 * cache->unplaced_bytes;
    bool is_overdue = now - cache->last_wanted_at > IDLE_WAIT || now - cache->unsettled_at > LONGEST_WAIT;
    bool was_moving = cache->moving.entry_count > cache->unplaced_count;
    bool settles = cache->is_hurried || (may_settle && !was_moving && (is_overdue || !is_filling(cache)));
    if (settles) {
        settle(cache, room_bytes);
    }
    int64_t spare_bytes = VSP_MIN(news->spare_bytes - cache->unplaced_bytes, count_free_bytes(cache));
    vsp_render_place_cached(cache->store, unplaced_of(cache), cache->unplaced_count, !settles, spare_bytes);
    cache->unplaced_count = 0;
    cache->unplaced_bytes = 0;
}

static bool can_fill(const vsp_render_cache *cache, const vsp_render_picture *picture,
                     const vsp_frame *frame) {
    return vsp_is_block_format(picture->image.region.format) ? has_blocks(cache, frame)
                                                             : !frame->planes_released;
}

static bool fill(vsp_render_cache *cache, vsp_render_picture *picture, const vsp_frame *frame,
                 vsp_error *error) {
    vsp_render_store *store = cache->store;
    vsp_render_picture *old = vsp_render_find_picture(&store->pictures, frame);
    picture->image.region.page->filled_in = store->scratch.round;
    bool is_filled = vsp_render_paint_frame(store->gpu, &store->scratch, &picture->image, frame, error);
    if (is_filled && old) {
        vsp_render_drop_picture(store, old);
        store->has_outdated = true;
    }
    if (!is_filled || !vsp_render_list_picture(store, picture, &store->pictures)) {
        vsp_render_drop_picture(store, picture);
        return VSP_FAIL_MEMORY(error, "a cached frame");
    }
    if (!picture->image.region.page->is_provisional) {
        hand_over(picture, frame);
    }
    return true;
}

static void move_picture(vsp_render_cache *cache, vsp_clip *source, vsp_render_picture *picture) {
    const vsp_frame *frame = vsp_clip_pin_cached(source, picture->entry.index);
    if (frame && frame->index == picture->entry.index && can_fill(cache, picture, frame)) {
        fill(cache, picture, frame, NULL);
    } else {
        vsp_render_drop_picture(cache->store, picture);
    }
    vsp_frame_unpin(frame);
}

/* Until the count of uploaded bytes reaches `last_bytes`, and then what must go up in this list or never. A
 * picture is later in its clip's list than the one that it replaces, so the walk has passed that. */
static void move_until(vsp_render_cache *cache, int64_t last_bytes) {
    const vsp_render_gpu *gpu = cache->store->gpu;
    vsp_render_clip *clip = NULL;
    for (vsp_clip *source = NULL; (source = next_known(cache, source, &clip));) {
        VSP_EACH (vsp_render_picture, picture, &clip->cached_pictures, in_clip) {
            if (picture->table == &cache->moving &&
                (gpu->stats.uploaded_bytes < last_bytes ||
                 (gpu->abilities.needs_whole_uploads &&
                  picture->image.region.page->filled_in == cache->store->scratch.round))) {
                move_picture(cache, source, picture);
            }
        }
    }
}

bool vsp_render_cache_fill(vsp_render_cache *cache, const vsp_frame *frame, vsp_error *error) {
    vsp_render_picture *picture = vsp_render_find_picture(&cache->moving, frame);
    if (!picture || !can_fill(cache, picture, frame)) {
        return true;
    }
    bool is_filled = fill(cache, picture, frame, error);
    if (cache->store->gpu->abilities.needs_whole_uploads) {
        move_until(cache, 0);
    }
    return is_filled;
}

void vsp_render_cache_move(vsp_render_cache *cache, const vsp_engine_news *news) {
    if (cache->moving.entry_count == 0) {
        return;
    }
    int64_t uploaded_bytes = cache->store->gpu->stats.uploaded_bytes;
    move_until(cache,
               cache->is_hurried || news->is_exact ? INT64_MAX : uploaded_bytes + MOVED_BYTES_PER_UPDATE);
    if (cache->moving.entry_count == 0) {
        vsp_array_free(&cache->store->gpu->allocator, &cache->unplaced);
    }
}

int32_t vsp_render_cache_count_unsettled(const vsp_render_cache *cache) {
    size_t count = cache->moving.entry_count;
    const vsp_render_table *pictures = &cache->store->pictures;
    for (const vsp_render_entry *entry = cache->is_unsettled ? vsp_render_table_next(pictures, NULL) : NULL;
         entry; entry = vsp_render_table_next(pictures, entry)) {
        count += ((const vsp_render_picture *)entry)->image.region.page->is_provisional;
    }
    return (int32_t)count;
}

/* ---- Letting go ---- */

/* With no source, all of them. */
static void drop_evicted(vsp_render_store *store, vsp_render_clip *clip, vsp_clip *source) {
    VSP_EACH (vsp_render_picture, picture, &clip->cached_pictures, in_clip) {
        if (!source || !vsp_clip_caches(source, picture->entry.index)) {
            vsp_render_drop_picture(store, picture);
        }
    }
}

/* The frames that are left on a retired page are decoded again, so it takes a good reason. */
static void retire_wasteful_pages(vsp_render_cache *cache, const vsp_engine_news *news) {
    vsp_render_store *store = cache->store;
    int64_t evicted_bytes = 0;
    for (const vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        evicted_bytes +=
            (page->laid_texels - page->used_texels) * vsp_format_bytes(page->texture.format, 1, 1);
    }
    int64_t settled_bytes = atlas_of(cache)->size_bytes - count_provisional_bytes(cache);
    bool is_wasteful = evicted_bytes > news->cache_limit_bytes / 8;
    bool is_short = news->is_short || (is_wasteful && settled_bytes > news->cache_limit_bytes);
    int64_t room_bytes = store->cache_budget_bytes;
    for (vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        int64_t texels = page->is_shared && news->is_short
                             ? (int64_t)page->texture.width * page->texture.height * 3 / 4
                             : page->laid_texels;
        bool is_sparse = !page->is_provisional && cache->moving.entry_count == 0 &&
                         8 * page->used_texels < texels * (is_short      ? 7
                                                           : is_wasteful ? 4
                                                                         : 0);
        if (!page->is_retired && (is_sparse || page->texture.size_bytes > room_bytes)) {
            vsp_render_store_retire(store, page);
        }
        room_bytes -= page->is_retired ? 0 : page->texture.size_bytes;
    }
}

void vsp_render_cache_sweep(vsp_render_cache *cache, const vsp_engine_news *news) {
    vsp_render_store *store = cache->store;
    if (cache->evictions != news->evictions) {
        cache->evictions = news->evictions;
        vsp_render_clip *clip = NULL;
        for (vsp_clip *source = NULL; (source = next_known(cache, source, &clip));) {
            clip->is_alive = true;
            drop_evicted(store, clip, source);
        }
        for (clip = vsp_render_next_clip(store, NULL); clip; clip = vsp_render_next_clip(store, clip)) {
            if (!clip->is_alive) {
                drop_evicted(store, clip, NULL);
            }
            clip->is_alive = false;
        }
    }
    retire_wasteful_pages(cache, news);
}

void vsp_render_cache_report_losses(vsp_render_cache *cache) {
    vsp_render_store *store = cache->store;
    vsp_engine *engine = store->has_lost_frames ? store->gpu->memory.engine : NULL;
    store->has_lost_frames = false;
    for (vsp_clip *source = NULL; engine && (source = vsp_engine_next_clip(engine, source));) {
        for (const vsp_frame *frame = vsp_clip_pin_cached(source, 0); frame;) {
            if (!vsp_render_cache_can_read(cache, frame) &&
                !vsp_render_find_picture(&store->pictures, frame)) {
                vsp_render_cache_fetch(cache, frame, false);
            }
            frame = next_cached(frame);
        }
    }
}

void vsp_render_cache_purge(vsp_render_cache *cache) {
    vsp_render_store *store = cache->store;
    for (vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        page->is_on_show = page->is_retired;
    }
    for (const vsp_render_entry *entry = vsp_render_table_next(&store->pictures, NULL); entry;
         entry = vsp_render_table_next(&store->pictures, entry)) {
        const vsp_render_picture *picture = (const vsp_render_picture *)entry;
        picture->image.region.page->is_on_show |= picture->references > 0;
    }
    for (vsp_render_page *page = atlas_of(cache)->pages; page; page = page->next) {
        if (!page->is_on_show) {
            vsp_render_store_retire(store, page);
        }
    }
}

void vsp_render_cache_clear(vsp_render_cache *cache) {
    vsp_render_store *store = cache->store;
    for (vsp_render_clip *clip = vsp_render_next_clip(store, NULL); clip;
         clip = vsp_render_next_clip(store, clip)) {
        drop_evicted(store, clip, NULL);
    }
    VSP_ASSERT(cache->moving.entry_count == 0 && cache->unplaced_count == 0);
    vsp_render_table_free(&cache->moving, &store->gpu->allocator);
    vsp_array_free(&store->gpu->allocator, &cache->unplaced);
    *cache = (vsp_render_cache){.store = store};
}
