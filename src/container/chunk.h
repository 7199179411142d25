/* A chunk is a run of blocks that is read and indexed as one. A clip in memory is a single chunk. */
#ifndef VSP_CONTAINER_CHUNK_H
#define VSP_CONTAINER_CHUNK_H

#include "base/memory.h"
#include "base/packet.h"

/** Where a chunk is, and what indexing it needs to know of the others. */
typedef struct vsp_chunk {
    uint64_t offset, size_bytes;
    int64_t cluster_ticks; /* Of the cluster that it starts in. */
    int64_t sound_ticks;   /* The latest timestamp of any sound in it or before it. */
    uint32_t sound_tracks; /* A bit for each that it has packets of. */
    int32_t first_frame;   /* It may have none. */
    bool after_gap[VSP_PARTS];
    uint8_t live_slots[VSP_PARTS];    /* After its last packets. */
    int32_t first_packets[VSP_PARTS]; /* In the streams. Only a scan has a use for them. */
} vsp_chunk;

typedef struct vsp_sound_packet {
    const uint8_t *data;
    int64_t ticks, discard_ns;
    uint32_t size_bytes;
    uint8_t track, lace;
} vsp_sound_packet;

/** The packets of a chunk, which point into its bytes. */
typedef struct vsp_contents {
    vsp_packet_run runs[VSP_PARTS];
    vsp_sound_packet *sounds; /* In the file's order. */
    int32_t sound_count;
} vsp_contents;

/** It may be called under an engine's lock, and leaves the contents zeroed. */
static inline void vsp_contents_discard(vsp_contents *contents, vsp_heap *heap) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_discard(heap, contents->runs[part].packets);
        vsp_discard(heap, contents->runs[part].frames);
    }
    vsp_discard(heap, contents->sounds);
    *contents = (vsp_contents){0};
}

#endif
