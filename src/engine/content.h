/* A frame's pixels: taking them from a decoder, and cropping them. None of this needs the lock. */
#ifndef VSP_ENGINE_CONTENT_H
#define VSP_ENGINE_CONTENT_H

#include "codec/decoder.h"
#include "engine/clip.h"

/** From the shortest stay in the store to the longest. */
typedef enum vsp_storage {
    VSP_STORAGE_DECODED, /* In the decoder's own buffers, with no copy. */
    VSP_STORAGE_REVERSE, /* Cropped, in a reusable buffer with room for any frame. */
    VSP_STORAGE_CACHE    /* Cropped, in a buffer of just its size. */
} vsp_storage;

typedef struct vsp_content {
    vsp_frame frame;
    vsp_buffer *buffers[VSP_PARTS];
    vsp_storage storage;
    vsp_fault fault;
} vsp_content;

/** Takes the frame that the decoder has. With no memory to crop it, it stays as decoded. */
void vsp_content_take(vsp_content *content, vsp_clip *clip, vsp_decoder *decoder, vsp_storage storage);

/** Returns false, and changes nothing, when out of memory. */
bool vsp_content_crop(vsp_content *content, vsp_storage storage);

/** Frees the planes, and keeps the rest. */
void vsp_content_release(vsp_content *content);

#endif
