#include "player/events.h"

#include <stdio.h>

#include "base/numbers.h"

bool vsp_events_init(vsp_event_queue *queue, vsp_heap *heap, const vsp_player_options *options,
                     vsp_link *pending) {
    *queue = (vsp_event_queue){.capacity = options->event_capacity,
                               .keeps_newest = options->keep_newest_events != 0,
                               .pending = pending};
    queue->ring = vsp_reallocate(heap, VSP_MEMORY_OTHER, NULL, (size_t)queue->capacity, sizeof *queue->ring);
    return queue->ring != NULL;
}

static vsp_queued_event take_oldest(vsp_event_queue *queue) {
    vsp_queued_event event = *vsp_event_at(queue, 0);
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    return event;
}

void vsp_events_clear(vsp_event_queue *queue, int64_t lost) {
    while (queue->count > 0) {
        vsp_clip_unreference(take_oldest(queue).clip);
    }
    queue->polled.lost_after = lost;
    vsp_list_append(queue->pending, &queue->in_pending);
}

void vsp_events_close(vsp_event_queue *queue, vsp_heap *heap) {
    vsp_events_clear(queue, 0);
    vsp_list_remove(&queue->in_pending);
    vsp_clip_unreference(queue->polled.clip);
    vsp_discard(heap, queue->ring);
}

/* The newest are lost only when the queue is full, so there is one to note it on. */
static void lose(void *user, int64_t count) {
    vsp_event_queue *queue = user;
    int64_t *lost =
        queue->keeps_newest ? &queue->polled.lost_after : &vsp_event_at(queue, queue->count - 1)->lost_after;
    *lost += VSP_MIN(count, INT64_MAX - *lost);
}

bool vsp_events_add(vsp_event_queue *queue, vsp_queued_event event) {
    if (queue->count == queue->capacity) {
        lose(queue, 1);
        if (!queue->keeps_newest) {
            return false;
        }
        vsp_queued_event oldest = take_oldest(queue);
        lose(queue, oldest.lost_after);
        vsp_clip_unreference(oldest.clip);
    }
    vsp_clip_reference(event.clip);
    *vsp_event_at(queue, queue->count++) = event;
    vsp_list_append(queue->pending, &queue->in_pending);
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
    return vsp_events_add(user, event);
}

vsp_sink vsp_events_sink(vsp_event_queue *queue) {
    return (vsp_sink){emit, lose, queue, queue->keeps_newest ? queue->capacity : 0};
}

void vsp_events_add_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_fault fault) {
    vsp_queued_event event = event_of(entry, VSP_EVENT_ERROR, fault.frame);
    event.error = (uint8_t)fault.code;
    event.in_alpha = fault.in_alpha;
    vsp_events_add(queue, event);
}

/* Says what is wrong with the frame at which a fault began. */
static void describe_fault(vsp_fault fault, char *sentence, size_t size_bytes) {
    if (fault.code == VSP_ERROR_MEMORY) {
        snprintf(sentence, size_bytes, "out of memory for decoding frame %d", fault.frame);
    } else if (fault.code == VSP_ERROR_SYSTEM) {
        snprintf(sentence, size_bytes,
                 "frame %d could not be read: the read failed, or the file is changed or damaged",
                 fault.frame);
    } else if (fault.code == VSP_ERROR_LIMIT) {
        snprintf(sentence, size_bytes,
                 "frame %d does not fit in the memory budget; raise it, or hide other players", fault.frame);
    } else {
        snprintf(sentence, size_bytes, "frame %d is damaged: its %s data cannot be decoded", fault.frame,
                 fault.in_alpha ? "alpha" : "colour");
    }
}

bool vsp_fault_fail(vsp_fault fault, int32_t due_frame, vsp_error *error) {
    char cause[96];
    describe_fault(fault, cause, sizeof cause);
    if (fault.frame == due_frame || vsp_fault_may_pass(fault)) {
        return VSP_FAIL(error, fault.code, "%s", cause);
    }
    return VSP_FAIL(error, fault.code, "%s, and frame %d depends on it", cause, due_frame);
}

bool vsp_events_poll(vsp_event_queue *queue, vsp_workers *workers, vsp_event *event) {
    vsp_queued_event *polled = &queue->polled;
    queue->is_polled = true;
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
        vsp_list_remove(&queue->in_pending);
        return false;
    }
    *polled = take_oldest(queue);
    *event = (vsp_event){.type = (vsp_event_type)polled->type,
                         .frame = polled->frame,
                         .error = (vsp_error_code)polled->error,
                         .name = polled->name ? polled->name : "",
                         .segment = polled->segment ? polled->segment : "",
                         .clip = polled->clip,
                         .user = polled->user};
    if (event->type == VSP_EVENT_ERROR) {
        describe_fault((vsp_fault){event->error, event->frame, polled->in_alpha}, queue->sentence,
                       sizeof queue->sentence);
        event->name = queue->sentence;
    }
    return true;
}
