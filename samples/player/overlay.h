// Facts about the selected clip, and what playing costs.
#pragma once

#include "stage.h"

class Overlay {
public:
    // Without measurements, the same clip and frame always give the same picture.
    explicit Overlay(bool shows_measurements) : shows_measurements_(shows_measurements) {
    }

    // Along the window's right edge, beside the panes; or over them in a window too narrow for that.
    void draw(Session &session, const Stage &stage, float height);

    // What it takes from the panes.
    static float column_width();

private:
    void draw_measurements(vsp_engine *engine);

    bool shows_measurements_;
    // Decode time is averaged from this sample to the next, so that it can be read.
    vsp_stats sample_{};
    double sample_seconds_ = -1;
    double decode_ms_ = 0;
};
