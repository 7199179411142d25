#include "gl/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MIN_BUFFER_ITEMS = 16,
    /* A larger size was never set: it is whatever lay on the stack. */
    MAX_STRUCT_BYTES = 4096
};

void vsp_gl_set_error(vsp_error *error, vsp_error_code code, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error->code = code;
    }
}

void *vsp_gl_allocate(const vsp_allocator *allocator, size_t size_bytes) {
    void *memory = allocator->allocate(allocator->user, size_bytes);
    return memory ? memset(memory, 0, size_bytes) : NULL;
}

void vsp_gl_free(const vsp_allocator *allocator, void *memory, size_t size_bytes) {
    if (memory) {
        allocator->release(allocator->user, memory, size_bytes);
    }
}

bool vsp_gl_buffer_reserve(const vsp_allocator *allocator, vsp_gl_buffer *buffer, size_t count,
                           size_t item_bytes) {
    if (count > SIZE_MAX / 4 / item_bytes) {
        return false;
    }
    if (count * item_bytes <= buffer->size_bytes) {
        return true;
    }
    size_t size_bytes = VSP_MAX(VSP_MAX(count, MIN_BUFFER_ITEMS) * item_bytes, 2 * buffer->size_bytes);
    void *data = vsp_gl_allocate(allocator, size_bytes);
    if (!data) {
        return false;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->size_bytes);
    }
    vsp_gl_buffer_free(allocator, buffer);
    *buffer = (vsp_gl_buffer){data, size_bytes};
    return true;
}

void vsp_gl_buffer_free(const vsp_allocator *allocator, vsp_gl_buffer *buffer) {
    vsp_gl_free(allocator, buffer->data, buffer->size_bytes);
    *buffer = (vsp_gl_buffer){0};
}

bool vsp_gl_read_sized(void *ours, size_t our_bytes, size_t first_bytes, const void *theirs, const char *name,
                       vsp_error *error) {
    if (!theirs) {
        return true;
    }
    uint32_t size = *(const uint32_t *)theirs;
    if (size < first_bytes || size > MAX_STRUCT_BYTES) {
        return VSP_GL_FAIL(error, VSP_ERROR_ARGUMENT, "%s.size is %lu; set it to sizeof(%s)", name,
                           (unsigned long)size, name);
    }
    for (size_t i = our_bytes; i < size; i++) {
        if (((const uint8_t *)theirs)[i]) {
            return VSP_GL_FAIL(error, VSP_ERROR_ARGUMENT,
                               "%s sets a field that vsprite %s lacks; link a newer library", name,
                               vsp_version());
        }
    }
    memcpy(ours, theirs, VSP_MIN(our_bytes, size));
    return true;
}

void vsp_gl_write_sized(void *theirs, const void *ours, size_t our_bytes) {
    uint32_t size = *(const uint32_t *)theirs;
    if (size >= sizeof size && size <= MAX_STRUCT_BYTES) {
        memset(theirs, 0, size);
        memcpy(theirs, ours, VSP_MIN(our_bytes, size));
        *(uint32_t *)theirs = size;
    }
}
