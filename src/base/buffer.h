/* Zeroed memory and growing arrays on any allocator. It needs nothing of the core, so executors use it too.
 */
#ifndef VSP_BASE_BUFFER_H
#define VSP_BASE_BUFFER_H

#include <string.h>

#include "base/numbers.h"

#define VSP_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/** Zeroed memory, or NULL. */
static inline void *vsp_take_zeroed(const vsp_allocator *allocator, size_t size_bytes) {
    void *memory = allocator->allocate(allocator->user, size_bytes);
    return memory ? memset(memory, 0, size_bytes) : NULL;
}

/** Takes NULL too. */
static inline void vsp_give_back(const vsp_allocator *allocator, void *memory, size_t size_bytes) {
    if (memory) {
        allocator->release(allocator->user, memory, size_bytes);
    }
}

/** Memory that grows by doubling. All zero is an empty one. */
typedef struct vsp_array {
    void *data;
    size_t size_bytes;
} vsp_array;

static inline void vsp_array_free(const vsp_allocator *allocator, vsp_array *buffer) {
    vsp_give_back(allocator, buffer->data, buffer->size_bytes);
    *buffer = (vsp_array){0};
}

/** Makes room for `count` items, and at least 16. What the buffer held stays, and the rest is zero. */
static inline bool vsp_array_reserve(const vsp_allocator *allocator, vsp_array *buffer, size_t count,
                                     size_t item_bytes) {
    if (count > SIZE_MAX / 4 / item_bytes) {
        return false;
    }
    if (count * item_bytes <= buffer->size_bytes) {
        return true;
    }
    size_t size_bytes = VSP_MAX(VSP_MAX(count, 16) * item_bytes, 2 * buffer->size_bytes);
    void *data = vsp_take_zeroed(allocator, size_bytes);
    if (!data) {
        return false;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->size_bytes);
    }
    vsp_array_free(allocator, buffer);
    *buffer = (vsp_array){data, size_bytes};
    return true;
}

#endif
