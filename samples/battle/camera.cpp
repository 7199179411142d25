#include "camera.h"

#include <algorithm>
#include <cmath>
#include <glad/gl.h>

namespace {

// GL counts pixels, and from the bottom.
void set_box(PFNGLVIEWPORTPROC set, ImVec2 top_left, ImVec2 bottom_right) {
    const ImGuiIO &io = ImGui::GetIO();
    auto pixels = [&](float length) {
        return static_cast<GLint>(std::lround(length * io.DisplayFramebufferScale.x));
    };
    set(pixels(top_left.x), pixels(io.DisplaySize.y - bottom_right.y), pixels(bottom_right.x - top_left.x),
        pixels(bottom_right.y - top_left.y));
}

} // namespace

ImVec2 Camera::to_screen(ImVec2 point) const {
    return {focus.x + (point.x - focus.x) * zoom, focus.y + (point.y - focus.y) * zoom};
}

vsp_gl_camera Camera::for_batch() const {
    auto camera = vsp_sized<vsp_gl_camera>();
    camera.width = scene_width;
    camera.height = scene_height;
    camera.has_matrix = true;
    camera.matrix[0] = camera.matrix[3] = zoom;
    camera.matrix[4] = to_screen({0, 0}).x;
    camera.matrix[5] = to_screen({0, 0}).y;
    return camera;
}

Screen::Screen(ImVec2 window)
    : scale(std::max(std::min(window.x / scene_width, window.y / scene_height), 0.01f)),
      corner(std::floor((window.x - scene_width * scale) / 2),
             std::floor((window.y - scene_height * scale) / 2)) {
}

ImVec2 Screen::to_window(ImVec2 point) const {
    return {corner.x + point.x * scale, corner.y + point.y * scale};
}

ImVec2 Screen::from_window(ImVec2 point) const {
    return {(point.x - corner.x) / scale, (point.y - corner.y) / scale};
}

void Screen::set_viewport() const {
    set_box(glViewport, corner, to_window({scene_width, scene_height}));
}

void Screen::set_scissor(ImVec2 top_left, ImVec2 bottom_right) const {
    set_box(glScissor, to_window(top_left), to_window(bottom_right));
}
