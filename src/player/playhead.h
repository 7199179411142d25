/* A playhead's life, and its passage through time. */
#ifndef VSP_PLAYER_PLAYHEAD_H
#define VSP_PLAYER_PLAYHEAD_H

#include "player/player.h"

/** Without the lock. Returns NULL when out of memory. It has no player yet. */
vsp_playhead *vsp_playhead_create(vsp_roster *roster, vsp_clip *home, int32_t event_capacity);
/** It must have no player left. */
void vsp_playhead_destroy(vsp_playhead *playhead);
void vsp_playhead_advance(vsp_playhead *playhead, int64_t step_ns);
/** Starts fading out what is on show: playing on, or as a still. */
void vsp_playhead_begin_fade(vsp_playhead *playhead, int64_t fade_ns, bool as_still);
void vsp_playhead_end_fade(vsp_playhead *playhead);
/** After a command: starts decoding what it now needs. A jump forgets frames that were still owed. */
void vsp_playhead_changed(vsp_playhead *playhead, bool jumped);
/** Spares later updates from visiting it, if nothing will change by itself. */
void vsp_playhead_rest_if_idle(vsp_playhead *playhead);

#endif
