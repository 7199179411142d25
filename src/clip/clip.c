#include "clip/clip.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "codec/picture.h"

static void measure(vsp_clip *clip) {
    const vsp_clip_info *info = &clip->index.info;
    int64_t chroma_bytes = (int64_t)vsp_chroma_size(info->trim.width, clip->index.color.chroma_shift_x) *
                           vsp_chroma_size(info->trim.height, clip->index.color.chroma_shift_y);
    clip->frame_bytes =
        (int64_t)info->trim.width * info->trim.height * (info->has_alpha ? 2 : 1) + 2 * chroma_bytes;
    vsp_footprint_add(&clip->footprint, info->codec, &clip->index.color, false);
    vsp_footprint_add(&clip->footprint, info->codec, &clip->index.alpha, true);
    for (int32_t frame = 0; frame < info->frame_count; frame++) {
        int32_t interval = frame + 1 - vsp_clip_key_frame(clip, frame);
        clip->longest_key_interval = VSP_MAX(clip->longest_key_interval, interval);
    }
}

/* Of samples spread over the file, so that it takes no longer for a large one. */
static uint64_t find_fingerprint(const uint8_t *data, uint64_t size_bytes) {
    const uint64_t samples = 32;
    uint64_t sample_bytes = VSP_MIN(size_bytes, 256);
    uint64_t hash = VSP_HASH_START ^ size_bytes;
    for (uint64_t at = 0; at < samples; at++) {
        hash = vsp_hash(hash, data + (size_bytes - sample_bytes) * at / (samples - 1), (size_t)sample_bytes);
    }
    return hash;
}

bool vsp_clip_build(vsp_clip *clip, vsp_heap *heap, const uint8_t *data, size_t size_bytes,
                    const vsp_limits *limits, const vsp_clip_options *options, const vsp_log *log,
                    vsp_error *error) {
    if (!vsp_index_build(&clip->index, heap, data, size_bytes, limits, options, log, error)) {
        return false;
    }
    const vsp_clip_info *info = &clip->index.info;
    vsp_atomic_store(&clip->references, 1);
    clip->timing = (vsp_timing){clip, clip->index.start_ns, info->events, info->event_count};
    clip->cache_policy = options->cache;
    clip->fingerprint = find_fingerprint(data, size_bytes);
    measure(clip);
    return true;
}

void vsp_clip_give_back(vsp_clip *clip, vsp_heap *heap) {
    VSP_ASSERT_UNLOCKED();
    if (clip->release) {
        clip->release(clip->user, clip->data);
    } else {
        vsp_free(heap, (void *)clip->data);
    }
    clip->release = NULL;
    clip->data = NULL;
}

vsp_clip *vsp_clip_reference(vsp_clip *clip) {
    if (clip) {
        vsp_atomic_add(&clip->references, 1);
    }
    return clip;
}

vsp_clip *vsp_clip_find_twin(const vsp_clip *clip, uint64_t fingerprint) {
    VSP_ASSERT_LOCKED(clip->list->lock);
    VSP_EACH (vsp_clip, other, &clip->list->living, in_list) {
        if (other == clip || other->fingerprint != fingerprint) {
            continue;
        }
        if (vsp_atomic_add(&other->references, 1) > 1) {
            return other;
        }
        vsp_atomic_add(&other->references, -1); /* Another thread is about to bury it. */
    }
    return NULL;
}

bool vsp_clip_drop(vsp_clip *clip) {
    int64_t left = clip ? vsp_atomic_add(&clip->references, -1) : 1;
    VSP_ASSERT(left >= 0);
    return left == 0;
}

void vsp_clip_bury(vsp_clip *clip) {
    VSP_ASSERT_LOCKED(clip->list->lock);
    vsp_list_remove(&clip->in_list);
    vsp_list_append(&clip->list->dead, &clip->in_list);
}

void vsp_clip_unreference(vsp_clip *clip) {
    if (vsp_clip_drop(clip)) {
        vsp_clip_bury(clip);
    }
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
