/* Asking the CPU for memory shortly before it is used. */
#ifndef VSP_BASE_PREFETCH_H
#define VSP_BASE_PREFETCH_H

#include <stddef.h>

static inline void vsp_prefetch(const void *memory, size_t size_bytes) {
#ifdef __GNUC__
    const size_t line_bytes = 64;
    for (size_t at = 0; at < size_bytes + line_bytes; at += line_bytes) {
        __builtin_prefetch((const char *)memory + at);
    }
#else
    (void)memory;
    (void)size_bytes;
#endif
}

#endif
