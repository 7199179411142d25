/* The points and boxes of a player's frame. It needs no lock: clips never change. */
#include <vsprite/vsprite.h>

#include <string.h>

/* The last key that sorts no later than these, or NULL. */
static const vsp_shape *find_key(const vsp_clip_info *info, vsp_shape_kind kind, const char *name,
                                 int32_t frame) {
    int32_t low = 0;
    int32_t high = info->shape_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        const vsp_shape *key = &info->shapes[middle];
        int order = key->kind != kind ? (key->kind < kind ? -1 : 1) : strcmp(key->name, name);
        if (order < 0 || (order == 0 && key->frame <= frame)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &info->shapes[low - 1] : NULL;
}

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
    const vsp_shape *key =
        status.clip && name ? find_key(vsp_clip_get_info(status.clip), kind, name, status.frame) : NULL;
    bool found = key && key->kind == kind && strcmp(key->name, name) == 0 && !key->absent;
    if (shape) {
        *shape = found ? *key : (vsp_shape){.name = "", .kind = kind, .absent = true};
    }
    return found;
}
