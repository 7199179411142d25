#include "player/cache_share.h"

#include "base/numbers.h"

void vsp_player_leave_range(vsp_player *player) {
    if (player->range) {
        player->range->moving_users -= player->moves_in_range;
        vsp_cache_leave(player->playhead->roster->cache, player->range);
    }
    player->range = NULL;
    player->moves_in_range = false;
}

static void follow_range(vsp_player *player, const vsp_side *side) {
    const vsp_roster *roster = player->playhead->roster;
    const vsp_timeline *timeline = &side->timeline;
    bool is_playing = vsp_timeline_is_moving(timeline) && !player->view.hidden;
    if (is_playing != (player->range != NULL) || player->range_serial != timeline->serial) {
        const vsp_entry *entry = &timeline->entries[0];
        vsp_cached_range *range =
            is_playing ? vsp_cache_enter(vsp_player_clip_for(player, entry->timing->clip), entry) : NULL;
        vsp_player_leave_range(player);
        player->range = range;
        player->range_serial = timeline->serial;
    }
    if (!player->range) {
        return;
    }
    bool moves = vsp_side_is_in_motion(player->playhead, side);
    player->range->moving_users += moves - player->moves_in_range;
    player->moves_in_range = moves;
    if (moves) {
        vsp_range_note_phase(player->range, side->due.index, roster->scheduler->pool.now_ns);
    }
    vsp_cache_consider(roster->cache, player->range);
}

void vsp_playhead_keep_ranges(vsp_playhead *playhead) {
    const vsp_timeline *timeline = &vsp_front_side(playhead)->timeline;
    const vsp_entry *entry = &timeline->entries[0];
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        const vsp_cached_range *range = player->range;
        bool is_same = range && range->clip == vsp_player_clip_for(player, entry->timing->clip) &&
                       range->first == entry->first && range->last == entry->last &&
                       (range->is_repeated || entry->loops == 1);
        player->range_serial = timeline->serial - !is_same;
    }
}

/* The entry being played, or else the next one, if it will run in reverse. */
static const vsp_entry *find_reversing_entry(const vsp_timeline *timeline) {
    const vsp_entry *entry = &timeline->entries[0];
    if (entry->ping_pong || timeline->cursor.direction < 0) {
        return entry;
    }
    return timeline->entry_count > 1 && entry[1].reverse != timeline->backwards ? entry + 1 : NULL;
}

/* A cached range whose size is known has its room already, and once it is filled needs no window at all. */
static vsp_window measure_window(const vsp_playhead *playhead, const vsp_entry *entry, bool is_current) {
    vsp_window window = {0};
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        const vsp_clip *clip = vsp_player_clip_for(player, entry->timing->clip);
        bool is_cached = is_current && vsp_range_is_cached(player->range);
        if (!player->view.hidden && (!is_cached || vsp_table_of(clip)->unfilled_records > 0)) {
            window.asked_frames = VSP_MAX(window.asked_frames, clip->longest_key_interval);
            window.unit_bytes += is_cached && player->range->unknown_count == 0 ? 0 : 2 * clip->frame_bytes;
        }
    }
    int32_t most = VSP_MIN(entry->last - entry->first + 1, VSP_MAX_CHUNK_FRAMES);
    window.asked_frames = VSP_MIN(window.asked_frames, most);
    return window;
}

void vsp_playhead_claim_budget(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        follow_range(player, side);
    }
    const vsp_entry *entry =
        vsp_side_is_in_motion(playhead, side) ? find_reversing_entry(&side->timeline) : NULL;
    vsp_window asked =
        entry ? measure_window(playhead, entry, entry == side->timeline.entries) : (vsp_window){0};
    vsp_cache_fit_window(playhead->roster->cache, &playhead->window, asked.asked_frames, asked.unit_bytes);
}

void vsp_playhead_trim_window(vsp_playhead *playhead) {
    for (int32_t at = 0; at < playhead->held_count; at++) {
        vsp_pool_trim_shelf(vsp_table_of(playhead->held[at])->pool, VSP_SHELF_REVERSE);
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_pool_trim_shelf(vsp_table_of(player->clip)->pool, VSP_SHELF_REVERSE);
    }
}
