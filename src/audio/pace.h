/* Keeps a player and its sound together, though the game's clock and the device's disagree. One of them gives
 * way: the player by taking other steps, or the sound by bending its speed, waiting or jumping. It is pure,
 * and reads no clock: it knows only the updates' steps and how much has been read. */
#ifndef VSP_AUDIO_PACE_H
#define VSP_AUDIO_PACE_H

#include "audio/samples.h"

/** Where the two stand as an update begins. Times are running times, unless they are said to be real. */
typedef struct vsp_standing {
    int64_t elapsed_ns; /* Real. */
    int64_t player_ns;
    int64_t step_ns; /* That the player is about to take. */
    int64_t read_ns;
    int64_t block_ns;   /* The last read's length, */
    int64_t latency_ns; /* and how long its start waits to be heard. */
} vsp_standing;

/** Starts zeroed. */
typedef struct vsp_pace {
    int64_t reads;
    int64_t unread_ns; /* Real time since that count last changed. */
    bool is_locked;    /* The player has caught the sound that leads it. */
    bool is_waiting;   /* The sound is far ahead, and silent until the player comes. */
    double drift_ns;   /* How far it is ahead, smoothed. */
} vsp_pace;

/** Whether somebody is reading the sound, by the count of reads. Call it once in each update. */
bool vsp_pace_is_read(vsp_pace *pace, int64_t reads, int64_t elapsed_ns, int64_t real_block_ns);

/** After a jump. */
void vsp_pace_start_over(vsp_pace *pace);

/** Whether the sound is so far behind that it must jump. */
bool vsp_pace_is_lost(const vsp_standing *standing);

/** For a sound that leads: the step that keeps the player with what is being heard. */
int64_t vsp_pace_lead(vsp_pace *pace, const vsp_standing *standing);

/** For one that follows: a factor for its speed, which is 1 unless it has drifted. */
double vsp_pace_follow(vsp_pace *pace, const vsp_standing *standing);

#endif
