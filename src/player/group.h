/* Players joining and leaving playheads. */
#ifndef VSP_PLAYER_GROUP_H
#define VSP_PLAYER_GROUP_H

#include "player/player.h"

/** The playhead must then be told that it changed. */
void vsp_player_attach(vsp_player *player, vsp_playhead *playhead);
/** Drops its requests, and leaves its playhead, which is destroyed if it was the last. */
void vsp_player_detach(vsp_player *player);

#endif
