#include "player/look_ahead.h"

#include "base/numbers.h"
#include "player/cache_share.h"
#include "player/late.h"
#include "player/prefetch.h"
#include "timeline/timing.h"

enum {
    MAX_FRAMES_AHEAD = VSP_SHORT_REQUEST - 2
};

#define MAX_INTERVAL_NS (3600 * VSP_NS_PER_SECOND)

typedef struct need_list {
    vsp_need needs[VSP_LONG_REQUEST];
    int32_t count;
} need_list;

static void add_need(need_list *list, vsp_frame_key key, vsp_storage storage) {
    list->needs[list->count++] = (vsp_need){key.clip, key.index, storage};
}

/* Under an update rate, several frames in a row show as one. */
static bool add_new_need(need_list *list, vsp_frame_key key, vsp_storage storage) {
    const vsp_need *last = &list->needs[list->count - 1];
    bool is_new = last->clip != key.clip || last->index != key.index;
    if (is_new) {
        add_need(list, key, storage);
    }
    return is_new;
}

/* The game's time that an entry's average frame takes. */
static double frame_interval_ns(const vsp_playhead *playhead, const vsp_entry *entry) {
    double frame_ns = (double)vsp_timing_duration(entry->timing, entry->first, entry->last) /
                      (entry->last - entry->first + 1);
    double rate = vsp_rate_get(&playhead->speed) * vsp_rate_get(&playhead->roster->clocks[playhead->clock]);
    return frame_ns < rate * (double)MAX_INTERVAL_NS ? frame_ns / rate : (double)MAX_INTERVAL_NS;
}

/* An update rate shows every so many frames, counted from the entry's first, so that players with the
 * same rate still share theirs. */
int32_t vsp_side_find_stride(const vsp_playhead *playhead, const vsp_side *side, const vsp_entry *entry) {
    if (playhead->update_rate == 0 || !vsp_side_is_advancing(playhead, side)) {
        return 1;
    }
    const double slack = 0.99; /* Half of 30.0001 frames a second is still 15. */
    double stride = 1e9 / (playhead->update_rate * frame_interval_ns(playhead, entry)) + slack;
    return (int32_t)VSP_CLAMP(stride, 1, entry->last - entry->first + 1);
}

static vsp_frame_key key_at(const vsp_playhead *playhead, const vsp_side *side, const vsp_cursor *cursor) {
    const vsp_entry *entry = &side->timeline.entries[cursor->entry];
    int32_t stride = vsp_side_find_stride(playhead, side, entry);
    return (vsp_frame_key){entry->timing->clip, cursor->frame - (cursor->frame - entry->first) % stride};
}

vsp_frame_key vsp_side_find_due(const vsp_playhead *playhead, const vsp_side *side) {
    return key_at(playhead, side, &side->timeline.cursor);
}

/* One, unless the next update will pass several. Those are all decoded anyway, and which of them comes
 * due depends on that update's step. */
static int32_t count_frames_ahead(const vsp_playhead *playhead, const vsp_side *side, double interval_ns) {
    if (!vsp_side_is_in_motion(playhead, side)) {
        return 1;
    }
    double frames = (double)playhead->roster->usual_step_ns / interval_ns;
    return frames > 1.25 && frames < MAX_FRAMES_AHEAD - 1 ? (int32_t)(frames + 1.5) : 1;
}

/* Two kinds of frame leave room to ask for one more. One that is kept ready takes no decoder's buffer. And
 * at a key frame, the slowest to decode, the buffers of the old references are free. */
static bool leaves_room_for(vsp_frame_key last, vsp_frame_key next) {
    const vsp_frame_record *record = vsp_record_of(last.clip, last.index);
    if (record->cache_references > 0) {
        return false;
    }
    bool is_kept_ready = record->frame && record->frame->wanted_storage == VSP_STORAGE_CACHE;
    return is_kept_ready || (next.clip->index.tracks[VSP_PART_COLOR].peak_pictures > 2 &&
                             vsp_clip_key_frame(next.clip, next.index) == next.index);
}

static void add_frames_ahead(need_list *list, const vsp_playhead *playhead, const vsp_side *side,
                             vsp_cursor *cursor, int32_t count) {
    bool may_stretch = count == 1 && vsp_side_is_in_motion(playhead, side);
    vsp_frame_key last = side->due;
    int32_t seams = 0; /* Bounds the search in a loop whose frames all show as one. */
    while ((count > 0 || may_stretch) && seams <= 2 * MAX_FRAMES_AHEAD) {
        vsp_seam seam = vsp_timeline_next(&side->timeline, cursor);
        vsp_frame_key key = key_at(playhead, side, cursor);
        key.index = seam == VSP_SEAM_END ? cursor->frame : key.index;
        if (count == 0 && !leaves_room_for(last, key)) {
            return;
        }
        may_stretch &= count > 0;
        count -= add_new_need(list, key, VSP_STORAGE_DECODED);
        if (seam == VSP_SEAM_END) {
            return;
        }
        seams += seam != VSP_SEAM_NONE;
        last = key;
    }
}

/* A chunk starts at a key frame, or a whole number of chunks after one, and is decoded in one run. */
static vsp_frame_key chunk_of(vsp_frame_key key, int32_t chunk_frames) {
    int32_t past_key = key.index - vsp_clip_key_frame(key.clip, key.index);
    return (vsp_frame_key){key.clip, key.index - past_key % chunk_frames};
}

/* Adds the frames up to a turn into reverse, if one is at most a chunk away, so that those decoded on the
 * way up are kept for the way down. Returns how many it added, or -1 if there is no such turn. */
static int32_t add_frames_to_turn(need_list *list, const vsp_playhead *playhead, const vsp_side *side,
                                  vsp_cursor *cursor) {
    int32_t old_count = list->count;
    vsp_cursor next = *cursor;
    for (int32_t steps = 0; steps <= playhead->window.chunk_frames; steps++) {
        vsp_cursor last = next;
        vsp_seam seam = vsp_timeline_next(&side->timeline, &next);
        if (seam == VSP_SEAM_END) {
            break;
        }
        if (next.direction < 0) {
            *cursor = last;
            return seam == VSP_SEAM_BOUNCE ? 0 : steps; /* A bounce comes back over the same frames. */
        }
        add_new_need(list, key_at(playhead, side, &next), VSP_STORAGE_REVERSE);
    }
    list->count = old_count;
    return -1;
}

/* Adds as many whole chunks as fit in `room` frames. Returns whether it got to the end of reverse play. */
static bool add_reverse_chunks(need_list *list, const vsp_playhead *playhead, const vsp_side *side,
                               vsp_cursor *cursor, int32_t room) {
    int32_t chunk_frames = playhead->window.chunk_frames;
    vsp_frame_key chunk = chunk_of(key_at(playhead, side, cursor), chunk_frames);
    int32_t whole_count = list->count;
    for (;; room--) {
        vsp_cursor next = *cursor;
        vsp_seam seam = vsp_timeline_next(&side->timeline, &next);
        if (seam == VSP_SEAM_END || next.direction > 0) {
            return true;
        }
        vsp_frame_key key = key_at(playhead, side, &next);
        if (seam != VSP_SEAM_NONE || !vsp_keys_match(chunk, chunk_of(key, chunk_frames))) {
            chunk = chunk_of(key, chunk_frames);
            whole_count = list->count;
        }
        if (room == 0) {
            list->count = whole_count;
            return false;
        }
        add_new_need(list, key, VSP_STORAGE_REVERSE);
        *cursor = next;
    }
}

/* Asking for a next frame before the due one has replaced the one on show takes a third buffer. Exact mode
 * gains nothing by that, and a lean clip pays it only to catch up. Under a budget a still keeps one picture.
 */
static bool holds_back(const vsp_playhead *playhead, const vsp_side *side) {
    const vsp_roster *roster = playhead->roster;
    if (vsp_budget_is_set(roster->cache->budget) &&
        (!vsp_side_is_in_motion(playhead, side) || vsp_ration_is_short(&roster->scheduler->ration))) {
        return true;
    }
    const vsp_clip *clip = side->due.clip;
    const vsp_stored_frame *due = vsp_record_of(clip, side->due.index)->frame;
    bool is_frugal = roster->is_exact || (clip->index.info.lean && !side->is_behind);
    return is_frugal && !side->is_settled && !(due && due->pixels.storage == VSP_STORAGE_CACHE);
}

static bool is_on_last_frame(const vsp_timeline *timeline) {
    vsp_cursor cursor = timeline->cursor;
    return timeline->phase == VSP_PHASE_FINISHED || vsp_timeline_next(timeline, &cursor) == VSP_SEAM_END;
}

/* What most often follows the end is the same again, which must not begin with the old last frame. It is
 * not worth a read, or memory that others wait for. */
static void add_frame_to_replay(need_list *list, const vsp_playhead *playhead, int32_t side_number) {
    const vsp_side *side = &playhead->sides[side_number];
    const vsp_entry *entry = &side->timeline.entries[0];
    const vsp_player *player = VSP_OWNER(playhead->players.next, vsp_player, in_group);
    const vsp_clip *clip = side->due.clip;
    vsp_frame_key first = {side->due.clip,
                           entry->reverse != side->timeline.backwards ? entry->last : entry->first};
    bool is_at_hand =
        !clip->index.info.streamed || (uint64_t)clip->read_ahead_bytes >= clip->source.size_bytes;
    if (side_number == playhead->front && side->timeline.phase != VSP_PHASE_STOPPED && is_at_hand &&
        !player->is_spawned && !playhead->roster->is_exact &&
        vsp_budget_spare_room(playhead->roster->cache->budget) > 0) {
        add_new_need(list, first, VSP_STORAGE_CACHE);
    }
}

static void list_needs(need_list *list, const vsp_playhead *playhead, int32_t side_number,
                       double interval_ns) {
    const vsp_side *side = &playhead->sides[side_number];
    vsp_cursor cursor = side->timeline.cursor;
    bool has_window = playhead->window.chunk_frames > 0 && side_number == playhead->front;
    list->count = 0;
    if (vsp_side_holds_picture(playhead, side_number)) {
        vsp_frame_key next = side->late.clip ? side->late : side->due;
        if (vsp_side_may_take(playhead, next)) {
            add_need(list, next, VSP_STORAGE_DECODED);
        }
        return;
    }
    if (side->late.clip) {
        add_need(list, side->late, VSP_STORAGE_DECODED);
    }
    add_need(list, side->due, has_window && cursor.direction < 0 ? VSP_STORAGE_REVERSE : VSP_STORAGE_DECODED);
    if (is_on_last_frame(&side->timeline)) {
        add_frame_to_replay(list, playhead, side_number);
        return;
    }
    if (!has_window && holds_back(playhead, side)) {
        return;
    }
    int32_t taken = !has_window            ? -1
                    : cursor.direction < 0 ? 1
                                           : add_frames_to_turn(list, playhead, side, &cursor);
    if (taken < 0 ||
        add_reverse_chunks(list, playhead, side, &cursor, 2 * playhead->window.chunk_frames - taken)) {
        add_frames_ahead(list, playhead, side, &cursor, count_frames_ahead(playhead, side, interval_ns));
    }
}

static void ask_for(vsp_player *player, vsp_request *request, const vsp_terms *terms, const need_list *list) {
    vsp_scheduler *scheduler = player->playhead->roster->scheduler;
    if (player->clip == player->playhead->home) {
        vsp_scheduler_submit(scheduler, request, terms, list->needs, list->count);
        return;
    }
    need_list own;
    for (own.count = 0; own.count < list->count; own.count++) {
        own.needs[own.count] = list->needs[own.count];
        own.needs[own.count].clip = player->clip;
    }
    vsp_scheduler_submit(scheduler, request, terms, own.needs, own.count);
}

/* Layers show nothing until all have their frames, so the others join the turn that one has just begun. */
static int64_t find_group_turn(const vsp_playhead *playhead, int32_t side_number) {
    int64_t since_ns = playhead->roster->scheduler->pool.now_ns - VSP_TURN_NS;
    VSP_EACH (const vsp_player, player, &playhead->players, in_group) {
        const vsp_pooled_decoder *decoder = player->requests[side_number].decoder;
        if (vsp_list_has_several(&playhead->players) && decoder && decoder->turn_began_ns > since_ns) {
            return decoder->turn_began_ns;
        }
    }
    return 0;
}

/* How many of the first frames cannot wait for a turn at the decoders: those that somebody waits for or that
 * will stay on show, a first picture, and the next of a group that has its turn. */
static int16_t count_urgent_frames(const vsp_playhead *playhead, int32_t side_number, bool has_turn) {
    const vsp_side *side = &playhead->sides[side_number];
    if (playhead->is_awaited || !vsp_side_is_in_motion(playhead, side)) {
        return side->late.clip ? 2 : 1;
    }
    return has_turn || vsp_side_is_blank(playhead, side_number);
}

/* Sprites that share a picture and play on will hold it, and need no refusal. */
static bool adds_picture(const vsp_player *player, int32_t side_number) {
    const vsp_playhead *playhead = player->playhead;
    const vsp_stored_frame *shown = player->shown[side_number];
    return !shown ||
           (shown->viewers > 1 &&
            (playhead->is_awaited || !vsp_side_is_in_motion(playhead, &playhead->sides[side_number])));
}

/* Reverse play goes on from the key frame before. Another clip's first frame has a request of its own. */
static void say_where_it_goes(vsp_terms *terms, const vsp_side *side) {
    const vsp_timeline *timeline = &side->timeline;
    vsp_cursor cursor = timeline->cursor;
    int32_t earlier = vsp_clip_key_frame(side->due.clip, side->due.index) - 1;
    terms->last_frame = cursor.direction > 0 ? timeline->entries[0].last : side->due.index;
    if (cursor.direction < 0 && earlier >= timeline->entries[0].first) {
        terms->jumps = true;
        terms->landing_frame = earlier;
    } else if (vsp_timeline_next_leg(timeline, &cursor) != VSP_SEAM_END) {
        terms->jumps = timeline->entries[cursor.entry].timing->clip == side->due.clip;
        terms->landing_frame = cursor.frame;
    }
}

static void look_ahead_on_side(vsp_playhead *playhead, int32_t side_number) {
    const vsp_side *side = &playhead->sides[side_number];
    const vsp_entry *entry = &side->timeline.entries[0];
    bool is_moving = vsp_side_is_in_motion(playhead, side);
    int32_t stride = vsp_side_find_stride(playhead, side, entry);
    double interval_ns = is_moving ? frame_interval_ns(playhead, entry) * stride : VSP_SOON_NS;
    /* One whose clock stands still may be advanced by the game. */
    int64_t pace_ns = interval_ns < (double)MAX_INTERVAL_NS ? (int64_t)interval_ns : VSP_SOON_NS;
    vsp_side_start_at_key(playhead, side_number);
    int64_t turn_began_ns = find_group_turn(playhead, side_number);
    int16_t urgent_count = count_urgent_frames(playhead, side_number, turn_began_ns > 0);
    need_list list;
    list_needs(&list, playhead, side_number, interval_ns);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_request *request = &player->requests[side_number];
        if (player->view.hidden) {
            vsp_scheduler_withdraw(playhead->roster->scheduler, request);
            continue;
        }
        vsp_terms terms = {.delay_ns = side->is_settled || side->has_jumped ? 0 : pace_ns,
                           .interval_ns = pace_ns,
                           .range = side_number == playhead->front ? player->range : NULL,
                           .turn_began_ns = turn_began_ns,
                           .priority = player->priority,
                           .stride = (int16_t)VSP_MIN(stride, MAX_FRAMES_AHEAD),
                           .urgent_count = urgent_count,
                           .adds_picture = adds_picture(player, side_number),
                           .is_late = side->late.clip != NULL,
                           .is_awaited = playhead->is_awaited,
                           .is_streaming = is_moving && entry->first < entry->last};
        if (is_moving && vsp_player_clip_for(player, side->due.clip)->index.info.streamed) {
            say_where_it_goes(&terms, side);
        }
        ask_for(player, request, &terms, &list);
    }
}

/* Whether the cache has every frame that it will come to, so that there is nothing to ask for. */
static bool is_fed_by_cache(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    bool is_fed = side->is_settled && playhead->fade_ns == 0 && side->timeline.entry_count == 1;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        is_fed = is_fed && vsp_range_is_cached(player->range) && !player->awaits_seam &&
                 vsp_table_of(player->range->clip)->unfilled_records == 0;
    }
    return is_fed;
}

static void ask_for_nothing(vsp_playhead *playhead) {
    vsp_scheduler *scheduler = playhead->roster->scheduler;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        scheduler->cache_hits++;
        if (player->requests[playhead->front].count > 0) {
            vsp_scheduler_submit(scheduler, &player->requests[playhead->front], &(vsp_terms){0}, NULL, 0);
        }
    }
}

void vsp_playhead_look_ahead(vsp_playhead *playhead) {
    playhead->needs_look_ahead = playhead->is_rolled_back;
    if (playhead->is_rolled_back) {
        return;
    }
    playhead->was_in_motion = vsp_side_is_in_motion(playhead, vsp_front_side(playhead));
    int64_t old_window_bytes = playhead->window.size_bytes;
    vsp_playhead_claim_budget(playhead);
    if (is_fed_by_cache(playhead)) {
        ask_for_nothing(playhead);
    } else {
        for (int32_t side = 0; side < VSP_SIDES; side++) {
            if (vsp_side_is_live(playhead, side)) {
                look_ahead_on_side(playhead, side);
            }
        }
        vsp_playhead_prefetch_seam(playhead);
    }
    if (playhead->window.size_bytes < old_window_bytes) {
        vsp_playhead_trim_window(playhead);
    }
}
