#include "audio/follower.h"

#include <math.h>
#include <stdlib.h>

#define SLOWEST 0.25
#define FASTEST 4.0
/* Steps are scaled in floating point here, and in integers by the player. */
#define ROUNDING_NS INT64_C(2000)
/* A player that is this near to where it should be has been nudged, as by a game that syncs it by seeks. */
#define NUDGE_NS (50 * VSP_NS_PER_MS)
/* The longest gap between calls of vsp_player_advance that is not a pause. */
#define BY_HAND_NS (100 * VSP_NS_PER_MS)
/* The least that is kept ready: a step of the game's and a block of any usual device. */
#define SHORT_BUFFER_NS (60 * VSP_NS_PER_MS)
/* Beyond that, an update decodes this much for all of an engine's sounds together, or for each this many
 * times what it has played. So a lone sound is safe from a hitch at once, and a crowd does not cause one. */
#define SHARED_EFFORT_NS (600 * VSP_NS_PER_MS)
#define LEAST_EFFORT 3
#define LONGEST_STEP_NS (INT64_C(1) << 50)

/* What an update has found. Times are running times, unless they are said to be real. */
typedef struct occasion {
    const vsp_step *step;
    vsp_clip *clip;
    int64_t latency_ns; /* Real. */
    double own_speed;
    double clock_scale;  /* 0 if the player is paused. */
    int64_t advanced_ns; /* By vsp_player_advance. */
    int64_t by_hand_ns;  /* The same, but 0 if the update moves the player too. */
    bool is_near;        /* The player is still on the plan, */
    int64_t found_ns;    /* at this time. */
    double speed;        /* Running time over real time. */
} occasion;

static int64_t scale(int64_t time_ns, double factor) {
    double scaled = (double)time_ns * factor;
    return (int64_t)VSP_MIN(scaled, (double)LONGEST_STEP_NS);
}

static vsp_player_status status_of(const vsp_player *player) {
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    return status;
}

static vsp_standing find_standing(const vsp_follower *follower, double speed, int64_t latency_ns) {
    int32_t rate = follower->mixer.rate;
    return (vsp_standing){.player_ns = follower->player_ns,
                          .read_ns = vsp_time_of(vsp_outlet_read_place(follower->outlet), rate),
                          .block_ns =
                              scale(vsp_time_of(vsp_atomic_load(&follower->outlet->last_count), rate), speed),
                          .latency_ns = scale(latency_ns, speed)};
}

static vsp_expectation expect_player(const vsp_follower *follower, const occasion *now) {
    /* A sound that leads would undo a seek's nudge. But ticks that are played again never match its steps. */
    bool may_be_nudged = now->advanced_ns > 0 || (now->own_speed * now->clock_scale > 0 && !follower->leads);
    int64_t tolerance_ns = may_be_nudged ? NUDGE_NS : ROUNDING_NS;
    int64_t last_ns = follower->player_ns;
    vsp_standing standing = find_standing(follower, now->own_speed, now->latency_ns);
    int64_t heard_ns = vsp_pace_heard(&standing);
    return (vsp_expectation){.earliest_ns = last_ns - tolerance_ns,
                             .latest_ns = last_ns + now->advanced_ns + tolerance_ns,
                             .likeliest_ns = VSP_CLAMP(heard_ns, last_ns, last_ns + now->by_hand_ns)};
}

/* Ticks that were rolled back and played again have moved the player nowhere, and do not end a pause. */
static double find_speed(vsp_follower *follower, const occasion *now) {
    bool was_moved =
        now->advanced_ns > 0 && !(now->is_near && llabs(now->found_ns - follower->player_ns) <= ROUNDING_NS);
    int64_t left_ns = was_moved ? BY_HAND_NS : follower->by_hand_left_ns - now->step->elapsed_ns;
    follower->by_hand_left_ns = now->clock_scale == 0 ? VSP_MAX(left_ns, 0) : 0;
    return now->own_speed * (follower->by_hand_left_ns > 0 ? 1 : now->clock_scale);
}

/* Takes a fresh plan, and looks for the player on the last one. */
static occasion look_at_player(vsp_follower *follower, const vsp_step *step, int64_t latency_ns) {
    vsp_player_status status = status_of(follower->player);
    occasion now = {.step = step,
                    .clip = status.clip,
                    .latency_ns = latency_ns,
                    .own_speed = fabs(status.speed),
                    .clock_scale = status.state == VSP_STATE_PAUSED ? 0 : step->clock_scale,
                    .advanced_ns = scale(step->advanced_ns, fabs(status.speed)),
                    .found_ns = follower->player_ns};
    now.by_hand_ns = step->step_ns == 0 ? now.advanced_ns : 0;
    vsp_plan_take(&follower->fresh_plan, follower->player);
    now.is_near = follower->has_plan && vsp_plan_locate(&follower->plan, &follower->fresh_plan,
                                                        expect_player(follower, &now), &now.found_ns);
    now.speed = find_speed(follower, &now);
    return now;
}

/* Whether a player that is near its plan is to be heard starting again, as a gun's shot is, however soon. A
 * nudge has no reason to go back to the very start of a range, or of the last jump. A fade goes on from the
 * plan. */
static bool is_replay(const vsp_follower *follower, const occasion *now) {
    const vsp_span *span = follower->fresh_plan.spans;
    if (follower->fresh_plan.count == 0 || span->fades_out) {
        return false;
    }
    int64_t start_ns = now->by_hand_ns + ROUNDING_NS;
    if (now->step->was_played ||
        (now->found_ns < follower->player_ns - ROUNDING_NS && -span->start_ns <= start_ns)) {
        return true;
    }
    /* One that is held on a frame by a seek in each update is never seen to go back. */
    vsp_standing standing = find_standing(follower, now->speed, now->latency_ns);
    return now->found_ns < follower->seen_ns - ROUNDING_NS &&
           (now->found_ns <= start_ns || vsp_pace_is_far_ahead(&standing));
}

/* Whether the reader is too far behind the player. */
static bool is_lost(const vsp_follower *follower, const occasion *now) {
    vsp_standing standing = find_standing(follower, VSP_MAX(now->speed, 1), 0);
    standing.player_ns = now->found_ns;
    /* With no reader, keeping up more closely would decode everything several times. */
    if (!follower->pace.is_read) {
        standing.read_ns += vsp_time_of(follower->buffer_count, follower->mixer.rate);
    }
    return vsp_pace_is_lost(&standing, !follower->leads);
}

/* These two return whether they began a ring. */
static bool jump(vsp_follower *follower, const occasion *now) {
    vsp_plan *plan = &follower->fresh_plan;
    follower->jumps += follower->plan.count > 0;
    /* A player that is moved by hand has taken its first step already, which must be heard too. */
    int64_t taken_ns = plan->count > 0 ? VSP_CLAMP(-plan->spans[0].start_ns, 0, now->by_hand_ns) : 0;
    follower->player_ns = taken_ns <= BY_HAND_NS ? taken_ns : 0;
    vsp_plan_shift(plan, follower->player_ns);
    vsp_pace_start_over(&follower->pace);
    vsp_outlet_restart(follower->outlet);
    return true;
}

static bool carry_on(vsp_follower *follower, int64_t now_ns) {
    int32_t rate = follower->mixer.rate;
    follower->player_ns = now_ns;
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

/* What the device may take before the next update. A game that queues sound takes its latency at once. */
static int64_t find_urgent_count(const vsp_follower *follower, const occasion *now) {
    int64_t needed_ns = 2 * follower->pace.period_ns + find_standing(follower, 1, 0).block_ns;
    needed_ns = VSP_MAX(VSP_MAX(needed_ns, now->latency_ns), SHORT_BUFFER_NS);
    return VSP_MIN(vsp_samples_in(scale(needed_ns, VSP_MAX(now->speed, 1)), follower->mixer.rate),
                   follower->buffer_count);
}

static void write_ahead(vsp_follower *follower, const occasion *now) {
    vsp_outlet *outlet = follower->outlet;
    int32_t rate = follower->mixer.rate;
    vsp_effort effort = {.left_ns =
                             VSP_MAX(SHARED_EFFORT_NS / VSP_MAX(now->step->playing_count, 1),
                                     scale(follower->pace.period_ns, LEAST_EFFORT * VSP_MAX(now->speed, 1)))};
    int64_t read = vsp_outlet_read_place(outlet);
    int64_t urgent_end = read + find_urgent_count(follower, now);
    int64_t spare_end =
        now->speed > 0 ? vsp_outlet_write_place(outlet) + vsp_samples_in(effort.left_ns, rate) : 0;
    int64_t end = VSP_CLAMP(spare_end, urgent_end, read + follower->buffer_count);
    end = VSP_MIN(end, vsp_samples_in(vsp_plan_horizon(&follower->plan) - VSP_VOICE_REACH_NS, rate));
    for (int64_t place = vsp_outlet_write_place(outlet); place < end;
         place = vsp_outlet_write_place(outlet)) {
        int32_t count = (int32_t)VSP_MIN(end - place, VSP_VOICE_BLOCK);
        float *room = vsp_outlet_room(outlet, &count);
        effort.is_urgent = now->speed > 0 && place < urgent_end;
        if (!vsp_mixer_render(&follower->mixer, &follower->plan, place, count, &effort, room)) {
            break;
        }
        vsp_outlet_commit(outlet, count);
    }
}

static void write_plan(vsp_follower *follower, const occasion *now) {
    bool is_on_course = now->is_near && !is_replay(follower, now) && !is_lost(follower, now);
    bool begins_ring = is_on_course ? carry_on(follower, now->found_ns) : jump(follower, now);
    int64_t end_ns = vsp_plan_end(&follower->fresh_plan);
    vsp_atomic_store(&follower->outlet->end, vsp_samples_in(VSP_MAX(end_ns, 0), follower->mixer.rate));
    follower->plan = follower->fresh_plan;
    follower->seen_ns = follower->player_ns;
    follower->has_plan = true;
    follower->has_new_choice = false;
    vsp_mixer_dismiss(&follower->mixer, &follower->plan, now->clip);
    if (begins_ring) {
        vsp_mixer_start_over(&follower->mixer);
    }
    write_ahead(follower, now);
    if (begins_ring) {
        vsp_outlet_offer(follower->outlet);
    }
}

/* Has the player or the sound give way. */
static void set_pace(vsp_follower *follower, const occasion *now, vsp_step *step) {
    vsp_standing standing = find_standing(follower, now->speed, now->latency_ns);
    standing.elapsed_ns = step->elapsed_ns;
    standing.step_ns = scale(step->step_ns, now->own_speed);
    vsp_gait gait = {1, 1};
    if (now->speed > 0 && follower->pace.is_read && follower->plan.count > 0) {
        if (follower->leads && standing.step_ns > 0) {
            step->step_ns = scale(vsp_pace_lead(&follower->pace, &standing), 1 / now->own_speed);
        } else {
            gait = vsp_pace_follow(&follower->pace, &standing);
        }
    }
    follower->player_ns += scale(step->step_ns, now->own_speed);
    vsp_outlet_set_speed(follower->outlet, now->speed * gait.speed, gait.tempo);
}

void vsp_follower_update(vsp_follower *follower, vsp_step *step, int64_t latency_ns) {
    vsp_mixer *mixer = &follower->mixer;
    occasion now = look_at_player(follower, step, latency_ns);
    vsp_pace_observe(&follower->pace,
                     vsp_time_of(vsp_atomic_load(&follower->outlet->total_count), mixer->rate),
                     step->elapsed_ns, find_standing(follower, 1, 0).block_ns);
    follower->track = vsp_choose_track(&mixer->choice, now.clip);
    if (now.speed > FASTEST || (now.speed > 0 && now.speed < SLOWEST)) {
        vsp_outlet_set_speed(follower->outlet, 0, 1);
        vsp_mixer_dismiss(mixer, NULL, now.clip);
        follower->has_plan = false;
        return;
    }
    vsp_error_code old_fault = mixer->fault;
    write_plan(follower, &now);
    step->fault = old_fault == VSP_OK ? mixer->fault : VSP_OK; /* A spell of them gives one event. */
    set_pace(follower, &now, step);
}

void vsp_follower_close(vsp_follower *follower) {
    if (status_of(follower->player).state != VSP_STATE_FINISHED) {
        vsp_outlet_set_speed(follower->outlet, 0, 1);
    }
    vsp_atomic_store(&follower->outlet->end, INT64_MIN);
    vsp_mixer_dismiss(&follower->mixer, NULL, NULL);
    follower->player = NULL;
}
