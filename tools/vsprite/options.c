#include "options.h"

#include "frame_list.h"
#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char help_text[] =
    "Usage: vsprite info CLIP [--json]\n"
    "       vsprite export CLIP --raw planes|rgba|audio|mask:NAME -o FILE|-\n"
    "       vsprite export CLIP --png FOLDER\n"
    "       vsprite export CLIP --sheet FILE.png [--columns N]\n"
    "\n"
    "Describes a VP8 or VP9 WebM clip, or writes its frames or sound. Frames count from 0.\n"
    "\n"
    "info:\n"
    "  --json                  print one JSON object\n"
    "\n"
    "export:\n"
    "  --raw planes            Y, Cb, Cr and, if the clip has alpha, A, as decoded\n"
    "  --raw rgba              the whole canvas, premultiplied, top row first\n"
    "  --raw mask:NAME         a mask over the whole canvas, a byte for each pixel\n"
    "  --raw audio             the frames' sound, as interleaved 32-bit floats\n"
    "  --track N|LANGUAGE      its track, such as 1 or ja; by default the clip's own choice\n"
    "  -o, --output FILE       where --raw writes; - is standard output\n"
    "  --png FOLDER            a PNG for each frame, with straight alpha\n"
    "  --sheet FILE.png        the frames in a grid, with straight alpha\n"
    "  --columns N             the grid's columns; by default as many as its rows\n"
    "  --frames LIST           these frames in this order, such as 7,0,3 or 10-19\n"
    "  --segment NAME          the frames of this segment\n"
    "  --slot NAME=FILE.png    put a picture into a slot; once for each slot\n"
    "  --backend NAME          the compositor: cpu (the default), gl, gles3, gles2 or sdl-gpu\n"
    "\n"
    "Both:\n"
    "  --stream                read the clip as it is needed, as a game that streams does\n"
    "  --strict                refuse a clip that would play with a warning\n"
    "  --snap-alpha LEVELS     snap alpha this near to clear or solid; 4 clears haze\n"
    "  --max-file-bytes N      limits on what a clip may hold: by default 512 MiB,\n"
    "  --max-dimension N         8192 pixels a side,\n"
    "  --max-frames N            250000 frames,\n"
    "  --max-nesting N           16 levels of elements,\n"
    "  --max-metadata-bytes N    and 1 MiB of tags and chapters\n"
    "  -h, --help              print this\n"
    "  --version               print the version\n"
    "\n"
    "Exit status: 0 done, 1 bad input or failure, 2 wrong usage.\n";

/* One of the four pointers is set, but that a choice may have `text` too. */
typedef struct option {
    const char *name, *short_name;
    command only_for;
    bool *flag;
    const char *
        *text; /* With `most`, a list that takes so many. For a choice, what follows its word's colon. */
    int64_t *number;
    int *choice;
    int64_t least, most; /* For a choice, `least` is the value of the first word. */
    const char *words;   /* The choices, between bars. */
} option;

static const char *const command_names[] = {"", "info", "export"};

static bool parse_number(const option *wanted, const char *text) {
    char *end = NULL;
    errno = 0;
    *wanted->number = strtoll(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || *wanted->number < wanted->least ||
        *wanted->number > wanted->most) {
        return FAIL("%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", wanted->name,
                    wanted->least, wanted->most, text);
    }
    return true;
}

static bool is_word(const char *word, const char *text, size_t length) {
    return word && strlen(word) == length && strncmp(word, text, length) == 0;
}

static bool parse_choice(const option *wanted, const char *text) {
    *wanted->choice = (int)wanted->least;
    for (const char *word = wanted->words; *word; ++*wanted->choice) {
        size_t length = strcspn(word, "|");
        size_t prefix = strcspn(word, ":") + 1;
        if (prefix < length && strncmp(text, word, prefix) == 0 && text[prefix]) {
            *wanted->text = text + prefix;
            return true;
        }
        if (is_word(text, word, length)) {
            return true;
        }
        word += length + (word[length] == '|');
    }
    return FAIL("%s takes %s, not \"%s\"", wanted->name, wanted->words, text);
}

static bool set_option(const option *wanted, const char *value) {
    if (wanted->flag) {
        *wanted->flag = true;
        return !value || FAIL("%s takes no value", wanted->name);
    }
    if (!value || !*value) {
        return FAIL("%s needs a value", wanted->name);
    }
    if (wanted->number || wanted->choice) {
        return wanted->number ? parse_number(wanted, value) : parse_choice(wanted, value);
    }
    const char **text = wanted->text;
    while (wanted->most && *text) {
        if (++text == wanted->text + wanted->most) {
            return FAIL("%s may be given %" PRId64 " times at most", wanted->name, wanted->most);
        }
    }
    *text = value;
    return true;
}

/* Names must be whole: an abbreviation that works today would break when a later option shares it. */
static bool find_option(options *result, const char *name, size_t length, option *found) {
    const option table[] = {
        {"--help", "-h", .flag = &result->help},
        {"--version", .flag = &result->version},
        {"--stream", .flag = &result->stream},
        {"--strict", .flag = &result->strict},
        {"--snap-alpha", .number = &result->snap_alpha, .most = 127},
        {"--max-file-bytes", .number = &result->max_file_bytes, .least = 1, .most = INT64_MAX},
        {"--max-dimension", .number = &result->max_dimension, .least = 1, .most = INT32_MAX},
        {"--max-frames", .number = &result->max_frames, .least = 1, .most = INT32_MAX},
        {"--max-nesting", .number = &result->max_nesting, .least = 1, .most = INT32_MAX},
        {"--max-metadata-bytes", .number = &result->max_metadata_bytes, .least = 1, .most = INT32_MAX},
        {"--json", .only_for = COMMAND_INFO, .flag = &result->json},
        {"--raw", .only_for = COMMAND_EXPORT, .choice = &result->raw, .least = RAW_PLANES,
         .text = &result->mask, .words = "planes|rgba|audio|mask:NAME"},
        {"--backend", .only_for = COMMAND_EXPORT, .choice = &result->backend,
         .words = "cpu|gl|gles3|gles2|sdl-gpu"},
        {"--output", "-o", .only_for = COMMAND_EXPORT, .text = &result->output},
        {"--png", .only_for = COMMAND_EXPORT, .text = &result->png_folder},
        {"--sheet", .only_for = COMMAND_EXPORT, .text = &result->sheet},
        {"--columns", .only_for = COMMAND_EXPORT, .number = &result->columns, .least = 1, .most = INT32_MAX},
        {"--frames", .only_for = COMMAND_EXPORT, .text = &result->frames},
        {"--segment", .only_for = COMMAND_EXPORT, .text = &result->segment},
        {"--slot", .only_for = COMMAND_EXPORT, .text = result->slots, .most = VSP_MAX_SLOTS},
        {"--track", .only_for = COMMAND_EXPORT, .text = &result->track},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (is_word(table[i].name, name, length) || is_word(table[i].short_name, name, length)) {
            *found = table[i];
            return found->only_for == COMMAND_NONE || found->only_for == result->command ||
                   FAIL("%s goes after \"vsprite %s\"", found->name, command_names[found->only_for]);
        }
    }
    return FAIL("there is no option %.*s", (int)length, name);
}

/* Moves `*position` on if the option takes the next argument as its value. */
static bool take_option(int count, char **arguments, int *position, options *result) {
    const char *argument = arguments[*position];
    size_t length = strcspn(argument, "=");
    option found;
    if (!find_option(result, argument, length, &found)) {
        return false;
    }
    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (!value && !found.flag && *position + 1 < count && strncmp(arguments[*position + 1], "--", 2) != 0) {
        value = arguments[++*position];
    }
    return set_option(&found, value);
}

static bool take_operand(const char *argument, options *result) {
    if (result->command != COMMAND_NONE) {
        if (result->clip) {
            return FAIL("it takes one clip, but got \"%s\" and \"%s\"", result->clip, argument);
        }
        result->clip = argument;
        return true;
    }
    for (command candidate = COMMAND_INFO; candidate <= COMMAND_EXPORT; candidate++) {
        if (strcmp(argument, command_names[candidate]) == 0) {
            result->command = candidate;
            return true;
        }
    }
    return FAIL("there is no command \"%s\"; use info or export", argument);
}

static bool check_export(const options *given) {
    if ((given->raw != RAW_NONE) + (given->png_folder != NULL) + (given->sheet != NULL) != 1) {
        return FAIL("export needs exactly one of --raw, --png and --sheet");
    }
    if (given->raw != RAW_NONE && !given->output) {
        return FAIL("--raw needs -o FILE, or -o - for standard output");
    }
    if (given->raw == RAW_NONE && given->output) {
        return FAIL("-o goes with --raw; --png and --sheet name their own output");
    }
    if (given->columns && !given->sheet) {
        return FAIL("--columns goes with --sheet");
    }
    if (given->track && given->raw != RAW_AUDIO) {
        return FAIL("--track goes with --raw audio");
    }
    for (int i = 0; i < VSP_MAX_SLOTS && given->slots[i]; i++) {
        if (given->raw != RAW_NONE && given->raw != RAW_RGBA) {
            return FAIL("--slot goes with --png, --sheet and --raw rgba");
        }
        if (!strchr(given->slots[i], '=')) {
            return FAIL("--slot takes NAME=FILE.png, not \"%s\"", given->slots[i]);
        }
    }
    if (given->frames && given->segment) {
        return FAIL("give --frames or --segment, not both");
    }
    return !given->frames || frame_list_is_well_formed(given->frames) ||
           FAIL("--frames takes numbers and ranges between commas, such as 7,0,10-19, not \"%s\"",
                given->frames);
}

bool options_parse(int count, char **arguments, options *result) {
    *result = (options){0};
    bool options_ended = false;
    for (int i = 1; i < count && !result->help && !result->version; i++) {
        bool is_option = !options_ended && arguments[i][0] == '-' && arguments[i][1];
        if (is_option && strcmp(arguments[i], "--") == 0) {
            options_ended = true;
        } else if (!(is_option ? take_option(count, arguments, &i, result)
                               : take_operand(arguments[i], result))) {
            return false;
        }
    }
    if (result->help || result->version) {
        return true;
    }
    if (result->command == COMMAND_NONE) {
        return FAIL("it needs a command: info or export");
    }
    if (!result->clip) {
        return FAIL("%s needs a clip", command_names[result->command]);
    }
    return result->command != COMMAND_EXPORT || check_export(result);
}
