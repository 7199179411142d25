#include "render/memory.h"

#include <string.h>

enum {
    MIN_BUFFER_ITEMS = 16
};

void *vsp_render_allocate(const vsp_allocator *allocator, size_t size_bytes) {
    void *memory = allocator->allocate(allocator->user, size_bytes);
    return memory ? memset(memory, 0, size_bytes) : NULL;
}

void vsp_render_free(const vsp_allocator *allocator, void *memory, size_t size_bytes) {
    if (memory) {
        allocator->release(allocator->user, memory, size_bytes);
    }
}

bool vsp_render_buffer_reserve(const vsp_allocator *allocator, vsp_render_buffer *buffer, size_t count,
                               size_t item_bytes) {
    if (count > SIZE_MAX / 4 / item_bytes) {
        return false;
    }
    if (count * item_bytes <= buffer->size_bytes) {
        return true;
    }
    size_t size_bytes = VSP_MAX(VSP_MAX(count, MIN_BUFFER_ITEMS) * item_bytes, 2 * buffer->size_bytes);
    void *data = vsp_render_allocate(allocator, size_bytes);
    if (!data) {
        return false;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->size_bytes);
    }
    vsp_render_buffer_free(allocator, buffer);
    *buffer = (vsp_render_buffer){data, size_bytes};
    return true;
}

void vsp_render_buffer_free(const vsp_allocator *allocator, vsp_render_buffer *buffer) {
    vsp_render_free(allocator, buffer->data, buffer->size_bytes);
    *buffer = (vsp_render_buffer){0};
}
