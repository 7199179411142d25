/* Putting decoded frames on show, in all of a group's layers at once or in none. */
#ifndef VSP_PLAYER_PRESENT_H
#define VSP_PLAYER_PRESENT_H

#include "player/player.h"

/** Shows what is ready, then asks for what follows. Returns whether every due frame is settled. */
bool vsp_playhead_serve(vsp_playhead *playhead);
/** Makes it look for its due frames again, though they may be on show. */
void vsp_playhead_unsettle(vsp_playhead *playhead);
/** Takes NULL too. The view follows when the playhead is next served. */
void vsp_player_show(vsp_player *player, int32_t side, vsp_stored_frame *frame);

#endif
