#include "frames/store.h"

#include "base/numbers.h"

enum {
    FRAMES_PER_BLOCK = 32
};

/* Stored frames come in blocks and are reused, so that steady play allocates none. */
typedef struct vsp_frame_block {
    struct vsp_frame_block *next;
    vsp_stored_frame frames[FRAMES_PER_BLOCK];
} vsp_frame_block;

void vsp_store_open(vsp_store *store, vsp_heap *heap, vsp_lock *lock) {
    *store = (vsp_store){.heap = heap, .lock = lock};
    vsp_list_init(&store->spare_frames);
    vsp_list_init(&store->uncropped_frames);
}

void vsp_store_close(vsp_store *store) {
    VSP_ASSERT(store->reserved_bytes == 0 && vsp_list_is_empty(&store->uncropped_frames));
    while (store->blocks) {
        vsp_frame_block *block = store->blocks;
        store->blocks = block->next;
        vsp_free(store->heap, block);
    }
}

bool vsp_table_open(vsp_frame_table *table, vsp_store *store) {
    table->store = store;
    table->revision = 1;
    table->pool = vsp_pool_create(store->heap);
    table->records = vsp_allocate_zeroed(store->heap, VSP_MEMORY_CLIPS,
                                         (size_t)table->clip.index.info.frame_count, sizeof *table->records);
    return table->pool && table->records;
}

void vsp_table_close(vsp_frame_table *table) {
    if (table->store) {
        VSP_ASSERT(table->unfilled_records == 0);
        vsp_pool_close(table->pool);
        vsp_free(table->store->heap, table->records);
        vsp_free(table->store->heap, table->ranges);
    }
}

void *vsp_store_allocate(vsp_store *store, size_t count, size_t item_bytes) {
    vsp_lock_release(store->lock);
    void *memory = vsp_allocate_zeroed(store->heap, VSP_MEMORY_OTHER, count, item_bytes);
    vsp_lock_acquire(store->lock);
    return memory;
}

static vsp_store *store_of(const vsp_stored_frame *frame) {
    return vsp_table_of(frame->pixels.frame.clip)->store;
}

static vsp_frame_record *record_of(const vsp_stored_frame *frame) {
    return vsp_record_of(frame->pixels.frame.clip, frame->pixels.frame.index);
}

static bool add_block(vsp_store *store) {
    vsp_frame_block *block = vsp_store_allocate(store, 1, sizeof *block);
    if (!block) {
        return false;
    }
    block->next = store->blocks;
    store->blocks = block;
    for (int at = 0; at < FRAMES_PER_BLOCK; at++) {
        vsp_list_append(&store->spare_frames, &block->frames[at].in_list);
    }
    return true;
}

static vsp_stored_frame *find_or_create(vsp_clip *clip, int32_t index) {
    vsp_store *store = vsp_table_of(clip)->store;
    vsp_frame_record *record = vsp_record_of(clip, index);
    if (!record->frame && vsp_list_is_empty(&store->spare_frames) && !add_block(store)) {
        return NULL;
    }
    if (!record->frame) {
        record->frame = VSP_OWNER(store->spare_frames.previous, vsp_stored_frame, in_list);
        vsp_list_remove(&record->frame->in_list);
        *record->frame = (vsp_stored_frame){.pixels.frame = {.clip = clip, .index = index}};
    }
    return record->frame;
}

/* `sign` is 1 or -1. */
static void count_record(vsp_frame_table *table, const vsp_frame_record *record, int32_t sign) {
    int64_t charge_bytes = (int64_t)sign * record->charge_bytes;
    table->unfilled_records += record->cache_references > 0 && !record->is_filled ? sign : 0;
    table->measured_records += record->charge_bytes > 0 ? sign : 0;
    table->measured_bytes += charge_bytes;
    table->store->reserved_bytes += record->cache_references > 0 ? charge_bytes : 0;
    table->store->released_bytes += record->is_released ? charge_bytes : 0;
}

static void recharge(vsp_clip *clip, vsp_frame_record *record, int32_t references) {
    VSP_ASSERT(references >= 0);
    vsp_frame_table *table = vsp_table_of(clip);
    const vsp_stored_frame *frame = record->frame;
    vsp_frame_record old = *record;
    record->cache_references = (int16_t)references;
    record->is_filled =
        references > 0 && frame && frame->is_resolved && frame->pixels.storage == VSP_STORAGE_CACHE;
    record->is_released = record->is_filled && frame->pixels.held_bytes > 0;
    if (record->is_filled) {
        int64_t size_bytes = vsp_pixels_bytes(&frame->pixels);
        record->charge_bytes = (int32_t)VSP_CLAMP(size_bytes, 1, INT32_MAX);
    }
    count_record(table, &old, -1);
    count_record(table, record, 1);
    table->revision += references != old.cache_references || record->charge_bytes != old.charge_bytes;
    table->store->evictions += old.cache_references > 0 && references == 0;
}

static void refresh_record(const vsp_stored_frame *frame) {
    vsp_frame_record *record = record_of(frame);
    recharge(frame->pixels.frame.clip, record, record->cache_references);
}

static void destroy_frame(vsp_stored_frame *frame) {
    VSP_ASSERT(frame->pins == 0 && !frame->in_list.next);
    vsp_pixels_release(&frame->pixels);
    vsp_list_append(&store_of(frame)->spare_frames, &frame->in_list);
    vsp_store_unpin(frame->heir);
}

void vsp_store_detach(vsp_stored_frame *frame) {
    if (record_of(frame)->frame == frame) {
        record_of(frame)->frame = NULL;
        refresh_record(frame);
    }
    if (frame->pins == 0) {
        destroy_frame(frame);
    }
}

static bool is_for_cache(const vsp_stored_frame *frame) {
    const vsp_frame_record *record = record_of(frame);
    return record->frame == frame && record->cache_references > 0 && frame->is_resolved &&
           !vsp_frame_has_failed(frame);
}

/* A frame that nobody pins stays only for the cache. */
static void keep_or_destroy(vsp_stored_frame *frame) {
    if (!is_for_cache(frame)) {
        vsp_store_detach(frame);
    } else if (!record_of(frame)->is_filled) {
        vsp_list_append(&store_of(frame)->uncropped_frames, &vsp_store_pin(frame)->in_list);
    }
}

vsp_stored_frame *vsp_store_pin(vsp_stored_frame *frame) {
    if (frame && frame->pins++ == 0) {
        VSP_ASSERT_LOCKED(store_of(frame)->lock);
        vsp_clip_reference(frame->pixels.frame.clip);
    }
    return frame;
}

void vsp_store_unpin(vsp_stored_frame *frame) {
    VSP_ASSERT(!frame || frame->pins > 0);
    if (frame && --frame->pins == 0) {
        vsp_clip *clip = frame->pixels.frame.clip;
        keep_or_destroy(frame);
        vsp_clip_unreference(clip);
    }
}

vsp_stored_frame *vsp_store_want(vsp_clip *clip, int32_t index, vsp_storage storage) {
    vsp_stored_frame *frame = find_or_create(clip, index);
    if (frame) {
        frame->wanted_storage = VSP_MAX(frame->wanted_storage, storage);
        /* In a crowd, somebody may pin it for ever. */
        if (!record_of(frame)->is_filled && is_for_cache(frame) && !frame->in_list.next) {
            vsp_list_append(&store_of(frame)->uncropped_frames, &vsp_store_pin(frame)->in_list);
        }
    }
    return vsp_store_pin(frame);
}

bool vsp_store_lacks(const vsp_clip *clip, int32_t index, vsp_storage *storage) {
    const vsp_frame_record *record = vsp_record_of(clip, index);
    *storage = record->cache_references > 0 ? VSP_STORAGE_CACHE
               : record->frame              ? record->frame->wanted_storage
                                            : VSP_STORAGE_DECODED;
    return record->frame ? !record->frame->is_resolved : record->cache_references > 0;
}

void vsp_store_deliver(vsp_pixels *pixels) {
    vsp_clip *clip = pixels->frame.clip;
    vsp_storage storage = VSP_STORAGE_DECODED;
    bool is_lacked = vsp_store_lacks(clip, pixels->frame.index, &storage);
    vsp_stored_frame *frame = is_lacked ? find_or_create(clip, pixels->frame.index) : NULL;
    if (!frame || frame->is_resolved) {
        vsp_pixels_release(pixels);
        return;
    }
    frame->pixels = *pixels;
    frame->is_resolved = true;
    refresh_record(frame);
    if (frame->pins == 0) {
        keep_or_destroy(frame);
    }
}

void vsp_store_add_cache_reference(vsp_clip *clip, int32_t index) {
    vsp_frame_record *record = vsp_record_of(clip, index);
    recharge(clip, record, record->cache_references + 1);
}

void vsp_store_drop_cache_reference(vsp_clip *clip, int32_t index) {
    vsp_frame_record *record = vsp_record_of(clip, index);
    recharge(clip, record, record->cache_references - 1);
    /* The renderer lets go of its copy, so nobody else may come to show one that has no other. */
    if (record->cache_references == 0 && record->frame &&
        (record->frame->pins == 0 || record->frame->pixels.held_bytes > 0)) {
        vsp_store_detach(record->frame);
    }
}

/* Those who pin the frame keep it as it is. With no memory for a copy, it will be decoded again. */
static void replace_with_cropped(vsp_stored_frame *frame) {
    vsp_clip *clip = frame->pixels.frame.clip;
    vsp_frame_table *table = vsp_table_of(clip);
    vsp_pixels copy;
    vsp_lock_release(table->store->lock);
    bool is_cropped = vsp_pixels_crop(&copy, &frame->pixels.frame, table->pool, VSP_STORAGE_CACHE);
    vsp_lock_acquire(table->store->lock);
    vsp_store_detach(frame);
    if (is_cropped) {
        frame->heir = vsp_store_want(clip, frame->pixels.frame.index, VSP_STORAGE_CACHE);
        vsp_store_deliver(&copy);
    }
}

void vsp_store_crop_for_cache(vsp_store *store) {
    VSP_ASSERT_LOCKED(store->lock);
    while (!vsp_list_is_empty(&store->uncropped_frames)) {
        vsp_stored_frame *frame = VSP_OWNER(store->uncropped_frames.next, vsp_stored_frame, in_list);
        vsp_list_remove(&frame->in_list);
        if (is_for_cache(frame)) {
            replace_with_cropped(frame);
        }
        vsp_store_unpin(frame);
    }
}

bool vsp_store_is_cached(const vsp_stored_frame *frame) {
    return record_of(frame)->frame == frame && record_of(frame)->is_filled;
}

void vsp_store_release_planes(vsp_stored_frame *frame, vsp_buffer *runs, int64_t held_bytes) {
    VSP_ASSERT(vsp_store_is_cached(frame));
    vsp_pixels_release_planes(&frame->pixels);
    if (runs) {
        vsp_buffer_assign(&frame->pixels.runs, runs);
    }
    frame->pixels.held_bytes = held_bytes;
    frame->pixels.frame.planes_released = true;
    refresh_record(frame);
}

void vsp_store_reattach(vsp_stored_frame *frame, vsp_stored_frame *decoded) {
    VSP_ASSERT(frame->pins > 0 && decoded->pins > 0 && decoded->is_resolved);
    if (frame->pixels.frame.planes_released && !vsp_frame_has_failed(decoded)) {
        vsp_bool was_cached = frame->pixels.frame.cached;
        vsp_pixels_release(&frame->pixels);
        frame->pixels = decoded->pixels;
        frame->pixels.frame.cached = was_cached;
        for (int part = 0; part < VSP_PARTS; part++) {
            frame->pixels.buffers[part] = NULL;
            vsp_buffer_assign(&frame->pixels.buffers[part], decoded->pixels.buffers[part]);
        }
        frame->pixels.runs = NULL;
        vsp_buffer_assign(&frame->pixels.runs, decoded->pixels.runs);
    }
    if (record_of(frame)->frame == decoded) {
        record_of(frame)->frame = vsp_frame_has_failed(decoded) ? NULL : frame;
        refresh_record(frame);
    }
}
