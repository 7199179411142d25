#include "render/memory.h"

bool vsp_render_memory_reserve(vsp_render_memory *memory, int64_t size_bytes, bool is_cache,
                               vsp_error *error) {
    if (!memory->engine) {
        return true;
    }
    if (is_cache) {
        vsp_engine_count_pages(memory->engine, size_bytes);
        return true;
    }
    vsp_reservation kind = memory->may_refuse ? VSP_RESERVE_NEEDED : VSP_RESERVE_ALWAYS;
    bool is_reserved = vsp_engine_reserve_memory(memory->engine, size_bytes, kind, error);
    memory->was_refused |= !is_reserved;
    return is_reserved;
}

void vsp_render_memory_release(vsp_render_memory *memory, int64_t size_bytes, bool is_cache) {
    if (is_cache && memory->engine) {
        vsp_engine_count_pages(memory->engine, -size_bytes);
    } else {
        vsp_engine_release_memory(memory->engine, size_bytes);
    }
}

vsp_engine_news vsp_render_memory_news(const vsp_render_memory *memory) {
    return memory->engine ? vsp_engine_get_news(memory->engine) : (vsp_engine_news){0};
}

static void *allocate_counted(void *user, size_t size_bytes) {
    vsp_render_memory *memory = user;
    void *block = memory->source.allocate(memory->source.user, size_bytes);
    if (block) {
        vsp_engine_reserve_memory(memory->engine, (int64_t)size_bytes, VSP_RESERVE_ALWAYS, NULL);
    }
    return block;
}

static void release_counted(void *user, void *block, size_t size_bytes) {
    vsp_render_memory *memory = user;
    memory->source.release(memory->source.user, block, size_bytes);
    vsp_render_memory_release(memory, (int64_t)size_bytes, false);
}

vsp_allocator vsp_render_memory_open(vsp_render_memory *memory, vsp_engine *engine) {
    *memory = (vsp_render_memory){.engine = engine, .source = *vsp_engine_get_allocator(engine)};
    return (vsp_allocator){allocate_counted, release_counted, memory};
}
