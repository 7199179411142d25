/* The renderer's memory, which comes from the engine's allocator and may outlive the engine. */
#ifndef VSP_RENDER_MEMORY_H
#define VSP_RENDER_MEMORY_H

#include <vsprite/gl.h>

#include "base/error.h"
#include "base/numbers.h"

#define VSP_RENDER_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/** Zeroed memory, or NULL. */
void *vsp_render_allocate(const vsp_allocator *allocator, size_t size_bytes);

/** Takes NULL too. */
void vsp_render_free(const vsp_allocator *allocator, void *memory, size_t size_bytes);

/** Memory that grows by doubling. All zero is an empty one. */
typedef struct vsp_render_buffer {
    void *data;
    size_t size_bytes;
} vsp_render_buffer;

/** Makes room for `count` items. What the buffer held stays, and the rest is zero. */
bool vsp_render_buffer_reserve(const vsp_allocator *allocator, vsp_render_buffer *buffer, size_t count,
                               size_t item_bytes);
void vsp_render_buffer_free(const vsp_allocator *allocator, vsp_render_buffer *buffer);

#endif
