/* The command line. */
#ifndef VSP_CLI_OPTIONS_H
#define VSP_CLI_OPTIONS_H

#include <vsprite/vsprite.h>

typedef enum command {
    COMMAND_NONE = 0,
    COMMAND_INFO = 1,
    COMMAND_EXPORT = 2
} command;

typedef enum raw_format {
    RAW_NONE,
    RAW_PLANES,
    RAW_RGBA,
    RAW_AUDIO,
    RAW_MASK
} raw_format;

typedef enum backend {
    BACKEND_CPU,
    BACKEND_GL,
    BACKEND_GLES3,
    BACKEND_GLES2,
    BACKEND_SDL_GPU
} backend;

/** What was not given is zero. */
typedef struct options {
    command command;
    const char *clip;
    bool help, version, json, stream, strict;
    int64_t snap_alpha;
    int64_t max_file_bytes, max_dimension, max_frames, max_nesting, max_metadata_bytes;

    int raw;     /* A raw_format. */
    int backend; /* A backend. */
    const char *output, *png_folder, *sheet;
    const char *frames, *segment, *track;
    int64_t columns;
    const char *mask;
    const char *slots[VSP_MAX_SLOTS]; /* Each is NAME=FILE. */
} options;

extern const char help_text[];

/** Reports wrong usage, and returns false for it. */
bool options_parse(int count, char **arguments, options *result);

#endif
