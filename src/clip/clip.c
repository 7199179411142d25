#include "clip/clip.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "clip/reading.h"
#include "codec/picture.h"

static void measure(vsp_clip *clip) {
    const vsp_clip_info *info = &clip->index.info;
    int64_t chroma_bytes =
        (int64_t)vsp_chroma_size(info->stored_width, clip->index.tracks[VSP_PART_COLOR].chroma_shift_x) *
        vsp_chroma_size(info->stored_height, clip->index.tracks[VSP_PART_COLOR].chroma_shift_y);
    clip->frame_bytes = (int64_t)info->stored_width * info->stored_height * (info->has_alpha ? 2 : 1) +
                        2 * chroma_bytes +
                        (int64_t)vsp_chroma_size(info->stored_width, 1) *
                            vsp_chroma_size(info->stored_height, 1) * info->mask_count;
    vsp_footprint_add(&clip->footprint, info->codec, &clip->index.tracks[VSP_PART_COLOR], false);
    vsp_footprint_add(&clip->footprint, info->codec, &clip->index.tracks[VSP_PART_ALPHA], true);
    for (int32_t frame = 0; frame < info->frame_count; frame++) {
        int32_t interval = frame + 1 - vsp_clip_key_frame(clip, frame);
        clip->longest_key_interval = VSP_MAX(clip->longest_key_interval, interval);
    }
}

/* Of samples spread over the file, so that it takes no longer for a large one. */
static bool find_fingerprint(vsp_identity *identity, const vsp_source *source, vsp_error *error) {
    const uint64_t samples = 32;
    uint8_t sample[256];
    size_t sample_bytes = (size_t)VSP_MIN(source->size_bytes, sizeof sample);
    identity->fingerprint = VSP_HASH_START ^ source->size_bytes;
    for (uint64_t at = 0; at < samples; at++) {
        uint64_t offset = (source->size_bytes - sample_bytes) * at / (samples - 1);
        if (!vsp_source_read(source, offset, sample, sample_bytes, error)) {
            return false;
        }
        identity->fingerprint = vsp_hash(identity->fingerprint, sample, sample_bytes);
    }
    return true;
}

uint32_t vsp_hash_name(const char *name) {
    return name ? (uint32_t)vsp_hash(VSP_HASH_START, name, strlen(name)) | 1 : 0;
}

static uint32_t find_label(const char *path) {
    const char *name = path;
    for (const char *at = path; at && *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    return name ? (uint32_t)vsp_hash(VSP_HASH_START, name, strcspn(name, ".")) | 1 : 0;
}

static uint32_t find_layout(const vsp_clip_info *info) {
    uint32_t layout = (uint32_t)info->width << 16 ^ (uint32_t)info->height;
    for (int32_t at = 0; at < info->segment_count; at++) {
        layout += vsp_hash_name(info->segments[at].name);
    }
    return layout;
}

static bool take_names(vsp_clip *clip, vsp_heap *heap, const char *path, vsp_error *error) {
    clip->names = vsp_allocate(heap, VSP_MEMORY_CLIPS, sizeof *clip->names);
    if (!clip->names) {
        return VSP_FAIL_MEMORY(error, "the clip's index");
    }
    *clip->names =
        (vsp_names){.references = {1},
                    .heap = heap,
                    .clip = clip,
                    .text = clip->index.names,
                    .identity = {.label = find_label(path), .layout = find_layout(&clip->index.info)}};
    clip->index.names = NULL;
    return true;
}

bool vsp_clip_build(vsp_clip *clip, vsp_heap *heap, const vsp_source *source, const vsp_limits *limits,
                    const vsp_clip_options *options, const vsp_log *log, vsp_error *error) {
    if (!vsp_index_build(&clip->index, heap, source, limits, options, log, error) ||
        !take_names(clip, heap, options->name, error) ||
        !find_fingerprint(&clip->names->identity, source, error)) {
        return false;
    }
    const vsp_clip_info *info = &clip->index.info;
    vsp_atomic_store(&clip->references, 1);
    clip->timing = (vsp_timing){clip, clip->index.start_ns, info->events, info->event_count};
    clip->cache_policy = options->cache;
    clip->read_ahead_bytes = (int64_t)VSP_MIN(options->read_ahead_bytes, source->size_bytes);
    measure(clip);
    if (info->streamed) {
        clip->chunks = vsp_allocate_zeroed(heap, VSP_MEMORY_CLIPS, (size_t)clip->index.chunk_count,
                                           sizeof *clip->chunks);
        clip->footprint.read_bytes = vsp_hold_most_bytes(clip);
    }
    return !info->streamed || clip->chunks || VSP_FAIL_MEMORY(error, "the clip's index");
}

void vsp_clip_close(vsp_clip *clip, vsp_heap *heap) {
    vsp_free(heap, clip->chunks);
    vsp_names_release(clip->names);
    vsp_index_free(&clip->index, heap);
    vsp_source_close(&clip->source, heap);
}

vsp_clip *vsp_clip_reference(vsp_clip *clip) {
    if (clip) {
        vsp_atomic_add(&clip->references, 1);
    }
    return clip;
}

bool vsp_clip_reference_if_alive(vsp_clip *clip) {
    VSP_ASSERT_LOCKED(clip->list->lock);
    if (vsp_atomic_add(&clip->references, 1) > 1) {
        return true;
    }
    vsp_atomic_add(&clip->references, -1); /* It is buried, or another thread is about to do that. */
    return false;
}

bool vsp_clip_drop(vsp_clip *clip) {
    int64_t left = clip ? vsp_atomic_add(&clip->references, -1) : 1;
    VSP_ASSERT(left >= 0);
    return left == 0;
}

void vsp_clip_bury(vsp_clip *clip) {
    VSP_ASSERT_LOCKED(clip->list->lock);
    clip->names->clip = NULL;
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
    int32_t key = vsp_track_key_frame(&clip->index.tracks[VSP_PART_COLOR], frame);
    int32_t alpha_key = vsp_track_key_frame(&clip->index.tracks[VSP_PART_ALPHA], frame);
    return VSP_MAX(alpha_key >= 0 ? VSP_MIN(key, alpha_key) : key, 0);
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
        *segment = (vsp_segment){.frame_count = info->frame_count};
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
