/* The renderer's side of each player: it watches the engine, and brings changed views to the GPU. */
#ifndef VSP_RENDER_SPRITES_H
#define VSP_RENDER_SPRITES_H

#include "render/cache.h"

/** Belongs to a view's slot, and so to one player after another. Drawing it needs nothing of the engine. */
typedef struct vsp_render_slot {
    const vsp_player *player; /* NULL while the slot is free. */
    uint32_t generation;      /* Counts the players that have left. */
    bool is_changed, is_waiting, has_shown;
    bool wants_target;      /* The game draws it itself, so pairs of planes will not do. */
    uint64_t waited_serial; /* Of the last view whose planes it asked for. */
    struct vsp_render_slot *next_changed;
    const vsp_render_picture *shown; /* One of those below, or NULL if there is nothing to draw. */

    vsp_render_clip *clip;
    /* By place: the frame, the one fading out, their mix, and that with straight alpha. */
    vsp_render_picture *pictures[4];
    vsp_render_picture *found[2]; /* The next two frames, in the midst of an update. */
} vsp_render_slot;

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

/** Counts the slots with an outdated picture as changed, and blanks those that have lost one. It gives no
 *  command. */
void vsp_render_sprites_mark_outdated(vsp_render_sprites *sprites);

/** Lets go of every picture and clip, and counts every slot as changed. */
void vsp_render_sprites_reset(vsp_render_sprites *sprites);

#endif
