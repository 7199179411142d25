#include "output.h"

#include "report.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_spares_input(const char *path, const char *input) {
    return !system_same_file(path, input) ||
           FAIL("%s is the clip that is being read; write to another file", path ? path : "standard output");
}

/* Links are followed, so that the file is replaced and not the link. */
static bool open_staged(output *stream, const char *path, const char *input) {
    char target[PATH_BYTES];
    if (!system_resolve(path, target)) {
        return fail_on_file("write", path);
    }
    const char *slash = strrchr(target, '/');
    const char *name = slash ? slash + 1 : target;
    if (!*name) {
        return FAIL("cannot write %s: it names a folder", path);
    }
    char folder[PATH_BYTES] = ".";
    if (slash) {
        bool is_root = (size_t)(name - target) <= system_root_length(target);
        snprintf(folder, sizeof folder, "%.*s", (int)((is_root ? name : slash) - target), target);
    }
    if (access(folder, F_OK) != 0) {
        return fail_on_file("write", path);
    }
    stream->is_staged = true;
    if (staging_begin(&stream->stage, folder)) {
        stream->file = staging_open(&stream->stage, name, input);
    }
    return stream->file != NULL;
}

bool output_open(output *stream, const char *path, const char *input) {
    bool is_standard = strcmp(path, "-") == 0;
    *stream = (output){.name = is_standard ? "standard output" : path};
    if (!output_spares_input(is_standard ? NULL : path, input)) {
        return false;
    }
    if (is_standard) {
        stream->file = stdout;
        return !system_output_is_terminal() ||
               FAIL("standard output is a terminal; send the frames to a file or a pipe");
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (system_names_stream(path) || (exists && !S_ISREG(status.st_mode))) {
        stream->file = fopen(path, exists && S_ISREG(status.st_mode) ? "ab" : "wb");
        return stream->file || fail_on_file("write", path);
    }
    return open_staged(stream, path, input);
}

bool output_write(output *stream, const void *bytes, size_t size_bytes) {
    return fwrite(bytes, 1, size_bytes, stream->file) == size_bytes || fail_on_file("write", stream->name);
}

bool output_close(output *stream, bool complete) {
    if (stream->file) {
        bool closed = (stream->file == stdout ? fflush(stdout) : fclose(stream->file)) == 0;
        complete = complete && (closed || fail_on_file("write", stream->name));
        stream->file = NULL;
    }
    return stream->is_staged ? staging_end(&stream->stage, complete) : complete;
}
