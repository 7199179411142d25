/* An engine's players: their lists, the clocks that they share, and the observers that hear of them. It
 * belongs to the game thread. */
#ifndef VSP_PLAYER_ROSTER_H
#define VSP_PLAYER_ROSTER_H

#include <vsprite/private/observer.h>

#include "decode/workers.h"
#include "timeline/rate.h"

enum {
    VSP_RECENT_STEPS = 4
};

/** A player's place in the roster. */
typedef struct vsp_member {
    vsp_player *player;
    struct vsp_member *next_changed;
    bool has_changed; /* Its view did, and the observers have yet to hear. */
    vsp_link in_roster;
} vsp_member;

typedef struct vsp_roster {
    vsp_heap *heap;
    vsp_lock *lock;
    vsp_cache *cache;
    vsp_scheduler *scheduler;
    vsp_workers *workers;

    vsp_rate clocks[VSP_CLOCKS]; /* Their scales. Each playhead has its own carry. */
    bool is_exact;
    int64_t recent_steps_ns[VSP_RECENT_STEPS];
    int64_t usual_step_ns; /* The shortest of those, so that one stall is not taken for a trend. */

    vsp_link members;
    vsp_link active_playheads;
    vsp_link spawned_players;
    vsp_link husks; /* Of spawned players, the oldest first. */
    int32_t husk_count;
    vsp_link pending_events; /* The queues that may have any. */
    vsp_link preloads;
    vsp_link listeners;
    vsp_member *first_changed, **changed_end;
    int32_t *spare_slots; /* Has room for every slot. */
    int32_t spare_slot_count, slot_count, slot_capacity;
    vsp_observer *observers;
    int32_t observer_count;

    /* Changed under the lock, since any thread may ask for the counters. */
    int32_t player_count, active_player_count;
    int32_t ended_count;
    bool is_polled; /* The game has polled for events, some time. */
    int64_t late_frames;
} vsp_roster;

void vsp_roster_open(vsp_roster *roster, vsp_workers *workers);

/** Tells the observers, and frees what it has. No player may be left. */
void vsp_roster_close(vsp_roster *roster);

/** These two bracket each call of the game's that changes anything. The first locks. The second unlocks, and
 *  does what must not be done under the lock: cropping, the workers' chores, and telling the observers. */
void vsp_roster_begin_call(vsp_roster *roster);
void vsp_roster_end_call(vsp_roster *roster);

/** Moves the game's time on. */
void vsp_roster_note_step(vsp_roster *roster, int64_t elapsed_ns);

/** The observers hear of it at the end of the call. */
void vsp_roster_note_change(vsp_roster *roster, vsp_member *member);

/* The rest without the lock. Those that return false are out of memory. */

bool vsp_roster_take_slot(vsp_roster *roster, int32_t *slot);
void vsp_roster_return_slot(vsp_roster *roster, int32_t slot);

bool vsp_roster_add_observer(vsp_roster *roster, const vsp_observer *observer);
void vsp_roster_remove_observer(vsp_roster *roster, const void *user);
void vsp_roster_tell_removed(const vsp_roster *roster, vsp_player *player);

#endif
