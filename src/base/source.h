/* A clip's bytes: in memory, or behind a reader. */
#ifndef VSP_BASE_SOURCE_H
#define VSP_BASE_SOURCE_H

#include "base/list.h"
#include "base/memory.h"
#include "base/thread.h"

typedef struct vsp_source {
    uint64_t size_bytes;
    void *user;
    /* In memory. With no `release` the bytes are ours. */
    const uint8_t *data;
    void (*release)(void *user, const void *data);
    /* Streamed: as in vsp_reader. */
    int64_t (*read)(void *user, int64_t offset_bytes, void *buffer, size_t size_bytes);
    void (*close)(void *user);
} vsp_source;

/** An engine's open files. Ranges of one file share its handle. */
typedef struct vsp_file_table {
    vsp_heap *heap;
    vsp_mutex mutex; /* Guards the list, and each file's count of users. */
    vsp_link files;
} vsp_file_table;

void vsp_file_table_open(vsp_file_table *table, vsp_heap *heap);
void vsp_file_table_close(vsp_file_table *table);

/** Makes a streamed source of a range of a file. `size_bytes` may be VSP_TO_END. */
bool vsp_source_open_range(vsp_source *source, vsp_file_table *table, const char *path, int64_t offset_bytes,
                           int64_t size_bytes, vsp_error *error);

/** Copies exactly these bytes, which must lie within the source. It may block. */
bool vsp_source_read(const vsp_source *source, uint64_t offset_bytes, uint8_t *buffer, size_t size_bytes,
                     vsp_error *error);

/** Frees the bytes, or gives them back to the game. It leaves the source zeroed, and takes such a one too. */
void vsp_source_close(vsp_source *source, vsp_heap *heap);

#endif
