/* What the program needs that POSIX and Windows do differently. File names are UTF-8 on both. A function that
 * fails sets errno. */
#ifndef VSP_CLI_SYSTEM_H
#define VSP_CLI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    PATH_BYTES = 4096
};

/** Makes standard output binary, and has a closed pipe or a file size limit fail the write, like a full disk.
 */
void system_start(void);

/** Handles the signals that ask a program to end. One that the caller ignores, as nohup does, stays ignored.
 */
void system_handle_end_signals(void (*handler)(int));

bool system_output_is_terminal(void);

/** Whether two names lead to one file. A NULL `path` is standard output. */
bool system_same_file(const char *path, const char *other);

/** Whether the name stands for a stream, which a rename would cut off from its file. */
bool system_names_stream(const char *path);

/** Follows symbolic links, to a file that need not exist. In `target`, only '/' separates folders. */
bool system_resolve(const char *path, char target[PATH_BYTES]);

/** How many bytes of a resolved path name its root, which cannot be made. */
size_t system_root_length(const char *path);

bool system_make_folder(const char *path);

/** Makes a new folder, by replacing the XXXXXX at the end of `path`. */
bool system_make_unique_folder(char *path);

/** Gives the file the permissions in `mode`, if its file system has any. */
void system_set_permissions(FILE *file, unsigned mode);

/** Renames a file, over any that has that name. */
bool system_replace(const char *path, const char *target);

#endif
