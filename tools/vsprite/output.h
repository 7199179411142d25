/* One output stream. A regular file appears only when it is complete; pipes and devices are written as
 * they are. */
#ifndef VSP_CLI_OUTPUT_H
#define VSP_CLI_OUTPUT_H

#include "staging.h"

typedef struct output {
    FILE *file;
    const char *name; /* For messages. */
    bool is_staged;
    staging stage;
} output;

/** "-" is standard output. It never writes to the file `input`. Call output_close even if this fails. */
bool output_open(output *stream, const char *path, const char *input);

bool output_write(output *stream, const void *bytes, size_t size_bytes);

/** Returns whether the output was `complete` and is now safely in place. */
bool output_close(output *stream, bool complete);

/** Fails if the output `path`, or standard output for NULL, is the file `input`. */
bool output_spares_input(const char *path, const char *input);

#endif
