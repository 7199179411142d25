/* vsprite's OpenGL renderer: OpenGL 3.3 core and compatibility, OpenGL ES 3 and OpenGL ES 2.
 *
 * Call these functions on the engine's game thread, with the renderer's context current. Whatever GL
 * state the game left set, the output is right, and the state is as it was afterwards. A NULL renderer is
 * harmless: the call fails, or does nothing. */
#ifndef VSPRITE_GL_H
#define VSPRITE_GL_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A renderer: the shaders, plane textures and render targets of one engine in one GL context. */
typedef struct vsp_gl vsp_gl;

/** Finds a GL function by name, as SDL 2's SDL_GL_GetProcAddress does. vsp_gl_create and vsp_gl_restore also
 *  take a loader that returns a `void (*)(void)`, as those of SDL 3, GLFW and EGL do. */
typedef void *(*vsp_gl_loader)(const char *name);

typedef enum vsp_gl_target {
    VSP_GL_TARGET_RGBA8 = 0,
    VSP_GL_TARGET_RGBA4444 = 1, /**< Half the memory, with 16 levels a channel. */
    VSP_GL_TARGET_SRGB8 = 2,    /**< Samples as linear light, premultiplied in linear light. Not on ES 2. */
    VSP_GL_TARGET_NONE = 3      /**< No targets: vsp_gl_draw draws straight from the planes. */
} vsp_gl_target;

typedef struct vsp_gl_options {
    uint32_t size;
    vsp_gl_target target;
    /** Texture memory for the frames of cached loops. 0: 64 MiB. VSP_NO_CACHE: none. */
    int64_t cache_budget_bytes;
    /** Frees the CPU's copy of each frame in that cache, if this is the engine's only renderer. Hit tests
     *  on such a frame use a small mask. */
    vsp_bool release_planes;
    /** Sprites and vsp_gl_render_to hold straight alpha. The batch blends the same, but for light. */
    vsp_bool straight_alpha;
    /** For sprites drawn at under half their size. Each picture then has a texture of its own. It needs
     *  render targets. */
    vsp_bool mipmaps;
    /** The sides of every texture are powers of two. */
    vsp_bool power_of_two;
    /** Does not save and restore GL state, for a game that sets all that it needs after each call, its
     *  framebuffer and viewport too. */
    vsp_bool skip_state_restore;
    /** For your own shader on a vsp_gl_sprite, such as an outline: its quad grows by this many clear pixels
     * on each side, up to 64, and as many more lie clear round it in the texture. */
    int32_t padding;
    /** For crowds. Cached loops are kept as block-compressed planes, which the workers make, and the batch
     * draws straight from them. A context with no such format keeps plain planes. It implies
     * `release_planes`, and rules out `mipmaps`. */
    vsp_bool compact_cache;
} vsp_gl_options;
#define VSP_GL_OPTIONS(...) VSP_SIZED(vsp_gl_options, __VA_ARGS__)

/** A player's picture: part of a texture, and the quad on the canvas that it fills. */
typedef struct vsp_gl_sprite {
    uint32_t texture;
    float u0, v0, u1, v1; /**< (u0, v0) is the top left corner. */
    /** The picture's bounds (with `mipmaps`, the clip's trim), a clear pixel on each side where the canvas
     * has room, and the `padding`. A texel is a pixel. */
    vsp_rect quad;
    float pivot_x, pivot_y; /**< On the canvas. */
    /** The size to draw each pixel at, for a clip whose display size is not its stored size. Otherwise 1. */
    float pixel_width, pixel_height;
} vsp_gl_sprite;

/** Creates a renderer in the current context, and compiles its shaders. */
VSP_API vsp_gl *vsp_gl_create(vsp_engine *engine, vsp_gl_loader loader, const vsp_gl_options *options,
                              vsp_error *error);

/** Deletes its GL objects, so its context must be current. It may come before or after the engine's end; the
 *  engine's allocator must work until then. */
VSP_API void vsp_gl_destroy(vsp_gl *gl);

/** For finalisers, and for when the context has gone: the same with no GL call, as the engine's next update
 *  begins or with its end. The GL objects last as long as their context. Any thread. */
VSP_API void vsp_gl_release(vsp_gl *gl);

/** Uploads and composites what changed. Call it after vsp_engine_update. If it fails for one player, as
 *  for a clip larger than the largest texture, the others are still brought up to date. */
VSP_API bool vsp_gl_update(vsp_gl *gl, vsp_error *error);

/** Valid until the next vsp_gl_update, or one of the three calls below, which update too. NULL if there is
 *  nothing to draw: no frame yet, a clear frame, a hidden player, or VSP_GL_TARGET_NONE. It makes no GL call,
 *  except when it first finds a player on a frame of the `compact_cache`, and gives it a target. */
VSP_API const vsp_gl_sprite *vsp_gl_get_sprite(vsp_gl *gl, const vsp_player *player);

/** After a lost context, with the new one current: rebuilds everything, and deletes no old GL name.
 *  Frames whose planes were released reappear once they are decoded again. If the context is of no use, the
 *  renderer's calls fail until another restore succeeds. */
VSP_API bool vsp_gl_restore(vsp_gl *gl, vsp_gl_loader loader, vsp_error *error);

/** Changes the budget, and frees what no longer fits. The values are those of `cache_budget_bytes`. */
VSP_API void vsp_gl_set_cache_budget(vsp_gl *gl, int64_t budget_bytes);

/** Frees the textures that no sprite on show needs. */
VSP_API void vsp_gl_purge(vsp_gl *gl);

/* ---- The sprite batch ------------------------------------------------------------------------ */

/** How a sprite meets what lies behind it. */
typedef enum vsp_gl_blend {
    VSP_GL_BLEND_NORMAL = 0,
    VSP_GL_BLEND_MULTIPLY = 1, /**< Darkens, as a shadow does. What lies behind should be opaque. */
    VSP_GL_BLEND_SCREEN = 2    /**< Lightens, and never passes white. */
} vsp_gl_blend;

/** Where and how to draw a player. It is scaled and flipped about its pivot, then rotated, then moved.
 *  Pixels that are not square are drawn at their display size. */
typedef struct vsp_gl_placement {
    uint32_t size;
    float x, y;             /**< Where the pivot lands. */
    float scale_x, scale_y; /**< Without `has_scale`, 0 counts as 1. */
    float rotation;         /**< Radians, clockwise. */
    float depth;            /**< Greater is drawn later, on top. Equal depths keep their order. */
    vsp_bool has_scale;     /**< Set it where a scale may reach 0, as in a tween. */
    vsp_bool flip_x, flip_y;
    vsp_bool additive;
    vsp_bool has_pivot; /**< Use `pivot_x` and `pivot_y`, a canvas point, and not the clip's pivot. */
    float pivot_x, pivot_y;
    vsp_bool has_tint; /**< Multiply by `tint`: red, green, blue and opacity, not premultiplied. */
    float tint[4];
    /** Red, green and blue to turn the sprite to after its tint, and how far: 0 to 1. Its shape stays. */
    float flash[4];
    vsp_gl_blend blend;      /**< Only VSP_GL_BLEND_NORMAL can be `additive`. */
    vsp_bool nearest;        /**< No filtering, for pixel art. */
    float z;                 /**< In clip space, -1 to 1, for the game's depth test. It does not sort. */
    uint32_t effect;         /**< From vsp_gl_add_effect, or 0. The rest is for it. */
    uint32_t effect_texture; /**< A 2D texture of the game's, or 0. */
    int32_t effect_padding;  /**< It may draw this many pixels beyond the picture, up to 1024. */
    float effect_values[4];
} vsp_gl_placement;
#define VSP_AT(...) VSP_SIZED(vsp_gl_placement, __VA_ARGS__)

/** Adds a player to the batch, which draws it as the last vsp_gl_update before the flush left it, or not at
 *  all if it is destroyed by then. It makes no GL call. A NULL placement puts the pivot at (0, 0). */
VSP_API bool vsp_gl_draw(vsp_gl *gl, const vsp_player *player, const vsp_gl_placement *placement,
                         vsp_error *error);

/** Blends the batch into the framebuffer that is bound for drawing, and empties it. The viewport spans
 *  `width` by `height` of the placements' units, from its top left corner. The game's scissor,
 *  depth and stencil tests do not apply: see vsp_gl_flush_with. */
VSP_API bool vsp_gl_flush(vsp_gl *gl, float width, float height, vsp_error *error);

/** What the viewport shows. */
typedef struct vsp_gl_camera {
    uint32_t size;
    float width, height; /**< The viewport spans this many units, from its top left corner. */
    vsp_bool has_matrix;
    /** Takes a placement's (x, y) to those units: (m[0] x + m[2] y + m[4], m[1] x + m[3] y + m[5]). */
    float matrix[6];
    /** The top is the framebuffer's first row, as a texture that is drawn to usually wants. */
    vsp_bool flip_y;
} vsp_gl_camera;
#define VSP_GL_CAMERA(...) VSP_SIZED(vsp_gl_camera, __VA_ARGS__)

/** Flushes as a draw of the game's own would: through a camera, and under the scissor, stencil and depth
 * tests as the game has set them. Clear pixels write no depth and no stencil. With `skip_state_restore` it
 * makes no query, and sets only blending, culling and what it binds. */
VSP_API bool vsp_gl_flush_with(vsp_gl *gl, const vsp_gl_camera *camera, vsp_error *error);

/** vsp_player_get_alpha at a point of the viewport, in the camera's units from its top left corner, for a
 *  player drawn at `placement`. With a NULL camera, the point is in the placement's units. Tints and effects
 *  do not count. It needs no context. */
VSP_API uint8_t vsp_gl_get_alpha(const vsp_player *player, const vsp_gl_placement *placement,
                                 const vsp_gl_camera *camera, float x, float y);

typedef struct vsp_gl_bounds {
    float left, top, right, bottom;
} vsp_gl_bounds;

/** The upright box round the picture's bounds and its effect's padding, in the same units as above. Returns
 *  false, and all zero, if nothing would be drawn. It needs no context. */
VSP_API bool vsp_gl_get_bounds(const vsp_player *player, const vsp_gl_placement *placement,
                               const vsp_gl_camera *camera, vsp_gl_bounds *bounds);

/** vsp_player_get_shape in the same units as above. A box becomes the upright box round it, and a point's
 *  `rotation` the way that it now faces: where the placement mirrors, draw what is attached with `flip_y`.
 *  It needs no context. */
VSP_API bool vsp_gl_get_shape(const vsp_player *player, vsp_shape_kind kind, const char *name,
                              vsp_moment moment, const vsp_gl_placement *placement,
                              const vsp_gl_camera *camera, vsp_shape *shape);

/** Compiles the game's own fragment code, and returns its number for placements, or 0. `source` is copied. It
 *  is GLSL with no #version, and defines the first of these, which may use the others:
 *
 *      vec4 vsp_effect(vec2 position, vec4 values);  The premultiplied colour at a canvas point.
 *      vec4 vsp_sample(vec2 position);               The picture's own; clear anywhere outside it.
 *      vec4 vsp_texture(vec2 uv);                    Reads the placement's `effect_texture`.
 *
 *  The tint, flash and blending come after it. The effect lasts through vsp_gl_restore. */
VSP_API uint32_t vsp_gl_add_effect(vsp_gl *gl, const char *source, vsp_error *error);

/** Sprites in the batch that name it are drawn with no effect. Its number is not used again. */
VSP_API void vsp_gl_remove_effect(vsp_gl *gl, uint32_t effect);

/** Composites a player's whole canvas into `area` of the game's own framebuffer, replacing what was
 *  there. The canvas's top row lands on row `area.y`, so an attached texture has its top at v = 0.
 *  It brings this player up to date first. With nothing to draw, the area is cleared. */
VSP_API bool vsp_gl_render_to(vsp_gl *gl, const vsp_player *player, uint32_t framebuffer, vsp_rect area,
                              vsp_error *error);

/* ---- Counters -------------------------------------------------------------------------------- */

/** Counts since the renderer was created, and the texture memory that it holds now. */
typedef struct vsp_gl_stats {
    uint32_t size;
    int32_t textures;
    int64_t gl_calls;
    int64_t draw_calls; /**< For compositing and for the batch. */
    int64_t uploaded_bytes;
    int64_t composites;
    int64_t composited_pixels;
    int64_t cache_hits;           /**< Frames that came on show and needed no upload. */
    int64_t plane_bytes;          /**< Scratch plane textures, and with no targets the planes on show. */
    int64_t target_bytes;         /**< Pictures on show. */
    int64_t cache_bytes;          /**< Frames of cached loops. */
    vsp_bool cache_is_compressed; /**< `compact_cache` is set, and the context has a format for it. */
    int32_t frames_to_compress;   /**< Waiting for the workers, or for the next update. */
} vsp_gl_stats;

/** Fills `stats`, whose `size` must be set. */
VSP_API void vsp_gl_get_stats(const vsp_gl *gl, vsp_gl_stats *stats);

#ifdef __cplusplus
}
#endif

/* The rest lets either kind of loader pass with no cast, while any other type is still refused. */
#if defined(__cplusplus)
extern "C++" {
inline vsp_gl_loader vsp_gl_as_loader_(vsp_gl_loader loader) {
    return loader;
}
/* As a template, it leaves NULL to the function above. */
template <typename Void>
vsp_gl_loader vsp_gl_as_loader_(Void (*(*loader)(const char *))()) {
    return reinterpret_cast<vsp_gl_loader>(reinterpret_cast<void (*)()>(loader));
}
}
#elif defined(__GNUC__) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L)
#ifdef __GNUC__
#define VSP_GL_GENERIC_ __extension__ _Generic
#else
#define VSP_GL_GENERIC_ _Generic
#endif
#define vsp_gl_as_loader_(loader)                                                                            \
    (VSP_GL_GENERIC_((loader), void (*(*)(const char *))(void) : (vsp_gl_loader)(loader), \
     void * : (vsp_gl_loader)(loader), default : (loader)))
#else
#define vsp_gl_as_loader_(loader) (loader)
#endif
#define vsp_gl_create(engine, loader, ...) vsp_gl_create(engine, vsp_gl_as_loader_(loader), __VA_ARGS__)
#define vsp_gl_restore(gl, loader, ...) vsp_gl_restore(gl, vsp_gl_as_loader_(loader), __VA_ARGS__)

#endif
