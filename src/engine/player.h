/* Players and their playheads.
 *
 * A playhead has the time, the queue and the events. A player has the frames: those that it asks for and
 * those on show. A group is one playhead with several players; a lone player is a group of one. */
#ifndef VSP_ENGINE_PLAYER_H
#define VSP_ENGINE_PLAYER_H

#include "engine/demand.h"
#include "engine/events.h"

enum {
    VSP_LANES = 2, /* What is playing, and what is fading out. They swap at each cross-fade. */
    VSP_MAX_KEPT_READY = 8,
    VSP_MAX_HELD_CLIPS =
        3 + VSP_QUEUE_CAPACITY + VSP_MAX_KEPT_READY /* With the home clip, and each lane's entry. */
};

/** A frame, as the playhead knows it. Each player reads the playhead's home clip as its own. */
typedef struct vsp_frame_key {
    vsp_clip *clip; /* NULL: no frame. */
    int32_t index;
} vsp_frame_key;

static inline bool vsp_keys_match(vsp_frame_key a, vsp_frame_key b) {
    return a.clip == b.clip && a.index == b.index;
}

typedef struct vsp_lane {
    vsp_frame_key due; /* Under the playhead. */
    /* The first that came due and was not ready. It stays wanted, or else a player that is always behind
     * would never show anything. Its clip is a reference. */
    vsp_frame_key overdue;
    int64_t due_since_ns, overdue_since_ns;
    bool is_settled; /* The due frame is on show, or has failed. */
    bool is_behind;  /* The frame before the due one never settled. */
    bool was_counted_late;
    vsp_fault fault; /* Of the last frame that was to be shown. */
    vsp_timeline timeline;
} vsp_lane;

/** Reverse play's share of the budget: room to decode one chunk of frames while it shows another. */
typedef struct vsp_window {
    int32_t chunk_frames; /* 0: it has only the double buffer. */
    int32_t asked_frames;
    int64_t unit_bytes; /* For each frame of a chunk. */
    int64_t size_bytes;
    uint64_t epoch;
} vsp_window;

/* With thousands of players an update is bound by cache misses. So in this struct and the next, what every
 * update reads comes first, where the update can fetch it ahead. */
typedef struct vsp_playhead {
    vsp_link in_active;
    vsp_link players;
    vsp_engine *engine;
    vsp_clip *home; /* Gives the group its timing, segments and events. */
    vsp_rate speed;
    int32_t front; /* The lane that is playing. */
    double update_rate;
    int64_t fade_ns;    /* 0: no cross-fade. */
    bool fades_a_still; /* The other lane holds its picture, and has no timeline. */
    bool is_paused;
    bool needs_plan;
    vsp_window window;
    vsp_lane lanes[VSP_LANES];

    vsp_link in_unserved; /* Within an update that will decode or wait for it. */
    int64_t faded_ns;
    double given_speed; /* Without its sign, as the game reads it back. */
    vsp_event_queue events;
    vsp_entry kept_ready[VSP_MAX_KEPT_READY];
    int32_t kept_ready_count;
    int32_t held_count;
    vsp_clip *held[VSP_MAX_HELD_CLIPS]; /* References for the entries' clips. */
} vsp_playhead;

struct vsp_player {
    vsp_link in_group;
    vsp_clip *clip;
    vsp_playhead *playhead;
    vsp_span *span;
    uint32_t span_serial; /* Of the entry that `span` is for. */
    int32_t priority;
    bool view_is_stale;
    bool awaits_seam; /* `seam_demand` asks for a frame. */
    vsp_stored_frame *shown[VSP_LANES];
    /* What the view lends to the game, pinned apart from `shown`, which commands may change. */
    vsp_stored_frame *viewed[VSP_LANES];
    vsp_view view;
    vsp_demand demands[VSP_LANES];

    vsp_demand seam_demand; /* The first frame after the next seam, when getting there takes long. */
    vsp_demand ready_demand;
    vsp_link in_engine;
    int32_t event_capacity;
};

static inline vsp_lane *vsp_front_lane(vsp_playhead *playhead) {
    return &playhead->lanes[playhead->front];
}

static inline vsp_clip *vsp_player_clip_for(const vsp_player *player, vsp_clip *clip) {
    return clip == player->playhead->home ? player->clip : clip;
}

/** Whether time moves the lane's playhead. */
static inline bool vsp_lane_is_advancing(const vsp_playhead *playhead, const vsp_lane *lane) {
    return vsp_timeline_is_moving(&lane->timeline) && !playhead->is_paused &&
           (playhead->speed.whole > 0 || playhead->speed.fraction > 0);
}

/** Whether the lane has a timeline, and so frames that come due. */
static inline bool vsp_lane_is_live(const vsp_playhead *playhead, int32_t lane) {
    return lane == playhead->front || (playhead->fade_ns > 0 && !playhead->fades_a_still);
}

/* playhead.c: time and commands. */

/** Returns NULL when out of memory. It has no player yet. */
vsp_playhead *vsp_playhead_create(vsp_clip *home, int32_t event_capacity);
/** It must have no player left. */
void vsp_playhead_destroy(vsp_playhead *playhead);
void vsp_playhead_advance(vsp_playhead *playhead, int64_t step_ns);
/** Starts fading out what is on show: playing on, or as a still. */
void vsp_playhead_begin_fade(vsp_playhead *playhead, int64_t fade_ns, bool as_still);
void vsp_playhead_end_fade(vsp_playhead *playhead);
/** After a command: starts decoding what it now needs. A jump forgets frames that were still owed. */
void vsp_playhead_changed(vsp_playhead *playhead, bool jumped);
/** Spares later updates from visiting it, if nothing will change by itself. */
void vsp_playhead_rest_if_idle(vsp_playhead *playhead);

/* plan.c: which frames to ask for. */

/** The frame that a lane should show now, within its update rate. */
vsp_frame_key vsp_lane_find_due(const vsp_playhead *playhead, const vsp_lane *lane);
void vsp_playhead_plan(vsp_playhead *playhead);

/* budget.c: a playhead's share of the cache budget. */

/** Enters its players' spans, and sizes its window. */
void vsp_playhead_claim_budget(vsp_playhead *playhead);
void vsp_playhead_return_window(vsp_playhead *playhead);
/** Frees the spare buffers that a window left. */
void vsp_playhead_trim_window(vsp_playhead *playhead);

/* prefetch.c: frames that are decoded long before they are due. */

void vsp_playhead_prefetch_seam(vsp_playhead *playhead);
/** Returns false when out of memory. */
bool vsp_playhead_prefetch_kept(vsp_playhead *playhead);
bool vsp_playhead_has_kept_frames(vsp_playhead *playhead);

/* present.c: putting frames on show. */

/** Shows what is ready, then asks for what follows. Returns whether every due frame is settled. */
bool vsp_playhead_serve(vsp_playhead *playhead);
/** Makes it look for its due frames again, though they may be on show. */
void vsp_playhead_unsettle(vsp_playhead *playhead);
void vsp_lane_set_overdue(vsp_lane *lane, vsp_frame_key key);
/** Takes NULL too. The view follows when the playhead is next served. */
void vsp_player_show(vsp_player *player, int32_t lane, vsp_stored_frame *frame);

/* group.c */

/** The playhead must then be told that it changed. */
void vsp_player_attach(vsp_player *player, vsp_playhead *playhead);
/** Drops its demands, and leaves its playhead, which is destroyed if it was the last. */
void vsp_player_detach(vsp_player *player);

/* view.c */

/** Brings the view up to date with the frames on show, and tells the observers if it changed. */
void vsp_player_refresh_view(vsp_player *player);
/** Empties the view, and tells nobody. */
void vsp_player_close_view(vsp_player *player);

/* observers.c: these need no lock. */

void vsp_observers_tell_changed(vsp_player *player);
void vsp_observers_tell_removed(vsp_player *player);
void vsp_observers_close(vsp_engine *engine);

#endif
