#include "timeline.h"

#include "common/text.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr float segments_height = 20;
constexpr float ruler_top = 24;
constexpr ImU32 event_color = IM_COL32(255, 204, 84, 255);

// Frames have equal widths, whatever their durations, so that each can be reached.
struct Track {
    ImVec2 corner;
    float width;
    int frame_count;

    ImVec2 at(float frame, float down) const {
        return {std::floor(corner.x + frame * width / frame_count), corner.y + down};
    }
    int frame_under_mouse() const {
        float part = std::clamp((ImGui::GetMousePos().x - corner.x) / width, 0.0f, 1.0f);
        return std::min(static_cast<int>(part * frame_count), frame_count - 1);
    }
};

void draw_label(ImVec2 at, float right, ImU32 color, const std::string &text) {
    ImVec4 clip(at.x, at.y, right, at.y + ImGui::GetFontSize());
    if (right > at.x + 8) {
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, color, text.c_str(), nullptr, 0, &clip);
    }
}

// A click plays the segment alone, and another the whole clip again.
void draw_segments(Session &session, const vsp_clip_info &info, const Track &track) {
    ImGui::SetCursorScreenPos(track.corner);
    bool is_clicked = ImGui::InvisibleButton("segments", {track.width, segments_height});
    const vsp_segment *pointed = nullptr;
    for (int index = 0; index < info.segment_count; index++) {
        const vsp_segment &segment = info.segments[index];
        ImVec2 min = track.at(segment.first_frame, 0);
        ImVec2 max = track.at(segment.first_frame + segment.frame_count, segments_height);
        if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(min, max)) {
            pointed = &segment;
        }
        float brightness = session.transport.segment == segment.name ? 0.75f : 0.42f;
        ImColor fill = ImColor::HSV(std::fmod(0.6f + index * 0.27f, 1.0f), 0.55f, brightness);
        ImGui::GetWindowDrawList()->AddRectFilled(min, {max.x - 1, max.y}, fill, 3);
        draw_label({min.x + 6, min.y + 2}, max.x - 3, IM_COL32_WHITE, printable(segment.name));
    }
    if (info.segment_count == 0) {
        draw_label(track.at(0, 2), track.corner.x + track.width, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                   "No segments");
    }
    if (pointed) {
        std::string loops = pointed->loops == VSP_FOREVER ? ", loops forever"
                            : pointed->loops > 1          ? format(", plays %d times", pointed->loops)
                            : pointed->loops == 1         ? ", plays once"
                                                          : "";
        ImGui::SetTooltip("%s: frames %d to %d%s", printable(pointed->name).c_str(), pointed->first_frame,
                          pointed->first_frame + pointed->frame_count - 1, loops.c_str());
        if (is_clicked) {
            session.transport.segment = session.transport.segment == pointed->name ? "" : pointed->name;
            session.apply();
        }
    }
}

// 1, 2, 5, 10, 20 and so on: the first that is at least `spacing` wide.
int tick_interval(const Track &track, float spacing) {
    for (int decade = 1;; decade *= 10) {
        for (int interval : {decade, decade * 2, decade * 5}) {
            if (interval * track.width >= spacing * track.frame_count || interval > track.frame_count) {
                return interval;
            }
        }
    }
}

void draw_ruler(const Track &track, const vsp_player_status &status) {
    ImDrawList &list = *ImGui::GetWindowDrawList();
    ImVec2 end = track.at(track.frame_count, timeline_height);
    list.AddRectFilled(track.at(0, ruler_top), end, IM_COL32(18, 19, 24, 255), 3);
    list.AddRectFilled(track.at(status.first_frame, ruler_top),
                       track.at(status.first_frame + status.frame_count, timeline_height),
                       IM_COL32(44, 48, 59, 255), 3);
    ImVec2 head = track.at(status.frame, ruler_top);
    ImVec2 head_end = track.at(status.frame + 1, timeline_height);
    list.AddRectFilled(head, {std::max(head_end.x, head.x + 3), head_end.y}, IM_COL32(58, 112, 200, 255), 2);

    for (int frame = 0, step = tick_interval(track, 7); frame < track.frame_count; frame += step) {
        list.AddLine(track.at(frame, ruler_top), track.at(frame, ruler_top + 3),
                     IM_COL32(110, 116, 134, 255));
    }
    for (int frame = 0, step = tick_interval(track, 64); frame < track.frame_count; frame += step) {
        ImVec2 at = track.at(frame, ruler_top + 4);
        draw_label({at.x + 2, at.y}, end.x, IM_COL32(170, 175, 190, 255), std::to_string(frame));
    }
}

void draw_events(const std::vector<vsp_clip_event> &events, const Track &track) {
    float last_x = -1;
    for (size_t index = 0; index < events.size(); index++) {
        ImVec2 at = track.at(events[index].frame + 0.5f, timeline_height - 10);
        if (at.x != last_x) {
            ImGui::GetWindowDrawList()->AddNgonFilled(at, 5, event_color, 4);
        }
        last_x = at.x;
        float next = index + 1 < events.size() ? events[index + 1].frame : track.frame_count;
        draw_label({at.x + 8, at.y - 8}, track.at(next, 0).x - 2, event_color, printable(events[index].name));
    }
}

void take_scrubbing(Session &session, const std::vector<vsp_clip_event> &events, const Track &track) {
    ImGui::SetCursorScreenPos(track.at(0, ruler_top));
    ImGui::InvisibleButton("ruler", {track.width, timeline_height - ruler_top});
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        session.scrub(track.frame_under_mouse());
    } else if (ImGui::IsItemHovered()) {
        int frame = track.frame_under_mouse();
        std::string tip = format("Frame %d", frame);
        for (size_t index = 0; index < events.size(); index++) {
            tip += events[index].frame == frame ? "\n" + printable(events[index].name) : "";
        }
        ImGui::SetTooltip("%s", tip.c_str());
    }
}

} // namespace

void draw_timeline(Session &session) {
    Pane *pane = session.playable();
    if (!pane) {
        ImGui::Dummy({1, timeline_height});
        return;
    }
    Track track = {ImGui::GetCursorScreenPos(), std::max(ImGui::GetContentRegionAvail().x, 1.0f),
                   pane->info().frame_count};
    draw_segments(session, pane->info(), track);
    std::vector<vsp_clip_event> events = pane->marks.events(pane->info());
    take_scrubbing(session, events, track);
    draw_ruler(track, status_of(pane->player()));
    draw_events(events, track);
}
