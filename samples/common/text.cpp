#include "text.h"

#include <cstdarg>
#include <cstdio>

namespace {

// The length of the UTF-8 character that starts the text, or 0 if there is none.
int decode(const char *text, char32_t &character) {
    auto lead = static_cast<unsigned char>(text[0]);
    int length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    character = length == 1 ? lead : lead & 0x7f >> length;
    for (int at = 1; at < length; at++) {
        if ((text[at] & 0xc0) != 0x80) {
            return 0;
        }
        character = character << 6 | (text[at] & 0x3f);
    }
    bool is_overlong = character < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0U);
    return is_overlong ? 0 : length;
}

} // namespace

std::string format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = std::vsnprintf(nullptr, 0, pattern, arguments);
    va_end(arguments);
    std::string text(length > 0 ? length : 0, '\0');
    va_start(arguments, pattern);
    std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
    va_end(arguments);
    return text;
}

std::string printable(const std::string &text) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        char32_t character = 0;
        int length = decode(&text[at], character);
        bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0);
        result += length > 0 && !is_control ? text.substr(at, length) : "?";
        at += length > 0 ? length : 1;
    }
    return result;
}

std::string printable_label(const std::string &text) {
    std::string label = printable(text);
    for (size_t at = 0; (at = label.find("##", at)) != std::string::npos;) {
        label.insert(at + 1, " ");
    }
    return label;
}
