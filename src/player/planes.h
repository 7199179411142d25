/* Getting back the planes of cached frames, of which a renderer held the only copy. */
#ifndef VSP_PLAYER_PLANES_H
#define VSP_PLAYER_PLANES_H

#include "player/player.h"

/** For a renderer that lacks its copy of a view's frame: has every released frame of that clip decoded anew.
 *  The views that show them change in a later update. On the game thread, without the lock. */
void vsp_roster_restore_planes(vsp_roster *roster, const vsp_frame *frame);

/** The same for that frame alone, in place, blocking meanwhile. If that fails it stays as it was. */
void vsp_roster_decode_again(vsp_roster *roster, const vsp_frame *frame);

#endif
