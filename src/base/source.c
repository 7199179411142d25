#include "base/source.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/lock.h"

typedef struct shared_file {
    vsp_file file;
    uint64_t path_hash; /* Some file systems give all their files one number. */
    int32_t users;
    vsp_link in_table;
} shared_file;

typedef struct file_range {
    vsp_file_table *table;
    shared_file *shared;
    int64_t offset_bytes;
    vsp_error error; /* Of the last read that failed. */
} file_range;

void vsp_file_table_open(vsp_file_table *table, vsp_heap *heap) {
    table->heap = heap;
    vsp_mutex_init(&table->mutex);
    vsp_list_init(&table->files);
}

void vsp_file_table_close(vsp_file_table *table) {
    VSP_ASSERT(vsp_list_is_empty(&table->files));
    vsp_mutex_destroy(&table->mutex);
}

static void close_file(const vsp_file_table *table, shared_file *shared) {
    vsp_file_close(&shared->file);
    vsp_free(table->heap, shared);
}

/* Takes `opened` over, and returns it or one that was open already. A file that has been replaced since is
 * another. */
static shared_file *share(vsp_file_table *table, shared_file *opened) {
    shared_file *found = opened;
    vsp_mutex_lock(&table->mutex);
    VSP_EACH (shared_file, other, &table->files, in_table) {
        bool is_same = other->path_hash == opened->path_hash && other->file.device == opened->file.device &&
                       other->file.number == opened->file.number &&
                       other->file.size_bytes == opened->file.size_bytes;
        found = is_same ? other : found;
    }
    found->users++;
    vsp_list_append(&table->files, &found->in_table);
    vsp_mutex_unlock(&table->mutex);
    if (found != opened) {
        close_file(table, opened);
    }
    return found;
}

static int64_t read_range(void *user, int64_t offset_bytes, void *buffer, size_t size_bytes) {
    file_range *range = user;
    bool has_read = vsp_file_read(&range->shared->file, range->offset_bytes + offset_bytes, buffer,
                                  size_bytes, &range->error);
    return has_read ? (int64_t)size_bytes : -1;
}

static void close_range(void *user) {
    file_range *range = user;
    vsp_mutex_lock(&range->table->mutex);
    bool is_last = --range->shared->users == 0;
    if (is_last) {
        vsp_list_remove(&range->shared->in_table);
    }
    vsp_mutex_unlock(&range->table->mutex);
    if (is_last) {
        close_file(range->table, range->shared);
    }
    vsp_free(range->table->heap, range);
}

static bool check_range(const vsp_file *file, int64_t offset_bytes, int64_t size_bytes, vsp_error *error) {
    if (offset_bytes < 0 || size_bytes < VSP_TO_END) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the range's offset or size is negative");
    }
    return (offset_bytes <= file->size_bytes && size_bytes <= file->size_bytes - offset_bytes) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                    "the range from byte %" PRId64 " reaches past the file's %" PRId64
                    " bytes; check the archive's directory",
                    offset_bytes, file->size_bytes);
}

bool vsp_source_open_range(vsp_source *source, vsp_file_table *table, const char *path, int64_t offset_bytes,
                           int64_t size_bytes, vsp_error *error) {
    vsp_file file;
    if (!vsp_file_open(&file, path, error)) {
        return false;
    }
    bool is_within = check_range(&file, offset_bytes, size_bytes, error);
    file_range *range = is_within ? vsp_allocate(table->heap, VSP_MEMORY_CLIPS, sizeof *range) : NULL;
    shared_file *opened = range ? vsp_allocate(table->heap, VSP_MEMORY_CLIPS, sizeof *opened) : NULL;
    if (!opened) {
        vsp_free(table->heap, range);
        vsp_file_close(&file);
        return is_within && VSP_FAIL_MEMORY(error, "the open file");
    }
    *opened = (shared_file){.file = file, .path_hash = vsp_hash(VSP_HASH_START, path, strlen(path))};
    *range = (file_range){.table = table, .shared = share(table, opened), .offset_bytes = offset_bytes};
    *source = (vsp_source){
        .size_bytes = (uint64_t)(size_bytes == VSP_TO_END ? file.size_bytes - offset_bytes : size_bytes),
        .user = range,
        .read = read_range,
        .close = close_range};
    return true;
}

static bool fail_to_read(const vsp_source *source, uint64_t offset_bytes, vsp_error *error) {
    if (source->read == read_range) {
        const file_range *range = source->user;
        return VSP_FAIL(error, range->error.code, "%s", range->error.message);
    }
    return VSP_FAIL(error, VSP_ERROR_SYSTEM, "the game's reader failed at byte %" PRIu64 " of %" PRIu64,
                    offset_bytes, source->size_bytes);
}

bool vsp_source_read(const vsp_source *source, uint64_t offset_bytes, uint8_t *buffer, size_t size_bytes,
                     vsp_error *error) {
    VSP_ASSERT_UNLOCKED();
    VSP_ASSERT(offset_bytes + size_bytes <= source->size_bytes);
    while (size_bytes > 0 && source->read) {
        int64_t count = source->read(source->user, (int64_t)offset_bytes, buffer, size_bytes);
        if (count <= 0 || (uint64_t)count > size_bytes) {
            return fail_to_read(source, offset_bytes, error);
        }
        offset_bytes += (uint64_t)count;
        buffer += count;
        size_bytes -= (size_t)count;
    }
    if (size_bytes > 0) {
        memcpy(buffer, source->data + offset_bytes, size_bytes);
    }
    return true;
}

void vsp_source_close(vsp_source *source, vsp_heap *heap) {
    VSP_ASSERT_UNLOCKED();
    vsp_source closing = *source;
    *source = (vsp_source){0};
    if (closing.close) {
        closing.close(closing.user);
    } else if (closing.release) {
        closing.release(closing.user, closing.data);
    } else {
        vsp_free(heap, (void *)closing.data);
    }
}
