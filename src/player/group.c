#include "player/group.h"

#include "base/numbers.h"
#include "player/cache_share.h"
#include "player/playhead.h"
#include "player/prefetch.h"
#include "player/present.h"
#include "timeline/timing.h"

void vsp_player_attach(vsp_player *player, vsp_playhead *playhead) {
    player->playhead = playhead;
    vsp_list_append(&playhead->players, &player->in_group);
}

static void rehome_entries(vsp_entry *entries, int32_t count, const vsp_clip *clip) {
    for (vsp_entry *entry = entries; entry < entries + count; entry++) {
        vsp_segment segment;
        entry->timing = &clip->timing;
        bool is_within = vsp_clip_find_segment(clip, entry->name, &segment, NULL) &&
                         entry->first >= segment.first_frame &&
                         entry->last < segment.first_frame + segment.frame_count;
        entry->name = is_within ? segment.name : NULL;
    }
}

/* A layer that is left alone goes on from the same frame, by its own clip's times, names and events. */
static void rehome(vsp_playhead *playhead, vsp_clip *clip) {
    vsp_playhead_end_fade(playhead);
    vsp_side *side = vsp_front_side(playhead);
    vsp_timeline *timeline = &side->timeline;
    rehome_entries(timeline->entries, timeline->entry_count, clip);
    rehome_entries(playhead->kept_ready, playhead->kept_ready_count, clip);
    int64_t frame_ns = vsp_timing_duration(&clip->timing, timeline->cursor.frame, timeline->cursor.frame);
    timeline->into_ns = VSP_MIN(timeline->into_ns, frame_ns - 1);
    playhead->home = clip;
    vsp_playhead_changed(playhead, true);
    vsp_playhead_note_picture(playhead);
    vsp_playhead_prefetch_kept(playhead);
}

void vsp_player_detach(vsp_player *player) {
    vsp_playhead *playhead = player->playhead;
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        vsp_scheduler_withdraw(playhead->roster->scheduler, &player->requests[side]);
        vsp_player_show(player, side, NULL);
    }
    vsp_scheduler_withdraw(playhead->roster->scheduler, &player->seam_request);
    player->awaits_seam = false;
    vsp_scheduler_withdraw(playhead->roster->scheduler, &player->ready_request);
    vsp_player_leave_range(player);
    if (playhead->window.size_bytes > 0) {
        vsp_playhead_trim_window(playhead);
    }
    vsp_list_remove(&player->in_group);
    player->playhead = NULL;

    if (vsp_list_is_empty(&playhead->players)) {
        vsp_playhead_destroy(playhead);
        return;
    }
    vsp_player *first = VSP_OWNER(playhead->players.next, vsp_player, in_group);
    if (!vsp_list_has_several(&playhead->players) && first->clip != playhead->home) {
        rehome(playhead, first->clip);
    }
}

static bool group_shows(const vsp_playhead *playhead, const vsp_stored_frame *frame) {
    VSP_EACH (vsp_player, layer, &playhead->players, in_group) {
        const vsp_stored_frame *shown = layer->shown[playhead->front];
        if (shown && shown->pixels.frame.index != frame->pixels.frame.index) {
            return false;
        }
    }
    return true;
}

/* The player keeps its picture only if the layers that it joins show the same frame number. */
static void move(vsp_player *player, vsp_playhead *playhead) {
    vsp_stored_frame *picture = vsp_store_pin(player->shown[player->playhead->front]);
    vsp_player_detach(player);
    vsp_player_show(player, playhead->front, picture && group_shows(playhead, picture) ? picture : NULL);
    vsp_store_unpin(picture);
    vsp_player_attach(player, playhead);
}

static void leave_group(vsp_player *player, vsp_playhead *own) {
    vsp_playhead *group = player->playhead;
    vsp_front_side(own)->timeline = vsp_front_side(group)->timeline;
    own->speed = group->speed;
    own->given_speed = group->given_speed;
    own->is_paused = group->is_paused;
    own->clock = group->clock;
    own->clock_carry = group->clock_carry;
    own->skips_a_step = group->skips_a_step;
    own->waits_for_frames = group->waits_for_frames;
    own->motion_ends_ns = group->motion_ends_ns;
    own->update_rate = group->update_rate;
    for (; own->kept_ready_count < group->kept_ready_count; own->kept_ready_count++) {
        own->kept_ready[own->kept_ready_count] = group->kept_ready[own->kept_ready_count];
    }
    vsp_clip *old_home = vsp_clip_reference(group->home); /* For the names that were copied. */
    move(player, own);
    rehome(own, player->clip);
    vsp_clip_unreference(old_home);
}

static bool check_joinable(const vsp_player *player, vsp_playhead *group, vsp_error *error) {
    if (group->roster != player->playhead->roster) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the two players belong to different engines");
    }
    int32_t own_frames = player->clip->index.info.frame_count;
    int32_t group_frames = group->home->index.info.frame_count;
    if (own_frames != group_frames) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "a layer needs as many frames as its group: it has %d, not %d", own_frames,
                        group_frames);
    }
    for (int32_t at = 0; at < group->held_count; at++) {
        if (group->held[at] != group->home) {
            return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                            "the other player uses another clip; have it play and keep ready only its own");
        }
    }
    return true;
}

bool vsp_player_join(vsp_player *player, vsp_player *other, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    if (!vsp_player_is_live(other)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the other player is NULL, or has ended");
    }
    vsp_playhead *group = other->playhead;
    if (group == player->playhead) {
        return true;
    }
    if (!check_joinable(player, group, error)) {
        return false;
    }
    vsp_roster_begin_call(group->roster);
    move(player, group);
    if (group->picture.clip != group->home) {
        vsp_playhead_note_picture(group); /* A layer cannot fade from another clip. */
    }
    vsp_playhead_unsettle(group);
    vsp_playhead_prefetch_kept(group);
    vsp_roster_end_call(group->roster);
    return true;
}

bool vsp_player_leave(vsp_player *player, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    if (!vsp_list_has_several(&player->playhead->players)) {
        return true;
    }
    vsp_roster *roster = player->playhead->roster;
    vsp_playhead *own = vsp_playhead_create(roster, player->clip, player->event_capacity);
    if (!own) {
        return VSP_FAIL_MEMORY(error, "the player's own playhead");
    }
    vsp_roster_begin_call(roster);
    leave_group(player, own);
    vsp_roster_end_call(roster);
    return true;
}
