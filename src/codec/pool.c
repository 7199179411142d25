#include "codec/pool.h"

void vsp_pool_init(vsp_pool *pool, vsp_heap *heap) {
    *pool = (vsp_pool){.heap = heap};
    vsp_mutex_init(&pool->mutex);
}

void vsp_pool_destroy(vsp_pool *pool) {
    vsp_pool_trim(pool);
    vsp_mutex_destroy(&pool->mutex);
}

/* The latest spare comes first: its pages are resident, and likely in the CPU's cache. */
static vsp_buffer *take_spare(vsp_pool *pool, vsp_shelf shelf) {
    if (shelf == VSP_SHELF_NONE) {
        return NULL;
    }
    vsp_mutex_lock(&pool->mutex);
    vsp_buffer *buffer = pool->spares[shelf];
    if (buffer) {
        pool->spares[shelf] = buffer->next_spare;
    }
    vsp_mutex_unlock(&pool->mutex);
    return buffer;
}

vsp_buffer *vsp_pool_take(vsp_pool *pool, vsp_shelf shelf, size_t size_bytes) {
    vsp_buffer *buffer = take_spare(pool, shelf);
    while (buffer && buffer->size_bytes != size_bytes) {
        vsp_free(pool->heap, buffer);
        buffer = take_spare(pool, shelf);
    }
    if (!buffer && size_bytes < SIZE_MAX - sizeof *buffer) {
        vsp_memory_kind kind = shelf == VSP_SHELF_NONE ? VSP_MEMORY_CACHE : VSP_MEMORY_FRAMES;
        buffer = vsp_allocate(pool->heap, kind, sizeof *buffer + size_bytes);
    }
    if (buffer) {
        *buffer = (vsp_buffer){.pool = pool, .size_bytes = size_bytes, .references = 1, .shelf = shelf};
    }
    return buffer;
}

void vsp_pool_trim_shelf(vsp_pool *pool, vsp_shelf shelf) {
    for (vsp_buffer *spare = take_spare(pool, shelf); spare; spare = take_spare(pool, shelf)) {
        vsp_discard(pool->heap, spare);
    }
}

void vsp_pool_trim(vsp_pool *pool) {
    for (int shelf = 0; shelf < VSP_SHELVES; shelf++) {
        vsp_pool_trim_shelf(pool, (vsp_shelf)shelf);
    }
}

static void retain(vsp_buffer *buffer) {
    vsp_mutex_lock(&buffer->pool->mutex);
    buffer->references++;
    vsp_mutex_unlock(&buffer->pool->mutex);
}

static void release(vsp_buffer *buffer) {
    vsp_pool *pool = buffer->pool;
    bool is_shelved = buffer->shelf != VSP_SHELF_NONE;
    vsp_mutex_lock(&pool->mutex);
    bool is_unused = --buffer->references == 0;
    if (is_unused && is_shelved) {
        buffer->next_spare = pool->spares[buffer->shelf];
        pool->spares[buffer->shelf] = buffer;
    }
    vsp_mutex_unlock(&pool->mutex);
    if (is_unused && !is_shelved) {
        vsp_discard(pool->heap, buffer);
    }
}

void vsp_buffer_assign(vsp_buffer **holder, vsp_buffer *buffer) {
    if (*holder == buffer) {
        return;
    }
    if (buffer) {
        retain(buffer);
    }
    if (*holder) {
        release(*holder);
    }
    *holder = buffer;
}
