#include "player/roster.h"

#include "base/numbers.h"

void vsp_roster_open(vsp_roster *roster, vsp_workers *workers) {
    *roster = (vsp_roster){.heap = workers->heap,
                           .lock = workers->lock,
                           .cache = workers->cache,
                           .scheduler = workers->scheduler,
                           .workers = workers,
                           .changed_end = &roster->first_changed};
    vsp_list_init(&roster->members);
    vsp_list_init(&roster->active_playheads);
    vsp_list_init(&roster->spawned_players);
    vsp_list_init(&roster->husks);
    vsp_list_init(&roster->pending_events);
    vsp_list_init(&roster->preloads);
    vsp_list_init(&roster->listeners);
    for (int clock = 0; clock < VSP_CLOCKS; clock++) {
        vsp_rate_set(&roster->clocks[clock], 1);
    }
}

void vsp_roster_close(vsp_roster *roster) {
    VSP_ASSERT(roster->player_count == 0 && vsp_list_is_empty(&roster->active_playheads));
    for (int32_t at = 0; at < roster->observer_count; at++) {
        if (roster->observers[at].engine_closed) {
            roster->observers[at].engine_closed(roster->observers[at].user);
        }
    }
    vsp_free(roster->heap, roster->observers);
    vsp_free(roster->heap, roster->spare_slots);
}

void vsp_roster_begin_call(vsp_roster *roster) {
    vsp_lock_acquire(roster->lock);
}

static void tell_observers(vsp_roster *roster) {
    VSP_ASSERT_UNLOCKED();
    for (vsp_member *member = roster->first_changed; member; member = member->next_changed) {
        member->has_changed = false;
        for (int32_t at = 0; at < roster->observer_count; at++) {
            if (roster->observers[at].view_changed) {
                roster->observers[at].view_changed(roster->observers[at].user, member->player);
            }
        }
    }
    roster->first_changed = NULL;
    roster->changed_end = &roster->first_changed;
}

void vsp_roster_end_call(vsp_roster *roster) {
    vsp_store_crop_for_cache(roster->cache->store);
    vsp_workers_unlock_and_tidy(roster->workers);
    tell_observers(roster);
}

/* This clock only times decoders and retries. So a long step need not count in full, and it runs on in a game
 * that pauses by steps of 0. */
void vsp_roster_note_step(vsp_roster *roster, int64_t elapsed_ns) {
    int64_t step_ns = VSP_CLAMP(elapsed_ns, 0, VSP_NS_PER_SECOND);
    roster->scheduler->pool.now_ns += step_ns > 0 ? step_ns : VSP_NS_PER_SECOND / 60;
    roster->usual_step_ns = step_ns;
    for (int at = 0; at < VSP_RECENT_STEPS; at++) {
        roster->recent_steps_ns[at] = at + 1 < VSP_RECENT_STEPS ? roster->recent_steps_ns[at + 1] : step_ns;
        roster->usual_step_ns = VSP_MIN(roster->usual_step_ns, roster->recent_steps_ns[at]);
    }
}

void vsp_roster_note_change(vsp_roster *roster, vsp_member *member) {
    if (roster->observer_count > 0 && !member->has_changed) {
        member->has_changed = true;
        member->next_changed = NULL;
        *roster->changed_end = member;
        roster->changed_end = &member->next_changed;
    }
}

bool vsp_roster_take_slot(vsp_roster *roster, int32_t *slot) {
    if (roster->spare_slot_count > 0) {
        *slot = roster->spare_slots[--roster->spare_slot_count];
        return true;
    }
    if (roster->slot_count == roster->slot_capacity) {
        int32_t capacity = VSP_MAX(2 * roster->slot_capacity, 64);
        int32_t *slots = vsp_reallocate(roster->heap, VSP_MEMORY_OTHER, roster->spare_slots, (size_t)capacity,
                                        sizeof *slots);
        if (!slots) {
            return false;
        }
        roster->spare_slots = slots;
        roster->slot_capacity = capacity;
    }
    *slot = roster->slot_count++;
    return true;
}

void vsp_roster_return_slot(vsp_roster *roster, int32_t slot) {
    VSP_ASSERT(roster->spare_slot_count < roster->slot_count);
    roster->spare_slots[roster->spare_slot_count++] = slot;
}

bool vsp_roster_add_observer(vsp_roster *roster, const vsp_observer *observer) {
    vsp_observer *observers = vsp_reallocate(roster->heap, VSP_MEMORY_OTHER, roster->observers,
                                             (size_t)roster->observer_count + 1, sizeof *observer);
    if (!observers) {
        return false;
    }
    roster->observers = observers;
    observers[roster->observer_count++] = *observer;
    VSP_EACH (vsp_member, member, &roster->members, in_roster) {
        if (observer->view_changed) {
            observer->view_changed(observer->user, member->player);
        }
    }
    return true;
}

void vsp_roster_remove_observer(vsp_roster *roster, const void *user) {
    for (int32_t at = roster->observer_count - 1; at >= 0; at--) {
        if (roster->observers[at].user == user) {
            roster->observers[at] = roster->observers[--roster->observer_count];
        }
    }
}

void vsp_roster_tell_removed(const vsp_roster *roster, vsp_player *player) {
    VSP_ASSERT_UNLOCKED();
    for (int32_t at = 0; at < roster->observer_count; at++) {
        if (roster->observers[at].player_removed) {
            roster->observers[at].player_removed(roster->observers[at].user, player);
        }
    }
}
