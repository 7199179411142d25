/* The order of play, and the commands that change it. advance.c moves through it in time. */
#include "timeline/timeline.h"

#include "base/numbers.h"
#include "timeline/timing.h"

static vsp_cursor start_of(const vsp_timeline *timeline, int32_t place) {
    const vsp_entry *entry = &timeline->entries[place];
    bool descends = entry->reverse != timeline->backwards;
    return (vsp_cursor){
        .entry = place, .frame = descends ? entry->last : entry->first, .direction = descends ? -1 : 1};
}

vsp_seam vsp_timeline_next_leg(const vsp_timeline *timeline, vsp_cursor *cursor) {
    const vsp_entry *entry = &timeline->entries[cursor->entry];
    cursor->frame = cursor->direction > 0 ? entry->last : entry->first;
    bool bounces = entry->ping_pong && entry->first < entry->last;
    bool ends_loop = !bounces || cursor->homeward;
    if (ends_loop) {
        bool has_follower = cursor->entry + 1 < timeline->entry_count;
        cursor->loops_done += cursor->loops_done < INT64_MAX;
        if (entry->loops == VSP_FOREVER ? has_follower : cursor->loops_done >= entry->loops) {
            if (!has_follower) {
                return VSP_SEAM_END;
            }
            *cursor = start_of(timeline, cursor->entry + 1);
            return VSP_SEAM_ENTRY;
        }
    }
    if (bounces) {
        cursor->homeward = !cursor->homeward;
        cursor->direction = -cursor->direction;
        cursor->frame += cursor->direction;
    } else {
        cursor->frame = cursor->direction > 0 ? entry->first : entry->last;
    }
    return ends_loop ? VSP_SEAM_LOOP : VSP_SEAM_BOUNCE;
}

vsp_seam vsp_timeline_next(const vsp_timeline *timeline, vsp_cursor *cursor) {
    const vsp_entry *entry = &timeline->entries[cursor->entry];
    if (cursor->frame == (cursor->direction > 0 ? entry->last : entry->first)) {
        return vsp_timeline_next_leg(timeline, cursor);
    }
    cursor->frame += cursor->direction;
    return VSP_SEAM_NONE;
}

void vsp_timeline_init(vsp_timeline *timeline, const vsp_entry *entry) {
    *timeline = (vsp_timeline){.entries = {*entry}, .entry_count = 1};
    timeline->cursor = start_of(timeline, 0);
}

void vsp_timeline_play(vsp_timeline *timeline, const vsp_entry *entry) {
    timeline->entries[0] = *entry;
    timeline->entry_count = 1;
    timeline->phase = VSP_PHASE_STARTING;
    timeline->cursor = start_of(timeline, 0);
    timeline->into_ns = timeline->age_ns = 0;
    timeline->was_sought = false;
    timeline->serial++;
}

bool vsp_timeline_queue(vsp_timeline *timeline, const vsp_entry *entry) {
    if (timeline->entry_count > VSP_QUEUE_CAPACITY) {
        return false;
    }
    timeline->entries[timeline->entry_count++] = *entry;
    return true;
}

void vsp_timeline_set_backwards(vsp_timeline *timeline, bool backwards) {
    if (timeline->backwards == backwards) {
        return;
    }
    timeline->backwards = backwards;
    vsp_cursor *cursor = &timeline->cursor;
    if (timeline->phase == VSP_PHASE_STARTING && !timeline->was_sought) {
        /* So the order of a play and a change of speed between two updates does not matter. */
        *cursor = start_of(timeline, 0);
        return;
    }
    cursor->direction = -cursor->direction;
    cursor->homeward = !cursor->homeward;
    int64_t frame_ns = vsp_timing_duration(timeline->entries[0].timing, cursor->frame, cursor->frame);
    timeline->into_ns = frame_ns - 1 - timeline->into_ns;
}

void vsp_timeline_seek(vsp_timeline *timeline, int32_t frame) {
    const vsp_entry *entry = &timeline->entries[0];
    timeline->cursor.frame = VSP_CLAMP(frame, entry->first, entry->last);
    timeline->into_ns = 0;
    timeline->was_sought = true;
    if (timeline->phase == VSP_PHASE_FINISHED) {
        timeline->phase = VSP_PHASE_RUNNING;
        timeline->cursor.loops_done--;
    }
}

static void move_to_time(vsp_timeline *timeline, int64_t time_ns) {
    const vsp_entry *entry = &timeline->entries[0];
    const int64_t *start_ns = entry->timing->start_ns;
    int64_t latest_ns = vsp_timing_duration(entry->timing, entry->first, entry->last) - 1;
    int64_t at_ns = start_ns[entry->first] + VSP_CLAMP(time_ns, 0, latest_ns);
    int32_t frame = vsp_timing_frame_at(entry->timing, entry->first, entry->last, at_ns);
    timeline->cursor.frame = frame;
    timeline->into_ns =
        timeline->cursor.direction > 0 ? at_ns - start_ns[frame] : start_ns[frame + 1] - 1 - at_ns;
}

void vsp_timeline_seek_time(vsp_timeline *timeline, int64_t time_ns) {
    vsp_timeline_seek(timeline, 0);
    move_to_time(timeline, time_ns);
}

void vsp_timeline_stop(vsp_timeline *timeline) {
    vsp_timeline_play(timeline, &timeline->entries[0]);
    timeline->phase = VSP_PHASE_STOPPED;
}

void vsp_timeline_resume(vsp_timeline *timeline, int64_t time_ns) {
    const vsp_entry *entry = &timeline->entries[0];
    if (timeline->phase == VSP_PHASE_STARTING && !timeline->was_sought) {
        timeline->cursor = start_of(timeline, 0);
    } else if (timeline->phase == VSP_PHASE_FINISHED) {
        move_to_time(timeline, time_ns > 0 ? INT64_MAX : 0);
    } else {
        int64_t duration_ns = vsp_timing_duration(entry->timing, entry->first, entry->last);
        move_to_time(timeline, entry->loops == VSP_FOREVER ? time_ns % duration_ns : time_ns);
    }
}

void vsp_timeline_step(vsp_timeline *timeline, int32_t frames) {
    const vsp_entry *entry = &timeline->entries[0];
    int64_t count = entry->last - entry->first + 1;
    int64_t offset = (int64_t)timeline->cursor.frame - entry->first + frames;
    offset = entry->loops == VSP_FOREVER ? (offset % count + count) % count : VSP_CLAMP(offset, 0, count - 1);
    vsp_timeline_seek(timeline, entry->first + (int32_t)offset);
}

int64_t vsp_timeline_time(const vsp_timeline *timeline) {
    const vsp_entry *entry = &timeline->entries[0];
    const vsp_cursor *cursor = &timeline->cursor;
    int64_t end_ns = vsp_timing_duration(entry->timing, entry->first, cursor->frame);
    int64_t begin_ns = end_ns - vsp_timing_duration(entry->timing, cursor->frame, cursor->frame);
    if (timeline->phase == VSP_PHASE_FINISHED) {
        bool went_up = (cursor->direction > 0) == (timeline->into_ns > 0);
        return went_up ? end_ns : begin_ns;
    }
    return cursor->direction > 0 ? begin_ns + timeline->into_ns : end_ns - 1 - timeline->into_ns;
}
