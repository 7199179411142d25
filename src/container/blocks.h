/* Gathers the elements of each block, and passes on those of the video, the sound and the subtitles. */
#ifndef VSP_CONTAINER_BLOCKS_H
#define VSP_CONTAINER_BLOCKS_H

#include "container/cues.h"
#include "container/frames.h"
#include "container/walk.h"

/** Starts zeroed, but for the first two, which say which tracks to pass on. */
typedef struct vsp_block_reader {
    vsp_frames *frames;
    vsp_cue_lists *subtitles; /* May be NULL. */
    bool missed_blocks;       /* They came before the video track's header. */
    uint64_t track;
    vsp_block block;
    bool has_duration;
    uint64_t addition_id;
    vsp_bytes addition;
} vsp_block_reader;

/** It ignores every element outside the clusters. */
vsp_visitor vsp_block_visitor(vsp_block_reader *reader);

#endif
