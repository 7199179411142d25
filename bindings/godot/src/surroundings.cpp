#include "surroundings.h"

#include <algorithm>
#include <cmath>

using gd::Variant;

namespace {

// CanvasItem's.
enum Filter {
    parents_filter,
    nearest,
    linear,
    nearest_with_mipmaps,
    linear_with_mipmaps,
    nearest_anisotropic
};

// Above this, a filter would take under a tenth from the first smaller level.
constexpr double least_scale_without_mipmaps = 0.93;

// Null at the top of its canvas.
Variant parent_item(const Variant &node) {
    Variant parent = node.call("is_set_as_top_level").as<bool>() ? Variant() : node.call("get_parent");
    return parent.object_id() != 0 && parent.call("is_class", "CanvasItem").as<bool>() ? parent : Variant();
}

int filter_of(const Variant &node) {
    for (Variant item = node; item.object_id() != 0; item = parent_item(item)) {
        if (int filter = item.call("get_texture_filter").as<int>(); filter != parents_filter) {
            return filter;
        }
    }
    const Filter by_viewports_number[] = {nearest, linear, linear_with_mipmaps, nearest_with_mipmaps};
    auto number = node.call("get_viewport").call("get_default_canvas_item_texture_filter").as<size_t>();
    return number < std::size(by_viewports_number) ? by_viewports_number[number] : linear;
}

bool is_shrunk(const Variant &node) {
    auto own = node.call("get_global_transform").call("get_scale").as<gd::Vector2>();
    auto view = node.call("get_viewport_transform").call("get_scale").as<gd::Vector2>();
    return std::min(std::abs(own.x * view.x), std::abs(own.y * view.y)) < least_scale_without_mipmaps;
}

} // namespace

Surroundings::Surroundings(const Variant &node)
    : uses_parents_material_(node.call("get_use_parent_material").as<bool>()) {
    Variant material = node.call("get_material");
    has_material = uses_parents_material_ || material.object_id() != 0;
    // A CanvasItemMaterial only blends.
    needs_canvas = uses_parents_material_ ||
                   (has_material && !material.call("is_class", "CanvasItemMaterial").as<bool>());
    int filter = filter_of(node);
    is_nearest = filter == nearest || filter == nearest_with_mipmaps || filter == nearest_anisotropic;
    has_mipmap_filter_ = filter >= nearest_with_mipmaps;
    needs_mipmaps = has_mipmap_filter_ && is_shrunk(node);
}

bool Surroundings::have_changed(const Variant &node) const {
    return node.call("get_use_parent_material").as<bool>() != uses_parents_material_ ||
           (has_mipmap_filter_ && is_shrunk(node) != needs_mipmaps);
}

bool shares_material(const Variant &node) {
    Variant children = node.call("get_children");
    for (int i = children.call("size").as<int>(); i-- > 0;) {
        if (children.call("get", i).call("get", "use_parent_material").as<bool>()) {
            return true;
        }
    }
    return node.call("has_method", "_draw").as<bool>() || node.call("has_connections", "draw").as<bool>() ||
           node.call("get_clip_children_mode").as<int>() != 0;
}

bool is_in_canvas_group(const Variant &node) {
    Variant above = parent_item(node);
    while (above.object_id() != 0 && !above.call("is_class", "CanvasGroup").as<bool>()) {
        above = parent_item(above);
    }
    return above.object_id() != 0;
}
