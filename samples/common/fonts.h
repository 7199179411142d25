// The interface's fonts: the system's sans-serif, with characters that it lacks taken from other fonts.
#pragma once

#include <imgui.h>
#include <list>
#include <set>
#include <string>
#include <vector>

class Fonts {
public:
    // Makes sure that `text` can be drawn from the next frame on, if any installed font allows it.
    void require(const std::string &text);

    // Between frames. Returns whether the atlas changed.
    bool rebuild_if_needed();

    // A large bold face with only ASCII.
    ImFont *heading() const {
        return heading_;
    }

private:
    ImFont *add(bool bold, float size, std::set<ImWchar> missing);

    std::set<ImWchar> required_;
    std::list<std::vector<ImWchar>> ranges_; // The atlas points into these.
    ImFont *heading_ = nullptr;
    bool is_stale_ = true;
};
