#include "engine/renderers.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "engine/engine.h"
#include "player/planes.h"

/* Of the memory budget. Between the two, conveniences neither come nor go. */
enum {
    UNSPARED_SHARE = 8,
    SHORT_SHARE = 16
};

bool vsp_engine_add_observer(vsp_engine *engine, const vsp_observer *observer, vsp_error *error) {
    vsp_observer whole;
    if (!engine || !observer) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, engine ? "the observer is NULL" : "the engine is NULL");
    }
    if (!vsp_sized_read(&whole, sizeof whole, observer, "vsp_observer", error)) {
        return false;
    }
    return vsp_roster_add_observer(&engine->roster, &whole) || VSP_FAIL_MEMORY(error, "the observer");
}

void vsp_engine_remove_observer(vsp_engine *engine, void *user) {
    if (engine) {
        vsp_roster_remove_observer(&engine->roster, user);
    }
}

void vsp_engine_count_renderer(vsp_engine *engine, int32_t change, vsp_texture_format block_format) {
    vsp_store *store = &engine->store;
    store->renderers += change;
    store->block_formats += change * (int32_t)block_format;
    vsp_atomic_store(&store->block_format, store->renderers == 1 ? store->block_formats : VSP_TEXTURE_NONE);
}

void vsp_engine_count_pages(vsp_engine *engine, int64_t size_bytes) {
    vsp_heap_count(engine->heap, VSP_MEMORY_RENDERER_OPTIONAL, size_bytes);
}

vsp_engine_news vsp_engine_get_news(vsp_engine *engine) {
    vsp_lock_acquire(&engine->lock);
    int64_t room_bytes = vsp_budget_room(&engine->budget);
    vsp_engine_news news = {.room_bytes = room_bytes,
                            .spare_bytes = room_bytes - engine->budget.limit_bytes / UNSPARED_SHARE,
                            .cache_limit_bytes =
                                VSP_MAX(engine->cache.limit_bytes, engine->store.reserved_bytes),
                            .evictions = engine->store.evictions,
                            .is_short = room_bytes < engine->budget.limit_bytes / SHORT_SHARE,
                            .is_exact = engine->roster.is_exact,
                            .has_budget = vsp_budget_is_set(&engine->budget)};
    vsp_lock_release(&engine->lock);
    return news;
}

vsp_clip *vsp_engine_next_clip(vsp_engine *engine, vsp_clip *clip) {
    const vsp_link *living = &engine->clips.living;
    vsp_lock_acquire(&engine->lock);
    vsp_clip *next = clip;
    do {
        next = vsp_list_owner(living, next ? next->in_list.next : living->next, offsetof(vsp_clip, in_list));
    } while (next && !vsp_clip_reference_if_alive(next));
    vsp_clip_unreference(clip);
    vsp_workers_unlock_and_tidy(&engine->workers);
    return next;
}

bool vsp_clip_caches(vsp_clip *clip, int32_t index) {
    vsp_lock_acquire(&clip->engine->lock);
    bool has_place = vsp_record_of(clip, index)->cache_references > 0;
    vsp_lock_release(&clip->engine->lock);
    return has_place;
}

bool vsp_clip_is_filling(vsp_clip *clip) {
    vsp_lock_acquire(&clip->engine->lock);
    bool is_filling = vsp_table_of(clip)->unfilled_records > 0;
    vsp_lock_release(&clip->engine->lock);
    return is_filling;
}

const vsp_frame *vsp_clip_pin_cached(vsp_clip *clip, int32_t index) {
    vsp_stored_frame *stored = NULL;
    vsp_lock_acquire(&clip->engine->lock);
    for (; !stored && index < clip->index.info.frame_count; index++) {
        const vsp_frame_record *record = vsp_record_of(clip, index);
        stored = record->is_filled ? vsp_store_pin(record->frame) : NULL;
    }
    vsp_lock_release(&clip->engine->lock);
    return stored ? &stored->pixels.frame : NULL;
}

void vsp_frame_unpin(const vsp_frame *frame) {
    if (frame) {
        vsp_engine *engine = frame->clip->engine;
        vsp_lock_acquire(&engine->lock);
        vsp_store_unpin((vsp_stored_frame *)frame);
        vsp_workers_unlock_and_tidy(&engine->workers);
    }
}

void vsp_clip_keep_planes(vsp_clip *clip) {
    vsp_atomic_store(&vsp_table_of(clip)->keeps_planes, true);
}

void vsp_clip_refuse_blocks(vsp_clip *clip) {
    vsp_atomic_store(&vsp_table_of(clip)->is_harmed_by_blocks, true);
}

static const vsp_pixels *pixels_of(const vsp_frame *frame) {
    return &((const vsp_stored_frame *)frame)->pixels;
}

const uint8_t *vsp_frame_get_blocks(const vsp_frame *frame, vsp_texture_format format) {
    const vsp_pixels *pixels = pixels_of(frame);
    return format && pixels->block_format == format && pixels->buffers[0] ? pixels->buffers[0]->data : NULL;
}

bool vsp_frame_may_hand_over(const vsp_frame *frame) {
    const vsp_frame_table *table = vsp_table_of(frame->clip);
    return pixels_of(frame)->storage == VSP_STORAGE_CACHE && pixels_of(frame)->buffers[0] &&
           table->store->renderers == 1 && !vsp_atomic_load(&table->keeps_planes);
}

void vsp_frame_hand_over(const vsp_frame *frame, int64_t held_bytes) {
    if (!frame || !vsp_frame_may_hand_over(frame)) {
        return;
    }
    vsp_engine *engine = frame->clip->engine;
    vsp_stored_frame *stored = (vsp_stored_frame *)frame;
    vsp_buffer *runs = NULL;
    if (!vsp_runs_create(&runs, frame, vsp_table_of(frame->clip)->pool)) {
        return;
    }
    vsp_lock_acquire(&engine->lock);
    if (vsp_store_is_cached(stored)) {
        vsp_store_release_planes(stored, runs, held_bytes);
    }
    vsp_buffer_assign(&runs, NULL);
    vsp_workers_unlock_and_tidy(&engine->workers);
}

void vsp_frame_restore_planes(const vsp_frame *frame) {
    if (frame) {
        vsp_roster_restore_planes(&frame->clip->engine->roster, frame);
    }
}

void vsp_frame_decode_again(const vsp_frame *frame) {
    vsp_roster_decode_again(&frame->clip->engine->roster, frame);
}
