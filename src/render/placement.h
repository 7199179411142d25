/* Reading the game's placements and cameras, and where they put a canvas. */
#ifndef VSP_RENDER_PLACEMENT_H
#define VSP_RENDER_PLACEMENT_H

#include "base/affine.h"
#include "render/memory.h"

/* These two copy the game's struct, which may be NULL, and check it. A camera's size is left unchecked. */
bool vsp_render_read_placement(vsp_placement *placement, const vsp_placement *given, vsp_error *error);
bool vsp_render_read_camera(vsp_camera *camera, const vsp_camera *given, vsp_error *error);

static inline bool vsp_render_placement_is_flat(const vsp_placement *at) {
    return at->has_axes ? at->axes[0] * at->axes[3] == at->axes[1] * at->axes[2]
                        : at->has_scale && (at->scale_x == 0 || at->scale_y == 0);
}

/** From display pixels about the pivot to the placement's units. */
static inline vsp_affine vsp_render_placement_map(const vsp_placement *at) {
    if (at->has_axes) {
        return (vsp_affine){{at->axes[0], at->axes[1]}, {at->axes[2], at->axes[3]}, {at->x, at->y}};
    }
    vsp_vector scale = {at->scale_x == 0 ? 1 : at->scale_x, at->scale_y == 0 ? 1 : at->scale_y};
    return vsp_affine_place((vsp_vector){at->flip_x ? -scale.x : scale.x, at->flip_y ? -scale.y : scale.y},
                            at->rotation, (vsp_vector){at->x, at->y});
}

/** From placements' units to a record's. */
vsp_affine vsp_render_camera_to_clip(const vsp_camera *camera);

static inline vsp_vector vsp_render_pixel_size(const vsp_clip_info *clip) {
    return (vsp_vector){(float)clip->display_width / (float)clip->width,
                        (float)clip->display_height / (float)clip->height};
}

#endif
