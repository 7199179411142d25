/* Saving a playhead's state, and putting it back. */
#include "player/playhead.h"
#include "player/prefetch.h"
#include "player/state_format.h"

/* As the playhead knows it. */
static vsp_frame_key find_picture(const vsp_playhead *playhead, int32_t side) {
    VSP_EACH (const vsp_player, player, &playhead->players, in_group) {
        const vsp_stored_frame *shown = player->shown[side];
        vsp_clip *clip = !shown ? NULL : shown->pixels.frame.clip;
        /* After a hot reload, the picture may be of a clip that is on its way out. */
        if (clip && (clip == player->clip || !vsp_list_has_several(&playhead->players))) {
            return (vsp_frame_key){clip == player->clip ? playhead->home : clip, shown->pixels.frame.index};
        }
    }
    return (vsp_frame_key){0};
}

size_t vsp_player_save(const vsp_player *player, void *buffer, size_t capacity_bytes) {
    if (!player) {
        return 0;
    }
    const vsp_playhead *playhead = player->playhead;
    vsp_state state = {
        .playing = playhead->sides[playhead->front].timeline,
        .fading = playhead->sides[!playhead->front].timeline,
        .picture =
            playhead->is_restored ? playhead->restored_picture : find_picture(playhead, playhead->front),
        .still = find_picture(playhead, !playhead->front),
        .fade_ns = playhead->fade_ns,
        .faded_ns = playhead->faded_ns,
        .speed = playhead->given_speed,
        .update_rate = playhead->update_rate,
        .speed_carry = playhead->speed.carry,
        .clock_carry = playhead->clock_carry,
        .clock = playhead->clock,
        .is_fading_a_still = playhead->fades_a_still,
        .is_paused = playhead->is_paused,
        .skips_a_step = playhead->skips_a_step,
        .event_count = playhead->events.count,
        .lost_events = playhead->events.polled.lost_after,
    };
    vsp_state_coder coder = {
        .playhead = playhead, .output = buffer, .size_bytes = buffer ? capacity_bytes : 0};
    vsp_code_state(&coder, &state);
    for (int32_t at = 0; at < state.event_count; at++) {
        vsp_queued_event event = *vsp_event_at(&playhead->events, at);
        vsp_code_event(&coder, &event);
    }
    vsp_code_end(&coder);
    return coder.position;
}

/* The events go to `events`, unless that is NULL. */
static bool read_state(vsp_state_coder *coder, vsp_state *state, vsp_event_queue *events) {
    *state = (vsp_state){0};
    vsp_code_state(coder, state);
    if (events) {
        vsp_events_clear(events, state->lost_events);
    }
    for (int32_t at = 0; at < state->event_count && coder->error.code == VSP_OK; at++) {
        vsp_queued_event event = {0};
        vsp_code_event(coder, &event);
        if (events) {
            vsp_events_add(events, event);
        }
    }
    vsp_code_end(coder);
    return coder->error.code == VSP_OK;
}

static bool uses_guest(const vsp_playhead *playhead, const vsp_timeline *timeline) {
    bool uses = false;
    for (int32_t at = 0; at < timeline->entry_count; at++) {
        uses |= timeline->entries[at].timing->clip != playhead->home;
    }
    return uses;
}

static bool check_fit(const vsp_playhead *playhead, vsp_state *state, vsp_error *error) {
    if (state->event_count > playhead->events.capacity) {
        return VSP_FAIL(
            error, VSP_ERROR_LIMIT,
            "the saved state has %d events to be polled, and this player holds %d; raise event_capacity",
            state->event_count, playhead->events.capacity);
    }
    if (!vsp_list_has_several(&playhead->players)) {
        return true;
    }
    state->picture = state->picture.clip == playhead->home ? state->picture : (vsp_frame_key){0};
    state->still = state->still.clip == playhead->home ? state->still : (vsp_frame_key){0};
    return !(uses_guest(playhead, &state->playing) || uses_guest(playhead, &state->fading)) ||
           VSP_FAIL(
               error, VSP_ERROR_ARGUMENT,
               "the saved state plays from another clip, which a layer cannot; take it out of its group");
}

static void apply(vsp_playhead *playhead, vsp_state *state) {
    playhead->is_restored = false;
    if (state->fade_ns == 0 || state->is_fading_a_still || playhead->fades_a_still) {
        vsp_playhead_end_fade(playhead); /* Otherwise the outgoing side keeps its decoder. */
    }
    vsp_timeline *timeline = &vsp_front_side(playhead)->timeline;
    bool turns = timeline->backwards != state->playing.backwards;
    state->playing.serial = timeline->serial;
    *timeline = state->playing;
    playhead->given_speed = state->speed;
    vsp_rate_set(&playhead->speed, state->speed);
    playhead->speed.carry = state->speed_carry;
    playhead->update_rate = state->update_rate;
    playhead->clock = (uint8_t)state->clock;
    playhead->clock_carry = state->clock_carry;
    playhead->is_paused = state->is_paused;
    playhead->skips_a_step = state->skips_a_step;
    playhead->fade_ns = state->fade_ns;
    playhead->faded_ns = state->faded_ns;
    if (state->fade_ns > 0 && state->is_fading_a_still) {
        vsp_playhead_fade_from(playhead, state->still);
    } else if (state->fade_ns > 0) {
        playhead->fades_a_still = false;
        playhead->sides[!playhead->front].timeline = state->fading;
    }
    playhead->is_restored = true;
    playhead->restored_picture = state->picture;
    vsp_playhead_start_over(playhead);
    if (turns) {
        vsp_playhead_prefetch_kept(playhead);
    }
}

bool vsp_player_restore(vsp_player *player, const void *data, size_t size_bytes, vsp_error *error) {
    if (!player || !data) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, player ? "the saved state is NULL" : "the player is NULL");
    }
    vsp_playhead *playhead = player->playhead;
    vsp_state_coder coder = {.playhead = playhead, .input = data, .size_bytes = size_bytes};
    vsp_state state;
    vsp_roster_begin_call(playhead->roster);
    /* It is read twice, so that a failure changes nothing and the events need no memory of their own. */
    bool is_sound = read_state(&coder, &state, NULL) && check_fit(playhead, &state, &coder.error);
    if (is_sound) {
        read_state(&coder, &(vsp_state){0}, &playhead->events);
        apply(playhead, &state);
    }
    for (int32_t at = 0; at < coder.guest_count; at++) {
        vsp_clip_unreference(coder.guests[at]);
    }
    vsp_roster_end_call(playhead->roster);
    return is_sound || VSP_FAIL(error, coder.error.code, "%s", coder.error.message);
}
