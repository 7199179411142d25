#include "overlay.h"

#include "common/text.h"
#include "common/widgets.h"

namespace {

void row(const char *label, const std::string &value) {
    labelled_row(label, value, 104);
}

void draw_clip(const Pane &pane) {
    const vsp_clip_info &info = pane.info();
    int frame = status_of(pane.player()).frame;
    ImGui::PushTextWrapPos(240);
    ImGui::TextUnformatted(pane.name().c_str());
    ImGui::PopTextWrapPos();
    ImGui::Separator();
    row("Frame", format("%d of %d", frame, info.frame_count));
    row("Time",
        format("%.2f of %.2f s", vsp_clip_get_frame_time(pane.clip(), frame) / 1e9, info.duration_ns / 1e9));
    row("Rate", info.rate_denominator ? format("%.4g fps", 1.0 * info.rate_numerator / info.rate_denominator)
                                      : "variable");
    row("Canvas", format("%d x %d", info.width, info.height));
    if (info.display_width != info.width || info.display_height != info.height) {
        row("Shown as", format("%d x %d", info.display_width, info.display_height));
    }
    row("Codec", format("%s, %s", info.codec == VSP_CODEC_VP8 ? "VP8" : "VP9",
                        info.has_light   ? "alpha, light"
                        : info.has_alpha ? "alpha"
                                         : "opaque"));
}

void draw_legend(const Pane &pane) {
    const vsp_clip_info &info = pane.info();
    auto entry = [](ImU32 color, const char *label, const std::string &value) {
        ImGui::PushStyleColor(ImGuiCol_TextDisabled, color);
        row(label, value);
        ImGui::PopStyleColor();
    };
    auto describe = [](vsp_rect area) {
        return format("%d x %d at %d, %d", area.width, area.height, area.x, area.y);
    };
    ImGui::Separator();
    entry(canvas_color, "Canvas", describe({0, 0, info.width, info.height}));
    entry(trim_color, "Stored", describe(info.trim));
    entry(bounds_color, "Bounds", describe(vsp_player_get_view(pane.player())->bounds));
    entry(pivot_color, "Pivot", format("%g, %g", info.pivot_x, info.pivot_y));
}

} // namespace

float Overlay::column_width() {
    return ImGui::GetIO().DisplaySize.x >= 800 ? 250 : 0;
}

void Overlay::draw(Session &session, const Stage &stage, float height) {
    Pane *pane = session.playable();
    if (column_width() > 0) {
        begin_bar("column", {ImGui::GetIO().DisplaySize.x - column_width(), 0}, {column_width(), height - 1});
    } else if (pane) {
        begin_overlay("overlay", {10, 10}, {0, 0});
    } else {
        return;
    }
    if (pane) {
        draw_clip(*pane);
    }
    if (pane && session.look.view == View::bounds) {
        draw_legend(*pane);
    }
    if (shows_measurements_) {
        draw_measurements(session.engine());
    }
    if (std::optional<ImVec2> point = stage.pointer(); point && pane) {
        row("Alpha", format("%d at %d, %d", vsp_player_get_alpha(pane->player(), point->x, point->y),
                            static_cast<int>(point->x), static_cast<int>(point->y)));
        for (int mask = 0; mask < pane->info().mask_count; mask++) {
            const char *name = pane->info().masks[mask];
            row("Mask", format("%d in %s", vsp_player_get_mask(pane->player(), name, point->x, point->y),
                               printable(name).c_str()));
        }
    }
    ImGui::End();
}

void Overlay::draw_measurements(vsp_engine *engine) {
    auto stats = vsp_sized<vsp_stats>();
    vsp_engine_get_stats(engine, &stats);
    if (ImGui::GetTime() - sample_seconds_ >= 0.5 && stats.decodes > sample_.decodes) {
        decode_ms_ = (stats.decode_ns - sample_.decode_ns) / 1e6 / (stats.decodes - sample_.decodes);
        sample_ = stats;
        sample_seconds_ = ImGui::GetTime();
    }
    int64_t bytes = stats.clip_bytes + stats.frame_bytes + stats.cache_bytes + stats.other_bytes;
    ImGui::Separator();
    row("Decode", format("%.2f ms a frame", decode_ms_));
    row("Memory", format("%.1f MB", bytes / 1e6));
    row("Late frames", std::to_string(stats.late_frames));
}
