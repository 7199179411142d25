#include "engine/engine.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "engine/cache.h"
#include "engine/lease.h"
#include "engine/player.h"
#include "engine/workers.h"

#define MEBIBYTE (INT64_C(1) << 20)
#define STRINGIFY(text) #text
#define VERSION_TEXT(major, minor, patch) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(patch)

enum {
    MAX_WORKERS = 256
};

const char *vsp_version(void) {
    return VERSION_TEXT(VSP_VERSION_MAJOR, VSP_VERSION_MINOR, VSP_VERSION_PATCH);
}

void vsp_engine_lock(vsp_engine *engine) {
    vsp_mutex_lock(&engine->mutex);
}

static void move_all(vsp_link *from, vsp_link *to) {
    vsp_list_init(to);
    while (!vsp_list_is_empty(from)) {
        vsp_link *link = from->next;
        vsp_list_remove(link);
        vsp_list_append(to, link);
    }
}

void vsp_engine_unlock(vsp_engine *engine) {
    vsp_link leases;
    vsp_link clips;
    move_all(&engine->dead_leases, &leases);
    move_all(&engine->dead_clips, &clips);
    bool should_wake = vsp_workers_take_news(engine);
    vsp_mutex_unlock(&engine->mutex);

    if (should_wake) {
        vsp_workers_wake(engine);
    }
    VSP_EACH (vsp_lease, lease, &leases, in_engine) {
        vsp_lease_free(engine, lease);
    }
    VSP_EACH (vsp_clip, clip, &clips, in_engine) {
        vsp_clip_free(clip);
    }
}

static bool check_options(const vsp_engine_options *options, vsp_error *error) {
    if (options->workers < VSP_NO_WORKERS || options->workers > MAX_WORKERS) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "workers is %d; give 0 to %d, or VSP_NO_WORKERS",
                        options->workers, MAX_WORKERS);
    }
    if (options->workers == VSP_NO_WORKERS && options->request_job) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "with request_job, workers counts the jobs; give 0 or more");
    }
    if (options->max_file_bytes < 0 || options->max_dimension < 0 || options->max_frames < 0 ||
        options->max_nesting < 0 || options->max_metadata_bytes < 0 || options->decode_budget_ns < 0) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "a limit or decode_budget_ns is negative; 0 gives the default");
    }
    if (options->allocator && (!options->allocator->allocate || !options->allocator->release)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the allocator needs both allocate and release");
    }
    return true;
}

static int64_t or_default(int64_t value, int64_t fallback) {
    return value != 0 ? value : fallback;
}

static int64_t resolve_budget(int64_t budget_bytes) {
    return VSP_MAX(or_default(budget_bytes, 64 * MEBIBYTE), 0);
}

static void apply_options(vsp_engine *engine, const vsp_engine_options *options) {
    engine->options = *options;
    engine->options.allocator = vsp_heap_allocator(engine->heap);
    int32_t spare_cores = vsp_core_count() - 1;
    engine->options.workers = (int32_t)or_default(options->workers, VSP_CLAMP(spare_cores, 2, 8));
    engine->options.decode_budget_ns = or_default(options->decode_budget_ns, 4 * VSP_NS_PER_MS);
    engine->budget_bytes = resolve_budget(options->cache_budget_bytes);
    engine->limits = (vsp_limits){
        .max_file_bytes = or_default(options->max_file_bytes, 512 * MEBIBYTE),
        .max_dimension = (int32_t)or_default(options->max_dimension, 8192),
        .max_frames = (int32_t)or_default(options->max_frames, 250000),
        .max_nesting = (int32_t)or_default(options->max_nesting, 16),
        .max_metadata_bytes = (int32_t)or_default(options->max_metadata_bytes, MEBIBYTE),
    };
}

static void init_state(vsp_engine *engine) {
    vsp_link *lists[] = {&engine->players,      &engine->active_playheads, &engine->clips,
                         &engine->spare_frames, &engine->cached_spans,     &engine->hungry_demands,
                         &engine->leases,       &engine->shared_steps,     &engine->dead_leases,
                         &engine->dead_clips};
    for (size_t at = 0; at < sizeof lists / sizeof(vsp_link *); at++) {
        vsp_list_init(lists[at]);
    }
    vsp_mutex_init(&engine->mutex);
    vsp_condition_init(&engine->work_arrived);
    vsp_condition_init(&engine->frame_resolved);
    vsp_rate_set(&engine->time_scale, 1);
    engine->budget_epoch = 1;
}

vsp_engine *vsp_engine_create(const vsp_engine_options *options, vsp_error *error) {
    vsp_engine_options whole;
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_engine_options", error) ||
        !check_options(&whole, error)) {
        return NULL;
    }
    vsp_heap *heap = vsp_heap_create(whole.allocator);
    vsp_engine *engine = heap ? vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *engine) : NULL;
    if (!engine) {
        vsp_heap_destroy(heap);
        (void)VSP_FAIL_MEMORY(error, "the engine");
        return NULL;
    }
    engine->heap = heap;
    apply_options(engine, &whole);
    init_state(engine);
    if (!vsp_workers_start(engine, error)) {
        vsp_engine_destroy(engine);
        return NULL;
    }
    return engine;
}

void vsp_engine_destroy(vsp_engine *engine) {
    if (!engine) {
        return;
    }
    vsp_workers_stop(engine);
    VSP_EACH (vsp_player, player, &engine->players, in_engine) {
        vsp_player_destroy(player);
    }
    vsp_observers_close(engine);
    vsp_engine_lock(engine);
    VSP_EACH (vsp_clip, clip, &engine->clips, in_engine) {
        vsp_clip_retire(clip);
    }
    vsp_engine_unlock(engine);

    vsp_store_close(engine);
    vsp_condition_destroy(&engine->frame_resolved);
    vsp_condition_destroy(&engine->work_arrived);
    vsp_mutex_destroy(&engine->mutex);
    vsp_heap *heap = engine->heap;
    vsp_free(heap, engine->spare_slots);
    vsp_free(heap, engine);
    vsp_heap_destroy(heap);
}

void vsp_engine_set_cache_budget(vsp_engine *engine, int64_t budget_bytes) {
    if (!engine) {
        return;
    }
    vsp_engine_lock(engine);
    engine->budget_bytes = resolve_budget(budget_bytes);
    /* Reverse play hands its share back, and asks again once the cache is within the budget. */
    VSP_EACH (vsp_playhead, playhead, &engine->active_playheads, in_active) {
        vsp_playhead_return_window(playhead);
    }
    vsp_cache_shrink(engine, engine->budget_bytes);
    VSP_EACH (vsp_playhead, playhead, &engine->active_playheads, in_active) {
        vsp_playhead_plan(playhead);
        vsp_playhead_trim_window(playhead);
    }
    vsp_engine_unlock(engine);
}

void vsp_engine_purge(vsp_engine *engine) {
    if (!engine) {
        return;
    }
    vsp_engine_lock(engine);
    vsp_cache_shrink(engine, 0);
    vsp_leases_retire_idle(engine, 0);
    VSP_EACH (vsp_clip, clip, &engine->clips, in_engine) {
        vsp_pool_trim(&clip->pool);
    }
    vsp_engine_unlock(engine);
}

void vsp_engine_get_stats(vsp_engine *engine, vsp_stats *stats) {
    vsp_stats whole = {0};
    if (engine) {
        vsp_engine_lock(engine);
        whole = engine->stats;
        vsp_engine_unlock(engine);
        whole.allocations = vsp_heap_allocations(engine->heap);
        whole.clip_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_CLIPS);
        whole.frame_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_FRAMES);
        whole.cache_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_CACHE);
        whole.other_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_OTHER);
    }
    vsp_sized_write(stats, &whole, sizeof whole);
}

const vsp_allocator *vsp_engine_get_allocator(const vsp_engine *engine) {
    return engine ? engine->options.allocator : NULL;
}
