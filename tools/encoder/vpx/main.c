/* vsprite-vpx: libvpx and the work on every pixel, as filters for vsprite-encode, which makes every decision.
 *
 *     vsprite-vpx TASK NAME=NUMBER... <input >output */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

settings given;

static const struct {
    const char *name;
    void (*run)(void);
} tasks[] = {{"encode", encode},     {"decode", decode}, {"prepare", prepare},
             {"fit_mask", fit_mask}, {"show", show},     {"estimate", estimate}};

static const struct {
    const char *name;
    int *value;
} names[] = {{"vp8=", &given.vp8},
             {"width=", &given.width},
             {"height=", &given.height},
             {"full_chroma=", &given.full_chroma},
             {"full_range=", &given.full_range},
             {"rgb=", &given.rgb},
             {"shown_width=", &given.shown_width},
             {"shown_height=", &given.shown_height},
             {"has_alpha=", &given.has_alpha},
             {"premultiplied=", &given.premultiplied},
             {"has_light=", &given.has_light},
             {"snap_low=", &given.snap_low},
             {"snap_high=", &given.snap_high},
             {"level=", &given.level},
             {"key_level=", &given.key_level},
             {"ease_from=", &given.ease_from},
             {"last_level=", &given.last_level},
             {"speed=", &given.speed},
             {"real_time=", &given.real_time},
             {"hidden_frames=", &given.hidden_frames},
             {"tile_columns_log2=", &given.tile_columns_log2}};

void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

void *resized(void *memory, size_t size_bytes) {
    memory = realloc(memory, size_bytes);
    require(memory, "out of memory");
    return memory;
}

bool get(void *data, size_t size_bytes, bool may_end) {
    size_t count = fread(data, 1, size_bytes, stdin);
    require(count == size_bytes || (count == 0 && may_end && feof(stdin)), "the input is cut short");
    return count == size_bytes;
}

void put(const void *data, size_t size_bytes) {
    require(fwrite(data, 1, size_bytes, stdout) == size_bytes, "no room for the output");
}

void flush(void) {
    require(fflush(stdout) == 0, "no room for the output");
}

static bool read_setting(const char *argument) {
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t length = strlen(names[i].name);
        if (strncmp(argument, names[i].name, length) == 0) {
            char *end = NULL;
            long value = strtol(argument + length, &end, 10);
            *names[i].value = (int)value;
            return end > argument + length && !*end && value >= 0 && value <= MAX_SETTING;
        }
    }
    return false;
}

int main(int count, char **arguments) {
    size_t task = 0;
    while (task < COUNT(tasks) && (count < 2 || strcmp(arguments[1], tasks[task].name) != 0)) {
        task++;
    }
    bool is_understood = task < COUNT(tasks);
    for (int i = 2; i < count && is_understood; i++) {
        is_understood = read_setting(arguments[i]);
    }
    if (!is_understood || given.width == 0 || given.height == 0) {
        fputs("vsprite-vpx is a part of vsprite-encode, and serves only that of its own release\n", stderr);
        return 2;
    }
    given.shown_width = given.shown_width > given.width ? given.shown_width : given.width;
    given.shown_height = given.shown_height > given.height ? given.shown_height : given.height;
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    static char input[1 << 16], output[1 << 16]; /* Pictures pass a row at a time. */
    setvbuf(stdin, input, _IOFBF, sizeof input);
    setvbuf(stdout, output, _IOFBF, sizeof output);
    tasks[task].run();
    flush();
    return EXIT_SUCCESS;
}
