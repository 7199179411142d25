/* A playhead's life, and its passage through time. */
#include <string.h>

#include "base/numbers.h"
#include "engine/player.h"

static void release_clips(vsp_playhead *playhead) {
    for (int32_t at = 0; at < playhead->held_count; at++) {
        vsp_clip_unreference(playhead->held[at]);
    }
}

/* Keeps a reference to each clip that the playhead may still need, and to no other. */
static void hold_clips(vsp_playhead *playhead) {
    vsp_clip *held[VSP_MAX_HELD_CLIPS];
    int32_t count = 0;
    held[count++] = vsp_clip_retain(playhead->home);
    for (int32_t lane = 0; lane < VSP_LANES; lane++) {
        const vsp_timeline *timeline = &playhead->lanes[lane].timeline;
        for (int32_t at = 0; vsp_lane_is_live(playhead, lane) && at < timeline->entry_count; at++) {
            held[count++] = vsp_clip_retain(timeline->entries[at].reel->clip);
        }
    }
    for (int32_t at = 0; at < playhead->kept_ready_count; at++) {
        held[count++] = vsp_clip_retain(playhead->kept_ready[at].reel->clip);
    }
    release_clips(playhead);
    memcpy(playhead->held, held, (size_t)count * sizeof(vsp_clip *));
    playhead->held_count = count;
}

vsp_playhead *vsp_playhead_create(vsp_clip *home, int32_t event_capacity) {
    vsp_heap *heap = home->engine->heap;
    vsp_playhead *playhead = vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *playhead);
    if (!playhead || !vsp_events_init(&playhead->events, heap, event_capacity)) {
        vsp_free(heap, playhead);
        return NULL;
    }
    playhead->engine = home->engine;
    playhead->home = home;
    vsp_list_init(&playhead->players);
    vsp_rate_set(&playhead->speed, 1);
    playhead->given_speed = 1;
    vsp_entry whole = {.reel = &home->reel, .last = home->index.info.frame_count - 1, .loops = 1};
    vsp_timeline_init(&playhead->lanes[0].timeline, &whole);
    return playhead;
}

void vsp_playhead_destroy(vsp_playhead *playhead) {
    vsp_heap *heap = playhead->engine->heap;
    vsp_playhead_return_window(playhead);
    vsp_list_remove(&playhead->in_active);
    for (int32_t lane = 0; lane < VSP_LANES; lane++) {
        vsp_lane_set_overdue(&playhead->lanes[lane], (vsp_frame_key){0});
    }
    vsp_events_close(&playhead->events, heap);
    release_clips(playhead);
    vsp_free(heap, playhead);
}

void vsp_playhead_rest_if_idle(vsp_playhead *playhead) {
    const vsp_lane *lane = vsp_front_lane(playhead);
    bool is_fading = playhead->fade_ns > 0 && !playhead->is_paused;
    bool is_settled = lane->is_settled && (!vsp_lane_is_live(playhead, !playhead->front) ||
                                           playhead->lanes[!playhead->front].is_settled);
    if (is_settled && !is_fading && !playhead->needs_plan && !vsp_lane_is_advancing(playhead, lane) &&
        lane->timeline.phase != VSP_PHASE_STARTING) {
        vsp_list_remove(&playhead->in_active);
    }
}

void vsp_playhead_end_fade(vsp_playhead *playhead) {
    int32_t back = !playhead->front;
    if (playhead->fade_ns == 0) {
        return;
    }
    playhead->fade_ns = 0;
    vsp_lane_set_overdue(&playhead->lanes[back], (vsp_frame_key){0});
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_demand_clear(&player->demands[back], playhead->engine);
        vsp_player_show(player, back, NULL);
    }
    hold_clips(playhead);
}

/* The lanes swap, so that the outgoing one keeps its decoder and the frames that it has decoded ahead. A
 * still needs neither, and leaves them to what comes in. */
void vsp_playhead_begin_fade(vsp_playhead *playhead, int64_t fade_ns, bool as_still) {
    if (playhead->faded_ns < playhead->fade_ns / 2) {
        /* There is room for one outgoing picture, and the older one still weighs more. */
        playhead->fade_ns = fade_ns;
        playhead->faded_ns = 0;
        return;
    }
    vsp_playhead_end_fade(playhead);
    int32_t old_front = playhead->front;
    if (!as_still) {
        vsp_lane *outgoing = vsp_front_lane(playhead);
        playhead->front = !old_front;
        *vsp_front_lane(playhead) = (vsp_lane){.timeline = outgoing->timeline};
        outgoing->timeline.entry_count = 1;
    }
    playhead->fade_ns = fade_ns;
    playhead->faded_ns = 0;
    playhead->fades_a_still = as_still;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_player_show(player, !old_front, player->shown[old_front]);
    }
}

static void find_due_frames(vsp_playhead *playhead, bool jumped) {
    for (int32_t at = 0; at < VSP_LANES; at++) {
        vsp_lane *lane = &playhead->lanes[at];
        if (!vsp_lane_is_live(playhead, at)) {
            continue;
        }
        vsp_frame_key due = vsp_lane_find_due(playhead, lane);
        bool forgets = jumped && at == playhead->front;
        if (forgets) {
            vsp_lane_set_overdue(lane, (vsp_frame_key){0});
            lane->is_settled &= lane->fault.code != VSP_ERROR_MEMORY; /* Worth another try. */
        }
        if (vsp_keys_match(due, lane->due)) {
            continue;
        }
        if (!forgets && !lane->is_settled && !lane->overdue.clip && !playhead->engine->is_exact) {
            vsp_lane_set_overdue(lane, lane->due);
            lane->overdue_since_ns = lane->due_since_ns;
        }
        lane->is_behind = !forgets && !lane->is_settled;
        lane->due = due;
        lane->due_since_ns = playhead->engine->now_ns;
        lane->is_settled = lane->was_counted_late = false;
        playhead->needs_plan = true;
    }
}

void vsp_playhead_changed(vsp_playhead *playhead, bool jumped) {
    find_due_frames(playhead, jumped);
    hold_clips(playhead);
    vsp_list_append(&playhead->engine->active_playheads, &playhead->in_active);
    vsp_playhead_plan(playhead);
}

static void advance_fade(vsp_playhead *playhead, int64_t step_ns, int64_t clip_step_ns) {
    playhead->faded_ns += VSP_MIN(step_ns, playhead->fade_ns - playhead->faded_ns);
    if (playhead->faded_ns == playhead->fade_ns) {
        vsp_playhead_end_fade(playhead);
    } else if (!playhead->fades_a_still) {
        vsp_timeline_advance(&playhead->lanes[!playhead->front].timeline, clip_step_ns, NULL);
    }
}

void vsp_playhead_advance(vsp_playhead *playhead, int64_t step_ns) {
    vsp_timeline *timeline = &vsp_front_lane(playhead)->timeline;
    step_ns = playhead->is_paused ? 0 : step_ns;
    int64_t clip_step_ns = vsp_rate_apply(&playhead->speed, step_ns);
    if (playhead->fade_ns > 0) {
        advance_fade(playhead, step_ns, clip_step_ns);
    }
    uint32_t serial = timeline->serial;
    bool was_moving = vsp_timeline_is_moving(timeline);
    vsp_sink sink = vsp_events_sink(&playhead->events);
    vsp_timeline_advance(timeline, clip_step_ns, &sink);
    find_due_frames(playhead, false);
    playhead->needs_plan |= was_moving != vsp_timeline_is_moving(timeline);
    if (timeline->serial == serial) {
        return;
    }
    /* A queued entry began, partway through the step. */
    if (timeline->entries[0].fade_ns > 0) {
        vsp_playhead_begin_fade(playhead, timeline->entries[0].fade_ns, true);
        double share = (double)timeline->age_ns / (double)clip_step_ns;
        advance_fade(playhead, (int64_t)(share * (double)step_ns), 0);
    }
    hold_clips(playhead);
    playhead->needs_plan = true;
}
