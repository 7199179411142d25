/* Players and their playheads.
 *
 * A playhead has the time, the queue and the events. A player has the frames: those that it asks for and
 * those on show. A group is one playhead with several players; a lone player is a group of one.
 *
 * They belong to the game thread. The functions of this folder that are not public need the lock, unless they
 * say otherwise, and those that ask for frames may unlock to allocate. */
#ifndef VSP_PLAYER_PLAYER_H
#define VSP_PLAYER_PLAYER_H

#include "player/events.h"
#include "player/roster.h"

enum {
    VSP_SIDES = 2, /* What is playing, and what is fading out. They swap at each cross-fade. */
    VSP_DEFAULT_EVENT_CAPACITY = 64,
    VSP_MAX_KEPT_READY = 8,
    VSP_MAX_HELD_CLIPS = 4 + VSP_QUEUE_CAPACITY +
                         VSP_MAX_KEPT_READY /* With home, each side's entry, and a restored picture. */
};

#define VSP_MAX_UPDATE_RATE 1e9

/** A frame, as the playhead knows it. Each player reads the playhead's home clip as its own. */
typedef struct vsp_frame_key {
    vsp_clip *clip; /* NULL: no frame. */
    int32_t index;
} vsp_frame_key;

static inline bool vsp_keys_match(vsp_frame_key a, vsp_frame_key b) {
    return a.clip == b.clip && a.index == b.index;
}

typedef struct vsp_side {
    vsp_frame_key due;  /* Under the playhead. */
    vsp_frame_key late; /* What it will show on its way there, while it is behind. Its clip is a reference. */
    bool is_settled;    /* The due frame is on show, or has failed. */
    bool is_behind;     /* The frame before the due one never settled. */
    bool has_jumped;    /* A command put it on the due frame, and not the passing of time. */
    bool is_benched;    /* It holds its picture until it gets a turn at the decoders. */
    bool is_rolled_back; /* Nothing has been asked for since it started over, so no frame is owed. */
    bool was_counted_late;
    vsp_fault fault; /* Of the last frame that was to be shown. */
    vsp_timeline timeline;
} vsp_side;

/* With thousands of players an update is bound by cache misses. So in this struct and the next, what every
 * update reads comes first, where the update can fetch it ahead. */
typedef struct vsp_playhead {
    vsp_link in_active;
    vsp_link players;
    vsp_roster *roster;
    vsp_clip *home; /* Gives the group its timing, segments and events. */
    vsp_rate speed;
    uint32_t clock_carry;
    int32_t front; /* The side that is playing. */
    double update_rate;
    int64_t fade_ns;    /* 0: no cross-fade. */
    bool fades_a_still; /* The other side holds its picture, and has no timeline. */
    uint8_t clock;
    bool skips_a_step; /* The next update's: it takes `paced_step_ns` in its place. */
    bool starts_at_key_frame;
    bool is_restored; /* What is on show is from before that, and `restored_picture` stands for it. */
    bool is_paused;
    bool is_awaited; /* The game is blocked until it is ready. */
    bool needs_look_ahead;
    vsp_window window;
    vsp_side sides[VSP_SIDES];

    vsp_link in_unserved; /* Within an update that will decode or wait for it. */
    vsp_frame_key restored_picture;
    int64_t faded_ns;
    int64_t paced_step_ns; /* 0, unless a listener has set the pace of the update under way. */
    int64_t advanced_ns;   /* By vsp_player_advance, since the listeners last heard. */
    double given_speed;    /* Without its sign, as the game reads it back. */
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
    vsp_cached_range *range;
    uint32_t range_serial; /* Of the entry that `range` is for. */
    int32_t priority;
    bool view_is_stale;
    bool awaits_seam; /* `seam_request` asks for a frame. */
    vsp_stored_frame *shown[VSP_SIDES];
    /* What the view lends to the game, pinned apart from `shown`, which commands may change. */
    vsp_stored_frame *viewed[VSP_SIDES];
    vsp_member member;
    vsp_view view;
    vsp_request requests[VSP_SIDES];

    vsp_request seam_request; /* The first frame after the next seam, when getting there takes long. */
    vsp_request ready_request;
    vsp_player_options options; /* With the defaults filled in. */
    void *user;
    vsp_link in_spawned;
    int32_t listener_count;
    vsp_engine *held_engine; /* A reference, while the game owns the player. */
    vsp_deferred farewell;   /* Set once the game has released it. */
};

static inline vsp_side *vsp_front_side(vsp_playhead *playhead) {
    return &playhead->sides[playhead->front];
}

/** Whether it is the first of its group, for visiting each playhead once. */
static inline bool vsp_player_leads(const vsp_player *player) {
    return player->playhead->players.next == &player->in_group;
}

static inline vsp_clip *vsp_player_clip_for(const vsp_player *player, vsp_clip *clip) {
    return clip == player->playhead->home ? player->clip : clip;
}

/** Whether time moves the side's playhead. */
static inline bool vsp_side_is_advancing(const vsp_playhead *playhead, const vsp_side *side) {
    return vsp_timeline_is_moving(&side->timeline) && !playhead->is_paused &&
           (playhead->speed.whole > 0 || playhead->speed.fraction > 0);
}

/** Whether the side has a timeline, and so frames that come due. */
static inline bool vsp_side_is_live(const vsp_playhead *playhead, int32_t side) {
    return side == playhead->front || (playhead->fade_ns > 0 && !playhead->fades_a_still);
}

/** What a player takes, but for its frames and its decoder. */
static inline int64_t vsp_player_own_bytes(int32_t event_capacity) {
    return (int64_t)(sizeof(vsp_player) + sizeof(vsp_playhead)) +
           event_capacity * (int64_t)sizeof(vsp_queued_event);
}

/** Without the lock. Returns NULL when out of memory. */
vsp_player *vsp_player_open(vsp_roster *roster, vsp_clip *clip, const vsp_player_options *options,
                            bool is_hidden);

/** These three without the lock too. The second closes the spawned players that have finished. */
void vsp_player_close(vsp_player *player);
void vsp_roster_reap(vsp_roster *roster);
bool vsp_roster_poll_event(vsp_roster *roster, vsp_event *event);

#endif
