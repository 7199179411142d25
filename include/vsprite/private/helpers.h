/* Decoding on several cores where threads cannot share memory, as in a web page with no special headers. An
 * engine with no threads sends packets to helpers, each a copy of this library, and they send pictures back.
 * It is not installed. */
#ifndef VSPRITE_PRIVATE_HELPERS_H
#define VSPRITE_PRIVATE_HELPERS_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    VSP_MAX_HELPERS = 8
};

typedef struct vsp_piece {
    const void *data;
    size_t size_bytes;
} vsp_piece;

/** Carries messages, in their order, between copies of one build. Neither function may call vsprite. */
typedef struct vsp_post {
    /** Copies the pieces into one message: from the engine to that helper, or from a helper to the engine. */
    void (*send)(int32_t helper, const vsp_piece *pieces, int32_t count);
    /** Takes the next bytes of the message that has arrived. For NULL, it passes over them. */
    void (*read)(void *bytes, size_t size_bytes);
} vsp_post;

/** Lets an engine use up to `count` helpers, once it has enough to decode. With 0, which must come before the
 *  engine's end, it takes back what they have. A wait decodes its own frames, from their key frames if need
 * be. */
bool vsp_engine_set_helpers(vsp_engine *engine, int32_t count, const vsp_post *post, vsp_error *error);

/** Reads a message from a helper. */
void vsp_engine_hear_helper(vsp_engine *engine);

/** Whether a message from a helper is yet to come that will move a decoder on. */
bool vsp_engine_awaits_helper(const vsp_engine *engine);

typedef struct vsp_helper vsp_helper;

/** Returns NULL when out of memory. It lasts as long as its thread. */
vsp_helper *vsp_helper_create(const vsp_post *post);

/** Reads a message from the engine, and sends any answer. Returns false if it has no memory to go on with. */
bool vsp_helper_serve(vsp_helper *helper);

#ifdef __cplusplus
}
#endif

#endif
