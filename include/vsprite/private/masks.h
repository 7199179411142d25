/* Where a renderer has a player's masks, for a web page, which draws them itself. It is not installed. */
#ifndef VSPRITE_PRIVATE_MASKS_H
#define VSPRITE_PRIVATE_MASKS_H

#include <vsprite/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/** All zero if it has none. */
typedef struct vsp_mask_picture {
    /** Of the picture that the batch draws: its own texture for pairs, and another for a target. */
    uint32_t shown_mask_texture;
    /** The rest is the picture that has them most exactly: the frame, or else the mix of a cross-fade. */
    uint32_t texture, mask_texture;
    vsp_record record; /**< Puts the pivot at (0, 0), in pixels of the display size. */
    float matrix[3][4];
} vsp_mask_picture;

/** As the last update left them. It gives no commands. */
void vsp_renderer_get_masks(const vsp_renderer *renderer, const vsp_player *player, vsp_mask_picture *masks);

#ifdef __cplusplus
}
#endif

#endif
