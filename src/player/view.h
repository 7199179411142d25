/* A player's picture, as the game and its renderers see it. */
#ifndef VSP_PLAYER_VIEW_H
#define VSP_PLAYER_VIEW_H

#include "player/player.h"

/** Brings the view up to date with the frames on show, and notes for the observers if it changed. */
void vsp_player_refresh_view(vsp_player *player);
/** Empties the view, and tells nobody. */
void vsp_player_close_view(vsp_player *player);

#endif
