// The pause menu. Its sprites follow a clock of their own, so they move while the battle stands still.
#pragma once

#include "scene.h"

class PauseMenu {
public:
    explicit PauseMenu(vsp_clip *mascot);

    void draw(vsp_gl *gl, const vsp_player *backdrop) const;

private:
    PlayerHandle mascot_;
};
