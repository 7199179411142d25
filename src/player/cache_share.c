#include "player/cache_share.h"

#include "base/numbers.h"

static void follow_range(vsp_cache *cache, vsp_player *player, const vsp_timeline *timeline) {
    bool is_playing = vsp_timeline_is_moving(timeline) && !player->view.hidden;
    if (is_playing != (player->range != NULL) || player->range_serial != timeline->serial) {
        const vsp_entry *entry = &timeline->entries[0];
        vsp_cached_range *old_range = player->range;
        player->range =
            is_playing ? vsp_cache_enter(vsp_player_clip_for(player, entry->timing->clip), entry) : NULL;
        player->range_serial = timeline->serial;
        vsp_cache_leave(cache, old_range);
    }
    vsp_cache_consider(cache, player->range);
}

/* The entry being played, or else the next one, if it will run in reverse. */
static const vsp_entry *find_reversing_entry(const vsp_timeline *timeline) {
    const vsp_entry *entry = &timeline->entries[0];
    if (entry->ping_pong || timeline->cursor.direction < 0) {
        return entry;
    }
    return timeline->entry_count > 1 && entry[1].reverse != timeline->backwards ? entry + 1 : NULL;
}

/* A cached range has its room already, and once it is filled needs no window at all. */
static vsp_window measure_window(const vsp_playhead *playhead, const vsp_entry *entry, bool is_current) {
    vsp_window window = {0};
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        const vsp_clip *clip = vsp_player_clip_for(player, entry->timing->clip);
        bool is_cached = is_current && vsp_range_is_cached(player->range);
        if (!player->view.hidden && (!is_cached || vsp_table_of(clip)->unfilled_records > 0)) {
            window.asked_frames = VSP_MAX(window.asked_frames, clip->longest_key_interval);
            window.unit_bytes += is_cached ? 0 : 2 * clip->frame_bytes;
        }
    }
    int32_t most = VSP_MIN(entry->last - entry->first + 1, VSP_MAX_CHUNK_FRAMES);
    window.asked_frames = VSP_MIN(window.asked_frames, most);
    return window;
}

static void resize_window(vsp_playhead *playhead, vsp_window wanted) {
    vsp_cache *cache = playhead->roster->cache;
    vsp_window *window = &playhead->window;
    bool could_grow = window->chunk_frames < window->asked_frames && window->epoch != cache->store->epoch;
    if (wanted.asked_frames == window->asked_frames && wanted.unit_bytes == window->unit_bytes &&
        !could_grow) {
        return;
    }
    int64_t frames = wanted.asked_frames;
    if (wanted.unit_bytes > 0) {
        int64_t affordable = (vsp_cache_obtainable_bytes(cache) + window->size_bytes) / wanted.unit_bytes;
        frames = VSP_MIN(frames, affordable);
    }
    wanted.chunk_frames = frames > 1 ? (int32_t)frames : 0;
    wanted.size_bytes = wanted.chunk_frames * wanted.unit_bytes;
    vsp_cache_reserve(cache, wanted.size_bytes - window->size_bytes);
    wanted.epoch = cache->store->epoch;
    *window = wanted;
}

void vsp_playhead_claim_budget(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        follow_range(playhead->roster->cache, player, &side->timeline);
    }
    const vsp_entry *entry =
        vsp_side_is_advancing(playhead, side) ? find_reversing_entry(&side->timeline) : NULL;
    resize_window(playhead,
                  entry ? measure_window(playhead, entry, entry == side->timeline.entries) : (vsp_window){0});
}

void vsp_playhead_return_window(vsp_playhead *playhead) {
    resize_window(playhead, (vsp_window){0});
}

void vsp_playhead_trim_window(vsp_playhead *playhead) {
    for (int32_t at = 0; at < playhead->held_count; at++) {
        vsp_pool_trim_shelf(vsp_table_of(playhead->held[at])->pool, VSP_SHELF_REVERSE);
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_pool_trim_shelf(vsp_table_of(player->clip)->pool, VSP_SHELF_REVERSE);
    }
}
