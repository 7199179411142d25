/* A side that is behind. A picture needs those before it, so the side cannot catch up by leaving some out: it
 * shows each one late, until a decoder gets ahead or the clock passes a key frame. */
#ifndef VSP_PLAYER_LATE_H
#define VSP_PLAYER_LATE_H

#include "player/player.h"

/** Takes no frame too. */
void vsp_side_set_late(vsp_side *side, vsp_frame_key key);

/** The frame to show after `shown` on the way to the due one, or no frame if nothing lies between. */
vsp_frame_key vsp_side_find_late_after(const vsp_playhead *playhead, int32_t number, vsp_frame_key shown);

/** The side's late frame, or in its place a key frame that the clock has passed since. Only a key frame takes
 *  its place, because that is a single step: chasing any other might never show one. */
vsp_frame_key vsp_side_skip_to_key(const vsp_playhead *playhead, int32_t number);

#endif
