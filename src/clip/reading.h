/* The chunks of streamed clips that are in memory or on their way. A chunk stays while somebody holds it.
 * This needs the lock, unless it says otherwise. For a clip in memory, the one chunk is always there. */
#ifndef VSP_CLIP_READING_H
#define VSP_CLIP_READING_H

#include "clip/clip.h"

/** An engine's reads that have yet to begin. */
typedef struct vsp_read_queue {
    vsp_heap *heap;
    const vsp_limits *limits;
    vsp_link needed; /* Somebody waits for these. */
    vsp_link ahead;
    vsp_condition read_queued;
    bool has_news; /* For those who do not wait on the condition. */
} vsp_read_queue;

typedef enum vsp_chunk_phase {
    VSP_CHUNK_UNREAD,
    VSP_CHUNK_QUEUED,
    VSP_CHUNK_READING,
    VSP_CHUNK_READY,
    VSP_CHUNK_FAILED
} vsp_chunk_phase;

typedef struct vsp_chunk_state {
    vsp_clip *clip;
    struct vsp_chunk_bytes *bytes; /* The reader's alone while it is being read. */
    vsp_link in_queue;
    int64_t needed_ns; /* When it was first waited for, or 0. */
    int32_t pins;
    uint8_t phase;
    uint8_t fault; /* Likewise. */
} vsp_chunk_state;

/** Two runs of chunks: from where its owner is, and from where it will jump to. Zeroed, it holds none. */
typedef struct vsp_chunk_hold {
    int32_t first[2], end[2];
    int64_t size_bytes;
} vsp_chunk_hold;

/** These two without the lock. */
void vsp_read_queue_open(vsp_read_queue *queue, vsp_heap *heap, const vsp_limits *limits);
void vsp_read_queue_close(vsp_read_queue *queue);

/** The most that one hold on a streamed clip takes. It needs no lock. */
int64_t vsp_hold_most_bytes(const vsp_clip *clip);

/** Holds the chunks from `first` to `last`, and then those from `landing` on unless that is -1, as far as the
 *  clip reads ahead; and no others. Those that are not there are queued. */
void vsp_hold_chunks(vsp_chunk_hold *hold, vsp_clip *clip, int32_t first, int32_t last, int32_t landing);

void vsp_hold_release(vsp_chunk_hold *hold, vsp_clip *clip);

/** The contents of a chunk that the caller holds; or NULL, and then it is read before those that can wait. */
const vsp_contents *vsp_chunk_need(vsp_clip *clip, int32_t number);

bool vsp_chunk_is_on_its_way(const vsp_clip *clip, int32_t number);

bool vsp_chunk_is_ready(const vsp_clip *clip, int32_t number);

/** How long the clip's read under way has taken, or 0. */
int64_t vsp_read_age_ns(const vsp_clip *clip);

/** Why its read failed, or VSP_OK. A failure is told once, and the next need tries again. That of a read
 * which nobody waited for is not told: the next hold that covers it tries again. */
vsp_error_code vsp_chunk_take_fault(vsp_clip *clip, int32_t number);

/** The most urgent read whose clip is not being read, or NULL. It is of `clip`, unless that is NULL. */
vsp_chunk_state *vsp_read_next(const vsp_read_queue *queue, const vsp_clip *clip, bool only_if_needed);

/** That read is begun, run without the lock, and ended. */
vsp_chunk_state *vsp_read_begin(vsp_read_queue *queue, const vsp_clip *clip, bool only_if_needed);
void vsp_read_run(vsp_chunk_state *chunk);
void vsp_read_end(vsp_chunk_state *chunk);

#endif
