#include "fonts.h"

#include "handles.h"

#include <cstring>
#include <fontconfig/fontconfig.h>
#include <unistd.h>

namespace {

struct Face {
    const char *file = nullptr;
    int index = 0;
    FcCharSet *characters = nullptr;
};

// Its file is null unless Dear ImGui can draw it: that takes plain outlines in a TrueType or OpenType file.
Face describe(FcPattern *font) {
    Face face;
    FcChar8 *file = nullptr;
    FcBool has_color = FcFalse;
    FcBool has_outlines = FcFalse;
    FcChar8 *kind = nullptr;
    FcPatternGetBool(font, FC_COLOR, 0, &has_color);
    FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    FcPatternGetInteger(font, FC_INDEX, 0, &face.index);
    if (has_color || !has_outlines || FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetString(font, FC_FONTFORMAT, 0, &kind) != FcResultMatch ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &face.characters) != FcResultMatch) {
        return face;
    }
    const char *path = reinterpret_cast<const char *>(file);
    FcBool is_variable = FcFalse;
    FcPatternGetBool(font, FC_VARIABLE, 0, &is_variable);
    is_variable = is_variable || face.index > 0xffff; // The high bits name an instance.
    face.index &= 0xffff;
    bool is_truetype = FcStrCmp(kind, reinterpret_cast<const FcChar8 *>("TrueType")) == 0;
    bool is_opentype = FcStrCmp(kind, reinterpret_cast<const FcChar8 *>("CFF")) == 0 && !is_variable;
    if ((is_truetype || is_opentype) && !std::strstr(path, ".woff") && access(path, R_OK) == 0) {
        face.file = path;
    }
    return face;
}

Handle<FcFontSet, FcFontSetDestroy> fonts_by_preference(const char *name) {
    Handle<FcPattern, FcPatternDestroy> pattern(FcNameParse(reinterpret_cast<const FcChar8 *>(name)));
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result;
    return Handle<FcFontSet, FcFontSetDestroy>(FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result));
}

// Moves the characters that the face has out of `missing`, into a list of ranges.
std::vector<ImWchar> take_covered(const Face &face, std::set<ImWchar> &missing) {
    std::vector<ImWchar> ranges;
    for (auto character = missing.begin(); character != missing.end();) {
        if (FcCharSetHasChar(face.characters, *character)) {
            ranges.insert(ranges.end(), 2, *character);
            character = missing.erase(character);
        } else {
            ++character;
        }
    }
    return ranges;
}

} // namespace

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
    add("sans-serif", 15, required_);
    heading_ = add("sans-serif:bold", 34, {});
    return true;
}

ImFont *Fonts::add(const char *pattern, float size, std::set<ImWchar> missing) {
    for (ImWchar character = ' '; character <= '~'; character++) {
        missing.insert(character);
    }
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFont *font = nullptr;
    auto candidates = fonts_by_preference(pattern);
    for (int at = 0; candidates && at < candidates->nfont && !missing.empty(); at++) {
        Face face = describe(candidates->fonts[at]);
        std::vector<ImWchar> ranges = face.file ? take_covered(face, missing) : std::vector<ImWchar>();
        if (!ranges.empty()) {
            ranges.push_back(0);
            ImFontConfig config;
            config.MergeMode = font != nullptr;
            config.FontNo = face.index;
            font = atlas->AddFontFromFileTTF(face.file, size, &config, ranges_.emplace_back(ranges).data());
        }
    }
    return font ? font : atlas->AddFontDefault();
}
