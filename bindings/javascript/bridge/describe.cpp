#include "describe.h"

#include <cmath>
#include <cstring>

namespace {

template <typename Item, typename Describe>
val list(const Item *items, int32_t count, Describe describe_item) {
    val result = val::array();
    for (int32_t i = 0; i < count; i++) {
        result.set(i, describe_item(items[i]));
    }
    return result;
}

val describe_corner(const float (&corner)[2]) {
    return object({{"x", corner[0]}, {"y", corner[1]}});
}

val describe_shape(const vsp_shape &key) {
    if (key.kind == VSP_SHAPE_SLOT) {
        return object({{"corners", list(key.corners, 4, describe_corner)}, {"opacity", key.opacity}});
    }
    return key.kind == VSP_SHAPE_POINT
               ? object({{"x", key.x}, {"y", key.y}, {"rotation", key.rotation}})
               : object({{"x", key.x}, {"y", key.y}, {"width", key.width}, {"height", key.height}});
}

val describe_key(const vsp_shape &key) {
    return object({{"kind", key.kind == VSP_SHAPE_POINT ? "point"
                            : key.kind == VSP_SHAPE_BOX ? "box"
                                                        : "slot"},
                   {"name", key.name},
                   {"frame", key.frame},
                   {"shape", key.absent ? val::null() : describe_shape(key)}});
}

/** Gives it the size of the key in which it is largest, where it is most likely to face the viewer. */
val describe_slot(const vsp_clip_info &info, const char *name) {
    float width = 0;
    float height = 0;
    for (const vsp_shape *key = info.shapes; key != info.shapes + info.shape_count; key++) {
        if (key->kind != VSP_SHAPE_SLOT || key->absent || std::strcmp(key->name, name) != 0) {
            continue;
        }
        auto length = [key](int from, int to) {
            return std::hypot(key->corners[to][0] - key->corners[from][0],
                              key->corners[to][1] - key->corners[from][1]);
        };
        float across = (length(0, 1) + length(3, 2)) / 2;
        float down = (length(0, 3) + length(1, 2)) / 2;
        if (across * down > width * height) {
            width = across;
            height = down;
        }
    }
    auto pixels = [](float side) { return std::fmax(std::round(side), 1.0F); };
    return object({{"name", name}, {"width", pixels(width)}, {"height", pixels(height)}});
}

val describe_segment(const vsp_segment &segment) {
    val result = object(
        {{"name", segment.name}, {"firstFrame", segment.first_frame}, {"frameCount", segment.frame_count}});
    if (segment.loops) {
        result.set("loops", segment.loops == VSP_FOREVER ? HUGE_VAL : segment.loops);
    }
    return result;
}

val describe_cue(const vsp_cue &cue) {
    return object(
        {{"startTime", seconds(cue.start_ns)}, {"endTime", seconds(cue.end_ns)}, {"text", cue.text}});
}

val describe_subtitles(const vsp_subtitle_track &track) {
    return object({{"language", track.language},
                   {"name", track.name},
                   {"isDefault", track.is_default != 0},
                   {"cues", list(track.cues, track.cue_count, describe_cue)}});
}

val describe_mark(const vsp_clip_event &event) {
    return object({{"name", event.name}, {"frame", event.frame}});
}

val describe_track(const vsp_audio_track &track) {
    return object({{"codec", track.codec == VSP_AUDIO_OPUS ? "opus" : "vorbis"},
                   {"rate", track.rate},
                   {"channels", track.channels},
                   {"language", track.language},
                   {"name", track.name}});
}

val describe_dimensions(const vsp_clip_info &info) {
    return object({{"width", info.width},
                   {"height", info.height},
                   {"displayWidth", info.display_width},
                   {"displayHeight", info.display_height},
                   {"pivotX", info.pivot_x},
                   {"pivotY", info.pivot_y}});
}

val join(const val &first, const val &second) {
    return val::global("Object").call<val>("assign", first, second);
}

} // namespace

val object(std::initializer_list<Field> fields) {
    val result = val::object();
    for (const Field &field : fields) {
        result.set(field.name, field.value);
    }
    return result;
}

val describe(const vsp_error &error) {
    return object({{"code", static_cast<int>(error.code)}, {"message", +error.message}});
}

val describe(const vsp_clip_info &info) {
    double rate =
        info.rate_denominator ? static_cast<double>(info.rate_numerator) / info.rate_denominator : 0;
    return join(
        describe_dimensions(info),
        object({{"duration", seconds(info.duration_ns)},
                {"frameCount", info.frame_count},
                {"frameRate", rate > 0 ? val(rate) : val::null()},
                {"hasAlpha", info.has_alpha != 0},
                {"streamed", info.streamed != 0},
                {"segments", list(info.segments, info.segment_count, describe_segment)},
                {"events", list(info.events, info.event_count, describe_mark)},
                {"audioTracks", list(info.audio_tracks, info.audio_track_count, describe_track)},
                {"subtitleTracks", list(info.subtitle_tracks, info.subtitle_track_count, describe_subtitles)},
                {"masks", describe_masks(info)},
                {"slots", list(info.slots, info.slot_count,
                               [&info](const char *name) { return describe_slot(info, name); })}}));
}

val describe_masks(const vsp_clip_info &info) {
    return list(info.masks, info.mask_count, [](const char *name) { return val(std::string(name)); });
}

val describe(const vsp_event &event) {
    return object({{"type", static_cast<int>(event.type)},
                   {"name", event.name},
                   {"segment", event.segment},
                   {"frame", event.frame},
                   {"code", static_cast<int>(event.error)},
                   {"lost", event.lost}});
}

val describe(const vsp_stats &stats, int64_t uploaded_bytes) {
    return object({{"players", stats.players},
                   {"decodes", stats.decodes},
                   {"lateFrames", stats.late_frames},
                   {"uploadedBytes", uploaded_bytes},
                   {"clipBytes", stats.clip_bytes},
                   {"cacheBytes", stats.cache_bytes},
                   {"rendererBytes", stats.renderer_bytes},
                   {"totalBytes", stats.total_bytes},
                   {"peakBytes", stats.peak_bytes}});
}

val describe_canvas(const vsp_clip_info &info) {
    return join(describe_dimensions(info),
                object({{"keys", list(info.shapes, info.shape_count, describe_key)}}));
}
