/* Loads the DLL that it is given, and calls its entry as a Godot too old for it would. That must decline. */
#include <stdio.h>
#include <windows.h>

typedef void (*any_function)(void);
typedef unsigned char (*entry_function)(any_function (*find)(const char *), void *library, void *result);

static int questions;

static any_function find_nothing(const char *name) {
    (void)name;
    questions++;
    return NULL;
}

int main(int argc, char **argv) {
    HMODULE library = argc == 2 ? LoadLibraryA(argv[1]) : NULL;
    FARPROC entry = library ? GetProcAddress(library, "vsprite_godot_init") : NULL;
    if (!entry) {
        fprintf(stderr, "The DLL or its entry could not be loaded: error %lu\n", GetLastError());
        return 1;
    }
    if (((entry_function)(any_function)entry)(find_nothing, NULL, NULL) || questions == 0) {
        fprintf(stderr, "The entry did not ask for Godot's functions, or did not decline without them\n");
        return 1;
    }
    return FreeLibrary(library) ? 0 : 1;
}
