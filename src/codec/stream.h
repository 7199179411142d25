/* One libvpx decoder, for the colour or the alpha stream. One thread at a time. */
#ifndef VSP_CODEC_STREAM_H
#define VSP_CODEC_STREAM_H

#include <vpx/vpx_codec.h>

#include "codec/decoder.h"

enum {
    VSP_VP9_SLOTS = 8
};

typedef struct vsp_stream {
    const vsp_track *track;
    vsp_pool *pool;
    vsp_heap *heap;
    vsp_codec codec;
    bool is_alpha;

    vpx_codec_ctx_t context;
    bool is_open;
    uint8_t *scratch; /* VP9: room for a packet and its index. */
    /* VP9: our own record of the reference slots. It, not libvpx's, decides when a buffer is free. */
    vsp_buffer *slots[VSP_VP9_SLOTS];
    vsp_buffer *target; /* What libvpx is decoding into. */
    bool ran_out_of_memory;

    vsp_picture shown; /* The last picture shown, as decoded. */
    vsp_fault fault;   /* Stands until the next key frame. */
} vsp_stream;

/** Allocates nothing: the first decode does. The stream must then stay where it is. */
void vsp_stream_init(vsp_stream *stream, const vsp_track *track, vsp_codec codec, bool is_alpha,
                     vsp_pool *pool);

/** Decodes a frame's packets. It must be the frame after the last one, or its own key frame. */
void vsp_stream_decode(vsp_stream *stream, int32_t frame);

/** Gives back every buffer. The next decode must be of a key frame. */
void vsp_stream_drop_buffers(vsp_stream *stream);

/** Frees libvpx's state. After vsp_stream_drop_buffers it touches neither the pool nor the track. */
void vsp_stream_close(vsp_stream *stream);

#endif
