/* Compresses one channel to 8 bytes for each 4x4 samples, as each half of a block of BC5 or EAC RG11. */
#ifndef VSP_PACK_BLOCKS_H
#define VSP_PACK_BLOCKS_H

#include <vsprite/render.h>

enum {
    VSP_BLOCK_SIDE = 4,
    VSP_BLOCK_SAMPLES = 16,
    VSP_BLOCK_BYTES = 8
};

/** Row by row. */
typedef struct vsp_block {
    uint8_t samples[VSP_BLOCK_SAMPLES];
    uint8_t weights[VSP_BLOCK_SAMPLES]; /* How much of each one's error shows: 0 to 255. */
    bool keeps_ends;                    /* 0 and 255 stay exact, as alpha's must. */
} vsp_block;

/** Gives each sample's error too, in levels. */
void vsp_block_encode(vsp_texture_format format, const vsp_block *block, uint8_t bytes[VSP_BLOCK_BYTES],
                      float errors[VSP_BLOCK_SAMPLES]);

#endif
