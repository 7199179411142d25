// Facts about the selected clip, and what playing costs.
#pragma once

#include "stage.h"

class Overlay {
public:
    // Without measurements, the same clip and frame always give the same picture.
    explicit Overlay(bool shows_measurements) : shows_measurements_(shows_measurements) {
    }

    void draw(Session &session, const Stage &stage);

private:
    void draw_measurements(vsp_engine *engine);

    bool shows_measurements_;
    // Decode time is averaged from this sample to the next, so that it can be read.
    vsp_stats sample_{};
    double sample_seconds_ = -1;
    double decode_ms_ = 0;
};
