#include "frames/cache.h"

#include "base/numbers.h"

enum {
    SPARE_RANGES = 8, /* For the whole clip, and for ranges that are no segment. */
    MAX_RANGES = 256,
    SHARING_ROUNDS = 4,
    SHORT_LOOP_SHARE = 8, /* A loop this many times smaller than the budget is short. */
    DECODER_FRAMES = 7    /* A decoder's buffers and state take about as much as this many cropped frames. */
};

void vsp_cache_open(vsp_cache *cache, vsp_store *store, vsp_budget *budget, int64_t limit_bytes) {
    *cache = (vsp_cache){.store = store, .budget = budget, .limit_bytes = limit_bytes};
    vsp_list_init(&cache->windows);
    vsp_list_init(&cache->ranges);
}

bool vsp_cache_prepare_clip(const vsp_cache *cache, vsp_clip *clip) {
    vsp_frame_table *table = vsp_table_of(clip);
    if (clip->cache_policy == VSP_CACHE_NEVER) {
        return true;
    }
    int32_t count = VSP_MIN(clip->index.info.segment_count + SPARE_RANGES, MAX_RANGES);
    table->ranges =
        vsp_allocate_zeroed(cache->store->heap, VSP_MEMORY_CLIPS, (size_t)count, sizeof(vsp_cached_range));
    table->range_count = table->ranges ? count : 0;
    return table->ranges != NULL;
}

static void evict(vsp_cache *cache, vsp_cached_range *range) {
    vsp_list_remove(&range->in_cache);
    range->is_preloaded = false;
    for (int32_t frame = range->first; frame <= range->last; frame++) {
        vsp_store_drop_cache_reference(range->clip, frame);
    }
    cache->store->epoch++;
}

void vsp_cache_forget_clip(vsp_cache *cache, vsp_clip *clip) {
    const vsp_frame_table *table = vsp_table_of(clip);
    for (int32_t at = 0; at < table->range_count; at++) {
        if (vsp_range_is_cached(&table->ranges[at])) {
            evict(cache, &table->ranges[at]);
        }
    }
}

static vsp_worth worth_of(const vsp_cached_range *range) {
    if (range->last - range->first < (int64_t)range->users * DECODER_FRAMES) {
        return VSP_WORTH_MEMORY;
    }
    return range->users > 0 || range->is_preloaded ? VSP_WORTH_TIME : VSP_WORTH_UNUSED;
}

static void evict_unused(vsp_cache *cache, int64_t kept_bytes) {
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        if (cache->store->reserved_bytes > kept_bytes && worth_of(range) == VSP_WORTH_UNUSED) {
            evict(cache, range);
        }
    }
}

void vsp_cache_shrink(vsp_cache *cache, int64_t kept_bytes) {
    evict_unused(cache, kept_bytes + cache->window_bytes);
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        if (cache->store->reserved_bytes > kept_bytes + cache->window_bytes || kept_bytes == 0) {
            evict(cache, range);
        }
    }
    cache->store->epoch++;
}

void vsp_cache_give_way(vsp_cache *cache, int64_t room_bytes, vsp_worth worth) {
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        if (worth_of(range) <= worth && vsp_budget_room(cache->budget) < room_bytes) {
            evict(cache, range);
        }
    }
}

/* Within both budgets. Negative if it has too much. */
static int64_t count_free_bytes(const vsp_cache *cache) {
    int64_t spare_bytes = vsp_budget_spare_room(cache->budget);
    return VSP_MIN(cache->limit_bytes - cache->store->reserved_bytes, spare_bytes);
}

static int64_t count_unused_bytes(const vsp_cache *cache) {
    int64_t bytes = 0;
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        for (int32_t frame = range->first; worth_of(range) == VSP_WORTH_UNUSED && frame <= range->last;
             frame++) {
            const vsp_frame_record *record = vsp_record_of(range->clip, frame);
            bytes += record->cache_references == 1 ? record->charge_bytes : 0;
        }
    }
    return bytes;
}

/* After reserving more. */
static void pay_with_unused(vsp_cache *cache) {
    evict_unused(cache, cache->store->reserved_bytes + count_free_bytes(cache));
}

static vsp_cached_range *find_range(vsp_clip *clip, int32_t first, int32_t last) {
    const vsp_frame_table *table = vsp_table_of(clip);
    vsp_cached_range *spare = NULL;
    for (int32_t at = 0; at < table->range_count; at++) {
        vsp_cached_range *range = &table->ranges[at];
        if (!range->clip) {
            spare = range;
            break;
        }
        if (range->first == first && range->last == last) {
            return range;
        }
        spare = range->users == 0 && !vsp_range_is_cached(range) ? range : spare;
    }
    if (spare) {
        *spare = (vsp_cached_range){.clip = clip, .first = first, .last = last};
    }
    return spare;
}

vsp_cached_range *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry) {
    vsp_cached_range *range = find_range(clip, entry->first, entry->last);
    if (range) {
        vsp_clip_reference(clip);
        range->users++;
        range->is_repeated |= range->was_played || entry->loops != 1;
        range->was_played = true;
        range->refused_epoch = 0;
    }
    return range;
}

void vsp_cache_leave(vsp_cache *cache, vsp_cached_range *range) {
    if (!range) {
        return;
    }
    VSP_ASSERT(range->users > 0);
    if (--range->users == 0 && vsp_range_is_cached(range)) {
        vsp_list_remove(&range->in_cache);
        vsp_list_append(&cache->ranges, &range->in_cache);
        cache->store->epoch++;
    }
    vsp_clip_unreference(range->clip);
}

static bool is_worth_caching(const vsp_cache *cache, const vsp_cached_range *range, int64_t size_bytes) {
    bool is_short = size_bytes <= cache->limit_bytes / SHORT_LOOP_SHARE;
    return range->clip->cache_policy == VSP_CACHE_ALWAYS ||
           (range->is_repeated && (is_short || worth_of(range) == VSP_WORTH_MEMORY));
}

/* Unused ranges give way to it, and so do windows, down to half of the cache. So do decoders, down to half of
 * the memory budget, if it takes their place. */
static bool has_room_for(const vsp_cache *cache, const vsp_cached_range *range, int64_t size_bytes) {
    const vsp_budget *budget = cache->budget;
    int64_t free_bytes = count_free_bytes(cache);
    if (worth_of(range) == VSP_WORTH_MEMORY && free_bytes < size_bytes) {
        int64_t kept_bytes = VSP_MAX(vsp_footprint_bytes(&range->clip->footprint), budget->limit_bytes / 2);
        int64_t most_bytes = VSP_MIN(cache->limit_bytes, vsp_budget_greatest_room(budget) - kept_bytes);
        free_bytes = VSP_MAX(free_bytes, most_bytes - cache->store->reserved_bytes);
    }
    int64_t squeezed_bytes = cache->window_bytes - VSP_MIN(cache->limit_bytes, budget->limit_bytes) / 2;
    free_bytes += VSP_MAX(squeezed_bytes, 0);
    return size_bytes <= free_bytes || size_bytes <= free_bytes + count_unused_bytes(cache);
}

static void admit(vsp_cache *cache, vsp_cached_range *range) {
    /* Its cache references come first, so that frames which it shares with an evicted range stay. */
    for (int32_t frame = range->first; frame <= range->last; frame++) {
        vsp_store_add_cache_reference(range->clip, frame);
    }
    vsp_list_append(&cache->ranges, &range->in_cache);
    pay_with_unused(cache);
    cache->store->epoch++;
}

void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range) {
    if (!range || vsp_range_is_cached(range) || range->refused_epoch == cache->store->epoch) {
        return;
    }
    int64_t size_bytes = (range->last - range->first + 1) * range->clip->frame_bytes;
    if (!is_worth_caching(cache, range, size_bytes) || !has_room_for(cache, range, size_bytes)) {
        range->refused_epoch = cache->store->epoch;
        return;
    }
    admit(cache, range);
}

vsp_cached_range *vsp_cache_preload(vsp_cache *cache, vsp_clip *clip, int32_t first, int32_t last,
                                    bool *is_new) {
    vsp_cached_range *range = find_range(clip, first, last);
    if (range && !vsp_range_is_cached(range) &&
        has_room_for(cache, range, (last - first + 1) * clip->frame_bytes)) {
        admit(cache, range);
    }
    if (!vsp_range_is_cached(range)) {
        return NULL;
    }
    *is_new = !range->is_preloaded;
    range->is_preloaded = true;
    return range;
}

/* Windows share equally, and what the small ones leave goes to the others. */
static int64_t find_window_share(const vsp_cache *cache) {
    int64_t total_bytes = cache->window_bytes + count_free_bytes(cache) + count_unused_bytes(cache);
    int64_t share_bytes = 0;
    for (int round = 0; round < SHARING_ROUNDS; round++) {
        int64_t left_bytes = total_bytes;
        int32_t others = 0;
        VSP_EACH (const vsp_window, window, &cache->windows, in_cache) {
            int64_t asked_bytes = window->asked_frames * window->unit_bytes;
            left_bytes -= asked_bytes <= share_bytes ? asked_bytes : 0;
            others += asked_bytes > share_bytes;
        }
        share_bytes = others > 0 ? left_bytes / others : share_bytes;
    }
    return share_bytes;
}

static int32_t count_affordable_frames(vsp_cache *cache, const vsp_window *window) {
    if (cache->share_epoch != cache->store->epoch) {
        cache->share_epoch = cache->store->epoch;
        cache->window_share_bytes = find_window_share(cache);
    }
    int64_t size_bytes = VSP_MIN(cache->window_share_bytes, window->asked_frames * window->unit_bytes);
    if (size_bytes > window->size_bytes) { /* Others may have yet to shrink. */
        int64_t obtainable_bytes = count_free_bytes(cache) + count_unused_bytes(cache);
        size_bytes = VSP_MIN(size_bytes, window->size_bytes + VSP_MAX(obtainable_bytes, 0));
    }
    int32_t frames = (int32_t)VSP_MAX(size_bytes / window->unit_bytes, 1);
    /* Chunks of one size need no more decodes than full ones and a remainder. */
    int32_t chunks = (window->asked_frames + frames - 1) / frames;
    return (window->asked_frames + chunks - 1) / chunks;
}

void vsp_cache_fit_window(vsp_cache *cache, vsp_window *window, int32_t asked_frames, int64_t unit_bytes) {
    vsp_store *store = cache->store;
    bool asks_the_same = asked_frames == window->asked_frames && unit_bytes == window->unit_bytes;
    if (asks_the_same && (unit_bytes == 0 || window->epoch == store->epoch)) {
        return;
    }
    store->epoch += !asks_the_same && (unit_bytes > 0 || window->unit_bytes > 0);
    window->asked_frames = asked_frames;
    window->unit_bytes = unit_bytes;
    vsp_list_remove(&window->in_cache);
    if (unit_bytes > 0) {
        vsp_list_append(&cache->windows, &window->in_cache);
    }
    int32_t frames = unit_bytes > 0 ? count_affordable_frames(cache, window) : asked_frames;
    window->chunk_frames = frames > 1 ? frames : 0;
    int64_t change_bytes = window->chunk_frames * unit_bytes - window->size_bytes;
    window->size_bytes += change_bytes;
    cache->window_bytes += change_bytes;
    store->reserved_bytes += change_bytes;
    store->epoch += change_bytes < 0;
    if (change_bytes > 0) {
        pay_with_unused(cache);
    }
    window->epoch = store->epoch;
}
