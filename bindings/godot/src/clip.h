// VSpriteClip: a .webm as a resource.
#pragma once

#include "lock.h"

#include <vsprite/vsprite.h>

// The name of the animation that is the whole clip, unless a segment has it.
inline constexpr const char *whole_clip = "default";

// The segment that an animation's name stands for: null for the whole clip.
const char *segment_for(const vsp_clip *clip, const std::string &animation);
gd::Strings animation_names(const vsp_clip *clip);
gd::Strings shape_names(const vsp_clip *clip, vsp_shape_kind kind);
gd::Strings mask_names(const vsp_clip *clip);
gd::Strings slot_names(const vsp_clip *clip);
// How many times a segment says that it plays, VSP_FOREVER, or 0.
int loops_of(const vsp_clip *clip, const std::string &animation);

// Opening may be slow, so a call takes the lock only when it needs it.
class Clip : public gd::Object {
public:
    static constexpr const char *class_name = "VSpriteClip";
    static constexpr const char *parent_name = "Resource";

    static void bind();
    static void close_all();
    // Null if the object is none of these. The lock must be held for it, and for get().
    static const Clip *find(const gd::Variant &object);

    Clip();
    ~Clip();

    vsp_clip *get() const {
        return clip_;
    }

    // These return one of Godot's error codes, and print the reason.
    int open(const std::string &path);
    int open_buffer(const gd::Bytes &bytes);

private:
    int adopt(vsp_clip *clip, const std::string &path, int code, const std::string &message);
    vsp_clip_info info() const;
    vsp_segment frames_of(const gd::Name &animation) const;

    void set_file(const std::string &path);
    std::string get_file() const;
    void set_source(const gd::Ref<Clip> &source);
    gd::Ref<Clip> get_source() const;
    std::string get_error_message() const;
    gd::Vector2 get_size() const;
    gd::Vector2 get_pivot() const;
    gd::Strings get_animation_names() const;
    bool has_animation(const gd::Name &animation) const;
    int get_frame_count(const gd::Name &animation) const;
    double get_length(const gd::Name &animation) const;
    gd::Array get_events(const gd::Name &animation) const;
    gd::Strings get_point_names() const;
    gd::Strings get_mask_names() const;
    gd::Strings get_slot_names() const;
    int get_loop_count(const gd::Name &animation) const;
    gd::Array get_subtitle_tracks() const;
    int find_subtitle_track(const std::string &language) const;
    gd::Array get_audio_tracks() const;
    int find_audio_track(const std::string &language) const;

    vsp_clip *clip_ = nullptr;
    std::string file_, error_message_;
};
