#include "system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

void system_start(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void system_handle_end_signals(void (*handler)(int)) {
    const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = handler;
            action.sa_flags = SA_RESTART;
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool system_output_is_terminal(void) {
    return isatty(STDOUT_FILENO);
}

bool system_same_file(const char *path, const char *other) {
    struct stat first, second;
    return (path ? stat(path, &first) : fstat(STDOUT_FILENO, &first)) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool system_names_stream(const char *path) {
    const char *const starts[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        if (strncmp(path, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

bool system_resolve(const char *path, char target[PATH_BYTES]) {
    int length = snprintf(target, PATH_BYTES, "%s", path);
    for (int links = 0; links < MAX_LINKS && length < PATH_BYTES; links++) {
        char link[PATH_BYTES];
        ssize_t link_length = readlink(target, link, sizeof link);
        if (link_length <= 0) {
            return true;
        }
        const char *slash = strrchr(target, '/');
        int kept = link[0] != '/' && slash ? (int)(slash + 1 - target) : 0;
        length = kept + snprintf(target + kept, (size_t)(PATH_BYTES - kept), "%.*s", (int)link_length, link);
    }
    errno = length < PATH_BYTES ? ELOOP : ENAMETOOLONG;
    return false;
}

size_t system_root_length(const char *path) {
    return path[0] == '/';
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool system_make_unique_folder(char *path) {
    return mkdtemp(path) != NULL;
}

void system_set_permissions(FILE *file, unsigned mode) {
    fchmod(fileno(file), mode & 0777);
}

bool system_replace(const char *path, const char *target) {
    return rename(path, target) == 0;
}
