/* Reading a file by its UTF-8 name. Errors name the cause, and leave the file's name to the caller. */
#ifndef VSP_BASE_FILE_H
#define VSP_BASE_FILE_H

#include <vsprite/vsprite.h>

#define VSP_FILE_MISSING "there is no such file; check its name and folder"
#define VSP_FILE_IS_FOLDER "this is a folder, not a WebM file; vsprite-encode turns a folder of PNGs into one"
#define VSP_FILE_IS_SPECIAL "this is a pipe or a device, not a file; save the clip to a file first"
#define VSP_FILE_SHRANK "the file grew shorter while it was read; try again once it is written"

typedef struct vsp_file {
    intptr_t handle;
    int64_t size_bytes;
    uint64_t device, number; /* The system's names for it, as far as the file system has any. */
} vsp_file;

/** Opens regular files only, so that it never blocks. */
bool vsp_file_open(vsp_file *file, const char *path, vsp_error *error);

/** Reads exactly `size_bytes`. */
bool vsp_file_read(const vsp_file *file, int64_t offset_bytes, uint8_t *data, size_t size_bytes,
                   vsp_error *error);

void vsp_file_close(vsp_file *file);

#endif
