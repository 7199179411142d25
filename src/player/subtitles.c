/* The subtitle at a player's playhead. It needs no lock: clips never change. */
#include <string.h>

#include "base/numbers.h"
#include "player/playhead.h"

int32_t vsp_clip_find_subtitles(const vsp_clip *clip, const char *language) {
    int32_t count = clip ? clip->index.info.subtitle_track_count : 0;
    const char *colon = language ? strchr(language, ':') : NULL;
    bool is_any = count == 0 || !language || !*language || colon == language;
    vsp_language wanted = is_any ? (vsp_language){0} : vsp_language_of(language);
    int32_t found = -1;
    int64_t best_rank = INT64_MAX;
    for (int32_t at = 0; at < count; at++) {
        const vsp_subtitle_track *track = &clip->index.info.subtitle_tracks[at];
        const vsp_subtitle_offer *offer = &clip->index.subtitle_offers[at];
        int64_t distance = is_any ? 0 : vsp_language_distance(&wanted, &offer->language);
        bool is_misnamed = colon && strcmp(colon + 1, track->name) != 0;
        /* A forced track has only the signs and the foreign speech. */
        int64_t rank =
            8 * distance + (is_misnamed ? 4 : 0) + (offer->is_forced && !is_any ? 2 : 0) + !track->is_default;
        if (distance != VSP_OTHER_LANGUAGE && rank < best_rank) {
            best_rank = rank;
            found = at;
        }
    }
    return found;
}

static const char *text_at(const vsp_subtitle_track *track, int64_t time_ns) {
    int32_t low = 0;
    int32_t high = track->cue_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->cues[middle].end_ns <= time_ns) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < track->cue_count && track->cues[low].start_ns <= time_ns ? track->cues[low].text : "";
}

const char *vsp_player_get_subtitle(const vsp_player *player, const char *language) {
    if (!vsp_player_is_live(player)) {
        return "";
    }
    const vsp_timeline *timeline = &vsp_front_side(player->playhead)->timeline;
    const vsp_entry *entry = &timeline->entries[0];
    const vsp_clip *clip = vsp_player_clip_for(player, entry->timing->clip);
    int32_t track = vsp_clip_find_subtitles(clip, language);
    if (track < 0) {
        return "";
    }
    /* A layer's clip shares its frames with the playhead's, but may time them otherwise. */
    int32_t frame = timeline->cursor.frame;
    const int64_t *played_ns = entry->timing->start_ns;
    const int64_t *own_ns = clip->index.start_ns;
    int64_t into_frame_ns = played_ns[entry->first] + vsp_timeline_time(timeline) - played_ns[frame];
    int64_t time_ns = VSP_CLAMP(own_ns[frame] + into_frame_ns, own_ns[frame], own_ns[frame + 1] - 1);
    return text_at(&clip->index.info.subtitle_tracks[track], time_ns);
}
