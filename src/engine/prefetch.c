/* Frames that are decoded long before they are due: the far side of a seam, and segments kept ready. */
#include "base/numbers.h"
#include "engine/player.h"
#include "timeline/reel.h"

/* A frame this far past its key frame may take longer to reach than the frame before it is on show. */
enum {
    COSTLY_FRAMES = 3
};

/* After a switch, a decoder must start again from the key frame. A second frame buys it the time, unless
 * the first is on show this long. */
#define SHORT_FRAME_NS (60 * VSP_NS_PER_MS)

static void ask_soon(vsp_player *player, vsp_demand *demand, const vsp_need *needs, int32_t count) {
    vsp_engine *engine = player->playhead->engine;
    demand->deadline_ns = vsp_demand_next(demand) ? demand->deadline_ns : engine->now_ns + VSP_SOON_NS;
    demand->priority = player->priority;
    vsp_demand_set(demand, engine, needs, count);
}

/* Where forward play jumps to after this leg, or no frame if it does not jump. */
static vsp_frame_key find_landing(vsp_playhead *playhead) {
    const vsp_lane *lane = vsp_front_lane(playhead);
    const vsp_entry *entry = &lane->timeline.entries[0];
    vsp_cursor cursor = lane->timeline.cursor;
    vsp_seam seam = vsp_lane_is_advancing(playhead, lane) ? vsp_timeline_next_leg(&lane->timeline, &cursor)
                                                          : VSP_SEAM_END;
    if (cursor.direction < 0 || !(seam == VSP_SEAM_ENTRY || (seam == VSP_SEAM_LOOP && !entry->ping_pong))) {
        return (vsp_frame_key){0};
    }
    vsp_frame_key landing = {lane->timeline.entries[cursor.entry].reel->clip, cursor.frame};
    bool follows_on = landing.clip == entry->reel->clip && landing.index == entry->last + 1;
    /* While it is due it is let go, so that the next loop brings a decoder there again. */
    return follows_on || vsp_keys_match(landing, lane->due) ? (vsp_frame_key){0} : landing;
}

void vsp_playhead_prefetch_seam(vsp_playhead *playhead) {
    vsp_frame_key landing = find_landing(playhead);
    bool changes_clip = landing.clip != vsp_front_lane(playhead)->due.clip;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_need need = {vsp_player_clip_for(player, landing.clip), landing.index, VSP_STORAGE_DECODED};
        bool is_costly =
            need.clip && !player->view.hidden && need.clip->cells[need.index].keepers == 0 &&
            (changes_clip || need.index - vsp_clip_key_frame(need.clip, need.index) >= COSTLY_FRAMES);
        if (is_costly || player->awaits_seam) {
            player->awaits_seam = is_costly;
            player->seam_demand.is_streaming = is_costly;
            ask_soon(player, &player->seam_demand, &need, is_costly);
        }
    }
}

bool vsp_playhead_prefetch_kept(vsp_playhead *playhead) {
    bool backwards = vsp_front_lane(playhead)->timeline.backwards;
    bool has_all = true;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_need needs[2 * VSP_MAX_KEPT_READY];
        int32_t count = 0;
        for (int32_t at = 0; at < playhead->kept_ready_count; at++) {
            const vsp_entry *entry = &playhead->kept_ready[at];
            vsp_clip *clip = vsp_player_clip_for(player, entry->reel->clip);
            bool descends = entry->reverse != backwards;
            int32_t frame = descends ? entry->last : entry->first;
            needs[count++] = (vsp_need){clip, frame, VSP_STORAGE_CACHE};
            if (entry->first < entry->last && vsp_reel_duration(entry->reel, frame, frame) < SHORT_FRAME_NS) {
                needs[count++] = (vsp_need){clip, frame + (descends ? -1 : 1), VSP_STORAGE_CACHE};
            }
        }
        ask_soon(player, &player->ready_demand, needs, count);
        has_all &= player->ready_demand.count == count;
    }
    return has_all;
}

bool vsp_playhead_has_kept_frames(vsp_playhead *playhead) {
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (vsp_demand_next(&player->ready_demand)) {
            return false;
        }
    }
    return true;
}
