/* An opened clip: its source and its index, which never change, and the references that keep it alive. */
#ifndef VSP_CLIP_CLIP_H
#define VSP_CLIP_CLIP_H

#include "base/atomic.h"
#include "base/list.h"
#include "base/lock.h"
#include "clip/names.h"
#include "codec/libvpx.h"
#include "container/index.h"
#include "timeline/timeline.h"

/** An engine's clips. */
typedef struct vsp_clip_list {
    vsp_lock *lock; /* Guards both lists. */
    vsp_link living;
    vsp_link dead; /* Those whose last reference has gone, until somebody frees them. */
} vsp_clip_list;

struct vsp_clip {
    vsp_atomic references;
    vsp_engine *engine; /* Only compared, and passed along. */
    vsp_clip_list *list;
    vsp_link in_list;
    vsp_source source;
    vsp_index index;
    vsp_timing timing;
    vsp_cache_policy cache_policy;
    vsp_names *names; /* A reference. */
    /* Of hot reloads, on the game thread: the fingerprint of the clip that it replaced, and whether another
     * has replaced it. */
    uint64_t former_fingerprint;
    bool is_replaced;
    vsp_footprint footprint;
    int64_t frame_bytes;          /* Of a frame's planes, uncropped. */
    int32_t longest_key_interval; /* In frames. */

    /* Of a streamed clip. The lock guards the last two. */
    int64_t read_ahead_bytes;
    struct vsp_read_queue *reads;
    struct vsp_chunk_state *chunks;
    int64_t read_began_ns; /* By the machine's clock; 0 unless it is being read. */
};

/** Indexes `source` into a zeroed clip, which does not take the source over yet. */
bool vsp_clip_build(vsp_clip *clip, vsp_heap *heap, const vsp_source *source, const vsp_limits *limits,
                    const vsp_clip_options *options, const vsp_log *log, vsp_error *error);

/** Frees what that made, even if it failed, and closes the source. Without the lock. */
void vsp_clip_close(vsp_clip *clip, vsp_heap *heap);

/** The frame from which both streams together can reach `frame`. */
int32_t vsp_clip_key_frame(const vsp_clip *clip, int32_t frame);

/** Finds a segment, or the whole clip for NULL. An error lists the names. */
bool vsp_clip_find_segment(const vsp_clip *clip, const char *name, vsp_segment *segment, vsp_error *error);

/** A hash that is 0 only for NULL. */
uint32_t vsp_hash_name(const char *name);

/** A reference of the engine's own. Unlike vsp_clip_retain, it does not keep the engine alive. */
vsp_clip *vsp_clip_reference(vsp_clip *clip);

/** The same for a clip that was found through no reference, under the lock. */
bool vsp_clip_reference_if_alive(vsp_clip *clip);

/** Drops a reference under the lock; with the last, the clip joins the dead. Takes NULL too. */
void vsp_clip_unreference(vsp_clip *clip);

/** The same in two halves, of which only the second needs the lock. The first returns whether it dropped the
 *  last reference, and so whether to call the second. */
bool vsp_clip_drop(vsp_clip *clip);
void vsp_clip_bury(vsp_clip *clip);

#endif
