// What the node and the texture have in common: a player, driven as an AnimatedSprite2D is.
#pragma once

#include "canvas.h"
#include "clip.h"
#include "driver.h"
#include "fill.h"
#include "sound.h"

#include <list>

struct LabelSettings {
    static constexpr const char *class_name = "LabelSettings";
};

class Playback : public gd::Object {
public:
    using Guard = Lock;

    // Moves all of them on, and sends their signals.
    static void update_all(double seconds, double time_scale);
    static void finish_frame_all();
    // Brings the renderer and every sprite up to date. The lock must be held.
    static void present();
    static void close_all();

    std::pair<gd::Hint, std::string> hint_for(const std::string &property) const;

    static constexpr bool has_extras = true;
    static bool is_extra(const std::string &property);
    std::vector<gd::Property> list_extras() const;
    void set_extra(const std::string &property, const gd::Variant &value);
    gd::Variant get_extra(const std::string &property) const;

protected:
    // A point of the canvas lies at origin + point * scale.
    struct Placement {
        gd::Vector2 origin = {0, 0}, scale = {1, 1};

        gd::Vector2 on_canvas(gd::Vector2 position) const;
        gd::Vector2 of(float x, float y) const;
        gd::Rect2 of(float x, float y, float width, float height) const;
    };

    template <typename T>
    static void bind(gd::Class<T> &type);
    template <typename T>
    static void bind_audio(gd::Class<T> &type);
    template <typename T>
    static void bind_layers(gd::Class<T> &type); // For a node.

    // Brings the renderer up to date with the commands since the frame began, for a node that draws its
    // sprite.
    static void present_changes();

    // One that is enlisted, or null.
    static Playback *with_id(uint64_t wanted);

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
    bool has_autoplay() const;
    void start_autoplay();
    void set_running(bool is_running);
    void set_hidden(bool is_hidden);
    // Shows the frame under the playhead if that has been decoded. A blank sprite waits for it a little.
    const vsp_view &fresh_view();
    const vsp_view &view() const;
    const vsp_player *shown_player() const; // Whose view that is.
    const vsp_clip_info *info() const;      // Null if there is no clip.
    double get_alpha(gd::Vector2 position) const;
    bool has_live_fill() const;
    bool has_normals() const;
    // For a canvas of the picture on show, with as much of what is wanted as that can have.
    Canvas::Form form_for(Executor::Alpha alpha, bool wants_mipmaps, bool wants_masks) const;

    bool is_premultiplied_ = false;
    bool is_cued_ = false; // The animation is on show, but has not been played.
    Sound sound_;

private:
    using NodePath = gd::Typed<GDEXTENSION_VARIANT_TYPE_NODE_PATH>;

    // A command that a layer passes on to its leader.
    template <auto Command>
    static constexpr auto led() {
        return led_as<Command>(Command);
    }
    template <auto Command, typename Result, typename... Arguments>
    static constexpr auto led_as(Result (Playback::*)(Arguments...)) -> Result (Playback::*)(Arguments...) {
        return &Playback::on_leader<Command, Result, Arguments...>;
    }
    template <auto Command, typename Result, typename... Arguments>
    Result on_leader(Arguments... arguments) {
        return (lead().*Command)(arguments...);
    }
    Playback &lead() {
        return leader_ ? *leader_ : *this;
    }

    static gd::Variant emit_keyed_events();

    void reopen();
    bool is_skin(const vsp_clip *clip) const;
    bool carry_over(vsp_player *old);
    void adopt_playhead();
    void join_leader(bool may_complain);
    void leave_leader();
    void part_from_leader();
    void dismiss_layers();
    void keep_pace();
    void release_driver();
    void on_driver_finished(const gd::Name &animation);
    void mark_changed();
    void handle(const vsp_event &event);
    void note_frame();
    void emit(const char *signal);
    void fail(const std::string &message);
    vsp_player_status status() const;
    int64_t start_ns(int frame) const;
    void move_to(int64_t time_ns);
    void move_to_frame(int64_t frame);
    void start(const gd::Name &name, double custom_speed, bool from_end);
    void *entry_tag() const;
    vsp_play_options options_for(const std::string &animation, bool should_fade) const;
    bool has_clip_for(const gd::Name &animation);
    bool enter(const gd::Name &animation, bool should_play);
    void name_animation(const gd::Name &animation);
    void apply_loops();
    void apply_speed();
    bool check_name(const char *kind, const gd::Strings &names, const std::string &name);
    void store_color(const std::string &mask, const gd::Variant &color);
    void recolor(const std::string &mask);
    void store_fill(const std::string &slot, const gd::Variant &texture, const std::string &text);
    bool watch(const gd::Variant &old, const gd::Variant &resource, const char *type);
    void refill();
    void restore_look();
    void apply_fills(bool is_new_frame);
    void note_subtitle();
    bool find_shape(vsp_shape_kind kind, const gd::Name &name, bool on_show, vsp_shape &shape) const;
    bool get_shape(vsp_shape_kind kind, const gd::Name &name, bool on_show, vsp_shape &shape);

    void play(const gd::Name &name, double custom_speed, bool from_end);
    void play_backwards(const gd::Name &name);
    void queue(const gd::Name &name);
    gd::Strings get_queue() const;
    void clear_queue();
    void pause();
    void stop();
    void seek(double seconds);
    void advance(double seconds);
    double get_time() const;
    double get_playing_speed() const;
    gd::Bytes save_state();
    bool restore_state(const gd::Bytes &given);
    void keep_ready(const gd::Name &name);
    bool wait_for_frame(double timeout_seconds);

    bool has_point(const gd::Name &name, bool on_show) const;
    gd::Vector2 get_point(const gd::Name &name, bool on_show);
    double get_point_rotation(const gd::Name &name, bool on_show);
    bool has_box(const gd::Name &name, bool on_show) const;
    gd::Rect2 get_box(const gd::Name &name, bool on_show);
    gd::Rect2 get_used_rect() const;
    double get_mask(const gd::Name &mask, gd::Vector2 position);

    void set_mask_color(const gd::Name &mask, gd::Color color);
    gd::Color get_mask_color(const gd::Name &mask) const;
    void set_slot_texture(const gd::Name &slot, const gd::Ref<Texture2D> &texture);
    gd::Ref<Texture2D> get_slot_texture(const gd::Name &slot) const;
    void set_slot_text(const gd::Name &slot, const std::string &text);
    std::string get_slot_text(const gd::Name &slot) const;
    void set_label_settings(const gd::Ref<LabelSettings> &settings);
    std::string get_subtitle(const std::string &language) const;
    void set_subtitle_language(const std::string &language);

    void set_clip(const gd::Ref<Clip> &clip);
    void set_layer_of(const NodePath &path);
    NodePath get_layer_of() const;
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
    static inline bool has_changes_ = false; // One of them `is_changed_`.
    std::list<Playback *>::iterator place_ = all_.end();

    gd::Ref<Clip> clip_;
    const Clip *resource_ = nullptr; // The same object.
    vsp_clip *opened_ = nullptr;     // What the player was made on, with a reference.
    vsp_player *player_ = nullptr;
    vsp_player *outgoing_ = nullptr; // The last skin's, whose picture stays until the new one has its own.
    gd::Name animation_ = whole_clip;
    std::string autoplay_;
    gd::Strings one_shots_, kept_ready_;
    double speed_scale_ = 1, custom_speed_ = 1, fade_seconds_ = 0;
    uintptr_t plays_ = 0;
    int announced_frame_ = 0, audio_track_ = -1;
    bool loops_ = true, syncs_to_audio_ = false, is_running_ = false, is_changed_ = false;
    int requeued_ = -1; // After a play that went on, how much of its queue has been asked for again.

    std::map<std::string, gd::Color> mask_colors_;
    std::map<std::string, Fill> fills_;
    gd::Ref<LabelSettings> label_settings_;
    std::string subtitle_language_, announced_subtitle_;
    bool has_run_ = false; // Until then, nobody may be listening.

    NodePath layer_of_;
    Playback *leader_ = nullptr;
    std::vector<Playback *> layers_;
    bool wants_leader_ = false, has_complained_ = false;

    Driver driver_;
    double pace_ = 1;
    int key_direction_ = 0; // Of the last change of `frame` since the animation was entered.
    gd::Strings keyed_events_;
};

template <typename T>
void Playback::bind(gd::Class<T> &type) {
    using P = Playback;
    const gd::Name current;
    type.property("clip", &P::set_clip, &P::clip_, nullptr, gd::hint_resource, Clip::class_name);
    type.group("Animation");
    type.property("animation", led<&P::set_animation>(), &P::animation_);
    type.property("frame", led<&P::set_frame>(), &P::get_frame);
    type.property("frame_progress", led<&P::set_frame_progress>(), &P::get_frame_progress, nullptr,
                  gd::no_hint, "", 0);
    type.property("playing", led<&P::set_playing>(), &P::is_playing, "is_playing", gd::no_hint, "",
                  gd::edited);
    type.property("autoplay", &P::set_autoplay, &P::autoplay_);
    type.property("speed_scale", &P::set_speed_scale, &P::speed_scale_);
    type.property("loop", &P::set_loop, &P::loops_, "has_loop");
    type.property("one_shots", &P::set_one_shots, &P::one_shots_);
    type.property("fade_time", &P::set_fade_time, &P::fade_seconds_, nullptr, gd::hint_range,
                  "0,2,0.01,or_greater,suffix:s");
    type.group("");
    type.property("premultiplied", &P::set_premultiplied, &P::is_premultiplied_, "is_premultiplied");
    type.property("subtitle_language", &P::set_subtitle_language, &P::subtitle_language_);
    type.property("slot_label_settings", &P::set_label_settings, &P::label_settings_, nullptr,
                  gd::hint_resource, LabelSettings::class_name);

    type.method("play", led<&P::play>(), {"name", "custom_speed", "from_end"}, {current, 1.0, false});
    type.method("play_backwards", led<&P::play_backwards>(), {"name"}, {current});
    type.method("queue", led<&P::queue>(), {"name"});
    type.method("get_queue", &P::get_queue);
    type.method("clear_queue", led<&P::clear_queue>());
    type.method("pause", led<&P::pause>());
    type.method("stop", led<&P::stop>());
    type.method("set_frame_and_progress", led<&P::set_frame_and_progress>(), {"frame", "progress"});
    type.method("seek", led<&P::seek>(), {"seconds"});
    type.method("advance", led<&P::advance>(), {"seconds"});
    type.method("save_state", &P::save_state);
    type.method("restore_state", led<&P::restore_state>(), {"state"});
    type.method("_release_driver", &P::on_driver_finished, {"animation"});
    type.method("get_time", &P::get_time);
    type.method("get_playing_speed", &P::get_playing_speed);
    type.method("keep_ready", led<&P::keep_ready>(), {"name"});
    type.method("wait_for_frame", &P::wait_for_frame, {"timeout"}, {5.0});

    type.method("has_point", &P::has_point, {"name", "on_show"}, {false});
    type.method("get_point", &P::get_point, {"name", "on_show"}, {false});
    type.method("get_point_rotation", &P::get_point_rotation, {"name", "on_show"}, {false});
    type.method("has_box", &P::has_box, {"name", "on_show"}, {false});
    type.method("get_box", &P::get_box, {"name", "on_show"}, {false});
    type.method("get_alpha", &P::get_alpha, {"position"});
    type.method("get_used_rect", &P::get_used_rect);
    type.method("get_mask", &P::get_mask, {"mask", "position"});

    type.method("set_mask_color", &P::set_mask_color, {"mask", "color"});
    type.method("get_mask_color", &P::get_mask_color, {"mask"});
    type.method("set_slot_texture", &P::set_slot_texture, {"slot", "texture"});
    type.method("get_slot_texture", &P::get_slot_texture, {"slot"});
    type.method("set_slot_text", &P::set_slot_text, {"slot", "text"});
    type.method("get_slot_text", &P::get_slot_text, {"slot"});
    type.method("_refill", &P::refill);
    type.method("get_subtitle", &P::get_subtitle, {"language"}, {""});

    for (const char *name :
         {"animation_changed", "animation_finished", "animation_looped", "clip_changed", "frame_changed"}) {
        type.signal(name);
    }
    type.signal("frame_event", {{gd::kind_of<gd::Name>, "name"}});
    type.signal("subtitle_changed", {{gd::kind_of<std::string>, "text"}});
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

template <typename T>
void Playback::bind_layers(gd::Class<T> &type) {
    type.property("layer_of", &Playback::set_layer_of, &Playback::get_layer_of);
}
