#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct vsp_heap {
    vsp_allocator allocator;
    atomic_size_t bytes[VSP_MEMORY_KINDS];
    atomic_size_t allocations;
};

/* Sits before each block, so that callers need not remember sizes. It keeps malloc's alignment. */
typedef union block_header {
    struct {
        size_t size_bytes; /* With this header. */
        vsp_memory_kind kind;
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
    heap->allocator = chosen;
    for (int kind = 0; kind < VSP_MEMORY_KINDS; kind++) {
        atomic_init(&heap->bytes[kind], kind == VSP_MEMORY_OTHER ? sizeof *heap : 0);
    }
    atomic_init(&heap->allocations, 1);
    return heap;
}

void vsp_heap_destroy(vsp_heap *heap) {
    if (heap) {
        heap->allocator.release(heap->allocator.user, heap, sizeof *heap);
    }
}

const vsp_allocator *vsp_heap_allocator(const vsp_heap *heap) {
    return &heap->allocator;
}

int64_t vsp_heap_bytes(const vsp_heap *heap, vsp_memory_kind kind) {
    return (int64_t)atomic_load(&((vsp_heap *)heap)->bytes[kind]);
}

int64_t vsp_heap_allocations(const vsp_heap *heap) {
    return (int64_t)atomic_load(&((vsp_heap *)heap)->allocations);
}

void *vsp_allocate(vsp_heap *heap, vsp_memory_kind kind, size_t size_bytes) {
    if (size_bytes > SIZE_MAX / 2) {
        return NULL;
    }
    size_bytes += sizeof(block_header);
    atomic_fetch_add(&heap->allocations, 1);
    block_header *header = heap->allocator.allocate(heap->allocator.user, size_bytes);
    if (!header) {
        return NULL;
    }
    header->block.size_bytes = size_bytes;
    header->block.kind = kind;
    atomic_fetch_add(&heap->bytes[kind], size_bytes);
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

void vsp_free(vsp_heap *heap, void *memory) {
    if (!memory) {
        return;
    }
    block_header *header = (block_header *)memory - 1;
    atomic_fetch_sub(&heap->bytes[header->block.kind], header->block.size_bytes);
    heap->allocator.release(heap->allocator.user, header, header->block.size_bytes);
}
