/* Where an entry lies in its segment. A hot reload and a saved state both keep that, in another version of
 * the clip. Neither function needs the lock. */
#ifndef VSP_PLAYER_PLACE_H
#define VSP_PLAYER_PLACE_H

#include "base/numbers.h"
#include "clip/clip.h"

typedef struct vsp_place {
    int32_t offset;
    int32_t count; /* 0: to the segment's end. */
} vsp_place;

static inline vsp_place vsp_entry_get_place(const vsp_entry *entry) {
    vsp_segment segment = {0};
    vsp_clip_find_segment(entry->timing->clip, entry->name, &segment, NULL);
    bool reaches_end = entry->last == segment.first_frame + segment.frame_count - 1;
    return (vsp_place){entry->first - segment.first_frame, reaches_end ? 0 : entry->last - entry->first + 1};
}

/** It stays within the segment, if that has become too short. */
static inline void vsp_entry_set_place(vsp_entry *entry, const vsp_clip *clip, vsp_segment segment,
                                       vsp_place place) {
    int64_t end = place.count > 0 ? (int64_t)place.offset + place.count : segment.frame_count;
    entry->timing = &clip->timing;
    entry->name = segment.name;
    entry->first = segment.first_frame + VSP_MIN(place.offset, segment.frame_count - 1);
    entry->last = segment.first_frame + (int32_t)VSP_MIN(end, segment.frame_count) - 1;
}

#endif
