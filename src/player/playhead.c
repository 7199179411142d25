#include "player/playhead.h"

#include <string.h>

#include "base/numbers.h"
#include "player/cache_share.h"
#include "player/late.h"
#include "player/look_ahead.h"
#include "player/prefetch.h"
#include "player/present.h"

/* A longer gap between steps is a pause. */
#define MOTION_NS (250 * VSP_NS_PER_MS)

static void note_motion(vsp_playhead *playhead) {
    playhead->motion_ends_ns = playhead->roster->scheduler->pool.now_ns + MOTION_NS;
}

static void release_clips(vsp_playhead *playhead) {
    for (int32_t at = 0; at < playhead->held_count; at++) {
        vsp_clip_unreference(playhead->held[at]);
    }
}

/* Keeps a reference to each clip that the playhead may still need, and to no other. */
static void hold_clips(vsp_playhead *playhead) {
    vsp_clip *held[VSP_MAX_HELD_CLIPS];
    int32_t count = 0;
    held[count++] = vsp_clip_reference(playhead->home);
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        const vsp_timeline *timeline = &playhead->sides[side].timeline;
        for (int32_t at = 0; vsp_side_is_live(playhead, side) && at < timeline->entry_count; at++) {
            held[count++] = vsp_clip_reference(timeline->entries[at].timing->clip);
        }
    }
    for (int32_t at = 0; at < playhead->kept_ready_count; at++) {
        held[count++] = vsp_clip_reference(playhead->kept_ready[at].timing->clip);
    }
    release_clips(playhead);
    memcpy(playhead->held, held, (size_t)count * sizeof(vsp_clip *));
    playhead->held_count = count;
}

vsp_playhead *vsp_playhead_create(vsp_roster *roster, vsp_clip *home, int32_t event_capacity) {
    vsp_heap *heap = roster->heap;
    vsp_playhead *playhead = vsp_allocate_zeroed(heap, VSP_MEMORY_OTHER, 1, sizeof *playhead);
    if (!playhead || !vsp_events_init(&playhead->events, heap, event_capacity, &roster->pending_events)) {
        vsp_free(heap, playhead);
        return NULL;
    }
    playhead->roster = roster;
    playhead->home = home;
    vsp_list_init(&playhead->players);
    vsp_rate_set(&playhead->speed, 1);
    playhead->given_speed = 1;
    vsp_entry whole = {.timing = &home->timing, .last = home->index.info.frame_count - 1, .loops = 1};
    vsp_timeline_init(&playhead->sides[0].timeline, &whole);
    return playhead;
}

void vsp_playhead_destroy(vsp_playhead *playhead) {
    VSP_ASSERT(vsp_list_is_empty(&playhead->players));
    vsp_heap *heap = playhead->roster->heap;
    vsp_cache_fit_window(playhead->roster->cache, &playhead->window, 0, 0);
    vsp_list_remove(&playhead->in_active);
    for (int32_t side = 0; side < VSP_SIDES; side++) {
        vsp_side_set_late(&playhead->sides[side], (vsp_frame_key){0});
    }
    vsp_key_assign(&playhead->picture, (vsp_frame_key){0});
    vsp_key_assign(&playhead->still, (vsp_frame_key){0});
    vsp_events_close(&playhead->events, heap);
    release_clips(playhead);
    vsp_discard(heap, playhead);
}

bool vsp_playhead_has_passing_fault(const vsp_playhead *playhead) {
    int32_t back = !playhead->front;
    return vsp_fault_may_pass(playhead->sides[playhead->front].fault) ||
           (vsp_side_is_live(playhead, back) && vsp_fault_may_pass(playhead->sides[back].fault));
}

void vsp_playhead_rest_if_idle(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    bool is_fading = playhead->fade_ns > 0 && !playhead->is_paused;
    bool is_settled = side->is_settled && (!vsp_side_is_live(playhead, !playhead->front) ||
                                           playhead->sides[!playhead->front].is_settled);
    if (is_settled && !is_fading && !playhead->needs_look_ahead && !vsp_side_is_advancing(playhead, side) &&
        side->timeline.phase != VSP_PHASE_STARTING && !playhead->was_in_motion &&
        !vsp_playhead_has_passing_fault(playhead) && vsp_playhead_is_kept_ready(playhead)) {
        vsp_list_remove(&playhead->in_active);
    }
}

static void empty_back_side(vsp_playhead *playhead) {
    int32_t back = !playhead->front;
    vsp_side_set_late(&playhead->sides[back], (vsp_frame_key){0});
    playhead->sides[back].due = (vsp_frame_key){0};
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        vsp_scheduler_withdraw(playhead->roster->scheduler, &player->requests[back]);
        vsp_player_show(player, back, NULL);
    }
}

void vsp_playhead_end_fade(vsp_playhead *playhead) {
    if (playhead->fade_ns == 0) {
        return;
    }
    playhead->fade_ns = playhead->faded_ns = 0;
    vsp_key_assign(&playhead->still, (vsp_frame_key){0});
    if (!playhead->is_rolled_back) {
        empty_back_side(playhead);
    }
    hold_clips(playhead);
}

/* A timeline that is stopped on the picture has it decoded like any other. */
void vsp_playhead_fade_from(vsp_playhead *playhead, vsp_frame_key picture) {
    vsp_key_assign(&playhead->still, picture);
    playhead->is_fade_from_still = true;
    playhead->fades_a_still = !picture.clip;
    if (picture.clip) {
        vsp_entry entry = {
            .timing = &picture.clip->timing, .first = picture.index, .last = picture.index, .loops = 1};
        vsp_timeline_init(&playhead->sides[!playhead->front].timeline, &entry);
    }
}

/* The sides swap, so that the outgoing one keeps its decoder and the frames that it has decoded ahead. A
 * still needs neither, and leaves them to what comes in. In a rollback they have most likely swapped already.
 */
void vsp_playhead_begin_fade(vsp_playhead *playhead, int64_t fade_ns, bool as_still) {
    if (playhead->faded_ns < playhead->fade_ns / 2) {
        /* There is room for one outgoing picture, and the older one still weighs more. */
        playhead->fade_ns = fade_ns;
        playhead->faded_ns = 0;
        return;
    }
    vsp_playhead_end_fade(playhead);
    int32_t old_front = playhead->front;
    vsp_side *other = &playhead->sides[!old_front];
    playhead->fade_ns = fade_ns;
    playhead->fades_a_still = playhead->is_fade_from_still = as_still;
    if (as_still && playhead->is_rolled_back) {
        vsp_playhead_fade_from(playhead, playhead->picture);
    } else if (as_still && playhead->roster->is_exact) {
        *other = (vsp_side){.due = playhead->picture}; /* What is on show may be from before a restore. */
        vsp_playhead_fade_from(playhead, playhead->picture);
    } else if (as_still) {
        vsp_key_assign(&playhead->still, playhead->picture);
    } else if (playhead->is_rolled_back) {
        other->timeline = playhead->sides[old_front].timeline;
        other->timeline.entry_count = 1;
    } else {
        *other = (vsp_side){.timeline = playhead->sides[old_front].timeline};
        playhead->sides[old_front].timeline.entry_count = 1;
        playhead->front = !old_front;
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        if (!playhead->is_rolled_back && (!playhead->roster->is_exact || playhead->picture.clip)) {
            vsp_player_show(player, !old_front, player->shown[old_front]);
        }
    }
}

static void find_due_frame(vsp_playhead *playhead, int32_t number, bool jumped) {
    vsp_side *side = &playhead->sides[number];
    vsp_frame_key due = vsp_side_find_due(playhead, side);
    if (jumped) {
        vsp_side_set_late(side, (vsp_frame_key){0});
        side->is_settled &= !vsp_fault_may_pass(side->fault); /* Worth another try. */
    }
    if (vsp_keys_match(due, side->due)) {
        return;
    }
    vsp_frame_key old_due = side->due;
    side->due = due;
    if (!jumped && !side->late.clip && !playhead->roster->is_exact) {
        vsp_side_set_late(side,
                          side->is_settled ? vsp_side_find_late_after(playhead, number, old_due) : old_due);
    }
    side->has_jumped = jumped;
    side->is_behind = !jumped && !side->is_settled;
    side->is_settled = side->was_counted_late = false;
    playhead->needs_look_ahead = true;
}

static void find_due_frames(vsp_playhead *playhead, bool jumped) {
    for (int32_t at = 0; at < VSP_SIDES && !playhead->is_rolled_back; at++) {
        if (vsp_side_is_live(playhead, at)) {
            find_due_frame(playhead, at, jumped && at == playhead->front);
        }
    }
}

void vsp_playhead_changed_lazily(vsp_playhead *playhead, bool jumped) {
    if (!playhead->is_paused && vsp_rate_get(&playhead->roster->clocks[playhead->clock]) > 0) {
        note_motion(playhead);
    }
    find_due_frames(playhead, jumped);
    hold_clips(playhead);
    vsp_list_append(&playhead->roster->active_playheads, &playhead->in_active);
    playhead->needs_look_ahead = true;
}

void vsp_playhead_changed(vsp_playhead *playhead, bool jumped) {
    vsp_playhead_changed_lazily(playhead, jumped);
    vsp_playhead_look_ahead(playhead);
}

void vsp_playhead_start_over(vsp_playhead *playhead) {
    for (int32_t at = 0; at < VSP_SIDES; at++) {
        vsp_side *side = &playhead->sides[at];
        vsp_side_set_late(side, (vsp_frame_key){0});
        side->timeline.serial++;
        side->due = vsp_side_is_live(playhead, at) ? vsp_side_find_due(playhead, side) : (vsp_frame_key){0};
        side->is_settled = side->is_behind = false;
        side->has_jumped = side->was_counted_late = true;
    }
    vsp_playhead_changed(playhead, true);
}

/* Whether time alone could have brought the side from its old due frame to this one. */
static bool follows_on(const vsp_side *side, vsp_frame_key due) {
    int32_t frames = (due.index - side->due.index) * side->timeline.cursor.direction;
    return due.clip == side->due.clip && frames >= 0 && frames <= 2;
}

void vsp_playhead_end_rollback(vsp_playhead *playhead) {
    int32_t back = !playhead->front;
    playhead->is_rolled_back = false;
    if (!vsp_side_is_live(playhead, back)) {
        empty_back_side(playhead);
    }
    for (int32_t at = 0; at < VSP_SIDES; at++) {
        if (vsp_side_is_live(playhead, at)) {
            vsp_side *side = &playhead->sides[at];
            find_due_frame(playhead, at, !follows_on(side, vsp_side_find_due(playhead, side)));
        }
    }
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        /* Until its own picture is decoded, a fade that the rollback brought starts from the one on show. */
        if (vsp_side_is_live(playhead, back) && !player->shown[back]) {
            vsp_player_show(player, back, player->shown[!back]);
            playhead->sides[back].is_settled = false;
        }
        player->view_is_stale = true;
    }
    vsp_playhead_keep_ranges(playhead);
    vsp_playhead_prefetch_kept(playhead);
}

void vsp_playhead_note_picture(vsp_playhead *playhead) {
    const vsp_side *side = vsp_front_side(playhead);
    vsp_key_assign(&playhead->picture,
                   playhead->is_rolled_back ? vsp_side_find_due(playhead, side) : side->due);
}

static void advance_fade(vsp_playhead *playhead, int64_t step_ns, int64_t clip_step_ns) {
    playhead->faded_ns += VSP_MIN(step_ns, playhead->fade_ns - playhead->faded_ns);
    if (playhead->faded_ns == playhead->fade_ns) {
        vsp_playhead_end_fade(playhead);
    } else if (!playhead->fades_a_still) {
        vsp_timeline_advance(&playhead->sides[!playhead->front].timeline, clip_step_ns, NULL);
    }
}

static bool is_waiting(const vsp_playhead *playhead) {
    return playhead->waits_for_frames && !playhead->sides[playhead->front].is_settled &&
           !playhead->roster->is_exact;
}

static inline int64_t find_step(const vsp_playhead *playhead, int64_t elapsed_ns, uint32_t *carry) {
    if (playhead->skips_a_step) {
        return playhead->paced_step_ns;
    }
    vsp_rate clock = playhead->roster->clocks[playhead->clock];
    clock.carry = *carry;
    /* One that could rest takes none, so its carries do not depend on whether an update visited it. */
    bool takes_time = playhead->fade_ns > 0
                          ? !playhead->is_paused
                          : vsp_side_is_advancing(playhead, &playhead->sides[playhead->front]);
    int64_t step_ns = takes_time ? vsp_rate_apply(&clock, elapsed_ns) : 0;
    *carry = clock.carry;
    return step_ns;
}

int64_t vsp_playhead_peek_step(const vsp_playhead *playhead, int64_t elapsed_ns) {
    uint32_t carry = playhead->clock_carry;
    return is_waiting(playhead) ? 0 : find_step(playhead, elapsed_ns, &carry);
}

int64_t vsp_playhead_take_step(vsp_playhead *playhead, int64_t elapsed_ns) {
    int64_t step_ns = find_step(playhead, elapsed_ns, &playhead->clock_carry);
    if (playhead->skips_a_step) {
        playhead->skips_a_step = false;
        playhead->paced_step_ns = 0;
    }
    if (is_waiting(playhead)) {
        if (step_ns > 0) {
            note_motion(playhead);
        }
        playhead->waited_ns += VSP_MIN(step_ns, INT64_MAX - playhead->waited_ns);
        return 0;
    }
    return step_ns;
}

static void spend_time(vsp_playhead *playhead, int64_t step_ns) {
    vsp_timeline *timeline = &vsp_front_side(playhead)->timeline;
    int64_t clip_step_ns = vsp_rate_apply(&playhead->speed, step_ns);
    if (playhead->fade_ns > 0) {
        advance_fade(playhead, step_ns, clip_step_ns);
    } else if (playhead->update_rate == 0 && vsp_timeline_advance_within_frame(timeline, clip_step_ns)) {
        return;
    }
    uint32_t serial = timeline->serial;
    bool was_moving = vsp_timeline_is_moving(timeline);
    vsp_sink sink = vsp_events_sink(&playhead->events);
    vsp_timeline_advance(timeline, clip_step_ns, &sink);
    find_due_frames(playhead, false);
    playhead->needs_look_ahead |= was_moving != vsp_timeline_is_moving(timeline);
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
    playhead->needs_look_ahead = true;
}

void vsp_playhead_advance(vsp_playhead *playhead, int64_t step_ns) {
    if (step_ns > 0) {
        note_motion(playhead);
    }
    spend_time(playhead, step_ns);
    vsp_playhead_note_picture(playhead);
}
