/* What every step of indexing one file shares. */
#ifndef VSP_CONTAINER_INDEXER_H
#define VSP_CONTAINER_INDEXER_H

#include "container/index.h"

/** Bytes of the file, or of a name. */
typedef struct vsp_bytes {
    const uint8_t *data;
    size_t size_bytes;
} vsp_bytes;

typedef struct vsp_indexer {
    vsp_heap *heap;
    const vsp_limits *limits;
    const vsp_clip_options *options;
    const vsp_log *log;
    vsp_error *error;
} vsp_indexer;

/** Logs a fault that the clip can play with, and what is done about it. If the clip is opened as strict,
 *  it fails with the fault instead. */
bool vsp_indexer_warn(const vsp_indexer *indexer, const char *remedy, const char *format, ...) VSP_PRINTF(3);

/** Fails if a side is over the limit. `what` is such as "the canvas". */
bool vsp_indexer_check_size(const vsp_indexer *indexer, const char *what, uint64_t width, uint64_t height);

/** Fails if so much of a streamed clip may not be held at once. */
bool vsp_indexer_check_read(const vsp_indexer *indexer, uint64_t size_bytes);

/** A zeroed array, which may be empty; or NULL, with the error set. */
void *vsp_indexer_allocate(const vsp_indexer *indexer, size_t count, size_t item_bytes);

/** Returns `array` with room for an item at `position`; or NULL, with the error set and `array` intact. */
void *vsp_indexer_grow(const vsp_indexer *indexer, void *array, size_t *capacity, size_t position,
                       size_t item_bytes);

/** Returns `array` with room for just `count` items; or as it is, if there is no memory to move it. */
void *vsp_indexer_shrink(const vsp_indexer *indexer, void *array, size_t count, size_t item_bytes);

#endif
