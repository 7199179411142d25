#include "audio/pace.h"

#include <math.h>
#include <stdlib.h>

/* With no read for this long, there is no device, or it is suspended. */
#define PATIENCE_NS (250 * VSP_NS_PER_MS)
/* Devices call in bursts, so an error of this much on top of half a block may be none. */
#define JITTER_NS (25 * VSP_NS_PER_MS)
/* Beyond this the sound waits or jumps, since bending it would take too long. */
#define FAR_NS (100 * VSP_NS_PER_MS)
/* Errors are averaged over about this long. */
#define SMOOTHING_NS (500 * VSP_NS_PER_MS)
/* The speed bends so as to undo a drift in this long, but by no more than a sixth of a semitone. */
#define BEND_NS (2 * VSP_NS_PER_SECOND)
#define MOST_BEND 0.01

bool vsp_pace_is_read(vsp_pace *pace, int64_t reads, int64_t elapsed_ns, int64_t real_block_ns) {
    /* One long step, as after loading, says nothing of the device. */
    int64_t unread_ns = pace->unread_ns + VSP_MIN(elapsed_ns, PATIENCE_NS / 3);
    pace->unread_ns = reads != pace->reads ? 0 : unread_ns;
    pace->reads = reads;
    return pace->unread_ns <= PATIENCE_NS + real_block_ns;
}

void vsp_pace_start_over(vsp_pace *pace) {
    pace->is_locked = pace->is_waiting = false;
    pace->drift_ns = 0;
}

bool vsp_pace_is_lost(const vsp_standing *standing) {
    return standing->read_ns + standing->block_ns + FAR_NS < standing->player_ns;
}

/* On average, half of the last block has gone to the device. */
static int64_t find_heard(const vsp_standing *standing) {
    return standing->read_ns - standing->block_ns / 2 - standing->latency_ns;
}

static double smoothing_share(const vsp_standing *standing) {
    return (double)standing->elapsed_ns / (double)(standing->elapsed_ns + SMOOTHING_NS);
}

/* Reads come in blocks, so following them exactly would judder. The game's own steps are kept, and bent. */
int64_t vsp_pace_lead(vsp_pace *pace, const vsp_standing *standing) {
    int64_t error_ns = find_heard(standing) - standing->player_ns - standing->step_ns;
    bool bends = pace->is_locked && llabs(error_ns) <= standing->block_ns / 2 + JITTER_NS;
    int64_t step_ns =
        standing->step_ns + (bends ? (int64_t)((double)error_ns * smoothing_share(standing)) : error_ns);
    pace->is_locked = bends || step_ns > 0;
    pace->is_waiting = false;
    return VSP_MAX(step_ns, 0);
}

/* The sound is on time as long as the player lies between what is heard and what has been read. */
double vsp_pace_follow(vsp_pace *pace, const vsp_standing *standing) {
    int64_t ahead_ns = find_heard(standing) - standing->player_ns - standing->step_ns;
    int64_t behind_ns = standing->player_ns - (find_heard(standing) + standing->latency_ns);
    pace->is_waiting = ahead_ns > (pace->is_waiting ? 0 : standing->block_ns / 2 + FAR_NS);
    if (pace->is_waiting) {
        pace->drift_ns = 0;
        return 0;
    }
    double drift_ns = (double)(VSP_MAX(ahead_ns, 0) - VSP_MAX(behind_ns, 0));
    pace->drift_ns += (drift_ns - pace->drift_ns) * smoothing_share(standing);
    double excess_ns = fabs(pace->drift_ns) - 0.5 * (double)standing->block_ns - (double)JITTER_NS;
    return 1 - copysign(VSP_CLAMP(excess_ns / (double)BEND_NS, 0, MOST_BEND), pace->drift_ns);
}
