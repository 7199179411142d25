// Onlookers. Each has a player of its own, and all of them share one clip's decoded frames.
#pragma once

#include "scene.h"

#include <vector>

class Crowd {
public:
    explicit Crowd(ClipHandle clip) : clip_(std::move(clip)) {
    }

    void add(int count);
    void clear() {
        critters_.clear();
    }
    int size() const {
        return static_cast<int>(critters_.size());
    }
    void draw(vsp_gl *gl) const;

private:
    struct Critter {
        PlayerHandle player;
        vsp_gl_placement placement;
    };

    ImVec2 find_seat();

    ClipHandle clip_;
    std::vector<Critter> critters_;
    Dice dice_;
};
