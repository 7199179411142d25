#include "player/listeners.h"

#include <vsprite/private/sound.h>

#include "base/numbers.h"
#include "base/sized.h"
#include "player/playhead.h"

typedef struct listening {
    vsp_link in_roster;
    vsp_player *player;
    vsp_listener listener;
} listening;

bool vsp_player_add_listener(vsp_player *player, const vsp_listener *listener, vsp_error *error) {
    vsp_listener whole;
    if (!vsp_sized_read(&whole, sizeof whole, listener, "vsp_listener", error)) {
        return false;
    }
    if (!vsp_player_is_live(player) || !whole.update || !whole.removed) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        vsp_player_is_live(player) ? "the listener needs both update and removed"
                                                   : "the player is NULL");
    }
    vsp_roster *roster = player->playhead->roster;
    listening *added = vsp_allocate(roster->heap, VSP_MEMORY_OTHER, sizeof *added);
    if (!added) {
        return VSP_FAIL_MEMORY(error, "the listener");
    }
    *added = (listening){.player = player, .listener = whole};
    vsp_list_append(&roster->listeners, &added->in_roster);
    player->listener_count++;
    player->playhead->advanced_ns = 0;
    return true;
}

static void dismiss(vsp_roster *roster, listening *leaving) {
    vsp_list_remove(&leaving->in_roster);
    leaving->player->listener_count--;
    leaving->listener.removed(leaving->listener.user);
    vsp_free(roster->heap, leaving);
}

static int32_t count_playing(const vsp_roster *roster) {
    int32_t count = 0;
    VSP_EACH (const listening, each, &roster->listeners, in_roster) {
        count += vsp_timeline_is_moving(&vsp_front_side(each->player->playhead)->timeline);
    }
    return count;
}

static void report(vsp_playhead *playhead, vsp_error_code fault) {
    const vsp_timeline *timeline = &vsp_front_side(playhead)->timeline;
    vsp_roster_begin_call(playhead->roster);
    vsp_events_add_sound_fault(&playhead->events, &timeline->entries[0], fault, timeline->cursor.frame);
    vsp_roster_end_call(playhead->roster);
}

void vsp_listeners_update(vsp_roster *roster, int64_t elapsed_ns) {
    VSP_ASSERT_UNLOCKED();
    int32_t playing_count = count_playing(roster);
    VSP_EACH (listening, each, &roster->listeners, in_roster) {
        vsp_playhead *playhead = each->player->playhead;
        int64_t step_ns = vsp_playhead_peek_step(playhead, elapsed_ns);
        vsp_step step = {.elapsed_ns = VSP_CLAMP(elapsed_ns, 0, VSP_MAX_STEP_NS),
                         .step_ns = step_ns,
                         .advanced_ns = playhead->advanced_ns,
                         .clock_scale = vsp_rate_get(&roster->clocks[playhead->clock]),
                         .was_played = vsp_front_side(playhead)->timeline.phase == VSP_PHASE_STARTING,
                         .playing_count = playing_count};
        if (!each->listener.update(each->listener.user, &step)) {
            dismiss(roster, each);
            continue;
        }
        if (step.fault != VSP_OK) {
            report(playhead, step.fault);
        }
        if (step_ns > 0 && step.step_ns != step_ns) {
            playhead->skips_a_step = true;
            playhead->paced_step_ns = VSP_CLAMP(step.step_ns, 0, VSP_MAX_STEP_NS);
        }
    }
    /* Not before all have heard, since layers share a playhead. */
    VSP_EACH (listening, each, &roster->listeners, in_roster) {
        each->player->playhead->advanced_ns = 0;
    }
}

void vsp_listeners_remove(vsp_player *player) {
    vsp_roster *roster = player->playhead->roster;
    if (player->listener_count == 0) {
        return;
    }
    VSP_EACH (listening, each, &roster->listeners, in_roster) {
        if (each->player == player) {
            dismiss(roster, each);
        }
    }
}
