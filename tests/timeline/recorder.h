/* A sink that writes down what a timeline fires. */
#ifndef VSP_TESTS_TIMELINE_RECORDER_H
#define VSP_TESTS_TIMELINE_RECORDER_H

#include <string.h>

#include "timeline/timeline.h"

enum {
    RECORDER_ROOM = 20000
};

typedef struct heard_event {
    vsp_event_type type;
    int32_t frame;
    const char *name;
} heard_event;

typedef struct recorder {
    heard_event events[RECORDER_ROOM];
    int32_t count, capacity;
    int64_t lost;
} recorder;

static inline void recorder_emit(void *user, vsp_event_type type, const vsp_entry *entry, int32_t frame,
                                 const char *name) {
    (void)entry;
    recorder *heard = user;
    if (heard->count == heard->capacity) {
        heard->lost++;
        memmove(heard->events, heard->events + 1, (size_t)--heard->count * sizeof(heard_event));
    }
    heard->events[heard->count++] = (heard_event){type, frame, name};
}

static inline void recorder_lose(void *user, int64_t count) {
    ((recorder *)user)->lost += count;
}

static inline vsp_sink recorder_start(recorder *heard, int32_t capacity) {
    heard->count = 0;
    heard->capacity = capacity;
    heard->lost = 0;
    return (vsp_sink){recorder_emit, recorder_lose, heard, capacity};
}

#endif
