/* What the engine offers renderers: news of players, and a say in which planes stay in memory. */
#include "base/sized.h"
#include "engine/player.h"

bool vsp_engine_add_observer(vsp_engine *engine, const vsp_observer *observer, vsp_error *error) {
    vsp_observer whole;
    if (!engine || !observer) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, engine ? "the observer is NULL" : "the engine is NULL");
    }
    if (!vsp_sized_read(&whole, sizeof whole, observer, "vsp_observer", error)) {
        return false;
    }
    vsp_observer *observers = vsp_reallocate(engine->heap, VSP_MEMORY_OTHER, engine->observers,
                                             (size_t)engine->observer_count + 1, sizeof whole);
    if (!observers) {
        return VSP_FAIL_MEMORY(error, "the observer");
    }
    engine->observers = observers;
    observers[engine->observer_count++] = whole;
    VSP_EACH (vsp_player, player, &engine->players, in_engine) {
        if (whole.view_changed) {
            whole.view_changed(whole.user, player);
        }
    }
    return true;
}

void vsp_engine_remove_observer(vsp_engine *engine, void *user) {
    for (int32_t at = engine ? engine->observer_count - 1 : -1; at >= 0; at--) {
        if (engine->observers[at].user == user) {
            engine->observers[at] = engine->observers[--engine->observer_count];
        }
    }
}

void vsp_observers_tell_changed(vsp_player *player) {
    const vsp_engine *engine = player->clip->engine;
    for (int32_t at = 0; at < engine->observer_count; at++) {
        if (engine->observers[at].view_changed) {
            engine->observers[at].view_changed(engine->observers[at].user, player);
        }
    }
}

void vsp_observers_tell_removed(vsp_player *player) {
    const vsp_engine *engine = player->clip->engine;
    for (int32_t at = 0; at < engine->observer_count; at++) {
        if (engine->observers[at].player_removed) {
            engine->observers[at].player_removed(engine->observers[at].user, player);
        }
    }
}

void vsp_observers_close(vsp_engine *engine) {
    for (int32_t at = 0; at < engine->observer_count; at++) {
        if (engine->observers[at].engine_closed) {
            engine->observers[at].engine_closed(engine->observers[at].user);
        }
    }
    vsp_free(engine->heap, engine->observers);
}

void vsp_frame_release_planes(const vsp_frame *frame) {
    if (!frame || frame->planes_released || frame->clip->engine->observer_count > 1) {
        return;
    }
    vsp_stored_frame *stored = (vsp_stored_frame *)frame;
    vsp_engine_lock(frame->clip->engine);
    if (vsp_store_is_cached(stored)) {
        vsp_store_release_planes(stored);
    }
    vsp_engine_unlock(frame->clip->engine);
}

static bool detach_released_frames(vsp_clip *clip) {
    bool found_any = false;
    for (int32_t index = 0; index < clip->index.info.frame_count; index++) {
        vsp_stored_frame *stored = clip->cells[index].frame;
        if (stored && stored->content.frame.planes_released) {
            vsp_store_detach(stored);
            found_any = true;
        }
    }
    return found_any;
}

static bool involves(const vsp_player *player, const vsp_clip *clip) {
    bool is_involved = player->clip == clip;
    for (int32_t at = 0; at < player->playhead->held_count; at++) {
        is_involved |= player->playhead->held[at] == clip;
    }
    return is_involved;
}

void vsp_frame_restore_planes(const vsp_frame *frame) {
    if (!frame || !frame->planes_released) {
        return;
    }
    vsp_clip *clip = frame->clip;
    vsp_engine *engine = clip->engine;
    vsp_engine_lock(engine);
    /* Once it is out of its cell, its planes have been asked for already. */
    if (clip->cells[frame->index].frame == (const vsp_stored_frame *)frame && detach_released_frames(clip)) {
        VSP_EACH (vsp_player, player, &engine->players, in_engine) {
            if (involves(player, clip)) {
                vsp_playhead_unsettle(player->playhead);
                vsp_playhead_prefetch_kept(player->playhead);
            }
        }
        /* The planes take budget again, which others may have been given since. */
        if (engine->reserved_bytes > engine->budget_bytes) {
            vsp_cache_shrink(engine, engine->budget_bytes);
        }
    }
    vsp_engine_unlock(engine);
}
