/* Runs parts of a decoder's step in a helper, which has streams of its own in place of the decoder's. */
#ifndef VSP_CODEC_REMOTE_H
#define VSP_CODEC_REMOTE_H

#include <vsprite/private/helpers.h>

#include "codec/decoder.h"

/** Sends some parts of the step under way. `name` stands for this decoder until those parts are ended. */
void vsp_remote_send(const vsp_post *post, int32_t helper, uint32_t name, vsp_decoder *decoder,
                     unsigned parts);

/** Has the helper free its streams for some parts. It gives no answer. */
void vsp_remote_end(const vsp_post *post, int32_t helper, uint32_t name, unsigned parts);

typedef struct vsp_remote_answer {
    uint32_t name;
    unsigned parts;
    int64_t peak_bytes[VSP_PARTS]; /* Of the helper's references. */
    vsp_fault faults[VSP_PARTS];
    vsp_picture pictures[VSP_PARTS]; /* Their planes follow. */
} vsp_remote_answer;

/** Reads the rest of an answer, which leaves the decoder as if it had run those parts. Without the lock. */
void vsp_remote_receive(const vsp_post *post, const vsp_remote_answer *answer, vsp_decoder *decoder);

#endif
