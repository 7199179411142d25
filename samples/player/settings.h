// What the user has chosen, on the command line or in the window. It holds for every clip that is open.
#pragma once

#include <array>
#include <imgui.h>
#include <string>

constexpr const char *program_name = "vsprite-play";

enum class LoopMode {
    automatic, // As the segment says, or else for ever.
    ping_pong,
    once,
    loop
};

struct Transport {
    std::string segment; // Empty, or missing from a clip: the whole clip.
    LoopMode loop = LoopMode::automatic;
    double speed = 1;
    bool reverse = false;
    bool paused = false;
};

constexpr std::array<double, 9> speeds = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4, 8};

struct Hearing {
    bool is_muted = false;
    int percent = 100;
    int track = -1; // One that a clip lacks: its default.
};

enum class View {
    color,
    y,
    cb,
    cr,
    alpha,
    bounds,
    first_mask,
    second_mask
};

// Which mask a view shows, counted from 0; or less than 0.
constexpr int mask_of(View view) {
    return static_cast<int>(view) - static_cast<int>(View::first_mask);
}

enum class Background {
    checkerboard,
    black,
    white,
    color,
    image
};

enum class Placing {
    nothing,
    pivot,
    point,
    event
};

constexpr float radians_per_degree = 3.14159265f / 180;
constexpr float least_zoom = 1.0f / 64;
constexpr float most_zoom = 64;
constexpr int most_gain = 64;

constexpr const char *no_subtitles = "none";

struct Look {
    View view = View::color;
    Background background = Background::checkerboard;
    ImVec4 color = ImColor(60, 140, 90);
    float zoom = 0; // 0: shrink to fit.
    ImVec2 pan;     // Of the canvas's centre from the pane's, in the window's pixels.
    bool additive = false;
    float wipe = 0.5f; // Of a comparison, as a share of the pane's width.
    int gain = 8;      // Its difference is multiplied by this.
    Placing placing = Placing::nothing;
    std::string mark_name; // Of the point or event that is being placed.
    std::string subtitles; // As vsp_player_get_subtitle takes it, or `no_subtitles`.
    bool shows_interface = true;
    bool shows_overlay = true;
    bool shows_help = false;
};
