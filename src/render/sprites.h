/* The renderer's side of each player: it watches the engine, and brings changed views to the GPU. */
#ifndef VSP_RENDER_SPRITES_H
#define VSP_RENDER_SPRITES_H

#include "render/cache.h"
#include "render/slot.h"

typedef struct vsp_render_sprites {
    vsp_render_store *store;
    vsp_render_cache *cache;
    vsp_array slots; /* vsp_render_slot *, each of which may be NULL. */
    vsp_render_slot *changed;
    bool has_missed_a_player; /* There was no memory for its slot. */
} vsp_render_sprites;

/** The store and the cache must be set. */
bool vsp_render_sprites_open(vsp_render_sprites *sprites, vsp_error *error);
void vsp_render_sprites_close(vsp_render_sprites *sprites);

/** NULL for a player that has never had anything to show. */
vsp_render_slot *vsp_render_sprites_find(const vsp_render_sprites *sprites, const vsp_player *player);

/** Brings every changed slot up to date, and gives the first error. */
bool vsp_render_sprites_update(vsp_render_sprites *sprites, const vsp_engine_news *news, vsp_error *error);

/** The same for one slot. It stays among the changed ones. */
bool vsp_render_sprites_update_one(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error);

/** Has a slot that shows pairs of planes painted into a target, now and from now on. */
bool vsp_render_sprites_want_target(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error);

/** Blanks the slots that showed a texture, until an update makes their pictures again. It gives no command.
 */
void vsp_render_sprites_lose(vsp_render_sprites *sprites, uint32_t texture);

/** Lets go of every picture and clip, and counts every slot as changed. */
void vsp_render_sprites_reset(vsp_render_sprites *sprites);

#endif
