#include "frames/cache.h"

#include "base/numbers.h"

enum {
    SPARE_RANGES = 8, /* For the whole clip, and for ranges that are no segment. */
    MAX_RANGES = 256,
    SHORT_LOOP_SHARE = 8, /* A loop this many times smaller than the budget is short. */
    DECODER_FRAMES = 7    /* A decoder's buffers and state take about as much as this many cropped frames. */
};

void vsp_cache_open(vsp_cache *cache, vsp_store *store, int64_t budget_bytes) {
    *cache = (vsp_cache){.store = store, .budget_bytes = budget_bytes};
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

static void evict_unused(vsp_cache *cache, int64_t kept_bytes) {
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        if (cache->store->reserved_bytes > kept_bytes && range->users == 0) {
            evict(cache, range);
        }
    }
}

void vsp_cache_shrink(vsp_cache *cache, int64_t kept_bytes) {
    evict_unused(cache, kept_bytes);
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        if (cache->store->reserved_bytes > kept_bytes || kept_bytes == 0) {
            evict(cache, range);
        }
    }
    cache->store->epoch++;
}

int64_t vsp_cache_obtainable_bytes(vsp_cache *cache) {
    int64_t bytes = cache->budget_bytes - cache->store->reserved_bytes;
    VSP_EACH (vsp_cached_range, range, &cache->ranges, in_cache) {
        for (int32_t frame = range->first; range->users == 0 && frame <= range->last; frame++) {
            const vsp_frame_record *record = vsp_record_of(range->clip, frame);
            bytes += record->cache_references == 1 ? record->charge_bytes : 0;
        }
    }
    return bytes;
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
        vsp_clip_retain(clip);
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
    bool is_short = size_bytes <= cache->budget_bytes / SHORT_LOOP_SHARE;
    bool beats_decoders = range->last - range->first < (int64_t)range->users * DECODER_FRAMES;
    return range->clip->cache_policy == VSP_CACHE_ALWAYS ||
           (range->is_repeated && (is_short || beats_decoders));
}

void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range) {
    if (!range || vsp_range_is_cached(range) || range->refused_epoch == cache->store->epoch) {
        return;
    }
    int64_t size_bytes = (range->last - range->first + 1) * range->clip->frame_bytes;
    bool is_free = size_bytes <= cache->budget_bytes - cache->store->reserved_bytes;
    if (!is_worth_caching(cache, range, size_bytes) ||
        (!is_free && size_bytes > vsp_cache_obtainable_bytes(cache))) {
        range->refused_epoch = cache->store->epoch;
        return;
    }
    /* Its cache references come first, so that frames which it shares with an evicted range stay. */
    for (int32_t frame = range->first; frame <= range->last; frame++) {
        vsp_store_add_cache_reference(range->clip, frame);
    }
    vsp_list_append(&cache->ranges, &range->in_cache);
    evict_unused(cache, cache->budget_bytes);
}

void vsp_cache_reserve(vsp_cache *cache, int64_t change_bytes) {
    cache->store->reserved_bytes += change_bytes;
    cache->store->epoch += change_bytes < 0;
    if (change_bytes > 0) {
        evict_unused(cache, cache->budget_bytes);
    }
}
