#include "marks.h"

#include "common/text.h"
#include "settings.h"

#include <algorithm>

ImVec2 Marks::pivot(const vsp_clip_info &info) const {
    return pivot_.value_or(ImVec2(info.pivot_x, info.pivot_y));
}

std::map<std::string, Marks::Track> Marks::points(const vsp_clip_info &info) const {
    std::map<std::string, Track> all = points_;
    for (int index = 0; index < info.shape_count; index++) {
        const vsp_shape &key = info.shapes[index];
        if (key.kind == VSP_SHAPE_POINT && points_.count(key.name) == 0) {
            all[key.name][key.frame] = {key.absent != 0, {key.x, key.y}, key.rotation / radians_per_degree};
        }
    }
    return all;
}

std::vector<vsp_clip_event> Marks::events(const vsp_clip_info &info) const {
    std::vector<vsp_clip_event> all;
    std::copy_if(info.events, info.events + info.event_count, std::back_inserter(all),
                 [&](const vsp_clip_event &event) { return events_.count(event.name) == 0; });
    for (const auto &[name, frames] : events_) {
        for (int frame : frames) {
            all.push_back({name.c_str(), frame});
        }
    }
    std::stable_sort(all.begin(), all.end(), [](const auto &a, const auto &b) { return a.frame < b.frame; });
    return all;
}

Marks::Key Marks::key_at(const Track &track, int frame) {
    auto after = track.upper_bound(frame);
    return after == track.begin() ? Key{true, {}, 0} : std::prev(after)->second;
}

void Marks::set_pivot(ImVec2 at) {
    pivot_ = at;
}

void Marks::set_key(const vsp_clip_info &info, const std::string &name, int frame, std::optional<Key> key) {
    Track track = points(info)[name];
    if (key) {
        track[frame] = *key;
    } else if (track.erase(frame) == 0) {
        return;
    }
    points_[name] = track;
}

void Marks::toggle_event(const vsp_clip_info &info, const std::string &name, int frame) {
    std::set<int> frames;
    for (const vsp_clip_event &event : events(info)) {
        if (name == event.name) {
            frames.insert(event.frame);
        }
    }
    if (frames.erase(frame) == 0) {
        frames.insert(frame);
    }
    events_[name] = frames;
}

std::vector<std::string> Marks::as_options(const vsp_clip_info &info) const {
    std::vector<std::string> options;
    if (pivot_) {
        options.push_back(format("--pivot=%.2f,%.2f", pivot_->x, pivot_->y));
    }
    std::map<std::string, Track> own_points = Marks().points(info);
    for (const auto &[name, track] : points_) {
        if (track.empty() && own_points.count(name) > 0) {
            options.push_back("--remove-point=" + name);
        }
        for (const auto &[frame, key] : track) {
            std::string place =
                key.absent ? "none" : format("%.4f,%.4f,%.3f", key.at.x, key.at.y, key.degrees);
            options.push_back(format("--point=%s@%d=%s", name.c_str(), frame, place.c_str()));
        }
    }
    for (const auto &named : events_) {
        auto is_namesake = [&](const vsp_clip_event &event) { return named.first == event.name; };
        if (named.second.empty() && std::any_of(info.events, info.events + info.event_count, is_namesake)) {
            options.push_back("--remove-event=" + named.first);
        }
        for (int frame : named.second) {
            options.push_back(format("--event=%s=%d", named.first.c_str(), frame));
        }
    }
    return options;
}
