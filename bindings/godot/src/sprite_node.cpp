#include "sprite_node.h"

using gd::Variant;

void SpriteNode::follow_tree(int32_t what, int32_t visibility_changed) {
    if (what == ready) {
        Lock lock;
        start_autoplay();
    } else if (what == enter_tree || what == exit_tree || what == paused || what == unpaused ||
               what == visibility_changed) {
        Lock lock;
        is_in_tree_ = what == enter_tree || (is_in_tree_ && what != exit_tree);
        set_running(is_in_tree_ && self().call("can_process").as<bool>());
        is_visible_ = is_in_tree_ && self().call("is_visible_in_tree").as<bool>();
        seen_at_seconds_ = host.seconds;
        if (is_visible_) {
            set_hidden(false);
            queue_redraw();
        }
    }
}

std::pair<gd::Hint, std::string> SpriteNode::hint_for(const std::string &property) const {
    if (property != "bus") {
        return Playback::hint_for(property);
    }
    Variant server = Variant::singleton("AudioServer");
    std::string names;
    for (int i = 0; i < server.call("get_bus_count").as<int>(); i++) {
        names += (i ? "," : "") + server.call("get_bus_name", i).as<std::string>();
    }
    return {gd::hint_enum, names};
}

gd::Strings SpriteNode::warnings() const {
    return info() ? gd::Strings{} : gd::Strings{"Set Clip to a .webm file, for this node to show it."};
}

void SpriteNode::start_drawing() {
    present_changes();
    drawn_serial_ = view().serial;
    drawn_sprite_ = host.executor->sprite_of(shown_player());
    canvas_.reset();
}

bool SpriteNode::is_outdated() {
    return view().serial != drawn_serial_ || !(host.executor->sprite_of(shown_player()) == drawn_sprite_);
}

void SpriteNode::drop_canvas() {
    canvas_.reset();
}

void SpriteNode::update() {
    // A sprite that only blinks keeps its picture, and one that is gone for longer stops decoding.
    constexpr double unseen_seconds = 1;
    if (is_visible_) {
        if (is_outdated()) {
            queue_redraw();
        }
    } else if (host.seconds - seen_at_seconds_ > unseen_seconds) {
        set_hidden(true);
        drop_canvas();
    }
    if (is_in_tree_ && speaker_id_ == 0 && !is_sound_taken_ && info() && info()->audio_track_count > 0) {
        add_speaker();
    }
}

void SpriteNode::invalidate() {
    if (is_visible_) {
        queue_redraw();
    } else {
        seen_at_seconds_ = host.seconds;
    }
}

void SpriteNode::clip_opened() {
    if (host.is_editor) {
        call_later(id, "update_configuration_warnings");
    }
}

void SpriteNode::close() {
    drop_canvas();
    Playback::close();
}

Playback::Placement SpriteNode::placement() const {
    const vsp_clip_info *clip = info();
    Placement place;
    if (clip) {
        place_axis(place.origin.x, place.scale.x, clip->width, clip->display_width, clip->pivot_x, flip_h_);
        place_axis(place.origin.y, place.scale.y, clip->height, clip->display_height, clip->pivot_y, flip_v_);
    }
    place.origin = {place.origin.x + offset_.x, place.origin.y + offset_.y};
    return place;
}

void SpriteNode::place_axis(float &origin, float &scale, float size, float display_size, float pivot,
                            bool flips) const {
    scale = (flips ? -display_size : display_size) / size;
    origin = is_centered_ ? -pivot * scale : flips ? display_size : 0;
}

gd::Rect2 SpriteNode::get_rect() const {
    return info() ? placement().of(0, 0, info()->width, info()->height) : gd::Rect2{};
}

// By Sprite2D's threshold.
bool SpriteNode::is_pixel_opaque(gd::Vector2 position) const {
    return get_alpha(position) > 0.1;
}

void SpriteNode::add_speaker() {
    constexpr int as_internal_child = 1;
    Variant speaker = Variant::singleton("ClassDB").call("instantiate", "AudioStreamPlayer");
    constexpr int playback_type_stream = 1; // The web's default plays only sounds that are whole in memory.
    speaker.call("set_playback_type", playback_type_stream);
    speaker_id_ = speaker.object_id();
    speaker.call("set_stream", sound_.make_stream());
    set_volume_db(volume_db_);
    set_bus(bus_);
    call_later(id, "add_child", {speaker, false, as_internal_child});
    call_later(speaker_id_, "play");
}

gd::Ref<AudioStream> SpriteNode::take_audio_stream() {
    is_sound_taken_ = true;
    call_later(speaker_id_, "stop");
    call_later(std::exchange(speaker_id_, 0), "queue_free");
    return Playback::take_audio_stream();
}

void SpriteNode::set_volume_db(double volume_db) {
    volume_db_ = volume_db;
    call_later(speaker_id_, "set_volume_db", {volume_db});
}

void SpriteNode::set_bus(const gd::Name &bus) {
    bus_ = bus;
    call_later(speaker_id_, "set_bus", {bus});
}
