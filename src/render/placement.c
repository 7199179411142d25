#include "render/placement.h"

#include "base/sized.h"
#include "render/image.h"

enum {
    MAX_EFFECT_PADDING = 1024
};

static bool are_finite(const float *numbers, int count) {
    bool is_finite = true;
    for (int i = 0; i < count; i++) {
        is_finite &= isfinite(numbers[i]) != 0;
    }
    return is_finite;
}

static bool is_finite_placement(const vsp_placement *at) {
    return isfinite(at->x) && isfinite(at->y) && isfinite(at->z) && isfinite(at->scale_x) &&
           isfinite(at->scale_y) && isfinite(at->rotation) && !isnan(at->depth) &&
           (!at->has_pivot || (isfinite(at->pivot_x) && isfinite(at->pivot_y))) &&
           (!at->has_tint || are_finite(at->tint, 4)) && are_finite(at->flash, 4) &&
           (!at->effect || are_finite(at->effect_values, 4)) && (!at->has_axes || are_finite(at->axes, 4)) &&
           (!at->recolor[0].mask || are_finite(at->recolor[0].color, 4)) &&
           (!at->recolor[1].mask || are_finite(at->recolor[1].color, 4));
}

bool vsp_render_read_placement(vsp_placement *placement, const vsp_placement *given, vsp_error *error) {
    if (!vsp_sized_read(placement, sizeof *placement, given, "vsp_placement", error)) {
        return false;
    }
    if (!is_finite_placement(placement)) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "the placement holds a number that is NaN or infinite");
    }
    if ((uint32_t)placement->blend > VSP_BLEND_SCREEN) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "vsp_placement.blend is %d, which is no blend for a sprite", (int)placement->blend);
    }
    if (placement->additive && placement->blend != VSP_BLEND_NORMAL) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "the placement is additive and has another blend; choose one");
    }
    if (placement->effect_padding < 0 || placement->effect_padding > MAX_EFFECT_PADDING) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "vsp_placement.effect_padding is %d; it must be 0 to %d",
                        (int)placement->effect_padding, MAX_EFFECT_PADDING);
    }
    if (!placement->effect) {
        placement->effect_padding = 0;
        placement->effect_texture = 0;
    }
    return true;
}

bool vsp_render_read_camera(vsp_camera *camera, const vsp_camera *given, vsp_error *error) {
    return vsp_sized_read(camera, sizeof *camera, given, "vsp_camera", error) &&
           (!camera->has_matrix || are_finite(camera->matrix, VSP_COUNT_OF(camera->matrix)) ||
            VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                     "the camera's matrix holds a number that is NaN or infinite"));
}

static vsp_affine camera_map(const vsp_camera *camera) {
    const float *m = camera->matrix;
    return camera->has_matrix ? (vsp_affine){{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}} : VSP_AFFINE_IDENTITY;
}

vsp_affine vsp_render_camera_to_clip(const vsp_camera *camera) {
    float top = camera->flip_y ? 1 : -1;
    vsp_affine to_units = camera_map(camera);
    vsp_affine to_clip = {{2 / camera->width, 0}, {0, -2 * top / camera->height}, {-1, top}};
    return vsp_affine_then(&to_units, &to_clip);
}

/* From a clip's canvas to the camera's units. Returns false if nothing could be drawn so. */
static bool find_clip_map(const vsp_clip_info *clip, const vsp_placement *placement, const vsp_camera *camera,
                          vsp_affine *map, int32_t *padding) {
    vsp_placement at;
    vsp_camera seen;
    if (!vsp_render_read_placement(&at, placement, NULL) || !vsp_render_read_camera(&seen, camera, NULL) ||
        vsp_render_placement_is_flat(&at)) {
        return false;
    }
    vsp_vector pivot =
        at.has_pivot ? (vsp_vector){at.pivot_x, at.pivot_y} : (vsp_vector){clip->pivot_x, clip->pivot_y};
    vsp_affine placed = vsp_render_placement_map(&at);
    vsp_affine canvas = vsp_affine_of_canvas(&placed, pivot, vsp_render_pixel_size(clip));
    vsp_affine to_units = camera_map(&seen);
    *map = vsp_affine_then(&canvas, &to_units);
    *padding = at.effect_padding;
    return true;
}

/* The same for the picture on show. */
static bool find_canvas_map(const vsp_view *view, const vsp_placement *placement, const vsp_camera *camera,
                            vsp_affine *map, int32_t *padding) {
    return view->frame && !view->hidden && !vsp_rect_is_empty(view->bounds) &&
           find_clip_map(vsp_clip_get_info(view->frame->clip), placement, camera, map, padding);
}

static vsp_bounds box_round(const vsp_affine *map, vsp_vector corner, vsp_vector size) {
    vsp_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        vsp_vector at = vsp_affine_point(
            map, (vsp_vector){corner.x + (i & 1 ? size.x : 0), corner.y + (i & 2 ? size.y : 0)});
        box = (vsp_bounds){fminf(box.left, at.x), fminf(box.top, at.y), fmaxf(box.right, at.x),
                           fmaxf(box.bottom, at.y)};
    }
    return box;
}

/* From the camera's units to the canvas on show. Returns false if nothing is drawn. */
static bool find_canvas_point(const vsp_player *player, const vsp_placement *placement,
                              const vsp_camera *camera, vsp_vector *point) {
    vsp_affine map;
    int32_t padding = 0;
    return find_canvas_map(vsp_player_get_view(player), placement, camera, &map, &padding) &&
           vsp_affine_undo(&map, point);
}

uint8_t vsp_placed_alpha(const vsp_player *player, const vsp_placement *placement, const vsp_camera *camera,
                         float x, float y) {
    vsp_vector point = {x, y};
    return find_canvas_point(player, placement, camera, &point)
               ? vsp_player_get_alpha(player, point.x, point.y)
               : 0;
}

uint8_t vsp_placed_mask(const vsp_player *player, const char *mask, const vsp_placement *placement,
                        const vsp_camera *camera, float x, float y) {
    vsp_vector point = {x, y};
    return find_canvas_point(player, placement, camera, &point)
               ? vsp_player_get_mask(player, mask, point.x, point.y)
               : 0;
}

bool vsp_placed_bounds(const vsp_player *player, const vsp_placement *placement, const vsp_camera *camera,
                       vsp_bounds *bounds) {
    const vsp_view *view = vsp_player_get_view(player);
    vsp_affine map;
    int32_t padding = 0;
    if (!bounds) {
        return false;
    }
    *bounds = (vsp_bounds){0};
    if (!find_canvas_map(view, placement, camera, &map, &padding)) {
        return false;
    }
    vsp_rect rect = vsp_render_grown(view->bounds, padding);
    *bounds = box_round(&map, (vsp_vector){(float)rect.x, (float)rect.y},
                        (vsp_vector){(float)rect.width, (float)rect.height});
    return true;
}

static const vsp_clip *clip_at(const vsp_player *player, vsp_moment moment) {
    if (moment == VSP_ON_SHOW) {
        return vsp_player_get_view(player)->frame->clip;
    }
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    return status.clip;
}

bool vsp_placed_shape(const vsp_player *player, vsp_shape_kind kind, const char *name, vsp_moment moment,
                      const vsp_placement *placement, const vsp_camera *camera, vsp_shape *shape) {
    vsp_shape key;
    vsp_affine map;
    int32_t padding = 0;
    bool found = vsp_player_get_shape(player, kind, name, moment, &key) &&
                 find_clip_map(vsp_clip_get_info(clip_at(player, moment)), placement, camera, &map, &padding);
    if (found) {
        vsp_bounds box = box_round(&map, (vsp_vector){key.x, key.y}, (vsp_vector){key.width, key.height});
        key.x = box.left;
        key.y = box.top;
        key.width = box.right - box.left;
        key.height = box.bottom - box.top;
        for (int i = 0; kind == VSP_SHAPE_SLOT && i < 4; i++) {
            vsp_vector corner = vsp_affine_point(&map, (vsp_vector){key.corners[i][0], key.corners[i][1]});
            key.corners[i][0] = corner.x;
            key.corners[i][1] = corner.y;
        }
        map.origin = (vsp_vector){0, 0};
        vsp_vector facing = vsp_affine_point(&map, (vsp_vector){cosf(key.rotation), sinf(key.rotation)});
        key.rotation = kind == VSP_SHAPE_POINT ? atan2f(facing.y, facing.x) : 0;
    }
    if (shape) {
        *shape = found ? key : (vsp_shape){.name = "", .kind = kind, .absent = true};
    }
    return found;
}
