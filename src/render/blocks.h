/* Compresses one channel to 8 bytes for each 4x4 samples, in the two formats that GPUs have for that. */
#ifndef VSP_RENDER_BLOCKS_H
#define VSP_RENDER_BLOCKS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    VSP_RENDER_BLOCK_SIDE = 4,
    VSP_RENDER_BLOCK_SAMPLES = 16,
    VSP_RENDER_BLOCK_BYTES = 8
};

typedef enum vsp_render_block_format {
    VSP_RENDER_NO_BLOCKS,
    VSP_RENDER_RGTC, /* RGTC1, or BC4. */
    VSP_RENDER_EAC   /* EAC R11. */
} vsp_render_block_format;

/** Row by row. */
typedef struct vsp_render_block {
    uint8_t samples[VSP_RENDER_BLOCK_SAMPLES];
    uint8_t weights[VSP_RENDER_BLOCK_SAMPLES]; /* How much of each one's error shows: 0 to 255. */
    bool keeps_ends;                           /* 0 and 255 stay exact, as alpha's must. */
} vsp_render_block;

void vsp_render_block_encode(vsp_render_block_format format, const vsp_render_block *block,
                             uint8_t bytes[VSP_RENDER_BLOCK_BYTES]);

#endif
