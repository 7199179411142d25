/* vsprite-encode.exe: runs the encoder with a Python that has its modules. A batch file would not do, as
 * cmd.exe would act on an & or a % in a file's name. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

enum {
    MAX_TEXT = 32768 /* The longest command line. */
};

/* Python puts the current folder on its path. Both snippets drop it, since the user's files are no modules.
 */
static const wchar_t usable[] =
    L"import sys; sys.path[:] = filter(None, sys.path); "
    L"from importlib.util import find_spec as has; "
    L"sys.exit(sys.version_info < (3, 10) or not all(map(has, ('numpy', 'PIL', 'tomlkit'))))";
static const wchar_t encode[] = L"import sys; sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]; "
                                L"from vsprite_encode.cli import main; sys.exit(main())";

/* What follows the program's name, still quoted as it was given. */
static const wchar_t *arguments(void) {
    const wchar_t *at = GetCommandLineW();
    for (bool quoted = false; *at && (quoted || (*at != L' ' && *at != L'\t')); at++) {
        quoted ^= *at == L'"';
    }
    return at;
}

/* Returns the exit status, or -1 if it did not start. */
static int run(const wchar_t *python, const wchar_t *code, const wchar_t *rest) {
    static wchar_t command[MAX_TEXT];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (swprintf(command, MAX_TEXT, L"\"%ls\" -X utf8 -c \"%ls\" %ls", python, code, rest) < 0 ||
        !CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process)) {
        return -1;
    }
    DWORD status = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return (int)status;
}

/* Python gets Ctrl+C too, and cleans up first. */
static BOOL WINAPI keep_waiting(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

int main(void) {
    static wchar_t folder[MAX_TEXT], text[MAX_TEXT];
    GetModuleFileNameW(NULL, folder, MAX_TEXT);
    *wcsrchr(folder, L'\\') = L'\0';
    swprintf(text, MAX_TEXT, L"%ls\\vsprite-vpx.exe", folder);
    if (!GetEnvironmentVariableW(L"VSPRITE_VPX", NULL, 0) &&
        GetFileAttributesW(text) != INVALID_FILE_ATTRIBUTES) {
        SetEnvironmentVariableW(L"VSPRITE_VPX", text);
    }
    SetEnvironmentVariableW(L"OPENBLAS_NUM_THREADS", L"1");
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1"); /* Nor are they programs. */
    SetConsoleCtrlHandler(keep_waiting, TRUE);
    if (swprintf(text, MAX_TEXT, L"\"%ls\\%ls\" %ls", folder, L"" ENCODER_PACKAGES, arguments()) < 0) {
        fputs("vsprite-encode: the command line is too long\n", stderr);
        return 2;
    }

    const wchar_t *chosen = _wgetenv(L"VSPRITE_PYTHON");
    const wchar_t *pythons[] = {chosen ? chosen : L"python", chosen ? NULL : L"py", NULL};
    for (const wchar_t **python = pythons; *python; python++) {
        if (run(*python, usable, L"") == 0) {
            return run(*python, encode, text);
        }
    }
    fputs("vsprite-encode: found no Python 3.10 or later with numpy, Pillow and tomlkit.\n"
          "Run: py -m pip install numpy pillow tomlkit. Or set VSPRITE_PYTHON to one that has them.\n",
          stderr);
    return 1;
}
