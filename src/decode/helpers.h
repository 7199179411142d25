/* Which streams the helpers decode. A stream can move only at a key frame. To the scheduler, a part that is
 * with a helper is one that another thread is running. There is one thread, and it holds the lock. NULL
 * stands for no helpers. */
#ifndef VSP_DECODE_HELPERS_H
#define VSP_DECODE_HELPERS_H

#include "codec/remote.h"
#include "decode/decoder_pool.h"

typedef struct vsp_helpers {
    vsp_post post;
    int32_t count;
    vsp_decoder_pool *pool;
    vsp_link *finished_steps;
    vsp_link decoders; /* Those with a stream in a helper. */
    uint32_t last_name;
    int32_t steps_out;
    bool is_blocked; /* The thread is in a wait, and so can hear no helper. */
} vsp_helpers;

/** Whether to begin no more steps for now, so that the scheduler still decides what comes first. */
bool vsp_helpers_are_full(const vsp_helpers *helpers);

/** Takes those parts of a step just begun that are for helpers. It may unlock meanwhile. */
void vsp_helpers_take(vsp_helpers *helpers, vsp_pooled_decoder *decoder);

/** Reads a message, unlocking meanwhile. */
void vsp_helpers_hear(vsp_helpers *helpers);

/** Gives up steps that are out: those that a wait needs if there are any, and else all. Returns false if none
 * is out.
 */
bool vsp_helpers_recall(vsp_helpers *helpers);

/** Takes a decoder's streams back, after which it must start from a key frame. */
void vsp_helpers_forget(vsp_helpers *helpers, vsp_pooled_decoder *decoder);

#endif
