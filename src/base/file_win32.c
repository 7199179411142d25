#include "base/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/error.h"
#include "base/numbers.h"

enum {
    MAX_PATH_CHARACTERS = 4096
};

static bool fail_with_last_error(vsp_error *error) {
    DWORD code = GetLastError();
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND) {
        return VSP_FAIL(error, VSP_ERROR_SYSTEM, VSP_FILE_MISSING);
    }
    const char *cause = code == ERROR_ACCESS_DENIED       ? "access is denied"
                        : code == ERROR_SHARING_VIOLATION ? "another program holds it"
                                                          : "Windows refused";
    return VSP_FAIL(error, VSP_ERROR_SYSTEM, "the file cannot be read: %s (error %lu)", cause, code);
}

static bool measure(vsp_file *file, vsp_error *error) {
    if (GetFileType((HANDLE)file->handle) != FILE_TYPE_DISK) {
        return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, VSP_FILE_IS_SPECIAL);
    }
    BY_HANDLE_FILE_INFORMATION status;
    if (!GetFileInformationByHandle((HANDLE)file->handle, &status)) {
        return fail_with_last_error(error);
    }
    file->size_bytes = (int64_t)((uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow);
    file->device = status.dwVolumeSerialNumber;
    file->number = (uint64_t)status.nFileIndexHigh << 32 | status.nFileIndexLow;
    return true;
}

bool vsp_file_open(vsp_file *file, const char *path, vsp_error *error) {
    wchar_t wide_path[MAX_PATH_CHARACTERS];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide_path, MAX_PATH_CHARACTERS)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the file's name is too long, or is not UTF-8");
    }
    DWORD attributes = GetFileAttributesW(wide_path);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, VSP_FILE_IS_FOLDER);
    }
    HANDLE handle =
        CreateFileW(wide_path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail_with_last_error(error);
    }
    file->handle = (intptr_t)handle;
    if (!measure(file, error)) {
        vsp_file_close(file);
        return false;
    }
    return true;
}

bool vsp_file_read(const vsp_file *file, int64_t offset_bytes, uint8_t *data, size_t size_bytes,
                   vsp_error *error) {
    while (size_bytes > 0) {
        DWORD count = 0;
        OVERLAPPED place = {0};
        place.Offset = (DWORD)offset_bytes;
        place.OffsetHigh = (DWORD)(offset_bytes >> 32);
        if (!ReadFile((HANDLE)file->handle, data, (DWORD)VSP_MIN(size_bytes, (size_t)1 << 30), &count,
                      &place) &&
            GetLastError() != ERROR_HANDLE_EOF) {
            return fail_with_last_error(error);
        }
        if (count == 0) {
            return VSP_FAIL(error, VSP_ERROR_SYSTEM, VSP_FILE_SHRANK);
        }
        data += count;
        offset_bytes += count;
        size_bytes -= count;
    }
    return true;
}

void vsp_file_close(vsp_file *file) {
    CloseHandle((HANDLE)file->handle);
}
