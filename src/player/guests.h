/* Finding the other clips that a saved state plays, among those that are open, though their art has changed.
 */
#ifndef VSP_PLAYER_GUESTS_H
#define VSP_PLAYER_GUESTS_H

#include "player/player.h"

enum {
    VSP_MAX_STATE_CLIPS = 32
};

/** References to those found so far. Zeroed, it has none. */
typedef struct vsp_guests {
    vsp_clip *clips[VSP_MAX_STATE_CLIPS];
    uint64_t fingerprints[VSP_MAX_STATE_CLIPS]; /* As they were asked for. */
    int32_t count;
} vsp_guests;

/** Returns NULL if no clip fits, or if different files fit as well as each other. */
vsp_clip *vsp_guests_find(vsp_guests *guests, const vsp_playhead *playhead, vsp_identity identity);

void vsp_guests_release(vsp_guests *guests);

#endif
