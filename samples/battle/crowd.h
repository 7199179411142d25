// Two teams of soldiers, who look on. Each has a player of its own, and all share one clip's decoded frames.
#pragma once

#include "scene.h"

#include <vector>

class Crowd {
public:
    explicit Crowd(ClipHandle clip) : clip_(std::move(clip)) {
    }

    void add(int count);
    void clear() {
        soldiers_.clear();
    }
    int size() const {
        return static_cast<int>(soldiers_.size());
    }
    std::vector<SavedPlayer> save() const;
    // Those who have come or gone since stay so.
    void load(const std::vector<SavedPlayer> &saved);
    void draw(vsp_gl *gl) const;

private:
    struct Soldier {
        PlayerHandle player;
        vsp_gl_placement placement;
    };

    ImVec2 find_seat();

    ClipHandle clip_;
    std::vector<Soldier> soldiers_;
    Dice dice_;
};
