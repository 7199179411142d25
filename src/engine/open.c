/* Opening a clip. It takes the lock only to be admitted, and to join the engine at the very end. */
#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"
#include "base/sized.h"
#include "decode/readers.h"
#include "engine/memory.h"
#include "player/player.h"

enum {
    DEFAULT_READ_AHEAD_BYTES = 1 << 20
};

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
    whole->read_ahead_bytes =
        whole->read_ahead_bytes > 0 ? whole->read_ahead_bytes : DEFAULT_READ_AHEAD_BYTES;
    return true;
}

static bool build(vsp_engine *engine, vsp_clip_decoders *whole, uint64_t id, const vsp_source *source,
                  const vsp_clip_options *options, vsp_error *error) {
    vsp_clip *clip = &whole->table.clip;
    char number[64];
    snprintf(number, sizeof number, "clip %" PRIu64 " (%" PRIu64 " bytes%s)", id, source->size_bytes,
             source->read ? ", streamed" : " in memory");
    vsp_log log = {engine->options.log, engine->options.user, options->name ? options->name : number};
    clip->engine = engine;
    clip->list = &engine->clips;
    clip->reads = &engine->reads;
    return vsp_clip_build(clip, engine->heap, source, &engine->limits, options, &log, error) &&
           ((vsp_table_open(&whole->table, &engine->store) && vsp_cache_prepare_clip(&engine->cache, clip) &&
             vsp_clip_decoders_open(whole, engine->heap)) ||
            VSP_FAIL_MEMORY(error, "the clip's frame table"));
}

static bool join_engine(vsp_engine *engine, vsp_clip *clip, const vsp_source *source, vsp_error *error) {
    vsp_lock_acquire(&engine->lock);
    bool can_join = !source->read || vsp_readers_add(&engine->workers, error);
    if (can_join) {
        clip->source = *source;
        vsp_engine_retain(engine);
        vsp_list_append(&engine->clips.living, &clip->in_list);
    }
    vsp_lock_release(&engine->lock);
    return can_join;
}

/* The clip takes the source over only if it opens. */
static vsp_clip *open_source(vsp_engine *engine, const vsp_source *source, const vsp_clip_options *options,
                             vsp_error *error) {
    vsp_clip_decoders *whole = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_CLIPS, 1, sizeof *whole);
    if (!whole) {
        (void)VSP_FAIL_MEMORY(error, "the clip");
        return NULL;
    }
    vsp_clip *clip = &whole->table.clip;
    uint64_t id = (uint64_t)vsp_atomic_add(&engine->last_clip_id, 1);
    bool is_built = build(engine, whole, id, source, options, error) &&
                    vsp_memory_admit(engine, 0, NULL, "the clip's index", error);
    clip->index.info.id = id;
    clip->index.info.player_bytes =
        vsp_footprint_bytes(&clip->footprint) + vsp_player_own_bytes(VSP_DEFAULT_EVENT_CAPACITY);
    if (!is_built || !join_engine(engine, clip, source, error)) {
        vsp_workers_free_clip(&engine->workers, clip);
        return NULL;
    }
    return clip;
}

/* What kind of file it is, and its size, are checked before there is memory for it. */
static uint8_t *read_whole(vsp_engine *engine, const vsp_source *source, vsp_error *error) {
    uint8_t start[VSP_SNIFFED_BYTES];
    if (!vsp_source_read(source, 0, start, (size_t)VSP_MIN(source->size_bytes, sizeof start), error) ||
        !vsp_index_check_start(start, source->size_bytes, &engine->limits, error) ||
        !vsp_memory_admit(engine, (int64_t)source->size_bytes, NULL, "the file", error)) {
        return NULL;
    }
    size_t size_bytes = (size_t)source->size_bytes;
    uint8_t *data = vsp_allocate(engine->heap, VSP_MEMORY_CLIPS, size_bytes);
    vsp_memory_settle(engine, (int64_t)size_bytes);
    if (!data) {
        vsp_error_set(error, VSP_ERROR_MEMORY, "out of memory for the file's %zu bytes", size_bytes);
    } else if (!vsp_source_read(source, 0, data, size_bytes, error)) {
        vsp_free(engine->heap, data);
        return NULL;
    }
    return data;
}

static vsp_clip *open_copy(vsp_engine *engine, const vsp_source *source, const vsp_clip_options *options,
                           vsp_error *error) {
    uint8_t *data = read_whole(engine, source, error);
    vsp_source copy = {.size_bytes = source->size_bytes, .data = data};
    vsp_clip *clip = data ? open_source(engine, &copy, options, error) : NULL;
    if (!clip) {
        vsp_free(engine->heap, data);
    }
    return clip;
}

vsp_clip *vsp_clip_open_memory(vsp_engine *engine, const void *data, size_t size_bytes,
                               const vsp_clip_options *options, vsp_error *error) {
    vsp_clip_options whole;
    if (!data && size_bytes > 0) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the clip's data is NULL");
        return NULL;
    }
    if (!read_options(engine, options, &whole, error)) {
        return NULL;
    }
    vsp_source source = {
        .size_bytes = size_bytes, .user = whole.user, .data = data, .release = whole.release};
    return (whole.release ? open_source : open_copy)(engine, &source, &whole, error);
}

vsp_clip *vsp_clip_open_reader(vsp_engine *engine, const vsp_reader *reader, const vsp_clip_options *options,
                               vsp_error *error) {
    vsp_clip_options whole;
    vsp_reader given;
    if (!read_options(engine, options, &whole, error) ||
        !vsp_sized_read(&given, sizeof given, reader, "vsp_reader", error)) {
        return NULL;
    }
    if (!given.read || given.size_bytes < 0) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT,
                      "the reader needs `read`, and the clip's size in `size_bytes`");
        return NULL;
    }
    vsp_source source = {.size_bytes = (uint64_t)given.size_bytes,
                         .user = given.user,
                         .read = given.read,
                         .close = given.close};
    return open_source(engine, &source, &whole, error);
}

static vsp_clip *open_path(vsp_engine *engine, const char *path, int64_t offset_bytes, int64_t size_bytes,
                           bool is_streamed, const vsp_clip_options *options, vsp_error *error) {
    vsp_clip_options whole;
    if (!read_options(engine, options, &whole, error)) {
        return NULL;
    }
    if (!path || !*path) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, "the clip's file name is empty");
        return NULL;
    }
    whole.name = whole.name ? whole.name : path;
    vsp_source source = {0};
    vsp_clip *clip = vsp_source_open_range(&source, &engine->files, path, offset_bytes, size_bytes, error)
                         ? (is_streamed ? open_source : open_copy)(engine, &source, &whole, error)
                         : NULL;
    if (!clip || !is_streamed) {
        vsp_source_close(&source, engine->heap);
    }
    if (!clip) {
        vsp_error_prefix(error, path);
    }
    return clip;
}

vsp_clip *vsp_clip_open_file(vsp_engine *engine, const char *path, const vsp_clip_options *options,
                             vsp_error *error) {
    return open_path(engine, path, 0, VSP_TO_END, false, options, error);
}

vsp_clip *vsp_clip_open_range(vsp_engine *engine, const char *path, int64_t offset_bytes, int64_t size_bytes,
                              const vsp_clip_options *options, vsp_error *error) {
    return open_path(engine, path, offset_bytes, size_bytes, true, options, error);
}
