/* Linked into each dylib, which it keeps loaded, as `-z nodelete` does on Linux. A host such as LuaJIT
 * unloads its libraries before it runs the finalisers that call them. */
#include <dlfcn.h>

__attribute__((constructor)) static void stay_loaded(void) {
    static const char inside = 0;
    Dl_info library;
    if (dladdr(&inside, &library)) {
        (void)dlopen(library.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
    }
}
