#include "portraits.h"

#include <algorithm>
#include <glad/gl.h>

namespace {

constexpr float side = 84;
constexpr float pitch = side + 8;
constexpr float list_left = 480;
constexpr float list_right = 800;
constexpr float list_top = 14;
constexpr float list_bottom = list_top + side;

} // namespace

bool Portraits::contains(ImVec2 point) {
    return point.x >= list_left && point.x < list_right && point.y >= list_top && point.y < list_bottom;
}

float Portraits::left_of(int number) const {
    return list_left - scrolled_ + pitch * number;
}

int Portraits::pick(const Battle &battle, ImVec2 point) const {
    for (int number = 0; contains(point) && number < static_cast<int>(battle.fighters().size()); number++) {
        if (point.x >= left_of(number) && point.x < left_of(number) + side) {
            return number;
        }
    }
    return -1;
}

void Portraits::scroll(const Battle &battle, float notches) {
    float overhang = pitch * (battle.fighters().size() - 1) + side - (list_right - list_left);
    scrolled_ = std::clamp(scrolled_ - 16 * notches, 0.0f, std::max(overhang, 0.0f));
}

void Portraits::draw(vsp_gl *gl, const Battle &battle, const Screen &screen) const {
    ImDrawList &frames = *ImGui::GetBackgroundDrawList();
    frames.PushClipRect(screen.to_window({list_left, 0}), screen.to_window({list_right, scene_height}));
    glEnable(GL_SCISSOR_TEST);
    const vsp_gl_camera still = Camera().for_batch();
    int number = 0;
    for (const Fighter &fighter : battle.fighters()) {
        float left = left_of(number++);
        screen.set_scissor({std::clamp(left, list_left, list_right), list_top},
                           {std::clamp(left + side, list_left, list_right), list_bottom});
        glClearColor(fighter.role().is_foe ? 0.3f : 0.1f, 0.12f, 0.22f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        fighter.draw_face(gl, {left + side / 2, list_top + side / 2});
        checked(vsp_gl_flush_with, gl, &still);
        frames.AddRect(screen.to_window({left, list_top}), screen.to_window({left + side, list_bottom}),
                       &fighter == &battle.selected() ? ImColor(255, 219, 115) : ImColor(150, 140, 180));
    }
    glDisable(GL_SCISSOR_TEST);
    frames.PopClipRect();
}
