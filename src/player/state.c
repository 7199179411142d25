/* Saving a playhead's state, and putting it back. */
#include "player/playhead.h"
#include "player/state_format.h"

size_t vsp_player_save(const vsp_player *player, void *buffer, size_t capacity_bytes) {
    if (!vsp_player_is_live(player)) {
        return 0;
    }
    const vsp_playhead *playhead = player->playhead;
    vsp_state state = {
        .playing = playhead->sides[playhead->front].timeline,
        .fading = playhead->sides[!playhead->front].timeline,
        .picture = playhead->picture,
        .still = playhead->still,
        .fade_ns = playhead->fade_ns,
        .faded_ns = playhead->faded_ns,
        .speed = playhead->given_speed,
        .update_rate = playhead->update_rate,
        .speed_carry = playhead->speed.carry,
        .clock_carry = playhead->clock_carry,
        .clock = playhead->clock,
        .is_fading_a_still = playhead->is_fade_from_still,
        .is_paused = playhead->is_paused,
        .skips_a_step = playhead->skips_a_step,
        .event_count = playhead->events.count,
    };
    vsp_state_coder coder = {.playhead = playhead,
                             .lost_events = playhead->events.lost,
                             .output = buffer,
                             .size_bytes = buffer ? capacity_bytes : 0};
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
        vsp_events_clear(events, 0);
    }
    for (int32_t at = 0; at < state->event_count && coder->error.code == VSP_OK; at++) {
        vsp_queued_event event = {0};
        bool is_known = vsp_code_event(coder, &event);
        if (events && is_known) {
            vsp_events_add(events, event);
        }
    }
    if (events) {
        events->lost = coder->lost_events;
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
    playhead->is_rolled_back = true;
    vsp_playhead_end_fade(playhead);
    vsp_front_side(playhead)->timeline = state->playing;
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
        playhead->fades_a_still = playhead->is_fade_from_still = false;
        playhead->sides[!playhead->front].timeline = state->fading;
    }
    vsp_key_assign(&playhead->picture, state->picture);
    vsp_playhead_changed_lazily(playhead, true);
}

bool vsp_player_restore(vsp_player *player, const void *data, size_t size_bytes, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    if (!data) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the saved state is NULL");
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
    vsp_guests_release(&coder.guests);
    vsp_roster_end_call(playhead->roster);
    return is_sound || VSP_FAIL(error, coder.error.code, "%s", coder.error.message);
}
