#include "info.h"

#include <stdio.h>
#include <string.h>

enum {
    SEEK_POINTS_IN_TEXT = 16
};

/* The length of the well-formed UTF-8 character at `text`, or 0. */
static int character_length(const unsigned char *text) {
    if (text[0] < 0x80) {
        return 1;
    }
    int length = text[0] < 0xC2 ? 0 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : text[0] < 0xF5 ? 4 : 0;
    /* The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF. */
    int least = text[0] == 0xE0 ? 0xA0 : text[0] == 0xF0 ? 0x90 : 0x80;
    int most = text[0] == 0xED ? 0x9F : text[0] == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < length; i++, least = 0x80, most = 0xBF) {
        if (text[i] < least || text[i] > most) {
            return 0;
        }
    }
    return length;
}

/* As a JSON string, which is also safe to send to a terminal. */
static void print_quoted(const char *name) {
    putchar('"');
    for (const unsigned char *text = (const unsigned char *)name; *text;) {
        int length = character_length(text);
        unsigned last_byte = length ? text[length - 1] : 0;
        if (length == 0) {
            fputs("\\ufffd", stdout);
        } else if (*text < ' ' || *text == 0x7F || (*text == 0xC2 && last_byte < 0xA0)) {
            printf("\\u%04x", last_byte);
        } else {
            printf("%s%.*s", *text == '"' || *text == '\\' ? "\\" : "", length, (const char *)text);
        }
        text += length ? length : 1;
    }
    putchar('"');
}

static const char *codec_name(const vsp_clip_info *info) {
    return info->codec == VSP_CODEC_VP8 ? "vp8" : "vp9";
}

static const char *audio_codec_name(const vsp_audio_track *track) {
    return track->codec == VSP_AUDIO_OPUS ? "opus" : "vorbis";
}

static double seconds_of(const vsp_clip_info *info) {
    return (double)info->duration_ns / 1e9;
}

static void print_seek_points(const vsp_clip_info *info, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        printf("%s%d", i ? ", " : "", info->seek_points[i]);
    }
}

static void print_picture_text(const vsp_clip_info *info) {
    printf("codec        %s%s\n", codec_name(info), info->lean ? ", lean" : "");
    printf("canvas       %dx%d", info->width, info->height);
    if (info->display_width != info->width || info->display_height != info->height) {
        printf(", shown as %dx%d", info->display_width, info->display_height);
    }
    printf("\nstored       %dx%d", info->stored_width, info->stored_height);
    if (info->stored_width != info->trim.width || info->stored_height != info->trim.height) {
        printf(", stretched to %dx%d", info->trim.width, info->trim.height);
    }
    printf(" at %d,%d\n", info->trim.x, info->trim.y);
    printf("pivot        %g,%g\n", info->pivot_x, info->pivot_y);
    printf("alpha        %s", !info->has_alpha ? "none" : info->premultiplied ? "premultiplied" : "straight");
    printf("%s", info->has_light ? ", with light" : "");
    if (info->has_alpha && (info->alpha_snap_low > 0 || info->alpha_snap_high < 255)) {
        printf(", clear up to %d and solid from %d", info->alpha_snap_low, info->alpha_snap_high);
    }
    putchar('\n');
}

static void print_timing_text(const vsp_clip_info *info) {
    printf("frames       %d%s\n", info->frame_count, info->truncated ? " (the file was cut short)" : "");
    if (info->rate_denominator) {
        printf("rate         %g fps\n", (double)info->rate_numerator / info->rate_denominator);
    } else {
        puts("rate         varies");
    }
    printf("duration     %.3f s\n", seconds_of(info));
    printf("seek points  %s", info->seek_point_count ? "" : "none");
    bool too_many = info->seek_point_count > SEEK_POINTS_IN_TEXT;
    print_seek_points(info, too_many ? SEEK_POINTS_IN_TEXT : info->seek_point_count);
    if (too_many) {
        printf(" and %d more", info->seek_point_count - SEEK_POINTS_IN_TEXT);
    }
    putchar('\n');
}

static void print_shapes_text(const vsp_clip_info *info) {
    for (int32_t first = 0, end = 0; first < info->shape_count; first = end) {
        const vsp_shape *key = &info->shapes[first];
        while (end < info->shape_count && info->shapes[end].kind == key->kind &&
               strcmp(info->shapes[end].name, key->name) == 0) {
            end++;
        }
        printf("%-13s", key->kind == VSP_SHAPE_POINT ? "point" : key->kind == VSP_SHAPE_BOX ? "box" : "slot");
        print_quoted(key->name);
        printf(", %d key%s from frame %d\n", end - first, end - first > 1 ? "s" : "", key->frame);
    }
}

static void print_track_labels(const char *language, const char *name, vsp_bool is_default) {
    printf(", language ");
    print_quoted(language);
    if (*name) {
        printf(", name ");
        print_quoted(name);
    }
    puts(is_default ? ", default" : "");
}

static void print_tracks_text(const vsp_clip_info *info) {
    for (int32_t i = 0; i < info->audio_track_count; i++) {
        const vsp_audio_track *track = &info->audio_tracks[i];
        printf("audio %-7d%s, %d Hz, %d channel%s", i, audio_codec_name(track), track->rate, track->channels,
               track->channels > 1 ? "s" : "");
        print_track_labels(track->language, track->name, track->is_default);
    }
    for (int32_t i = 0; i < info->subtitle_track_count; i++) {
        const vsp_subtitle_track *track = &info->subtitle_tracks[i];
        printf("subtitles %-3d%d cue%s", i, track->cue_count, track->cue_count == 1 ? "" : "s");
        print_track_labels(track->language, track->name, track->is_default);
    }
}

void info_print_text(const vsp_clip_info *info) {
    print_picture_text(info);
    print_timing_text(info);
    print_tracks_text(info);
    for (int32_t i = 0; i < info->segment_count; i++) {
        const vsp_segment *segment = &info->segments[i];
        printf("segment      ");
        print_quoted(segment->name);
        printf(", frames %d to %d", segment->first_frame, segment->first_frame + segment->frame_count - 1);
        if (segment->loops > 1) {
            printf(", plays %d times", segment->loops);
        }
        puts(segment->loops == VSP_FOREVER ? ", loops forever" : segment->loops == 1 ? ", plays once" : "");
    }
    for (int32_t i = 0; i < info->event_count; i++) {
        printf("event        ");
        print_quoted(info->events[i].name);
        printf(", frame %d\n", info->events[i].frame);
    }
    for (int32_t i = 0; i < info->mask_count; i++) {
        printf("mask         ");
        print_quoted(info->masks[i]);
        putchar('\n');
    }
    print_shapes_text(info);
}

static void print_json_flag(const char *key, vsp_bool value) {
    printf("  \"%s\": %s,\n", key, value ? "true" : "false");
}

static void begin_named_object(int32_t position, const char *name) {
    printf("%s\n    {\"name\": ", position ? "," : "");
    print_quoted(name);
}

static void print_json_slot(const vsp_clip_info *info, const vsp_shape *key) {
    printf("\"corners\": [");
    for (int i = 0; i < 4; i++) {
        printf("%s[%.7g, %.7g]", i ? ", " : "", key->corners[i][0], key->corners[i][1]);
    }
    printf("], \"opacity\": %.6g, \"cover\": ", key->opacity);
    if (key->cover) {
        print_quoted(info->masks[key->cover - 1]);
    }
    printf("%s}", key->cover ? "" : "null");
}

static void print_json_masks(const vsp_clip_info *info) {
    printf("  \"masks\": [");
    for (int32_t i = 0; i < info->mask_count; i++) {
        fputs(i ? ", " : "", stdout);
        print_quoted(info->masks[i]);
    }
    puts("],");
}

static void print_json_key(const vsp_clip_info *info, const vsp_shape *key) {
    const double degrees_per_radian = 180 / 3.14159265358979323846;
    printf(", \"frame\": %d, ", key->frame);
    if (key->absent) {
        printf("\"absent\": true}");
    } else if (key->kind == VSP_SHAPE_SLOT) {
        print_json_slot(info, key);
    } else if (key->kind == VSP_SHAPE_POINT) {
        printf("\"x\": %.7g, \"y\": %.7g, \"angle\": %.6g}", key->x, key->y,
               key->rotation * degrees_per_radian);
    } else {
        printf("\"x\": %.7g, \"y\": %.7g, \"width\": %.7g, \"height\": %.7g}", key->x, key->y, key->width,
               key->height);
    }
}

/* Slots come from the bottom one up, so that the list stacks the same when it is read as a track. */
static void print_json_shapes(const vsp_clip_info *info, const char *title, vsp_shape_kind kind) {
    int32_t count = 0;
    printf("  \"%s\": [", title);
    bool are_slots = kind == VSP_SHAPE_SLOT;
    for (int32_t place = 0; place < (are_slots ? info->slot_count : 1); place++) {
        for (int32_t i = 0; i < info->shape_count; i++) {
            const vsp_shape *key = &info->shapes[i];
            if (key->kind == kind && (!are_slots || strcmp(key->name, info->slots[place]) == 0)) {
                begin_named_object(count++, key->name);
                print_json_key(info, key);
            }
        }
    }
    printf("%s],\n", count ? "\n  " : "");
}

static void print_json_audio(const vsp_clip_info *info) {
    printf("  \"audio\": [");
    for (int32_t i = 0; i < info->audio_track_count; i++) {
        const vsp_audio_track *track = &info->audio_tracks[i];
        begin_named_object(i, track->name);
        printf(", \"language\": ");
        print_quoted(track->language);
        printf(", \"codec\": \"%s\", \"rate\": %d, \"channels\": %d, \"default\": %s}",
               audio_codec_name(track), track->rate, track->channels, track->is_default ? "true" : "false");
    }
    printf("%s],\n", info->audio_track_count ? "\n  " : "");
}

static void print_json_subtitles(const vsp_clip_info *info) {
    printf("  \"subtitles\": [");
    for (int32_t i = 0; i < info->subtitle_track_count; i++) {
        const vsp_subtitle_track *track = &info->subtitle_tracks[i];
        begin_named_object(i, track->name);
        printf(", \"language\": ");
        print_quoted(track->language);
        printf(", \"default\": %s, \"cues\": [", track->is_default ? "true" : "false");
        for (int32_t at = 0; at < track->cue_count; at++) {
            const vsp_cue *cue = &track->cues[at];
            printf("%s\n      {\"start\": %.9f, \"end\": %.9f, \"text\": ", at ? "," : "",
                   (double)cue->start_ns / 1e9, (double)cue->end_ns / 1e9);
            print_quoted(cue->text);
            putchar('}');
        }
        printf("%s]}", track->cue_count ? "\n    " : "");
    }
    printf("%s],\n", info->subtitle_track_count ? "\n  " : "");
}

static void print_json_lists(const vsp_clip_info *info) {
    printf("  \"seek_points\": [");
    print_seek_points(info, info->seek_point_count);
    printf("],\n  \"segments\": [");
    for (int32_t i = 0; i < info->segment_count; i++) {
        const vsp_segment *segment = &info->segments[i];
        begin_named_object(i, segment->name);
        printf(", \"first_frame\": %d, \"frame_count\": %d, \"loops\": %d}", segment->first_frame,
               segment->frame_count, segment->loops);
    }
    printf("%s],\n  \"events\": [", info->segment_count ? "\n  " : "");
    for (int32_t i = 0; i < info->event_count; i++) {
        begin_named_object(i, info->events[i].name);
        printf(", \"frame\": %d}", info->events[i].frame);
    }
    printf("%s]\n", info->event_count ? "\n  " : "");
}

void info_print_json(const vsp_clip_info *info) {
    printf("{\n  \"codec\": \"%s\",\n", codec_name(info));
    printf("  \"width\": %d,\n  \"height\": %d,\n", info->width, info->height);
    printf("  \"display_width\": %d,\n  \"display_height\": %d,\n", info->display_width,
           info->display_height);
    printf("  \"trim\": {\"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d},\n", info->trim.x, info->trim.y,
           info->trim.width, info->trim.height);
    printf("  \"stored_width\": %d,\n  \"stored_height\": %d,\n", info->stored_width, info->stored_height);
    printf("  \"pivot\": {\"x\": %.7g, \"y\": %.7g},\n", info->pivot_x, info->pivot_y);
    printf("  \"frames\": %d,\n  \"duration\": %.9f,\n", info->frame_count, seconds_of(info));
    if (info->rate_denominator) {
        printf("  \"frame_rate\": {\"numerator\": %d, \"denominator\": %d},\n", info->rate_numerator,
               info->rate_denominator);
    } else {
        puts("  \"frame_rate\": null,");
    }
    print_json_flag("has_alpha", info->has_alpha);
    print_json_flag("premultiplied", info->premultiplied);
    printf("  \"alpha_snap\": {\"low\": %d, \"high\": %d},\n", info->alpha_snap_low, info->alpha_snap_high);
    print_json_flag("has_light", info->has_light);
    print_json_flag("lean", info->lean);
    print_json_flag("truncated", info->truncated);
    printf("  \"format_version\": %d,\n", info->format_version);
    print_json_audio(info);
    print_json_subtitles(info);
    print_json_shapes(info, "points", VSP_SHAPE_POINT);
    print_json_shapes(info, "boxes", VSP_SHAPE_BOX);
    print_json_shapes(info, "slots", VSP_SHAPE_SLOT);
    print_json_masks(info);
    print_json_lists(info);
    puts("}");
}
