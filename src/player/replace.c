#include "player/replace.h"

#include "base/numbers.h"
#include "player/place.h"
#include "player/playhead.h"
#include "player/prefetch.h"

typedef struct replacement {
    vsp_clip *from, *to;
} replacement;

static bool move_entry(vsp_entry *entry, const replacement *change, vsp_error *error) {
    vsp_segment segment;
    if (entry->timing->clip != change->from) {
        return true;
    }
    if (!vsp_clip_find_segment(change->to, entry->name, &segment, error)) {
        return false;
    }
    vsp_entry_set_place(entry, change->to, segment, vsp_entry_get_place(entry));
    return true;
}

static bool move_entries(vsp_entry *entries, int32_t count, const replacement *change, vsp_error *error) {
    for (int32_t at = 0; at < count; at++) {
        if (!move_entry(&entries[at], change, error)) {
            return false;
        }
    }
    return true;
}

static bool move_timeline(vsp_timeline *timeline, const replacement *change, vsp_error *error) {
    bool is_playing_it = timeline->entries[0].timing->clip == change->from;
    int64_t time_ns = vsp_timeline_time(timeline);
    if (!move_entries(timeline->entries, timeline->entry_count, change, error)) {
        return false;
    }
    if (is_playing_it) {
        vsp_timeline_resume(timeline, time_ns);
    }
    return true;
}

static bool move_playhead(vsp_playhead *playhead, const replacement *change, vsp_error *error) {
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        if (vsp_side_is_live(playhead, side) &&
            !move_timeline(&playhead->sides[side].timeline, change, error)) {
            return false;
        }
    }
    playhead->home = playhead->home == change->from ? change->to : playhead->home;
    return move_entries(playhead->kept_ready, playhead->kept_ready_count, change, error);
}

static bool check_player(const vsp_player *player, const replacement *change, vsp_error *error) {
    int32_t old_count = change->from->index.info.frame_count;
    int32_t new_count = change->to->index.info.frame_count;
    bool is_home = player->playhead->home == change->from;
    if (old_count != new_count && is_home != (player->clip == change->from)) {
        return VSP_FAIL(
            error, VSP_ERROR_ARGUMENT,
            "a layer needs as many frames as its group: the new clip has %d, not %d; have the layers "
            "leave, replace their clips, and join them again",
            new_count, old_count);
    }
    vsp_playhead trial = *player->playhead;
    return move_playhead(&trial, change, error);
}

static void move_picture(vsp_frame_key *key, const replacement *change) {
    if (key->clip == change->from) {
        vsp_key_assign(
            key, (vsp_frame_key){change->to, VSP_MIN(key->index, change->to->index.info.frame_count - 1)});
    }
}

static void move_group(vsp_playhead *playhead, const replacement *change) {
    bool is_involved = false;
    for (int32_t at = 0; at < playhead->held_count; at++) {
        is_involved |= playhead->held[at] == change->from;
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (player->clip == change->from) {
            vsp_table_of(change->from)->viewers -= !player->view.hidden;
            vsp_table_of(change->to)->viewers += !player->view.hidden;
            vsp_clip_unreference(player->clip);
            player->clip = vsp_clip_reference(change->to);
            is_involved = true;
        }
    }
    if (is_involved) {
        move_playhead(playhead, change, NULL);
        vsp_playhead_start_over(playhead);
        vsp_playhead_prefetch_kept(playhead);
    }
    move_picture(&playhead->picture, change);
    move_picture(&playhead->still, change);
}

bool vsp_roster_replace_clip(vsp_roster *roster, vsp_clip *old_clip, vsp_clip *new_clip, vsp_error *error) {
    const replacement change = {old_clip, new_clip};
    VSP_EACH (const vsp_player, player, &roster->members, member.in_roster) {
        if (!check_player(player, &change, error)) {
            return false;
        }
    }
    vsp_roster_begin_call(roster);
    vsp_clip_reference(old_clip)->is_replaced = true;
    new_clip->is_replaced = false;
    new_clip->former_fingerprint = old_clip->names->identity.fingerprint;
    VSP_EACH (vsp_player, player, &roster->members, member.in_roster) {
        if (vsp_player_leads(player)) {
            move_group(player->playhead, &change);
        }
    }
    vsp_clip_unreference(old_clip);
    vsp_roster_end_call(roster);
    return true;
}
