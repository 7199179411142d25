/* A player's look: vsp_player_recolor and vsp_player_fill_slot. It belongs to the game thread. */
#ifndef VSP_PLAYER_LOOK_H
#define VSP_PLAYER_LOOK_H

#include "player/player.h"

/** Discards all of it, and tells nobody. */
void vsp_player_close_look(vsp_player *player);

#endif
