/* Builds the track of one stream, colour or alpha, from its frame headers. */
#ifndef VSP_CONTAINER_TRACK_H
#define VSP_CONTAINER_TRACK_H

#include "container/indexer.h"

/** Starts zeroed, but for `track`, which owns the memory. */
typedef struct vsp_track_builder {
    vsp_track *track;
    size_t packet_capacity, frame_capacity;
    int32_t framed_packets; /* Those that belong to a frame already. */
    bool has_key;
    bool after_gap;                    /* Packets were lost, so only a key frame can follow. */
    bool irregular;                    /* Some frame is more, or less, than one new picture. */
    int32_t first_width, first_height; /* Of the first key frame. */
    int32_t width, height;             /* The last that a header gave. */
    int32_t key_packet, key_frame;     /* The last key frame that belongs to a frame. */
} vsp_track_builder;

/** Adds the coded frames in one block's data, which may be empty. `*flags` gets the union of their flags. */
bool vsp_track_add(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec, vsp_bytes data,
                   unsigned *flags);

/** Forgets the packets so far, which belong to no frame, unless they hold a key frame. */
void vsp_track_drop_undecodable(vsp_track_builder *stream);

/** Makes the waiting packets, up to the last that is shown, the frame numbered `frame`. If the frame is not
 *  `present` in this stream, they wait on. */
bool vsp_track_end_frame(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t frame, bool present);

/** Works out what rests on later packets, and gives back spare memory. */
bool vsp_track_finish(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec,
                      int32_t frame_count);

#endif
