/* One libvpx decoder, for the colour or the alpha stream. One thread at a time. */
#ifndef VSP_CODEC_STREAM_H
#define VSP_CODEC_STREAM_H

#include <vpx/vpx_codec.h>

#include "codec/decoder.h"

enum {
    VSP_VP9_SLOTS = 8,
    VSP_MAX_LOANS = 16 /* libvpx has room for 12. */
};

/** Starts zeroed, but for the first seven fields, and must then stay where it is. */
typedef struct vsp_stream {
    const vsp_track *track;
    vsp_pool *pool;
    vsp_heap *heap;
    vsp_codec codec;
    bool is_alpha;
    bool takes_short_cuts;
    int32_t allowed_threads; /* From the next key frame on. */

    vpx_codec_ctx_t context;
    bool is_open;
    int32_t threads;    /* Of the open context. */
    bool lacks_threads; /* The system has refused it one, so it asks for no more. */
    uint8_t *scratch;   /* VP9: room for a packet and its index. */
    /* VP9: our own record of the reference slots that will be read again. */
    vsp_buffer *slots[VSP_VP9_SLOTS];
    vsp_buffer *target;               /* What libvpx is decoding into. */
    vsp_buffer *loans[VSP_MAX_LOANS]; /* Without short cuts: those that libvpx has not released. */
    int64_t peak_bytes;
    bool ran_out_of_memory;

    vsp_picture shown; /* The last picture shown, as decoded. */
    vsp_fault fault;   /* Stands until the next key frame. */
} vsp_stream;

/** Decodes packets of a frame. They must follow the last ones, or start with a key frame. */
void vsp_stream_decode(vsp_stream *stream, int32_t frame, const vsp_packet *packets, int32_t count);

/** Gives back every buffer but the loans. The next decode must be of a key frame. */
void vsp_stream_drop_buffers(vsp_stream *stream);

/** Frees libvpx's state. After vsp_stream_drop_buffers it needs nothing of the clip. */
void vsp_stream_close(vsp_stream *stream);

#endif
