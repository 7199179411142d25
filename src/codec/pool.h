/* Counted buffers of pixels, which are reused so that steady play allocates nothing. Any thread. Only making
 * a pool and taking a buffer call the allocator; what is freed is discarded. */
#ifndef VSP_CODEC_POOL_H
#define VSP_CODEC_POOL_H

#include "base/memory.h"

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

/** Returns NULL when out of memory. */
vsp_pool *vsp_pool_create(vsp_heap *heap);

/** Takes NULL too. The pool lasts until its buffers have been released. */
void vsp_pool_close(vsp_pool *pool);

/** Counts a decoder in (1) or out (-1). Spares are kept only while there is one to fill them, and one that
 *  leaves frees them all. */
void vsp_pool_count_decoder(vsp_pool *pool, int32_t change);

/** A buffer with one reference and undefined contents, or NULL when out of memory. */
vsp_buffer *vsp_pool_take(vsp_pool *pool, vsp_shelf shelf, size_t size_bytes);

/** Frees the spares of one shelf. */
void vsp_pool_trim_shelf(vsp_pool *pool, vsp_shelf shelf);

/** Frees every spare. */
void vsp_pool_trim(vsp_pool *pool);

/** Points `*holder` at `buffer`, moving a reference from the old one to the new. Either may be NULL. */
void vsp_buffer_assign(vsp_buffer **holder, vsp_buffer *buffer);

#endif
