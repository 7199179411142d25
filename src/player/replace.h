/* Hot reload: moving players from one clip to another. */
#ifndef VSP_PLAYER_REPLACE_H
#define VSP_PLAYER_REPLACE_H

#include "player/player.h"

/** All of them, or on failure none. Without the lock. */
bool vsp_roster_replace_clip(vsp_roster *roster, vsp_clip *old_clip, vsp_clip *new_clip, vsp_error *error);

#endif
