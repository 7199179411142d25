#include "output.h"

#include "report.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

bool output_spares_input(const struct stat *status, const char *name, const char *input) {
    struct stat input_status;
    bool same = stat(input, &input_status) == 0 && status->st_dev == input_status.st_dev &&
                status->st_ino == input_status.st_ino;
    return !same || FAIL("%s is the clip that is being read; write to another file", name);
}

/* Such a name stands for a stream that the caller opened, which a rename would cut off from its file. */
static bool names_descriptor(const char *path) {
    const char *const starts[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        if (strncmp(path, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* Follows symbolic links, to a file that need not exist, so that the file is replaced and not the link. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    int length = snprintf(target, PATH_MAX, "%s", path);
    for (int links = 0; links < MAX_LINKS && length < PATH_MAX; links++) {
        char link[PATH_MAX];
        ssize_t link_length = readlink(target, link, sizeof link);
        if (link_length <= 0) {
            return true;
        }
        const char *slash = strrchr(target, '/');
        int kept = link[0] != '/' && slash ? (int)(slash + 1 - target) : 0;
        length = kept + snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)link_length, link);
    }
    errno = length < PATH_MAX ? ELOOP : ENAMETOOLONG;
    return fail_on_file("write", path);
}

static bool open_staged(output *stream, const char *path, const char *input) {
    char target[PATH_MAX];
    char name[PATH_MAX];
    if (!follow_links(path, target)) {
        return false;
    }
    if (path[strlen(path) - 1] == '/') {
        return FAIL("cannot write %s: it names a folder", path);
    }
    memcpy(name, target, sizeof name);
    const char *folder = dirname(target);
    if (access(folder, F_OK) != 0) {
        return fail_on_file("write", path);
    }
    stream->is_staged = true;
    if (staging_begin(&stream->stage, folder)) {
        stream->file = staging_open(&stream->stage, basename(name), input);
    }
    return stream->file != NULL;
}

bool output_open(output *stream, const char *path, const char *input) {
    bool is_standard = strcmp(path, "-") == 0;
    *stream = (output){.name = is_standard ? "standard output" : path};
    struct stat status;
    bool exists = (is_standard ? fstat(STDOUT_FILENO, &status) : stat(path, &status)) == 0;
    if (exists && !output_spares_input(&status, stream->name, input)) {
        return false;
    }
    if (is_standard) {
        stream->file = stdout;
        return !isatty(STDOUT_FILENO) ||
               FAIL("standard output is a terminal; send the frames to a file or a pipe");
    }
    if (names_descriptor(path) || (exists && !S_ISREG(status.st_mode))) {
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
