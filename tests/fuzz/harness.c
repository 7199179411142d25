#include "fuzz/harness.h"

#include <string.h>

enum {
    MAX_DIMENSION = 256,
    MAX_FRAMES = 500
};

static void check_warning(void *user, const char *message) {
    (void)user;
    EXPECT(strlen(message) > 0);
}

vsp_engine *fuzz_engine_create(int64_t cache_budget_bytes) {
    vsp_engine_options options =
        VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .cache_budget_bytes = cache_budget_bytes,
                           .max_dimension = MAX_DIMENSION, .max_frames = MAX_FRAMES,
                           .max_metadata_bytes = 8192, .log = check_warning);
    vsp_engine *engine = vsp_engine_create(&options, NULL);
    EXPECT(engine != NULL);
    return engine;
}

static void check_geometry(const vsp_clip_info *info) {
    EXPECT(info->width <= MAX_DIMENSION && info->height <= MAX_DIMENSION);
    EXPECT(info->display_width > 0 && info->display_width <= MAX_DIMENSION);
    EXPECT(info->display_height > 0 && info->display_height <= MAX_DIMENSION);
    EXPECT(info->trim.x >= 0 && info->trim.width > 0 && info->trim.x + info->trim.width <= info->width);
    EXPECT(info->trim.y >= 0 && info->trim.height > 0 && info->trim.y + info->trim.height <= info->height);
    EXPECT(info->alpha_snap_low >= 0 && info->alpha_snap_low < info->alpha_snap_high &&
           info->alpha_snap_high <= 255);
}

static void check_times(const vsp_clip *clip, const vsp_clip_info *info) {
    EXPECT(info->frame_count > 0 && info->frame_count <= MAX_FRAMES);
    EXPECT(vsp_clip_get_frame_time(clip, 0) == 0);
    for (int32_t frame = 0; frame < info->frame_count; frame++) {
        EXPECT(vsp_clip_get_frame_time(clip, frame) < vsp_clip_get_frame_time(clip, frame + 1));
    }
    EXPECT(vsp_clip_get_frame_time(clip, info->frame_count) == info->duration_ns);
    EXPECT(info->duration_ns <= INT64_C(1) << 50);
    EXPECT((info->rate_numerator > 0) == (info->rate_denominator > 0));
}

static void check_lists(const vsp_clip_info *info) {
    for (int32_t i = 0; i < info->segment_count; i++) {
        const vsp_segment *segment = &info->segments[i];
        EXPECT(strlen(segment->name) > 0 && segment->first_frame >= 0 && segment->frame_count > 0);
        EXPECT(segment->first_frame + segment->frame_count <= info->frame_count);
        EXPECT(segment->loops >= VSP_FOREVER);
    }
    for (int32_t i = 0; i < info->event_count; i++) {
        EXPECT(strlen(info->events[i].name) > 0 && info->events[i].frame < info->frame_count);
        EXPECT(info->events[i].frame >= (i > 0 ? info->events[i - 1].frame : 0));
    }
    for (int32_t i = 0; i < info->seek_point_count; i++) {
        EXPECT(info->seek_points[i] > (i > 0 ? info->seek_points[i - 1] : -1));
        EXPECT(info->seek_points[i] < info->frame_count);
    }
}

static void check_subtitles(const vsp_clip *clip, const vsp_clip_info *info) {
    for (int32_t i = 0; i < info->subtitle_track_count; i++) {
        const vsp_subtitle_track *track = &info->subtitle_tracks[i];
        EXPECT(vsp_clip_find_subtitles(clip, track->language) < info->subtitle_track_count);
        for (int32_t at = 0; at < track->cue_count; at++) {
            const vsp_cue *cue = &track->cues[at];
            EXPECT(cue->start_ns >= (at > 0 ? cue[-1].end_ns : 0));
            EXPECT(cue->start_ns < cue->end_ns && cue->end_ns <= info->duration_ns);
            EXPECT(strlen(cue->text) > 0 && !strchr(cue->text, '\r') && !strstr(cue->text, "\n\n"));
        }
    }
}

static void release_nothing(void *user, const void *data) {
    (void)user;
    (void)data;
}

vsp_clip *fuzz_open(vsp_engine *engine, const uint8_t *data, size_t size, const vsp_clip_options *options) {
    /* The bytes are borrowed, so that the sanitizer knows exactly where they end. */
    vsp_clip_options borrowing = *options;
    borrowing.release = release_nothing;
    vsp_error error = {0};
    return fuzz_check(vsp_clip_open_memory(engine, data, size, &borrowing, &error), &error);
}

vsp_clip *fuzz_check(vsp_clip *clip, const vsp_error *error) {
    if (!clip) {
        EXPECT(error->code != VSP_OK && error->code != VSP_ERROR_MEMORY && strlen(error->message) > 0);
        return NULL;
    }
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    check_geometry(info);
    check_times(clip, info);
    check_lists(info);
    check_subtitles(clip, info);
    return clip;
}

bool fuzz_dress(vsp_player *player, const vsp_clip_info *info) {
    static const uint8_t pixels[7 * 5 * 4] = {255, 0, 0, 255};
    for (int32_t i = 0; i < info->mask_count; i++) {
        EXPECT(vsp_player_recolor(player, info->masks[i], (const float[]){1, 0.5F, 0, 1}, NULL));
    }
    for (int32_t i = 0; i < info->slot_count; i++) {
        EXPECT(vsp_player_fill_slot(player, info->slots[i],
                                    &VSP_SLOT_FILL(.pixels = pixels, .width = 7, .height = 5), NULL));
    }
    return info->mask_count + info->slot_count > 0;
}
