/* Opening a clip. It takes the engine's lock only to join the engine, at the very end. */
#include <string.h>

#include "base/file.h"
#include "base/numbers.h"
#include "base/sized.h"
#include "codec/picture.h"
#include "engine/cache.h"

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
    uint8_t *data = vsp_allocate(engine->heap, VSP_MEMORY_CLIPS, size_bytes);
    if (!data) {
        vsp_error_set(error, VSP_ERROR_MEMORY, "out of memory for the file's %zu bytes", size_bytes);
    }
    return data;
}

static void measure(vsp_clip *clip) {
    const vsp_clip_info *info = &clip->index.info;
    int64_t chroma_bytes = (int64_t)vsp_chroma_size(info->trim.width, clip->index.color.chroma_shift_x) *
                           vsp_chroma_size(info->trim.height, clip->index.color.chroma_shift_y);
    clip->frame_bytes =
        (int64_t)info->trim.width * info->trim.height * (info->has_alpha ? 2 : 1) + 2 * chroma_bytes;
    for (int32_t frame = 0; frame < info->frame_count; frame++) {
        int32_t interval = frame + 1 - vsp_clip_key_frame(clip, frame);
        clip->longest_key_interval = VSP_MAX(clip->longest_key_interval, interval);
    }
}

static bool build(vsp_clip *clip, const uint8_t *data, size_t size_bytes, const vsp_clip_options *options,
                  const char *name, vsp_error *error) {
    vsp_engine *engine = clip->engine;
    vsp_log log = {engine->options.log, engine->options.user, name};
    if (!vsp_index_build(&clip->index, engine->heap, data, size_bytes, &engine->limits, options, &log,
                         error)) {
        return false;
    }
    const vsp_clip_info *info = &clip->index.info;
    clip->reel = (vsp_reel){clip, clip->index.start_ns, info->events, info->event_count};
    clip->cache_policy = options->cache;
    measure(clip);
    clip->cells =
        vsp_allocate_zeroed(engine->heap, VSP_MEMORY_CLIPS, (size_t)info->frame_count, sizeof(vsp_cell));
    return (clip->cells && vsp_cache_prepare_clip(clip)) || VSP_FAIL_MEMORY(error, "the clip's frame table");
}

/* The clip takes `data` over only if it opens. */
static vsp_clip *open_bytes(vsp_engine *engine, const uint8_t *data, size_t size_bytes,
                            const vsp_clip_options *options, const char *name, vsp_error *error) {
    vsp_clip *clip = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_CLIPS, 1, sizeof *clip);
    if (!clip) {
        (void)VSP_FAIL_MEMORY(error, "the clip");
        return NULL;
    }
    clip->engine = engine;
    atomic_init(&clip->references, 1);
    vsp_pool_init(&clip->pool, engine->heap);
    vsp_list_init(&clip->leases);
    if (!build(clip, data, size_bytes, options, name, error)) {
        vsp_clip_free(clip);
        return NULL;
    }
    clip->data = data;
    clip->release = options->release;
    clip->user = options->user;
    vsp_engine_lock(engine);
    clip->index.info.id = ++engine->last_clip_id;
    vsp_list_append(&engine->clips, &clip->in_engine);
    vsp_engine_unlock(engine);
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
        return open_bytes(engine, data, size_bytes, &whole, NULL, error);
    }
    uint8_t *copy = allocate_file(engine, size_bytes, error);
    vsp_clip *clip =
        copy ? open_bytes(engine, memcpy(copy, data, size_bytes), size_bytes, &whole, NULL, error) : NULL;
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
        clip = data ? open_bytes(engine, data, (size_t)file.size_bytes, &whole, path, error) : NULL;
        if (!clip) {
            vsp_free(engine->heap, data);
        }
    }
    if (!clip) {
        vsp_error_prefix(error, path);
    }
    return clip;
}
