/* Those who follow single players through time, as sound does. Both functions run without the lock. */
#ifndef VSP_PLAYER_LISTENERS_H
#define VSP_PLAYER_LISTENERS_H

#include "player/player.h"

/** As an update begins: tells each of its player's step, and lets it set another. */
void vsp_listeners_update(vsp_roster *roster, int64_t elapsed_ns);

/** Those of a player that is about to be destroyed. */
void vsp_listeners_remove(vsp_player *player);

#endif
