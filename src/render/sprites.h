/* The renderer's side of each player: it watches the engine, and brings changed views to the GPU. */
#ifndef VSP_RENDER_SPRITES_H
#define VSP_RENDER_SPRITES_H

#include "render/store.h"

/** Belongs to a view's slot, and so to one player after another. Drawing it needs nothing of the engine. */
typedef struct vsp_render_slot {
    const vsp_player *player; /* NULL while the slot is free. */
    uint32_t generation;      /* Counts the players that have left. */
    bool is_changed, is_waiting, has_shown;
    bool wants_target; /* The game draws it itself, so planes will not do. */
    struct vsp_render_slot *next_changed;

    vsp_render_clip *clip;
    vsp_render_picture *pictures[2]; /* Of the frame, and of the one fading out. */
    vsp_render_picture *found[2];    /* The next two, in the midst of an update. */
    vsp_render_picture *painted;

    bool is_visible;    /* If not, the rest means nothing. */
    vsp_render_mix mix; /* One image at full weight, except in a cross-fade with no targets. */
    vsp_gl_sprite sprite;
    vsp_rect canvas;

} vsp_render_slot;

typedef struct vsp_render_sprites {
    vsp_engine *engine; /* NULL once it is destroyed. */
    vsp_render_store *store;
    vsp_render_buffer slots; /* vsp_render_slot *, each of which may be NULL. */
    vsp_render_slot *changed;
    bool is_asked_to_trim;
    bool has_missed_a_player; /* There was no memory for its slot. */
} vsp_render_sprites;

bool vsp_render_sprites_open(vsp_render_sprites *sprites, vsp_engine *engine, vsp_render_store *store,
                             vsp_error *error);

/** Safe if they are all zero. */
void vsp_render_sprites_close(vsp_render_sprites *sprites);

/** NULL for a player that has never had anything to show. */
vsp_render_slot *vsp_render_sprites_find(const vsp_render_sprites *sprites, const vsp_player *player);

/** Brings every changed slot up to date, and gives the first error. */
bool vsp_render_sprites_update(vsp_render_sprites *sprites, vsp_error *error);

/** The same for one slot. It stays among the changed ones. */
bool vsp_render_sprites_update_one(vsp_render_sprites *sprites, vsp_render_slot *slot, vsp_error *error);

/** Has a slot that shows planes painted into a target, now and from now on. */
void vsp_render_sprites_want_target(vsp_render_sprites *sprites, vsp_render_slot *slot);

/** Counts the slots with a retired picture as changed. */
void vsp_render_sprites_mark_retired(vsp_render_sprites *sprites);

/** Lets go of the whole store, and counts every slot as changed. */
void vsp_render_sprites_reset(vsp_render_sprites *sprites);

#endif
