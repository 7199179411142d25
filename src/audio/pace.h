/* Keeps a player and its sound together, though the game's clock and the device's disagree. One of them gives
 * way: the player by taking other steps, or the sound by changing its speed or tempo, waiting or jumping. It
 * is pure, and reads no clock: it knows only the updates' steps and how much has been read. */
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
    /* Real times. */
    int64_t device_ns; /* All that has been read, */
    int64_t taken_ns;  /* and how much of it since the last update. */
    int64_t unread_ns; /* Since that last changed. */
    int64_t gap_ns;    /* Since the last update, by the game's clock or the device's. */
    int64_t period_ns; /* The same, but for a lone hitch. */
    int64_t still_ns;  /* Since the player last got further than `furthest_ns`. */
    bool is_read;      /* There is a device. */

    int64_t furthest_ns;
    bool is_locked;  /* The player has caught the sound that leads it. */
    bool is_waiting; /* The sound is far ahead, and silent until the player comes. */
    double drift_ns; /* How far it is ahead, smoothed. */
} vsp_pace;

/** Factors for a sound's speed, which moves its pitch, and for its tempo, which does not. */
typedef struct vsp_gait {
    double speed, tempo;
} vsp_gait;

/** First in each update. The times are real. */
void vsp_pace_observe(vsp_pace *pace, int64_t device_ns, int64_t elapsed_ns, int64_t block_ns);

/** After a jump. */
void vsp_pace_start_over(vsp_pace *pace);

/** Whether the sound is so far behind that it must jump. */
bool vsp_pace_is_lost(const vsp_standing *standing, bool can_hurry);

/** Whether it is further ahead than a slightly slow game leaves it. */
bool vsp_pace_is_far_ahead(const vsp_standing *standing);

/** On average, half of the last block has gone to the device. */
static inline int64_t vsp_pace_heard(const vsp_standing *standing) {
    return standing->read_ns - standing->block_ns / 2 - standing->latency_ns;
}

/** For a sound that leads: the step that keeps the player with what is being heard. */
int64_t vsp_pace_lead(vsp_pace *pace, const vsp_standing *standing);

/** For one that follows. Both are 1 unless it has drifted. */
vsp_gait vsp_pace_follow(vsp_pace *pace, const vsp_standing *standing);

#endif
