/* A playhead's share of the cache budget: the spans that it plays, and its window for reverse play. */
#include "base/numbers.h"
#include "engine/player.h"

static void follow_span(vsp_player *player, const vsp_timeline *timeline) {
    bool is_playing = vsp_timeline_is_moving(timeline) && !player->view.hidden;
    if (is_playing != (player->span != NULL) || player->span_serial != timeline->serial) {
        const vsp_entry *entry = &timeline->entries[0];
        vsp_span *old_span = player->span;
        player->span =
            is_playing ? vsp_cache_enter(vsp_player_clip_for(player, entry->reel->clip), entry) : NULL;
        player->span_serial = timeline->serial;
        vsp_cache_leave(old_span);
    }
    vsp_cache_consider(player->span);
}

/* The entry being played, or else the next one, if it will run in reverse. */
static const vsp_entry *find_reversing_entry(const vsp_timeline *timeline) {
    const vsp_entry *entry = &timeline->entries[0];
    if (entry->ping_pong || timeline->cursor.direction < 0) {
        return entry;
    }
    return timeline->entry_count > 1 && entry[1].reverse != timeline->backwards ? entry + 1 : NULL;
}

/* A cached span has its room already, and once it is filled needs no window at all. */
static vsp_window measure_window(const vsp_playhead *playhead, const vsp_entry *entry, bool is_current) {
    vsp_window window = {0};
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        const vsp_clip *clip = vsp_player_clip_for(player, entry->reel->clip);
        bool is_cached = is_current && vsp_span_is_cached(player->span);
        if (!player->view.hidden && (!is_cached || clip->unfilled_cells > 0)) {
            window.asked_frames = VSP_MAX(window.asked_frames, clip->longest_key_interval);
            window.unit_bytes += is_cached ? 0 : 2 * clip->frame_bytes;
        }
    }
    int32_t most = VSP_MIN(entry->last - entry->first + 1, VSP_MAX_CHUNK_FRAMES);
    window.asked_frames = VSP_MIN(window.asked_frames, most);
    return window;
}

static void resize_window(vsp_playhead *playhead, vsp_window wanted) {
    vsp_engine *engine = playhead->engine;
    vsp_window *window = &playhead->window;
    bool could_grow = window->chunk_frames < window->asked_frames && window->epoch != engine->budget_epoch;
    if (wanted.asked_frames == window->asked_frames && wanted.unit_bytes == window->unit_bytes &&
        !could_grow) {
        return;
    }
    int64_t frames = wanted.asked_frames;
    if (wanted.unit_bytes > 0) {
        int64_t affordable = (vsp_cache_obtainable_bytes(engine) + window->size_bytes) / wanted.unit_bytes;
        frames = VSP_MIN(frames, affordable);
    }
    wanted.chunk_frames = frames > 1 ? (int32_t)frames : 0;
    wanted.size_bytes = wanted.chunk_frames * wanted.unit_bytes;
    vsp_cache_reserve(engine, wanted.size_bytes - window->size_bytes);
    wanted.epoch = engine->budget_epoch;
    *window = wanted;
}

void vsp_playhead_claim_budget(vsp_playhead *playhead) {
    const vsp_lane *lane = vsp_front_lane(playhead);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        follow_span(player, &lane->timeline);
    }
    const vsp_entry *entry =
        vsp_lane_is_advancing(playhead, lane) ? find_reversing_entry(&lane->timeline) : NULL;
    resize_window(playhead,
                  entry ? measure_window(playhead, entry, entry == lane->timeline.entries) : (vsp_window){0});
}

void vsp_playhead_return_window(vsp_playhead *playhead) {
    resize_window(playhead, (vsp_window){0});
}

void vsp_playhead_trim_window(vsp_playhead *playhead) {
    for (int32_t at = 0; at < playhead->held_count; at++) {
        vsp_pool_trim_shelf(&playhead->held[at]->pool, VSP_SHELF_REVERSE);
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_pool_trim_shelf(&player->clip->pool, VSP_SHELF_REVERSE);
    }
}
