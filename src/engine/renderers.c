/* What the engine offers renderers: news of players, a say in which planes stay in memory, and its workers.
 */
#include <vsprite/private/observer.h>

#include "base/sized.h"
#include "engine/engine.h"
#include "player/planes.h"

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

void vsp_frame_release_planes(const vsp_frame *frame) {
    if (!frame || !frame->cached || frame->planes_released ||
        frame->clip->engine->roster.observer_count > 1) {
        return;
    }
    vsp_engine *engine = frame->clip->engine;
    bool needs_mask = frame->planes[VSP_PLANE_A].data != NULL;
    vsp_mask *mask = needs_mask ? vsp_mask_create(engine->heap, frame) : NULL;
    if (needs_mask && !mask) {
        return;
    }
    vsp_stored_frame *stored = (vsp_stored_frame *)frame;
    vsp_roster_begin_call(&engine->roster);
    if (vsp_store_is_cached(stored) && !vsp_atomic_load(&vsp_table_of(frame->clip)->keeps_planes)) {
        vsp_store_release_planes(stored, mask);
    } else {
        vsp_discard(engine->heap, mask);
    }
    vsp_roster_end_call(&engine->roster);
}

void vsp_frame_restore_planes(const vsp_frame *frame) {
    if (frame) {
        vsp_roster_restore_planes(&frame->clip->engine->roster, frame);
    }
}

vsp_task *vsp_task_start(const vsp_frame *frame, bool (*run)(void *user, const vsp_frame *frame),
                         void *user) {
    vsp_engine *engine = frame && run ? frame->clip->engine : NULL;
    vsp_task *task = engine ? vsp_allocate(engine->heap, VSP_MEMORY_OTHER, sizeof *task) : NULL;
    if (!task) {
        return NULL;
    }
    *task = (vsp_task){.pixels.frame = *frame, .run = run, .user = user};
    vsp_clip_reference(frame->clip);
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_buffer_assign(&task->pixels.buffers[part],
                          ((const vsp_stored_frame *)frame)->pixels.buffers[part]);
    }
    vsp_lock_acquire(&engine->lock);
    vsp_workers_add_task(&engine->workers, task);
    vsp_workers_unlock_and_tidy(&engine->workers);
    return task;
}

bool vsp_task_is_done(const vsp_task *task) {
    return task && vsp_atomic_load(&task->is_done);
}

void vsp_task_end(vsp_task *task) {
    if (!task) {
        return;
    }
    vsp_engine *engine = task->pixels.frame.clip->engine;
    vsp_lock_acquire(&engine->lock);
    vsp_workers_end_task(&engine->workers, task);
    vsp_pixels_release(&task->pixels);
    vsp_clip_unreference(task->pixels.frame.clip);
    vsp_discard(engine->heap, task);
    vsp_workers_unlock_and_tidy(&engine->workers);
}
