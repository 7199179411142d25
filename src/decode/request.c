#include "decode/request.h"

#include <string.h>

static bool make_room(vsp_request *request, vsp_store *store, int32_t count) {
    if (count > VSP_SHORT_REQUEST && !request->long_list) {
        vsp_stored_frame **list = vsp_store_allocate(store, VSP_LONG_REQUEST, sizeof(vsp_stored_frame *));
        request->long_list = list ? memcpy(list, request->short_list, sizeof request->short_list) : NULL;
    }
    return count <= VSP_SHORT_REQUEST || request->long_list;
}

int32_t vsp_request_pin(vsp_request *request, vsp_store *store, const vsp_need *needs, int32_t count) {
    VSP_ASSERT(count <= VSP_LONG_REQUEST);
    int32_t room = make_room(request, store, count) ? count : VSP_SHORT_REQUEST;
    vsp_stored_frame **frames = vsp_request_frames(request);
    uint64_t mark = ++store->last_mark;
    for (int32_t at = 0; at < request->count; at++) {
        frames[at]->mark = mark;
    }
    vsp_stored_frame *pinned[VSP_LONG_REQUEST];
    int32_t pinned_count = 0;
    int32_t hits = 0;
    for (const vsp_need *need = needs; pinned_count < room; need++) {
        bool was_there = vsp_record_of(need->clip, need->index)->frame != NULL;
        vsp_stored_frame *frame = vsp_store_want(need->clip, need->index, need->storage);
        if (!frame) {
            break;
        }
        hits += was_there && frame->mark != mark;
        frame->mark = mark;
        pinned[pinned_count++] = frame;
    }
    for (int32_t at = 0; at < request->count; at++) {
        vsp_store_unpin(frames[at]);
    }
    memcpy(frames, pinned, (size_t)pinned_count * sizeof(vsp_stored_frame *));
    request->count = (int16_t)pinned_count;
    request->resolved_count = 0;
    request->is_short_of_memory = pinned_count < room;
    return hits;
}

vsp_stored_frame *vsp_request_next(vsp_request *request) {
    vsp_stored_frame **frames = vsp_request_frames(request);
    while (request->resolved_count < request->count && frames[request->resolved_count]->is_resolved) {
        request->resolved_count++;
    }
    return request->resolved_count < request->count ? frames[request->resolved_count] : NULL;
}
