// VSpritePoint2D and VSpritePoint3D: nodes that keep to a point of the sprite that is their parent. They use
// only what a script could.
#include "host.h"
#include "module.h"

#include "gd/class.h"

#include <algorithm>

using gd::Variant;

namespace {

template <bool Is3D>
class Point : public gd::Object {
public:
    static constexpr const char *class_name = Is3D ? "VSpritePoint3D" : "VSpritePoint2D";
    static constexpr const char *parent_name = Is3D ? "Node3D" : "Node2D";

    static void bind() {
        gd::Class<Point> type;
        type.property("point", &Point::set_point, &Point::point_);
        type.property("follow_rotation", &Point::set_follow_rotation, &Point::turns_,
                      "is_following_rotation");
        type.method("_follow", &Point::follow, {"event"}, {gd::Name()});
        type.implement("_get_configuration_warnings", &Point::warnings);
    }

    void notified(int32_t what) {
        constexpr int entered = 10, exited = 11, internal_process = 25;
        if (what == entered || what == exited) {
            attach(what == entered);
        } else if (what == internal_process) {
            follow({});
        }
    }

    std::pair<gd::Hint, std::string> hint_for(const std::string &property) const {
        if (property != "point") {
            return {};
        }
        std::string choices;
        for (const std::string &name : point_names()) {
            choices += (choices.empty() ? "" : ",") + name;
        }
        return {gd::hint_suggestions, choices};
    }

private:
    static constexpr const char *sprite_class = Is3D ? "VSprite3D" : "VSprite2D";

    void attach(bool is_entering) {
        Variant parent = self().call("get_parent");
        sprite_ = {};
        if (parent.object_id() == 0 || !parent.call("is_class", sprite_class).as<bool>()) {
            return;
        }
        // A handler of an event may ask where the point is, and a hidden sprite does not draw.
        for (const char *signal : {"draw", "frame_changed", "frame_event"}) {
            parent.call(is_entering ? "connect" : "disconnect", signal, method_of(self(), "_follow"));
        }
        if (is_entering) {
            sprite_ = parent;
            follow({});
        }
    }

    void set_point(const gd::Name &name) {
        point_ = name;
        checked_clip_id_ = 0;
        follow({});
    }

    void set_follow_rotation(bool should_turn) {
        turns_ = should_turn;
        follow({});
    }

    gd::Strings point_names() const {
        Variant clip = sprite_.object_id() != 0 ? sprite_.call("get_clip") : Variant();
        return clip.object_id() != 0 ? clip.call("get_point_names").as<gd::Strings>() : gd::Strings{};
    }

    gd::Strings warnings() const {
        if (sprite_.object_id() == 0) {
            return {std::string("Make this node a child of a ") + sprite_class + "."};
        }
        gd::Strings names = point_names();
        if (std::count(names.begin(), names.end(), point_) == 0) {
            return {"Set Point to the name of one of the clip's points."};
        }
        return {};
    }

    // Once for each clip and name. In a game, the sprite reports a name that its clip lacks.
    void check_name() {
        uint64_t clip_id = sprite_.call("get_clip").object_id();
        if (std::exchange(checked_clip_id_, clip_id) == clip_id || clip_id == 0) {
            return;
        }
        if (host.is_editor) {
            self().call("update_configuration_warnings");
        } else {
            sprite_.call("get_point", point_);
        }
    }

    void follow(const gd::Name & /*event*/) {
        if (sprite_.object_id() == 0 || point_.empty()) {
            return;
        }
        check_name();
        // It keeps to the picture, which may be late, unless there is none.
        bool on_show = sprite_.call("get_used_rect").call("has_area").template as<bool>();
        bool is_there = sprite_.call("has_point", point_, on_show).template as<bool>();
        self().call("set_visible", is_there);
        if (is_there) {
            bool is_mirrored = sprite_.call("is_flipped_h").template as<bool>() !=
                               sprite_.call("is_flipped_v").template as<bool>();
            place(sprite_.call("get_point", point_, on_show).template as<gd::Vector2>(),
                  turns_ ? sprite_.call("get_point_rotation", point_, on_show).template as<float>() : 0,
                  turns_ && is_mirrored);
        }
    }

    void place(gd::Vector2 at, float angle, bool is_mirrored) {
        Variant node = self();
        if constexpr (Is3D) {
            constexpr float half_turn = 3.14159265F;
            node.call("set_identity");
            face_as_billboard();
            node.call("translate_object_local", gd::Vector3{at.x, at.y, 0});
            node.call("rotate_object_local", gd::Vector3{0, 0, 1}, angle);
            node.call("rotate_object_local", gd::Vector3{1, 0, 0}, is_mirrored ? half_turn : 0);
        } else {
            node.call("set_position", at);
            node.call("set_rotation", angle);
            node.call("set_scale", gd::Vector2{1, is_mirrored ? -1.0F : 1.0F});
        }
    }

    // A billboard turns only in its shader, and with no signal.
    void face_as_billboard() {
        constexpr int about_y = 2;
        Variant node = self();
        int mode = host.is_editor ? 0 : sprite_.call("get_billboard_mode").template as<int>();
        node.call("set_process_internal", mode != 0);
        Variant camera = mode != 0 ? node.call("get_viewport").call("get_camera_3d") : Variant();
        if (camera.object_id() != 0) {
            auto turn = camera.call("get_global_rotation").as<gd::Vector3>();
            node.call("set_global_rotation", mode == about_y ? gd::Vector3{0, turn.y, 0} : turn);
        }
    }

    Variant sprite_; // While it is in the tree under one.
    gd::Name point_;
    uint64_t checked_clip_id_ = 0;
    bool turns_ = true;
};

const Module point_2d_module(Point<false>::bind);
const Module point_3d_module(Point<true>::bind);

} // namespace
