/* Filling the cache with a range before anybody plays it. */
#ifndef VSP_PLAYER_PRELOAD_H
#define VSP_PLAYER_PRELOAD_H

#include "player/roster.h"

/** Starts on a range unless that is under way or done, and gives the part that is done. Without the lock. */
bool vsp_preload(vsp_roster *roster, vsp_clip *clip, vsp_segment segment, float *progress, vsp_error *error);

/** Asks for their next frames, and ends those that are done or evicted. */
void vsp_preloads_continue(vsp_roster *roster);

#endif
