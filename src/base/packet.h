/* One stream's compressed frames, as the container finds them and the codec takes them. */
#ifndef VSP_BASE_PACKET_H
#define VSP_BASE_PACKET_H

#include "base/turn.h"

typedef enum vsp_part {
    VSP_PART_COLOR,
    VSP_PART_ALPHA,
    VSP_PARTS
} vsp_part;

enum {
    VSP_PACKET_KEY = 1,   /* A key frame, by its own header. */
    VSP_PACKET_SHOWN = 2, /* Decoding it gives a picture. */
    /* Its header is broken, or cannot be decoded within the limits: it must never reach libvpx. */
    VSP_PACKET_DAMAGED = 4,
    VSP_PACKET_SHOWS_SLOT = 8 /* A VP9 show-existing frame, of the one slot that it reads. */
};

/** Exactly one coded frame: a VP9 superframe is split into its parts. */
typedef struct vsp_packet {
    const uint8_t *data;
    uint32_t size_bytes;
    uint8_t flags;
    /* VP9 only: a bit for each of the eight reference slots. */
    uint8_t read_slots, refreshed_slots;
    /* Those that a later packet of the stream reads before any packet refreshes them. The others' buffers may
     * be reused, so this comes from the headers alone. */
    uint8_t live_slots;
} vsp_packet;

/** A frame's packets, hidden ones first, and none from before its key frame. A frame with no alpha packet is
 *  opaque. One whose alpha packets are all hidden has the alpha of the picture before in VP9, and is damaged
 *  in VP8. */
typedef struct vsp_frame_packets {
    int32_t first, count;
} vsp_frame_packets;

/** One stream's packets for a run of frames. */
typedef struct vsp_packet_run {
    vsp_packet *packets;
    vsp_frame_packets *frames; /* May be NULL if there are no packets. */
    int32_t packet_count, first_frame;
} vsp_packet_run;

/** From `first_frame` until the next span, decoding from nothing starts at `key_frame`. The two differ only
 *  after a hidden key frame. */
typedef struct vsp_key_span {
    int32_t first_frame, key_frame;
} vsp_key_span;

/** What is known of a stream without its packets. */
typedef struct vsp_track {
    vsp_key_span *keys;
    int32_t key_count;
    bool has_packets;
    uint32_t max_packet_bytes;
    /* From the first key frame. */
    int32_t first_width, first_height, chroma_shift_x, chroma_shift_y, bit_depth;
    /* VP9 only: the most pictures that a decoder holds at once, in live slots or being decoded. */
    int32_t peak_pictures;
    int32_t named_pictures; /* VP9 only: the most that the slots name at once, live or not. */
    /* The most that any packet asks of a decoder. */
    int32_t max_width, max_height, max_pixel_bits;
    bool changes_size;
    bool has_masks; /* In the chroma of an alpha stream. */
    vsp_turn turn;  /* Sets its pictures upright. The fields above are from before that. */
} vsp_track;

/** The frame to start from, to decode `frame` from nothing; or -1. A damaged packet is never a key frame. */
static inline int32_t vsp_track_key_frame(const vsp_track *track, int32_t frame) {
    int32_t low = 0;
    int32_t high = track->key_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->keys[middle].first_frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? track->keys[low - 1].key_frame : -1;
}

#endif
