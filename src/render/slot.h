/* What the renderer keeps for each player. */
#ifndef VSP_RENDER_SLOT_H
#define VSP_RENDER_SLOT_H

#include "render/store.h"

/** Places among a slot's pictures. */
enum {
    VSP_PLACE_FRAME,
    VSP_PLACE_FADING,
    VSP_PLACE_MIXED,
    VSP_PLACE_STRAIGHTENED, /* The mix, with straight alpha. */
    VSP_PLACE_MASKS,        /* Those of the mix. */
    VSP_PLACES
};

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
    vsp_render_picture *pictures[VSP_PLACES];
    vsp_render_picture *found[2]; /* The next two frames, in the midst of an update. */
    struct vsp_render_fill *fills;
} vsp_render_slot;

#endif
