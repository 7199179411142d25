/* The start of a VP8 or VP9 frame, and the index of a VP9 superframe. */
#ifndef VSP_CONTAINER_FRAME_HEADER_H
#define VSP_CONTAINER_FRAME_HEADER_H

#include "container/indexer.h"

enum {
    VSP_SLOT_COUNT = 8,
    VSP_MAX_SUPERFRAME_PARTS = 8
};

typedef struct vsp_frame_header {
    bool key, intra_only, shown;
    int32_t width, height;                             /* 0 if it takes the size of a reference. */
    int32_t chroma_shift_x, chroma_shift_y, bit_depth; /* Of a key frame. */
    uint8_t read_slots, refreshed_slots;
    bool shows_slot; /* It only shows the picture in the one slot that it reads. */
} vsp_frame_header;

/** Returns false if the header is broken. */
bool vsp_frame_header_parse(vsp_codec codec, vsp_bytes frame, vsp_frame_header *header);

/** Finds the coded frames in a block's data, which is not empty. Returns how many, or 0 if their index is
 *  broken. */
int vsp_superframe_split(vsp_codec codec, vsp_bytes data, vsp_bytes parts[VSP_MAX_SUPERFRAME_PARTS]);

#endif
