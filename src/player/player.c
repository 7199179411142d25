/* A player's life, its own settings, and what it reports. */
#include "player/player.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "player/group.h"
#include "player/listeners.h"
#include "player/look.h"
#include "player/look_ahead.h"
#include "player/playhead.h"
#include "player/prefetch.h"
#include "player/present.h"
#include "player/spawned.h"
#include "player/view.h"

static bool enlist(vsp_player *player, vsp_playhead *playhead) {
    vsp_roster *roster = playhead->roster;
    vsp_roster_begin_call(roster);
    vsp_player_attach(player, playhead);
    vsp_playhead_changed(playhead, true);
    bool is_enlisted = !player->requests[0].is_short_of_memory;
    if (is_enlisted) {
        vsp_clip_reference(player->clip);
        vsp_list_append(&roster->members, &player->member.in_roster);
        roster->player_count++;
        vsp_table_of(player->clip)->viewers += !player->view.hidden;
    } else {
        vsp_player_detach(player);
    }
    vsp_roster_end_call(roster);
    return is_enlisted;
}

static void dispose(vsp_roster *roster, vsp_player *player) {
    if (player->is_spawned) {
        vsp_spawned_keep_husk(roster, player);
    } else {
        vsp_discard(roster->heap, player);
    }
}

vsp_player *vsp_player_open(vsp_roster *roster, vsp_clip *clip, int32_t event_capacity, bool is_spawned) {
    vsp_player *player = is_spawned ? vsp_spawned_reuse_husk(roster) : NULL;
    player = player ? player : vsp_allocate_zeroed(roster->heap, VSP_MEMORY_OTHER, 1, sizeof *player);
    if (!player) {
        return NULL;
    }
    player->member.player = player;
    player->clip = clip;
    player->event_capacity = event_capacity;
    player->view.hidden = player->is_spawned = is_spawned;
    if (vsp_roster_take_slot(roster, &player->view.slot)) {
        vsp_playhead *playhead = vsp_playhead_create(roster, clip, event_capacity);
        if (playhead && enlist(player, playhead)) {
            return player;
        }
        vsp_roster_return_slot(roster, player->view.slot);
    }
    dispose(roster, player);
    return NULL;
}

void vsp_player_close(vsp_player *player) {
    vsp_roster *roster = player->playhead->roster;
    vsp_listeners_remove(player);
    vsp_roster_tell_removed(roster, player);
    vsp_roster_return_slot(roster, player->view.slot);
    vsp_roster_begin_call(roster);
    vsp_player_close_view(player);
    vsp_player_close_look(player);
    vsp_player_detach(player);
    vsp_list_remove(&player->member.in_roster);
    vsp_list_remove(&player->in_spawned);
    roster->player_count--;
    roster->ended_count -= player->has_ended;
    vsp_table_of(player->clip)->viewers -= !player->view.hidden;
    vsp_clip_unreference(player->clip);
    dispose(roster, player);
    vsp_roster_end_call(roster);
}

void vsp_player_set_user(vsp_player *player, void *user) {
    if (vsp_player_is_live(player)) {
        player->user = user;
    }
}

void *vsp_player_get_user(const vsp_player *player) {
    return player ? player->user : NULL;
}

void vsp_player_set_hidden(vsp_player *player, bool hidden) {
    if (!vsp_player_is_live(player) || player->view.hidden == hidden) {
        return;
    }
    vsp_roster_begin_call(player->playhead->roster);
    player->view.hidden = hidden;
    vsp_table_of(player->clip)->viewers += hidden ? -1 : 1;
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        vsp_player_show(player, side, NULL);
    }
    vsp_playhead_unsettle(player->playhead);
    player->view.serial++;
    vsp_roster_note_change(player->playhead->roster, &player->member);
    vsp_roster_end_call(player->playhead->roster);
}

void vsp_player_set_priority(vsp_player *player, int32_t priority) {
    if (!vsp_player_is_live(player) || player->priority == priority) {
        return;
    }
    vsp_roster_begin_call(player->playhead->roster);
    player->priority = priority;
    vsp_playhead_prefetch_kept(player->playhead);
    vsp_playhead_changed(player->playhead, false);
    vsp_roster_end_call(player->playhead->roster);
}

static bool shows_due_frame(const vsp_player *player) {
    const vsp_frame *frame = player->view.frame;
    vsp_frame_key due = vsp_side_find_due(player->playhead, vsp_front_side(player->playhead));
    return frame && frame->index == due.index && frame->clip == vsp_player_clip_for(player, due.clip);
}

bool vsp_player_is_ready(const vsp_player *player) {
    if (!vsp_player_is_live(player) || !(player->view.hidden || shows_due_frame(player))) {
        return false;
    }
    if (player->playhead->kept_ready_count == 0) {
        return true;
    }
    vsp_roster_begin_call(player->playhead->roster);
    bool is_ready = vsp_playhead_is_kept_ready(player->playhead);
    vsp_roster_end_call(player->playhead->roster);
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
    if (vsp_player_is_live(player)) {
        const vsp_timeline *timeline = &vsp_front_side(player->playhead)->timeline;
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
            .clip = vsp_player_clip_for(player, entry->timing->clip),
            .segment = entry->name,
            .direction = timeline->cursor.direction,
            .clock = player->playhead->clock,
            .waited_ns = player->playhead->waited_ns,
        };
    }
    vsp_sized_write(status, &whole, sizeof whole);
}

bool vsp_player_get_entry(const vsp_player *player, int32_t place, const char **segment,
                          vsp_play_options *options) {
    const vsp_timeline *timeline =
        vsp_player_is_live(player) ? &vsp_front_side(player->playhead)->timeline : NULL;
    if (!timeline || place < 0 || place >= timeline->entry_count) {
        return false;
    }
    const vsp_entry *entry = &timeline->entries[place];
    vsp_segment whole = {0};
    vsp_clip_find_segment(entry->timing->clip, entry->name, &whole, NULL);
    vsp_play_options found = {.loops = entry->loops,
                              .fade_ns = entry->fade_ns,
                              .frame_offset = entry->first - whole.first_frame,
                              .frame_count = entry->last - entry->first + 1,
                              .ping_pong = entry->ping_pong,
                              .reverse = entry->reverse,
                              .clip = vsp_player_clip_for(player, entry->timing->clip),
                              .user = entry->user};
    vsp_sized_write(options, &found, sizeof found);
    if (segment) {
        *segment = entry->name;
    }
    return true;
}

static void note_poll(vsp_roster *roster) {
    if (!roster->is_polled) {
        vsp_lock_acquire(roster->lock);
        roster->is_polled = true;
        vsp_lock_release(roster->lock);
    }
}

bool vsp_player_poll_event(vsp_player *player, vsp_event *event) {
    if (!vsp_player_is_live(player) || !event || event->size == 0) {
        return false;
    }
    vsp_playhead *playhead = player->playhead;
    vsp_event whole;
    note_poll(playhead->roster);
    if (!vsp_events_poll(&playhead->events, playhead->roster->workers, playhead->home, &whole)) {
        return false;
    }
    whole.player = player;
    vsp_sized_write(event, &whole, sizeof whole);
    return true;
}

bool vsp_roster_poll_event(vsp_roster *roster, vsp_event *event) {
    note_poll(roster);
    /* A queue leaves the list when it is polled in vain. */
    while (event && event->size > 0 && !vsp_list_is_empty(&roster->pending_events)) {
        const vsp_playhead *playhead =
            VSP_OWNER(roster->pending_events.next, vsp_playhead, events.in_pending);
        if (vsp_player_poll_event(VSP_OWNER(playhead->players.next, vsp_player, in_group), event)) {
            return true;
        }
    }
    return false;
}
