/* Which frames a playhead asks for: the one due, and those that follow it in the order of play. */
#include "base/numbers.h"
#include "engine/player.h"
#include "timeline/reel.h"

enum {
    MAX_FRAMES_AHEAD = VSP_SHORT_PLAN - 2
};

#define MAX_INTERVAL_NS (3600 * VSP_NS_PER_SECOND)

typedef struct plan {
    vsp_need needs[VSP_LONG_PLAN];
    int32_t count;
} plan;

static void add_need(plan *list, vsp_frame_key key, vsp_storage storage) {
    list->needs[list->count++] = (vsp_need){key.clip, key.index, storage};
}

/* Under an update rate, several frames in a row show as one. */
static bool add_new_need(plan *list, vsp_frame_key key, vsp_storage storage) {
    const vsp_need *last = &list->needs[list->count - 1];
    bool is_new = last->clip != key.clip || last->index != key.index;
    if (is_new) {
        add_need(list, key, storage);
    }
    return is_new;
}

/* The game's time that an entry's average frame takes. */
static double frame_interval_ns(const vsp_playhead *playhead, const vsp_entry *entry) {
    double frame_ns =
        (double)vsp_reel_duration(entry->reel, entry->first, entry->last) / (entry->last - entry->first + 1);
    double rate = vsp_rate_get(&playhead->speed) * vsp_rate_get(&playhead->engine->time_scale);
    return frame_ns < rate * (double)MAX_INTERVAL_NS ? frame_ns / rate : (double)MAX_INTERVAL_NS;
}

/* An update rate shows every so many frames, counted from the entry's first, so that players with the
 * same rate still share theirs. */
static int32_t find_stride(const vsp_playhead *playhead, const vsp_entry *entry) {
    if (playhead->update_rate == 0) {
        return 1;
    }
    const double slack = 0.99; /* Half of 30.0001 frames a second is still 15. */
    double stride = 1e9 / (playhead->update_rate * frame_interval_ns(playhead, entry)) + slack;
    return (int32_t)VSP_CLAMP(stride, 1, entry->last - entry->first + 1);
}

static vsp_frame_key key_at(const vsp_playhead *playhead, const vsp_lane *lane, const vsp_cursor *cursor) {
    const vsp_entry *entry = &lane->timeline.entries[cursor->entry];
    int32_t stride = vsp_lane_is_advancing(playhead, lane) ? find_stride(playhead, entry) : 1;
    return (vsp_frame_key){entry->reel->clip, cursor->frame - (cursor->frame - entry->first) % stride};
}

vsp_frame_key vsp_lane_find_due(const vsp_playhead *playhead, const vsp_lane *lane) {
    return key_at(playhead, lane, &lane->timeline.cursor);
}

/* One, unless the next update will pass several. Those are all decoded anyway, and which of them comes
 * due depends on that update's step. */
static int32_t count_frames_ahead(const vsp_playhead *playhead, const vsp_lane *lane, double interval_ns) {
    if (!vsp_lane_is_advancing(playhead, lane)) {
        return 1;
    }
    double frames = (double)playhead->engine->usual_step_ns / interval_ns;
    return frames > 1.25 && frames < MAX_FRAMES_AHEAD - 1 ? (int32_t)(frames + 1.5) : 1;
}

/* Two kinds of frame leave room to ask for one more. One that is kept ready takes no decoder's buffer. And
 * at a key frame, the slowest to decode, the buffers of the old references are free. */
static bool leaves_room_for(vsp_frame_key last, vsp_frame_key next) {
    const vsp_cell *cell = &last.clip->cells[last.index];
    if (cell->keepers > 0) {
        return false;
    }
    bool is_kept_ready = cell->frame && cell->frame->wanted_storage == VSP_STORAGE_CACHE;
    return is_kept_ready || (next.clip->index.color.peak_pictures > 2 &&
                             vsp_clip_key_frame(next.clip, next.index) == next.index);
}

static void add_frames_ahead(plan *list, const vsp_playhead *playhead, const vsp_lane *lane,
                             vsp_cursor *cursor, int32_t count) {
    bool may_stretch = count == 1 && vsp_lane_is_advancing(playhead, lane);
    vsp_frame_key last = lane->due;
    int32_t seams = 0; /* Bounds the search in a loop whose frames all show as one. */
    while ((count > 0 || may_stretch) && seams <= 2 * MAX_FRAMES_AHEAD) {
        vsp_seam seam = vsp_timeline_next(&lane->timeline, cursor);
        vsp_frame_key key = key_at(playhead, lane, cursor);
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
static int32_t add_frames_to_turn(plan *list, const vsp_playhead *playhead, const vsp_lane *lane,
                                  vsp_cursor *cursor) {
    int32_t old_count = list->count;
    vsp_cursor next = *cursor;
    for (int32_t steps = 0; steps <= playhead->window.chunk_frames; steps++) {
        vsp_cursor last = next;
        vsp_seam seam = vsp_timeline_next(&lane->timeline, &next);
        if (seam == VSP_SEAM_END) {
            break;
        }
        if (next.direction < 0) {
            *cursor = last;
            return seam == VSP_SEAM_BOUNCE ? 0 : steps; /* A bounce comes back over the same frames. */
        }
        add_new_need(list, key_at(playhead, lane, &next), VSP_STORAGE_REVERSE);
    }
    list->count = old_count;
    return -1;
}

/* Adds as many whole chunks as fit in `room` frames. Returns whether it got to the end of reverse play. */
static bool add_reverse_chunks(plan *list, const vsp_playhead *playhead, const vsp_lane *lane,
                               vsp_cursor *cursor, int32_t room) {
    int32_t chunk_frames = playhead->window.chunk_frames;
    vsp_frame_key chunk = chunk_of(key_at(playhead, lane, cursor), chunk_frames);
    int32_t whole_count = list->count;
    for (;; room--) {
        vsp_cursor next = *cursor;
        vsp_seam seam = vsp_timeline_next(&lane->timeline, &next);
        if (seam == VSP_SEAM_END || next.direction > 0) {
            return true;
        }
        vsp_frame_key key = key_at(playhead, lane, &next);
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
 * gains nothing by that, and a lean clip pays it only to catch up. */
static bool holds_back(const vsp_playhead *playhead, const vsp_lane *lane) {
    const vsp_clip *clip = lane->due.clip;
    const vsp_stored_frame *due = clip->cells[lane->due.index].frame;
    bool is_frugal = playhead->engine->is_exact || (clip->index.info.lean && !lane->is_behind);
    return is_frugal && !lane->is_settled && !(due && due->content.storage == VSP_STORAGE_CACHE);
}

static void list_needs(plan *list, const vsp_playhead *playhead, int32_t lane_number, double interval_ns) {
    const vsp_lane *lane = &playhead->lanes[lane_number];
    vsp_cursor cursor = lane->timeline.cursor;
    bool has_window = playhead->window.chunk_frames > 0 && lane_number == playhead->front;
    list->count = 0;
    if (lane->overdue.clip) {
        add_need(list, lane->overdue, VSP_STORAGE_DECODED);
    }
    add_need(list, lane->due, has_window && cursor.direction < 0 ? VSP_STORAGE_REVERSE : VSP_STORAGE_DECODED);
    if (lane->timeline.phase == VSP_PHASE_FINISHED || (!has_window && holds_back(playhead, lane))) {
        return;
    }
    int32_t taken = !has_window            ? -1
                    : cursor.direction < 0 ? 1
                                           : add_frames_to_turn(list, playhead, lane, &cursor);
    if (taken < 0 ||
        add_reverse_chunks(list, playhead, lane, &cursor, 2 * playhead->window.chunk_frames - taken)) {
        add_frames_ahead(list, playhead, lane, &cursor, count_frames_ahead(playhead, lane, interval_ns));
    }
}

static void ask_for(vsp_player *player, vsp_demand *demand, const plan *list) {
    vsp_engine *engine = player->playhead->engine;
    if (player->clip == player->playhead->home) {
        vsp_demand_set(demand, engine, list->needs, list->count);
        return;
    }
    plan own;
    for (own.count = 0; own.count < list->count; own.count++) {
        own.needs[own.count] = list->needs[own.count];
        own.needs[own.count].clip = player->clip;
    }
    vsp_demand_set(demand, engine, own.needs, own.count);
}

static void plan_lane(vsp_playhead *playhead, int32_t lane_number) {
    const vsp_lane *lane = &playhead->lanes[lane_number];
    const vsp_entry *entry = &lane->timeline.entries[0];
    bool is_advancing = vsp_lane_is_advancing(playhead, lane);
    double interval_ns =
        is_advancing ? frame_interval_ns(playhead, entry) * find_stride(playhead, entry) : VSP_SOON_NS;
    plan list;
    list_needs(&list, playhead, lane_number, interval_ns);
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_demand *demand = &player->demands[lane_number];
        if (player->view.hidden) {
            vsp_demand_clear(demand, playhead->engine);
            continue;
        }
        demand->deadline_ns = lane->overdue.clip ? lane->overdue_since_ns : lane->due_since_ns;
        demand->interval_ns = (int64_t)VSP_MIN(interval_ns, (double)MAX_INTERVAL_NS);
        demand->priority = player->priority;
        demand->is_streaming = is_advancing && entry->first < entry->last;
        demand->span = lane_number == playhead->front ? player->span : NULL;
        ask_for(player, demand, &list);
    }
}

void vsp_playhead_plan(vsp_playhead *playhead) {
    playhead->needs_plan = false;
    bool had_window = playhead->window.size_bytes > 0;
    vsp_playhead_claim_budget(playhead);
    for (int32_t lane = 0; lane < VSP_LANES; lane++) {
        if (vsp_lane_is_live(playhead, lane)) {
            plan_lane(playhead, lane);
        }
    }
    vsp_playhead_prefetch_seam(playhead);
    if (had_window && playhead->window.size_bytes == 0) {
        vsp_playhead_trim_window(playhead);
    }
}
