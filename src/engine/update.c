/* The calls that decode frames and put them on show: the game's update, its jobs, and the explicit wait. */
#include "base/numbers.h"
#include "base/prefetch.h"
#include "engine/memory.h"
#include "player/listeners.h"
#include "player/look_ahead.h"
#include "player/playhead.h"
#include "player/prefetch.h"
#include "player/preload.h"
#include "player/present.h"
#include "player/spawned.h"

/* For a player that stands on a frame that could not be read, or had no room. One that plays tries again at
 * each frame. */
#define RETRY_PERIOD_NS (250 * VSP_NS_PER_MS)

static void count_late_frame(vsp_playhead *playhead) {
    vsp_side *side = vsp_front_side(playhead);
    if (side->is_settled || side->was_counted_late || !vsp_side_is_advancing(playhead, side)) {
        return;
    }
    side->was_counted_late = true;
    VSP_EACH (vsp_player, player, &playhead->players, in_group) {
        playhead->roster->late_frames += !player->view.hidden && player->view.frame;
    }
}

static void conclude(vsp_playhead *playhead) {
    count_late_frame(playhead);
    vsp_playhead_rest_if_idle(playhead);
    if (playhead->in_active.next) {
        VSP_EACH (vsp_player, player, &playhead->players, in_group) {
            playhead->roster->active_player_count++;
        }
    }
}

/* Fetches the next playhead's player, and the playhead after it, while this one is served. */
static void fetch_ahead(const vsp_roster *roster, const vsp_playhead *playhead) {
    if (playhead->in_active.next == &roster->active_playheads) {
        return;
    }
    const vsp_playhead *next = VSP_OWNER(playhead->in_active.next, vsp_playhead, in_active);
    vsp_prefetch(next->players.next, offsetof(vsp_player, requests[0].short_list[2]));
    if (next->in_active.next != &roster->active_playheads) {
        vsp_prefetch(next->in_active.next, offsetof(vsp_playhead, sides[0].timeline.entries[1]));
    }
}

/* The game's time stands still in a wait, so no turn at the decoders would end. */
static void set_awaited(vsp_playhead *playhead, bool is_awaited) {
    playhead->is_awaited = is_awaited;
    vsp_playhead_look_ahead(playhead);
    vsp_playhead_prefetch_kept(playhead);
}

/* Serving may unlock, and what is decoded meanwhile must not be slept through. */
static bool is_served(vsp_playhead *playhead) {
    const vsp_workers *workers = playhead->roster->workers;
    for (;;) {
        uint64_t progress = workers->progress;
        bool is_settled = vsp_playhead_serve(playhead);
        if (is_settled || workers->progress == progress) {
            return is_settled;
        }
    }
}

static void serve_exactly(vsp_playhead *playhead) {
    set_awaited(playhead, true);
    while (!is_served(playhead)) {
        vsp_workers_await_frame(playhead->roster->workers, VSP_FOREVER);
    }
    set_awaited(playhead, false);
}

/* Asking again also brings a waiting request's rank up to date, as its reads stall and go on. */
static void retry(vsp_playhead *playhead) {
    if (vsp_playhead_has_passing_fault(playhead)) {
        vsp_playhead_unsettle(playhead);
    }
    playhead->needs_look_ahead |= !vsp_front_side(playhead)->is_settled;
    if (playhead->kept_ready_count > 0) {
        vsp_playhead_retry_kept(playhead);
    }
}

void vsp_engine_update(vsp_engine *engine, int64_t elapsed_ns) {
    if (!engine) {
        return;
    }
    vsp_roster *roster = &engine->roster;
    bool decodes_here = engine->options.workers == VSP_NO_WORKERS;
    vsp_link unserved;
    vsp_list_init(&unserved);
    vsp_engine_run_deferred(engine);
    vsp_spawned_reap(roster);
    vsp_listeners_update(roster, elapsed_ns);
    vsp_roster_begin_call(roster);
    int64_t old_period = engine->scheduler.pool.now_ns / RETRY_PERIOD_NS;
    vsp_roster_note_step(roster, elapsed_ns);
    bool retries = engine->scheduler.pool.now_ns / RETRY_PERIOD_NS != old_period;
    roster->active_player_count = 0;
    VSP_EACH (vsp_playhead, playhead, &roster->active_playheads, in_active) {
        fetch_ahead(roster, playhead);
        if (playhead->is_rolled_back) {
            vsp_playhead_end_rollback(playhead);
        }
        if (retries) {
            retry(playhead);
        }
        vsp_playhead_advance(playhead, vsp_playhead_take_step(playhead, elapsed_ns));
        if (vsp_playhead_serve(playhead) || !(decodes_here || roster->is_exact)) {
            conclude(playhead);
        } else {
            vsp_list_append(&unserved, &playhead->in_unserved);
        }
    }
    vsp_memory_relieve(engine);
    vsp_preloads_continue(roster);
    bool has_background_work =
        vsp_workers_have_background_work(&engine->workers) || !vsp_list_is_empty(&roster->preloads);
    if (decodes_here && (!roster->is_exact || has_background_work)) {
        vsp_workers_decode_here(&engine->workers, engine->options.decode_budget_ns);
    }
    VSP_EACH (vsp_playhead, playhead, &unserved, in_unserved) {
        if (!vsp_playhead_serve(playhead) && roster->is_exact) {
            serve_exactly(playhead);
        }
        vsp_list_remove(&playhead->in_unserved);
        conclude(playhead);
    }
    vsp_workers_check_jobs(&engine->workers);
    vsp_decoder_pool_retire_idle(&engine->scheduler.pool, VSP_LINGER_NS);
    vsp_roster_end_call(roster);
}

bool vsp_engine_decode(vsp_engine *engine, int64_t budget_ns) {
    if (!engine) {
        return false;
    }
    vsp_lock_acquire(&engine->lock);
    bool has_work = vsp_workers_run_job(&engine->workers, budget_ns);
    vsp_workers_unlock_and_tidy(&engine->workers);
    return has_work;
}

void vsp_engine_set_time_scale(vsp_engine *engine, double scale) {
    vsp_engine_set_clock_scale(engine, 0, scale);
}

bool vsp_engine_set_clock_scale(vsp_engine *engine, int32_t clock, double scale) {
    if (!engine || clock < 0 || clock >= VSP_CLOCKS) {
        return false;
    }
    vsp_rate_set(&engine->roster.clocks[clock], scale);
    return true;
}

void vsp_engine_set_exact(vsp_engine *engine, bool exact) {
    if (engine) {
        engine->roster.is_exact = exact;
    }
}

static bool wait_until_loaded(vsp_playhead *playhead, int64_t timeout_ns) {
    int64_t start_ns = vsp_clock_ns();
    while (!is_served(playhead) || !vsp_playhead_has_kept_frames(playhead)) {
        int64_t left_ns = VSP_MAX(timeout_ns, 0) - (vsp_clock_ns() - start_ns);
        if (timeout_ns != VSP_FOREVER && left_ns <= 0) {
            return false;
        }
        vsp_workers_await_frame(playhead->roster->workers, timeout_ns == VSP_FOREVER ? VSP_FOREVER : left_ns);
    }
    return true;
}

bool vsp_player_wait(vsp_player *player, int64_t timeout_ns, vsp_error *error) {
    if (!vsp_player_is_live(player)) {
        return VSP_FAIL_PLAYER(error);
    }
    vsp_playhead *playhead = player->playhead;
    const vsp_side *side = vsp_front_side(playhead);
    vsp_roster_begin_call(playhead->roster);
    if (playhead->is_rolled_back) {
        vsp_playhead_end_rollback(playhead);
    }
    vsp_playhead_note_picture(playhead);
    if (vsp_playhead_has_passing_fault(playhead)) {
        vsp_playhead_unsettle(playhead);
    }
    vsp_memory_relieve(player->clip->engine);
    set_awaited(playhead, true);
    vsp_playhead_retry_kept(playhead);
    bool is_in_time = wait_until_loaded(playhead, timeout_ns);
    vsp_fault kept_fault = vsp_playhead_retry_kept(playhead);
    set_awaited(playhead, false);
    vsp_roster_end_call(playhead->roster);
    if (!is_in_time && side->is_settled) {
        return VSP_FAIL(error, VSP_ERROR_TIMEOUT,
                        "the frames to keep ready or to fade were not decoded in time");
    }
    if (!is_in_time) {
        return VSP_FAIL(error, VSP_ERROR_TIMEOUT, "frame %d was not decoded in time", side->due.index);
    }
    vsp_fault fault = side->fault.code != VSP_OK ? side->fault : kept_fault;
    return fault.code == VSP_OK || vsp_fault_fail(fault, side->due.index, error);
}
