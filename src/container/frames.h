/* Makes the clip's frames and chunks from its blocks, keeping the colour and alpha streams in step. */
#ifndef VSP_CONTAINER_FRAMES_H
#define VSP_CONTAINER_FRAMES_H

#include "container/track.h"

enum {
    VSP_MAX_LACES = 256 /* The frames of one block. They share a timecode. */
};

typedef struct vsp_block {
    uint64_t start, end; /* In the file. */
    int64_t cluster_ticks, ticks;
    uint64_t duration_ticks; /* 0 if it has none. */
    int64_t discard_ns;
    vsp_bytes alpha; /* Of the first lace. */
    int lace_count;
    vsp_bytes laces[VSP_MAX_LACES];
} vsp_block;

typedef struct vsp_frames {
    const vsp_indexer *indexer;
    vsp_index *index; /* Gives the codec. Gets the tracks, the chunks, and what `info` says of them. */
    uint64_t
        chunk_bytes; /* The size to cut chunks at, forgetting their packets. 0: one chunk, which is kept. */
    int32_t first_frame;
    vsp_track_builder streams[VSP_PARTS];
    /* For each frame: its ticks after the first frame's, times VSP_MAX_LACES, plus its place in its block. */
    int64_t *stamps;
    int32_t *seek_points;
    size_t stamp_capacity, seek_point_capacity, chunk_capacity, sound_capacity;
    bool after_gap;
    uint64_t last_duration_ticks;
    int64_t dropped_count; /* Frames before the first key frame. */
    int32_t damaged_count, first_damaged;
    int64_t sound_count;
    int most_sound_laces;
} vsp_frames;

/** `index` is zeroed, or has the `frame_count` to go on from with the given key frames. */
void vsp_frames_init(vsp_frames *frames, const vsp_indexer *indexer, vsp_index *index, uint64_t chunk_bytes,
                     const int32_t key_frames[VSP_PARTS]);

bool vsp_frames_add_video(vsp_frames *frames, const vsp_block *block);
bool vsp_frames_add_sound(vsp_frames *frames, const vsp_block *block, int32_t track);

/** Says that blocks may be missing before the next. */
void vsp_frames_note_gap(vsp_frames *frames);

/** Ends the last chunk, and gives the index its contents if they are kept. */
void vsp_frames_end(vsp_frames *frames, const uint8_t live_slots[VSP_PARTS]);

/** Ends a whole file. Fails if there is nothing to play. */
bool vsp_frames_finish(vsp_frames *frames);

/** Frees what the index does not own. */
void vsp_frames_free(vsp_frames *frames);

#endif
