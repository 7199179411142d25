#include "player/planes.h"

#include "player/prefetch.h"
#include "player/present.h"

static void detach_released_frames(vsp_clip *clip) {
    for (int32_t index = 0; index < clip->index.info.frame_count; index++) {
        vsp_stored_frame *stored = vsp_record_of(clip, index)->frame;
        if (stored && stored->pixels.frame.planes_released) {
            vsp_store_detach(stored);
        }
    }
}

static bool involves(const vsp_player *player, const vsp_clip *clip) {
    bool is_involved = player->clip == clip;
    for (int32_t at = 0; at < player->playhead->held_count; at++) {
        is_involved |= player->playhead->held[at] == clip;
    }
    return is_involved;
}

static bool shows(const vsp_player *player, const vsp_stored_frame *frame) {
    return player->shown[0] == frame || player->shown[1] == frame;
}

void vsp_roster_restore_planes(vsp_roster *roster, const vsp_frame *frame) {
    if (!frame || !frame->planes_released) {
        return;
    }
    const vsp_stored_frame *stored = (const vsp_stored_frame *)frame;
    vsp_roster_begin_call(roster);
    bool is_first_call = vsp_record_of(frame->clip, frame->index)->frame == stored;
    if (is_first_call) {
        detach_released_frames(frame->clip);
    }
    VSP_EACH (vsp_player, player, &roster->members, member.in_roster) {
        if (is_first_call ? involves(player, frame->clip)
                          : shows(player, stored) && vsp_front_side(player->playhead)->is_settled) {
            vsp_playhead_unsettle(player->playhead);
            vsp_playhead_prefetch_kept(player->playhead);
        }
    }
    vsp_roster_end_call(roster);
}

/* It touches no player, as it may be on any thread. */
static vsp_fault decode_again(vsp_workers *workers, vsp_stored_frame *frame) {
    vsp_need need = {frame->pixels.frame.clip, frame->pixels.frame.index, VSP_STORAGE_CACHE};
    vsp_stored_frame *current = vsp_record_of(need.clip, need.index)->frame;
    if (current && (current->pixels.frame.planes_released || vsp_frame_has_failed(current))) {
        vsp_store_detach(current);
    }
    vsp_request request = {0};
    vsp_terms terms = {.urgent_count = 1, .is_awaited = true};
    vsp_scheduler_submit(workers->scheduler, &request, &terms, &need, 1);
    while (vsp_request_next(&request)) {
        vsp_workers_await_frame(workers, VSP_FOREVER);
    }
    vsp_fault fault = {VSP_ERROR_MEMORY, need.index, false};
    if (request.count > 0) {
        fault = vsp_request_frames(&request)[0]->pixels.fault;
        vsp_store_reattach(frame, vsp_request_frames(&request)[0]);
    }
    vsp_scheduler_withdraw(workers->scheduler, &request);
    return fault;
}

void vsp_roster_decode_again(vsp_roster *roster, const vsp_frame *frame) {
    vsp_lock_acquire(roster->lock);
    decode_again(roster->workers, (vsp_stored_frame *)frame);
    vsp_workers_unlock_and_tidy(roster->workers);
}

bool vsp_player_restore_planes(const vsp_player *player, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    vsp_workers *workers = player->playhead->roster->workers;
    vsp_fault fault = {0};
    vsp_lock_acquire(workers->lock);
    for (int32_t side = 0; side < VSP_SIDES && fault.code == VSP_OK; side++) {
        vsp_stored_frame *frame = player->viewed[side];
        if (frame) {
            vsp_atomic_store(&vsp_table_of(frame->pixels.frame.clip)->keeps_planes, true);
        }
        /* A worker may have packed one just before that. */
        while (frame && frame->pixels.frame.planes_released && fault.code == VSP_OK) {
            fault = decode_again(workers, frame);
        }
    }
    vsp_workers_unlock_and_tidy(workers);
    return fault.code == VSP_OK || vsp_fault_fail(fault, fault.frame, error);
}
