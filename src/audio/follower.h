/* The game thread's half of a sound. In each update it compares the player with what has been written, writes
 * again what no longer holds, decodes ahead, and sets the pace. */
#ifndef VSP_AUDIO_FOLLOWER_H
#define VSP_AUDIO_FOLLOWER_H

#include <vsprite/private/sound.h>

#include "audio/mixer.h"
#include "audio/outlet.h"
#include "audio/pace.h"

/** Starts zeroed, but for the first four and the mixer's settings. */
typedef struct vsp_follower {
    vsp_player *player;
    vsp_outlet *outlet;
    bool leads;
    int32_t buffer_count; /* Samples to write ahead of the reader. */

    vsp_mixer mixer;
    vsp_pace pace;
    vsp_plan plan, fresh_plan;
    bool has_plan;
    bool has_new_choice;
    int64_t player_ns;       /* On the plan's running time, once it has taken the last update's step. */
    int64_t seen_ns;         /* The same, before it took that step. */
    int64_t by_hand_left_ns; /* How much longer it counts as moved by vsp_player_advance. */
    int64_t jumps;
    int32_t track;
} vsp_follower;

void vsp_follower_update(vsp_follower *follower, vsp_step *step, int64_t latency_ns);

/** While the player is still there. What it played to the end rings out, and anything else stops. */
void vsp_follower_close(vsp_follower *follower);

#endif
