/* A clip: its bytes and index, which never change, and its part of the engine's store. */
#ifndef VSP_ENGINE_CLIP_H
#define VSP_ENGINE_CLIP_H

#include <stdatomic.h>

#include "codec/pool.h"
#include "engine/engine.h"
#include "timeline/timeline.h"

/** The store's place for one frame of a clip. */
typedef struct vsp_cell {
    struct vsp_stored_frame *frame; /* Wanted, decoded or failed; or NULL. */
    int64_t charge_bytes;           /* Against the cache budget, while it has keepers. */
    int32_t keepers;                /* The cached spans that cover it. */
    bool is_filled;                 /* It has keepers, and holds its cropped frame. */
} vsp_cell;

struct vsp_clip {
    vsp_engine *engine;
    atomic_int references;
    const uint8_t *data;
    void (*release)(void *user, const void *data); /* NULL: `data` is ours. */
    void *user;
    vsp_index index;
    vsp_reel reel;
    vsp_cache_policy cache_policy;
    int64_t frame_bytes;          /* Of a frame's planes, uncropped. */
    int32_t longest_key_interval; /* In frames. */
    vsp_pool pool;

    /* Guarded by the engine's lock. */
    vsp_link in_engine;
    vsp_cell *cells;
    int32_t unfilled_cells; /* Of those with keepers. */
    struct vsp_span *spans;
    int32_t span_count;
    vsp_link leases;
};

/** The frame from which both streams together can reach `frame`. Needs no lock. */
int32_t vsp_clip_key_frame(const vsp_clip *clip, int32_t frame);

/** Finds a segment, or the whole clip for NULL. An error lists the names. Needs no lock. */
bool vsp_clip_find_segment(const vsp_clip *clip, const char *name, vsp_segment *segment, vsp_error *error);

/** vsp_clip_release for a caller that holds the lock. Takes NULL too. */
void vsp_clip_unreference(vsp_clip *clip);

/** Takes the clip out of the engine, to be freed on unlocking. Nothing may pin its frames. */
void vsp_clip_retire(vsp_clip *clip);

/** Without the lock. Safe on a half-built clip. */
void vsp_clip_free(vsp_clip *clip);

#endif
