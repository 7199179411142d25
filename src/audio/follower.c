#include "audio/follower.h"

#include <math.h>

#define SLOWEST 0.25
#define FASTEST 4.0
/* Steps are scaled in floating point here, and in integers by the player. */
#define ROUNDING_NS INT64_C(2000)
/* A player that is this near to where it should be has been nudged, as by a game that syncs it by seeks. */
#define NUDGE_NS (50 * VSP_NS_PER_MS)
/* The longest gap between calls of vsp_player_advance that is not a pause. */
#define BY_HAND_NS (100 * VSP_NS_PER_MS)
/* What is written when no more is worth it: for a paused player, or in place of what cannot be read. */
#define SHORT_BUFFER_NS (60 * VSP_NS_PER_MS)
#define LONGEST_STEP_NS (INT64_C(1) << 50)

static int64_t scale(int64_t time_ns, double factor) {
    double scaled = (double)time_ns * factor;
    return (int64_t)VSP_MIN(scaled, (double)LONGEST_STEP_NS);
}

static vsp_player_status status_of(const vsp_player *player) {
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    return status;
}

/* Running time over real time. */
static double find_speed(vsp_follower *follower, const vsp_player_status *status, const vsp_step *step) {
    double clock_scale = status->state == VSP_STATE_PAUSED ? 0 : step->clock_scale;
    int64_t left_ns = step->advanced_ns > 0 ? BY_HAND_NS : follower->by_hand_ns - step->elapsed_ns;
    follower->by_hand_ns = clock_scale == 0 ? VSP_MAX(left_ns, 0) : 0;
    return fabs(status->speed) * (follower->by_hand_ns > 0 ? 1 : clock_scale);
}

static vsp_standing find_standing(const vsp_follower *follower, double speed, int64_t latency_ns) {
    int32_t rate = follower->mixer.rate;
    return (vsp_standing){.player_ns = follower->player_ns,
                          .read_ns = vsp_time_of(vsp_outlet_read_place(follower->outlet), rate),
                          .block_ns =
                              scale(vsp_time_of(vsp_atomic_load(&follower->outlet->last_count), rate), speed),
                          .latency_ns = scale(latency_ns, speed)};
}

/* Whether the player is still on the plan, and the reader near enough. It moves `player_ns` to the very
 * place. */
static bool is_on_course(vsp_follower *follower, int64_t advanced_ns, double speed, bool is_read) {
    bool may_be_nudged = speed > 0 && !follower->leads;
    if (!follower->has_plan ||
        !vsp_plan_locate(&follower->plan, &follower->fresh_plan, follower->player_ns,
                         follower->player_ns + advanced_ns, may_be_nudged ? NUDGE_NS : ROUNDING_NS,
                         &follower->player_ns)) {
        return false;
    }
    vsp_standing standing = find_standing(follower, VSP_MAX(speed, 1), 0);
    if (!is_read) { /* Keeping up more closely would decode everything several times, for nobody. */
        standing.read_ns += vsp_time_of(follower->buffer_count, follower->mixer.rate);
    }
    return !vsp_pace_is_lost(&standing);
}

/* These two return whether they began a ring. */
static bool jump(vsp_follower *follower) {
    follower->jumps += follower->plan.count > 0;
    follower->player_ns = 0;
    vsp_pace_start_over(&follower->pace);
    vsp_outlet_restart(follower->outlet);
    return true;
}

static bool carry_on(vsp_follower *follower) {
    int32_t rate = follower->mixer.rate;
    int64_t now_ns = follower->player_ns;
    /* Voices have read the plan this far. */
    int64_t used_ns = vsp_time_of(vsp_outlet_write_place(follower->outlet), rate) + VSP_VOICE_REACH_NS;
    vsp_plan_shift(&follower->fresh_plan, now_ns);
    int64_t change_ns = follower->has_new_choice
                            ? now_ns
                            : vsp_plan_find_change(&follower->plan, &follower->fresh_plan, now_ns, used_ns);
    if (change_ns == used_ns || follower->fresh_plan.count == 0) {
        return false;
    }
    /* Old and new meet where they are alike; or else at the reader, which hides the join. */
    bool is_at_once = change_ns - 2 * VSP_VOICE_REACH_NS < now_ns;
    vsp_outlet_rewind(follower->outlet,
                      is_at_once ? INT64_MIN : vsp_samples_in(change_ns - VSP_VOICE_REACH_NS, rate));
    return true;
}

static void write_ahead(vsp_follower *follower, bool is_paused) {
    vsp_outlet *outlet = follower->outlet;
    int32_t rate = follower->mixer.rate;
    int64_t short_count = VSP_MIN(vsp_samples_in(SHORT_BUFFER_NS, rate), follower->buffer_count);
    int64_t read = vsp_outlet_read_place(outlet);
    int64_t horizon = vsp_samples_in(vsp_plan_horizon(&follower->plan) - VSP_VOICE_REACH_NS, rate);
    int64_t end = VSP_MIN(read + (is_paused ? short_count : follower->buffer_count), horizon);
    for (int64_t place = vsp_outlet_write_place(outlet); place < end;
         place = vsp_outlet_write_place(outlet)) {
        int32_t count = (int32_t)VSP_MIN(end - place, VSP_VOICE_BLOCK);
        float *room = vsp_outlet_room(outlet, &count);
        bool is_urgent = !is_paused && place < read + short_count;
        if (!vsp_mixer_render(&follower->mixer, &follower->plan, place, count, is_urgent, room)) {
            break;
        }
        vsp_outlet_commit(outlet, count);
    }
}

static void write_plan(vsp_follower *follower, int64_t advanced_ns, double speed, bool is_read) {
    vsp_plan_take(&follower->fresh_plan, follower->player);
    bool begins_ring =
        is_on_course(follower, advanced_ns, speed, is_read) ? carry_on(follower) : jump(follower);
    int64_t end_ns = vsp_plan_end(&follower->fresh_plan);
    vsp_atomic_store(&follower->outlet->end, vsp_samples_in(VSP_MAX(end_ns, 0), follower->mixer.rate));
    follower->plan = follower->fresh_plan;
    follower->has_plan = true;
    follower->has_new_choice = false;
    vsp_mixer_dismiss(&follower->mixer, &follower->plan);
    if (begins_ring) {
        vsp_mixer_start_over(&follower->mixer, &follower->plan);
    }
    write_ahead(follower, speed == 0);
    if (begins_ring) {
        vsp_outlet_offer(follower->outlet);
    }
}

void vsp_follower_update(vsp_follower *follower, vsp_step *step, int64_t latency_ns) {
    vsp_outlet *outlet = follower->outlet;
    vsp_player_status status = status_of(follower->player);
    double own_speed = fabs(status.speed);
    double speed = find_speed(follower, &status, step);
    bool is_read = vsp_pace_is_read(&follower->pace, vsp_atomic_load(&outlet->reads), step->elapsed_ns,
                                    find_standing(follower, 1, 0).block_ns);
    follower->track = vsp_choose_track(&follower->mixer.choice, status.clip);
    if (speed > FASTEST || (speed > 0 && speed < SLOWEST)) {
        vsp_outlet_set_speed(outlet, 0);
        vsp_mixer_dismiss(&follower->mixer, NULL);
        follower->has_plan = false;
        return;
    }
    write_plan(follower, scale(step->advanced_ns, own_speed), speed, is_read);

    vsp_standing standing = find_standing(follower, speed, latency_ns);
    standing.elapsed_ns = step->elapsed_ns;
    standing.step_ns = scale(step->step_ns, own_speed);
    if (speed > 0 && is_read && follower->plan.count > 0) {
        if (follower->leads && standing.step_ns > 0) {
            step->step_ns = scale(vsp_pace_lead(&follower->pace, &standing), 1 / own_speed);
        } else {
            speed *= vsp_pace_follow(&follower->pace, &standing);
        }
    }
    follower->player_ns += scale(step->step_ns, own_speed);
    vsp_outlet_set_speed(outlet, speed);
}

void vsp_follower_close(vsp_follower *follower) {
    if (status_of(follower->player).state != VSP_STATE_FINISHED) {
        vsp_outlet_set_speed(follower->outlet, 0);
    }
    vsp_atomic_store(&follower->outlet->end, INT64_MIN);
    vsp_mixer_dismiss(&follower->mixer, NULL);
    follower->player = NULL;
}
