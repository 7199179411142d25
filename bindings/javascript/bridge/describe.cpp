#include "describe.h"

namespace {

template <typename Item, typename Describe>
val list(const Item *items, int32_t count, Describe describe_item) {
    val result = val::array();
    for (int32_t i = 0; i < count; i++) {
        result.set(i, describe_item(items[i]));
    }
    return result;
}

val describe_shape(const vsp_shape &key) {
    bool is_point = key.kind == VSP_SHAPE_POINT;
    val shape = is_point ? object({{"x", key.x}, {"y", key.y}, {"rotation", key.rotation}})
                         : object({{"x", key.x}, {"y", key.y}, {"width", key.width}, {"height", key.height}});
    return object({{"kind", is_point ? "point" : "box"},
                   {"name", key.name},
                   {"frame", key.frame},
                   {"shape", key.absent ? val::null() : shape}});
}

val describe_segment(const vsp_segment &segment) {
    return object(
        {{"name", segment.name}, {"firstFrame", segment.first_frame}, {"frameCount", segment.frame_count}});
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
    return join(describe_dimensions(info),
                object({{"duration", seconds(info.duration_ns)},
                        {"frameCount", info.frame_count},
                        {"frameRate", rate > 0 ? val(rate) : val::null()},
                        {"hasAlpha", info.has_alpha != 0},
                        {"streamed", info.streamed != 0},
                        {"segments", list(info.segments, info.segment_count, describe_segment)},
                        {"events", list(info.events, info.event_count, describe_mark)},
                        {"audioTracks", list(info.audio_tracks, info.audio_track_count, describe_track)}}));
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
                object({{"keys", list(info.shapes, info.shape_count, describe_shape)}}));
}
