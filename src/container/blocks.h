/* Gathers the elements of each block, and passes on those of the video track and the audio tracks. */
#ifndef VSP_CONTAINER_BLOCKS_H
#define VSP_CONTAINER_BLOCKS_H

#include "container/frames.h"
#include "container/walk.h"

/** Starts zeroed, but for `frames`, whose index says which tracks to pass on. */
typedef struct vsp_block_reader {
    vsp_frames *frames;
    bool missed_blocks; /* They came before the video track's header. */
    uint64_t track;
    vsp_block block;
    uint64_t addition_id;
    vsp_bytes addition;
} vsp_block_reader;

/** It ignores every element outside the clusters. */
vsp_visitor vsp_block_visitor(vsp_block_reader *reader);

#endif
