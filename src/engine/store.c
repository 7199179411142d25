#include "engine/store.h"

#include "base/numbers.h"

enum {
    FRAMES_PER_BLOCK = 32
};

/* Records come in blocks and are reused, so that steady play allocates none. */
typedef struct vsp_frame_block {
    struct vsp_frame_block *next;
    vsp_stored_frame frames[FRAMES_PER_BLOCK];
} vsp_frame_block;

static vsp_cell *cell_of(const vsp_stored_frame *frame) {
    return &frame->content.frame.clip->cells[frame->content.frame.index];
}

static bool add_block(vsp_engine *engine) {
    vsp_frame_block *block = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_OTHER, 1, sizeof *block);
    if (!block) {
        return false;
    }
    block->next = engine->frame_blocks;
    engine->frame_blocks = block;
    for (int at = 0; at < FRAMES_PER_BLOCK; at++) {
        vsp_list_append(&engine->spare_frames, &block->frames[at].in_spares);
    }
    return true;
}

static vsp_stored_frame *create_frame(vsp_clip *clip, int32_t index) {
    vsp_engine *engine = clip->engine;
    if (vsp_list_is_empty(&engine->spare_frames) && !add_block(engine)) {
        return NULL;
    }
    vsp_stored_frame *frame = VSP_OWNER(engine->spare_frames.previous, vsp_stored_frame, in_spares);
    vsp_list_remove(&frame->in_spares);
    *frame = (vsp_stored_frame){.content.frame = {.clip = clip, .index = index}};
    clip->cells[index].frame = frame;
    return frame;
}

/* A kept cell is charged for a whole frame until its cropped one is there, so a span that was admitted
 * always fits. */
static void recharge(vsp_clip *clip, vsp_cell *cell, int32_t keepers) {
    const vsp_stored_frame *frame = cell->frame;
    clip->unfilled_cells -= cell->keepers > 0 && !cell->is_filled;
    cell->keepers = keepers;
    cell->is_filled =
        keepers > 0 && frame && frame->is_resolved && frame->content.storage == VSP_STORAGE_CACHE;
    clip->unfilled_cells += keepers > 0 && !cell->is_filled;

    int64_t charge_bytes = keepers > 0 ? clip->frame_bytes : 0;
    if (cell->is_filled) {
        charge_bytes = frame->content.buffers[0] ? (int64_t)frame->content.buffers[0]->size_bytes : 0;
    }
    clip->engine->budget_epoch += charge_bytes < cell->charge_bytes;
    clip->engine->reserved_bytes += charge_bytes - cell->charge_bytes;
    cell->charge_bytes = charge_bytes;
}

static void refresh_cell(const vsp_stored_frame *frame) {
    vsp_cell *cell = cell_of(frame);
    recharge(frame->content.frame.clip, cell, cell->keepers);
}

static void leave_cell(vsp_stored_frame *frame) {
    if (cell_of(frame)->frame == frame) {
        cell_of(frame)->frame = NULL;
        refresh_cell(frame);
    }
}

static void destroy_frame(vsp_stored_frame *frame) {
    leave_cell(frame);
    vsp_content_release(&frame->content);
    vsp_list_append(&frame->content.frame.clip->engine->spare_frames, &frame->in_spares);
}

/* A frame that nobody pins stays only for the cache. One decoded before its span was admitted is cropped
 * here, which happens once to a frame or two of each loop. */
static void keep_or_destroy(vsp_stored_frame *frame) {
    const vsp_cell *cell = cell_of(frame);
    bool is_kept =
        cell->frame == frame && cell->keepers > 0 && frame->is_resolved && !vsp_frame_has_failed(frame);
    if (is_kept && cell->is_filled) {
        return;
    }
    if (is_kept && vsp_content_crop(&frame->content, VSP_STORAGE_CACHE)) {
        refresh_cell(frame);
    } else {
        destroy_frame(frame);
    }
}

vsp_stored_frame *vsp_store_pin(vsp_stored_frame *frame) {
    if (frame && frame->pins++ == 0) {
        vsp_clip_retain(frame->content.frame.clip);
    }
    return frame;
}

void vsp_store_unpin(vsp_stored_frame *frame) {
    if (frame && --frame->pins == 0) {
        vsp_clip *clip = frame->content.frame.clip;
        keep_or_destroy(frame);
        vsp_clip_unreference(clip);
    }
}

vsp_stored_frame *vsp_store_want(vsp_clip *clip, int32_t index, vsp_storage storage) {
    vsp_stored_frame *frame = clip->cells[index].frame;
    frame = frame ? frame : create_frame(clip, index);
    if (frame) {
        frame->wanted_storage = VSP_MAX(frame->wanted_storage, storage);
    }
    return vsp_store_pin(frame);
}

bool vsp_store_lacks(const vsp_clip *clip, int32_t index, vsp_storage *storage) {
    const vsp_cell *cell = &clip->cells[index];
    *storage = cell->keepers > 0 ? VSP_STORAGE_CACHE
               : cell->frame     ? cell->frame->wanted_storage
                                 : VSP_STORAGE_DECODED;
    return cell->frame ? !cell->frame->is_resolved : cell->keepers > 0;
}

void vsp_store_deliver(vsp_content *content) {
    vsp_clip *clip = content->frame.clip;
    int32_t index = content->frame.index;
    vsp_storage storage = VSP_STORAGE_DECODED;
    vsp_stored_frame *frame = NULL;
    if (vsp_store_lacks(clip, index, &storage)) {
        frame = clip->cells[index].frame ? clip->cells[index].frame : create_frame(clip, index);
    }
    if (!frame) {
        vsp_content_release(content);
        return;
    }
    frame->content = *content;
    frame->is_resolved = true;
    refresh_cell(frame);
    if (frame->pins == 0) {
        keep_or_destroy(frame);
    }
    if (clip->engine->waiters > 0) {
        vsp_condition_broadcast(&clip->engine->frame_resolved);
    }
}

void vsp_store_detach(vsp_stored_frame *frame) {
    if (frame->pins > 0) {
        leave_cell(frame);
    } else {
        destroy_frame(frame);
    }
}

void vsp_store_add_keeper(vsp_clip *clip, int32_t index) {
    recharge(clip, &clip->cells[index], clip->cells[index].keepers + 1);
}

void vsp_store_remove_keeper(vsp_clip *clip, int32_t index) {
    vsp_cell *cell = &clip->cells[index];
    recharge(clip, cell, cell->keepers - 1);
    vsp_stored_frame *frame = cell->frame;
    if (cell->keepers == 0 && frame && frame->pins == 0) {
        destroy_frame(frame);
    }
}

bool vsp_store_is_cached(const vsp_stored_frame *frame) {
    return cell_of(frame)->frame == frame && cell_of(frame)->is_filled;
}

void vsp_store_release_planes(vsp_stored_frame *frame) {
    vsp_content_release(&frame->content);
    frame->content.frame.planes_released = true;
    refresh_cell(frame);
}

void vsp_store_close(vsp_engine *engine) {
    while (engine->frame_blocks) {
        vsp_frame_block *block = engine->frame_blocks;
        engine->frame_blocks = block->next;
        vsp_free(engine->heap, block);
    }
}
