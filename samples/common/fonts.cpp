#include "fonts.h"

#include "faces.h"

#include <cstring>

void Fonts::require(const std::string &text) {
    ImFontGlyphRangesBuilder builder;
    ImVector<ImWchar> ranges;
    builder.AddText(text.c_str());
    builder.BuildRanges(&ranges);
    for (int at = 0; at + 1 < ranges.size(); at += 2) {
        for (unsigned character = ranges[at]; character <= ranges[at + 1]; character++) {
            is_stale_ |= character > '~' && required_.insert(static_cast<ImWchar>(character)).second;
        }
    }
}

bool Fonts::rebuild_if_needed() {
    if (!is_stale_) {
        return false;
    }
    is_stale_ = false;
    ImGui::GetIO().Fonts->Clear();
    ranges_.clear();
    add(false, 15, required_);
    heading_ = add(true, 34, {});
    return true;
}

ImFont *Fonts::add(bool bold, float size, std::set<ImWchar> missing) {
    for (ImWchar character = ' '; character <= '~'; character++) {
        missing.insert(character);
    }
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFont *font = nullptr;
    for (const Face &face : find_faces(bold, missing)) {
        std::vector<ImWchar> &ranges = ranges_.emplace_back();
        for (ImWchar character : face.characters) {
            ranges.insert(ranges.end(), 2, character);
        }
        ranges.push_back(0);
        ImFontConfig config;
        config.MergeMode = font != nullptr;
        config.FontNo = face.index;
        void *for_atlas = std::memcpy(IM_ALLOC(face.bytes.size()), face.bytes.data(), face.bytes.size());
        font = atlas->AddFontFromMemoryTTF(for_atlas, face.bytes.size(), size, &config, ranges.data());
    }
    return font ? font : atlas->AddFontDefault();
}
