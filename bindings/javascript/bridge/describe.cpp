#include "describe.h"

#include <algorithm>
#include <cstring>

namespace {

double seconds(int64_t time_ns) {
    return static_cast<double>(time_ns) / 1e9;
}

template <typename Item, typename Describe>
val list(const Item *items, int32_t count, Describe describe_item) {
    val result = val::array();
    for (int32_t i = 0; i < count; i++) {
        result.set(i, describe_item(items[i]));
    }
    return result;
}

template <typename Box>
val describe_box(const Box &box) {
    return object({{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
}

val describe_point(const vsp_shape &point) {
    return object({{"x", point.x}, {"y", point.y}, {"rotation", point.rotation}});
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

val describe_canvas(const vsp_clip_info &info) {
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

val shapes_on_show(const vsp_player *player, const vsp_clip_info &info, vsp_shape_kind kind) {
    val shapes = val::global("Map").new_();
    const vsp_shape *end = info.shapes + info.shape_count;
    for (const vsp_shape *key = info.shapes; key != end;) {
        vsp_shape shape;
        if (key->kind == kind && vsp_player_get_shape(player, kind, key->name, VSP_ON_SHOW, &shape)) {
            shapes.call<void>("set", val(std::string(shape.name)),
                              kind == VSP_SHAPE_POINT ? describe_point(shape) : describe_box(shape));
        }
        key = std::partition_point(key, end, [key](const vsp_shape &other) {
            return other.kind == key->kind && std::strcmp(other.name, key->name) == 0;
        });
    }
    return shapes;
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
    return join(describe_canvas(info),
                object({{"duration", seconds(info.duration_ns)},
                        {"frameCount", info.frame_count},
                        {"frameRate", rate > 0 ? val(rate) : val::null()},
                        {"hasAlpha", info.has_alpha != 0},
                        {"streamed", info.streamed != 0},
                        {"segments", list(info.segments, info.segment_count, describe_segment)},
                        {"events", list(info.events, info.event_count, describe_mark)},
                        {"audioTracks", list(info.audio_tracks, info.audio_track_count, describe_track)}}));
}

val describe(const vsp_player_status &status) {
    static const char *const states[] = {"stopped", "playing", "paused", "finished"};
    return object({{"state", states[status.state]},
                   {"segment", status.segment},
                   {"frame", status.frame},
                   {"time", seconds(status.time_ns)},
                   {"loopsDone", status.loops_done},
                   {"queued", status.queued}});
}

val describe(const vsp_event &event) {
    return object({{"type", static_cast<int>(event.type)},
                   {"name", event.name},
                   {"segment", event.segment},
                   {"frame", event.frame},
                   {"code", static_cast<int>(event.error)},
                   {"lost", event.lost}});
}

val describe(const vsp_stats &stats) {
    return object({{"players", stats.players},
                   {"decodes", stats.decodes},
                   {"lateFrames", stats.late_frames},
                   {"clipBytes", stats.clip_bytes},
                   {"totalBytes", stats.total_bytes},
                   {"peakBytes", stats.peak_bytes}});
}

val describe_picture(const vsp_player *player, bool straight_alpha, vsp_error *error) {
    const vsp_view &view = *vsp_player_get_view(player);
    if (!view.frame || view.hidden) {
        return val::null();
    }
    const vsp_clip_info &info = *vsp_clip_get_info(view.frame->clip);
    size_t stride_bytes = static_cast<size_t>(info.width) * 4;
    size_t size_bytes = stride_bytes * info.height;
    Bytes pixels = allocate(size_bytes);
    if (!pixels) {
        *error = {VSP_ERROR_MEMORY, "there is no memory for the picture's pixels"};
        return val::undefined();
    }
    auto options = vsp_sized<vsp_composite_options>();
    options.straight_alpha = straight_alpha;
    if (!vsp_player_composite(player, pixels.get(), info.width, info.height, stride_bytes, &options, error)) {
        return val::undefined();
    }
    val borrowed(emscripten::typed_memory_view(size_bytes, pixels.get()));
    return join(describe_canvas(info), object({{"pixels", borrowed.call<val>("slice")},
                                               {"straightAlpha", straight_alpha},
                                               {"frame", view.frame->index},
                                               {"bounds", describe_box(view.bounds)},
                                               {"points", shapes_on_show(player, info, VSP_SHAPE_POINT)},
                                               {"boxes", shapes_on_show(player, info, VSP_SHAPE_BOX)}}));
}
