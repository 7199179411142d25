/* The end of spawned players. The game may keep a pointer to one for any time, so its memory is never freed
 * before the engine's: it stays as a husk, which calls take as NULL, until a much later spawn reuses it. */
#ifndef VSP_PLAYER_SPAWNED_H
#define VSP_PLAYER_SPAWNED_H

#include "player/player.h"

/** All without the lock. The first closes those that have finished, once their events are polled or stale. */
void vsp_spawned_reap(vsp_roster *roster);

/** Takes a closed player's memory. */
void vsp_spawned_keep_husk(vsp_roster *roster, vsp_player *player);

/** A zeroed player, or NULL if none has been a husk for long enough. */
vsp_player *vsp_spawned_reuse_husk(vsp_roster *roster);

void vsp_spawned_free_husks(vsp_roster *roster);

/** Whether the game is to see it among the engine's players. One that never polls has no use for it. */
static inline bool vsp_player_is_listed(const vsp_player *player) {
    return !player->has_ended || player->playhead->roster->is_polled;
}

#endif
