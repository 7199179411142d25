#include "placing.h"

#include "common/text.h"
#include "common/widgets.h"
#include "encoder.h"

#include <cmath>
#include <filesystem>

namespace {

constexpr float panel_width = 250;

// The one that vsprite-encode reads for the source. If that is not known, it may be a folder named as the
// clip.
std::string settings_path(const Session &session, const Pane &pane) {
    namespace fs = std::filesystem;
    if (!session.settings_path.empty()) {
        return session.settings_path;
    }
    std::error_code ignored;
    bool is_compared = session.comparison && session.comparison->is_for(pane);
    fs::path source =
        is_compared ? fs::u8path(session.comparison->source()) : fs::u8path(pane.path()).replace_extension();
    if (fs::is_directory(source, ignored)) {
        return (source / "vsprite.toml").u8string();
    }
    fs::path own =
        fs::u8path(is_compared ? session.comparison->source() : pane.path()).replace_extension(".toml");
    return (fs::exists(own, ignored) ? own : source.parent_path() / "vsprite.toml").u8string();
}

void choose_name(Look &look, const Pane &pane) {
    std::array<char, 256> text = {};
    look.mark_name.copy(text.data(), text.size() - 1);
    ImGui::SetNextItemWidth(panel_width - 60);
    if (ImGui::InputTextWithHint("##name", "its name", text.data(), text.size())) {
        look.mark_name = text.data();
    }
    ImGui::SameLine();
    if (!ImGui::BeginCombo("##names", nullptr, ImGuiComboFlags_NoPreview)) {
        return;
    }
    std::set<std::string> names;
    if (look.placing == Placing::point) {
        for (const auto &named : pane.marks.points(pane.info())) {
            names.insert(named.first);
        }
    } else {
        for (const vsp_clip_event &event : pane.marks.events(pane.info())) {
            names.insert(event.name);
        }
    }
    for (const std::string &name : names) {
        if (ImGui::Selectable(printable_label(name).c_str())) {
            look.mark_name = name;
        }
    }
    ImGui::EndCombo();
}

void draw_point_buttons(Pane &pane, const std::string &name) {
    int frame = status_of(pane.player()).frame;
    if (ImGui::Button("Absent here") && !name.empty()) {
        pane.marks.set_key(pane.info(), name, frame, Marks::Key{true, {}, 0});
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(pane.marks.points(pane.info())[name].count(frame) == 0);
    if (ImGui::Button("Delete key")) {
        pane.marks.set_key(pane.info(), name, frame, std::nullopt);
    }
    ImGui::EndDisabled();
}

float to_half_pixel(float coordinate) {
    return std::round(coordinate * 2) / 2;
}

} // namespace

void draw_placing_panel(Session &session) {
    Look &look = session.look;
    Pane *pane = session.playable();
    if (!pane || look.placing == Placing::nothing) {
        return;
    }
    ImGui::SetNextWindowPos({10, 10});
    ImGui::SetNextWindowSize({panel_width, 0});
    ImGui::Begin("placing", nullptr, fixed_panel);
    const char *labels[] = {"Pivot", "Point", "Event"};
    const char *hints[] = {"Click the picture.", "Click to key this frame; drag to turn the point.",
                           "Click the picture to mark or unmark this frame."};
    for (int index = 0; index < IM_ARRAYSIZE(labels); index++) {
        if (ImGui::RadioButton(labels[index], look.placing == static_cast<Placing>(index + 1))) {
            look.placing = static_cast<Placing>(index + 1);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    if (look.placing != Placing::pivot) {
        choose_name(look, *pane);
    }
    bool lacks_name = look.placing != Placing::pivot && look.mark_name.empty();
    ImGui::TextWrapped("%s",
                       lacks_name ? "Give it a name first." : hints[static_cast<int>(look.placing) - 1]);
    if (look.placing == Placing::point) {
        draw_point_buttons(*pane, look.mark_name);
    }
    ImGui::Separator();
    ImGui::BeginDisabled(!pane->marks.is_changed());
    if (ImGui::Button("Save (S)")) {
        save_marks(session);
    }
    ImGui::SameLine();
    if (ImGui::Button("Revert")) {
        pane->marks = {};
    }
    ImGui::EndDisabled();
    ImGui::TextWrapped("To the clip, and %s", printable(settings_path(session, *pane)).c_str());
    ImGui::End();
}

void place_mark(Session &session, ImVec2 from, ImVec2 to, bool is_first, bool is_far) {
    const Look &look = session.look;
    Pane *pane = session.playable();
    const vsp_frame *shown = pane ? vsp_player_get_view(pane->player())->frame : nullptr;
    if (!shown || (look.placing != Placing::pivot && look.mark_name.empty())) {
        return;
    }
    if (is_first && session.is_playing()) {
        session.scrub(shown->index);
    }
    const vsp_clip_info &info = pane->info();
    int frame = status_of(pane->player()).frame;
    if (look.placing == Placing::pivot) {
        pane->marks.set_pivot({to_half_pixel(to.x), to_half_pixel(to.y)});
    } else if (look.placing == Placing::point) {
        float degrees = is_far ? std::round(std::atan2(to.y - from.y, to.x - from.x) / radians_per_degree)
                               : Marks::key_at(pane->marks.points(info)[look.mark_name], frame).degrees;
        pane->marks.set_key(info, look.mark_name, frame,
                            Marks::Key{false, {to_half_pixel(from.x), to_half_pixel(from.y)}, degrees});
    } else if (is_first) {
        pane->marks.toggle_event(info, look.mark_name, frame);
    }
}

void save_marks(Session &session) {
    Pane *pane = session.playable();
    if (!pane) {
        return;
    }
    std::vector<std::string> options = pane->marks.as_options(pane->info());
    if (options.empty()) {
        pane->marks = {};
        return;
    }
    options.insert(options.end(),
                   {"--quiet", "--edit=" + pane->path(), "--save-settings=" + settings_path(session, *pane)});
    try {
        if (!run_encoder(options)) {
            throw std::runtime_error("nothing was saved; vsprite-encode says why on standard error");
        }
        pane->marks = {};
        pane->reload(session.transport);
    } catch (const std::runtime_error &error) {
        pane->set_problem(error.what());
    }
}
