// Plays the selected clip's sound. The device is opened when a clip first has any, and may be missing.
#pragma once

#include "session.h"

#include <SDL.h>

struct vsp_sound;

class Speaker {
public:
    Speaker() = default;
    Speaker(const Speaker &) = delete;
    Speaker &operator=(const Speaker &) = delete;
    ~Speaker();

    // Call before each update.
    void follow(Session &session);

private:
    bool has_device();
    void take(vsp_sound *sound);

    std::optional<SDL_AudioDeviceID> device_; // 0 if it would not open.
    vsp_sound *sound_ = nullptr;              // Changed under the device's lock.
    vsp_player *player_ = nullptr;            // With `leads_`, what that was made for.
    bool leads_ = false;
};

// The clip's track of that number or language. Throws, with a list, if there is none.
int find_track(const Pane &pane, const std::string &name);
