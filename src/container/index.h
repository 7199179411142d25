/* The index of a WebM file: its chunks, its frames and their times, and its metadata. */
#ifndef VSP_CONTAINER_INDEX_H
#define VSP_CONTAINER_INDEX_H

#include <vsprite/private/language.h>

#include "base/color_tags.h"
#include "base/error.h"
#include "base/source.h"
#include "container/chunk.h"

typedef struct vsp_limits {
    int64_t max_file_bytes;
    int32_t max_dimension, max_frames, max_nesting, max_metadata_bytes;
} vsp_limits;

enum {
    VSP_MAX_AUDIO_TRACKS = 32,
    VSP_READ_AHEAD_CHUNKS = 4 /* A streamed clip's chunks take about this part of what is read ahead. */
};

/** What choosing a subtitle track needs, worked out once since a game asks on every tick. */
typedef struct vsp_subtitle_offer {
    vsp_language language;
    bool is_forced;
} vsp_subtitle_offer;

typedef struct vsp_index {
    /* Everything but `id`, with the arrays that it points to. Its segments and events are valid, and
     * include the game's. */
    vsp_clip_info info;
    /* frame_count + 1 times: from 0, strictly rising, and ending with the duration, at most 2^50. */
    int64_t *start_ns;
    int64_t tick_ns, first_ticks; /* The file's clock, and the first frame's time on it. */
    vsp_track tracks[VSP_PARTS];  /* The alpha has no packets if the clip is opaque. */
    vsp_chunk *chunks;
    int32_t chunk_count;
    bool was_stored;       /* The file says where its chunks are, and only the first has been seen. */
    vsp_contents contents; /* Of a clip in memory. */
    uint64_t video_number; /* The file's numbers for its tracks. */
    uint64_t *audio_numbers;
    vsp_subtitle_offer *subtitle_offers;
    int64_t sound_reach_ns;    /* No block of sound lasts longer. */
    vsp_color_tags color_tags; /* What the container says. */
    /* The size of the coded picture, once it is upright, and the part of it that PixelCrop leaves: the stored
     * picture. */
    int32_t coded_width, coded_height;
    vsp_rect crop;
    int32_t light_floor;        /* Samples this near to black's do not widen a frame's bounds. */
    bool ignores_tagged_canvas; /* Another tool has resized the picture. */
    char *shape_names, *mask_names;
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

/** Indexes `source`, whose bytes must outlive the index if they are in memory. Of `options`, which is whole
 * and not NULL, it checks and applies `strict`, `alpha_snap`, `read_ahead_bytes`, the segments, events and
 * shapes. On failure nothing is left to free. */
bool vsp_index_build(vsp_index *index, vsp_heap *heap, const vsp_source *source, const vsp_limits *limits,
                     const vsp_clip_options *options, const vsp_log *log, vsp_error *error);

/** Indexes the bytes of one chunk of a streamed clip, checking every header anew. Fails with
 * VSP_ERROR_MEMORY, or with VSP_ERROR_SYSTEM if they are not what the index expects. Any thread. */
vsp_error_code vsp_index_read_chunk(const vsp_index *index, int32_t number, const uint8_t *data,
                                    vsp_heap *heap, const vsp_limits *limits, vsp_contents *contents);

/** One past a chunk's last frame. */
static inline int32_t vsp_index_chunk_end(const vsp_index *index, int32_t number) {
    return number + 1 < index->chunk_count ? index->chunks[number + 1].first_frame : index->info.frame_count;
}

/** The chunk that holds a frame. */
int32_t vsp_index_find_chunk(const vsp_index *index, int32_t frame);

/** From the file's clock to the clip's. It saturates. */
int64_t vsp_index_time_ns(const vsp_index *index, int64_t ticks);

/** Safe on a zeroed index. */
void vsp_index_free(vsp_index *index, vsp_heap *heap);

#endif
