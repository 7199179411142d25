#include "engine/clip.h"

#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "engine/cache.h"
#include "engine/lease.h"

vsp_clip *vsp_clip_retain(vsp_clip *clip) {
    if (clip) {
        atomic_fetch_add(&clip->references, 1);
    }
    return clip;
}

void vsp_clip_unreference(vsp_clip *clip) {
    if (clip && atomic_fetch_sub(&clip->references, 1) == 1) {
        vsp_clip_retire(clip);
    }
}

void vsp_clip_release(vsp_clip *clip) {
    if (clip && atomic_fetch_sub(&clip->references, 1) == 1) {
        vsp_engine *engine = clip->engine;
        vsp_engine_lock(engine);
        vsp_clip_retire(clip);
        vsp_engine_unlock(engine);
    }
}

void vsp_clip_retire(vsp_clip *clip) {
    VSP_EACH (vsp_lease, lease, &clip->leases, in_clip) {
        vsp_lease_retire(lease);
    }
    vsp_cache_forget_clip(clip);
    vsp_list_remove(&clip->in_engine);
    vsp_list_append(&clip->engine->dead_clips, &clip->in_engine);
}

void vsp_clip_free(vsp_clip *clip) {
    vsp_heap *heap = clip->engine->heap;
    vsp_pool_destroy(&clip->pool);
    vsp_index_free(&clip->index, heap);
    vsp_free(heap, clip->cells);
    vsp_free(heap, clip->spans);
    if (clip->release) {
        clip->release(clip->user, clip->data);
    } else {
        vsp_free(heap, (void *)clip->data);
    }
    vsp_free(heap, clip);
}

const vsp_clip_info *vsp_clip_get_info(const vsp_clip *clip) {
    return clip ? &clip->index.info : NULL;
}

int64_t vsp_clip_get_frame_time(const vsp_clip *clip, int32_t frame) {
    return clip ? clip->index.start_ns[VSP_CLAMP(frame, 0, clip->index.info.frame_count)] : 0;
}

int32_t vsp_clip_key_frame(const vsp_clip *clip, int32_t frame) {
    int32_t key = clip->index.color.frames[frame].key_frame;
    if (clip->index.alpha.packet_count > 0 && clip->index.alpha.frames[frame].key_frame >= 0) {
        key = VSP_MIN(key, clip->index.alpha.frames[frame].key_frame);
    }
    return VSP_MAX(key, 0);
}

static bool fail_with_names(const vsp_clip_info *info, const char *name, vsp_error *error) {
    if (info->segment_count == 0) {
        return VSP_FAIL(error, VSP_ERROR_NOT_FOUND,
                        "there is no segment \"%s\": the clip has none; give no name to play all of it",
                        name);
    }
    char names[sizeof error->message] = "";
    size_t length = 0;
    for (int32_t at = 0; at < info->segment_count && length < sizeof names; at++) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s\"%s\"", at > 0 ? ", " : "",
                                   info->segments[at].name);
    }
    return VSP_FAIL(error, VSP_ERROR_NOT_FOUND, "there is no segment \"%s\"; the clip has %s", name, names);
}

bool vsp_clip_find_segment(const vsp_clip *clip, const char *name, vsp_segment *segment, vsp_error *error) {
    const vsp_clip_info *info = &clip->index.info;
    if (!name || !*name) {
        *segment = (vsp_segment){NULL, 0, info->frame_count};
        return true;
    }
    for (int32_t at = 0; at < info->segment_count; at++) {
        if (strcmp(info->segments[at].name, name) == 0) {
            *segment = info->segments[at];
            return true;
        }
    }
    return fail_with_names(info, name, error);
}
