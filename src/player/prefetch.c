#include "player/prefetch.h"

#include "base/numbers.h"
#include "timeline/timing.h"

/* A frame this far past its key frame may take longer to reach than the frame before it is on show. */
enum {
    COSTLY_FRAMES = 3
};

/* After a switch, a decoder must start again from the key frame. A second frame buys it the time, unless
 * the first is on show this long. */
#define SHORT_FRAME_NS (60 * VSP_NS_PER_MS)

static void ask_soon(vsp_player *player, vsp_request *request, const vsp_need *needs, int32_t count) {
    vsp_terms terms = {
        .delay_ns = VSP_SOON_NS,
        .priority = player->priority,
        .is_optional = request == &player->seam_request,
        .urgent_count =
            (int16_t)(player->playhead->is_awaited && request == &player->ready_request ? count : 0),
        .is_awaited = player->playhead->is_awaited && request == &player->ready_request,
        .is_streaming = request == &player->seam_request && count > 0};
    vsp_scheduler_submit(player->playhead->roster->scheduler, request, &terms, needs, count);
}

/* Those that failed for a cause that may pass are decoded anew when they are next asked for. Returns it. */
static vsp_fault forget_failures(vsp_request *request) {
    vsp_fault fault = {0};
    for (int32_t at = 0; at < request->count; at++) {
        vsp_stored_frame *frame = vsp_request_frames(request)[at];
        if (vsp_fault_may_pass(frame->pixels.fault)) {
            fault = frame->pixels.fault;
            vsp_store_detach(frame);
        }
    }
    return fault;
}

/* Where forward play jumps to after this leg, or no frame if it does not jump. */
static vsp_frame_key find_landing(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    const vsp_entry *entry = &side->timeline.entries[0];
    vsp_cursor cursor = side->timeline.cursor;
    vsp_seam seam = vsp_side_is_in_motion(playhead, side) ? vsp_timeline_next_leg(&side->timeline, &cursor)
                                                          : VSP_SEAM_END;
    if (cursor.direction < 0 || !(seam == VSP_SEAM_ENTRY || (seam == VSP_SEAM_LOOP && !entry->ping_pong))) {
        return (vsp_frame_key){0};
    }
    vsp_frame_key landing = {side->timeline.entries[cursor.entry].timing->clip, cursor.frame};
    bool follows_on = landing.clip == entry->timing->clip && landing.index == entry->last + 1;
    /* While it is due it is let go, so that the next loop brings a decoder there again. */
    return follows_on || vsp_keys_match(landing, side->due) ? (vsp_frame_key){0} : landing;
}

void vsp_playhead_prefetch_seam(vsp_playhead *playhead) {
    vsp_frame_key landing =
        playhead->roster->cache->budget->waiting_count > 0 ? (vsp_frame_key){0} : find_landing(playhead);
    bool changes_clip = landing.clip != vsp_front_side(playhead)->due.clip;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_need need = {vsp_player_clip_for(player, landing.clip), landing.index, VSP_STORAGE_DECODED};
        bool is_costly =
            need.clip && !player->view.hidden &&
            vsp_record_of(need.clip, need.index)->cache_references == 0 &&
            (changes_clip || need.index - vsp_clip_key_frame(need.clip, need.index) >= COSTLY_FRAMES);
        if (is_costly || player->awaits_seam) {
            forget_failures(&player->seam_request);
            player->awaits_seam = is_costly;
            ask_soon(player, &player->seam_request, &need, is_costly);
        }
    }
}

bool vsp_playhead_prefetch_kept(vsp_playhead *playhead) {
    bool backwards = vsp_front_side(playhead)->timeline.backwards;
    bool has_all = true;
    if (playhead->is_rolled_back) {
        return true;
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_need needs[2 * VSP_MAX_KEPT_READY];
        int32_t count = 0;
        for (int32_t at = 0; at < playhead->kept_ready_count; at++) {
            const vsp_entry *entry = &playhead->kept_ready[at];
            vsp_clip *clip = vsp_player_clip_for(player, entry->timing->clip);
            bool descends = entry->reverse != backwards;
            int32_t frame = descends ? entry->last : entry->first;
            needs[count++] = (vsp_need){clip, frame, VSP_STORAGE_CACHE};
            if (entry->first < entry->last &&
                vsp_timing_duration(entry->timing, frame, frame) < SHORT_FRAME_NS) {
                needs[count++] = (vsp_need){clip, frame + (descends ? -1 : 1), VSP_STORAGE_CACHE};
            }
        }
        ask_soon(player, &player->ready_request, needs, count);
        has_all &= player->ready_request.count == count;
    }
    return has_all;
}

bool vsp_playhead_has_kept_frames(vsp_playhead *playhead) {
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (vsp_request_next(&player->ready_request)) {
            return false;
        }
    }
    return true;
}

bool vsp_playhead_is_kept_ready(vsp_playhead *playhead) {
    bool is_ready = vsp_playhead_has_kept_frames(playhead);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        for (int32_t at = 0; at < player->ready_request.count; at++) {
            is_ready &= !vsp_fault_may_pass(vsp_request_frames(&player->ready_request)[at]->pixels.fault);
        }
    }
    return is_ready;
}

vsp_fault vsp_playhead_retry_kept(vsp_playhead *playhead) {
    vsp_fault fault = {0};
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_fault own = forget_failures(&player->ready_request);
        fault = own.code != VSP_OK ? own : fault;
    }
    if (fault.code != VSP_OK || !vsp_playhead_has_kept_frames(playhead)) {
        vsp_playhead_prefetch_kept(playhead);
    }
    return fault;
}
