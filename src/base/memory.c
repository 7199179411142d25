#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/atomic.h"
#include "base/lock.h"
#include "base/numbers.h"

struct vsp_heap {
    vsp_allocator allocator;
    vsp_atomic bytes[VSP_MEMORY_KINDS];
    vsp_atomic total_bytes, peak_bytes;
    vsp_atomic allocations;
    vsp_atomic has_discards;
    vsp_mutex mutex; /* Guards `discards`, and raising the peak. */
    union block_header *discards;
};

/* Sits before each block, so that callers need not remember sizes. It keeps malloc's alignment. */
typedef union block_header {
    struct {
        size_t size_bytes; /* With this header. */
        union {
            vsp_memory_kind kind;
            union block_header *next_discard;
        };
    } block;
    char alignment[16];
} block_header;

static void *system_allocate(void *user, size_t size_bytes) {
    (void)user;
    return malloc(size_bytes);
}

static void system_release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    (void)size_bytes;
    free(memory);
}

vsp_heap *vsp_heap_create(const vsp_allocator *allocator) {
    vsp_allocator chosen = allocator ? *allocator : (vsp_allocator){system_allocate, system_release, NULL};
    vsp_heap *heap = chosen.allocate(chosen.user, sizeof *heap);
    if (!heap) {
        return NULL;
    }
    *heap = (vsp_heap){.allocator = chosen, .allocations = {1}};
    vsp_mutex_init(&heap->mutex);
    vsp_heap_count(heap, VSP_MEMORY_OTHER, sizeof *heap);
    return heap;
}

void vsp_heap_destroy(vsp_heap *heap) {
    if (heap) {
        vsp_heap_sweep(heap);
        vsp_mutex_destroy(&heap->mutex);
        heap->allocator.release(heap->allocator.user, heap, sizeof *heap);
    }
}

const vsp_allocator *vsp_heap_allocator(const vsp_heap *heap) {
    return &heap->allocator;
}

int64_t vsp_heap_bytes(const vsp_heap *heap, vsp_memory_kind kind) {
    return vsp_atomic_load(&heap->bytes[kind]);
}

int64_t vsp_heap_total_bytes(const vsp_heap *heap) {
    return vsp_atomic_load(&heap->total_bytes);
}

int64_t vsp_heap_peak_bytes(const vsp_heap *heap) {
    return vsp_atomic_load(&heap->peak_bytes);
}

void vsp_heap_count(vsp_heap *heap, vsp_memory_kind kind, int64_t size_bytes) {
    vsp_atomic_add(&heap->bytes[kind], size_bytes);
    int64_t total_bytes = vsp_atomic_add(&heap->total_bytes, size_bytes);
    if (total_bytes > vsp_heap_peak_bytes(heap)) {
        vsp_mutex_lock(&heap->mutex);
        vsp_atomic_store(&heap->peak_bytes, VSP_MAX(total_bytes, vsp_heap_peak_bytes(heap)));
        vsp_mutex_unlock(&heap->mutex);
    }
}

int64_t vsp_heap_allocations(const vsp_heap *heap) {
    return vsp_atomic_load(&heap->allocations);
}

void *vsp_allocate(vsp_heap *heap, vsp_memory_kind kind, size_t size_bytes) {
    VSP_ASSERT_UNLOCKED();
    if (size_bytes > SIZE_MAX / 2) {
        return NULL;
    }
    size_bytes += sizeof(block_header);
    vsp_atomic_add(&heap->allocations, 1);
    block_header *header = heap->allocator.allocate(heap->allocator.user, size_bytes);
    if (!header) {
        return NULL;
    }
    header->block.size_bytes = size_bytes;
    header->block.kind = kind;
    vsp_heap_count(heap, kind, (int64_t)size_bytes);
    return header + 1;
}

static size_t array_bytes(size_t count, size_t item_bytes) {
    return item_bytes && count > SIZE_MAX / item_bytes ? SIZE_MAX : count * item_bytes;
}

void *vsp_allocate_zeroed(vsp_heap *heap, vsp_memory_kind kind, size_t count, size_t item_bytes) {
    size_t size_bytes = array_bytes(count, item_bytes);
    void *memory = vsp_allocate(heap, kind, size_bytes);
    return memory ? memset(memory, 0, size_bytes) : NULL;
}

void *vsp_reallocate(vsp_heap *heap, vsp_memory_kind kind, void *memory, size_t count, size_t item_bytes) {
    size_t size_bytes = array_bytes(count, item_bytes);
    void *resized = vsp_allocate(heap, kind, size_bytes);
    if (resized && memory) {
        size_t old_bytes = ((block_header *)memory)[-1].block.size_bytes - sizeof(block_header);
        memcpy(resized, memory, old_bytes < size_bytes ? old_bytes : size_bytes);
        vsp_free(heap, memory);
    }
    return resized;
}

static block_header *stop_counting(vsp_heap *heap, void *memory) {
    block_header *header = (block_header *)memory - 1;
    vsp_heap_count(heap, header->block.kind, -(int64_t)header->block.size_bytes);
    return header;
}

static void give_back(vsp_heap *heap, block_header *header) {
    VSP_ASSERT_UNLOCKED();
    heap->allocator.release(heap->allocator.user, header, header->block.size_bytes);
}

void vsp_free(vsp_heap *heap, void *memory) {
    if (memory) {
        give_back(heap, stop_counting(heap, memory));
    }
}

void vsp_return_free_pages(void) {
    VSP_ASSERT_UNLOCKED();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void vsp_discard(vsp_heap *heap, void *memory) {
    if (!memory) {
        return;
    }
    block_header *header = stop_counting(heap, memory);
    vsp_mutex_lock(&heap->mutex);
    header->block.next_discard = heap->discards;
    heap->discards = header;
    vsp_atomic_store(&heap->has_discards, 1);
    vsp_mutex_unlock(&heap->mutex);
}

void vsp_heap_sweep(vsp_heap *heap) {
    if (!vsp_atomic_load(&heap->has_discards)) {
        return;
    }
    vsp_mutex_lock(&heap->mutex);
    block_header *header = heap->discards;
    heap->discards = NULL;
    vsp_atomic_store(&heap->has_discards, 0);
    vsp_mutex_unlock(&heap->mutex);
    while (header) {
        block_header *next = header->block.next_discard;
        give_back(heap, header);
        header = next;
    }
}
