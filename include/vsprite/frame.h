/* What a player has on show: its view, the planes of its frames, hit tests, and the CPU compositor.
 * vsprite.h includes it. */
#ifndef VSPRITE_FRAME_H
#define VSPRITE_FRAME_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    VSP_PLANE_Y = 0,
    VSP_PLANE_CB = 1,
    VSP_PLANE_CR = 2,
    VSP_PLANE_A = 3,
    VSP_PLANE_MASK = 4, /**< The first of them. */
    VSP_PLANES = VSP_PLANE_MASK + VSP_MAX_MASKS
};

/** 8-bit samples, top row first. */
typedef struct vsp_plane {
    const uint8_t *data;
    int32_t width, height, stride_bytes;
} vsp_plane;

/** A decoded frame. With samples scaled to 0..1, its premultiplied colour is:
 *
 *      a   = A <= alpha_snap_low / 255 ? 0 : A >= alpha_snap_high / 255 ? 1 : A
 *      rgb = clamp(matrix * (Y, Cb, Cr) + bias, 0, 1)
 *      out = has_light ? rgb : premultiplied ? min(rgb, a) : rgb * a
 *
 *  Chroma is interpolated bilinearly and clamped to its plane's edges. For the pixel in column x of
 *  the Y plane it is read at (x / 2^chroma_shift_x + chroma_offset_x), where whole numbers are the centres of
 *  samples; and likewise in y.
 *
 *  That gives the stored picture, which is clear outside `stored_bounds`. It fills `trim`. If the clip has a
 *  lower density it is stretched to do so, after premultiplying: bilinearly, and clamped to its edges. */
typedef struct vsp_frame {
    vsp_clip *clip;
    int32_t index;
    /** The frame belongs to a cached loop and will come again, so a renderer may keep a copy. The clip's
     *  id and `index` name its picture for good. */
    vsp_bool cached;
    vsp_rect area;   /**< The part of the canvas that the planes show in. */
    vsp_rect bounds; /**< The canvas pixels that alpha, light or a slot reaches. The rest is clear. */
    /** The A plane has no data if the frame is opaque. None need have any if `bounds` is empty. Masks
     *  have half the size of the Y plane, and are read as centred chroma is. */
    vsp_plane planes[VSP_PLANES];
    int32_t mask_count;
    /** No plane has data, as a renderer holds the only copy: see vsp_player_restore_planes. */
    vsp_bool planes_released;
    int32_t chroma_shift_x, chroma_shift_y;
    float chroma_offset_x, chroma_offset_y;
    float matrix[9]; /**< Row by row: red, green, blue. */
    float bias[3];
    vsp_bool premultiplied;
    int32_t alpha_snap_low, alpha_snap_high; /**< 0 and 255 when nothing is snapped. */
    /** Colour may be brighter than alpha, even where that is 0: fire and glow, which premultiplied blending
     *  adds to what lies behind. Such a frame is also `premultiplied`. */
    vsp_bool has_light;
    vsp_rect alpha_bounds; /**< `bounds`, less what only light or a slot reaches. */
    vsp_rect trim;         /**< This and the stored size are as in vsp_clip_info. */
    int32_t stored_width, stored_height;
    /** The part of the stored picture that the planes cover, in its own pixels and from its own corner: all
     * of it, or, for a frame that the store keeps, `stored_bounds` with a margin of two pixels or more where
     * the picture has room. The Y and A planes have this size. */
    vsp_rect stored_area;
    vsp_rect stored_bounds, stored_alpha_bounds; /**< Tight, and counted in the same way. */
} vsp_frame;

/** A player's picture: `frame` * (1 - fade_weight) + `fade_frame` * fade_weight, both premultiplied. */
typedef struct vsp_view {
    uint64_t serial;             /**< Changes whenever anything else here does. */
    const vsp_frame *frame;      /**< NULL until one is ready. Its clip gives the canvas. */
    const vsp_frame *fade_frame; /**< The frame fading out, or NULL. */
    float fade_weight;
    /** Moves `fade_frame` onto the canvas of `frame`, so that the pivots of two clips meet. */
    int32_t fade_offset_x, fade_offset_y;
    vsp_rect bounds; /**< The tight bounds of the picture, within the canvas. */
    vsp_bool hidden;
    /** A small number that no other living player of the engine has, for a renderer's own arrays. */
    int32_t slot;
    const struct vsp_look *look; /**< Not NULL if it is recoloured, or has a slot filled. */
} vsp_view;

/** Never NULL. The view lives as long as the player. Its frames stay valid until the next vsp_engine_update
 * or vsp_player_wait. */
VSP_API const vsp_view *vsp_player_get_view(const vsp_player *player);

/** The alpha on show at a canvas point, 0 to 255, for hit tests. It is 0 off the canvas, and in pure light.
 *  Where a frame's planes were released, clear and solid areas are exact, and the rest within 9. */
VSP_API uint8_t vsp_player_get_alpha(const vsp_player *player, float x, float y);

/** A mask's value on show at a canvas point, 0 to 255, as for a weak spot. It is 0 outside the picture's
 * bounds, and for an unknown name. Where a frame's planes were released, it is within 9. */
VSP_API uint8_t vsp_player_get_mask(const vsp_player *player, const char *mask, float x, float y);

typedef enum vsp_moment {
    VSP_ON_SHOW = 0, /**< The frame in the view, so that what is attached matches a picture that is late. */
    VSP_AT_PLAYHEAD = 1 /**< The frame that is due, for logic that must not depend on decoding. */
} vsp_moment;

/** Finds a point, a box or a slot on the canvas of that frame's clip. Returns false, with `absent` set, if
 * the frame has none of that name, or if it is to be on show and nothing is. `shape` may be NULL. */
VSP_API bool vsp_player_get_shape(const vsp_player *player, vsp_shape_kind kind, const char *name,
                                  vsp_moment moment, vsp_shape *shape);

/** If the frames in the player's view lack planes, because a renderer holds the only copy, decodes them
 *  again, and blocks meanwhile. From then on their clip keeps its planes. Calls may run on several threads
 *  at once, while no other call is made on the game thread. */
VSP_API bool vsp_player_restore_planes(const vsp_player *player, vsp_error *error);

typedef struct vsp_composite_options {
    uint32_t size;
    int32_t x, y; /**< The canvas point that lands on the buffer's first pixel. */
    /** Divides colour by alpha. Light first raises alpha to its brightest channel, which is right over black.
     */
    vsp_bool straight_alpha;
} vsp_composite_options;
#define VSP_COMPOSITE_OPTIONS(...) VSP_SIZED(vsp_composite_options, __VA_ARGS__)

/** Writes the picture on show as premultiplied R, G, B, A bytes, top row first, on the CPU. Every pixel
 *  of the `width` by `height` buffer is written; those off the picture are clear. Calls for different
 *  buffers may run on several threads at once, while no other call is made on the game thread. It starts with
 * vsp_player_restore_planes. */
VSP_API bool vsp_player_composite(const vsp_player *player, void *pixels, int32_t width, int32_t height,
                                  size_t stride_bytes, const vsp_composite_options *options,
                                  vsp_error *error);

#ifdef __cplusplus
}
#endif

#endif
