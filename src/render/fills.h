/* The textures that hold the pixels with which a game has filled a player's slots. */
#ifndef VSP_RENDER_FILLS_H
#define VSP_RENDER_FILLS_H

#include "color/look.h"
#include "render/slot.h"

/** Uploads the pixels the first time. Returns NULL on failure. */
const vsp_render_texture *vsp_render_fills_get(vsp_render_store *store, vsp_render_slot *slot,
                                               const vsp_look *look, vsp_error *error);

/** Frees those that are lost, or not in the list `kept`. */
void vsp_render_fills_prune(vsp_render_store *store, vsp_render_slot *slot, const vsp_look *kept);

/** Returns whether the texture is one of them. It gives no command. */
bool vsp_render_fills_lose(const vsp_render_slot *slot, uint32_t texture);

#endif
