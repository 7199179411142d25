/* A picture as the GPU holds it: which samples go where, and the record with which a shader reads them. */
#ifndef VSP_RENDER_IMAGE_H
#define VSP_RENDER_IMAGE_H

#include "base/affine.h"
#include "render/atlas.h"

/** A record's code is its texture unit, plus these. Sides are four bits: left, top, right and bottom. */
enum {
    VSP_CODE_SOFT_SIDES = 1 << 3, /* They fade to clear. Past the others, the edge repeats. */
    VSP_CODE_NEAREST = 1 << 7,
    VSP_CODE_GROWN_SIDES = 1 << 8, /* The quad reaches one texel past them. */
    VSP_CODE_PAIRS = 1 << 12,
    VSP_CODE_STRAIGHT = 1 << 13,
    VSP_CODE_LIGHT = 1 << 14,
    VSP_CODE_MIPMAPS = VSP_CODE_LIGHT, /* The same bit, for a render target. */
    VSP_CODE_DRAWS_CLEAR = 1 << 15,
    VSP_CODE_HALVED_X = 1 << 16,
    VSP_CODE_HALVED_Y = 1 << 17,
    VSP_ALL_SIDES = 15
};

/** The texels that a picture is made of: a frame's stored pixels, or the canvas's own. */
typedef struct vsp_render_grid {
    vsp_vector origin, texel; /* On the canvas. */
    vsp_rect limit;           /* No quad passes this, and a picture that reaches it stays solid there. */
    vsp_rect whole;           /* Holds the bounds of every frame of the clip, or of the fade. */
    vsp_rect bounds;          /* Holds what is not clear. */
} vsp_render_grid;

/** What a region holds: a render target, or pairs of planes. */
typedef struct vsp_render_image {
    vsp_record record; /* With the fields that depend only on the picture, but for its code. */
    int code;
    vsp_render_region region;
    float matrix[3][4]; /* For pairs. */
    vsp_render_grid grid;
    vsp_rect rect;         /* The part of the grid that it covers. */
    uint32_t mask_texture; /* Its page's, for pairs with masks; another picture's, for a target; or 0. */
    int32_t inset;         /* Clear texels between `rect` and the sides of a target's part. */
} vsp_render_image;

static inline bool vsp_render_is_target(const vsp_render_image *image) {
    return vsp_render_is_target_format(image->region.format);
}

static inline vsp_rect vsp_render_grown(vsp_rect rect, int32_t margin) {
    return (vsp_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

/** The sides at which `rect` stops short of `limit`. */
int vsp_render_sides_within(vsp_rect rect, vsp_rect limit);

vsp_render_grid vsp_render_grid_of(const vsp_frame *frame);

/** A region, not yet placed, for the grid's bounds; or with `is_reused`, for any within the whole. `frame`
 * may be NULL for a target. */
vsp_render_region vsp_render_region_for(const vsp_render_gpu *gpu, vsp_texture_format format,
                                        const vsp_render_grid *grid, const vsp_frame *frame, bool is_reused);

/** Makes an image whose region is placed stand for a target of this grid. */
void vsp_render_describe_target(const vsp_render_gpu *gpu, vsp_render_image *image,
                                const vsp_render_grid *grid, bool is_straight);

/** The same for a frame's planes: the luma that lies at the first part of its region, and `chroma` at the
 *  second, in a texture of this size. */
void vsp_render_describe_planes(vsp_render_image *image, const vsp_frame *frame, vsp_rect chroma,
                                const vsp_render_texture *texture);

/** Gives a target the picture of its masks, which has the same grid. */
void vsp_render_describe_masks(vsp_render_image *image, const vsp_render_image *masks);

/** Sets one mask's half of a record's `recolor`. */
void vsp_render_pack_color(float recolor[4], int mask, const float color[4]);

/** The same for VSP_PIPELINE_MASKS: sends a mask to red for `place` 0, to green for 1, and otherwise nowhere.
 */
static inline void vsp_render_route_mask(float recolor[4], int mask, int place) {
    vsp_render_pack_color(recolor, mask, (const float[4]){(float)(place == 0), (float)(place == 1)});
}

/** The clip whose masks a view's picture has, in that clip's order; or NULL. */
const vsp_clip_info *vsp_render_masked_clip(const vsp_view *view);

/** Writes the record that draws an image untinted, through a map from its canvas. */
static inline void vsp_render_place(const vsp_render_image *image, const vsp_affine *map, int code,
                                    vsp_record *record) {
    const float *canvas = image->record.canvas;
    vsp_vector corner = vsp_affine_point(map, (vsp_vector){canvas[0], canvas[1]});
    *record = image->record;
    record->corner[0] = corner.x;
    record->corner[1] = corner.y;
    record->code = (float)code;
    record->across[0] = map->across.x * canvas[2];
    record->across[1] = map->across.y * canvas[2];
    record->down[0] = map->down.x * canvas[3];
    record->down[1] = map->down.y * canvas[3];
}

/** Lets a draw read an image, on one of its first `units`, and with at least that pipeline. Returns the unit,
 * or -1 if the draw has no room for it. */
int vsp_render_bind(vsp_command *draw, const vsp_render_image *image, vsp_pipeline pipeline, int units);

#endif
