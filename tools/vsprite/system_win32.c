/* The program's manifest makes UTF-8 the code page of the functions whose names end in A. */
#include "system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static UINT console_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}

void system_start(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

void system_handle_end_signals(void (*handler)(int)) {
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

/* _isatty would say yes for NUL too. */
bool system_output_is_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode);
}

static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    if (path && system_names_stream(path)) {
        return false; /* Opening a pipe would use up its one connection. */
    }
    HANDLE handle = path ? open_to_ask(path) : GetStdHandle(STD_OUTPUT_HANDLE);
    bool known = GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, identity);
    if (path && handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return known;
}

bool system_same_file(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(path, &first) && identify(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}

/* NUL, CON and pipes all have full names in the namespace of devices. */
bool system_names_stream(const char *path) {
    char full[PATH_BYTES] = "";
    GetFullPathNameA(path, PATH_BYTES, full, NULL);
    return strncmp(full, "\\\\.\\", 4) == 0;
}

static DWORD follow_link(const char *path, char target[PATH_BYTES]) {
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return 0;
    }
    char final[PATH_BYTES];
    DWORD length = GetFinalPathNameByHandleA(handle, final, PATH_BYTES, VOLUME_NAME_DOS);
    CloseHandle(handle);
    if (length == 0 || length >= PATH_BYTES) {
        return 0;
    }
    /* It starts with \\?\, under which Windows would take '/' for part of a name. */
    bool is_shared = strncmp(final + 4, "UNC\\", 4) == 0;
    return (DWORD)snprintf(target, PATH_BYTES, "%s%s", is_shared ? "\\" : "", final + (is_shared ? 7 : 4));
}

bool system_resolve(const char *path, char target[PATH_BYTES]) {
    DWORD attributes = GetFileAttributesA(path);
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    DWORD length = is_link ? follow_link(path, target) : 0;
    length = length ? length : GetFullPathNameA(path, PATH_BYTES, target, NULL);
    if (length == 0 || length >= PATH_BYTES) {
        errno = length ? ENAMETOOLONG : EINVAL;
        return false;
    }
    for (char *slash = strchr(target, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return true;
}

/* "C:/", or "//server/share/". */
size_t system_root_length(const char *path) {
    size_t length = 0;
    for (int slashes = path[0] == '/' ? 4 : 1; slashes > 0 && path[length]; length++) {
        slashes -= path[length] == '/';
    }
    return length;
}

bool system_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

bool system_make_unique_folder(char *path) {
    char *digits = path + strlen(path) - 6;
    for (unsigned long attempt = 0; attempt < 1000; attempt++) {
        snprintf(digits, 7, "%06lx", (GetCurrentProcessId() + attempt) & 0xFFFFFF);
        if (system_make_folder(path)) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

/* A new file takes its folder's permissions. */
void system_set_permissions(FILE *file, unsigned mode) {
    (void)file;
    (void)mode;
}

bool system_replace(const char *path, const char *target) {
    if (MoveFileExA(path, target, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return false;
}
