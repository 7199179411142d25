#include "clip/reading.h"

#include "base/numbers.h"
#include "base/thread.h"

enum {
    MIN_HELD_CHUNKS = 2, /* However large they are, one is read while another plays. */
    /* About what a frame takes in its chunk's contents: a packet of each stream, and one of sound. */
    TABLE_BYTES_PER_FRAME =
        VSP_PARTS * (sizeof(vsp_packet) + sizeof(vsp_frame_packets)) + sizeof(vsp_sound_packet)
};

typedef struct vsp_chunk_bytes {
    vsp_contents contents;
    uint8_t data[];
} vsp_chunk_bytes;

void vsp_read_queue_open(vsp_read_queue *queue, vsp_heap *heap, const vsp_limits *limits) {
    *queue = (vsp_read_queue){.heap = heap, .limits = limits};
    vsp_list_init(&queue->needed);
    vsp_list_init(&queue->ahead);
    vsp_condition_init(&queue->read_queued);
}

void vsp_read_queue_close(vsp_read_queue *queue) {
    VSP_ASSERT(vsp_list_is_empty(&queue->needed) && vsp_list_is_empty(&queue->ahead));
    vsp_condition_destroy(&queue->read_queued);
}

static int32_t number_of(const vsp_chunk_state *chunk) {
    return (int32_t)(chunk - chunk->clip->chunks);
}

/* In memory. */
static int64_t size_of(const vsp_clip *clip, int32_t number) {
    const vsp_chunk *chunk = &clip->index.chunks[number];
    int64_t frame_count = vsp_index_chunk_end(&clip->index, number) - chunk->first_frame;
    return (int64_t)chunk->size_bytes + frame_count * TABLE_BYTES_PER_FRAME;
}

int64_t vsp_hold_most_bytes(const vsp_clip *clip) {
    int64_t most_bytes = clip->read_ahead_bytes;
    int64_t total_bytes = 0;
    for (int32_t number = 0; number < clip->index.chunk_count; number++) {
        most_bytes = VSP_MAX(most_bytes, MIN_HELD_CHUNKS * size_of(clip, number));
        total_bytes += size_of(clip, number);
    }
    return VSP_MIN(most_bytes, total_bytes);
}

/* It is counted as memory from now on, so that its room does not go to another. */
static void enqueue(vsp_chunk_state *chunk, vsp_link *list) {
    vsp_read_queue *queue = chunk->clip->reads;
    if (chunk->phase == VSP_CHUNK_UNREAD) {
        vsp_heap_count(queue->heap, VSP_MEMORY_CHUNKS, size_of(chunk->clip, number_of(chunk)));
        chunk->phase = VSP_CHUNK_QUEUED;
        chunk->needed_ns = 0;
        queue->has_news = true;
        vsp_condition_signal(&queue->read_queued);
    }
    vsp_list_remove(&chunk->in_queue);
    vsp_list_append(list, &chunk->in_queue);
}

static void pin(vsp_clip *clip, int32_t number) {
    vsp_chunk_state *chunk = &clip->chunks[number];
    if (chunk->pins++ == 0) {
        chunk->clip = clip;
    }
    if (chunk->phase == VSP_CHUNK_UNREAD) {
        enqueue(chunk, &clip->reads->ahead);
    }
}

static void unpin(vsp_chunk_state *chunk) {
    vsp_heap *heap = chunk->clip->reads->heap;
    if (--chunk->pins > 0) {
        return;
    }
    if (chunk->phase == VSP_CHUNK_QUEUED) {
        vsp_heap_count(heap, VSP_MEMORY_CHUNKS, -size_of(chunk->clip, number_of(chunk)));
        vsp_list_remove(&chunk->in_queue);
    } else if (chunk->bytes) {
        vsp_contents_discard(&chunk->bytes->contents, heap);
        vsp_discard(heap, chunk->bytes);
    }
    *chunk = (vsp_chunk_state){0};
}

void vsp_hold_release(vsp_chunk_hold *hold, vsp_clip *clip) {
    for (int run = 0; run < 2; run++) {
        for (int32_t number = hold->first[run]; number < hold->end[run]; number++) {
            unpin(&clip->chunks[number]);
        }
    }
    *hold = (vsp_chunk_hold){0};
}

void vsp_hold_chunks(vsp_chunk_hold *hold, vsp_clip *clip, int32_t first, int32_t last, int32_t landing) {
    if (!clip->chunks) {
        return;
    }
    VSP_ASSERT_LOCKED(clip->list->lock);
    vsp_chunk_hold next = {{first, landing}, {first, landing}, 0};
    int32_t ends[2] = {VSP_MAX(first, last) + 1, landing < 0 ? landing : clip->index.chunk_count};
    int32_t count = 0;
    for (int run = 0; run < 2 && (run == 0 || next.end[0] == ends[0]); run++) {
        for (; next.end[run] < ends[run]; next.end[run]++, count++) {
            int64_t size_bytes = next.size_bytes + size_of(clip, next.end[run]);
            if (count >= MIN_HELD_CHUNKS && size_bytes > clip->read_ahead_bytes) {
                break;
            }
            next.size_bytes = size_bytes;
            pin(clip, next.end[run]);
        }
    }
    vsp_hold_release(hold, clip);
    *hold = next;
}

const vsp_contents *vsp_chunk_need(vsp_clip *clip, int32_t number) {
    if (!clip->chunks) {
        return &clip->index.contents;
    }
    vsp_chunk_state *chunk = &clip->chunks[number];
    VSP_ASSERT(chunk->pins > 0);
    if (chunk->phase == VSP_CHUNK_UNREAD || (chunk->phase == VSP_CHUNK_QUEUED && chunk->needed_ns == 0)) {
        enqueue(chunk, &clip->reads->needed);
    }
    if (chunk->phase != VSP_CHUNK_READY && chunk->needed_ns == 0) {
        chunk->needed_ns = vsp_clock_ns();
    }
    return chunk->phase == VSP_CHUNK_READY ? &chunk->bytes->contents : NULL;
}

bool vsp_chunk_is_on_its_way(const vsp_clip *clip, int32_t number) {
    return clip->chunks[number].phase == VSP_CHUNK_QUEUED || clip->chunks[number].phase == VSP_CHUNK_READING;
}

bool vsp_chunk_is_ready(const vsp_clip *clip, int32_t number) {
    return clip->chunks[number].phase == VSP_CHUNK_READY;
}

int64_t vsp_read_age_ns(const vsp_clip *clip) {
    return clip->read_began_ns != 0 ? vsp_clock_ns() - clip->read_began_ns : 0;
}

vsp_error_code vsp_chunk_take_fault(vsp_clip *clip, int32_t number) {
    vsp_chunk_state *chunk = &clip->chunks[number];
    if (chunk->phase != VSP_CHUNK_FAILED) {
        return VSP_OK;
    }
    chunk->phase = VSP_CHUNK_UNREAD;
    return (vsp_error_code)chunk->fault;
}

/* An idle decoder's reads may be queued for a clip that has just died. Its hold is about to go. */
static vsp_chunk_state *find_readable(const vsp_link *list, const vsp_clip *clip) {
    VSP_EACH (vsp_chunk_state, chunk, list, in_queue) {
        if ((!clip || chunk->clip == clip) && chunk->clip->read_began_ns == 0 &&
            vsp_atomic_load(&chunk->clip->references) > 0) {
            return chunk;
        }
    }
    return NULL;
}

vsp_chunk_state *vsp_read_next(const vsp_read_queue *queue, const vsp_clip *clip, bool only_if_needed) {
    vsp_chunk_state *chunk = find_readable(&queue->needed, clip);
    return chunk || only_if_needed ? chunk : find_readable(&queue->ahead, clip);
}

vsp_chunk_state *vsp_read_begin(vsp_read_queue *queue, const vsp_clip *clip, bool only_if_needed) {
    vsp_chunk_state *chunk = vsp_read_next(queue, clip, only_if_needed);
    while (chunk && !vsp_clip_reference_if_alive(chunk->clip)) {
        chunk = vsp_read_next(queue, clip, only_if_needed);
    }
    if (chunk) {
        vsp_list_remove(&chunk->in_queue);
        chunk->phase = VSP_CHUNK_READING;
        chunk->pins++;
        chunk->clip->read_began_ns = vsp_clock_ns() | 1;
    }
    return chunk;
}

void vsp_read_run(vsp_chunk_state *chunk) {
    const vsp_clip *clip = chunk->clip;
    const vsp_chunk *place = &clip->index.chunks[number_of(chunk)];
    vsp_heap *heap = clip->reads->heap;
    vsp_heap_count(heap, VSP_MEMORY_CHUNKS, -size_of(clip, number_of(chunk)));
    vsp_chunk_bytes *bytes = vsp_allocate(heap, VSP_MEMORY_CHUNKS, sizeof *bytes + (size_t)place->size_bytes);
    vsp_error_code fault = bytes ? VSP_ERROR_SYSTEM : VSP_ERROR_MEMORY;
    if (bytes &&
        vsp_source_read(&clip->source, place->offset, bytes->data, (size_t)place->size_bytes, NULL)) {
        fault = vsp_index_read_chunk(&clip->index, number_of(chunk), bytes->data, heap, clip->reads->limits,
                                     &bytes->contents);
    }
    if (fault != VSP_OK) {
        vsp_free(heap, bytes);
    }
    chunk->bytes = fault == VSP_OK ? bytes : NULL;
    chunk->fault = (uint8_t)fault;
}

void vsp_read_end(vsp_chunk_state *chunk) {
    vsp_clip *clip = chunk->clip;
    chunk->phase = chunk->bytes            ? VSP_CHUNK_READY
                   : chunk->needed_ns != 0 ? VSP_CHUNK_FAILED
                                           : VSP_CHUNK_UNREAD;
    clip->read_began_ns = 0;
    unpin(chunk);
    vsp_clip_unreference(clip);
}
