/* What a slot shows, once it has the pictures of its frames: one of those, or a target that is painted from
 * them. */
#ifndef VSP_RENDER_MIX_H
#define VSP_RENDER_MIX_H

#include "render/slot.h"

bool vsp_render_show_frame(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error);
bool vsp_render_show_fade(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                          vsp_error *error);

#endif
