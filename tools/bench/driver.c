#include "driver.h"

#include "allocations.h"
#include "headless_gl.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One signature forwards any GL function. The System V x86-64 and the AArch64 calling conventions assign
 * integers and floats to their registers independently, and let the caller clear the stack, so a function
 * never notices arguments beyond its own. None in GL 3.3 takes more than these. */
#define PARAMETERS                                                                                           \
    intptr_t i0, intptr_t i1, intptr_t i2, intptr_t i3, intptr_t i4, intptr_t i5, intptr_t i6, intptr_t i7,  \
        intptr_t i8, intptr_t i9, intptr_t i10, double f0, double f1, double f2, double f3, double f4,       \
        double f5
#define ARGUMENTS i0, i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, f0, f1, f2, f3, f4, f5
typedef intptr_t any_function(PARAMETERS);

enum {
    MAX_ENTRIES = 1024,
    CALIBRATION_ROUNDS = 9,
    CALIBRATION_CALLS = 200
};

typedef struct entry {
    any_function *function;
    bool draws, rasterises;
} entry;

static struct {
    entry entries[MAX_ENTRIES];
    int entry_count;
    char name[128];
    bool is_software, skips_rasterising;
    clockid_t clock;
    int64_t unseen_ns; /* The part of a wrapper's own time that falls outside its two readings. */
    driver_totals totals;
} driver = {.clock = CLOCK_MONOTONIC};

static __attribute__((noinline)) intptr_t call_entry(PARAMETERS, int number) {
    const entry *called = &driver.entries[number];
    driver.totals.calls++;
    driver.totals.draw_calls += called->draws;
    if (called->rasterises && driver.skips_rasterising) {
        return 0;
    }
    bool was_in_driver = allocations_set_in_driver(true);
    int64_t start_ns = driver.is_software ? clock_ns(driver.clock) : 0;
    intptr_t result = called->function(ARGUMENTS);
    if (driver.is_software) {
        driver.totals.time_ns += clock_ns(driver.clock) - start_ns + driver.unseen_ns;
    }
    allocations_set_in_driver(was_in_driver);
    return result;
}

/* Applies X to each number below MAX_ENTRIES, in octal. */
// clang-format off
#define EACH_8(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_64(X, n) EACH_8(X, n##0) EACH_8(X, n##1) EACH_8(X, n##2) EACH_8(X, n##3) \
                      EACH_8(X, n##4) EACH_8(X, n##5) EACH_8(X, n##6) EACH_8(X, n##7)
#define EACH_512(X, n) EACH_64(X, n##0) EACH_64(X, n##1) EACH_64(X, n##2) EACH_64(X, n##3) \
                       EACH_64(X, n##4) EACH_64(X, n##5) EACH_64(X, n##6) EACH_64(X, n##7)
#define EACH_ENTRY(X) EACH_512(X, 00) EACH_512(X, 01)
#define DEFINE_WRAPPER(number) \
    static intptr_t wrapper_##number(PARAMETERS) { return call_entry(ARGUMENTS, number); }
#define NAME_WRAPPER(number) wrapper_##number,

EACH_ENTRY(DEFINE_WRAPPER)
static any_function *const wrappers[MAX_ENTRIES] = {EACH_ENTRY(NAME_WRAPPER)};
// clang-format on

static bool is_draw_call(const char *name) {
    return strstr(name, "Draw") && (strstr(name, "Arrays") || strstr(name, "Elements"));
}

static any_function *wrap(entry wanted) {
    int number = 0;
    while (number < driver.entry_count && driver.entries[number].function != wanted.function) {
        number++;
    }
    if (number == MAX_ENTRIES) {
        die("more than %d GL functions were asked for", MAX_ENTRIES);
    }
    driver.entry_count += number == driver.entry_count;
    driver.entries[number] = wanted;
    return wrappers[number];
}

void *driver_load(const char *name) {
    void *address = headless_gl_load(name);
    if (address) {
        entry wanted = {.draws = is_draw_call(name)};
        wanted.rasterises = wanted.draws || strcmp(name, "glClear") == 0 || strstr(name, "glClearBuffer");
        memcpy(&wanted.function, &address, sizeof address);
        any_function *wrapper = wrap(wanted);
        memcpy(&address, &wrapper, sizeof address);
    }
    return address;
}

static GLADapiproc load_for_glad(const char *name) {
    GLADapiproc function = NULL;
    void *address = driver_load(name);
    memcpy(&function, &address, sizeof function);
    return function;
}

void driver_start(void) {
    /* llvmpipe then rasterises inside the calls, where its time can be told from the caller's. */
    setenv("LP_NUM_THREADS", "0", 1);
    vsp_error error;
    allocations_set_in_driver(true);
    require(headless_gl_create(HEADLESS_GL_CORE, &error), &error);
    allocations_set_in_driver(false);
    if (!gladLoadGL(load_for_glad)) {
        die("cannot load the GL functions");
    }
    snprintf(driver.name, sizeof driver.name, "%s", (const char *)glGetString(GL_RENDERER));
    driver.is_software = strstr(driver.name, "llvmpipe") || strstr(driver.name, "softpipe");
}

const char *driver_name(void) {
    return driver.name;
}

bool driver_is_software(void) {
    return driver.is_software;
}

void driver_use_clock(clockid_t clock) {
    driver.clock = clock;
    if (!driver.is_software) {
        return;
    }
    /* A loop of nothing but GL calls should leave its caller no time. The least that it does leave errs
     * against the caller. */
    driver.unseen_ns = 0;
    int64_t least_ns = INT64_MAX;
    for (int round = 0; round < CALIBRATION_ROUNDS; round++) {
        int64_t start_ns = driver_free_clock_ns(clock);
        for (int call = 0; call < CALIBRATION_CALLS; call++) {
            glIsEnabled(GL_BLEND);
        }
        int64_t left_ns = driver_free_clock_ns(clock) - start_ns;
        least_ns = left_ns < least_ns ? left_ns : least_ns;
    }
    driver.unseen_ns = least_ns / CALIBRATION_CALLS;
}

void driver_set_rasterising(bool rasterising) {
    driver.skips_rasterising = driver.is_software && !rasterising;
}

driver_totals driver_get_totals(void) {
    return driver.totals;
}

int64_t driver_free_clock_ns(clockid_t clock) {
    return clock_ns(clock) - driver.totals.time_ns;
}
