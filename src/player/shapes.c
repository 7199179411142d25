/* The shapes of a player's frame. It needs no lock: clips never change. */
#include "container/shapes.h"

bool vsp_player_get_shape(const vsp_player *player, vsp_shape_kind kind, const char *name, vsp_moment moment,
                          vsp_shape *shape) {
    vsp_player_status status = {.size = sizeof status};
    const vsp_view *view = vsp_player_get_view(player);
    if (moment == VSP_AT_PLAYHEAD) {
        vsp_player_get_status(player, &status);
    } else if (moment == VSP_ON_SHOW && view->frame && !view->hidden) {
        status.clip = view->frame->clip;
        status.frame = view->frame->index;
    }
    const vsp_shape *key = status.clip && name
                               ? vsp_shapes_find(vsp_clip_get_info(status.clip), kind, name, status.frame)
                               : NULL;
    if (shape) {
        *shape = key ? *key : (vsp_shape){.name = "", .kind = kind, .absent = true};
    }
    return key != NULL;
}
