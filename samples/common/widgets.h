// Small pieces of interface that the player and the game share.
#pragma once

#include <imgui.h>
#include <string>

constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing;

// Begins a see-through panel that fits its contents and lets the mouse through. `anchor` is the part of it,
// from 0 to 1, that lands on `position`. End it with ImGui::End.
inline void begin_overlay(const char *name, ImVec2 position, ImVec2 anchor, float opacity = 0.8f) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::Begin(name, nullptr, fixed_panel | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
}

// Begins a solid panel along an edge of the window. End it with ImGui::End.
inline void begin_bar(const char *name, ImVec2 position, ImVec2 size) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr, fixed_panel);
    ImGui::PopStyleVar();
}

inline void labelled_row(const char *label, const std::string &value, float column) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(column);
    ImGui::TextUnformatted(value.c_str());
}
