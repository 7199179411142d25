/* What a slot shows, once it has the pictures of its frames: one of those, or a target that is painted from
 * them. */
#ifndef VSP_RENDER_MIX_H
#define VSP_RENDER_MIX_H

#include "render/slot.h"

/** With no shaders, the CPU makes a cross-fade or a look, and neither of the view's frames needs a picture.
 */
static inline bool vsp_render_mixes_on_cpu(const vsp_render_store *store, const vsp_view *view) {
    return view && (view->fade_frame || view->look) && !store->gpu->abilities.has_shaders;
}

bool vsp_render_show_view(vsp_render_store *store, vsp_render_slot *slot, const vsp_view *view,
                          vsp_error *error);

/** The slot's frame alone, with no look. */
bool vsp_render_show_frame(vsp_render_store *store, vsp_render_slot *slot, vsp_error *error);

#endif
