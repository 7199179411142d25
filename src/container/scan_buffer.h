/* The part of a file that a walk is at. For a file in memory that is all of it, and nothing is copied. */
#ifndef VSP_CONTAINER_SCAN_BUFFER_H
#define VSP_CONTAINER_SCAN_BUFFER_H

#include "container/indexer.h"

typedef struct vsp_scan_buffer {
    const vsp_indexer *indexer;
    const vsp_source *source;
    uint64_t file_bytes; /* The source's size, unless the caller lowers it. */
    size_t read_bytes;   /* The least that it reads at once. */
    uint64_t offset;     /* Of `held`. */
    vsp_bytes held;
    uint8_t *memory;
    size_t capacity_bytes;
    struct vsp_kept_bytes *kept;
} vsp_scan_buffer;

void vsp_scan_buffer_open(vsp_scan_buffer *buffer, const vsp_indexer *indexer, const vsp_source *source,
                          size_t read_bytes);
void vsp_scan_buffer_close(vsp_scan_buffer *buffer);

/* The rest fail with the indexer's error set, and take only spans within the file. */

/** Moves to these bytes, and to the element header after them. They stay until the next move. */
const uint8_t *vsp_scan_buffer_move(vsp_scan_buffer *buffer, uint64_t offset, uint64_t size_bytes);

/** The same, but they stay until the buffer is closed. */
const uint8_t *vsp_scan_buffer_keep(vsp_scan_buffer *buffer, uint64_t offset, uint64_t size_bytes);

/** Copies bytes without moving. */
bool vsp_scan_buffer_copy(const vsp_scan_buffer *buffer, uint64_t offset, uint8_t *out, size_t size_bytes);

#endif
