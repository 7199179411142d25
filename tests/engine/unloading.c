/* A host that unloads the library, or exits, while the workers run. The tests depend on their order. */
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "engine/stage.h"

typedef void (*any_function)(void);
typedef vsp_engine *(*start_function)(const void *data, size_t size_bytes);
typedef void (*end_function)(vsp_engine *engine);

#ifdef _WIN32
static void *load(const char *path) {
    return LoadLibraryA(path);
}

static void unload(void *module) {
    FreeLibrary(module);
}

static any_function find(void *module, const char *name) {
    return (any_function)GetProcAddress(module, name);
}

static bool is_loaded(const char *path) {
    return GetModuleHandleA(strrchr(path, '/') + 1) != NULL;
}
#else
static void *load(const char *path) {
    return dlopen(path, RTLD_NOW);
}

static void unload(void *module) {
    dlclose(module);
}

static any_function find(void *module, const char *name) {
    void *address = dlsym(module, name);
    any_function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool is_loaded(const char *path) {
    void *module = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return module && dlclose(module) == 0;
}
#endif

static vsp_engine *start(void *plug_in) {
    size_t size_bytes = 0;
    const void *data = film_bytes((film){.frames = 60}, &size_bytes);
    assert_non_null(plug_in);
    vsp_engine *engine = ((start_function)find(plug_in, "plug_in_start"))(data, size_bytes);
    assert_non_null(engine);
    return engine;
}

static void a_plug_in_that_has_destroyed_its_engine_can_be_unloaded(void **state) {
    (void)state;
    void *plug_in = load(PLUG_IN);
    vsp_engine *engine = start(plug_in);
    ((end_function)find(plug_in, "plug_in_destroy"))(engine);
    unload(plug_in);
    assert_false(is_loaded(PLUG_IN));
}

static void a_plug_in_stays_under_its_workers_and_for_a_late_finaliser(void **state) {
    (void)state;
    void *plug_in = load(PLUG_IN);
    vsp_engine *engine = start(plug_in);
    end_function release = (end_function)find(plug_in, "plug_in_release");
    unload(plug_in);
    assert_true(is_loaded(PLUG_IN));
    release(engine);
}

static void the_shared_library_is_never_unloaded(void **state) {
    (void)state;
    void *library = load(SHARED_LIBRARY);
    assert_non_null(library);
    unload(library);
    assert_true(is_loaded(SHARED_LIBRARY));
}

/* The exit status is the test. */
static void a_process_may_exit_while_its_workers_decode(void **state) {
    (void)state;
    void *plug_in = load(PLUG_IN);
    start(plug_in);
    unload(plug_in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plug_in_that_has_destroyed_its_engine_can_be_unloaded),
        cmocka_unit_test(a_plug_in_stays_under_its_workers_and_for_a_late_finaliser),
        cmocka_unit_test(the_shared_library_is_never_unloaded),
        cmocka_unit_test(a_process_may_exit_while_its_workers_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
