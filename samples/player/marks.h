// The pivot, points and events that the artist has placed on a clip, and not yet saved. Each question is
// answered from those, and else from the clip's own.
#pragma once

#include <imgui.h>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>
#include <vsprite/vsprite.h>

class Marks {
public:
    struct Key {
        bool absent = false;
        ImVec2 at;
        float degrees = 0;
    };
    using Track = std::map<int, Key>; // By frame.

    ImVec2 pivot(const vsp_clip_info &info) const;
    std::map<std::string, Track> points(const vsp_clip_info &info) const;
    // In the order of their frames. The names last until the next change.
    std::vector<vsp_clip_event> events(const vsp_clip_info &info) const;
    // The key that holds at a frame, which is absent if there is none.
    static Key key_at(const Track &track, int frame);

    void set_pivot(ImVec2 at);
    // With no key, it removes the one at that frame.
    void set_key(const vsp_clip_info &info, const std::string &name, int frame, std::optional<Key> key);
    void toggle_event(const vsp_clip_info &info, const std::string &name, int frame);

    bool is_changed() const {
        return pivot_ || !points_.empty() || !events_.empty();
    }
    // The changes, as options for vsprite-encode --edit.
    std::vector<std::string> as_options(const vsp_clip_info &info) const;

private:
    // A name that has been touched has all its keys or frames here.
    std::optional<ImVec2> pivot_;
    std::map<std::string, Track> points_;
    std::map<std::string, std::set<int>> events_;
};
