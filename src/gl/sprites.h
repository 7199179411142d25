/* The renderer's side of each player: it watches the engine, and brings changed views to the GPU. */
#ifndef VSP_GL_SPRITES_H
#define VSP_GL_SPRITES_H

#include "gl/store.h"

/** Belongs to a view's slot, and so to one player after another. Drawing it needs nothing of the engine. */
typedef struct vsp_gl_slot {
    const vsp_player *player; /* NULL while the slot is free. */
    uint32_t generation;      /* Counts the players that have left. */
    bool is_changed, is_waiting;
    struct vsp_gl_slot *next_changed;

    vsp_gl_clip *clip;
    vsp_gl_picture *pictures[2]; /* Of the frame, and of the one fading out. */
    vsp_gl_picture *found[2];    /* The next two, in the midst of an update. */
    vsp_gl_picture *fade;

    bool is_visible; /* If not, the rest means nothing. */
    vsp_gl_mix mix;  /* One image at full weight, except in a cross-fade with no targets. */
    vsp_gl_sprite sprite;
    vsp_rect canvas;
    float pixel_width, pixel_height;
} vsp_gl_slot;

typedef struct vsp_gl_sprites {
    vsp_engine *engine; /* NULL once it is destroyed. */
    vsp_gl_store *store;
    vsp_gl_buffer slots; /* vsp_gl_slot *, each of which may be NULL. */
    vsp_gl_slot *changed;
    bool has_missed_a_player; /* There was no memory for its slot. */
} vsp_gl_sprites;

bool vsp_gl_sprites_open(vsp_gl_sprites *sprites, vsp_engine *engine, vsp_gl_store *store, vsp_error *error);

/** Safe if they are all zero. */
void vsp_gl_sprites_close(vsp_gl_sprites *sprites);

/** NULL for a player that has never had anything to show. */
vsp_gl_slot *vsp_gl_sprites_find(const vsp_gl_sprites *sprites, const vsp_player *player);

/** Brings every changed slot up to date, and gives the first error. */
bool vsp_gl_sprites_update(vsp_gl_sprites *sprites, vsp_error *error);

/** The same for one slot. It stays among the changed ones. */
bool vsp_gl_sprites_update_one(vsp_gl_sprites *sprites, vsp_gl_slot *slot, vsp_error *error);

/** Counts the slots with a picture on a retired page as changed. */
void vsp_gl_sprites_mark_retired(vsp_gl_sprites *sprites);

/** Lets go of the whole store, and counts every slot as changed. */
void vsp_gl_sprites_reset(vsp_gl_sprites *sprites);

#endif
