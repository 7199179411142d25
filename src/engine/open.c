/* Opening a clip. It takes the lock only to be admitted, and to join the engine at the very end. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/numbers.h"
#include "base/sized.h"
#include "engine/memory.h"
#include "player/player.h"

static bool read_options(const vsp_engine *engine, const vsp_clip_options *options, vsp_clip_options *whole,
                         vsp_error *error) {
    if (!engine) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the engine is NULL");
    }
    if (!vsp_sized_read(whole, sizeof *whole, options, "vsp_clip_options", error)) {
        return false;
    }
    if ((unsigned)whole->cache > VSP_CACHE_NEVER) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "cache is %d, which is no vsp_cache_policy",
                        (int)whole->cache);
    }
    return true;
}

static uint8_t *allocate_file(vsp_engine *engine, size_t size_bytes, vsp_error *error) {
    if (!vsp_memory_admit(engine, (int64_t)size_bytes, NULL, "the file", error)) {
        return NULL;
    }
    uint8_t *data = vsp_allocate(engine->heap, VSP_MEMORY_CLIPS, size_bytes);
    vsp_memory_settle(engine, (int64_t)size_bytes);
    if (!data) {
        vsp_error_set(error, VSP_ERROR_MEMORY, "out of memory for the file's %zu bytes", size_bytes);
    }
    return data;
}

static bool build(vsp_engine *engine, vsp_clip_decoders *whole, uint64_t id, const uint8_t *data,
                  size_t size_bytes, const vsp_clip_options *options, const char *name, vsp_error *error) {
    vsp_clip *clip = &whole->table.clip;
    char number[64];
    snprintf(number, sizeof number, "clip %" PRIu64 " (%" PRIu64 " bytes in memory)", id,
             (uint64_t)size_bytes);
    vsp_log log = {engine->options.log, engine->options.user, name ? name : number};
    clip->engine = engine;
    clip->list = &engine->clips;
    return vsp_clip_build(clip, engine->heap, data, size_bytes, &engine->limits, options, &log, error) &&
           ((vsp_table_open(&whole->table, &engine->store) && vsp_cache_prepare_clip(&engine->cache, clip) &&
             vsp_clip_decoders_open(whole, engine->heap)) ||
            VSP_FAIL_MEMORY(error, "the clip's frame table"));
}

/* The clip takes `data` over only if it opens. */
static vsp_clip *open_bytes(vsp_engine *engine, const uint8_t *data, size_t size_bytes,
                            const vsp_clip_options *options, const char *name, vsp_error *error) {
    vsp_clip_decoders *whole = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_CLIPS, 1, sizeof *whole);
    if (!whole) {
        (void)VSP_FAIL_MEMORY(error, "the clip");
        return NULL;
    }
    vsp_clip *clip = &whole->table.clip;
    uint64_t id = (uint64_t)vsp_atomic_add(&engine->last_clip_id, 1);
    if (!build(engine, whole, id, data, size_bytes, options, name, error) ||
        !vsp_memory_admit(engine, 0, NULL, "the clip's index", error)) {
        vsp_workers_free_clip(&engine->workers, clip);
        return NULL;
    }
    clip->data = data;
    clip->release = options->release;
    clip->user = options->user;
    clip->index.info.id = id;
    clip->index.info.player_bytes =
        vsp_footprint_bytes(&clip->footprint) + vsp_player_own_bytes(VSP_DEFAULT_EVENT_CAPACITY);
    vsp_engine_retain(engine);
    vsp_lock_acquire(&engine->lock);
    vsp_list_append(&engine->clips.living, &clip->in_list);
    vsp_lock_release(&engine->lock);
    return clip;
}

vsp_clip *vsp_clip_open_memory(vsp_engine *engine, const void *data, size_t size_bytes,
                               const vsp_clip_options *options, vsp_error *error) {
    vsp_clip_options whole;
    if (!data && size_bytes > 0) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the clip's data is NULL");
        return NULL;
    }
    if (!read_options(engine, options, &whole, error) ||
        !vsp_index_check_start(data ? data : (const void *)"", size_bytes, &engine->limits, error)) {
        return NULL;
    }
    if (whole.release || !data) {
        return open_bytes(engine, data, size_bytes, &whole, whole.name, error);
    }
    uint8_t *copy = allocate_file(engine, size_bytes, error);
    vsp_clip *clip =
        copy ? open_bytes(engine, memcpy(copy, data, size_bytes), size_bytes, &whole, whole.name, error)
             : NULL;
    if (!clip) {
        vsp_free(engine->heap, copy);
    }
    return clip;
}

static uint8_t *read_whole(vsp_engine *engine, vsp_file *file, vsp_error *error) {
    uint8_t start[VSP_SNIFFED_BYTES];
    size_t start_bytes = (size_t)VSP_MIN(file->size_bytes, VSP_SNIFFED_BYTES);
    if (!vsp_file_read(file, start, start_bytes, error) ||
        !vsp_index_check_start(start, (uint64_t)file->size_bytes, &engine->limits, error)) {
        return NULL;
    }
    uint8_t *data = allocate_file(engine, (size_t)file->size_bytes, error);
    if (!data || !vsp_file_read(file, data + start_bytes, (size_t)file->size_bytes - start_bytes, error)) {
        vsp_free(engine->heap, data);
        return NULL;
    }
    return memcpy(data, start, start_bytes);
}

vsp_clip *vsp_clip_open_file(vsp_engine *engine, const char *path, const vsp_clip_options *options,
                             vsp_error *error) {
    vsp_clip_options whole;
    if (!read_options(engine, options, &whole, error)) {
        return NULL;
    }
    if (!path || !*path) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the clip's file name is empty");
        return NULL;
    }
    whole.release = NULL;
    vsp_file file;
    vsp_clip *clip = NULL;
    if (vsp_file_open(&file, path, error)) {
        uint8_t *data = read_whole(engine, &file, error);
        vsp_file_close(&file);
        clip = data ? open_bytes(engine, data, (size_t)file.size_bytes, &whole,
                                 whole.name ? whole.name : path, error)
                    : NULL;
        if (!clip) {
            vsp_free(engine->heap, data);
        }
    }
    if (!clip) {
        vsp_error_prefix(error, path);
    }
    return clip;
}
