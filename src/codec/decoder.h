/* A colour and an alpha decoder as one, which moves toward a frame one step at a time.
 *
 * A step is begun, its parts are run, on one thread or side by side, and its frame is taken. While parts
 * run, other threads may still ask where the decoder is heading, under the lock that `begin` had. */
#ifndef VSP_CODEC_DECODER_H
#define VSP_CODEC_DECODER_H

#include "base/packet.h"
#include "codec/picture.h"

typedef struct vsp_decoder vsp_decoder;

/** Why a frame has no picture. */
typedef struct vsp_fault {
    /* VSP_OK, VSP_ERROR_DAMAGED, VSP_ERROR_MEMORY, VSP_ERROR_LIMIT, or VSP_ERROR_SYSTEM for a read. */
    vsp_error_code code;
    int32_t frame; /* Where it began: this frame, or one that it depends on. */
    bool in_alpha;
} vsp_fault;

/** Whether it is worth another try. */
static inline bool vsp_fault_may_pass(vsp_fault fault) {
    return fault.code != VSP_OK && fault.code != VSP_ERROR_DAMAGED;
}

/** Returns NULL when out of memory. It has nothing to decode yet. */
vsp_decoder *vsp_decoder_create(vsp_heap *heap);

/** What a decoder borrows. */
typedef struct vsp_decoder_source {
    vsp_codec codec;
    const vsp_track *tracks[VSP_PARTS];
    vsp_pool *pool;
    bool takes_short_cuts; /* Those of vsp_libvpx_is_tested. Otherwise it keeps libvpx's contract to the
                              letter. */
} vsp_decoder_source;

/** Once. It allocates nothing. */
void vsp_decoder_attach(vsp_decoder *decoder, const vsp_decoder_source *source);

/** Whether its pictures are large enough to be decoded on several threads. */
bool vsp_decoder_wants_threads(const vsp_decoder *decoder);

/** Lets each part run on up to `count` threads from its next key frame on: the caller's, and others that
 *  libvpx starts. A new decoder has only the caller's. Not while a part runs. */
void vsp_decoder_allow_threads(vsp_decoder *decoder, int32_t count);

/** Gives its buffers back to the pool, and forgets where it was. It is quick. */
void vsp_decoder_reset(vsp_decoder *decoder);

/** After a reset it touches nothing that it borrowed, so the clip may be gone already. */
void vsp_decoder_destroy(vsp_decoder *decoder);

/** How many frames it would decode, after the step under way, to reach `target`. */
int32_t vsp_decoder_distance(const vsp_decoder *decoder, int32_t target);

/** The earliest frame that it could give without starting again; -1 if it is nowhere. */
int32_t vsp_decoder_position(const vsp_decoder *decoder);

/** The frame that both streams have, or will have after the step under way; -1 if there is none. */
int32_t vsp_decoder_frame(const vsp_decoder *decoder);

/** The frame whose packets the next step toward `target` takes. */
int32_t vsp_decoder_step_frame(const vsp_decoder *decoder, int32_t target);

/** Begins a step toward `target`, with runs that hold that frame and outlast the step. Returns a bit for each
 *  part to run: none if it has `target`. */
unsigned vsp_decoder_begin(vsp_decoder *decoder, int32_t target, const vsp_packet_run runs[VSP_PARTS]);

void vsp_decoder_run(vsp_decoder *decoder, vsp_part part);

enum {
    /* A hidden frame and the one that is shown. A file may put thousands before one, and a step must be
     * short. */
    VSP_MAX_STEP_PACKETS = 2
};

/** What a part of the step under way would feed to which stream. */
typedef struct vsp_feed {
    struct vsp_stream *stream;
    const vsp_packet *packets;
    int32_t packet_count, frame;
} vsp_feed;

vsp_feed vsp_decoder_get_feed(vsp_decoder *decoder, vsp_part part);

/** These two not while a part runs. The first is the most that its references have taken so far. */
int64_t vsp_decoder_peak_bytes(const vsp_decoder *decoder);
bool vsp_decoder_lacked_memory(const vsp_decoder *decoder);

/** Hands out the pictures of vsp_decoder_frame, upright, at 8 bits and the given size. An opaque frame has no
 *  alpha planes. The caller releases their buffers; after a fault there are none. */
vsp_fault vsp_decoder_take(vsp_decoder *decoder, int32_t width, int32_t height,
                           vsp_picture pictures[VSP_PARTS]);

#endif
