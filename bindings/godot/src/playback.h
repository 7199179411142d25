// What the node and the texture have in common: a player, driven as an AnimatedSprite2D is.
#pragma once

#include "clip.h"
#include "sound.h"

#include <list>

class Playback : public gd::Object {
public:
    using Guard = Lock;

    // Moves all of them on, and sends their signals.
    static void update_all(double seconds, double time_scale);
    static void finish_frame_all();
    static void close_all();

    std::pair<gd::Hint, std::string> hint_for(const std::string &property) const;

protected:
    // A point of the canvas lies at origin + point * scale.
    struct Placement {
        gd::Vector2 origin = {0, 0}, scale = {1, 1};

        gd::Vector2 of(float x, float y) const;
        gd::Rect2 of(float x, float y, float width, float height) const;
    };

    template <typename T>
    static void bind(gd::Class<T> &type);
    template <typename T>
    static void bind_audio(gd::Class<T> &type);

    Playback() = default;
    virtual ~Playback();

    // Each frame, once it is enlisted: before the engine's update, after it, and just before Godot draws.
    virtual void start_frame() {
    }
    virtual void update() = 0;
    virtual void finish_frame() {
    }
    // The playhead was moved, or what is drawn has changed in some other way.
    virtual void invalidate() = 0;
    virtual void clip_opened() {
    }
    virtual void close();
    virtual Placement placement() const {
        return {};
    }

    virtual void set_autoplay(const std::string &animation);
    virtual gd::Ref<AudioStream> take_audio_stream();
    void enlist();
    void start_autoplay();
    void set_running(bool is_running);
    void set_hidden(bool is_hidden);
    // Shows the frame under the playhead if that has been decoded. A blank sprite waits for it a little.
    const vsp_view &fresh_view();
    const vsp_view &view() const;
    const vsp_clip_info *info() const; // Null if there is no clip.
    double get_alpha(gd::Vector2 position) const;

    bool is_premultiplied_ = false;
    bool is_cued_ = false; // The animation is on show, but has not been played.
    Sound sound_;

private:
    void reopen();
    void handle(const vsp_event &event);
    void note_frame();
    void emit(const char *signal);
    void fail(const std::string &message);
    vsp_player_status status() const;
    int64_t start_ns(int frame) const;
    void move_to(int64_t time_ns);
    void *entry_tag() const;
    vsp_play_options options_for(const std::string &animation, bool should_fade) const;
    bool has_clip_for(const gd::Name &animation);
    bool enter(const gd::Name &animation, bool should_play);
    void name_animation(const gd::Name &animation);
    void apply_loops();
    void apply_speed();
    bool find_shape(vsp_shape_kind kind, const gd::Name &name, bool on_show, vsp_shape &shape) const;

    void play(const gd::Name &name, double custom_speed, bool from_end);
    void play_backwards(const gd::Name &name);
    void queue(const gd::Name &name);
    gd::Strings get_queue() const;
    void clear_queue();
    void pause();
    void stop();
    void seek(double seconds);
    double get_time() const;
    double get_playing_speed() const;
    void keep_ready(const gd::Name &name);
    bool wait_for_frame(double timeout_seconds);

    bool has_point(const gd::Name &name, bool on_show) const;
    gd::Vector2 get_point(const gd::Name &name, bool on_show) const;
    double get_point_rotation(const gd::Name &name, bool on_show) const;
    bool has_box(const gd::Name &name, bool on_show) const;
    gd::Rect2 get_box(const gd::Name &name, bool on_show) const;
    gd::Rect2 get_used_rect() const;

    void set_clip(const gd::Ref<Clip> &clip);
    void set_animation(const gd::Name &name);
    void set_frame(int64_t frame);
    int get_frame() const;
    void set_frame_progress(double progress);
    double get_frame_progress() const;
    void set_frame_and_progress(int64_t frame, double progress);
    void set_playing(bool should_play);
    bool is_playing() const;
    void set_speed_scale(double scale);
    void set_loop(bool should_loop);
    void set_one_shots(const gd::Strings &names);
    void set_fade_time(double seconds);
    void set_premultiplied(bool is_premultiplied);
    void set_audio_track(int track);
    void set_sync_to_audio(bool should_sync);

    static inline std::list<Playback *> all_;
    std::list<Playback *>::iterator place_ = all_.end();

    gd::Ref<Clip> clip_;
    const Clip *resource_ = nullptr; // The same object.
    vsp_clip *opened_ = nullptr;     // What the player was made on, with a reference.
    vsp_player *player_ = nullptr;
    gd::Name animation_ = whole_clip;
    std::string autoplay_;
    gd::Strings one_shots_;
    double speed_scale_ = 1, custom_speed_ = 1, fade_seconds_ = 0;
    uintptr_t plays_ = 0;
    int announced_frame_ = 0, audio_track_ = -1;
    bool loops_ = true, syncs_to_audio_ = false, is_running_ = false;
};

template <typename T>
void Playback::bind(gd::Class<T> &type) {
    using P = Playback;
    const gd::Name current;
    type.property("clip", &P::set_clip, &P::clip_, nullptr, gd::hint_resource, Clip::class_name);
    type.group("Animation");
    type.property("animation", &P::set_animation, &P::animation_);
    type.property("frame", &P::set_frame, &P::get_frame);
    type.property("frame_progress", &P::set_frame_progress, &P::get_frame_progress, nullptr, gd::no_hint, "",
                  0);
    type.property("playing", &P::set_playing, &P::is_playing, "is_playing", gd::no_hint, "", gd::edited);
    type.property("autoplay", &P::set_autoplay, &P::autoplay_);
    type.property("speed_scale", &P::set_speed_scale, &P::speed_scale_);
    type.property("loop", &P::set_loop, &P::loops_, "has_loop");
    type.property("one_shots", &P::set_one_shots, &P::one_shots_);
    type.property("fade_time", &P::set_fade_time, &P::fade_seconds_, nullptr, gd::hint_range,
                  "0,2,0.01,or_greater,suffix:s");
    type.group("");
    type.property("premultiplied", &P::set_premultiplied, &P::is_premultiplied_, "is_premultiplied");

    type.method("play", &P::play, {"name", "custom_speed", "from_end"}, {current, 1.0, false});
    type.method("play_backwards", &P::play_backwards, {"name"}, {current});
    type.method("queue", &P::queue, {"name"});
    type.method("get_queue", &P::get_queue);
    type.method("clear_queue", &P::clear_queue);
    type.method("pause", &P::pause);
    type.method("stop", &P::stop);
    type.method("set_frame_and_progress", &P::set_frame_and_progress, {"frame", "progress"});
    type.method("seek", &P::seek, {"seconds"});
    type.method("get_time", &P::get_time);
    type.method("get_playing_speed", &P::get_playing_speed);
    type.method("keep_ready", &P::keep_ready, {"name"});
    type.method("wait_for_frame", &P::wait_for_frame, {"timeout"}, {5.0});

    type.method("has_point", &P::has_point, {"name", "on_show"}, {false});
    type.method("get_point", &P::get_point, {"name", "on_show"}, {false});
    type.method("get_point_rotation", &P::get_point_rotation, {"name", "on_show"}, {false});
    type.method("has_box", &P::has_box, {"name", "on_show"}, {false});
    type.method("get_box", &P::get_box, {"name", "on_show"}, {false});
    type.method("get_alpha", &P::get_alpha, {"position"});
    type.method("get_used_rect", &P::get_used_rect);

    for (const char *name :
         {"animation_changed", "animation_finished", "animation_looped", "clip_changed", "frame_changed"}) {
        type.signal(name);
    }
    type.signal("frame_event", {{gd::kind_of<gd::Name>, "name"}});
    type.signal("playback_error", {{gd::kind_of<std::string>, "message"}});
}

template <typename T>
void Playback::bind_audio(gd::Class<T> &type) {
    using P = Playback;
    type.group("Audio");
    type.property("audio_track", &P::set_audio_track, &P::audio_track_);
    type.property("sync_to_audio", &P::set_sync_to_audio, &P::syncs_to_audio_, "is_synced_to_audio");
    type.method("take_audio_stream", &P::take_audio_stream);
}
