#include "audio/pace.h"

#include <math.h>
#include <stdlib.h>

/* With no read for this long, there is no device, or it is suspended. */
#define PATIENCE_NS (250 * VSP_NS_PER_MS)
/* Devices call in bursts, so an error of this much on top of half a block may be none. */
#define JITTER_NS (25 * VSP_NS_PER_MS)
/* An error that is plain to see, and a standstill that is more than a few short steps. */
#define FAR_NS (100 * VSP_NS_PER_MS)
/* Beyond these the sound jumps or waits, since changing its tempo would take too long. */
#define MOST_BEHIND_NS (250 * VSP_NS_PER_MS)
#define MOST_AHEAD_NS VSP_NS_PER_SECOND
/* Errors are averaged over about this long. */
#define SMOOTHING_NS (500 * VSP_NS_PER_MS)
/* The speed bends so as to undo a drift in this long, but by no more than a sixth of a semitone. */
#define BEND_NS (2 * VSP_NS_PER_SECOND)
#define MOST_BEND 0.01
/* What that leaves, the tempo undoes in this long. */
#define STRETCH_NS (300 * VSP_NS_PER_MS)
#define SLOWEST_TEMPO 0.25

void vsp_pace_observe(vsp_pace *pace, int64_t device_ns, int64_t elapsed_ns, int64_t block_ns) {
    pace->taken_ns = device_ns - pace->device_ns;
    pace->device_ns = device_ns;
    /* One long step, as after loading, says nothing of the device. */
    pace->unread_ns = pace->taken_ns > 0 ? 0 : pace->unread_ns + VSP_MIN(elapsed_ns, PATIENCE_NS / 3);
    pace->is_read = pace->unread_ns <= PATIENCE_NS + block_ns;
    int64_t last_gap_ns = pace->gap_ns > 0 ? pace->gap_ns : FAR_NS;
    pace->gap_ns = VSP_MAX(VSP_MAX(elapsed_ns, pace->taken_ns), VSP_NS_PER_MS);
    pace->period_ns = VSP_MIN(pace->gap_ns, last_gap_ns);
}

void vsp_pace_start_over(vsp_pace *pace) {
    pace->is_locked = pace->is_waiting = false;
    pace->furthest_ns = pace->still_ns = 0;
    pace->drift_ns = 0;
}

bool vsp_pace_is_lost(const vsp_standing *standing, bool can_hurry) {
    return standing->read_ns + standing->block_ns + (can_hurry ? MOST_BEHIND_NS : FAR_NS) <
           standing->player_ns;
}

bool vsp_pace_is_far_ahead(const vsp_standing *standing) {
    return vsp_pace_heard(standing) - standing->player_ns - standing->step_ns >
           standing->block_ns / 2 + FAR_NS;
}

static double smoothing_share(int64_t elapsed_ns) {
    return (double)elapsed_ns / (double)(elapsed_ns + SMOOTHING_NS);
}

/* Reads come in blocks, so following them exactly would judder. The game's own steps are kept, and bent. */
int64_t vsp_pace_lead(vsp_pace *pace, const vsp_standing *standing) {
    int64_t error_ns = vsp_pace_heard(standing) - standing->player_ns - standing->step_ns;
    bool bends = pace->is_locked && llabs(error_ns) <= standing->block_ns / 2 + JITTER_NS;
    int64_t step_ns =
        standing->step_ns +
        (bends ? (int64_t)((double)error_ns * smoothing_share(standing->elapsed_ns)) : error_ns);
    pace->is_locked = bends || step_ns > 0;
    pace->is_waiting = false;
    return VSP_MAX(step_ns, 0);
}

static bool stands_still(vsp_pace *pace, const vsp_standing *standing) {
    int64_t next_ns = standing->player_ns + standing->step_ns;
    pace->still_ns = next_ns > pace->furthest_ns ? 0 : pace->still_ns + VSP_MIN(pace->taken_ns, FAR_NS / 3);
    pace->furthest_ns = VSP_MAX(pace->furthest_ns, next_ns);
    return pace->still_ns >= FAR_NS;
}

/* What is left of a drift once `slack_ns` is taken off its size. */
static double find_excess(double drift_ns, double slack_ns) {
    return copysign(fmax(fabs(drift_ns) - slack_ns, 0), drift_ns);
}

/* The sound is on time as long as the player lies between what is heard and what has been read. */
vsp_gait vsp_pace_follow(vsp_pace *pace, const vsp_standing *standing) {
    int64_t ahead_ns = vsp_pace_heard(standing) - standing->player_ns - standing->step_ns;
    int64_t behind_ns = standing->player_ns - (vsp_pace_heard(standing) + standing->latency_ns);
    bool must_wait =
        (stands_still(pace, standing) && vsp_pace_is_far_ahead(standing)) || ahead_ns > MOST_AHEAD_NS;
    pace->is_waiting = must_wait || (pace->is_waiting && ahead_ns > 0);
    if (pace->is_waiting) {
        pace->drift_ns = 0;
        return (vsp_gait){0, 1};
    }
    double drift_ns = (double)(VSP_MAX(ahead_ns, 0) - VSP_MAX(behind_ns, 0));
    pace->drift_ns += (drift_ns - pace->drift_ns) * smoothing_share(pace->gap_ns);
    double slack_ns = 0.5 * (double)standing->block_ns + (double)JITTER_NS;
    double bend = find_excess(pace->drift_ns, slack_ns) / (double)BEND_NS;
    double stretch = find_excess(drift_ns, slack_ns + MOST_BEND * (double)BEND_NS) / (double)STRETCH_NS;
    return (vsp_gait){1 - VSP_CLAMP(bend, -MOST_BEND, MOST_BEND), fmax(1 - stretch, SLOWEST_TEMPO)};
}
