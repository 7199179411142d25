/* The index of a WebM file: its packets, its frames and their times, and its metadata. */
#ifndef VSP_CONTAINER_INDEX_H
#define VSP_CONTAINER_INDEX_H

#include "base/color_tags.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/packet.h"

typedef struct vsp_limits {
    int64_t max_file_bytes;
    int32_t max_dimension, max_frames, max_nesting, max_metadata_bytes;
} vsp_limits;

typedef struct vsp_axis_map {
    float scale, shift;
} vsp_axis_map;

typedef struct vsp_index {
    /* Everything but `id`, with the arrays that it points to. Its segments and events are valid, and
     * include the game's. */
    vsp_clip_info info;
    /* frame_count + 1 times: from 0, strictly rising, and ending with the duration, at most 2^50. */
    int64_t *start_ns;
    vsp_track color;
    vsp_track alpha;           /* No packets if the clip is opaque. */
    vsp_color_tags color_tags; /* What the container says. */
    /* The size of the coded picture, and the part of it that PixelCrop leaves, which is `info.trim`. */
    int32_t coded_width, coded_height;
    vsp_rect crop;
    int32_t stored_width, stored_height; /* Of the first frame, which may be enlarged to the coded size. */
    int32_t light_floor;                 /* Samples this near to black's do not widen a frame's bounds. */
    bool ignores_tagged_canvas;          /* Another tool has resized the picture. */
    vsp_axis_map from_artists_canvas[2]; /* To the clip's, which is smaller with `stored_size`. */
    char *shape_names;
    char *names; /* The text of the segments and events. */
} vsp_index;

enum {
    VSP_SNIFFED_BYTES = 4096
};

/** Checks the first bytes of a file, up to VSP_SNIFFED_BYTES of them. Fails with
 *  VSP_ERROR_NOT_WEBM, naming what they are and the way out, unless they may start a WebM. */
bool vsp_index_sniff(const uint8_t *data, size_t size_bytes, vsp_error *error);

/** Sniffs `start`, and holds the file's size to its limit, so that neither needs the rest to be read. */
bool vsp_index_check_start(const uint8_t *start, uint64_t file_bytes, const vsp_limits *limits,
                           vsp_error *error);

/** Indexes `data`, which must outlive the index. Of `options`, which is whole and not NULL, it checks and
 *  applies `strict`, `alpha_snap`, the segments, events and shapes. On failure nothing is left to free. */
bool vsp_index_build(vsp_index *index, vsp_heap *heap, const uint8_t *data, size_t size_bytes,
                     const vsp_limits *limits, const vsp_clip_options *options, const vsp_log *log,
                     vsp_error *error);

/** Safe on a zeroed index. */
void vsp_index_free(vsp_index *index, vsp_heap *heap);

#endif
