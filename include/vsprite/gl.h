/* The renderer of vsprite/render.h, on OpenGL 3.3 core and compatibility, OpenGL ES 3 and OpenGL ES 2.
 *
 * Call these functions on the engine's game thread, with the renderer's context current. Whatever GL
 * state the game left set, the output is right, and the state is as it was afterwards. A NULL renderer is
 * harmless: the call fails, or does nothing. */
#ifndef VSPRITE_GL_H
#define VSPRITE_GL_H

#include <vsprite/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A renderer: the shaders, plane textures and render targets of one engine in one GL context. */
typedef struct vsp_gl vsp_gl;

/** Finds a GL function by name, as SDL 2's SDL_GL_GetProcAddress does. vsp_gl_create and vsp_gl_restore also
 *  take a loader that returns a `void (*)(void)`, as those of SDL 3, GLFW and EGL do. */
typedef void *(*vsp_gl_loader)(const char *name);

/* What render.h declares, by the names that go with these calls. A sprite's texture is a GL name here. */
typedef vsp_render_options vsp_gl_options;
typedef vsp_target vsp_gl_target;
typedef vsp_placement vsp_gl_placement;
typedef vsp_blend vsp_gl_blend;
typedef vsp_camera vsp_gl_camera;
typedef vsp_bounds vsp_gl_bounds;
typedef vsp_sprite vsp_gl_sprite;
#define VSP_GL_OPTIONS VSP_RENDER_OPTIONS
#define VSP_GL_CAMERA VSP_CAMERA
#define VSP_GL_TARGET_RGBA8 VSP_TARGET_RGBA8
#define VSP_GL_TARGET_RGBA4444 VSP_TARGET_RGBA4444
#define VSP_GL_TARGET_SRGB8 VSP_TARGET_SRGB8
#define VSP_GL_TARGET_NONE VSP_TARGET_NONE
#define VSP_GL_BLEND_NORMAL VSP_BLEND_NORMAL
#define VSP_GL_BLEND_MULTIPLY VSP_BLEND_MULTIPLY
#define VSP_GL_BLEND_SCREEN VSP_BLEND_SCREEN
#define vsp_gl_get_alpha vsp_placed_alpha
#define vsp_gl_get_bounds vsp_placed_bounds
#define vsp_gl_get_shape vsp_placed_shape

/** Creates a renderer in the current context, and compiles its shaders. */
VSP_API vsp_gl *vsp_gl_create(vsp_engine *engine, vsp_gl_loader loader, const vsp_gl_options *options,
                              vsp_error *error);

/** Deletes its GL objects, so its context must be current. It may come before or after the engine's end; the
 *  engine's allocator must work until then. */
VSP_API void vsp_gl_destroy(vsp_gl *gl);

/** For finalisers, and for when the context has gone: the same with no GL call. The GL objects last as long
 * as their context. Any thread. */
VSP_API void vsp_gl_release(vsp_gl *gl);

/** Uploads and composites what changed. Call it after vsp_engine_update. If it fails for one player, as
 *  for a clip larger than the largest texture, the others are still brought up to date. */
VSP_API bool vsp_gl_update(vsp_gl *gl, vsp_error *error);

/** Valid until the next vsp_gl_update, or one of the three calls below, which update too. NULL if there is
 *  nothing to draw: no frame yet, a clear frame, a hidden player, or VSP_GL_TARGET_NONE. Without `own_batch`,
 *  the first call for a player may make GL calls, to give it a target; it always restores the state. */
VSP_API const vsp_gl_sprite *vsp_gl_get_sprite(vsp_gl *gl, const vsp_player *player);

/** After a lost context, with the new one current: rebuilds everything, and deletes no old GL name.
 *  It waits for cached frames on show to be decoded again; under a memory budget they reappear as they are.
 *  If the context is of no use, the renderer's calls fail until another restore succeeds. */
VSP_API bool vsp_gl_restore(vsp_gl *gl, vsp_gl_loader loader, vsp_error *error);

/** Changes `cache_budget_bytes`, and updates. */
VSP_API void vsp_gl_set_cache_budget(vsp_gl *gl, int64_t budget_bytes);

/** Frees the textures that no sprite on show needs. */
VSP_API void vsp_gl_purge(vsp_gl *gl);

/* ---- The sprite batch ------------------------------------------------------------------------ */

/** Adds a player to the batch, which draws it as the last vsp_gl_update before the flush left it, or not at
 *  all if it is destroyed by then. It makes no GL call. A NULL placement puts the pivot at (0, 0). */
VSP_API bool vsp_gl_draw(vsp_gl *gl, const vsp_player *player, const vsp_gl_placement *placement,
                         vsp_error *error);

/** Blends the batch into the framebuffer that is bound for drawing, and empties it. The viewport spans
 *  `width` by `height` of the placements' units, from its top left corner. It draws as the game would: under
 * the scissor, stencil and depth tests as they are set, though clear pixels write no depth and no stencil.
 * With `skip_state_restore` it makes no query, and sets only blending, culling and what it binds. */
VSP_API bool vsp_gl_flush(vsp_gl *gl, float width, float height, vsp_error *error);

/** The same through a camera. */
VSP_API bool vsp_gl_flush_with(vsp_gl *gl, const vsp_gl_camera *camera, vsp_error *error);

/** Compiles the game's own fragment code, and returns its number for placements, or 0. `source` is copied. It
 *  is GLSL with no #version, and defines the first of these, which may use the others:
 *
 *      vec4 vsp_effect(vec2 position, vec4 values);  The premultiplied colour at a canvas point.
 *      vec4 vsp_sample(vec2 position);               The picture's own; clear anywhere outside it.
 *      vec2 vsp_masks(vec2 position);                The clip's masks, from 0 to 1, in their order.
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

/** The same with its masks as red and green, which are not multiplied by alpha, for the game's own shader. */
VSP_API bool vsp_gl_render_masks_to(vsp_gl *gl, const vsp_player *player, uint32_t framebuffer, vsp_rect area,
                                    vsp_error *error);

/* ---- Counters -------------------------------------------------------------------------------- */

/** As vsp_render_stats, with the calls to GL. */
typedef struct vsp_gl_stats {
    uint32_t size;
    int32_t textures;
    int64_t gl_calls, draw_calls;
    int64_t uploaded_bytes, composites, composited_pixels, cache_hits;
    int64_t plane_bytes, target_bytes, cache_bytes;
    vsp_bool cache_is_compressed;
    int32_t frames_to_compress; /**< `frames_to_settle`. */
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
