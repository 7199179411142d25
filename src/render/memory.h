/* The renderer's memory. It comes from the engine's allocator, counts in the engine's budget, and may outlive
 * the engine. */
#ifndef VSP_RENDER_MEMORY_H
#define VSP_RENDER_MEMORY_H

#include <vsprite/render.h>

#include "base/assert.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/numbers.h"
#include "engine/renderers.h"

typedef struct vsp_render_memory {
    vsp_engine *engine; /* NULL once it is destroyed. */
    vsp_allocator source;
    bool may_refuse; /* Set while a sprite that has never shown gets its textures. */
    bool was_refused;
} vsp_render_memory;

/** Returns an allocator that counts what it hands out. `memory` must stay where it is. */
vsp_allocator vsp_render_memory_open(vsp_render_memory *memory, vsp_engine *engine);

/** Counts bytes in the budget. That fails only with `may_refuse`, and never for a page of the cache, whose
 *  frames the engine has admitted. */
bool vsp_render_memory_reserve(vsp_render_memory *memory, int64_t size_bytes, bool is_cache,
                               vsp_error *error);
void vsp_render_memory_release(vsp_render_memory *memory, int64_t size_bytes, bool is_cache);

/** All zero once the engine has gone. */
vsp_engine_news vsp_render_memory_news(const vsp_render_memory *memory);

#endif
