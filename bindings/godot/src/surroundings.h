// What a canvas item's material, filter and ancestors ask of the texture that it draws.
#pragma once

#include "gd/variant.h"

class Surroundings {
public:
    Surroundings() = default;
    explicit Surroundings(const gd::Variant &node);

    // In a way for which Godot does not redraw the node.
    bool have_changed(const gd::Variant &node) const;

    bool has_material = false, needs_canvas = false, needs_mipmaps = false, is_nearest = false;

private:
    bool uses_parents_material_ = false, has_mipmap_filter_ = false;
};

// Whether more than the node's own picture is drawn with its material.
bool shares_material(const gd::Variant &node);
bool is_in_canvas_group(const gd::Variant &node);
