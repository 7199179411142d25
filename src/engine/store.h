/* The store of frames. There is one for each (clip, index) that somebody pins or the cache keeps, and so
 * players on the same frame share its decode. */
#ifndef VSP_ENGINE_STORE_H
#define VSP_ENGINE_STORE_H

#include "engine/content.h"

typedef struct vsp_stored_frame {
    /* First, so that a vsp_frame leads back here. Once resolved, it changes only on the game thread. */
    vsp_content content;
    bool is_resolved; /* Decoded, or failed. Until then it is wanted. */
    vsp_storage wanted_storage;
    int32_t pins;
    uint64_t mark; /* Scratch, for telling which frames of a new plan were in the old. */
    vsp_link in_spares;
} vsp_stored_frame;

static inline bool vsp_frame_has_failed(const vsp_stored_frame *frame) {
    return frame->content.fault.code != VSP_OK;
}

/** Pins a frame, and makes it wanted if the store lacks it. Returns NULL when out of memory. */
vsp_stored_frame *vsp_store_want(vsp_clip *clip, int32_t index, vsp_storage storage);

/** A pinned frame stays valid, and keeps its clip alive. Both take NULL too. */
vsp_stored_frame *vsp_store_pin(vsp_stored_frame *frame);
void vsp_store_unpin(vsp_stored_frame *frame);

/** Whether a decoder that has this frame should hand it over, and in what storage. */
bool vsp_store_lacks(const vsp_clip *clip, int32_t index, vsp_storage *storage);

/** Resolves a frame with `content`, which it takes over, or drops if nobody wants it any more. */
void vsp_store_deliver(vsp_content *content);

/** Takes a frame out of its cell, so that the next want decodes it anew. Its pins stay valid. */
void vsp_store_detach(vsp_stored_frame *frame);

/** Counts a cached span in or out of a cell, and with it the cell's charge against the budget. */
void vsp_store_add_keeper(vsp_clip *clip, int32_t index);
void vsp_store_remove_keeper(vsp_clip *clip, int32_t index);

/** Whether it belongs to the cache now. */
bool vsp_store_is_cached(const vsp_stored_frame *frame);

/** Frees the planes of a cached frame, and the budget that they took. */
void vsp_store_release_planes(vsp_stored_frame *frame);

/** Without the lock, when no frame is left. */
void vsp_store_close(vsp_engine *engine);

#endif
