#include "container/indexer.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool vsp_indexer_warn(const vsp_indexer *indexer, const char *remedy, const char *format, ...) {
    char fault[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    if (indexer->options->strict) {
        return VSP_FAIL(indexer->error, VSP_ERROR_DAMAGED,
                        "%s; replace the file, or open it without the strict option", fault);
    }
    vsp_log_warn(indexer->log, "%s; %s", fault, remedy);
    return true;
}

bool vsp_indexer_check_size(const vsp_indexer *indexer, const char *what, uint64_t width, uint64_t height) {
    if (VSP_MAX(width, height) <= (uint64_t)indexer->limits->max_dimension) {
        return true;
    }
    return VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                    "%s is %" PRIu64 "x%" PRIu64 ", over the limit of %" PRId32
                    " pixels a side; scale the clip down, or raise max_dimension",
                    what, width, height, indexer->limits->max_dimension);
}

bool vsp_indexer_check_read(const vsp_indexer *indexer, uint64_t size_bytes) {
    return size_bytes <= VSP_MIN((uint64_t)indexer->limits->max_file_bytes, SIZE_MAX / 4) ||
           VSP_FAIL(indexer->error, VSP_ERROR_LIMIT,
                    "%" PRIu64 " of its bytes must be read at once, over the limit of %" PRId64
                    "; encode the clip again, or raise max_file_bytes",
                    size_bytes, indexer->limits->max_file_bytes);
}

static void *expect_memory(const vsp_indexer *indexer, void *memory) {
    if (!memory) {
        (void)VSP_FAIL_MEMORY(indexer->error, "the clip's index");
    }
    return memory;
}

void *vsp_indexer_allocate(const vsp_indexer *indexer, size_t count, size_t item_bytes) {
    return expect_memory(indexer,
                         vsp_allocate_zeroed(indexer->heap, VSP_MEMORY_CLIPS, VSP_MAX(count, 1), item_bytes));
}

void *vsp_indexer_grow(const vsp_indexer *indexer, void *array, size_t *capacity, size_t position,
                       size_t item_bytes) {
    if (position < *capacity) {
        return array;
    }
    size_t wanted = VSP_MAX(position * 2, 64);
    void *grown = vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, array, wanted, item_bytes);
    if (grown) {
        *capacity = wanted;
    }
    return expect_memory(indexer, grown);
}

void *vsp_indexer_shrink(const vsp_indexer *indexer, void *array, size_t count, size_t item_bytes) {
    void *shrunk = array ? vsp_reallocate(indexer->heap, VSP_MEMORY_CLIPS, array, count, item_bytes) : NULL;
    return shrunk ? shrunk : array;
}
