/* A playhead's share of the cache budget: the ranges that it plays, and its window for reverse play. */
#ifndef VSP_PLAYER_CACHE_SHARE_H
#define VSP_PLAYER_CACHE_SHARE_H

#include "player/player.h"

/** Enters its players' ranges, and sizes its window. */
void vsp_playhead_claim_budget(vsp_playhead *playhead);
void vsp_player_leave_range(vsp_player *player);
/** After a rollback: a range that its players were in before it does not count as played again. */
void vsp_playhead_keep_ranges(vsp_playhead *playhead);
/** Frees the spare buffers that a window left. */
void vsp_playhead_trim_window(vsp_playhead *playhead);

#endif
