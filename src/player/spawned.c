#include "player/spawned.h"

#include "base/numbers.h"
#include "player/listeners.h"

enum {
    MIN_HUSKS = 64
};

/* How long one that has ended waits for its events to be polled: in a game that polls, and in one that has
 * not done so yet. */
#define POLLED_WAIT_NS (3 * VSP_NS_PER_SECOND)
#define UNPOLLED_WAIT_NS (500 * VSP_NS_PER_MS)

static void set_ended(vsp_roster *roster, vsp_player *player, bool has_ended) {
    player->was_hidden = has_ended ? player->view.hidden != 0 : player->was_hidden;
    vsp_player_set_hidden(player, has_ended || player->was_hidden);
    if (!roster->is_polled) {
        vsp_listeners_remove(player); /* To such a game it is gone. */
    }
    vsp_lock_acquire(roster->lock);
    player->has_ended = has_ended;
    player->ended_ns = roster->scheduler->pool.now_ns;
    roster->ended_count += has_ended ? 1 : -1;
    vsp_lock_release(roster->lock);
}

void vsp_spawned_reap(vsp_roster *roster) {
    int64_t stale_ns =
        roster->scheduler->pool.now_ns - (roster->is_polled ? POLLED_WAIT_NS : UNPOLLED_WAIT_NS);
    VSP_EACH (vsp_player, player, &roster->spawned_players, in_spawned) {
        bool has_ended = !vsp_timeline_is_moving(&vsp_front_side(player->playhead)->timeline);
        bool is_stale = player->has_ended && player->ended_ns < stale_ns;
        if (has_ended && (is_stale || !vsp_events_are_waiting(&player->playhead->events))) {
            vsp_player_close(player);
        } else if (has_ended != player->has_ended) {
            set_ended(roster, player, has_ended);
        }
    }
}

void vsp_spawned_keep_husk(vsp_roster *roster, vsp_player *player) {
    *player = (vsp_player){.view.slot = -1};
    vsp_list_append(&roster->husks, &player->in_spawned);
    roster->husk_count++;
}

vsp_player *vsp_spawned_reuse_husk(vsp_roster *roster) {
    if (roster->husk_count <= MIN_HUSKS) {
        return NULL;
    }
    vsp_player *player = VSP_OWNER(roster->husks.next, vsp_player, in_spawned);
    vsp_list_remove(&player->in_spawned);
    roster->husk_count--;
    *player = (vsp_player){0};
    return player;
}

void vsp_spawned_free_husks(vsp_roster *roster) {
    VSP_EACH (vsp_player, player, &roster->husks, in_spawned) {
        vsp_free(roster->heap, player);
    }
}
