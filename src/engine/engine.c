#include "engine/engine.h"

#include <vsprite/private/observer.h>

#include "base/numbers.h"
#include "base/sized.h"
#include "engine/memory.h"
#include "player/spawned.h"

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
        options->max_nesting < 0 || options->max_metadata_bytes < 0 || options->decode_budget_ns < 0 ||
        options->memory_budget_bytes < 0) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "a limit, decode_budget_ns or memory_budget_bytes is negative; 0 gives the default");
    }
    if (options->allocator && (!options->allocator->allocate || !options->allocator->release)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the allocator needs both allocate and release");
    }
    return true;
}

static int64_t or_default(int64_t value, int64_t fallback) {
    return value != 0 ? value : fallback;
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
    vsp_file_table_open(&engine->files, engine->heap);
    vsp_read_queue_open(&engine->reads, engine->heap, &engine->limits);
    vsp_store_open(&engine->store, engine->heap, &engine->lock);
    engine->budget = (vsp_budget){.store = &engine->store,
                                  .limit_bytes = vsp_memory_limit(engine->options.memory_budget_bytes)};
    vsp_cache_open(&engine->cache, &engine->store, &engine->budget, engine->options.cache_budget_bytes);
    vsp_scheduler_open(&engine->scheduler, &engine->cache);
    engine->workers = (vsp_workers){.lock = &engine->lock,
                                    .heap = engine->heap,
                                    .scheduler = &engine->scheduler,
                                    .cache = &engine->cache,
                                    .clips = &engine->clips,
                                    .reads = &engine->reads,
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
    vsp_engine_retain(engine);
    apply_options(engine, &whole);
    join_parts(engine);
    if (!vsp_workers_start(&engine->workers, error) ||
        !vsp_memory_admit(engine, 0, NULL, "the engine itself", error)) {
        vsp_engine_destroy(engine);
        return NULL;
    }
    engine->module = engine->workers.thread_count > 0 ? vsp_module_retain() : NULL;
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
            vsp_list_remove(&vsp_clip_reference(clip)->in_list);
            vsp_list_append(&closed, &clip->in_list);
        }
        vsp_workers_unlock_and_tidy(&engine->workers);
        if (clip) {
            vsp_source_close(&clip->source, engine->heap);
        }
        vsp_lock_acquire(&engine->lock);
    } while (!vsp_list_is_empty(&engine->clips.living));
    VSP_EACH (vsp_clip, clip, &closed, in_list) {
        vsp_clip_bury(clip);
    }
    vsp_workers_unlock_and_tidy(&engine->workers);
}

void vsp_engine_close(vsp_engine *engine) {
    vsp_engine_retain(engine); /* What the game's callbacks release from here on is never the last. */
    vsp_workers_stop(&engine->workers);
    vsp_engine_run_deferred(engine);
    VSP_EACH (vsp_member, member, &engine->roster.members, in_roster) {
        vsp_player_close(member->player);
    }
    vsp_engine_purge(engine);
    vsp_spawned_free_husks(&engine->roster);
    vsp_roster_close(&engine->roster);
    do {
        close_clips(engine);
    } while (vsp_engine_run_deferred(engine)); /* A clip's `release` may have deferred more. */

    vsp_workers_close(&engine->workers);
    vsp_read_queue_close(&engine->reads);
    vsp_file_table_close(&engine->files);
    vsp_store_close(&engine->store);
    vsp_mutex_destroy(&engine->lock.mutex);
    vsp_heap *heap = engine->heap;
    vsp_free(heap, engine);
    vsp_heap_destroy(heap);
}

void vsp_engine_get_stats(vsp_engine *engine, vsp_stats *stats) {
    vsp_stats whole = {0};
    if (engine) {
        vsp_lock_acquire(&engine->lock);
        whole = (vsp_stats){.players = engine->roster.player_count -
                                       (engine->roster.is_polled ? 0 : engine->roster.ended_count),
                            .active_players = engine->roster.active_player_count,
                            .decoders = engine->scheduler.pool.count,
                            .decodes = engine->scheduler.decodes,
                            .decode_ns = engine->workers.decode_ns,
                            .cache_hits = engine->scheduler.cache_hits,
                            .late_frames = engine->roster.late_frames,
                            .waiting_players = engine->budget.waiting_count};
        vsp_lock_release(&engine->lock);
        whole.allocations = vsp_heap_allocations(engine->heap);
        whole.clip_bytes =
            vsp_heap_bytes(engine->heap, VSP_MEMORY_CLIPS) + vsp_heap_bytes(engine->heap, VSP_MEMORY_CHUNKS);
        whole.frame_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_FRAMES) +
                            vsp_heap_bytes(engine->heap, VSP_MEMORY_WINDOWS);
        whole.cache_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_CACHE);
        whole.other_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_OTHER);
        whole.libvpx_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_LIBVPX);
        whole.renderer_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_RENDERER) +
                               vsp_heap_bytes(engine->heap, VSP_MEMORY_RENDERER_OPTIONAL);
        whole.total_bytes = whole.clip_bytes + whole.frame_bytes + whole.cache_bytes + whole.other_bytes +
                            whole.libvpx_bytes + whole.renderer_bytes;
        int64_t peak_bytes = vsp_heap_peak_bytes(engine->heap);
        whole.peak_bytes = VSP_MAX(peak_bytes, whole.total_bytes);
    }
    vsp_sized_write(stats, &whole, sizeof whole);
}

const vsp_allocator *vsp_engine_get_allocator(const vsp_engine *engine) {
    return engine ? engine->options.allocator : NULL;
}
