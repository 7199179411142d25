/* Moving a timeline on in time, and firing what it passes. */
#include <string.h>

#include "base/numbers.h"
#include "timeline/timeline.h"
#include "timeline/timing.h"

typedef struct journey {
    vsp_timeline *timeline;
    const vsp_sink *sink;
    int64_t left_ns;
} journey;

static void emit(journey *trip, vsp_event_type type, int32_t frame, const char *name) {
    const vsp_sink *sink = trip->sink;
    if (sink) {
        sink->emit(sink->user, type, &trip->timeline->entries[0], frame, name);
    }
}

static void announce(journey *trip, vsp_event_type type, int32_t frame) {
    emit(trip, type, frame, trip->timeline->entries[0].name);
}

static void emit_named(journey *trip, int32_t begin, int32_t end) {
    const vsp_clip_event *events = trip->timeline->entries[0].timing->events;
    for (int32_t at = begin; at < end; at++) {
        emit(trip, VSP_EVENT_FRAME, events[at].frame, events[at].name);
    }
}

/* Fires the events of the frames from `from` to `to`, both included, in the order that they are entered.
 * Those of one frame keep their order either way. */
static void enter_frames(journey *trip, int32_t from, int32_t to) {
    const vsp_timing *timing = trip->timeline->entries[0].timing;
    int32_t begin = vsp_timing_events_before(timing, VSP_MIN(from, to));
    int32_t end = vsp_timing_events_before(timing, VSP_MAX(from, to) + 1);
    while (from > to && begin < end) {
        int32_t frame_begin = vsp_timing_events_before(timing, timing->events[end - 1].frame);
        emit_named(trip, frame_begin, end);
        end = frame_begin;
    }
    emit_named(trip, begin, end);
}

static void move_to(journey *trip, int32_t frame) {
    vsp_cursor *cursor = &trip->timeline->cursor;
    if (frame != cursor->frame) {
        enter_frames(trip, cursor->frame + cursor->direction, frame);
        cursor->frame = frame;
    }
}

/* Spends time within the leg. Returns whether it reached the leg's end. */
static bool run_leg(journey *trip) {
    vsp_timeline *timeline = trip->timeline;
    const vsp_entry *entry = &timeline->entries[0];
    const int64_t *start_ns = entry->timing->start_ns;
    int32_t frame = timeline->cursor.frame;
    bool ascends = timeline->cursor.direction > 0;
    int64_t reach_ns = timeline->into_ns + trip->left_ns; /* From where the frame was entered. */
    if (reach_ns < vsp_timing_duration(entry->timing, frame, frame)) {
        timeline->into_ns = reach_ns;
        return false;
    }
    int32_t low = ascends ? frame : entry->first;
    int32_t high = ascends ? entry->last : frame;
    int64_t leg_ns = vsp_timing_duration(entry->timing, low, high);
    if (reach_ns >= leg_ns) {
        move_to(trip, ascends ? high : low);
        trip->left_ns = reach_ns - leg_ns;
        timeline->into_ns = 0;
        return true;
    }
    int64_t at_ns = ascends ? start_ns[frame] + reach_ns : start_ns[frame + 1] - 1 - reach_ns;
    frame = vsp_timing_frame_at(entry->timing, low, high, at_ns);
    move_to(trip, frame);
    timeline->into_ns = ascends ? at_ns - start_ns[frame] : start_ns[frame + 1] - 1 - at_ns;
    return false;
}

/* From the start of one loop to the start of a later one, counting the events instead of firing them. */
static void skip_loops(journey *trip) {
    const vsp_entry *entry = &trip->timeline->entries[0];
    vsp_cursor *cursor = &trip->timeline->cursor;
    int64_t loop_ns = vsp_timing_duration(entry->timing, entry->first, entry->last);
    int64_t loop_events = 1 + vsp_timing_count_events(entry->timing, entry->first, entry->last);
    if (entry->ping_pong && entry->first < entry->last) {
        loop_ns += vsp_timing_duration(entry->timing, entry->first + 1, entry->last - 1);
        loop_events += vsp_timing_count_events(entry->timing, entry->first + 1, entry->last - 1);
    }
    int64_t loops = trip->left_ns / loop_ns;
    if (entry->loops != VSP_FOREVER) {
        loops = VSP_MIN(loops, entry->loops - 1 - cursor->loops_done);
    }
    /* Each loop has an event, so those of the loops that are left push out all that came before. */
    loops = trip->sink ? VSP_MAX(loops - trip->sink->capacity, 0) : loops;
    trip->left_ns -= loops * loop_ns;
    cursor->loops_done += VSP_MIN(loops, INT64_MAX - cursor->loops_done);
    if (trip->sink && loops > 0) {
        trip->sink->lose(trip->sink->user, loops > INT64_MAX / loop_events ? INT64_MAX : loops * loop_events);
    }
}

static void begin_next_entry(journey *trip) {
    vsp_timeline *timeline = trip->timeline;
    timeline->entry_count--;
    memmove(timeline->entries, timeline->entries + 1, (size_t)timeline->entry_count * sizeof(vsp_entry));
    timeline->cursor.entry = 0;
    timeline->age_ns = trip->left_ns;
    timeline->serial++;
    announce(trip, VSP_EVENT_STARTED, timeline->cursor.frame);
}

/* Returns false at the end of everything. */
static bool cross_seam(journey *trip) {
    vsp_timeline *timeline = trip->timeline;
    vsp_cursor *cursor = &timeline->cursor;
    int32_t last_frame = cursor->frame;
    vsp_seam seam = vsp_timeline_next_leg(timeline, cursor);
    if (seam == VSP_SEAM_END || seam == VSP_SEAM_ENTRY) {
        announce(trip, VSP_EVENT_FINISHED, last_frame);
    }
    if (seam == VSP_SEAM_END) {
        timeline->phase = VSP_PHASE_FINISHED;
        timeline->into_ns = vsp_timing_duration(timeline->entries[0].timing, last_frame, last_frame) - 1;
        return false;
    }
    if (seam == VSP_SEAM_ENTRY) {
        begin_next_entry(trip);
    } else if (seam == VSP_SEAM_LOOP) {
        announce(trip, VSP_EVENT_LOOPED, cursor->frame);
    }
    enter_frames(trip, cursor->frame, cursor->frame);
    if (seam == VSP_SEAM_LOOP) {
        skip_loops(trip);
    }
    return true;
}

void vsp_timeline_advance(vsp_timeline *timeline, int64_t step_ns, const vsp_sink *sink) {
    journey trip = {timeline, sink, step_ns};
    if (timeline->phase == VSP_PHASE_STARTING) {
        timeline->phase = VSP_PHASE_RUNNING;
        announce(&trip, VSP_EVENT_STARTED, timeline->cursor.frame);
        if (!timeline->was_sought) {
            enter_frames(&trip, timeline->cursor.frame, timeline->cursor.frame);
        }
    }
    if (timeline->phase == VSP_PHASE_RUNNING) {
        while (run_leg(&trip) && cross_seam(&trip)) {
        }
    }
}
