#include "engine/cache.h"

#include "base/numbers.h"

enum {
    SPARE_SPANS = 8, /* For the whole clip, and for ranges that are no segment. */
    MAX_SPANS = 256,
    SHORT_LOOP_SHARE = 8, /* A loop this many times smaller than the budget is short. */
    DECODER_FRAMES = 7    /* A decoder's buffers and state take about as much as this many cropped frames. */
};

bool vsp_cache_prepare_clip(vsp_clip *clip) {
    if (clip->cache_policy == VSP_CACHE_NEVER) {
        return true;
    }
    int32_t count = VSP_MIN(clip->index.info.segment_count + SPARE_SPANS, MAX_SPANS);
    clip->spans = vsp_allocate_zeroed(clip->engine->heap, VSP_MEMORY_CLIPS, (size_t)count, sizeof(vsp_span));
    clip->span_count = clip->spans ? count : 0;
    return clip->spans != NULL;
}

static void evict(vsp_span *span) {
    vsp_list_remove(&span->in_cache);
    for (int32_t frame = span->first; frame <= span->last; frame++) {
        vsp_store_remove_keeper(span->clip, frame);
    }
    span->clip->engine->budget_epoch++;
}

void vsp_cache_forget_clip(vsp_clip *clip) {
    for (int32_t at = 0; at < clip->span_count; at++) {
        if (vsp_span_is_cached(&clip->spans[at])) {
            evict(&clip->spans[at]);
        }
    }
}

static void evict_unused(vsp_engine *engine, int64_t kept_bytes) {
    VSP_EACH (vsp_span, span, &engine->cached_spans, in_cache) {
        if (engine->reserved_bytes > kept_bytes && span->users == 0) {
            evict(span);
        }
    }
}

void vsp_cache_shrink(vsp_engine *engine, int64_t kept_bytes) {
    evict_unused(engine, kept_bytes);
    VSP_EACH (vsp_span, span, &engine->cached_spans, in_cache) {
        if (engine->reserved_bytes > kept_bytes || kept_bytes == 0) {
            evict(span);
        }
    }
    engine->budget_epoch++;
}

int64_t vsp_cache_obtainable_bytes(vsp_engine *engine) {
    int64_t bytes = engine->budget_bytes - engine->reserved_bytes;
    VSP_EACH (vsp_span, span, &engine->cached_spans, in_cache) {
        for (int32_t frame = span->first; span->users == 0 && frame <= span->last; frame++) {
            const vsp_cell *cell = &span->clip->cells[frame];
            bytes += cell->keepers == 1 ? cell->charge_bytes : 0;
        }
    }
    return bytes;
}

static vsp_span *find_span(vsp_clip *clip, int32_t first, int32_t last) {
    vsp_span *spare = NULL;
    for (int32_t at = 0; at < clip->span_count; at++) {
        vsp_span *span = &clip->spans[at];
        if (!span->clip) {
            spare = span;
            break;
        }
        if (span->first == first && span->last == last) {
            return span;
        }
        spare = span->users == 0 && !vsp_span_is_cached(span) ? span : spare;
    }
    if (spare) {
        *spare = (vsp_span){.clip = clip, .first = first, .last = last};
    }
    return spare;
}

vsp_span *vsp_cache_enter(vsp_clip *clip, const vsp_entry *entry) {
    vsp_span *span = find_span(clip, entry->first, entry->last);
    if (span) {
        vsp_clip_retain(clip);
        span->users++;
        span->is_repeated |= span->was_played || entry->loops != 1;
        span->was_played = true;
        span->refused_epoch = 0;
    }
    return span;
}

void vsp_cache_leave(vsp_span *span) {
    if (!span) {
        return;
    }
    if (--span->users == 0 && vsp_span_is_cached(span)) {
        vsp_engine *engine = span->clip->engine;
        vsp_list_remove(&span->in_cache);
        vsp_list_append(&engine->cached_spans, &span->in_cache);
        engine->budget_epoch++;
    }
    vsp_clip_unreference(span->clip);
}

static bool is_worth_caching(const vsp_span *span, int64_t size_bytes) {
    bool is_short = size_bytes <= span->clip->engine->budget_bytes / SHORT_LOOP_SHARE;
    bool beats_decoders = span->last - span->first < (int64_t)span->users * DECODER_FRAMES;
    return span->clip->cache_policy == VSP_CACHE_ALWAYS ||
           (span->is_repeated && (is_short || beats_decoders));
}

void vsp_cache_consider(vsp_span *span) {
    if (!span || vsp_span_is_cached(span) || span->refused_epoch == span->clip->engine->budget_epoch) {
        return;
    }
    vsp_engine *engine = span->clip->engine;
    int64_t size_bytes = (span->last - span->first + 1) * span->clip->frame_bytes;
    bool is_free = size_bytes <= engine->budget_bytes - engine->reserved_bytes;
    if (!is_worth_caching(span, size_bytes) ||
        (!is_free && size_bytes > vsp_cache_obtainable_bytes(engine))) {
        span->refused_epoch = engine->budget_epoch;
        return;
    }
    /* Its keepers come first, so that frames which it shares with an evicted span stay. */
    for (int32_t frame = span->first; frame <= span->last; frame++) {
        vsp_store_add_keeper(span->clip, frame);
    }
    vsp_list_append(&engine->cached_spans, &span->in_cache);
    evict_unused(engine, engine->budget_bytes);
}

void vsp_cache_reserve(vsp_engine *engine, int64_t change_bytes) {
    engine->reserved_bytes += change_bytes;
    engine->budget_epoch += change_bytes < 0;
    if (change_bytes > 0) {
        evict_unused(engine, engine->budget_bytes);
    }
}
