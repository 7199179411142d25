#include "controls.h"

#include "common/text.h"
#include "common/widgets.h"
#include "subtitles.h"
#include "timeline.h"

namespace {

constexpr float one_row_width = 1160;

bool is_narrow() {
    return ImGui::GetIO().DisplaySize.x < one_row_width;
}

void explain(const char *tip) {
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", tip);
    }
}

bool button(const char *label, const char *tip, bool is_on = false, float width = 0) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    explain(tip);
    ImGui::SameLine();
    return is_pressed;
}

template <typename Choice>
bool choose(const char *tip, Choice &choice, const std::vector<const char *> &labels, float width) {
    int index = static_cast<int>(choice);
    ImGui::SetNextItemWidth(width);
    bool changed = ImGui::Combo(format("##%s", tip).c_str(), &index, labels.data(), labels.size());
    choice = static_cast<Choice>(index);
    explain(tip);
    ImGui::SameLine();
    return changed;
}

// Among names that come from a file.
bool choose_name(const char *tip, int &choice, std::vector<std::string> names) {
    std::vector<const char *> labels(names.size());
    for (size_t index = 0; index < names.size(); index++) {
        names[index] = printable_label(names[index]);
        labels[index] = names[index].c_str();
    }
    return choose(tip, choice, labels, 200);
}

void choose_speed(Session &session) {
    ImGui::SetNextItemWidth(76);
    if (ImGui::BeginCombo("##speed", format("%gx", session.transport.speed).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (double speed : speeds) {
            if (ImGui::Selectable(format("%gx", speed).c_str(), speed == session.transport.speed)) {
                session.transport.speed = speed;
                session.apply();
            }
        }
        ImGui::EndCombo();
    }
    explain("Speed ([ and ])");
    ImGui::SameLine();
}

void draw_transport(Session &session) {
    Transport &transport = session.transport;
    if (button(session.is_playing() ? "Pause###play" : "Play###play", "Play or pause (Space)", false, 62)) {
        session.toggle_pause();
    }
    for (ImGuiDir direction : {ImGuiDir_Left, ImGuiDir_Right}) {
        bool is_back = direction == ImGuiDir_Left;
        if (ImGui::ArrowButton(is_back ? "back" : "forward", direction)) {
            session.step(is_back ? -1 : 1);
        }
        explain(is_back ? "Previous frame (Left)" : "Next frame (Right)");
        ImGui::SameLine();
    }
    if (button("Reverse", "Play backwards (R)", transport.reverse)) {
        transport.reverse = !transport.reverse;
        session.apply();
    }
    if (choose("Loop mode (L); Auto follows the segment", transport.loop,
               {"Auto", "Ping-pong", "Once", "Loop"}, 108)) {
        session.apply();
    }
    choose_speed(session);
}

void draw_hearing(Session &session) {
    Hearing &hearing = session.hearing;
    hearing.is_muted ^= button("Mute", "Turn the sound off or on (M)", hearing.is_muted, 62);
    ImGui::SetNextItemWidth(130);
    ImGui::SliderInt("##volume", &hearing.percent, 0, 100, "%d%%", ImGuiSliderFlags_NoInput);
    explain("Volume (Page Up and Page Down)");
    ImGui::SameLine();
    std::vector<std::string> names(session.audible()->info().audio_track_count);
    for (size_t index = 0; index < names.size(); index++) {
        names[index] = session.audible()->describe_track(static_cast<int>(index));
    }
    if (int track = session.track(); choose_name("Sound track (T)", track, names)) {
        hearing.track = track;
    }
}

void choose_subtitles(Session &session) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Subtitles");
    ImGui::SameLine();
    std::vector<std::string> choices = subtitle_choices(*session.subtitled());
    int choice = subtitle_choice(*session.subtitled(), session.look.subtitles);
    if (choose_name("Subtitles (C)", choice, choices)) {
        session.look.subtitles = choices[choice];
    }
}

int count_masks(Session &session) {
    return session.playable() ? session.playable()->info().mask_count : 0;
}

void choose_mask(Session &session) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Masks");
    ImGui::SameLine();
    for (int mask = 0; mask < count_masks(session); mask++) {
        auto view = static_cast<View>(static_cast<int>(View::first_mask) + mask);
        std::string label =
            format("%s###mask%d", printable_label(session.playable()->info().masks[mask]).c_str(), mask);
        if (button(label.c_str(), format("View (%d)", static_cast<int>(view) + 1).c_str(),
                   session.look.view == view)) {
            session.look.view = session.look.view == view ? View::color : view;
        }
    }
}

void draw_look(Look &look, const Stage &stage) {
    const char *views[] = {"Colour", "Y", "Cb", "Cr", "A", "Bounds"};
    for (int index = 0; index < IM_ARRAYSIZE(views); index++) {
        if (button(views[index], format("View (%d)", index + 1).c_str(),
                   look.view == static_cast<View>(index))) {
            look.view = static_cast<View>(index);
        }
    }
    ImGui::SameLine(0, 20);
    std::vector<const char *> backgrounds = {"Checkerboard", "Black", "White", "Colour"};
    if (stage.has_background_image()) {
        backgrounds.push_back("Image");
    }
    choose("Background (B); drop an image on the window to use that", look.background, backgrounds, 134);
    if (ImGui::ColorEdit3("Background colour", &look.color.x,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel) ||
        ImGui::IsItemClicked()) {
        look.background = Background::color;
    }
    ImGui::SameLine();
    look.additive ^= button("Add", "Additive blending (A)", look.additive);
    ImGui::SameLine(0, 20);
    if (button(format("%.0f%%###zoom", stage.zoom() * 100).c_str(), "Zoom: click to fit (F)", false, 62)) {
        look.zoom = 0;
        look.pan = {};
    }
    if (button("Place", "Place the pivot, points and events (P)", look.placing != Placing::nothing)) {
        look.placing = look.placing == Placing::nothing ? Placing::point : Placing::nothing;
    }
    look.shows_overlay ^= button("Info", "The overlay, and the slots' test pictures (I)", look.shows_overlay);
    look.shows_help ^= button("Help", "The keys (H)", look.shows_help);
}

} // namespace

float controls_height(Session &session) {
    int rows = 1 + is_narrow() + (session.audible() || session.subtitled() || count_masks(session) > 0);
    return timeline_height + 2 * ImGui::GetStyle().WindowPadding.y +
           rows * ImGui::GetFrameHeightWithSpacing();
}

void draw_controls(Session &session, const Stage &stage) {
    ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_bar("controls", {0, window.y - controls_height(session)}, {window.x, controls_height(session)});
    draw_timeline(session);
    draw_transport(session);
    if (is_narrow()) {
        ImGui::NewLine();
    } else {
        ImGui::SameLine(0, 20);
    }
    draw_look(session.look, stage);
    ImGui::NewLine();
    if (session.audible()) {
        draw_hearing(session);
    }
    if (session.subtitled()) {
        choose_subtitles(session);
    }
    if (count_masks(session) > 0) {
        choose_mask(session);
    }
    ImGui::End();
}
