#include "container/scan_buffer.h"

#include "base/numbers.h"

#include <string.h>

enum {
    HEADER_ROOM_BYTES = 16
};

typedef struct vsp_kept_bytes {
    struct vsp_kept_bytes *next;
    uint8_t data[];
} vsp_kept_bytes;

void vsp_scan_buffer_open(vsp_scan_buffer *buffer, const vsp_indexer *indexer, const vsp_source *source,
                          size_t read_bytes) {
    *buffer = (vsp_scan_buffer){.indexer = indexer,
                                .source = source,
                                .file_bytes = source->size_bytes,
                                .read_bytes = read_bytes,
                                .held = {source->data, source->read ? 0 : (size_t)source->size_bytes}};
}

void vsp_scan_buffer_close(vsp_scan_buffer *buffer) {
    vsp_free(buffer->indexer->heap, buffer->memory);
    while (buffer->kept) {
        vsp_kept_bytes *kept = buffer->kept;
        buffer->kept = kept->next;
        vsp_free(buffer->indexer->heap, kept);
    }
}

/* How many of the bytes from `offset` on it has. */
static size_t count_held(const vsp_scan_buffer *buffer, uint64_t offset) {
    bool is_within = offset >= buffer->offset && offset - buffer->offset <= buffer->held.size_bytes;
    return is_within ? buffer->held.size_bytes - (size_t)(offset - buffer->offset) : 0;
}

static bool refill(vsp_scan_buffer *buffer, uint64_t offset, size_t size_bytes) {
    const vsp_indexer *indexer = buffer->indexer;
    size_t old_bytes = count_held(buffer, offset);
    if (old_bytes > 0) {
        memmove(buffer->memory, buffer->memory + (offset - buffer->offset), old_bytes);
    }
    buffer->held.size_bytes = 0;
    if (size_bytes > buffer->capacity_bytes || !buffer->memory) {
        uint8_t *memory = vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, buffer->memory, size_bytes, 1);
        if (!memory) {
            return VSP_FAIL_MEMORY(indexer->error, "reading the clip");
        }
        buffer->memory = memory;
        buffer->capacity_bytes = size_bytes;
    }
    if (!vsp_source_read(buffer->source, offset + old_bytes, buffer->memory + old_bytes,
                         size_bytes - old_bytes, indexer->error)) {
        return false;
    }
    buffer->offset = offset;
    buffer->held = (vsp_bytes){buffer->memory, size_bytes};
    return true;
}

const uint8_t *vsp_scan_buffer_move(vsp_scan_buffer *buffer, uint64_t offset, uint64_t size_bytes) {
    uint64_t left_bytes = buffer->file_bytes - offset;
    uint64_t needed_bytes = VSP_MIN(size_bytes + HEADER_ROOM_BYTES, left_bytes);
    if (needed_bytes == 0) {
        return (const uint8_t *)"";
    }
    if (count_held(buffer, offset) < needed_bytes &&
        (!vsp_indexer_check_read(buffer->indexer, size_bytes) ||
         !refill(buffer, offset, (size_t)VSP_MIN(VSP_MAX(needed_bytes, buffer->read_bytes), left_bytes)))) {
        return NULL;
    }
    return buffer->held.data + (offset - buffer->offset);
}

const uint8_t *vsp_scan_buffer_keep(vsp_scan_buffer *buffer, uint64_t offset, uint64_t size_bytes) {
    const uint8_t *data = vsp_scan_buffer_move(buffer, offset, size_bytes);
    if (!data || !buffer->source->read || size_bytes == 0) {
        return data;
    }
    vsp_kept_bytes *kept = vsp_indexer_allocate(buffer->indexer, sizeof *kept + (size_t)size_bytes, 1);
    if (!kept) {
        return NULL;
    }
    kept->next = buffer->kept;
    buffer->kept = kept;
    return memcpy(kept->data, data, (size_t)size_bytes);
}

bool vsp_scan_buffer_copy(const vsp_scan_buffer *buffer, uint64_t offset, uint8_t *out, size_t size_bytes) {
    if (size_bytes == 0 || count_held(buffer, offset) < size_bytes) {
        return vsp_source_read(buffer->source, offset, out, size_bytes, buffer->indexer->error);
    }
    memcpy(out, buffer->held.data + (offset - buffer->offset), size_bytes);
    return true;
}
