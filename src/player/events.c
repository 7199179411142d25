#include "player/events.h"

#include <stdio.h>

#include "base/numbers.h"

enum {
    FAULT_KINDS = 2
};

bool vsp_events_init(vsp_event_queue *queue, vsp_heap *heap, int32_t capacity, vsp_link *pending) {
    *queue = (vsp_event_queue){.capacity = capacity, .pending = pending};
    queue->ring = vsp_reallocate(heap, VSP_MEMORY_OTHER, NULL, (size_t)capacity, sizeof *queue->ring);
    return queue->ring != NULL;
}

static vsp_queued_event take_oldest(vsp_event_queue *queue) {
    vsp_queued_event event = *vsp_event_at(queue, 0);
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        queue->fault_places[kind] -= queue->fault_places[kind] > 0;
    }
    return event;
}

void vsp_events_clear(vsp_event_queue *queue, int64_t lost) {
    while (queue->count > 0) {
        vsp_names_release(take_oldest(queue).names);
    }
    queue->lost = lost;
    vsp_list_append(queue->pending, &queue->in_pending);
}

void vsp_events_close(vsp_event_queue *queue, vsp_heap *heap) {
    vsp_events_clear(queue, 0);
    vsp_list_remove(&queue->in_pending);
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        vsp_names_release(queue->faults[kind].names);
    }
    vsp_names_release(queue->polled_names);
    vsp_clip_unreference(queue->polled_clip);
    vsp_discard(heap, queue->ring);
}

static void lose(void *user, int64_t count) {
    vsp_event_queue *queue = user;
    queue->lost += VSP_MIN(count, INT64_MAX - queue->lost);
}

void vsp_events_add(vsp_event_queue *queue, vsp_queued_event event) {
    vsp_names_retain(event.names);
    vsp_list_append(queue->pending, &queue->in_pending);
    if (event.type == VSP_EVENT_ERROR) {
        vsp_names_release(queue->faults[event.in_sound].names);
        queue->faults[event.in_sound] = event;
        queue->fault_places[event.in_sound] = queue->count;
        return;
    }
    if (queue->count == queue->capacity) {
        lose(queue, 1);
        vsp_names_release(take_oldest(queue).names);
    }
    *vsp_event_at(queue, queue->count++) = event;
}

static vsp_queued_event event_of(const vsp_entry *entry, vsp_event_type type, int32_t frame) {
    return (vsp_queued_event){.names = entry->timing->clip->names,
                              .segment = entry->name,
                              .user = entry->user,
                              .frame = frame,
                              .type = (uint8_t)type};
}

static void emit(void *user, vsp_event_type type, const vsp_entry *entry, int32_t frame, const char *name) {
    vsp_queued_event event = event_of(entry, type, frame);
    event.name = name;
    vsp_events_add(user, event);
}

vsp_sink vsp_events_sink(vsp_event_queue *queue) {
    return (vsp_sink){emit, lose, queue, queue->capacity};
}

void vsp_events_add_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_fault fault) {
    vsp_queued_event event = event_of(entry, VSP_EVENT_ERROR, fault.frame);
    event.error = (uint8_t)fault.code;
    event.in_alpha = fault.in_alpha;
    vsp_events_add(queue, event);
}

void vsp_events_add_sound_fault(vsp_event_queue *queue, const vsp_entry *entry, vsp_error_code code,
                                int32_t frame) {
    vsp_queued_event event = event_of(entry, VSP_EVENT_ERROR, frame);
    event.error = (uint8_t)code;
    event.in_sound = true;
    vsp_events_add(queue, event);
}

static const char *describe_sound_fault(vsp_error_code code) {
    switch (code) {
    case VSP_ERROR_SYSTEM:
        return "the sound could not be read: the read failed, or the file is changed or damaged";
    case VSP_ERROR_MEMORY:
        return "out of memory for decoding the sound";
    case VSP_ERROR_LIMIT:
        return "the sound's reads do not fit in the memory budget; raise it";
    case VSP_ERROR_UNSUPPORTED:
        return "the sound's channels are not speakers; give vsp_sound_create as many channels";
    default:
        return "the sound's header is damaged";
    }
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

static vsp_queued_event take_next(vsp_event_queue *queue) {
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        vsp_queued_event fault = queue->faults[kind];
        if (fault.names && queue->fault_places[kind] == 0) {
            queue->faults[kind].names = NULL;
            return fault;
        }
    }
    return take_oldest(queue);
}

static vsp_clip *reference_clip(const vsp_names *names, vsp_clip *home) {
    vsp_clip *clip = NULL;
    if (names != home->names) {
        vsp_lock_acquire(home->list->lock);
        clip = names->clip && vsp_clip_reference_if_alive(names->clip) ? names->clip : NULL;
        vsp_lock_release(home->list->lock);
    }
    return clip ? clip : vsp_clip_reference(home);
}

bool vsp_events_poll(vsp_event_queue *queue, vsp_workers *workers, vsp_clip *home, vsp_event *event) {
    vsp_clip *old_clip = queue->polled_clip;
    vsp_names_release(queue->polled_names);
    queue->polled_names = NULL;
    queue->polled_clip = NULL;
    vsp_workers_release_clip(workers, old_clip);
    if (queue->lost > 0) {
        queue->polled_clip = vsp_clip_reference(home);
        *event = (vsp_event){
            .type = VSP_EVENT_OVERFLOW, .lost = queue->lost, .name = "", .segment = "", .clip = home};
        queue->lost = 0;
        return true;
    }
    if (!vsp_events_are_waiting(queue)) {
        vsp_list_remove(&queue->in_pending);
        return false;
    }
    vsp_queued_event next = take_next(queue);
    queue->polled_names = next.names;
    queue->polled_clip = reference_clip(next.names, home);
    *event = (vsp_event){.type = (vsp_event_type)next.type,
                         .frame = next.frame,
                         .error = (vsp_error_code)next.error,
                         .name = next.name ? next.name : "",
                         .segment = next.segment ? next.segment : "",
                         .clip = queue->polled_clip,
                         .user = next.user};
    if (next.in_sound) {
        event->name = describe_sound_fault(event->error);
    } else if (event->type == VSP_EVENT_ERROR) {
        describe_fault((vsp_fault){event->error, event->frame, next.in_alpha}, queue->sentence,
                       sizeof queue->sentence);
        event->name = queue->sentence;
    }
    return true;
}
