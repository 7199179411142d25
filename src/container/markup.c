/* ffmpeg writes WebVTT without escaping it, and SRT has no escapes. So only what is known as markup is taken
 * for it, and "a < b" or "<Enter>" stays text. */
#include "container/markup.h"

#include "base/buffer.h"
#include "container/text.h"

enum {
    SCRIPT_FIELDS = 8,
    LONGEST_ENTITY_BYTES = 12,
    LAST_CODE = 0x10FFFF,
    REPLACEMENT_CODE = 0xFFFD,
    NO_BREAK_SPACE = 0xA0
};

typedef struct writer {
    uint8_t *out;
    size_t size_bytes;
    bool is_hidden; /* In a ruby annotation or a drawing, which plain text has no place for. */
} writer;

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

static uint8_t lower_case(uint8_t byte) {
    return byte >= 'A' && byte <= 'Z' ? (uint8_t)(byte - 'A' + 'a') : byte;
}

static vsp_bytes after(vsp_bytes text, size_t count) {
    return (vsp_bytes){text.data + count, text.size_bytes - count};
}

static void trim_end(writer *write, const char *blanks) {
    while (write->size_bytes > 0 && strchr(blanks, write->out[write->size_bytes - 1])) {
        write->size_bytes--;
    }
}

static void put_byte(writer *write, uint8_t byte) {
    if (write->is_hidden) {
        return;
    }
    byte = byte == '\r' ? '\n' : byte == '\t' ? ' ' : byte;
    if (byte == '\n') {
        trim_end(write, " ");
    }
    bool starts_line = write->size_bytes == 0 || write->out[write->size_bytes - 1] == '\n';
    if (byte == '\n' || byte == ' ' ? !starts_line : byte > ' ' && byte != 0x7F) {
        write->out[write->size_bytes++] = byte;
    }
}

static void put_code(writer *write, uint32_t code) {
    static const uint8_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    put_byte(write, (uint8_t)(LEADS[followers] | code >> 6 * followers));
    while (followers-- > 0) {
        put_byte(write, (uint8_t)(0x80 | (code >> 6 * followers & 0x3F)));
    }
}

/* What lies between the first byte and `closer`. It has no data if the first byte comes again before that,
 * so that no byte is searched twice. */
static vsp_bytes enclosed(vsp_bytes text, uint8_t closer) {
    for (size_t at = 1; at < text.size_bytes && text.data[at] != text.data[0]; at++) {
        if (text.data[at] == closer) {
            return (vsp_bytes){text.data + 1, at - 1};
        }
    }
    return (vsp_bytes){0};
}

/* Classes may follow the name, and after some names an annotation. */
static bool is_tag(vsp_bytes tag, const char *name, bool is_annotated) {
    size_t at = 0;
    while (name[at] && at < tag.size_bytes && lower_case(tag.data[at]) == (uint8_t)name[at]) {
        at++;
    }
    return !name[at] &&
           (at == tag.size_bytes || tag.data[at] == '.' || (is_annotated && tag.data[at] == ' '));
}

static bool is_timestamp(vsp_bytes tag) {
    int32_t number;
    int colons = 0;
    while (vsp_text_take_count(&tag, &number) && vsp_text_take_separator(&tag, ':')) {
        colons++;
    }
    return colons > 0 && vsp_text_take_separator(&tag, '.') && vsp_text_take_count(&tag, &number) &&
           tag.size_bytes == 0;
}

static bool read_tag(writer *write, vsp_bytes tag) {
    bool closes = vsp_text_take_separator(&tag, '/');
    if (is_tag(tag, "rt", false) || is_tag(tag, "ruby", false)) {
        write->is_hidden = !closes && is_tag(tag, "rt", false);
        return true;
    }
    if (vsp_text_equals(tag, "br") || vsp_text_equals(tag, "br/") || vsp_text_equals(tag, "br /")) {
        put_byte(write, '\n');
        return true;
    }
    return is_tag(tag, "b", false) || is_tag(tag, "i", false) || is_tag(tag, "u", false) ||
           is_tag(tag, "s", false) || is_tag(tag, "c", false) || is_tag(tag, "v", true) ||
           is_tag(tag, "lang", true) || is_tag(tag, "font", true) || is_timestamp(tag);
}

/* Such as \an8, which SRT files have taken from ASS. \p1 begins a drawing, and \p0 ends it. */
static bool read_overrides(writer *write, vsp_bytes codes, bool is_script) {
    for (size_t at = 0; is_script && at + 2 < codes.size_bytes; at++) {
        if (codes.data[at] == '\\' && codes.data[at + 1] == 'p' && is_digit(codes.data[at + 2])) {
            write->is_hidden = codes.data[at + 2] != '0';
        }
    }
    return codes.size_bytes > 0 && codes.data[0] == '\\';
}

static bool read_numbered_entity(writer *write, vsp_bytes digits) {
    uint32_t base = vsp_text_take_separator(&digits, 'x') || vsp_text_take_separator(&digits, 'X') ? 16 : 10;
    uint32_t code = 0;
    for (size_t at = 0; at < digits.size_bytes; at++) {
        uint8_t byte = lower_case(digits.data[at]);
        uint32_t digit = is_digit(byte) ? byte - (uint32_t)'0'
                         : byte >= 'a'  ? byte - (uint32_t)'a' + 10
                                        : base;
        if (digit >= base) {
            return false;
        }
        code = VSP_MIN(code * base + digit, LAST_CODE + 1);
    }
    if (digits.size_bytes > 0) {
        put_code(write, code > LAST_CODE || (code >= 0xD800 && code <= 0xDFFF) ? REPLACEMENT_CODE : code);
    }
    return digits.size_bytes > 0;
}

static bool read_entity(writer *write, vsp_bytes name) {
    static const struct {
        const char *name;
        uint32_t code;
    } ENTITIES[] = {{"amp", '&'},   {"lt", '<'},     {"gt", '>'},     {"quot", '"'},
                    {"apos", '\''}, {"lrm", 0x200E}, {"rlm", 0x200F}, {"nbsp", NO_BREAK_SPACE}};
    for (int at = 0; at < VSP_COUNT_OF(ENTITIES); at++) {
        if (vsp_text_equals(name, ENTITIES[at].name)) {
            put_code(write, ENTITIES[at].code);
            return true;
        }
    }
    return name.size_bytes <= LONGEST_ENTITY_BYTES && vsp_text_take_separator(&name, '#') &&
           read_numbered_entity(write, name);
}

static size_t read_escape(writer *write, vsp_bytes text) {
    uint8_t letter = text.size_bytes > 1 ? text.data[1] : 0;
    if (!letter || !strchr("Nnh{}", letter)) {
        return 0;
    }
    put_code(write, letter == 'h' ? NO_BREAK_SPACE : letter == 'N' ? '\n' : letter == 'n' ? ' ' : letter);
    return 2;
}

/* Returns the size of the markup that starts `text`, or 0 if that is text. */
static size_t read_markup(writer *write, vsp_bytes text, bool is_script) {
    uint8_t opener = text.data[0];
    if (is_script && opener == '\\') {
        return read_escape(write, text);
    }
    if (opener != '{' && (is_script || (opener != '<' && opener != '&'))) {
        return 0;
    }
    vsp_bytes inside = enclosed(text, opener == '{' ? '}' : opener == '<' ? '>' : ';');
    bool is_markup = inside.data && (opener == '{'   ? read_overrides(write, inside, is_script)
                                     : opener == '<' ? read_tag(write, inside)
                                                     : read_entity(write, inside));
    return is_markup ? inside.size_bytes + 2 : 0;
}

static vsp_bytes text_of_block(vsp_bytes block, vsp_cue_syntax syntax) {
    int fields = syntax == VSP_CUE_SCRIPT ? SCRIPT_FIELDS : syntax == VSP_CUE_WEBM ? 2 : 0;
    for (; fields > 0 && block.size_bytes > 0; block = after(block, 1)) {
        fields -= block.data[0] == (syntax == VSP_CUE_SCRIPT ? ',' : '\n');
    }
    return block;
}

size_t vsp_markup_to_plain(vsp_bytes block, vsp_cue_syntax syntax, uint8_t *out) {
    writer write = {0};
    write.out = out;
    for (vsp_bytes text = text_of_block(block, syntax); text.size_bytes > 0;) {
        size_t markup_bytes = read_markup(&write, text, syntax == VSP_CUE_SCRIPT);
        if (markup_bytes == 0) {
            put_byte(&write, text.data[0]);
        }
        text = after(text, VSP_MAX(markup_bytes, 1));
    }
    trim_end(&write, " \n");
    return write.size_bytes;
}
