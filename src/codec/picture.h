/* One stream's decoded picture, and bringing any picture to 8 bits and the clip's size, upright. */
#ifndef VSP_CODEC_PICTURE_H
#define VSP_CODEC_PICTURE_H

#include "base/color_tags.h"
#include "base/turn.h"
#include "codec/pool.h"

typedef struct vsp_picture {
    vsp_buffer *buffer;  /* Holds the planes. NULL while they are libvpx's own. */
    vsp_plane planes[3]; /* Above 8 bits, a sample takes two bytes. */
    int32_t plane_count; /* 3; 1 for alpha with no masks; 0 for no picture. */
    int32_t bit_depth;
    int32_t chroma_shift_x, chroma_shift_y;
    vsp_color_tags tags;
} vsp_picture;

/** How many chroma samples cover `size` pixels. */
static inline int32_t vsp_chroma_size(int32_t size, int32_t shift) {
    return (size + (1 << shift) - 1) >> shift;
}

/** Gives `result` the picture at 8 bits, turned, and then of the given size, with a reference to its buffer.
 * It shares the source's buffer where it can, and otherwise copies. Fails only when out of memory. */
bool vsp_picture_normalise(vsp_picture *result, const vsp_picture *source, int32_t width, int32_t height,
                           vsp_turn turn, vsp_pool *pool, vsp_shelf shelf);

/** Copies rows between planes of one size. `target` must be writable. */
void vsp_plane_copy(const vsp_plane *target, const vsp_plane *source);

#endif
