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

static bool join(char path[PATH_BYTES], const char *folder, const char *name) {
    bool fits = snprintf(path, PATH_BYTES, "%s/%s", folder, name) < PATH_BYTES;
    if (!fits) {
        errno = ENAMETOOLONG;
    }
    return fits;
}

/* On failure `folder` is cut back to the last one that was made. */
static bool make_folders(staging *stage) {
    char *made_end = stage->folder;
    for (char *slash = strchr(stage->folder + system_root_length(stage->folder), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(stage->folder, F_OK) != 0) {
            if (system_make_folder(stage->folder)) {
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
    system_handle_end_signals(hold_signal);
    char resolved[PATH_BYTES];
    if (!system_resolve(folder, resolved) || !join(stage->folder, resolved, "")) {
        return fail_on_file("write in", folder);
    }
    if (!make_folders(stage)) {
        return false;
    }
    if (!join(stage->hidden, stage->folder, ".vsprite-XXXXXX") || !system_make_unique_folder(stage->hidden)) {
        stage->hidden[0] = '\0';
        return fail_on_file("write in", folder);
    }
    return true;
}

static bool may_replace(const char *path, const struct stat *status, const char *input) {
    if (S_ISDIR(status->st_mode)) {
        return FAIL("cannot write %s: it is a folder", path);
    }
    return output_spares_input(path, input) && (access(path, W_OK) == 0 || fail_on_file("write", path));
}

FILE *staging_open(const staging *stage, const char *name, const char *input) {
    char target[PATH_BYTES];
    char path[PATH_BYTES];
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
        system_set_permissions(file, status.st_mode);
    }
    return file;
}

static bool empty_hidden_folder(const staging *stage, bool keep) {
    DIR *listing = opendir(stage->hidden);
    if (!listing) {
        return fail_on_file("read", stage->hidden);
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[PATH_BYTES];
        char target[PATH_BYTES];
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
            !join(path, stage->hidden, entry->d_name) || !join(target, stage->folder, entry->d_name)) {
            continue;
        }
        keep = keep && (system_replace(path, target) || fail_on_file("write", target));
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
    system_handle_end_signals(SIG_DFL);
    if (staging_is_interrupted()) {
        raise(held_signal);
    }
    return keep;
}
