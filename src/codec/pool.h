/* Counted buffers of pixels, which are reused so that steady play allocates nothing. Any thread. */
#ifndef VSP_CODEC_POOL_H
#define VSP_CODEC_POOL_H

#include "base/memory.h"
#include "base/thread.h"

/** A shelf holds spare buffers of one size and use. */
typedef enum vsp_shelf {
    VSP_SHELF_COLOR,
    VSP_SHELF_ALPHA,
    VSP_SHELF_COLOR_COPY,
    VSP_SHELF_ALPHA_COPY,
    VSP_SHELF_REVERSE,
    VSP_SHELVES,
    VSP_SHELF_NONE = VSP_SHELVES /* A buffer of the cache: it is freed, not kept as a spare. */
} vsp_shelf;

typedef struct vsp_pool vsp_pool;

typedef struct vsp_buffer {
    vsp_pool *pool;
    struct vsp_buffer *next_spare;
    size_t size_bytes;
    int32_t references;
    vsp_shelf shelf;
    uint8_t data[];
} vsp_buffer;

struct vsp_pool {
    vsp_heap *heap;
    vsp_mutex mutex; /* Guards the shelves, and each buffer's references. */
    vsp_buffer *spares[VSP_SHELVES];
};

void vsp_pool_init(vsp_pool *pool, vsp_heap *heap);

/** Every buffer must have been released. */
void vsp_pool_destroy(vsp_pool *pool);

/** A buffer with one reference and undefined contents, or NULL when out of memory. */
vsp_buffer *vsp_pool_take(vsp_pool *pool, vsp_shelf shelf, size_t size_bytes);

/** Frees the spares of one shelf. */
void vsp_pool_trim_shelf(vsp_pool *pool, vsp_shelf shelf);

/** Frees every spare. */
void vsp_pool_trim(vsp_pool *pool);

/** Points `*holder` at `buffer`, moving a reference from the old one to the new. Either may be NULL. */
void vsp_buffer_assign(vsp_buffer **holder, vsp_buffer *buffer);

#endif
