/* Who keeps an engine alive. Each handle of the game's holds one reference. What the engine holds of its own
 * clips and players counts for nothing, so it is the game's call that ends it. */
#include "engine/engine.h"

vsp_engine *vsp_engine_retain(vsp_engine *engine) {
    if (engine) {
        vsp_atomic_add(&engine->references, 1);
    }
    return engine;
}

static bool is_on_worker(const vsp_workers *workers) {
    bool is_found = false;
    for (int32_t at = 0; at < workers->thread_count; at++) {
        is_found |= vsp_thread_is_current(&workers->threads[at]);
    }
    return is_found;
}

static void close_engine(void *engine) {
    vsp_engine_close(engine);
}

/* The module stays loaded for good: its host may have let go of it already, and we are running in it. */
void vsp_engine_release(vsp_engine *engine) {
    if (!engine || vsp_atomic_add(&engine->references, -1) > 0) {
        return;
    }
    if (!is_on_worker(&engine->workers)) {
        vsp_engine_close(engine);
        return;
    }
    /* A clip's `release` has called, on a thread that cannot join itself. Closing begins with the lock, and
     * so after we have done with `closer`. If no thread can start, the engine is left idle. */
    vsp_lock_acquire(&engine->lock);
    if (vsp_thread_start(&engine->closer, close_engine, engine)) {
        vsp_thread_detach(&engine->closer);
    }
    vsp_lock_release(&engine->lock);
}

void vsp_engine_destroy(vsp_engine *engine) {
    if (engine) {
        void *module = engine->module;
        vsp_engine_close(engine);
        vsp_module_release(module);
    }
}

void vsp_engine_defer(vsp_engine *engine, vsp_deferred *call) {
    if (engine && call && call->run) {
        vsp_lock_acquire(&engine->lock);
        call->next = engine->deferred;
        engine->deferred = call;
        vsp_lock_release(&engine->lock);
    }
}

bool vsp_engine_run_deferred(vsp_engine *engine) {
    for (bool has_run = false;; has_run = true) {
        vsp_lock_acquire(&engine->lock);
        vsp_deferred *call = engine->deferred;
        engine->deferred = call ? call->next : NULL;
        vsp_lock_release(&engine->lock);
        if (!call) {
            return has_run;
        }
        call->run(call->user);
    }
}

vsp_engine *vsp_clip_get_engine(const vsp_clip *clip) {
    return clip ? clip->engine : NULL;
}

vsp_clip *vsp_clip_retain(vsp_clip *clip) {
    if (clip) {
        vsp_engine_retain(vsp_clip_reference(clip)->engine);
    }
    return clip;
}

void vsp_clip_release(vsp_clip *clip) {
    if (clip) {
        vsp_engine *engine = clip->engine;
        vsp_workers_release_clip(&engine->workers, clip);
        vsp_engine_release(engine);
    }
}
