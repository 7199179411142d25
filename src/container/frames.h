/* Makes the clip's frames from its blocks, keeping the colour and alpha streams in step. */
#ifndef VSP_CONTAINER_FRAMES_H
#define VSP_CONTAINER_FRAMES_H

#include "container/track.h"

/** When a frame is due. A tick is the file's TimecodeScale. */
typedef struct vsp_stamp {
    int64_t ticks;
    int32_t lace; /* Its place among the frames of a block, which share one timecode. */
} vsp_stamp;

typedef struct vsp_block {
    vsp_bytes color, alpha;
    vsp_stamp stamp;
    uint64_t duration_ticks; /* 0 if it has none. */
} vsp_block;

typedef struct vsp_frames {
    const vsp_indexer *indexer;
    vsp_index *index; /* Gets the tracks, and what `info` says of them. */
    vsp_track_builder color, alpha;
    vsp_stamp *stamps; /* One for each frame. */
    size_t stamp_capacity;
    uint64_t last_duration_ticks;
    int64_t dropped_count; /* Frames before the first key frame. */
    int32_t damaged_count, first_damaged;
} vsp_frames;

void vsp_frames_init(vsp_frames *frames, const vsp_indexer *indexer, vsp_index *index);

bool vsp_frames_add(vsp_frames *frames, vsp_codec codec, const vsp_block *block);

/** Says that blocks may be missing before the next. */
void vsp_frames_note_gap(vsp_frames *frames);

/** Fails if there is nothing to play. */
bool vsp_frames_finish(vsp_frames *frames, vsp_codec codec);

/** Frees what the index does not own. */
void vsp_frames_free(vsp_frames *frames);

#endif
