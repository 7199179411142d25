/* A playhead's queue of events. It belongs to the game thread; only polling needs no lock. */
#ifndef VSP_PLAYER_EVENTS_H
#define VSP_PLAYER_EVENTS_H

#include "decode/workers.h"

typedef struct vsp_queued_event {
    vsp_names *names; /* A reference, which keeps the next two valid. NULL: no event. */
    const char *name, *segment;
    void *user;
    int32_t frame;
    uint8_t type;
    uint8_t error;
    bool in_alpha, in_sound;
} vsp_queued_event;

typedef struct vsp_event_queue {
    vsp_queued_event *ring;
    int32_t capacity, first, count;
    int64_t lost; /* Before the first. */
    /* The latest error of the picture, and of the sound. They depend on the machine, so they take no room
     * from the events that follow the clock. Each comes after so many of those. */
    vsp_queued_event faults[2];
    int32_t fault_places[2];
    vsp_link *pending, in_pending; /* The list that it joins when it gets an event. */
    /* References for the last one handed out. */
    vsp_names *polled_names;
    vsp_clip *polled_clip;
    char sentence[96];
} vsp_event_queue;

static inline vsp_queued_event *vsp_event_at(const vsp_event_queue *queue, int32_t place) {
    return &queue->ring[((int64_t)queue->first + place) % queue->capacity];
}

static inline bool vsp_events_are_waiting(const vsp_event_queue *queue) {
    return queue->count > 0 || queue->faults[0].names || queue->faults[1].names;
}

/** Without the lock. Returns false when out of memory. */
bool vsp_events_init(vsp_event_queue *queue, vsp_heap *heap, int32_t capacity, vsp_link *pending);

void vsp_events_close(vsp_event_queue *queue, vsp_heap *heap);

/** Empties it, but for errors and the news that so many were lost. */
void vsp_events_clear(vsp_event_queue *queue, int64_t lost);

void vsp_events_add(vsp_event_queue *queue, vsp_queued_event event);

vsp_sink vsp_events_sink(vsp_event_queue *queue);

void vsp_events_add_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_fault fault);
void vsp_events_add_sound_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_error_code code,
                                int32_t frame);

/** `home` stands in for a clip that is gone. Without the lock. */
bool vsp_events_poll(vsp_event_queue *queue, vsp_workers *workers, vsp_clip *home, vsp_event *event);

/** Sets `error` to why `due_frame` cannot be had, and returns false. */
bool vsp_fault_fail(vsp_fault fault, int32_t due_frame, vsp_error *error);

#endif
