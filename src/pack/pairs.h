/* A frame as two planes of pairs, Y with A and Cb with Cr, which a GPU draws with two reads of its own
 * filter. For that, alpha is snapped, and the luma of straight colour is multiplied by it. Masks are a third
 * pair. */
#ifndef VSP_PACK_PAIRS_H
#define VSP_PACK_PAIRS_H

#include "pack/blocks.h"

typedef enum vsp_pair {
    VSP_PAIR_LUMA,
    VSP_PAIR_CHROMA,
    VSP_PAIR_MASKS,
    VSP_PAIRS
} vsp_pair;

static inline vsp_pair vsp_pair_count(const vsp_frame *frame) {
    return frame->mask_count ? VSP_PAIRS : VSP_PAIR_MASKS;
}

static inline bool vsp_is_block_format(vsp_texture_format format) {
    return format == VSP_TEXTURE_BC5 || format == VSP_TEXTURE_EAC_RG11;
}

/** Of that many texels, with no smaller levels. */
int64_t vsp_format_bytes(vsp_texture_format format, int32_t width, int32_t height);

/** Where a position in the Y plane lies in the chroma planes. Both count from the corners of samples. */
float vsp_chroma_position(float position, int32_t shift, float offset);

/** The samples of the frame's planes that `stored` is merged from, in whole blocks if the format has them.
 *  They may overhang their plane. The frame need not have its planes. */
vsp_rect vsp_pair_part(const vsp_frame *frame, vsp_rect stored, vsp_pair pair, vsp_texture_format format);

/** Writes such a part as RG8, with no gaps between rows. Where it overhangs, the edge repeats. */
void vsp_pair_write(const vsp_frame *frame, vsp_pair pair, vsp_rect part, uint8_t *texels);

/** The size of all parts of the frame's bounds. */
size_t vsp_pairs_bytes(const vsp_frame *frame, vsp_texture_format format);

/** Writes those as blocks, one part after the other. Returns false if that visibly harms the picture. */
bool vsp_pairs_compress(const vsp_frame *frame, vsp_texture_format format, uint8_t *blocks);

#endif
