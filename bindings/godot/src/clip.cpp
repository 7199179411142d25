#include "clip.h"

#include "host.h"

#include <vsprite/audio.h>

#include <algorithm>
#include <memory>

using gd::Variant;

namespace {

// Godot's Error.
enum {
    ok = 0,
    out_of_memory = 6,
    cannot_open = 12,
    cannot_read = 14,
    unrecognized = 15,
    corrupt = 16
};

std::vector<Clip *> clips;

int godot_error(vsp_error_code code) {
    switch (code) {
    case VSP_ERROR_MEMORY:
    case VSP_ERROR_LIMIT:
        return out_of_memory;
    case VSP_ERROR_SYSTEM:
        return cannot_read;
    case VSP_ERROR_NOT_WEBM:
    case VSP_ERROR_UNSUPPORTED:
        return unrecognized;
    default:
        return corrupt;
    }
}

vsp_clip_options options_for(const char *name) {
    auto options = vsp_sized<vsp_clip_options>();
    options.name = name;
    return options;
}

// FileAccess reads a project's files wherever they are: in a folder, a pack or an encrypted one.
Variant open_for_reading(const Variant &path) {
    constexpr int for_reading = 1;
    return Variant::singleton("ClassDB").call("class_call_static", "FileAccess", "open", path, for_reading);
}

// Windows lets nobody replace a file that is open, so the editor keeps its path, and opens it for each read.
vsp_clip *open_stream(const Variant &file, int64_t size_bytes, const char *name, vsp_error *error) {
    auto kept = std::make_unique<Variant>(host.is_editor ? Variant(name) : file);
    auto reader = vsp_sized<vsp_reader>();
    reader.size_bytes = size_bytes;
    reader.user = kept.get();
    reader.read = [](void *user, int64_t offset_bytes, void *buffer, size_t wanted_bytes) {
        const Variant &held = *static_cast<Variant *>(user);
        Variant source = held.kind() == gd::kind_of<std::string> ? open_for_reading(held) : held;
        if (source.object_id() == 0) {
            return int64_t{0};
        }
        source.call("seek", offset_bytes);
        Variant bytes = source.call("get_buffer", wanted_bytes);
        auto count = bytes.call("size").as<int64_t>();
        std::copy_n(bytes.bytes(), count, static_cast<uint8_t *>(buffer));
        return count;
    };
    reader.close = [](void *user) { delete static_cast<Variant *>(user); };
    vsp_clip_options options = options_for(name);
    vsp_clip *clip = vsp_clip_open_reader(host.engine, &reader, &options, error);
    if (clip) {
        static_cast<void>(kept.release());
    }
    return clip;
}

vsp_clip *open_bytes(const Variant &bytes, const char *name, vsp_error *error) {
    vsp_clip_options options = options_for(name);
    const void *data = bytes.bytes();
    return vsp_clip_open_memory(host.engine, data ? data : "", bytes.call("size").as<size_t>(), &options,
                                error);
}

const vsp_segment *find_segment(const vsp_clip *clip, const std::string &name) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : nullptr;
    for (int i = 0; info && i < info->segment_count; i++) {
        if (name == info->segments[i].name) {
            return &info->segments[i];
        }
    }
    return nullptr;
}

template <typename Track>
gd::Array describe_tracks(const Track *tracks, int count) {
    Variant list = Variant::empty(gd::kind_of<gd::Array>);
    for (int i = 0; i < count; i++) {
        list.call("append", gd::dictionary({{"language", tracks[i].language}, {"name", tracks[i].name}}));
    }
    return {list};
}

} // namespace

const char *segment_for(const vsp_clip *clip, const std::string &animation) {
    return animation == whole_clip && !find_segment(clip, animation) ? nullptr : animation.c_str();
}

gd::Strings animation_names(const vsp_clip *clip) {
    gd::Strings names;
    if (!clip) {
        return names;
    }
    if (!find_segment(clip, whole_clip)) {
        names.emplace_back(whole_clip);
    }
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    for (int i = 0; i < info->segment_count; i++) {
        names.emplace_back(info->segments[i].name);
    }
    return names;
}

gd::Strings shape_names(const vsp_clip *clip, vsp_shape_kind kind) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : nullptr;
    gd::Strings names;
    for (int i = 0; info && i < info->shape_count; i++) {
        const vsp_shape &key = info->shapes[i];
        if (key.kind == kind && (names.empty() || names.back() != key.name)) {
            names.emplace_back(key.name);
        }
    }
    return names;
}

gd::Strings mask_names(const vsp_clip *clip) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : nullptr;
    return info ? gd::Strings(info->masks, info->masks + info->mask_count) : gd::Strings{};
}

gd::Strings slot_names(const vsp_clip *clip) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : nullptr;
    return info ? gd::Strings(info->slots, info->slots + info->slot_count) : gd::Strings{};
}

int loops_of(const vsp_clip *clip, const std::string &animation) {
    const vsp_segment *segment = find_segment(clip, animation);
    return segment ? segment->loops : 0;
}

void Clip::bind() {
    gd::Class<Clip> type;
    const gd::Name whole = whole_clip;
    type.property("file", &Clip::set_file, &Clip::get_file, nullptr, gd::hint_file, "*.webm");
    type.property("source", &Clip::set_source, &Clip::get_source, nullptr, gd::hint_resource, class_name,
                  gd::stored);
    type.method("open", &Clip::open, {"path"});
    type.method("open_buffer", &Clip::open_buffer, {"bytes"});
    type.method("get_error_message", &Clip::get_error_message);
    type.method("get_size", &Clip::get_size);
    type.method("get_pivot", &Clip::get_pivot);
    type.method("get_animation_names", &Clip::get_animation_names);
    type.method("has_animation", &Clip::has_animation, {"name"});
    type.method("get_frame_count", &Clip::get_frame_count, {"name"}, {whole});
    type.method("get_length", &Clip::get_length, {"name"}, {whole});
    type.method("get_events", &Clip::get_events, {"name"}, {whole});
    type.method("get_point_names", &Clip::get_point_names);
    type.method("get_mask_names", &Clip::get_mask_names);
    type.method("get_slot_names", &Clip::get_slot_names);
    type.method("get_loop_count", &Clip::get_loop_count, {"name"});
    type.method("get_subtitle_tracks", &Clip::get_subtitle_tracks);
    type.method("find_subtitle_track", &Clip::find_subtitle_track, {"language"});
    type.method("get_audio_tracks", &Clip::get_audio_tracks);
    type.method("find_audio_track", &Clip::find_audio_track, {"language"});
}

Clip::Clip() {
    Lock lock;
    clips.push_back(this);
}

Clip::~Clip() {
    Lock lock;
    clips.erase(std::find(clips.begin(), clips.end(), this));
    vsp_clip_release(clip_);
}

void Clip::close_all() {
    for (Clip *each : clips) {
        vsp_clip_release(std::exchange(each->clip_, nullptr));
    }
}

const Clip *Clip::find(const Variant &object) {
    uint64_t wanted = object.object_id();
    auto found =
        std::find_if(clips.begin(), clips.end(), [=](const Clip *each) { return each->id == wanted; });
    return found == clips.end() ? nullptr : *found;
}

int Clip::open(const std::string &path) {
    Variant file = open_for_reading(path);
    if (file.object_id() == 0) {
        int code =
            Variant::singleton("ClassDB").call("class_call_static", "FileAccess", "get_open_error").as<int>();
        return adopt(nullptr, path, code == ok ? cannot_open : code, path + ": the file cannot be opened");
    }
    vsp_error error = {};
    auto size_bytes = file.call("get_length").as<int64_t>();
    vsp_clip *clip = size_bytes > 0 && size_bytes >= host.stream_from_bytes
                         ? open_stream(file, size_bytes, path.c_str(), &error)
                         : open_bytes(file.call("get_buffer", size_bytes), path.c_str(), &error);
    return adopt(clip, path, godot_error(error.code), path + ": " + error.message);
}

int Clip::open_buffer(const gd::Bytes &bytes) {
    vsp_error error = {};
    vsp_clip *clip = open_bytes(bytes.converted(gd::kind_of<gd::Bytes>), nullptr, &error);
    return adopt(clip, "", godot_error(error.code), error.message);
}

// A failure leaves the clip as it was.
int Clip::adopt(vsp_clip *clip, const std::string &path, int code, const std::string &message) {
    Lock lock;
    if (!clip) {
        error_message_ = message;
        gd::print_error(message);
        return code;
    }
    vsp_clip_release(std::exchange(clip_, clip));
    file_ = path;
    error_message_.clear();
    call_later(id, "emit_changed");
    return ok;
}

// The path stays even if it cannot be opened, so that saving a scene does not lose it.
void Clip::set_file(const std::string &path) {
    if (!path.empty()) {
        open(path);
    }
    Lock lock;
    file_ = path;
}

std::string Clip::get_file() const {
    Lock lock;
    return file_;
}

// A copy is saved inside its scene. Only if it names its file as a resource does Godot export that, and
// follow it when it moves.
gd::Ref<Clip> Clip::get_source() const {
    std::string file = get_file();
    Variant loader = Variant::singleton("ResourceLoader");
    bool is_copy = file.rfind("res://", 0) == 0 && self().call("get_path").as<std::string>() != file;
    return {{is_copy && loader.call("exists", file).as<bool>() ? loader.call("load", file) : Variant()}};
}

void Clip::set_source(const gd::Ref<Clip> &source) {
    std::string file = source.object_id() != 0 ? source.call("get_file").as<std::string>() : "";
    if (!file.empty() && file != get_file()) {
        set_file(file);
    }
}

std::string Clip::get_error_message() const {
    Lock lock;
    return error_message_;
}

vsp_clip_info Clip::info() const {
    Lock lock;
    return clip_ ? *vsp_clip_get_info(clip_) : vsp_clip_info{};
}

gd::Vector2 Clip::get_size() const {
    vsp_clip_info clip = info();
    return {static_cast<float>(clip.width), static_cast<float>(clip.height)};
}

gd::Vector2 Clip::get_pivot() const {
    vsp_clip_info clip = info();
    return {clip.pivot_x, clip.pivot_y};
}

gd::Strings Clip::get_animation_names() const {
    Lock lock;
    return animation_names(clip_);
}

vsp_segment Clip::frames_of(const gd::Name &animation) const {
    Lock lock;
    const vsp_segment *segment = find_segment(clip_, animation);
    return segment ? *segment : vsp_segment{"", 0, animation == whole_clip ? info().frame_count : 0, 0};
}

bool Clip::has_animation(const gd::Name &animation) const {
    return get_frame_count(animation) > 0;
}

int Clip::get_frame_count(const gd::Name &animation) const {
    return frames_of(animation).frame_count;
}

double Clip::get_length(const gd::Name &animation) const {
    Lock lock;
    vsp_segment frames = frames_of(animation);
    int64_t end_ns = vsp_clip_get_frame_time(clip_, frames.first_frame + frames.frame_count);
    return static_cast<double>(end_ns - vsp_clip_get_frame_time(clip_, frames.first_frame)) / 1e9;
}

gd::Array Clip::get_events(const gd::Name &animation) const {
    Lock lock;
    vsp_clip_info clip = info();
    vsp_segment frames = frames_of(animation);
    Variant events = Variant::empty(gd::kind_of<gd::Array>);
    for (int i = 0; i < clip.event_count; i++) {
        int frame = clip.events[i].frame - frames.first_frame;
        if (frame >= 0 && frame < frames.frame_count) {
            events.call("append", gd::dictionary({{"name", clip.events[i].name}, {"frame", frame}}));
        }
    }
    return {events};
}

gd::Strings Clip::get_point_names() const {
    Lock lock;
    return shape_names(clip_, VSP_SHAPE_POINT);
}

gd::Strings Clip::get_mask_names() const {
    Lock lock;
    return mask_names(clip_);
}

gd::Strings Clip::get_slot_names() const {
    Lock lock;
    return slot_names(clip_);
}

int Clip::get_loop_count(const gd::Name &animation) const {
    return frames_of(animation).loops;
}

gd::Array Clip::get_subtitle_tracks() const {
    Lock lock;
    return describe_tracks(info().subtitle_tracks, info().subtitle_track_count);
}

int Clip::find_subtitle_track(const std::string &language) const {
    Lock lock;
    return vsp_clip_find_subtitles(clip_, language.c_str());
}

gd::Array Clip::get_audio_tracks() const {
    Lock lock;
    return describe_tracks(info().audio_tracks, info().audio_track_count);
}

int Clip::find_audio_track(const std::string &language) const {
    Lock lock;
    return vsp_audio_find_track(clip_, language.c_str());
}
