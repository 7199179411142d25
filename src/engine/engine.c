#include "engine/engine.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "player/cache_share.h"
#include "player/look_ahead.h"

#define MEBIBYTE (INT64_C(1) << 20)
#define STRINGIFY(text) #text
#define VERSION_TEXT(major, minor, patch) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(patch)

enum {
    MAX_WORKERS = 256
};

const char *vsp_version(void) {
    return VERSION_TEXT(VSP_VERSION_MAJOR, VSP_VERSION_MINOR, VSP_VERSION_PATCH);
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
    bool can_share = options->request_job || vsp_threads_available();
    engine->options.workers =
        (int32_t)or_default(options->workers, can_share ? VSP_CLAMP(spare_cores, 2, 8) : VSP_NO_WORKERS);
    engine->options.decode_budget_ns = or_default(options->decode_budget_ns, 4 * VSP_NS_PER_MS);
    engine->limits = (vsp_limits){
        .max_file_bytes = or_default(options->max_file_bytes, 512 * MEBIBYTE),
        .max_dimension = (int32_t)or_default(options->max_dimension, 8192),
        .max_frames = (int32_t)or_default(options->max_frames, 250000),
        .max_nesting = (int32_t)or_default(options->max_nesting, 16),
        .max_metadata_bytes = (int32_t)or_default(options->max_metadata_bytes, MEBIBYTE),
    };
}

static void join_parts(vsp_engine *engine) {
    vsp_mutex_init(&engine->lock.mutex);
    engine->clips.lock = &engine->lock;
    vsp_list_init(&engine->clips.living);
    vsp_list_init(&engine->clips.dead);
    vsp_store_open(&engine->store, engine->heap, &engine->lock);
    vsp_cache_open(&engine->cache, &engine->store, resolve_budget(engine->options.cache_budget_bytes));
    vsp_scheduler_open(&engine->scheduler, &engine->store);
    engine->workers = (vsp_workers){.lock = &engine->lock,
                                    .heap = engine->heap,
                                    .scheduler = &engine->scheduler,
                                    .cache = &engine->cache,
                                    .clips = &engine->clips,
                                    .count = engine->options.workers,
                                    .request_job = engine->options.request_job,
                                    .user = engine->options.user,
                                    .engine = engine};
    vsp_roster_open(&engine->roster, &engine->workers);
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
    join_parts(engine);
    if (!vsp_workers_start(&engine->workers, error)) {
        vsp_engine_destroy(engine);
        return NULL;
    }
    return engine;
}

/* A clip's `release` may release or open any other clip. So none is freed until all have been given back. */
static void close_clips(vsp_engine *engine) {
    vsp_link closed;
    vsp_list_init(&closed);
    vsp_lock_acquire(&engine->lock);
    vsp_store_crop_for_cache(&engine->store);
    do {
        vsp_clip *clip =
            vsp_list_owner(&engine->clips.living, engine->clips.living.next, offsetof(vsp_clip, in_list));
        if (clip) {
            vsp_list_remove(&vsp_clip_retain(clip)->in_list);
            vsp_list_append(&closed, &clip->in_list);
        }
        vsp_workers_unlock_and_tidy(&engine->workers);
        if (clip) {
            vsp_clip_give_back(clip, engine->heap);
        }
        vsp_lock_acquire(&engine->lock);
    } while (!vsp_list_is_empty(&engine->clips.living));
    VSP_EACH (vsp_clip, clip, &closed, in_list) {
        vsp_clip_bury(clip);
    }
    vsp_workers_unlock_and_tidy(&engine->workers);
}

void vsp_engine_destroy(vsp_engine *engine) {
    if (!engine) {
        return;
    }
    vsp_workers_stop(&engine->workers);
    VSP_EACH (vsp_member, member, &engine->roster.members, in_roster) {
        vsp_player_destroy(member->player);
    }
    vsp_roster_close(&engine->roster);
    close_clips(engine);

    vsp_workers_close(&engine->workers);
    vsp_store_close(&engine->store);
    vsp_mutex_destroy(&engine->lock.mutex);
    vsp_heap *heap = engine->heap;
    vsp_free(heap, engine);
    vsp_heap_destroy(heap);
}

void vsp_engine_set_cache_budget(vsp_engine *engine, int64_t budget_bytes) {
    if (!engine) {
        return;
    }
    vsp_roster_begin_call(&engine->roster);
    engine->cache.budget_bytes = resolve_budget(budget_bytes);
    /* Reverse play hands its share back, and asks again once the cache is within the budget. */
    VSP_EACH (vsp_playhead, playhead, &engine->roster.active_playheads, in_active) {
        vsp_playhead_return_window(playhead);
    }
    vsp_cache_shrink(&engine->cache, engine->cache.budget_bytes);
    VSP_EACH (vsp_playhead, playhead, &engine->roster.active_playheads, in_active) {
        vsp_playhead_look_ahead(playhead);
        vsp_playhead_trim_window(playhead);
    }
    vsp_roster_end_call(&engine->roster);
}

void vsp_engine_purge(vsp_engine *engine) {
    if (!engine) {
        return;
    }
    vsp_roster_begin_call(&engine->roster);
    vsp_cache_shrink(&engine->cache, 0);
    vsp_decoder_pool_retire_idle(&engine->scheduler.pool, 0);
    VSP_EACH (vsp_clip, clip, &engine->clips.living, in_list) {
        vsp_pool_trim(vsp_table_of(clip)->pool);
    }
    vsp_roster_end_call(&engine->roster);
}

void vsp_engine_get_stats(vsp_engine *engine, vsp_stats *stats) {
    vsp_stats whole = {0};
    if (engine) {
        vsp_lock_acquire(&engine->lock);
        whole = (vsp_stats){.players = engine->roster.player_count,
                            .active_players = engine->roster.active_player_count,
                            .decoders = engine->scheduler.pool.count,
                            .decodes = engine->scheduler.decodes,
                            .decode_ns = engine->workers.decode_ns,
                            .cache_hits = engine->scheduler.cache_hits,
                            .late_frames = engine->roster.late_frames};
        vsp_lock_release(&engine->lock);
        whole.allocations = vsp_heap_allocations(engine->heap);
        whole.clip_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_CLIPS);
        whole.frame_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_FRAMES) +
                            vsp_heap_bytes(engine->heap, VSP_MEMORY_WINDOWS);
        whole.cache_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_CACHE);
        whole.other_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_OTHER);
    }
    vsp_sized_write(stats, &whole, sizeof whole);
}

const vsp_allocator *vsp_engine_get_allocator(const vsp_engine *engine) {
    return engine ? engine->options.allocator : NULL;
}
