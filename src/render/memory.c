#include "render/memory.h"

#include <vsprite/private/observer.h>

#include <string.h>

enum {
    MIN_BUFFER_ITEMS = 16
};

bool vsp_render_memory_reserve(vsp_render_memory *memory, int64_t size_bytes, bool is_optional,
                               vsp_error *error) {
    vsp_reservation kind = is_optional          ? VSP_RESERVE_OPTIONAL
                           : memory->may_refuse ? VSP_RESERVE_NEEDED
                                                : VSP_RESERVE_ALWAYS;
    bool is_reserved = !memory->engine || vsp_engine_reserve_memory(memory->engine, size_bytes, kind, error);
    memory->was_refused |= !is_reserved && !is_optional;
    return is_reserved;
}

void vsp_render_memory_release(vsp_render_memory *memory, int64_t size_bytes, bool is_optional) {
    vsp_engine_release_memory(memory->engine, size_bytes,
                              is_optional ? VSP_RESERVE_OPTIONAL : VSP_RESERVE_NEEDED);
}

static bool can_spare(vsp_render_memory *memory, int64_t size_bytes) {
    bool has_room = vsp_render_memory_reserve(memory, size_bytes, true, NULL);
    if (has_room) {
        vsp_render_memory_release(memory, size_bytes, true);
    }
    return has_room;
}

int64_t vsp_render_memory_spare(vsp_render_memory *memory, int64_t least_bytes, int64_t wanted_bytes) {
    if (!can_spare(memory, least_bytes)) {
        return 0;
    }
    while (wanted_bytes > least_bytes && !can_spare(memory, wanted_bytes)) {
        wanted_bytes = wanted_bytes * 3 / 4;
    }
    return VSP_MAX(wanted_bytes, least_bytes);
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
