#include "faces.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace {

// The file of the font that is selected. If that is a collection, its first font stands for the rest.
std::string read_font(HDC context) {
    constexpr DWORD collection = 0x66637474; // "ttcf"
    for (DWORD table : {collection, DWORD{0}}) {
        DWORD size = GetFontData(context, table, 0, nullptr, 0);
        if (size != GDI_ERROR && size > 0) {
            std::string bytes(size, '\0');
            GetFontData(context, table, 0, bytes.data(), size);
            return bytes;
        }
    }
    return {};
}

} // namespace

std::vector<Face> find_faces(bool bold, std::set<ImWchar> missing) {
    std::vector<Face> faces;
    HDC context = CreateCompatibleDC(nullptr);
    for (const char *family :
         {"Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Segoe UI Symbol"}) {
        HFONT font =
            CreateFontA(16, 0, 0, 0, bold ? FW_BOLD : FW_NORMAL, FALSE, FALSE, FALSE, DEFAULT_CHARSET,
                        OUT_TT_ONLY_PRECIS, CLIP_DEFAULT_PRECIS, DEFAULT_QUALITY, FF_SWISS, family);
        HGDIOBJ previous = SelectObject(context, font);
        auto characters = take_covered(missing, [&](wchar_t character) {
            WORD glyph = 0xffff;
            GetGlyphIndicesW(context, &character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
            return glyph != 0xffff;
        });
        if (std::string bytes = characters.empty() ? "" : read_font(context); !bytes.empty()) {
            faces.push_back({std::move(bytes), 0, std::move(characters)});
        }
        SelectObject(context, previous);
        DeleteObject(font);
    }
    DeleteDC(context);
    return faces;
}
