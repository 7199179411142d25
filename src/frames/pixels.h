/* A frame's pixels: taking them from a decoder, and cropping them. */
#ifndef VSP_FRAMES_PIXELS_H
#define VSP_FRAMES_PIXELS_H

#include "clip/clip.h"
#include "codec/decoder.h"

/** From the shortest stay in the store to the longest. */
typedef enum vsp_storage {
    VSP_STORAGE_DECODED, /* In the decoder's own buffers, with no copy. */
    VSP_STORAGE_REVERSE, /* Cropped, in a reusable buffer with room for any frame. */
    VSP_STORAGE_CACHE    /* Cropped, in a buffer of just its size. */
} vsp_storage;

typedef struct vsp_pixels {
    vsp_frame frame;
    vsp_buffer *buffers[VSP_PARTS];
    vsp_storage storage;
    vsp_fault fault;
} vsp_pixels;

/** Takes the frame that the decoder has. With no memory to crop it, it stays as decoded. Without the lock. */
void vsp_pixels_take(vsp_pixels *pixels, vsp_clip *clip, vsp_decoder *decoder, vsp_pool *pool,
                     vsp_storage storage);

/** Makes a cropped copy. Returns false when out of memory. Without the lock. */
bool vsp_pixels_crop(vsp_pixels *copy, const vsp_frame *frame, vsp_pool *pool, vsp_storage storage);

/** Frees the planes, and keeps the rest. */
void vsp_pixels_release(vsp_pixels *pixels);

#endif
