#include "audio/languages.h"

#include <stdio.h>

#include "audio/channels.h"
#include "base/error.h"

int32_t vsp_audio_find_track(const vsp_clip *clip, const char *language) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : NULL;
    bool is_any = !language || !*language;
    vsp_language wanted = is_any ? (vsp_language){0} : vsp_language_of(language);
    int32_t found = -1;
    int64_t best_rank = INT64_MAX;
    for (int32_t at = 0; info && at < info->audio_track_count; at++) {
        const vsp_audio_track *track = &info->audio_tracks[at];
        vsp_language offered = is_any ? wanted : vsp_language_of(track->language);
        int64_t distance = is_any ? 0 : vsp_language_distance(&wanted, &offered);
        int64_t rank =
            4 * distance + (vsp_layout_of(track) == VSP_LAYOUT_DISCRETE ? 2 : 0) + !track->is_default;
        if (distance != VSP_OTHER_LANGUAGE && rank < best_rank) {
            best_rank = rank;
            found = at;
        }
    }
    return found;
}

vsp_track_choice vsp_track_choice_of(int32_t track, const char *language) {
    vsp_track_choice choice = {.track = track};
    snprintf(choice.language, sizeof choice.language, "%s", language ? language : "");
    return choice;
}

static int32_t find_nearest(const vsp_track_choice *choice, const vsp_clip *clip) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    if (choice->track >= 0 && choice->track < info->audio_track_count &&
        strncmp(info->audio_tracks[choice->track].language, choice->language, VSP_TAG_BYTES - 1) == 0) {
        return choice->track;
    }
    int32_t found = vsp_audio_find_track(clip, choice->language);
    return found >= 0 ? found : vsp_audio_find_track(clip, NULL);
}

int32_t vsp_choose_track(vsp_track_choice *choice, const vsp_clip *clip) {
    if (choice->last_clip_id != vsp_clip_get_info(clip)->id) {
        choice->last_clip_id = vsp_clip_get_info(clip)->id;
        choice->last_track = find_nearest(choice, clip);
    }
    return choice->last_track;
}

bool vsp_check_track(const vsp_clip *clip, int32_t track, vsp_error *error) {
    int32_t count = vsp_clip_get_info(clip)->audio_track_count;
    if (count == 0) {
        return VSP_FAIL(error, VSP_ERROR_NOT_FOUND, "the clip has no sound");
    }
    return (track >= 0 && track < count) ||
           VSP_FAIL(error, VSP_ERROR_NOT_FOUND, "the clip has no audio track %d; its tracks are 0 to %d",
                    track, count - 1);
}
