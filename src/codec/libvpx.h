/* What we know of libvpx beyond its headers: which versions allow short cuts, and how much memory it takes.
 */
#ifndef VSP_CODEC_LIBVPX_H
#define VSP_CODEC_LIBVPX_H

#include "base/packet.h"

/** Whether the libvpx in use is one on which these three assumptions were tested. None is in its contract.
 *
 *  - It writes each pixel of a buffer that it reads or shows, so buffers need no zeroing.
 *  - It never touches a picture that no later frame names, so that buffer may be reused before its release.
 *  - Its "out of memory" for a wrong marker bit is told from a real one by the words "bool decoder". */
bool vsp_libvpx_is_tested(void);

/** The most threads that are worth giving a stream: one for each tile column that a large VP9 picture may
 * have.
 */
int32_t vsp_libvpx_most_threads(vsp_codec codec, const vsp_track *track);

/** Estimates for one decoder of a clip. */
typedef struct vsp_footprint {
    int64_t libvpx_bytes;    /* What libvpx allocates for itself, with all the threads that it may get. */
    int64_t scratch_bytes;   /* Our copy of a packet. */
    int64_t reference_bytes; /* Our buffers that it decodes into, at their peak. */
    int64_t ahead_bytes;     /* Further ones, for the frames on show and ahead. */
    int64_t read_bytes;      /* Of a streamed clip's file. */
    int64_t picture_bytes;   /* One frame on show, which is among those but may outlast the decoder. */
} vsp_footprint;

static inline int64_t vsp_footprint_bytes(const vsp_footprint *footprint) {
    return footprint->libvpx_bytes + footprint->scratch_bytes + footprint->reference_bytes +
           footprint->ahead_bytes + footprint->read_bytes;
}

/** Adds one stream's share. */
void vsp_footprint_add(vsp_footprint *footprint, vsp_codec codec, const vsp_track *track, bool is_alpha);

#endif
