#include "codec/pool.h"

#include "base/assert.h"
#include "base/atomic.h"
#include "base/thread.h"

struct vsp_pool {
    vsp_heap *heap;
    vsp_atomic users; /* Its clip, and its buffers. */
    vsp_mutex mutex;  /* Guards what follows, and each buffer's references. */
    int32_t decoders;
    vsp_buffer *spares[VSP_SHELVES];
};

vsp_pool *vsp_pool_create(vsp_heap *heap) {
    vsp_pool *pool = vsp_allocate(heap, VSP_MEMORY_CLIPS, sizeof *pool);
    if (pool) {
        *pool = (vsp_pool){.heap = heap, .users = {1}};
        vsp_mutex_init(&pool->mutex);
    }
    return pool;
}

void vsp_pool_close(vsp_pool *pool) {
    if (pool && vsp_atomic_add(&pool->users, -1) == 0) {
        VSP_ASSERT(pool->decoders == 0);
        vsp_mutex_destroy(&pool->mutex);
        vsp_discard(pool->heap, pool);
    }
}

void vsp_pool_count_decoder(vsp_pool *pool, int32_t change) {
    vsp_mutex_lock(&pool->mutex);
    pool->decoders += change;
    vsp_mutex_unlock(&pool->mutex);
    if (change < 0) {
        vsp_pool_trim(pool);
    }
}

static void discard(vsp_buffer *buffer) {
    vsp_pool *pool = buffer->pool;
    vsp_discard(pool->heap, buffer);
    vsp_pool_close(pool);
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
        discard(buffer);
        buffer = take_spare(pool, shelf);
    }
    if (!buffer && size_bytes < SIZE_MAX - sizeof *buffer) {
        vsp_memory_kind kind = shelf == VSP_SHELF_NONE      ? VSP_MEMORY_CACHE
                               : shelf == VSP_SHELF_REVERSE ? VSP_MEMORY_WINDOWS
                                                            : VSP_MEMORY_FRAMES;
        vsp_heap_sweep(pool->heap);
        buffer = vsp_allocate(pool->heap, kind, sizeof *buffer + size_bytes);
        vsp_atomic_add(&pool->users, buffer != NULL);
    }
    if (buffer) {
        *buffer = (vsp_buffer){.pool = pool, .size_bytes = size_bytes, .references = 1, .shelf = shelf};
    }
    return buffer;
}

void vsp_pool_trim_shelf(vsp_pool *pool, vsp_shelf shelf) {
    for (vsp_buffer *spare = take_spare(pool, shelf); spare; spare = take_spare(pool, shelf)) {
        discard(spare);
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
    vsp_mutex_lock(&pool->mutex);
    VSP_ASSERT(buffer->references > 0);
    bool is_shelved = buffer->shelf != VSP_SHELF_NONE && pool->decoders > 0;
    bool is_unused = --buffer->references == 0;
    if (is_unused && is_shelved) {
        buffer->next_spare = pool->spares[buffer->shelf];
        pool->spares[buffer->shelf] = buffer;
    }
    vsp_mutex_unlock(&pool->mutex);
    if (is_unused && !is_shelved) {
        discard(buffer);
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
