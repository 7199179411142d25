/* Which frames a playhead asks for: the one due, and those that follow it in the order of play. */
#ifndef VSP_PLAYER_LOOK_AHEAD_H
#define VSP_PLAYER_LOOK_AHEAD_H

#include "player/player.h"

/** How many frames of an entry show as one, under the update rate. */
int32_t vsp_side_find_stride(const vsp_playhead *playhead, const vsp_side *side, const vsp_entry *entry);

/** The frame that a side should show now, within its update rate. */
vsp_frame_key vsp_side_find_due(const vsp_playhead *playhead, const vsp_side *side);
void vsp_playhead_look_ahead(vsp_playhead *playhead);

#endif
