#include "player/present.h"

#include "player/late.h"
#include "player/look_ahead.h"
#include "player/playhead.h"
#include "player/view.h"

typedef enum readiness {
    READY,
    FAILED,
    WANTED,
    MISSING /* Nobody has asked for it. */
} readiness;

static void count_viewer(vsp_stored_frame *frame, int32_t change) {
    if (frame) {
        bool is_first_or_last = frame->viewers == (change < 0);
        frame->viewers += change;
        vsp_table_of(frame->pixels.frame.clip)->pictures +=
            is_first_or_last && frame->pixels.storage != VSP_STORAGE_CACHE ? change : 0;
    }
}

void vsp_player_show(vsp_player *player, int32_t side, vsp_stored_frame *frame) {
    vsp_stored_frame *old_frame = player->shown[side];
    player->shown[side] = vsp_store_pin(frame);
    count_viewer(frame, 1);
    count_viewer(old_frame, -1);
    vsp_store_unpin(old_frame);
    player->view_is_stale |= frame != old_frame;
}

static vsp_stored_frame *find_frame(const vsp_player *player, vsp_frame_key key) {
    return vsp_record_of(vsp_player_clip_for(player, key.clip), key.index)->frame;
}

/* That of the least ready layer. `failed` gets the first frame that failed. */
static readiness check_layers(const vsp_playhead *playhead, vsp_frame_key key, vsp_stored_frame **failed) {
    readiness worst = READY;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (player->view.hidden) {
            continue;
        }
        vsp_stored_frame *frame = find_frame(player, key);
        readiness own = !frame                        ? MISSING
                        : !frame->is_resolved         ? WANTED
                        : vsp_frame_has_failed(frame) ? FAILED
                                                      : READY;
        if (own == FAILED && !*failed) {
            *failed = frame;
        }
        worst = own > worst ? own : worst;
    }
    return worst;
}

static void show_in_layers(vsp_playhead *playhead, int32_t side, vsp_frame_key key) {
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_player_show(player, side, player->view.hidden ? NULL : find_frame(player, key));
    }
    playhead->sides[side].fault.code = VSP_OK;
}

/* A run of frames that cannot be shown gives one event. */
static void report(vsp_playhead *playhead, int32_t side_number, vsp_fault fault) {
    vsp_side *side = &playhead->sides[side_number];
    if (side_number == playhead->front && side->fault.code == VSP_OK) {
        vsp_events_add_fault(&playhead->events, &side->timeline.entries[0], fault);
    }
    side->fault = fault;
}

/* So that the next to want them tries again. Those asked for ahead may have failed for the same cause, and
 * must not bring it up once it has passed. */
static void forget_failures(vsp_playhead *playhead, int32_t side, vsp_stored_frame *failed) {
    vsp_error_code cause = failed->pixels.fault.code;
    vsp_store_detach(failed);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_request *request = &player->requests[side];
        for (int32_t at = 0; at < request->count; at++) {
            vsp_stored_frame *frame = vsp_request_frames(request)[at];
            if (frame->pixels.fault.code == cause) {
                vsp_store_detach(frame);
            }
        }
    }
}

/* Returns whether the frame is done with: shown, or reported. */
static bool try_to_show(vsp_playhead *playhead, int32_t side, vsp_frame_key key) {
    vsp_stored_frame *failed = NULL;
    readiness state = check_layers(playhead, key, &failed);
    if (state == READY) {
        show_in_layers(playhead, side, key);
    } else if (state == FAILED && failed) {
        report(playhead, side, failed->pixels.fault);
        if (vsp_fault_may_pass(failed->pixels.fault)) {
            forget_failures(playhead, side, failed);
        }
    }
    playhead->needs_look_ahead |= state != WANTED;
    return state == READY || state == FAILED;
}

static void settle(vsp_side *side) {
    side->is_settled = true;
    vsp_side_set_late(side, (vsp_frame_key){0});
}

static void serve_side(vsp_playhead *playhead, int32_t number) {
    vsp_side *side = &playhead->sides[number];
    bool holds = vsp_side_holds_picture(playhead, number);
    if ((!holds || vsp_side_may_take(playhead, side->due)) && try_to_show(playhead, number, side->due)) {
        settle(side);
    } else if (side->late.clip) {
        vsp_frame_key late =
            (!holds || vsp_side_may_take(playhead, side->late)) && try_to_show(playhead, number, side->late)
                ? vsp_side_find_late_after(playhead, number, side->late)
                : vsp_side_skip_to_key(playhead, number);
        playhead->needs_look_ahead |= !vsp_keys_match(late, side->late);
        vsp_side_set_late(side, late);
    }
}

static bool lacked_memory(const vsp_playhead *playhead, int32_t number) {
    bool has_lacked = false;
    VSP_EACH (const vsp_player, player, &playhead->players, in_group) {
        has_lacked |= player->requests[number].is_short_of_memory;
    }
    return has_lacked;
}

static void give_up_if_missing(vsp_playhead *playhead, int32_t number) {
    vsp_side *side = &playhead->sides[number];
    vsp_stored_frame *failed = NULL;
    if (check_layers(playhead, side->due, &failed) == MISSING && lacked_memory(playhead, number)) {
        report(playhead, number, (vsp_fault){VSP_ERROR_MEMORY, side->due.index, false});
        settle(side);
    }
}

static bool is_unsettled(const vsp_playhead *playhead, int32_t side) {
    return vsp_side_is_live(playhead, side) && !playhead->sides[side].is_settled;
}

bool vsp_playhead_serve(vsp_playhead *playhead) {
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        if (is_unsettled(playhead, side)) {
            serve_side(playhead, side);
        }
    }
    /* Before looking ahead, so that the frame which leaves the view frees its buffer for the next. */
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (player->view_is_stale || playhead->fade_ns > 0) {
            vsp_player_refresh_view(player);
        }
    }
    if (playhead->needs_look_ahead ||
        playhead->was_in_motion != vsp_side_is_in_motion(playhead, vsp_front_side(playhead))) {
        vsp_playhead_look_ahead(playhead);
        for (int32_t side = 0; side < VSP_SIDES; side++) {
            if (is_unsettled(playhead, side)) {
                give_up_if_missing(playhead, side);
            }
        }
    }
    return !is_unsettled(playhead, 0) && !is_unsettled(playhead, 1);
}

void vsp_playhead_unsettle(vsp_playhead *playhead) {
    for (int32_t at = 0; at < VSP_SIDES; at++) {
        playhead->sides[at].was_counted_late |= playhead->sides[at].is_settled;
        playhead->sides[at].is_settled = false;
    }
    vsp_playhead_changed(playhead, false);
}
