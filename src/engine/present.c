/* Putting decoded frames on show, in all of a group's layers at once or in none. */
#include "engine/player.h"

typedef enum readiness {
    READY,
    FAILED,
    WANTED,
    MISSING /* Nobody has asked for it. */
} readiness;

void vsp_lane_set_overdue(vsp_lane *lane, vsp_frame_key key) {
    vsp_clip_retain(key.clip);
    vsp_clip_unreference(lane->overdue.clip);
    lane->overdue = key;
}

void vsp_player_show(vsp_player *player, int32_t lane, vsp_stored_frame *frame) {
    vsp_stored_frame *old_frame = player->shown[lane];
    player->shown[lane] = vsp_store_pin(frame);
    vsp_store_unpin(old_frame);
    player->view_is_stale |= frame != old_frame;
}

static vsp_stored_frame *find_frame(const vsp_player *player, vsp_frame_key key) {
    return vsp_player_clip_for(player, key.clip)->cells[key.index].frame;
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

static void show_in_layers(vsp_playhead *playhead, int32_t lane, vsp_frame_key key) {
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_player_show(player, lane, player->view.hidden ? NULL : find_frame(player, key));
    }
    playhead->lanes[lane].fault.code = VSP_OK;
}

/* A run of frames that cannot be shown gives one event. */
static void report(vsp_playhead *playhead, int32_t lane_number, vsp_fault fault) {
    vsp_lane *lane = &playhead->lanes[lane_number];
    if (lane_number == playhead->front && lane->fault.code == VSP_OK) {
        vsp_events_add_fault(&playhead->events, &lane->timeline.entries[0], fault);
    }
    lane->fault = fault;
}

/* Returns whether the frame is done with: shown, or reported. */
static bool try_to_show(vsp_playhead *playhead, int32_t lane, vsp_frame_key key) {
    vsp_stored_frame *failed = NULL;
    readiness state = check_layers(playhead, key, &failed);
    if (state == READY) {
        show_in_layers(playhead, lane, key);
    } else if (state == FAILED && failed) {
        report(playhead, lane, failed->content.fault);
        if (failed->content.fault.code == VSP_ERROR_MEMORY) {
            vsp_store_detach(failed); /* The next to want it tries again. */
        }
    }
    playhead->needs_plan |= state != WANTED;
    return state == READY || state == FAILED;
}

static void settle(vsp_lane *lane) {
    lane->is_settled = true;
    vsp_lane_set_overdue(lane, (vsp_frame_key){0});
}

static void serve_lane(vsp_playhead *playhead, int32_t number) {
    vsp_lane *lane = &playhead->lanes[number];
    if (try_to_show(playhead, number, lane->due)) {
        settle(lane);
    } else if (lane->overdue.clip && try_to_show(playhead, number, lane->overdue)) {
        vsp_lane_set_overdue(lane, (vsp_frame_key){0});
    }
}

/* A frame that is missing straight after a plan asked for it had no memory for its record. */
static void give_up_if_missing(vsp_playhead *playhead, int32_t number) {
    vsp_lane *lane = &playhead->lanes[number];
    vsp_stored_frame *failed = NULL;
    if (check_layers(playhead, lane->due, &failed) == MISSING) {
        report(playhead, number, (vsp_fault){VSP_ERROR_MEMORY, lane->due.index, false});
        settle(lane);
    }
}

static bool is_unsettled(const vsp_playhead *playhead, int32_t lane) {
    return vsp_lane_is_live(playhead, lane) && !playhead->lanes[lane].is_settled;
}

bool vsp_playhead_serve(vsp_playhead *playhead) {
    for (int32_t lane = 0; lane < VSP_LANES; lane++) {
        if (is_unsettled(playhead, lane)) {
            serve_lane(playhead, lane);
        }
    }
    /* Before the plan, so that the frame which leaves the view frees its buffer for the next. */
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (player->view_is_stale || playhead->fade_ns > 0) {
            vsp_player_refresh_view(player);
        }
    }
    if (playhead->needs_plan) {
        vsp_playhead_plan(playhead);
        for (int32_t lane = 0; lane < VSP_LANES; lane++) {
            if (is_unsettled(playhead, lane)) {
                give_up_if_missing(playhead, lane);
            }
        }
    }
    return !is_unsettled(playhead, 0) && !is_unsettled(playhead, 1);
}

void vsp_playhead_unsettle(vsp_playhead *playhead) {
    for (int32_t at = 0; at < VSP_LANES; at++) {
        playhead->lanes[at].was_counted_late |= playhead->lanes[at].is_settled;
        playhead->lanes[at].is_settled = false;
    }
    vsp_playhead_changed(playhead, false);
}
