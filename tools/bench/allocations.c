#include "allocations.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* glibc's own entry points. Its free takes what they return, so that needs no replacement. */
void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static _Atomic int64_t total;
static _Thread_local bool thread_is_in_driver;

int64_t allocations_count(void) {
    return total;
}

bool allocations_set_in_driver(bool in_driver) {
    bool before = thread_is_in_driver;
    thread_is_in_driver = in_driver;
    return before;
}

static void *counted(void *memory) {
    if (!thread_is_in_driver) {
        atomic_fetch_add_explicit(&total, 1, memory_order_relaxed);
    }
    return memory;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved ones.

void *malloc(size_t size) {
    return counted(glibc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return counted(glibc_calloc(count, size));
}

void *realloc(void *memory, size_t size) {
    return counted(glibc_realloc(memory, size));
}

void *memalign(size_t alignment, size_t size) {
    return counted(glibc_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **result, size_t alignment, size_t size) {
    void *memory = memalign(alignment, size);
    if (!memory) {
        return ENOMEM;
    }
    *result = memory;
    return 0;
}

typedef struct thread_start {
    void *(*function)(void *);
    void *argument;
} thread_start;

static void *run_driver_thread(void *argument) {
    thread_start start = *(thread_start *)argument;
    free(argument);
    thread_is_in_driver = true;
    return start.function(start.argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument) {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) = NULL;
    void *address = dlsym(RTLD_NEXT, "pthread_create");
    memcpy(&create, &address, sizeof create);
    if (!thread_is_in_driver) {
        return create(thread, attributes, function, argument);
    }
    thread_start *start = glibc_malloc(sizeof *start);
    if (!start) {
        return EAGAIN;
    }
    *start = (thread_start){function, argument};
    int failure = create(thread, attributes, run_driver_thread, start);
    if (failure) {
        free(start);
    }
    return failure;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
