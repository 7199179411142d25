/* Builds the track of one stream, colour or alpha, from its frame headers, a run of packets at a time. */
#ifndef VSP_CONTAINER_TRACK_H
#define VSP_CONTAINER_TRACK_H

#include "container/frame_header.h"

/** As in vsp_packet. It is all that a scan keeps of each packet. */
typedef struct vsp_slot_use {
    uint8_t flags, read_slots, refreshed_slots, live_slots;
} vsp_slot_use;

typedef struct vsp_track_builder {
    vsp_track *track; /* Owns its keys. */
    vsp_packet_run run;
    vsp_slot_use *uses; /* Of this run and those before. */
    size_t packet_capacity, frame_capacity, key_capacity, use_capacity;
    int32_t earlier_packets; /* Those of the runs before. */
    int32_t framed_packets;  /* Those of the run that belong to a frame already. */
    bool has_key;
    /* Of the very first key frame, which the pictures are stretched to. */
    int32_t shown_width, shown_height;
    bool after_gap;        /* Packets were lost, so only a key frame can follow. */
    bool irregular;        /* Some frame is more, or less, than one new picture. */
    int32_t width, height; /* The last that a header gave. */
    int32_t key_frame;     /* The last frame that has a key frame, or -1. */
} vsp_track_builder;

/** Starts at `first_frame`, which decodes from `key_frame` unless it has a key frame of its own. */
void vsp_track_begin(vsp_track_builder *stream, vsp_track *track, int32_t first_frame, int32_t key_frame);

/** Adds the coded frames in one block's data, which may be empty. `*flags` gets the union of their flags. */
bool vsp_track_add(vsp_track_builder *stream, const vsp_indexer *indexer, vsp_codec codec, vsp_bytes data,
                   unsigned *flags);

/** Forgets the packets so far, which belong to no frame, unless they hold a key frame. */
void vsp_track_drop_undecodable(vsp_track_builder *stream);

/** Makes the waiting packets, up to the last that is shown, the frame numbered `frame`. If the frame is not
 *  `present` in this stream, they wait on. */
bool vsp_track_end_frame(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t frame, bool present);

/** Whether a run that ended here would leave the next nothing to know but its key frame. */
bool vsp_track_is_between_frames(const vsp_track_builder *stream);

/** Forgets the run, which must be between frames, and starts the next. */
void vsp_track_next_run(vsp_track_builder *stream, int32_t first_frame);

/** Drops the packets that still wait, and works out what rests on later ones, given the slots that are live
 *  after the last. */
void vsp_track_finish(vsp_track_builder *stream, vsp_codec codec, uint8_t live_slots);

/** Takes over the only run of a finished stream. */
vsp_packet_run vsp_track_take_run(vsp_track_builder *stream, const vsp_indexer *indexer, int32_t end_frame);

void vsp_track_builder_free(vsp_track_builder *stream, vsp_heap *heap);

#endif
