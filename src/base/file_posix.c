#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/numbers.h"

static bool fail_with_errno(vsp_error *error) {
    if (errno == ENOENT || errno == ENOTDIR) {
        return VSP_FAIL(error, VSP_ERROR_SYSTEM, VSP_FILE_MISSING);
    }
    return VSP_FAIL(error, VSP_ERROR_SYSTEM, "the file cannot be read: %s", strerror(errno));
}

static bool measure(vsp_file *file, vsp_error *error) {
    struct stat status;
    if (fstat((int)file->handle, &status) != 0) {
        return fail_with_errno(error);
    }
    if (S_ISDIR(status.st_mode)) {
        return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, VSP_FILE_IS_FOLDER);
    }
    if (!S_ISREG(status.st_mode)) {
        return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, VSP_FILE_IS_SPECIAL);
    }
    file->size_bytes = status.st_size;
    file->device = (uint64_t)status.st_dev;
    file->number = (uint64_t)status.st_ino;
    return true;
}

bool vsp_file_open(vsp_file *file, const char *path, vsp_error *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    file->handle = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file->handle < 0) {
        return fail_with_errno(error);
    }
    if (!measure(file, error)) {
        vsp_file_close(file);
        return false;
    }
    return true;
}

bool vsp_file_read(const vsp_file *file, int64_t offset_bytes, uint8_t *data, size_t size_bytes,
                   vsp_error *error) {
    while (size_bytes > 0) {
        ssize_t count = pread((int)file->handle, data, VSP_MIN(size_bytes, (size_t)1 << 30), offset_bytes);
        if (count > 0) {
            data += count;
            offset_bytes += count;
            size_bytes -= (size_t)count;
        } else if (count == 0) {
            return VSP_FAIL(error, VSP_ERROR_SYSTEM, VSP_FILE_SHRANK);
        } else if (errno != EINTR) {
            return fail_with_errno(error);
        }
    }
    return true;
}

void vsp_file_close(vsp_file *file) {
    close((int)file->handle);
}
