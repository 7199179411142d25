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
    VSP_MAX_HELD_CLIPS = 3 + VSP_QUEUE_CAPACITY + VSP_MAX_KEPT_READY /* With home, and each side's entry. */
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

/** For a key whose clip is a reference. Takes no frame too. */
static inline void vsp_key_assign(vsp_frame_key *holder, vsp_frame_key key) {
    if (holder->clip != key.clip) {
        vsp_clip_reference(key.clip);
        vsp_clip_unreference(holder->clip);
    }
    *holder = key;
}

typedef struct vsp_side {
    vsp_frame_key due;  /* Under the playhead. */
    vsp_frame_key late; /* What it will show on its way there, while it is behind. Its clip is a reference. */
    bool is_settled;    /* The due frame is on show, or has failed. */
    bool is_behind;     /* The frame before the due one never settled. */
    bool has_jumped;    /* A command put it on the due frame, and not the passing of time. */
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
    /* It was restored since the last update or wait. Until the next, commands change only its timelines, so a
     * rollback that ends where it began leaves its frames and decoders as they were. */
    bool is_rolled_back;
    bool waits_for_frames;
    bool is_paused;
    bool is_awaited; /* The game is blocked until it is ready. */
    bool needs_look_ahead;
    bool was_in_motion;     /* When it last looked ahead. */
    int64_t motion_ends_ns; /* Unless time moves it again. */
    vsp_frame_key picture;  /* A reference: what the last step would show if decoding took no time. */
    vsp_window window;
    vsp_side sides[VSP_SIDES];

    vsp_link in_unserved; /* Within an update that will decode or wait for it. */
    /* A fade from a still is saved as one from `picture` as it then was, whatever is on show. A reference. */
    vsp_frame_key still;
    bool is_fade_from_still;
    int64_t waited_ns;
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
    bool moves_in_range; /* It counts among that range's moving users. */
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
    int32_t event_capacity;
    void *user;
    vsp_link in_spawned; /* Or, once it is closed, among the husks. */
    bool is_spawned;
    bool has_ended;  /* It was spawned, and stays only for its events. */
    bool was_hidden; /* Before that. */
    int64_t ended_ns;
    int32_t listener_count;
    vsp_engine *held_engine; /* A reference, while the game owns the player. */
    vsp_deferred closing;    /* Set once the game has released it. */
};

/** Whether a player from the game is neither NULL nor the husk of a spawned one. */
static inline bool vsp_player_is_live(const vsp_player *player) {
    return player && player->playhead;
}

#define VSP_FAIL_PLAYER(error) VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the player is NULL, or has ended")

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

/** Whether it has moved lately, or is about to. One on a clock that stands is not, and one that is paused
 * while the game advances it is. This decides what is decoded, and never which frame is due. */
static inline bool vsp_side_is_in_motion(const vsp_playhead *playhead, const vsp_side *side) {
    return vsp_timeline_is_moving(&side->timeline) &&
           (playhead->speed.whole > 0 || playhead->speed.fraction > 0) &&
           playhead->roster->scheduler->pool.now_ns < playhead->motion_ends_ns;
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

/** Without the lock. Returns NULL when out of memory. One to be spawned starts hidden. */
vsp_player *vsp_player_open(vsp_roster *roster, vsp_clip *clip, int32_t event_capacity, bool is_spawned);

/** These two without the lock too. */
void vsp_player_close(vsp_player *player);
bool vsp_roster_poll_event(vsp_roster *roster, vsp_event *event);

#endif
