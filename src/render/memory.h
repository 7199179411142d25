/* The renderer's memory. It comes from the engine's allocator, counts in the engine's budget, and may outlive
 * the engine. */
#ifndef VSP_RENDER_MEMORY_H
#define VSP_RENDER_MEMORY_H

#include <vsprite/gl.h>

#include "base/error.h"
#include "base/numbers.h"

#define VSP_RENDER_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct vsp_render_memory {
    vsp_engine *engine; /* NULL once it is destroyed. */
    vsp_allocator source;
    bool may_refuse; /* Set while a sprite that has never shown gets its textures. */
    bool was_refused;
} vsp_render_memory;

/** Returns an allocator that counts what it hands out. `memory` must stay where it is. */
vsp_allocator vsp_render_memory_open(vsp_render_memory *memory, vsp_engine *engine);

/** Counts bytes in the budget. Optional ones need room to spare; others fail only with `may_refuse`. */
bool vsp_render_memory_reserve(vsp_render_memory *memory, int64_t size_bytes, bool is_optional,
                               vsp_error *error);
void vsp_render_memory_release(vsp_render_memory *memory, int64_t size_bytes, bool is_optional);

/** `wanted_bytes`, or as large a share of them as the budget can spare; 0 if that is under `least_bytes`. */
int64_t vsp_render_memory_spare(vsp_render_memory *memory, int64_t least_bytes, int64_t wanted_bytes);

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
