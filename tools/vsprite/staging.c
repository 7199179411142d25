#include "staging.h"

#include "output.h"
#include "report.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_int held_signal;

static void hold_signal(int number) {
    held_signal = number;
}

bool staging_is_interrupted(void) {
    return held_signal != 0;
}

/* A signal that the caller ignores, as nohup does, stays ignored. */
static void handle_signals(void (*handler)(int)) {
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

static bool join(char path[PATH_MAX], const char *folder, const char *name) {
    bool fits = snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
    if (!fits) {
        errno = ENAMETOOLONG;
    }
    return fits;
}

/* On failure `folder` is cut back to the last one that was made. */
static bool make_folders(staging *stage) {
    char *made_end = stage->folder;
    for (char *slash = strchr(stage->folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(stage->folder, F_OK) != 0) {
            if (mkdir(stage->folder, 0777) == 0) {
                stage->folders_made++;
                made_end = slash;
            } else if (errno != EEXIST) {
                fail_on_file("make the folder", stage->folder);
                *made_end = '\0';
                return false;
            }
        }
        if (!slash[1]) {
            break;
        }
        *slash = '/';
    }
    return true;
}

static void remove_made_folders(staging *stage) {
    for (char *slash = stage->folder; slash && stage->folders_made > 0;) {
        stage->folders_made -= rmdir(stage->folder) == 0;
        slash = strrchr(stage->folder, '/');
        if (slash) {
            *slash = '\0';
        }
    }
}

bool staging_begin(staging *stage, const char *folder) {
    *stage = (staging){0};
    handle_signals(hold_signal);
    if (!join(stage->folder, folder, "")) {
        return fail_on_file("write in", folder);
    }
    if (!make_folders(stage)) {
        return false;
    }
    if (!join(stage->hidden, stage->folder, ".vsprite-XXXXXX") || !mkdtemp(stage->hidden)) {
        stage->hidden[0] = '\0';
        return fail_on_file("write in", folder);
    }
    return true;
}

static bool may_replace(const char *path, const struct stat *status, const char *input) {
    if (S_ISDIR(status->st_mode)) {
        return FAIL("cannot write %s: it is a folder", path);
    }
    return output_spares_input(status, path, input) &&
           (access(path, W_OK) == 0 || fail_on_file("write", path));
}

FILE *staging_open(const staging *stage, const char *name, const char *input) {
    char target[PATH_MAX];
    char path[PATH_MAX];
    if (!join(target, stage->folder, name) || !join(path, stage->hidden, name)) {
        fail_on_file("write", target);
        return NULL;
    }
    struct stat status;
    bool replaces = stat(target, &status) == 0;
    if (replaces && !may_replace(target, &status, input)) {
        return NULL;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        fail_on_file("write", target);
    } else if (replaces) {
        fchmod(fileno(file), status.st_mode & 0777); /* Some file systems have no permissions. */
    }
    return file;
}

static bool empty_hidden_folder(const staging *stage, bool keep) {
    DIR *listing = opendir(stage->hidden);
    if (!listing) {
        return fail_on_file("read", stage->hidden);
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[PATH_MAX];
        char target[PATH_MAX];
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
            !join(path, stage->hidden, entry->d_name) || !join(target, stage->folder, entry->d_name)) {
            continue;
        }
        keep = keep && (rename(path, target) == 0 || fail_on_file("write", target));
        if (!keep) {
            unlink(path);
        }
    }
    closedir(listing);
    return keep;
}

bool staging_end(staging *stage, bool keep) {
    keep = stage->hidden[0] && empty_hidden_folder(stage, keep && !staging_is_interrupted());
    rmdir(stage->hidden);
    if (!keep) {
        remove_made_folders(stage);
    }
    handle_signals(SIG_DFL);
    if (staging_is_interrupted()) {
        raise(held_signal);
    }
    return keep;
}
