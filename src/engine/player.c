/* A player's life, its own settings, and what it reports. */
#include "engine/player.h"

#include "base/numbers.h"
#include "base/sized.h"

enum {
    DEFAULT_EVENT_CAPACITY = 64
};

static bool take_slot(vsp_engine *engine, int32_t *slot) {
    if (engine->spare_slot_count > 0) {
        *slot = engine->spare_slots[--engine->spare_slot_count];
        return true;
    }
    if (engine->slot_count == engine->slot_capacity) {
        int32_t capacity = VSP_MAX(2 * engine->slot_capacity, 64);
        int32_t *slots = vsp_reallocate(engine->heap, VSP_MEMORY_OTHER, engine->spare_slots, (size_t)capacity,
                                        sizeof *slots);
        if (!slots) {
            return false;
        }
        engine->spare_slots = slots;
        engine->slot_capacity = capacity;
    }
    *slot = engine->slot_count++;
    return true;
}

static bool enlist(vsp_player *player) {
    vsp_engine *engine = player->clip->engine;
    vsp_playhead *playhead = vsp_playhead_create(player->clip, player->event_capacity);
    if (!playhead) {
        return false;
    }
    vsp_player_attach(player, playhead);
    vsp_playhead_changed(playhead, true);
    if (player->demands[0].is_short_of_memory || !take_slot(engine, &player->view.slot)) {
        vsp_player_detach(player);
        return false;
    }
    vsp_clip_retain(player->clip);
    vsp_list_append(&engine->players, &player->in_engine);
    engine->stats.players++;
    return true;
}

vsp_player *vsp_player_create(vsp_clip *clip, const vsp_player_options *options, vsp_error *error) {
    vsp_player_options whole;
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_player_options", error)) {
        return NULL;
    }
    if (!clip || whole.event_capacity < 0) {
        vsp_error_set(error, VSP_ERROR_ARGUMENT, clip ? "event_capacity is negative" : "the clip is NULL");
        return NULL;
    }
    vsp_engine *engine = clip->engine;
    vsp_player *player = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_OTHER, 1, sizeof *player);
    bool is_enlisted = false;
    if (player) {
        player->clip = clip;
        player->event_capacity = whole.event_capacity > 0 ? whole.event_capacity : DEFAULT_EVENT_CAPACITY;
        vsp_engine_lock(engine);
        is_enlisted = enlist(player);
        vsp_engine_unlock(engine);
    }
    if (!is_enlisted) {
        vsp_free(engine->heap, player);
        (void)VSP_FAIL_MEMORY(error, "the player");
        return NULL;
    }
    return player;
}

void vsp_player_destroy(vsp_player *player) {
    if (!player) {
        return;
    }
    vsp_engine *engine = player->clip->engine;
    vsp_observers_tell_removed(player);
    vsp_engine_lock(engine);
    vsp_player_close_view(player);
    vsp_player_detach(player);
    vsp_list_remove(&player->in_engine);
    engine->spare_slots[engine->spare_slot_count++] = player->view.slot;
    engine->stats.players--;
    vsp_clip_unreference(player->clip);
    vsp_engine_unlock(engine);
    vsp_free(engine->heap, player);
}

void vsp_player_set_hidden(vsp_player *player, bool hidden) {
    if (!player || player->view.hidden == hidden) {
        return;
    }
    vsp_engine_lock(player->playhead->engine);
    player->view.hidden = hidden;
    for (int32_t lane = 0; lane < VSP_LANES; lane++) {
        vsp_player_show(player, lane, NULL);
    }
    vsp_playhead_unsettle(player->playhead);
    vsp_engine_unlock(player->playhead->engine);
    player->view.serial++;
    vsp_observers_tell_changed(player);
}

void vsp_player_set_priority(vsp_player *player, int32_t priority) {
    if (!player || player->priority == priority) {
        return;
    }
    vsp_engine_lock(player->playhead->engine);
    player->priority = player->ready_demand.priority = priority;
    vsp_playhead_changed(player->playhead, false);
    vsp_engine_unlock(player->playhead->engine);
}

static bool shows_due_frame(const vsp_player *player) {
    const vsp_frame *frame = player->view.frame;
    vsp_frame_key due = vsp_front_lane(player->playhead)->due;
    return frame && frame->index == due.index && frame->clip == vsp_player_clip_for(player, due.clip);
}

bool vsp_player_is_ready(const vsp_player *player) {
    if (!player || !(player->view.hidden || shows_due_frame(player))) {
        return false;
    }
    if (player->playhead->kept_ready_count == 0) {
        return true;
    }
    vsp_engine_lock(player->playhead->engine);
    bool is_ready = vsp_playhead_has_kept_frames(player->playhead);
    vsp_engine_unlock(player->playhead->engine);
    return is_ready;
}

static vsp_player_state find_state(const vsp_playhead *playhead, const vsp_timeline *timeline) {
    if (vsp_timeline_is_moving(timeline)) {
        return playhead->is_paused ? VSP_STATE_PAUSED : VSP_STATE_PLAYING;
    }
    return timeline->phase == VSP_PHASE_FINISHED ? VSP_STATE_FINISHED : VSP_STATE_STOPPED;
}

void vsp_player_get_status(const vsp_player *player, vsp_player_status *status) {
    vsp_player_status whole = {0};
    if (player) {
        const vsp_timeline *timeline = &vsp_front_lane(player->playhead)->timeline;
        const vsp_entry *entry = &timeline->entries[0];
        whole = (vsp_player_status){
            .state = find_state(player->playhead, timeline),
            .frame = timeline->cursor.frame,
            .first_frame = entry->first,
            .frame_count = entry->last - entry->first + 1,
            .queued = timeline->entry_count - 1,
            .time_ns = vsp_timeline_time(timeline),
            .loops_done = timeline->cursor.loops_done,
            .speed = timeline->backwards ? -player->playhead->given_speed : player->playhead->given_speed,
            .clip = vsp_player_clip_for(player, entry->reel->clip),
            .segment = entry->name,
        };
    }
    vsp_sized_write(status, &whole, sizeof whole);
}

bool vsp_player_poll_event(vsp_player *player, vsp_event *event) {
    vsp_event whole;
    if (!player || !event || event->size == 0 || !vsp_events_poll(&player->playhead->events, &whole)) {
        return false;
    }
    vsp_sized_write(event, &whole, sizeof whole);
    return true;
}
