// Health bars, damage numbers, the keys and the library's counters.
#pragma once

#include "battle.h"

// From the scene to the window, in which the scene is centred and keeps its shape.
struct Camera {
    explicit Camera(ImVec2 window);
    ImVec2 to_window(ImVec2 point) const;
    ImVec2 to_scene(ImVec2 point) const;

    float scale;
    ImVec2 corner;
};

void draw_fighter_marks(const Battle &battle, const Camera &camera, ImFont *heading);

void draw_keys(const Camera &camera);

// `draw_calls` are those of this frame's batch.
void draw_counters(vsp_engine *engine, const vsp_gl *gl, int64_t draw_calls, const Camera &camera);
