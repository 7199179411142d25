// What the nodes have in common: a playback that follows the tree, lies on its pivot, and has a speaker.
#pragma once

#include "canvas.h"
#include "playback.h"

class SpriteNode : public Playback {
public:
    // Godot's constants.
    enum Notification {
        postinitialize = 0,
        enter_tree = 10,
        exit_tree = 11,
        ready = 13,
        paused = 14,
        unpaused = 15
    };

    std::pair<gd::Hint, std::string> hint_for(const std::string &property) const;

protected:
    template <typename T>
    static void bind(gd::Class<T> &type);

    // `visibility_changed` is that notification's number, which differs between 2D and 3D.
    void follow_tree(int32_t what, int32_t visibility_changed);
    // Has the node draw itself before the frame ends. Its drawing starts with start_drawing().
    virtual void queue_redraw() = 0;
    void start_drawing();
    virtual bool is_outdated();
    virtual void drop_canvas();
    void invalidate() override;
    void close() override;
    // `centered` puts the clip's pivot on the node, and flips turn the picture about that.
    Placement placement() const override;
    gd::Rect2 get_rect() const;

    std::shared_ptr<Canvas> canvas_;
    Executor::Sprite drawn_sprite_ = {};
    bool flip_h_ = false, flip_v_ = false;

private:
    template <auto Member, typename Value>
    void set(Value value) {
        this->*Member = value;
        invalidate();
    }

    void update() override;
    void clip_opened() override;
    gd::Ref<AudioStream> take_audio_stream() override;
    gd::Strings warnings() const;
    void place_axis(float &origin, float &scale, float size, float display_size, float pivot,
                    bool flips) const;
    bool is_pixel_opaque(gd::Vector2 position) const;
    void add_speaker();
    void set_volume_db(double volume_db);
    void set_bus(const gd::Name &bus);

    gd::Vector2 offset_ = {0, 0};
    bool is_centered_ = true, is_in_tree_ = false, is_visible_ = false;
    uint64_t drawn_serial_ = 0;
    double seen_at_seconds_ = 0;

    uint64_t speaker_id_ = 0; // Of an AudioStreamPlayer among its internal children.
    gd::Name bus_ = "Master";
    double volume_db_ = 0;
    bool is_sound_taken_ = false;
};

template <typename T>
void SpriteNode::bind(gd::Class<T> &type) {
    using N = SpriteNode;
    Playback::bind(type);
    bind_layers(type);
    type.group("Offset");
    type.property("centered", &N::set<&N::is_centered_, bool>, &N::is_centered_, "is_centered");
    type.property("offset", &N::set<&N::offset_, gd::Vector2>, &N::offset_);
    type.property("flip_h", &N::set<&N::flip_h_, bool>, &N::flip_h_, "is_flipped_h");
    type.property("flip_v", &N::set<&N::flip_v_, bool>, &N::flip_v_, "is_flipped_v");
    bind_audio(type);
    type.property("volume_db", &N::set_volume_db, &N::volume_db_, nullptr, gd::hint_range,
                  "-80,24,0.01,suffix:dB");
    type.property("bus", &N::set_bus, &N::bus_);
    type.method("get_rect", &N::get_rect);
    type.method("is_pixel_opaque", &N::is_pixel_opaque, {"position"});
    type.implement("_get_configuration_warnings", &N::warnings);
}
