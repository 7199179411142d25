/* Frames that are decoded long before they are due: the far side of a seam, and segments kept ready. */
#ifndef VSP_PLAYER_PREFETCH_H
#define VSP_PLAYER_PREFETCH_H

#include "player/player.h"

void vsp_playhead_prefetch_seam(vsp_playhead *playhead);
/** Returns false when out of memory. */
bool vsp_playhead_prefetch_kept(vsp_playhead *playhead);
/** Whether none is still to be decoded; and whether, besides, none has failed for a cause that may pass. */
bool vsp_playhead_has_kept_frames(vsp_playhead *playhead);
bool vsp_playhead_is_kept_ready(vsp_playhead *playhead);
/** Asks again for kept frames that are missing, or failed for a cause that may pass. Returns that cause. */
vsp_fault vsp_playhead_retry_kept(vsp_playhead *playhead);

#endif
