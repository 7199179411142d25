// Points, boxes and hit tests, in a node's local coordinates or a texture's pixels.
#include "playback.h"

#include <algorithm>
#include <cmath>

gd::Vector2 Playback::Placement::on_canvas(gd::Vector2 position) const {
    return {(position.x - origin.x) / scale.x, (position.y - origin.y) / scale.y};
}

gd::Vector2 Playback::Placement::of(float x, float y) const {
    return {origin.x + x * scale.x, origin.y + y * scale.y};
}

gd::Rect2 Playback::Placement::of(float x, float y, float width, float height) const {
    gd::Vector2 from = of(x, y);
    gd::Vector2 to = of(x + width, y + height);
    return {{std::min(from.x, to.x), std::min(from.y, to.y)},
            {std::abs(to.x - from.x), std::abs(to.y - from.y)}};
}

bool Playback::find_shape(vsp_shape_kind kind, const gd::Name &name, bool on_show, vsp_shape &shape) const {
    return vsp_player_get_shape(on_show ? shown_player() : player_, kind, name.c_str(),
                                on_show ? VSP_ON_SHOW : VSP_AT_PLAYHEAD, &shape);
}

// A shape may be absent from a frame, but a name that no frame has is a mistake.
bool Playback::get_shape(vsp_shape_kind kind, const gd::Name &name, bool on_show, vsp_shape &shape) {
    if (find_shape(kind, name, on_show, shape)) {
        return true;
    }
    check_name(kind == VSP_SHAPE_POINT ? "point" : "box", shape_names(opened_, kind), name);
    return false;
}

bool Playback::has_point(const gd::Name &name, bool on_show) const {
    vsp_shape point;
    return find_shape(VSP_SHAPE_POINT, name, on_show, point);
}

gd::Vector2 Playback::get_point(const gd::Name &name, bool on_show) {
    vsp_shape point;
    return get_shape(VSP_SHAPE_POINT, name, on_show, point) ? placement().of(point.x, point.y)
                                                            : gd::Vector2{};
}

double Playback::get_point_rotation(const gd::Name &name, bool on_show) {
    vsp_shape point;
    if (!get_shape(VSP_SHAPE_POINT, name, on_show, point)) {
        return 0;
    }
    gd::Vector2 scale = placement().scale;
    return std::atan2(scale.y * std::sin(point.rotation), scale.x * std::cos(point.rotation));
}

bool Playback::has_box(const gd::Name &name, bool on_show) const {
    vsp_shape box;
    return find_shape(VSP_SHAPE_BOX, name, on_show, box);
}

gd::Rect2 Playback::get_box(const gd::Name &name, bool on_show) {
    vsp_shape box;
    return get_shape(VSP_SHAPE_BOX, name, on_show, box) ? placement().of(box.x, box.y, box.width, box.height)
                                                        : gd::Rect2{};
}

gd::Rect2 Playback::get_used_rect() const {
    const vsp_rect &bounds = view().bounds;
    return placement().of(bounds.x, bounds.y, bounds.width, bounds.height);
}

double Playback::get_alpha(gd::Vector2 position) const {
    auto [x, y] = placement().on_canvas(position);
    return vsp_player_get_alpha(shown_player(), x, y) / 255.0;
}

double Playback::get_mask(const gd::Name &mask, gd::Vector2 position) {
    auto [x, y] = placement().on_canvas(position);
    check_name("mask", mask_names(opened_), mask);
    return vsp_player_get_mask(shown_player(), mask.c_str(), x, y) / 255.0;
}
