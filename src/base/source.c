#include "base/source.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/lock.h"

typedef struct file_range {
    vsp_heap *heap;
    vsp_file file;
    int64_t offset_bytes;
    vsp_error error; /* Of the last read that failed. */
} file_range;

static int64_t read_range(void *user, int64_t offset_bytes, void *buffer, size_t size_bytes) {
    file_range *range = user;
    bool has_read =
        vsp_file_read(&range->file, range->offset_bytes + offset_bytes, buffer, size_bytes, &range->error);
    return has_read ? (int64_t)size_bytes : -1;
}

static void close_range(void *user) {
    file_range *range = user;
    vsp_file_close(&range->file);
    vsp_free(range->heap, range);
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

bool vsp_source_open_range(vsp_source *source, vsp_heap *heap, const char *path, int64_t offset_bytes,
                           int64_t size_bytes, vsp_error *error) {
    vsp_file file;
    if (!vsp_file_open(&file, path, error)) {
        return false;
    }
    bool is_within = check_range(&file, offset_bytes, size_bytes, error);
    file_range *range = is_within ? vsp_allocate(heap, VSP_MEMORY_CLIPS, sizeof *range) : NULL;
    if (!range) {
        vsp_file_close(&file);
        return is_within && VSP_FAIL_MEMORY(error, "the open file");
    }
    *range = (file_range){.heap = heap, .file = file, .offset_bytes = offset_bytes};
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
