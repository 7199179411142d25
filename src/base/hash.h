/* The 64-bit FNV-1a hash. Saved states hold its results, so it never changes. */
#ifndef VSP_BASE_HASH_H
#define VSP_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define VSP_HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t vsp_hash(uint64_t hash, const void *data, size_t size_bytes) {
    for (size_t at = 0; at < size_bytes; at++) {
        hash = (hash ^ ((const uint8_t *)data)[at]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

#endif
