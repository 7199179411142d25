// The battlefield's units, and helpers for placing sprites in it.
#pragma once

#include "common/handles.h"

#include <imgui.h>
#include <random>
#include <vector>

constexpr float scene_width = 1280;
constexpr float scene_height = 720;

// A hit-stop holds the fight alone, and the pause menu holds all but itself.
enum Clock {
    fight_clock,
    crowd_clock,
    menu_clock
};

using SavedPlayer = std::vector<uint8_t>;

inline SavedPlayer save_player(const PlayerHandle &player) {
    SavedPlayer bytes(vsp_player_save(player.get(), nullptr, 0));
    vsp_player_save(player.get(), bytes.data(), bytes.size());
    return bytes;
}

inline void restore_player(const PlayerHandle &player, const SavedPlayer &bytes) {
    checked(vsp_player_restore, player.get(), bytes.data(), bytes.size());
}

// Sprites lower on the screen are nearer, so y is the depth.
inline vsp_gl_placement placed_at(ImVec2 position, float scale, ImVec4 tint = {1, 1, 1, 1}) {
    auto placement = vsp_sized<vsp_gl_placement>();
    placement.x = position.x;
    placement.y = placement.depth = position.y;
    placement.scale_x = placement.scale_y = scale;
    placement.has_scale = placement.has_tint = true;
    placement.tint[0] = tint.x;
    placement.tint[1] = tint.y;
    placement.tint[2] = tint.z;
    placement.tint[3] = tint.w;
    return placement;
}

inline vsp_play_options looping() {
    auto options = vsp_sized<vsp_play_options>();
    options.loops = VSP_FOREVER;
    return options;
}

// The same numbers on every run and every platform, so that a scripted moment is too.
class Dice {
public:
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(generator_() % 4096) / 4096;
    }

private:
    std::mt19937 generator_{7};
};
