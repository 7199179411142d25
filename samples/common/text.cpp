#include "text.h"

#include <cstdarg>
#include <cstdio>
#include <fontconfig/fontconfig.h>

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
        FcChar32 character = 0;
        int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8 *>(&text[at]), &character, text.size() - at);
        bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0);
        result += length > 0 && !is_control ? text.substr(at, length) : "?";
        at += length > 0 ? length : 1;
    }
    return result;
}
