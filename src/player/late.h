/* A side that is behind. A picture needs those before it, so the side cannot catch up by leaving some out: it
 * shows each one late, until a decoder gets ahead or the clock passes a key frame. */
#ifndef VSP_PLAYER_LATE_H
#define VSP_PLAYER_LATE_H

#include "player/player.h"

/** Takes no frame too. */
void vsp_side_set_late(vsp_side *side, vsp_frame_key key);

/** Whether a layer that should have a picture has none. */
bool vsp_side_is_blank(const vsp_playhead *playhead, int32_t number);

/** If it is blank, it starts behind, at the key frame before the due one. That is a single step,
 * and the same picture for everybody who is near. */
void vsp_side_start_at_key(vsp_playhead *playhead, int32_t number);

/** When pictures leave the decoders short, a side that has none holds its own. It asks for one frame at a
 * time, and may take none that is on show elsewhere, but for key frames and those kept ready. Sprites at
 * every phase would otherwise hand them on for ever, as a cache that nobody admitted. */
bool vsp_side_holds_picture(const vsp_playhead *playhead, int32_t number);
bool vsp_side_may_take(const vsp_playhead *playhead, vsp_frame_key key);

/** The frame to show after `shown` on the way to the due one, or no frame if nothing lies between. */
vsp_frame_key vsp_side_find_late_after(const vsp_playhead *playhead, int32_t number, vsp_frame_key shown);

/** The side's late frame, or in its place a key frame that the clock has passed since. Only a key frame takes
 *  its place, because that is a single step: chasing any other might never show one. */
vsp_frame_key vsp_side_skip_to_key(const vsp_playhead *playhead, int32_t number);

#endif
