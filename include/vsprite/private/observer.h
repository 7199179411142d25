/* How vsprite's own libraries follow an engine, and share its memory budget. It is not installed. */
#ifndef VSPRITE_PRIVATE_OBSERVER_H
#define VSPRITE_PRIVATE_OBSERVER_H

#include <vsprite/vsprite.h>

/** Tells a renderer which players need work, so that it need not visit them all. The functions run on the
 *  game thread, may be NULL, and may call only vsp_player_get_view, vsp_clip_get_info, and those that
 *  reserve and release memory. */
typedef struct vsp_observer {
    uint32_t size;
    void (*view_changed)(void *user, vsp_player *player);
    /** The player is about to be destroyed. */
    void (*player_removed)(void *user, vsp_player *player);
    /** The engine is about to be destroyed, and has removed its players. */
    void (*engine_closed)(void *user);
    void *user; /**< Also names the observer. */
} vsp_observer;

/** Copies `observer`, and calls its `view_changed` for each player that there already is. */
VSP_API bool vsp_engine_add_observer(vsp_engine *engine, const vsp_observer *observer, vsp_error *error);

VSP_API void vsp_engine_remove_observer(vsp_engine *engine, void *user);

/** The allocator in use, for a renderer to copy. Any thread. */
VSP_API const vsp_allocator *vsp_engine_get_allocator(const vsp_engine *engine);

typedef enum vsp_reservation {
    /** The engine makes room, and refuses only what cannot fit at all. */
    VSP_RESERVE_NEEDED = 0,
    /** Never refused: what keeps a sprite on show that is there already. */
    VSP_RESERVE_ALWAYS = 1
} vsp_reservation;

/** Counts a texture or buffer in the memory budget, before it is made. */
VSP_API bool vsp_engine_reserve_memory(vsp_engine *engine, int64_t size_bytes, vsp_reservation kind,
                                       vsp_error *error);

VSP_API void vsp_engine_release_memory(vsp_engine *engine, int64_t size_bytes);

#endif
