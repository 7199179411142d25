/* Looking up a clip's frames by time, and its events by frame. */
#ifndef VSP_TIMELINE_TIMING_H
#define VSP_TIMELINE_TIMING_H

#include "timeline/timeline.h"

/** The time of the frames from `first` to `last`, both included. */
static inline int64_t vsp_timing_duration(const vsp_timing *timing, int32_t first, int32_t last) {
    return timing->start_ns[last + 1] - timing->start_ns[first];
}

/** The frame from `first` to `last` that holds a time of the clip, or the nearest. */
static inline int32_t vsp_timing_frame_at(const vsp_timing *timing, int32_t first, int32_t last,
                                          int64_t time_ns) {
    while (first < last) {
        int32_t middle = first + (last - first + 1) / 2;
        if (timing->start_ns[middle] <= time_ns) {
            first = middle;
        } else {
            last = middle - 1;
        }
    }
    return first;
}

/** How many events lie before `frame`, which is also the place of its first one. */
static inline int32_t vsp_timing_events_before(const vsp_timing *timing, int32_t frame) {
    int32_t low = 0;
    int32_t high = timing->event_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (timing->events[middle].frame < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inline int32_t vsp_timing_count_events(const vsp_timing *timing, int32_t first, int32_t last) {
    return vsp_timing_events_before(timing, last + 1) - vsp_timing_events_before(timing, first);
}

#endif
