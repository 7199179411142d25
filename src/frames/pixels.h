/* A frame's pixels: taking them from a decoder, and cropping them. */
#ifndef VSP_FRAMES_PIXELS_H
#define VSP_FRAMES_PIXELS_H

#include "clip/clip.h"
#include "codec/decoder.h"
#include "pack/pairs.h"

/** From the shortest stay in the store to the longest. */
typedef enum vsp_storage {
    VSP_STORAGE_DECODED, /* In the decoder's own buffers, with no copy. */
    VSP_STORAGE_REVERSE, /* Cropped, in a reusable buffer with room for any frame. */
    VSP_STORAGE_CACHE    /* Cropped, in a buffer of just its size; or compressed, for a renderer. */
} vsp_storage;

typedef struct vsp_pixels {
    vsp_frame frame;
    vsp_buffer *buffers[VSP_PARTS];
    vsp_storage storage;
    vsp_fault fault;

    /* Once the planes are released. */
    vsp_buffer *runs;                /* Stands in for the A plane and the masks. */
    vsp_texture_format block_format; /* If it has one, the first buffer holds blocks. */
    int64_t held_bytes;              /* Of a renderer's copy. */
} vsp_pixels;

/** Takes the frame that the decoder has. With no memory to crop it, it stays as decoded. Without the lock. */
void vsp_pixels_take(vsp_pixels *pixels, vsp_clip *clip, vsp_decoder *decoder, vsp_pool *pool,
                     vsp_storage storage);

/** Makes a cropped copy. Returns false when out of memory. Without the lock. */
bool vsp_pixels_crop(vsp_pixels *copy, const vsp_frame *frame, vsp_pool *pool, vsp_storage storage);

/** What a cached frame takes, wherever that lies. */
int64_t vsp_pixels_bytes(const vsp_pixels *pixels);

/** Frees the planes or blocks, and keeps the rest. */
void vsp_pixels_release_planes(vsp_pixels *pixels);

/** Frees the runs too. */
void vsp_pixels_release(vsp_pixels *pixels);

#endif
