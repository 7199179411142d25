// VSprite2D: a node that plays a clip. It draws an ordinary texture, so materials, lights and filters just
// work.
#include "canvas.h"
#include "module.h"
#include "playback.h"
#include "surroundings.h"

#include <cmath>

using gd::Variant;

namespace {

// Godot's constants.
enum Notification {
    postinitialize = 0,
    enter_tree = 10,
    exit_tree = 11,
    ready = 13,
    paused = 14,
    unpaused = 15,
    drawing = 30,
    visibility_changed = 31
};
constexpr int internal_child = 1;

// A sprite that only blinks keeps its picture, and one that is gone for longer stops decoding.
constexpr double unseen_seconds = 1;

class Sprite : public Playback {
public:
    static constexpr const char *class_name = "VSprite2D";
    static constexpr const char *parent_name = "Node2D";

    static void bind() {
        gd::Class<Sprite> type;
        Playback::bind(type);
        bind_layers(type);
        type.group("Offset");
        type.property("centered", &Sprite::set<&Sprite::is_centered_, bool>, &Sprite::is_centered_,
                      "is_centered");
        type.property("offset", &Sprite::set<&Sprite::offset_, gd::Vector2>, &Sprite::offset_);
        type.property("flip_h", &Sprite::set<&Sprite::flip_h_, bool>, &Sprite::flip_h_, "is_flipped_h");
        type.property("flip_v", &Sprite::set<&Sprite::flip_v_, bool>, &Sprite::flip_v_, "is_flipped_v");
        bind_audio(type);
        type.property("volume_db", &Sprite::set_volume_db, &Sprite::volume_db_, nullptr, gd::hint_range,
                      "-80,24,0.01,suffix:dB");
        type.property("bus", &Sprite::set_bus, &Sprite::bus_);
        type.method("get_rect", &Sprite::get_rect);
        type.method("is_pixel_opaque", &Sprite::is_pixel_opaque, {"position"});
        type.implement("_get_configuration_warnings", &Sprite::warnings);
    }

    void notified(int32_t what) {
        if (what == postinitialize) { // Godot says nothing else when a material changes.
            self().call("connect", "property_list_changed", method_of(self(), "queue_redraw"));
        }
        if (what < enter_tree || what > visibility_changed) {
            return;
        }
        Lock lock;
        switch (what) {
        case enter_tree:
        case exit_tree:
            is_in_tree_ = what == enter_tree;
            [[fallthrough]];
        case paused:
        case unpaused:
        case visibility_changed:
            set_running(is_in_tree_ && self().call("can_process").as<bool>());
            is_visible_ = is_in_tree_ && self().call("is_visible_in_tree").as<bool>();
            seen_at_seconds_ = host.seconds;
            if (is_visible_) {
                set_hidden(false);
            }
            break;
        case ready:
            start_autoplay();
            break;
        case drawing:
            draw();
            break;
        default:
            break;
        }
    }

    std::pair<gd::Hint, std::string> hint_for(const std::string &property) const {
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

private:
    template <auto Member, typename Value>
    void set(Value value) {
        this->*Member = value;
        invalidate();
    }

    gd::Strings warnings() const {
        return info() ? gd::Strings{} : gd::Strings{"Set Clip to a .webm file, for this node to show it."};
    }

    void update() override {
        if (is_visible_) {
            if (view().serial != drawn_serial_ ||
                !(host.executor->sprite_of(shown_player()) == drawn_sprite_) ||
                surroundings_.have_changed(self())) {
                invalidate();
            }
        } else if (host.seconds - seen_at_seconds_ > unseen_seconds) {
            set_hidden(true);
            canvas_.reset();
        }
        if (is_in_tree_ && speaker_id_ == 0 && !is_sound_taken_ && info() && info()->audio_track_count > 0) {
            add_speaker();
        }
    }

    void invalidate() override {
        if (is_visible_) {
            self().call("queue_redraw");
        } else {
            seen_at_seconds_ = host.seconds;
        }
    }

    void clip_opened() override {
        if (host.is_editor) {
            call_later(id, "update_configuration_warnings");
        }
    }

    void close() override {
        canvas_.reset();
        Playback::close();
    }

    // `centered` puts the clip's pivot on the node, and flips turn the picture about that.
    Placement placement() const override {
        const vsp_clip_info *clip = info();
        Placement place;
        if (clip) {
            place_axis(place.origin.x, place.scale.x, clip->width, clip->display_width, clip->pivot_x,
                       flip_h_);
            place_axis(place.origin.y, place.scale.y, clip->height, clip->display_height, clip->pivot_y,
                       flip_v_);
        }
        place.origin = {place.origin.x + offset_.x, place.origin.y + offset_.y};
        return place;
    }

    void place_axis(float &origin, float &scale, float size, float display_size, float pivot,
                    bool flips) const {
        scale = (flips ? -display_size : display_size) / size;
        origin = is_centered_ ? -pivot * scale : flips ? display_size : 0;
    }

    gd::Rect2 get_rect() const {
        return info() ? placement().of(0, 0, info()->width, info()->height) : gd::Rect2{};
    }

    // By Sprite2D's threshold.
    bool is_pixel_opaque(gd::Vector2 position) const {
        return get_alpha(position) > 0.1;
    }

    // Godot's default material takes straight alpha, which cannot hold light, and shifts colours when it is
    // stretched.
    void choose_material(const Variant &item, bool blends) {
        if (!std::exchange(blends_, blends) && !blends) {
            return;
        }
        Variant own = self().call("get_material");
        host.server().call("canvas_item_set_material", item,
                           blends
                               ? host.executor->premultiplied_material(
                                     blends_linearly(self().call("get_viewport")), is_in_canvas_group(self()))
                           : own.object_id() != 0 ? own.call("get_rid").as<gd::Rid>()
                                                  : gd::Rid{});
    }

    // It draws a part of one of the renderer's pages, unless something needs the whole canvas.
    void draw() {
        present_changes();
        Variant node = self();
        Variant item = node.call("get_canvas_item");
        Variant viewport = node.call("get_viewport");
        drawn_serial_ = view().serial;
        drawn_sprite_ = host.executor->sprite_of(shown_player());
        surroundings_ = Surroundings(node);
        canvas_.reset();
        const vsp_frame *frame = view().frame;
        bool is_stretched =
            frame && (frame->stored_width != frame->trim.width || frame->stored_height != frame->trim.height);
        bool has_light = frame && frame->has_light;
        bool blends = !surroundings_.has_material && (has_light || (is_stretched && !shares_material(node)));
        choose_material(item, blends);
        if (!frame) {
            return;
        }

        Executor::Alpha on_page = has_light || is_stretched ? Canvas::premultiplied : Canvas::straight;
        Executor::Alpha alpha = blends ? Canvas::premultiplied : Canvas::straight;
        if (is_premultiplied_ && surroundings_.has_material) {
            alpha = blends_linearly(viewport) ? Canvas::linear_light : Canvas::premultiplied;
        }
        Executor::Sprite sprite = drawn_sprite_;
        if (alpha != on_page || surroundings_.needs_canvas || surroundings_.needs_mipmaps ||
            (is_stretched && surroundings_.is_nearest)) {
            canvas_ = Canvas::of(shown_player(), {alpha, surroundings_.needs_mipmaps});
            sprite = {canvas_->texture(), {}, {0, 0, info()->width, info()->height}};
        }
        if (sprite.texture.id == 0) {
            return;
        }

        gd::Rect2 rect = placement().of(sprite.quad.x, sprite.quad.y, sprite.quad.width, sprite.quad.height);
        if (viewport.call("is_snap_2d_transforms_to_pixel_enabled").as<bool>()) {
            gd::Vector2 corner = get_rect().position;
            rect.position.x += std::floor(corner.x + 0.5F) - corner.x;
            rect.position.y += std::floor(corner.y + 0.5F) - corner.y;
        }
        rect.size = {flip_h_ ? -rect.size.x : rect.size.x, flip_v_ ? -rect.size.y : rect.size.y};
        if (canvas_) {
            host.server().call("canvas_item_add_texture_rect", item, rect, sprite.texture);
        } else {
            host.server().call("canvas_item_add_texture_rect_region", item, rect, sprite.texture,
                               sprite.source, gd::Color{1, 1, 1, 1}, false, false);
        }
    }

    void add_speaker() {
        Variant speaker = Variant::singleton("ClassDB").call("instantiate", "AudioStreamPlayer");
        speaker_id_ = speaker.object_id();
        speaker.call("set_stream", sound_.make_stream());
        set_volume_db(volume_db_);
        set_bus(bus_);
        call_later(id, "add_child", {speaker, false, internal_child});
        call_later(speaker_id_, "play");
    }

    gd::Ref<AudioStream> take_audio_stream() override {
        is_sound_taken_ = true;
        call_later(speaker_id_, "stop");
        call_later(std::exchange(speaker_id_, 0), "queue_free");
        return Playback::take_audio_stream();
    }

    void set_volume_db(double volume_db) {
        volume_db_ = volume_db;
        call_later(speaker_id_, "set_volume_db", {volume_db});
    }

    void set_bus(const gd::Name &bus) {
        bus_ = bus;
        call_later(speaker_id_, "set_bus", {bus});
    }

    gd::Vector2 offset_ = {0, 0};
    bool is_centered_ = true, flip_h_ = false, flip_v_ = false;

    Surroundings surroundings_;
    std::shared_ptr<Canvas> canvas_;
    Executor::Sprite drawn_sprite_ = {};
    uint64_t drawn_serial_ = 0;
    double seen_at_seconds_ = 0;
    bool is_in_tree_ = false, is_visible_ = false, blends_ = false;

    uint64_t speaker_id_ = 0; // Of an AudioStreamPlayer among its internal children.
    gd::Name bus_ = "Master";
    double volume_db_ = 0;
    bool is_sound_taken_ = false;
};

const Module sprite_module(Sprite::bind);

} // namespace
