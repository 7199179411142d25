#include "frames/cache.h"

#include "base/numbers.h"

#define DEFAULT_LIMIT_BYTES (INT64_C(64) << 20)

enum {
    SPARE_RANGES = 8, /* For the whole clip, and for ranges that are no segment. */
    MAX_RANGES = 256,
    SHARING_ROUNDS = 4,
    SHORT_LOOP_SHARE = 8 /* A loop this many times smaller than the limit is short. */
};

static void take_limit(vsp_cache *cache, int64_t budget_bytes) {
    cache->is_default_limit = budget_bytes == 0;
    cache->limit_bytes =
        budget_bytes == 0 ? DEFAULT_LIMIT_BYTES : VSP_CLAMP(budget_bytes, 0, VSP_UNLIMITED_BYTES);
}

void vsp_cache_open(vsp_cache *cache, vsp_store *store, vsp_budget *budget, int64_t budget_bytes) {
    *cache = (vsp_cache){.store = store, .budget = budget};
    take_limit(cache, budget_bytes);
    vsp_list_init(&cache->windows);
    for (int worth = 0; worth < VSP_WORTHS; worth++) {
        vsp_list_init(&cache->ranges[worth]);
    }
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

/* ---- What a range takes ---- */

static void measure(vsp_cached_range *range) {
    const vsp_frame_table *table = vsp_table_of(range->clip);
    if (range->revision == table->revision) {
        return;
    }
    range->revision = table->revision;
    range->known_bytes = range->absent_bytes = range->unknown_count = 0;
    for (const vsp_frame_record *record = &table->records[range->first];
         record <= &table->records[range->last]; record++) {
        range->known_bytes += record->charge_bytes;
        range->absent_bytes += record->cache_references == 0 ? record->charge_bytes : 0;
        range->unknown_count += record->charge_bytes == 0;
    }
}

/* For its frames of unknown size, by the clip's others. */
static int64_t guess_bytes(const vsp_cached_range *range) {
    const vsp_frame_table *table = vsp_table_of(range->clip);
    bool can_guess = range->unknown_count > 0 && table->measured_records > 0;
    return can_guess ? range->unknown_count * (table->measured_bytes / table->measured_records) : 0;
}

/* A guess that is too high would keep out for good a range that fits, so room is asked for half of it. A
 * preload is refused only by what is known. */
static int64_t promised_bytes(const vsp_cached_range *range) {
    return range->is_preloaded || range->users == 0 ? 0 : guess_bytes(range) / 2;
}

static bool is_smaller_than_decoders(const vsp_cached_range *range) {
    int64_t decoders = VSP_MIN(range->users, VSP_MAX(range->phases, 1));
    return decoders > 0 &&
           range->known_bytes + guess_bytes(range) <= decoders * vsp_footprint_bytes(&range->clip->footprint);
}

static int64_t picture_bytes(const vsp_cached_range *range) {
    int64_t count = VSP_MIN(vsp_table_of(range->clip)->pictures, range->users);
    return VSP_MIN(count * range->clip->footprint.picture_bytes, range->known_bytes + promised_bytes(range));
}

/* `sign` is 1 or -1. */
static void count_share(vsp_cache *cache, const vsp_cache_tally *share, int64_t sign) {
    for (int worth = 0; worth < VSP_WORTHS; worth++) {
        cache->tally.bytes[worth] += sign * share->bytes[worth];
    }
    cache->tally.exempt_bytes += sign * share->exempt_bytes;
    cache->tally.picture_bytes += sign * share->picture_bytes;
    cache->tally.promised_bytes += sign * share->promised_bytes;
    cache->store->reserved_bytes += sign * share->promised_bytes;
}

/* Brings its worth up to date, and if it is admitted, its place and its share of the tally. */
static void appraise(vsp_cache *cache, vsp_cached_range *range) {
    measure(range);
    bool is_smaller = is_smaller_than_decoders(range);
    vsp_worth worth = is_smaller && range->moving_users > 0     ? VSP_WORTH_MEMORY
                      : range->users > 0 || range->is_preloaded ? VSP_WORTH_TIME
                                                                : VSP_WORTH_NOTHING;
    int64_t size_bytes = range->known_bytes + promised_bytes(range);
    vsp_cache_tally share = {.exempt_bytes = is_smaller && cache->is_default_limit ? size_bytes : 0,
                             .picture_bytes = worth == VSP_WORTH_MEMORY ? picture_bytes(range) : 0,
                             .promised_bytes = promised_bytes(range)};
    share.bytes[worth] = size_bytes;
    if (vsp_range_is_cached(range)) {
        count_share(cache, &range->share, -1);
        count_share(cache, &share, 1);
    }
    if (vsp_range_is_cached(range) && worth != range->worth) {
        vsp_list_remove(&range->in_cache);
        vsp_list_append(&cache->ranges[worth], &range->in_cache);
    }
    range->worth = worth;
    range->share = share;
}

/* ---- Eviction ---- */

void vsp_cache_evict(vsp_cache *cache, vsp_cached_range *range) {
    vsp_list_remove(&range->in_cache);
    count_share(cache, &range->share, -1);
    range->is_preloaded = false;
    for (int32_t frame = range->first; frame <= range->last; frame++) {
        vsp_store_drop_cache_reference(range->clip, frame);
    }
}

void vsp_cache_forget_clip(vsp_cache *cache, vsp_clip *clip) {
    const vsp_frame_table *table = vsp_table_of(clip);
    for (int32_t at = 0; at < table->range_count; at++) {
        if (vsp_range_is_cached(&table->ranges[at])) {
            vsp_cache_evict(cache, &table->ranges[at]);
        }
    }
}

/* Of two ranges that are used, which gives way first: one that is still filling, and a preloaded one last.
 * Between equals it is the second, which came later. */
static vsp_cached_range *pick_weaker(vsp_cached_range *first, vsp_cached_range *second) {
    if (!first || (first->unknown_count > 0) != (second->unknown_count > 0)) {
        return first && first->unknown_count > 0 ? first : second;
    }
    return second->is_preloaded && !first->is_preloaded ? first : second;
}

vsp_cached_range *vsp_cache_next_to_go(const vsp_cache *cache, vsp_worth worth) {
    vsp_cached_range *next = NULL;
    VSP_EACH (vsp_cached_range, range, &cache->ranges[worth], in_cache) {
        if (worth == VSP_WORTH_NOTHING) {
            return range;
        }
        next = pick_weaker(next, range);
    }
    return next;
}

void vsp_cache_purge(vsp_cache *cache) {
    for (int worth = 0; worth < VSP_WORTHS; worth++) {
        VSP_EACH (vsp_cached_range, range, &cache->ranges[worth], in_cache) {
            vsp_cache_evict(cache, range);
        }
    }
}

/* Negative if it has too much. */
static int64_t room_in_limit(const vsp_cache *cache) {
    return cache->limit_bytes - cache->store->reserved_bytes + cache->tally.exempt_bytes;
}

static vsp_cached_range *find_over_limit(const vsp_cache *cache) {
    vsp_cached_range *next = room_in_limit(cache) < 0 ? vsp_cache_next_to_go(cache, VSP_WORTH_NOTHING) : NULL;
    /* Windows shrink by themselves, so only unused ranges are evicted for their sake. */
    if (next || room_in_limit(cache) + cache->window_bytes >= 0) {
        return next;
    }
    for (int worth = VSP_WORTH_MEMORY; worth >= VSP_WORTH_TIME; worth--) {
        VSP_EACH (vsp_cached_range, range, &cache->ranges[worth], in_cache) {
            next = range->share.exempt_bytes == 0 ? pick_weaker(next, range) : next;
        }
    }
    return next;
}

static void keep_to_limit(vsp_cache *cache) {
    for (vsp_cached_range *range = find_over_limit(cache); range; range = find_over_limit(cache)) {
        vsp_cache_evict(cache, range);
    }
}

static bool is_worth_caching(const vsp_cache *cache, const vsp_cached_range *range) {
    bool is_short = range->known_bytes + guess_bytes(range) <= cache->limit_bytes / SHORT_LOOP_SHARE;
    return range->clip->cache_policy == VSP_CACHE_ALWAYS ||
           (range->is_repeated && (is_short || is_smaller_than_decoders(range)));
}

void vsp_cache_review(vsp_cache *cache, const vsp_clip *clip) {
    const vsp_frame_table *table = vsp_table_of(clip);
    for (int32_t at = 0; at < table->range_count && table->ranges[at].clip; at++) {
        vsp_cached_range *range = &table->ranges[at];
        if (!vsp_range_is_cached(range)) {
            continue;
        }
        appraise(cache, range);
        if (range->unknown_count > 0 && range->users > 0 && !range->is_preloaded &&
            !is_worth_caching(cache, range)) {
            vsp_cache_evict(cache, range);
        }
    }
    keep_to_limit(cache);
}

void vsp_cache_set_limit(vsp_cache *cache, int64_t budget_bytes) {
    take_limit(cache, budget_bytes);
    if (cache->limit_bytes == 0) {
        vsp_cache_purge(cache);
    }
    for (int worth = 0; worth < VSP_WORTHS; worth++) {
        VSP_EACH (vsp_cached_range, range, &cache->ranges[worth], in_cache) {
            appraise(cache, range);
        }
    }
    vsp_cache_update(cache);
}

/* ---- Admission ---- */

vsp_cached_range *vsp_cache_find_range(vsp_clip *clip, int32_t first, int32_t last) {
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
    vsp_cached_range *range = vsp_cache_find_range(clip, entry->first, entry->last);
    if (range) {
        vsp_clip_reference(clip);
        range->users++;
        range->is_repeated |= range->was_played || entry->loops != 1;
        range->was_played = true;
    }
    return range;
}

void vsp_cache_leave(vsp_cache *cache, vsp_cached_range *range) {
    if (!range) {
        return;
    }
    VSP_ASSERT(range->users > 0);
    range->users--;
    range->phases = VSP_MIN(range->phases, range->users);
    if (vsp_range_is_cached(range)) {
        appraise(cache, range);
    }
    vsp_clip_unreference(range->clip);
}

void vsp_range_note_phase(vsp_cached_range *range, int32_t frame, int64_t now_ns) {
    uint64_t bits = (now_ns == range->due_ns ? range->due_bits : 0) | UINT64_C(1) << frame % 64;
    range->due_ns = now_ns;
    if (bits != range->due_bits) {
        range->due_bits = bits;
        int32_t count = 0;
        for (; bits != 0; bits &= bits - 1) {
            count++;
        }
        range->phases = VSP_MIN(VSP_MAX(range->phases, count), range->users);
    }
}

int64_t vsp_cache_room_for_decoders(const vsp_cache *cache) {
    int64_t kept_bytes = VSP_MIN(cache->tally.bytes[VSP_WORTH_MEMORY], cache->store->reserved_bytes);
    return vsp_budget_greatest_room(cache->budget) - kept_bytes + cache->tally.picture_bytes;
}

/* Unused ranges give way to it, and so do windows, down to half of the cache. If it saves memory, so does all
 * else but one decoder and the pictures that it does not replace. */
static bool may_fit(const vsp_cache *cache, const vsp_cached_range *range) {
    const vsp_budget *budget = cache->budget;
    int64_t size_bytes = VSP_MAX(range->absent_bytes + range->share.promised_bytes, 1);
    int64_t squeezed_bytes = cache->window_bytes - VSP_MIN(cache->limit_bytes, budget->limit_bytes) / 2;
    int64_t yielding_bytes = cache->tally.bytes[VSP_WORTH_NOTHING] + VSP_MAX(squeezed_bytes, 0);
    bool is_exempt = cache->is_default_limit && is_smaller_than_decoders(range);
    if (!is_exempt && size_bytes > room_in_limit(cache) + yielding_bytes) {
        return false;
    }
    int64_t decoder_bytes =
        VSP_MAX(budget->largest_decoder_bytes, vsp_footprint_bytes(&range->clip->footprint));
    if (range->worth == VSP_WORTH_MEMORY) {
        return range->share.bytes[VSP_WORTH_MEMORY] + decoder_bytes <=
               vsp_cache_room_for_decoders(cache) - cache->tally.picture_bytes + range->share.picture_bytes;
    }
    /* The game has asked for a preload, so that needs no margin. */
    return size_bytes <=
           yielding_bytes + (range->is_preloaded ? vsp_budget_room(budget) : vsp_budget_spare_room(budget));
}

static void admit(vsp_cache *cache, vsp_cached_range *range) {
    /* Its cache references come first, so that frames which it shares with an evicted range stay. */
    for (int32_t frame = range->first; frame <= range->last; frame++) {
        vsp_store_add_cache_reference(range->clip, frame);
    }
    vsp_list_append(&cache->ranges[range->worth], &range->in_cache);
    count_share(cache, &range->share, 1);
    keep_to_limit(cache);
}

void vsp_cache_consider(vsp_cache *cache, vsp_cached_range *range) {
    bool is_cached = vsp_range_is_cached(range);
    if (!is_cached && (range->moving_users == 0 ||
                       !(range->is_repeated || range->clip->cache_policy == VSP_CACHE_ALWAYS))) {
        return;
    }
    appraise(cache, range);
    if (!is_cached && is_worth_caching(cache, range) && may_fit(cache, range)) {
        admit(cache, range);
    }
}

bool vsp_cache_preload(vsp_cache *cache, vsp_cached_range *range) {
    range->is_preloaded = true;
    appraise(cache, range);
    if (!vsp_range_is_cached(range) && may_fit(cache, range)) {
        admit(cache, range);
    }
    range->is_preloaded = vsp_range_is_cached(range);
    return range->is_preloaded;
}

/* ---- Windows ---- */

/* Within both budgets, once unused ranges have given way. */
static int64_t room_for_windows(const vsp_cache *cache) {
    int64_t spare_bytes = vsp_budget_spare_room(cache->budget);
    return VSP_MIN(room_in_limit(cache), spare_bytes) + cache->tally.bytes[VSP_WORTH_NOTHING];
}

/* Windows share equally, and what the small ones leave goes to the others. */
static void share_among_windows(vsp_cache *cache) {
    int64_t total_bytes = cache->window_bytes + room_for_windows(cache);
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
    cache->window_share_bytes = share_bytes;
}

void vsp_cache_update(vsp_cache *cache) {
    keep_to_limit(cache);
    share_among_windows(cache);
}

static int32_t count_affordable_frames(const vsp_cache *cache, const vsp_window *window) {
    int64_t size_bytes = VSP_MIN(cache->window_share_bytes, window->asked_frames * window->unit_bytes);
    if (size_bytes > window->size_bytes) { /* Others may have yet to shrink. */
        int64_t room_bytes = room_for_windows(cache);
        size_bytes = VSP_MIN(size_bytes, window->size_bytes + VSP_MAX(room_bytes, 0));
    }
    int32_t frames = (int32_t)VSP_MAX(size_bytes / window->unit_bytes, 1);
    /* Chunks of one size need no more decodes than full ones and a remainder. */
    int32_t chunks = (window->asked_frames + frames - 1) / frames;
    return (window->asked_frames + chunks - 1) / chunks;
}

void vsp_cache_fit_window(vsp_cache *cache, vsp_window *window, int32_t asked_frames, int64_t unit_bytes) {
    if (asked_frames != window->asked_frames || unit_bytes != window->unit_bytes) {
        window->asked_frames = asked_frames;
        window->unit_bytes = unit_bytes;
        vsp_list_remove(&window->in_cache);
        if (unit_bytes > 0) {
            vsp_list_append(&cache->windows, &window->in_cache);
            share_among_windows(cache);
        }
    }
    int32_t frames = unit_bytes > 0 ? count_affordable_frames(cache, window) : asked_frames;
    window->chunk_frames = frames > 1 ? frames : 0;
    int64_t change_bytes = window->chunk_frames * unit_bytes - window->size_bytes;
    window->size_bytes += change_bytes;
    cache->window_bytes += change_bytes;
    cache->store->reserved_bytes += change_bytes;
    if (change_bytes > 0) {
        keep_to_limit(cache);
    }
}
