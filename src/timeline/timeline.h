/* The rules of playback: from time to frames and events. Pure, and in integers. */
#ifndef VSP_TIMELINE_TIMELINE_H
#define VSP_TIMELINE_TIMELINE_H

#include <vsprite/vsprite.h>

enum {
    VSP_QUEUE_CAPACITY = 8
};

/** What the rules need to know of a clip. */
typedef struct vsp_timing {
    vsp_clip *clip;               /* Only passed along. */
    const int64_t *start_ns;      /* Each frame's start, then the end. Strictly rising. */
    const vsp_clip_event *events; /* In the order of their frames. */
    int32_t event_count;
} vsp_timing;

/** One thing to play. */
typedef struct vsp_entry {
    const vsp_timing *timing;
    const char *name; /* Of its segment, or NULL. */
    void *user;
    int64_t fade_ns;
    int32_t first, last;
    int32_t loops; /* 1 or more, or VSP_FOREVER. */
    bool ping_pong, reverse;
} vsp_entry;

/** A place in the order of play. A leg is one sweep through an entry; a ping-pong loop has two. */
typedef struct vsp_cursor {
    int64_t loops_done;
    int32_t entry; /* Among the timeline's entries. */
    int32_t frame;
    int32_t direction; /* 1 or -1. */
    bool homeward;     /* On a ping-pong loop's second leg. */
} vsp_cursor;

typedef enum vsp_phase {
    VSP_PHASE_STOPPED,
    VSP_PHASE_STARTING, /* Played, but not yet announced: the next advance does that. */
    VSP_PHASE_RUNNING,
    VSP_PHASE_FINISHED
} vsp_phase;

typedef struct vsp_timeline {
    int32_t entry_count;
    vsp_phase phase;
    vsp_cursor cursor;
    int64_t into_ns;                           /* Spent in the frame, along the cursor's direction. */
    int64_t age_ns;                            /* Of the step in which the entry began, how much was left. */
    uint32_t serial;                           /* Changes when an entry begins. */
    bool backwards;                            /* The speed is negative. */
    bool was_sought;                           /* Since it was played. */
    vsp_entry entries[1 + VSP_QUEUE_CAPACITY]; /* The one being played, then the queue. */
} vsp_timeline;

/** Where events go. It keeps only the newest `capacity` of them. */
typedef struct vsp_sink {
    void (*emit)(void *user, vsp_event_type type, const vsp_entry *entry, int32_t frame, const char *name);
    /** Reports events that were passed over in bulk, since later ones would push them out. */
    void (*lose)(void *user, int64_t count);
    void *user;
    int32_t capacity;
} vsp_sink;

/** What lies between a cursor's frame and the next. */
typedef enum vsp_seam {
    VSP_SEAM_NONE,
    VSP_SEAM_BOUNCE,
    VSP_SEAM_LOOP,
    VSP_SEAM_ENTRY,
    VSP_SEAM_END /* There is no next frame. */
} vsp_seam;

/** Stopped on the first frame of `entry`, within which it can seek. */
void vsp_timeline_init(vsp_timeline *timeline, const vsp_entry *entry);

void vsp_timeline_play(vsp_timeline *timeline, const vsp_entry *entry);

/** For a timeline that is moving. Returns false if the queue is full. */
bool vsp_timeline_queue(vsp_timeline *timeline, const vsp_entry *entry);

static inline bool vsp_timeline_is_moving(const vsp_timeline *timeline) {
    return timeline->phase == VSP_PHASE_STARTING || timeline->phase == VSP_PHASE_RUNNING;
}

void vsp_timeline_set_backwards(vsp_timeline *timeline, bool backwards);

/** Moves on by 0 to 2^61 ns. `sink` may be NULL. The work is bounded by the events that the sink takes. */
void vsp_timeline_advance(vsp_timeline *timeline, int64_t step_ns, const vsp_sink *sink);

/** The same if the step ends in the frame that it starts in, as most do. Otherwise it returns false. */
static inline bool vsp_timeline_advance_within_frame(vsp_timeline *timeline, int64_t step_ns) {
    const int64_t *start_ns = timeline->entries[0].timing->start_ns + timeline->cursor.frame;
    bool stays =
        timeline->phase == VSP_PHASE_RUNNING && timeline->into_ns + step_ns < start_ns[1] - start_ns[0];
    timeline->into_ns += stays ? step_ns : 0;
    return stays;
}

void vsp_timeline_seek(vsp_timeline *timeline, int32_t frame);
void vsp_timeline_seek_time(vsp_timeline *timeline, int64_t time_ns);
void vsp_timeline_step(vsp_timeline *timeline, int32_t frames);

/** Back to the first frame of its entry, with no queue. */
void vsp_timeline_stop(vsp_timeline *timeline);

/** After its entry's frames have changed: goes on from the same time, or from the end if it had finished. */
void vsp_timeline_resume(vsp_timeline *timeline, int64_t time_ns);

/** From the start of the entry's range. */
int64_t vsp_timeline_time(const vsp_timeline *timeline);

/** Looks ahead: moves a copy of the timeline's cursor to the frame that would play next. */
vsp_seam vsp_timeline_next(const vsp_timeline *timeline, vsp_cursor *cursor);

/** The same, to the first frame after the cursor's leg. */
vsp_seam vsp_timeline_next_leg(const vsp_timeline *timeline, vsp_cursor *cursor);

#endif
