/* Allocation through the game's allocator, counted by kind. Every function suits any thread, but
 * those that call the allocator must not run under an engine's lock. */
#ifndef VSP_BASE_MEMORY_H
#define VSP_BASE_MEMORY_H

#include <vsprite/vsprite.h>

typedef enum vsp_memory_kind {
    VSP_MEMORY_CLIPS,
    VSP_MEMORY_CHUNKS, /* The parts of streamed clips that are in use. */
    VSP_MEMORY_FRAMES,
    VSP_MEMORY_WINDOWS, /* The frames of reverse play. */
    VSP_MEMORY_CACHE,
    VSP_MEMORY_OTHER,
    /* These are allocated by others, and only counted here. */
    VSP_MEMORY_LIBVPX,
    VSP_MEMORY_RENDERER,
    VSP_MEMORY_RENDERER_OPTIONAL,
    VSP_MEMORY_KINDS
} vsp_memory_kind;

typedef struct vsp_heap vsp_heap;

/** `allocator` is copied; NULL means malloc. Returns NULL when out of memory. */
vsp_heap *vsp_heap_create(const vsp_allocator *allocator);
void vsp_heap_destroy(vsp_heap *heap);
const vsp_allocator *vsp_heap_allocator(const vsp_heap *heap);
int64_t vsp_heap_bytes(const vsp_heap *heap, vsp_memory_kind kind);
int64_t vsp_heap_total_bytes(const vsp_heap *heap);
int64_t vsp_heap_peak_bytes(const vsp_heap *heap);
int64_t vsp_heap_allocations(const vsp_heap *heap);

/** Counts memory in, or with a negative size out, without allocating it. */
void vsp_heap_count(vsp_heap *heap, vsp_memory_kind kind, int64_t size_bytes);

/** Leaves the memory untouched, so that pages never written need not become resident. */
void *vsp_allocate(vsp_heap *heap, vsp_memory_kind kind, size_t size_bytes);

/** A zeroed array. Returns NULL when out of memory, or if its size overflows. */
void *vsp_allocate_zeroed(vsp_heap *heap, vsp_memory_kind kind, size_t count, size_t item_bytes);

/** Resizes an array, which may be NULL. On failure it returns NULL and leaves the array as it was. */
void *vsp_reallocate(vsp_heap *heap, vsp_memory_kind kind, void *memory, size_t count, size_t item_bytes);

/** Takes NULL too. */
void vsp_free(vsp_heap *heap, void *memory);

/** Has the C library give its free pages back to the system. glibc keeps them for each thread apart, so
 * decoders that come and go would grow the process by half as much again. Elsewhere it does nothing. */
void vsp_return_free_pages(void);

/** vsp_free for a caller that may hold an engine's lock: the allocator gets it back at the next sweep. */
void vsp_discard(vsp_heap *heap, void *memory);
void vsp_heap_sweep(vsp_heap *heap);

#endif
