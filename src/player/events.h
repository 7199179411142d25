/* A playhead's queue of events. It belongs to the game thread; only polling needs no lock. */
#ifndef VSP_PLAYER_EVENTS_H
#define VSP_PLAYER_EVENTS_H

#include "decode/workers.h"

typedef struct vsp_queued_event {
    vsp_clip *clip; /* A reference, which keeps the names valid. */
    const char *name, *segment;
    void *user;
    int64_t lost_after; /* Events dropped between this one and the next. */
    int32_t frame;
    uint8_t type;
    uint8_t error;
    bool in_alpha;
} vsp_queued_event;

typedef struct vsp_event_queue {
    vsp_queued_event *ring;
    int32_t capacity, first, count;
    bool keeps_newest, is_polled;
    vsp_link *pending, in_pending; /* The list that it joins when it gets an event. */
    vsp_queued_event polled;       /* The last one handed out, with the losses that are still to be told. */
    char sentence[96];
} vsp_event_queue;

static inline vsp_queued_event *vsp_event_at(const vsp_event_queue *queue, int32_t place) {
    return &queue->ring[((int64_t)queue->first + place) % queue->capacity];
}

/** Without the lock. Returns false when out of memory. */
bool vsp_events_init(vsp_event_queue *queue, vsp_heap *heap, const vsp_player_options *options,
                     vsp_link *pending);

void vsp_events_close(vsp_event_queue *queue, vsp_heap *heap);

/** Empties it, but for the news that so many were lost. */
void vsp_events_clear(vsp_event_queue *queue, int64_t lost);

/** Returns false if the event was lost. */
bool vsp_events_add(vsp_event_queue *queue, vsp_queued_event event);

vsp_sink vsp_events_sink(vsp_event_queue *queue);

void vsp_events_add_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_fault fault);

/** Without the lock. */
bool vsp_events_poll(vsp_event_queue *queue, vsp_workers *workers, vsp_event *event);

/** Sets `error` to why `due_frame` cannot be had, and returns false. */
bool vsp_fault_fail(vsp_fault fault, int32_t due_frame, vsp_error *error);

#endif
