// From the battlefield to the screen, and from the screen to the window.
#pragma once

#include "scene.h"

// Enlarges the battlefield about a point of it, which bares no edge.
struct Camera {
    ImVec2 to_screen(ImVec2 point) const;
    vsp_gl_camera for_batch() const;

    ImVec2 focus = {scene_width / 2, scene_height / 2};
    float zoom = 1;
};

// The screen has the battlefield's size. It is centred in the window, and keeps its shape.
struct Screen {
    explicit Screen(ImVec2 window);
    ImVec2 to_window(ImVec2 point) const;
    ImVec2 from_window(ImVec2 point) const;

    void set_viewport() const;
    void set_scissor(ImVec2 top_left, ImVec2 bottom_right) const;

    float scale;
    ImVec2 corner;
};
