#include "faces.h"

#include "handles.h"

#include <cstring>
#include <fontconfig/fontconfig.h>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace {

struct Candidate {
    const char *file = nullptr;
    int index = 0;
    FcCharSet *characters = nullptr;
};

// Its file is null unless Dear ImGui can draw it: that takes plain outlines in a TrueType or OpenType file.
Candidate describe(FcPattern *font) {
    Candidate candidate;
    FcChar8 *file = nullptr;
    FcBool has_color = FcFalse;
    FcBool has_outlines = FcFalse;
    FcChar8 *kind = nullptr;
    FcPatternGetBool(font, FC_COLOR, 0, &has_color);
    FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    FcPatternGetInteger(font, FC_INDEX, 0, &candidate.index);
    if (has_color || !has_outlines || FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetString(font, FC_FONTFORMAT, 0, &kind) != FcResultMatch ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &candidate.characters) != FcResultMatch) {
        return candidate;
    }
    const char *path = reinterpret_cast<const char *>(file);
    FcBool is_variable = FcFalse;
    FcPatternGetBool(font, FC_VARIABLE, 0, &is_variable);
    is_variable = is_variable || candidate.index > 0xffff; // The high bits name an instance.
    candidate.index &= 0xffff;
    bool is_truetype = FcStrCmp(kind, reinterpret_cast<const FcChar8 *>("TrueType")) == 0;
    bool is_opentype = FcStrCmp(kind, reinterpret_cast<const FcChar8 *>("CFF")) == 0 && !is_variable;
    if ((is_truetype || is_opentype) && !std::strstr(path, ".woff") && access(path, R_OK) == 0) {
        candidate.file = path;
    }
    return candidate;
}

Handle<FcFontSet, FcFontSetDestroy> fonts_by_preference(const char *name) {
    Handle<FcPattern, FcPatternDestroy> pattern(FcNameParse(reinterpret_cast<const FcChar8 *>(name)));
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result;
    return Handle<FcFontSet, FcFontSetDestroy>(FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result));
}

} // namespace

std::vector<Face> find_faces(bool bold, std::set<ImWchar> missing) {
    std::vector<Face> faces;
    auto fonts = fonts_by_preference(bold ? "sans-serif:bold" : "sans-serif");
    for (int at = 0; fonts && at < fonts->nfont && !missing.empty(); at++) {
        Candidate font = describe(fonts->fonts[at]);
        auto characters = take_covered(missing, [&](ImWchar character) {
            return font.file && FcCharSetHasChar(font.characters, character);
        });
        if (!characters.empty()) {
            std::ostringstream bytes;
            bytes << std::ifstream(font.file, std::ios::binary).rdbuf();
            faces.push_back({bytes.str(), font.index, std::move(characters)});
        }
    }
    return faces;
}
