/* The two calls that put frames on show: the game's update, and the explicit wait. */
#include "base/numbers.h"
#include "base/prefetch.h"
#include "engine/lease.h"
#include "engine/player.h"
#include "engine/workers.h"

/* The engine's own clock only orders deadlines and ages decoders, so a long step need not count in full. */
static void note_step(vsp_engine *engine, int64_t elapsed_ns) {
    int64_t step_ns = VSP_CLAMP(elapsed_ns, 0, VSP_NS_PER_SECOND);
    engine->now_ns += step_ns;
    engine->usual_step_ns = step_ns;
    for (int at = 0; at < VSP_RECENT_STEPS; at++) {
        engine->recent_steps_ns[at] = at + 1 < VSP_RECENT_STEPS ? engine->recent_steps_ns[at + 1] : step_ns;
        engine->usual_step_ns = VSP_MIN(engine->usual_step_ns, engine->recent_steps_ns[at]);
    }
}

static void count_late_frame(vsp_playhead *playhead) {
    vsp_lane *lane = vsp_front_lane(playhead);
    if (lane->is_settled || lane->was_counted_late || !vsp_lane_is_advancing(playhead, lane)) {
        return;
    }
    lane->was_counted_late = true;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        playhead->engine->stats.late_frames += !player->view.hidden && player->view.frame;
    }
}

static void conclude(vsp_playhead *playhead) {
    count_late_frame(playhead);
    vsp_playhead_rest_if_idle(playhead);
    if (playhead->in_active.next) {
        VSP_EACH (vsp_player, player, &playhead->players, in_group) {
            playhead->engine->stats.active_players++;
        }
    }
}

/* Fetches the next playhead's player, and the playhead after it, while this one is served. */
static void fetch_ahead(const vsp_engine *engine, const vsp_playhead *playhead) {
    if (playhead->in_active.next == &engine->active_playheads) {
        return;
    }
    const vsp_playhead *next = VSP_OWNER(playhead->in_active.next, vsp_playhead, in_active);
    vsp_prefetch(next->players.next, offsetof(vsp_player, demands[0].short_plan[2]));
    if (next->in_active.next != &engine->active_playheads) {
        vsp_prefetch(next->in_active.next, offsetof(vsp_playhead, lanes[0].timeline.entries[1]));
    }
}

void vsp_engine_update(vsp_engine *engine, int64_t elapsed_ns) {
    if (!engine) {
        return;
    }
    int64_t step_ns = vsp_rate_apply(&engine->time_scale, elapsed_ns);
    bool decodes_here = engine->options.workers == VSP_NO_WORKERS;
    vsp_link unserved;
    vsp_list_init(&unserved);
    vsp_engine_lock(engine);
    note_step(engine, elapsed_ns);
    engine->stats.active_players = 0;
    VSP_EACH (vsp_playhead, playhead, &engine->active_playheads, in_active) {
        fetch_ahead(engine, playhead);
        vsp_playhead_advance(playhead, step_ns);
        if (vsp_playhead_serve(playhead) || !(decodes_here || engine->is_exact)) {
            conclude(playhead);
        } else {
            vsp_list_append(&unserved, &playhead->in_unserved);
        }
    }
    if (decodes_here && !engine->is_exact) {
        vsp_workers_decode_here(engine, engine->options.decode_budget_ns);
    }
    VSP_EACH (vsp_playhead, playhead, &unserved, in_unserved) {
        while (!vsp_playhead_serve(playhead) && engine->is_exact) {
            vsp_workers_await_frame(engine, VSP_FOREVER);
        }
        vsp_list_remove(&playhead->in_unserved);
        conclude(playhead);
    }
    vsp_leases_retire_idle(engine, VSP_LINGER_NS);
    vsp_engine_unlock(engine);
}

void vsp_engine_set_time_scale(vsp_engine *engine, double scale) {
    if (engine) {
        vsp_rate_set(&engine->time_scale, scale);
    }
}

void vsp_engine_set_exact(vsp_engine *engine, bool exact) {
    if (engine) {
        engine->is_exact = exact;
    }
}

static bool wait_until_loaded(vsp_playhead *playhead, int64_t timeout_ns) {
    int64_t start_ns = vsp_clock_ns();
    while (!vsp_playhead_serve(playhead) || !vsp_playhead_has_kept_frames(playhead)) {
        int64_t left_ns = VSP_MAX(timeout_ns, 0) - (vsp_clock_ns() - start_ns);
        if (timeout_ns != VSP_FOREVER && left_ns <= 0) {
            return false;
        }
        vsp_workers_await_frame(playhead->engine, timeout_ns == VSP_FOREVER ? VSP_FOREVER : left_ns);
    }
    return true;
}

static bool fail_with_fault(const vsp_lane *lane, vsp_error *error) {
    char cause[96];
    vsp_fault_describe(lane->fault, cause, sizeof cause);
    if (lane->fault.frame == lane->due.index || lane->fault.code == VSP_ERROR_MEMORY) {
        return VSP_FAIL(error, lane->fault.code, "%s", cause);
    }
    return VSP_FAIL(error, lane->fault.code, "%s, and frame %d depends on it", cause, lane->due.index);
}

bool vsp_player_wait(vsp_player *player, int64_t timeout_ns, vsp_error *error) {
    if (!player) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the player is NULL");
    }
    vsp_playhead *playhead = player->playhead;
    const vsp_lane *lane = vsp_front_lane(playhead);
    vsp_engine_lock(playhead->engine);
    if (lane->fault.code == VSP_ERROR_MEMORY) {
        vsp_playhead_unsettle(playhead);
    }
    bool is_in_time = wait_until_loaded(playhead, timeout_ns);
    vsp_engine_unlock(playhead->engine);
    if (!is_in_time && lane->is_settled) {
        return VSP_FAIL(error, VSP_ERROR_TIMEOUT,
                        "the frames to keep ready or to fade were not decoded in time");
    }
    if (!is_in_time) {
        return VSP_FAIL(error, VSP_ERROR_TIMEOUT, "frame %d was not decoded in time", lane->due.index);
    }
    return lane->fault.code == VSP_OK || fail_with_fault(lane, error);
}
