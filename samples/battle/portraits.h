// A list of the fighters' faces that scrolls. Each is the fighter's own player again, cut off by the scissor.
#pragma once

#include "battle.h"

class Portraits {
public:
    // Points are on the screen.
    static bool contains(ImVec2 point);
    // The number of the fighter at a point, or -1.
    int pick(const Battle &battle, ImVec2 point) const;
    void scroll(const Battle &battle, float notches);

    void draw(vsp_gl *gl, const Battle &battle, const Screen &screen) const;

private:
    float left_of(int number) const;

    float scrolled_ = 0;
};
