/* Errors, memory and size-first structs. The core's own helpers are hidden in its shared library. */
#ifndef VSP_GL_SUPPORT_H
#define VSP_GL_SUPPORT_H

#include <vsprite/gl.h>

#include "base/error.h"
#include "base/numbers.h"

#define VSP_GL_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void vsp_gl_set_error(vsp_error *error, vsp_error_code code, const char *format, ...) VSP_PRINTF(3);

/** An expression that is false, for `return VSP_GL_FAIL(...)`. */
#define VSP_GL_FAIL(...) (vsp_gl_set_error(__VA_ARGS__), false)
#define VSP_GL_FAIL_MEMORY(error, what) VSP_GL_FAIL(error, VSP_ERROR_MEMORY, "out of memory for %s", what)

/** Zeroed memory, or NULL. */
void *vsp_gl_allocate(const vsp_allocator *allocator, size_t size_bytes);

/** Takes NULL too. */
void vsp_gl_free(const vsp_allocator *allocator, void *memory, size_t size_bytes);

/** Memory that grows by doubling. All zero is an empty one. */
typedef struct vsp_gl_buffer {
    void *data;
    size_t size_bytes;
} vsp_gl_buffer;

/** Makes room for `count` items. What the buffer held stays, and the rest is zero. */
bool vsp_gl_buffer_reserve(const vsp_allocator *allocator, vsp_gl_buffer *buffer, size_t count,
                           size_t item_bytes);
void vsp_gl_buffer_free(const vsp_allocator *allocator, vsp_gl_buffer *buffer);

/** Copies the caller's size-first struct `name`, which may be NULL, into ours, which must be zeroed.
 *  `first_bytes` is its size in the first release. */
bool vsp_gl_read_sized(void *ours, size_t our_bytes, size_t first_bytes, const void *theirs, const char *name,
                       vsp_error *error);

/** Fills as much of the caller's struct as its size says, with zero past the end of ours. */
void vsp_gl_write_sized(void *theirs, const void *ours, size_t our_bytes);

#endif
