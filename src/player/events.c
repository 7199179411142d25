#include "player/events.h"

#include <stdio.h>

#include "base/numbers.h"

bool vsp_events_init(vsp_event_queue *queue, vsp_heap *heap, int32_t capacity) {
    *queue = (vsp_event_queue){.capacity = capacity};
    queue->ring = vsp_reallocate(heap, VSP_MEMORY_OTHER, NULL, (size_t)capacity, sizeof *queue->ring);
    return queue->ring != NULL;
}

static vsp_queued_event *event_at(const vsp_event_queue *queue, int32_t place) {
    return &queue->ring[(queue->first + place) % queue->capacity];
}

void vsp_events_close(vsp_event_queue *queue, vsp_heap *heap) {
    for (int32_t place = 0; place < queue->count; place++) {
        vsp_clip_unreference(event_at(queue, place)->clip);
    }
    vsp_clip_unreference(queue->polled.clip);
    vsp_discard(heap, queue->ring);
}

/* Events are lost only when the queue is full, so there is a newest one to note it on. */
static void lose(void *user, int64_t count) {
    vsp_event_queue *queue = user;
    int64_t *lost = &event_at(queue, queue->count - 1)->lost_after;
    *lost += VSP_MIN(count, INT64_MAX - *lost);
}

static bool add(vsp_event_queue *queue, vsp_queued_event event) {
    if (queue->count == queue->capacity) {
        lose(queue, 1);
        return false;
    }
    vsp_clip_retain(event.clip);
    *event_at(queue, queue->count++) = event;
    return true;
}

static vsp_queued_event event_of(const vsp_entry *entry, vsp_event_type type, int32_t frame) {
    return (vsp_queued_event){.clip = entry->timing->clip,
                              .segment = entry->name,
                              .user = entry->user,
                              .frame = frame,
                              .type = (uint8_t)type};
}

static bool emit(void *user, vsp_event_type type, const vsp_entry *entry, int32_t frame, const char *name) {
    vsp_queued_event event = event_of(entry, type, frame);
    event.name = name;
    return add(user, event);
}

vsp_sink vsp_events_sink(vsp_event_queue *queue) {
    return (vsp_sink){emit, lose, queue};
}

void vsp_events_add_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_fault fault) {
    vsp_queued_event event = event_of(entry, VSP_EVENT_ERROR, fault.frame);
    event.error = (uint8_t)fault.code;
    event.in_alpha = fault.in_alpha;
    add(queue, event);
}

void vsp_fault_describe(vsp_fault fault, char *sentence, size_t size_bytes) {
    if (fault.code == VSP_ERROR_MEMORY) {
        snprintf(sentence, size_bytes, "out of memory for decoding frame %d", fault.frame);
    } else if (fault.code == VSP_ERROR_LIMIT) {
        snprintf(sentence, size_bytes,
                 "frame %d does not fit in the memory budget; raise it, or hide other players", fault.frame);
    } else {
        snprintf(sentence, size_bytes, "frame %d is damaged: its %s data cannot be decoded", fault.frame,
                 fault.in_alpha ? "alpha" : "colour");
    }
}

bool vsp_events_poll(vsp_event_queue *queue, vsp_workers *workers, vsp_event *event) {
    vsp_queued_event *polled = &queue->polled;
    if (polled->lost_after > 0) {
        *event = (vsp_event){.type = VSP_EVENT_OVERFLOW,
                             .frame = polled->frame,
                             .lost = polled->lost_after,
                             .name = "",
                             .segment = "",
                             .clip = polled->clip};
        polled->lost_after = 0;
        return true;
    }
    vsp_workers_release_clip(workers, polled->clip);
    polled->clip = NULL;
    if (queue->count == 0) {
        return false;
    }
    *polled = *event_at(queue, 0);
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    *event = (vsp_event){.type = (vsp_event_type)polled->type,
                         .frame = polled->frame,
                         .error = (vsp_error_code)polled->error,
                         .name = polled->name ? polled->name : "",
                         .segment = polled->segment ? polled->segment : "",
                         .clip = polled->clip,
                         .user = polled->user};
    if (event->type == VSP_EVENT_ERROR) {
        vsp_fault_describe((vsp_fault){event->error, event->frame, polled->in_alpha}, queue->sentence,
                           sizeof queue->sentence);
        event->name = queue->sentence;
    }
    return true;
}
