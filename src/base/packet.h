/* One stream's compressed frames, as the container finds them and the codec takes them. */
#ifndef VSP_BASE_PACKET_H
#define VSP_BASE_PACKET_H

#include <vsprite/vsprite.h>

enum {
    VSP_PACKET_KEY = 1,   /* A key frame, by its own header. */
    VSP_PACKET_SHOWN = 2, /* Decoding it gives a picture. */
    /* Its header is broken, or cannot be decoded within the limits: it must never reach libvpx. */
    VSP_PACKET_DAMAGED = 4
};

/** Exactly one coded frame: a VP9 superframe is split into its parts. */
typedef struct vsp_packet {
    const uint8_t *data;
    uint32_t size_bytes;
    uint8_t flags;
    /* VP9 only: a bit for each of the eight reference slots. */
    uint8_t refreshed_slots; /* Those that this frame is stored in. */
    /* Those that a later packet of the stream names, as a reference or to show, before any packet
     * refreshes them. The others' buffers may be reused, so this comes from the headers alone. */
    uint8_t live_slots;
    int8_t shown_slot; /* For a show-existing frame, its slot; otherwise -1. */
} vsp_packet;

/** Where one of the clip's frames is in a stream. */
typedef struct vsp_track_frame {
    /* The frame's packets are these, hidden ones first. A frame with no alpha packet is opaque. One whose
     * alpha packets are all hidden has the alpha of the picture before in VP9, and is damaged in VP8. */
    int32_t first_packet, packet_count;
    /* To decode this frame from nothing, start at packet `key_packet`, a key frame that belongs to frame
     * `key_frame`. Both are -1 if there is none. A frame with no packets repeats those of the one before.
     * A damaged packet is never a key frame. */
    int32_t key_packet, key_frame;
} vsp_track_frame;

typedef struct vsp_track {
    vsp_packet *packets;
    vsp_track_frame *frames; /* One for each frame of the clip; NULL if there are no packets. */
    int32_t packet_count;
    uint32_t max_packet_bytes;
    /* From the first key frame. */
    int32_t chroma_shift_x, chroma_shift_y, bit_depth;
    /* VP9 only: the most pictures that a decoder holds at once, in live slots or being decoded. */
    int32_t peak_pictures;
    int32_t named_pictures; /* VP9 only: the most that the slots name at once, live or not. */
    /* The most that any packet asks of a decoder. */
    int32_t max_width, max_height, max_pixel_bits;
    bool changes_size;
} vsp_track;

#endif
