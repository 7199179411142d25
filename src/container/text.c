#include "container/text.h"

#include "base/numbers.h"

#include <string.h>

static void advance(vsp_bytes *text, size_t count) {
    text->data += count;
    text->size_bytes -= count;
}

static bool take(vsp_bytes *text, char character) {
    if (text->size_bytes == 0 || text->data[0] != (uint8_t)character) {
        return false;
    }
    advance(text, 1);
    return true;
}

static bool take_digit(vsp_bytes *text, int *digit) {
    if (text->size_bytes == 0 || text->data[0] < '0' || text->data[0] > '9') {
        return false;
    }
    *digit = text->data[0] - '0';
    advance(text, 1);
    return true;
}

static vsp_bytes before(vsp_bytes text, char character) {
    const uint8_t *found = text.size_bytes > 0 ? memchr(text.data, character, text.size_bytes) : NULL;
    return (vsp_bytes){text.data, found ? (size_t)(found - text.data) : text.size_bytes};
}

static bool is_space(uint8_t character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

vsp_bytes vsp_text_of(const char *string) {
    return (vsp_bytes){(const uint8_t *)string, strlen(string)};
}

vsp_bytes vsp_text_unpad(vsp_bytes value) {
    return before(value, '\0');
}

vsp_bytes vsp_text_trim(vsp_bytes text) {
    while (text.size_bytes > 0 && is_space(text.data[0])) {
        advance(&text, 1);
    }
    while (text.size_bytes > 0 && is_space(text.data[text.size_bytes - 1])) {
        text.size_bytes--;
    }
    return text;
}

bool vsp_text_equals(vsp_bytes text, const char *string) {
    return text.data && text.size_bytes == strlen(string) && memcmp(text.data, string, text.size_bytes) == 0;
}

vsp_bytes vsp_text_take_line(vsp_bytes *text) {
    vsp_bytes line = before(*text, '\n');
    advance(text, line.size_bytes);
    take(text, '\n');
    return vsp_text_trim(line);
}

bool vsp_text_take_separator(vsp_bytes *text, char separator) {
    if (separator != ' ') {
        return take(text, separator);
    }
    bool found = false;
    while (take(text, ' ') || take(text, '\t')) {
        found = true;
    }
    return found;
}

bool vsp_text_take_count(vsp_bytes *text, int32_t *count) {
    bool found = false;
    *count = 0;
    for (int digit; take_digit(text, &digit); found = true) {
        *count = (int32_t)VSP_MIN((int64_t)*count * 10 + digit, INT32_MAX);
    }
    return found;
}

bool vsp_text_take_decimal(vsp_bytes *text, double *number) {
    bool negative = take(text, '-');
    int32_t whole;
    bool found = vsp_text_take_count(text, &whole);
    double magnitude = whole;
    if (take(text, '.')) {
        double place = 1;
        for (int digit; take_digit(text, &digit); found = true) {
            place /= 10;
            magnitude += digit * place;
        }
    }
    *number = negative ? -magnitude : magnitude;
    return found;
}

/* The length of the UTF-8 character that starts `text`, or 0 if there is none. */
static size_t character_bytes(vsp_bytes text) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = text.data[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead >= 0xF8 || length > text.size_bytes) {
        return 0;
    }
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.data[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text.data[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= SMALLEST[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

size_t vsp_text_copy_valid(vsp_bytes text, char *out) {
    size_t written = 0;
    while (text.size_bytes > 0) {
        size_t length = character_bytes(text);
        vsp_bytes character = length > 0 ? (vsp_bytes){text.data, length} : vsp_text_of("\xef\xbf\xbd");
        if (out) {
            memcpy(out + written, character.data, character.size_bytes);
        }
        written += character.size_bytes;
        advance(&text, VSP_MAX(length, 1));
    }
    if (out) {
        out[written] = '\0';
    }
    return written + 1;
}

const char *vsp_text_printable(vsp_bytes text, char *out, size_t size_bytes) {
    size_t length = VSP_MIN(text.size_bytes, size_bytes - 1);
    for (size_t i = 0; i < length; i++) {
        out[i] = (char)(text.data[i] >= ' ' && text.data[i] <= '~' ? text.data[i] : '?');
    }
    out[length] = '\0';
    return out;
}
