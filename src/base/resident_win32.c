/* Linked into each DLL, which it keeps loaded, as `-z nodelete` does on Linux. A host such as LuaJIT unloads
 * its libraries before it runs the finalisers that call them. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *reserved);

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *reserved) {
    (void)reserved;
    HMODULE module = NULL;
    if (reason == DLL_PROCESS_ATTACH) {
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                           (const wchar_t *)instance, &module);
    }
    return TRUE;
}
