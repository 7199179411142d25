/* The index that vsprite-encode stores before a long clip's first cluster, which docs/format.md defines. With
 * it a streamed clip opens from its first chunk. It is trusted no further: each chunk is checked when it is
 * read. */
#ifndef VSP_CONTAINER_STORED_INDEX_H
#define VSP_CONTAINER_STORED_INDEX_H

#include "container/document.h"

typedef struct vsp_stored_index {
    vsp_bytes numbers; /* The buffer's. */
    uint64_t first_cluster, first_chunk_end, segment_end;
    int32_t chunk_count, frame_count, first_chunk_frames, key_count;
    bool has_stamps; /* Otherwise the clip needs a rate tag. */
    bool has_cues;   /* Otherwise the clip must have no subtitles. */
} vsp_stored_index;

/** Leaves `stored` zeroed unless the file has one that is whole, fits the file and is within the limits.
 * Fails as a walk does. */
bool vsp_stored_index_find(vsp_stored_index *stored, vsp_scan_buffer *buffer);

/** Extends an index of the first chunk to the whole clip. Fails only for memory, or for a limit. */
bool vsp_stored_index_apply(const vsp_stored_index *stored, vsp_frames *frames, vsp_cue_lists *subtitles);

#endif
