#include "hud.h"

#include "common/text.h"
#include "common/widgets.h"

#include <algorithm>
#include <cmath>

namespace {

// Centred on `at`, with a dark rim.
void draw_bold_text(ImFont *font, float size, ImVec2 at, ImColor color, const std::string &text) {
    ImDrawList &list = *ImGui::GetBackgroundDrawList();
    ImVec2 extent = font->CalcTextSizeA(size, FLT_MAX, 0, text.c_str());
    ImVec2 corner(at.x - extent.x / 2, at.y - extent.y / 2);
    float rim = std::ceil(size / 20);
    for (ImVec2 offset : {ImVec2(-rim, -rim), ImVec2(rim, -rim), ImVec2(-rim, rim), ImVec2(rim, rim)}) {
        list.AddText(font, size, {corner.x + offset.x, corner.y + offset.y},
                     ImColor(0.1f, 0.04f, 0.16f, color.Value.w), text.c_str());
    }
    list.AddText(font, size, corner, color, text.c_str());
}

void draw_health(const Fighter &fighter, bool is_selected, const Camera &camera, const Screen &screen,
                 ImFont *heading) {
    ImDrawList &list = *ImGui::GetBackgroundDrawList();
    ImVec2 head = camera.to_screen(fighter.head());
    auto at = [&](float x, float y) { return screen.to_window({head.x + x, head.y + y}); };
    float opacity = fighter.opacity();
    float end = -48 + 96.0f * fighter.health() / Fighter::full_health;
    ImColor gold(1.0f, 0.86f, 0.45f, opacity);
    list.AddRectFilled(at(-51, -19), at(51, -5), ImColor(0.06f, 0.04f, 0.14f, opacity * 0.85f),
                       7 * screen.scale);
    if (fighter.health() > 0) {
        ImColor fill = fighter.role().is_foe ? ImColor(1.0f, 0.4f, 0.42f, opacity)
                                             : ImColor(0.42f, 0.9f, 0.55f, opacity);
        list.AddRectFilled(at(-48, -16), at(end, -8), fill, 4 * screen.scale);
    }
    draw_bold_text(heading, 18 * screen.scale, at(0, -32),
                   is_selected ? gold : ImColor(1.0f, 1.0f, 1.0f, opacity), fighter.role().name);
    if (is_selected) {
        list.AddTriangleFilled(at(-8, -56), at(8, -56), at(0, -45), gold);
    }
}

} // namespace

void draw_fighter_marks(const Battle &battle, const Screen &screen, ImFont *heading) {
    for (const Fighter &fighter : battle.fighters()) {
        draw_health(fighter, &fighter == &battle.selected(), battle.camera(), screen, heading);
    }
    for (const Battle::Damage &damage : battle.damages()) {
        float age = damage.age_seconds;
        ImVec2 at(damage.position.x - 92, damage.position.y + 50 - 80 * std::sqrt(age));
        draw_bold_text(heading, 36 * screen.scale, screen.to_window(battle.camera().to_screen(at)),
                       ImColor(1.0f, 0.9f, 0.4f, std::min(1.0f, (1 - age) * 3)),
                       format("-%d", damage.amount));
    }
}

void draw_pause_text(const Screen &screen, ImFont *heading) {
    draw_bold_text(heading, 56 * screen.scale, screen.to_window({scene_width / 2, 320}),
                   ImColor(1.0f, 0.86f, 0.45f), "Paused");
    draw_bold_text(heading, 20 * screen.scale, screen.to_window({scene_width / 2, 372}),
                   ImColor(1.0f, 1.0f, 1.0f), "P plays on, F5 saves, F9 loads");
}

void draw_keys(const Screen &screen) {
    const char *rows[][2] = {{"Click", "Pick a hero, or attack a foe"},
                             {"Space, Tab", "Attack, change hero"},
                             {"Wheel", "Zoom, or scroll the portraits"},
                             {"S", "Cast the firestorm"},
                             {"C, X", "Add 200 soldiers, clear them"},
                             {"P, F5, F9", "Pause, quick save, quick load"},
                             {"H, Esc", "Hide this, quit"}};
    begin_overlay("keys", screen.to_window({14, 14}), {0, 0}, 0.55f);
    for (const auto &[keys, action] : rows) {
        labelled_row(keys, action, 100);
    }
    ImGui::End();
}

void draw_counters(vsp_engine *engine, const vsp_gl *gl, int64_t draw_calls, const Screen &screen) {
    auto stats = vsp_sized<vsp_stats>();
    auto gl_stats = vsp_sized<vsp_gl_stats>();
    vsp_engine_get_stats(engine, &stats);
    vsp_gl_get_stats(gl, &gl_stats);
    auto megabytes = [](int64_t bytes) { return format("%.1f MB", bytes / 1e6); };
    constexpr float column = 104;
    begin_overlay("counters", screen.to_window({scene_width - 14, 14}), {1, 0}, 0.55f);
    labelled_row("Sprites", std::to_string(stats.players), column);
    labelled_row("Draw calls", std::to_string(draw_calls), column);
    labelled_row("Decoders", std::to_string(stats.decoders), column);
    labelled_row("Memory",
                 megabytes(stats.clip_bytes + stats.frame_bytes + stats.cache_bytes + stats.other_bytes),
                 column);
    labelled_row("Textures", megabytes(gl_stats.plane_bytes + gl_stats.target_bytes + gl_stats.cache_bytes),
                 column);
    labelled_row("Late frames", std::to_string(stats.late_frames), column);
    ImGui::End();
}
