/* vsprite's renderer. It decides what goes to the GPU and how sprites are drawn, and says so in lists of
 * plain commands. An executor runs them on a graphics API: vsprite/gl.h, vsprite/sdl_gpu.h, or the game's
 * own.
 *
 * Call these functions on the engine's game thread. A NULL renderer is harmless: the call fails, or does
 * nothing. */
#ifndef VSPRITE_RENDER_H
#define VSPRITE_RENDER_H

#include <vsprite/vsprite.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Placements ------------------------------------------------------------------------------ */

/** How a sprite meets what lies behind it. Colours are premultiplied. */
typedef enum vsp_blend {
    VSP_BLEND_NORMAL = 0, /**< source + behind * (1 - source alpha) */
    VSP_BLEND_MULTIPLY =
        1,                /**< Darkens an opaque ground: behind * (source + 1 - source alpha). Alpha stays. */
    VSP_BLEND_SCREEN = 2, /**< Lightens, and never passes white: source + behind * (1 - source) */
    /* Only commands have these. */
    VSP_BLEND_REPLACE = 3, /**< source */
    VSP_BLEND_ADD = 4      /**< source + behind */
} vsp_blend;

/** As for vsp_player_recolor. A name that the clip on show lacks, or NULL, does nothing. */
typedef struct vsp_recolor {
    const char *mask;
    float color[4];
} vsp_recolor;

/** Where and how to draw a player. It is scaled and flipped about its pivot, then rotated, then moved.
 *  Pixels that are not square are drawn at their display size. */
typedef struct vsp_placement {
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
    vsp_blend blend;  /**< Only VSP_BLEND_NORMAL can be `additive`. */
    vsp_bool nearest; /**< No filtering, for pixel art. */
    float z;          /**< In clip space, -1 to 1, for the game's depth test. It does not sort. */
    uint32_t effect;  /**< The executor's number for the game's own shader, or 0. The rest is for it. */
    uint32_t effect_texture; /**< A 2D texture of the game's, or 0. */
    int32_t effect_padding;  /**< It may draw this many pixels beyond the picture, up to 1024. */
    float effect_values[4];
    /** For a shear, or a host's own transform: `axes` replace the scales, the flips and the rotation. They
     *  are the first four numbers of a matrix like vsp_camera's. */
    vsp_bool has_axes;
    float axes[4];
    /** It comes before the tint, and parts no draw. It needs shaders, and rules out `own_batch`. */
    vsp_recolor recolor[VSP_MAX_MASKS];
} vsp_placement;
#define VSP_AT(...) VSP_SIZED(vsp_placement, __VA_ARGS__)

/** What the viewport shows. */
typedef struct vsp_camera {
    uint32_t size;
    float width, height; /**< The viewport spans this many units, from its top left corner. */
    vsp_bool has_matrix;
    /** Takes a placement's (x, y) to those units: (m[0] x + m[2] y + m[4], m[1] x + m[3] y + m[5]). */
    float matrix[6];
    /** Draws upside down, as OpenGL needs for the top to be a texture's first row. */
    vsp_bool flip_y;
} vsp_camera;
#define VSP_CAMERA(...) VSP_SIZED(vsp_camera, __VA_ARGS__)

typedef struct vsp_bounds {
    float left, top, right, bottom;
} vsp_bounds;

/** vsp_player_get_alpha at a point of the viewport, in the camera's units from its top left corner, for a
 *  player drawn at `placement`. With a NULL camera, the point is in the placement's units. Tints and effects
 *  do not count. This and the next three need no renderer. */
VSP_API uint8_t vsp_placed_alpha(const vsp_player *player, const vsp_placement *placement,
                                 const vsp_camera *camera, float x, float y);

/** vsp_player_get_mask at such a point. */
VSP_API uint8_t vsp_placed_mask(const vsp_player *player, const char *mask, const vsp_placement *placement,
                                const vsp_camera *camera, float x, float y);

/** The upright box round the picture's bounds and its effect's padding, in the same units. Returns false, and
 *  all zero, if nothing would be drawn. */
VSP_API bool vsp_placed_bounds(const vsp_player *player, const vsp_placement *placement,
                               const vsp_camera *camera, vsp_bounds *bounds);

/** vsp_player_get_shape in the same units. A box becomes the upright box round it, and a point's `rotation`
 *  the way that it now faces: where the placement mirrors, draw what is attached with `flip_y`. */
VSP_API bool vsp_placed_shape(const vsp_player *player, vsp_shape_kind kind, const char *name,
                              vsp_moment moment, const vsp_placement *placement, const vsp_camera *camera,
                              vsp_shape *shape);

/* ---- Commands -------------------------------------------------------------------------------- */

/** Every texture is filtered bilinearly and clamped to its edges. It starts with undefined contents. */
typedef enum vsp_texture_format {
    VSP_TEXTURE_NONE = 0,
    VSP_TEXTURE_R8 = 1,  /**< One plane. */
    VSP_TEXTURE_RG8 = 2, /**< Pairs of planes: Y with A, Cb with Cr, and the two masks. */
    /* The same in blocks of 4x4 texels and 16 bytes. Their sizes and uploads are whole blocks. */
    VSP_TEXTURE_BC5 = 3,
    VSP_TEXTURE_EAC_RG11 = 4,
    /* Render targets. Without shaders they are RGBA8, and are filled by uploads. */
    VSP_TEXTURE_RGBA8 = 5,
    VSP_TEXTURE_RGBA4444 = 6,
    VSP_TEXTURE_SRGB8 = 7 /**< RGBA8 whose colour is encoded when it is drawn to, and decoded when read. */
} vsp_texture_format;

/** Which fragment shader a draw uses. shaders/ has their source. */
typedef enum vsp_pipeline {
    VSP_PIPELINE_SPRITE = 0, /**< Each record reads one of the textures, which are all render targets. */
    VSP_PIPELINE_PAIRS = 1,  /**< The same, but some hold pairs of planes. */
    VSP_PIPELINE_MERGE = 2,  /**< The textures are Y, Cb, Cr and A. */
    /* Only clips with masks or slots need the rest. */
    VSP_PIPELINE_RECOLOR =
        3, /**< As for pairs, and it reads masks. A target's are the next of the textures. */
    VSP_PIPELINE_MASKS =
        4, /**< It reads the same, and writes the masks as red and green. It has two textures. */
    VSP_PIPELINE_SLOT = 5, /**< The textures are a picture's, and the fill of one of its slots. */
    VSP_PIPELINES = 6
} vsp_pipeline;

/** One quad, as the ten vec4 attributes of shaders/sprite.vert. A host with no shaders needs only
 *  vsp_record_get_corner and `tint`. */
typedef struct vsp_record {
    /** Where the picture's top left corner lands: x and y run from -1 at the viewport's top left to 1, and z
     *  is the placement's. A texture's top is its first row. */
    float corner[3];
    float code;               /**< Bits for the shaders. */
    float across[2], down[2]; /**< A texel's sides there. */
    float tint[4];            /**< Premultiplied. Alpha is 0 for an additive sprite. */
    float flash[3], margin;
    float size[2], origin[2];  /**< Of the picture in its texture, in texels. */
    float texel[2], chroma[2]; /**< One over the texture's size; where the picture's chroma starts. */
    float canvas[4];           /**< For an effect: the picture's corner, and a texel's size, on the canvas. */
    float values[4];
    /* Only the pipelines that read masks use these, so the others do with the eight attributes of ES 2. */
    float
        masks[4]; /**< A position in the picture, times the last two, plus the first two, is their u and v. */
    float recolor[4]; /**< For each mask: red and green, and then blue and strength, as two times 12 bits. */
} vsp_record;

typedef enum vsp_command_type {
    VSP_COMMAND_CREATE = 1, /**< Makes `texture` in `format`, with the size of `rect`. */
    VSP_COMMAND_DESTROY = 2,
    VSP_COMMAND_UPLOAD = 3, /**< Copies `bytes`, which are in `format`, to `rect` of `texture`. */
    /** Draws records into `texture`, with `rect` as the viewport; or for 0, into the game's own target and
     *  viewport. What was there stays outside the quads. */
    VSP_COMMAND_DRAW = 4,
    VSP_COMMAND_MIPMAP = 5 /**< Makes the smaller levels of `texture` from its first. */
} vsp_command_type;

enum {
    VSP_MAX_DRAW_TEXTURES = 8
};

typedef struct vsp_command {
    vsp_command_type type;
    /** A small number from 1, which may be used again once it is destroyed. Pass over a command that names a
     *  texture which you lack. */
    uint32_t texture;
    vsp_rect rect;
    vsp_texture_format format; /**< Of `texture`. */
    vsp_bool has_mipmaps;      /**< It has every smaller level, and is filtered between them too. */

    /* An upload: rows of texels or of blocks, top first. */
    const uint8_t *bytes;
    int32_t row_count, row_bytes, stride_bytes;

    /* A draw. */
    vsp_pipeline pipeline;
    vsp_bool straightens; /**< The shader's variant that writes straight alpha. It never has several pages. */
    vsp_blend blend;
    int32_t first_record, record_count;
    int32_t texture_count;
    uint32_t textures[VSP_MAX_DRAW_TEXTURES];
    float matrix[3][4]; /**< The uniform u_matrix: red, green and blue from Y, Cb, Cr and 1. */
    uint32_t effect;    /**< From the placements. Such a draw has one texture, or two if it recolours. */
    /** A placement's `effect_texture`, or a slot's `texture`; or 0. It goes on the unit after the `textures`.
     */
    uintptr_t game_texture;
} vsp_command;

/** Commands to run in their order. A list and its bytes last until the renderer's next list, and until the
 *  next call that may change a view, such as vsp_engine_update. To run it later, copy it. */
typedef struct vsp_commands {
    const vsp_command *commands;
    const vsp_record *records;
    int32_t command_count, record_count;
} vsp_commands;

/** Copies a list, with all that it points to, and returns the size of that. If that is at most
 *  `capacity_bytes`, `buffer` now starts with a vsp_commands that needs nothing else, and whose uploads have
 * no gaps between rows. `buffer` must be aligned as malloc's memory is. */
VSP_API size_t vsp_commands_copy(const vsp_commands *list, void *buffer, size_t capacity_bytes);

typedef struct vsp_vertex {
    float x, y; /**< As a record's `corner`. */
    float u, v;
} vsp_vertex;

/** For a host with no shaders. Corners 0 to 3 are the top left, top right, bottom left and bottom right. */
VSP_API vsp_vertex vsp_record_get_corner(const vsp_record *record, int32_t corner);

/* ---- The renderer ---------------------------------------------------------------------------- */

/** The pictures of one engine's players on one GPU. */
typedef struct vsp_renderer vsp_renderer;

/** What an executor can do. All zero is a host with no shaders: it gets RGBA8 textures, uploads to them, and
 *  draws of one texture each with VSP_PIPELINE_SPRITE. */
typedef struct vsp_render_abilities {
    uint32_t size;
    int32_t max_texture_size; /**< 0: 2048. */
    vsp_bool has_shaders;     /**< It runs those of shaders/, and has every format but the blocks. */
    /** If not, each record of a list is there six times, as the vertices of two triangles. Otherwise a record
     *  is an instance of a strip of four. */
    vsp_bool has_instancing;
    vsp_bool has_low_precision; /**< Its fragment shaders have only 16-bit floats. */
    vsp_bool needs_power_of_two;
    vsp_texture_format block_format; /**< VSP_TEXTURE_BC5, VSP_TEXTURE_EAC_RG11 or none. */
    /** It cannot change part of a texture. Then a list's uploads bring all of their texture that is still
     *  needed, and the rest may be lost. */
    vsp_bool needs_whole_uploads;
    /** A texture that is drawn to takes more memory or time than another. With `own_batch`, cached loops are
     *  then merged on the CPU, and no RGBA8 texture gets both uploads and draws. */
    vsp_bool has_costly_targets;
    /** Its own batch can blend premultiplied colour too. The sprites of a clip with light or of a lower
     *  density, which `straight_alpha` would harm, then stay premultiplied. */
    vsp_bool blends_premultiplied;
} vsp_render_abilities;
#define VSP_RENDER_ABILITIES(...) VSP_SIZED(vsp_render_abilities, __VA_ARGS__)

/** What frames are merged into. */
typedef enum vsp_target {
    VSP_TARGET_RGBA8 = 0,
    VSP_TARGET_RGBA4444 = 1, /**< Half the memory, with 16 levels a channel. */
    VSP_TARGET_SRGB8 = 2,    /**< Samples as linear light, premultiplied in linear light. */
    VSP_TARGET_NONE = 3      /**< Nothing: the batch draws every frame from its planes. */
} vsp_target;

typedef struct vsp_render_options {
    uint32_t size;
    vsp_target target;
    /** Bounds the part of the engine's cache that is on the GPU. The other frames stay on the CPU, and are
     * uploaded each time. 0: no bound. VSP_NO_CACHE: none. */
    int64_t cache_budget_bytes;
    /** For crowds: cached loops are block-compressed, to half their size, unless that would visibly harm
     *  their clip. It needs a block format, and rules out `mipmaps`. */
    vsp_bool compact_cache;
    /** Every picture is in a render target, for a host that draws sprites with a batch of its own. */
    vsp_bool own_batch;
    /** Sprites' textures and copies of a canvas hold straight alpha. The batch blends the same, but for
     * light.
     */
    vsp_bool straight_alpha;
    /** For sprites drawn at under half their size. Each picture then has a render target of its own. */
    vsp_bool mipmaps;
    /** The sides of every texture are powers of two. */
    vsp_bool power_of_two;
    /** For your own shader on a vsp_sprite, such as an outline: its quad grows by this many clear pixels on
     *  each side, up to 64, and as many more lie clear round it in the texture. */
    int32_t padding;
    /** For an executor that shares state with the game: it neither saves nor restores that. */
    vsp_bool skip_state_restore;
} vsp_render_options;
#define VSP_RENDER_OPTIONS(...) VSP_SIZED(vsp_render_options, __VA_ARGS__)

/** It holds a reference to the engine. */
VSP_API vsp_renderer *vsp_renderer_create(vsp_engine *engine, const vsp_render_abilities *abilities,
                                          const vsp_render_options *options, vsp_error *error);

/** It gives no command, so the executor frees the textures that it still has. It may come before or after the
 *  engine's end; the engine's allocator must work until then. */
VSP_API void vsp_renderer_destroy(vsp_renderer *renderer);

/** For finalisers: the same as the engine's next update begins, or with its end. Any thread. */
VSP_API void vsp_renderer_release(vsp_renderer *renderer);

/** NULL once it is destroyed. */
VSP_API vsp_engine *vsp_renderer_get_engine(const vsp_renderer *renderer);

/* Each call with a `list` sets it, even when it fails, and the executor must then run it. */

/** Uploads and merges what changed, after vsp_engine_update. The list draws only into its own textures, so
 *  run it before the game's render pass. If it fails for one player, as for a clip larger than the largest
 *  texture, the others are still brought up to date. */
VSP_API bool vsp_renderer_update(vsp_renderer *renderer, vsp_commands *list, vsp_error *error);

/** Adds a player to the batch, which draws it as the last update before the flush left it, or not at all if
 *  it is destroyed by then. A NULL placement puts the pivot at (0, 0). */
VSP_API bool vsp_renderer_draw(vsp_renderer *renderer, const vsp_player *player,
                               const vsp_placement *placement, vsp_error *error);

/** Sorts the batch, and empties it. The list has only draws into the game's target. */
VSP_API bool vsp_renderer_flush(vsp_renderer *renderer, const vsp_camera *camera, vsp_commands *list,
                                vsp_error *error);

/** Replaces all of the game's viewport with a player's whole canvas. If the player has changed since the last
 *  update, the list starts as an update's does; otherwise it is like a flush's. */
VSP_API bool vsp_renderer_copy(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                               vsp_error *error);

/** The same with its masks as red and green, which are not multiplied by alpha, for the game's own shader. */
VSP_API bool vsp_renderer_copy_masks(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                                     vsp_error *error);

/** A player's picture: part of a texture, and the quad on the canvas that it fills. */
typedef struct vsp_sprite {
    uint32_t texture;
    float u0, v0, u1, v1; /**< (u0, v0) is the top left corner. */
    /** The picture's bounds (with `mipmaps`, the clip's trim), a clear pixel on each side where the canvas
     * has room, and the `padding`. A texel is a pixel, unless the clip has a lower density. */
    vsp_rect quad;
    float pivot_x, pivot_y; /**< On the canvas. */
    /** The size to draw each pixel at, for a clip whose pixels are not square. Otherwise 1. */
    float pixel_width, pixel_height;
} vsp_sprite;

/** Valid until the next update. Returns false if there is nothing to draw: no frame yet, a clear frame or a
 *  hidden player; or if only the batch can draw it, for lack of `own_batch` or of the call below. */
VSP_API bool vsp_renderer_get_sprite(const vsp_renderer *renderer, const vsp_player *player,
                                     vsp_sprite *sprite);

/** `own_batch` for one player, now and from now on. The list is like an update's, and changes no other
 *  player's sprite. It is empty, and the call quick, if there is nothing to do. */
VSP_API bool vsp_renderer_keep_sprite(vsp_renderer *renderer, const vsp_player *player, vsp_commands *list,
                                      vsp_error *error);

/** Changes `cache_budget_bytes`. The next update frees what no longer fits. */
VSP_API void vsp_renderer_set_cache_budget(vsp_renderer *renderer, int64_t budget_bytes);

/** An update that also frees the textures which no sprite on show needs. */
VSP_API bool vsp_renderer_purge(vsp_renderer *renderer, vsp_commands *list, vsp_error *error);

/** Reports a texture that could not be made, or was lost. It may be called while a list is being run. The
 * next updates make its pictures again; those of cached loops once they have been decoded. */
VSP_API void vsp_renderer_lose_texture(vsp_renderer *renderer, uint32_t texture);

/** The same for all textures, as after a lost context: no command destroys them. With no memory budget, the
 *  next update waits for the frames on show. `abilities` are the new context's, or NULL for the same. If they
 *  do not suit the options it fails, and keeps the old. */
VSP_API bool vsp_renderer_reset(vsp_renderer *renderer, const vsp_render_abilities *abilities,
                                vsp_error *error);

/** Counts since the renderer was created, and the texture memory that it holds now. */
typedef struct vsp_render_stats {
    uint32_t size;
    int32_t textures;
    int64_t draw_calls; /**< For merging and for the batch. */
    int64_t uploaded_bytes;
    int64_t composites; /**< Pictures merged, mixed or copied. */
    int64_t composited_pixels;
    int64_t cache_hits;           /**< Frames that came on show and needed no upload. */
    int64_t plane_bytes;          /**< Scratch plane textures, and with no targets the planes on show. */
    int64_t target_bytes;         /**< Pictures on show. */
    int64_t cache_bytes;          /**< Frames of cached loops. */
    vsp_bool cache_is_compressed; /**< `compact_cache` is set, and the executor has a format for it. */
    int32_t frames_to_settle;     /**< Cached frames that have yet to move to the page where they stay. */
} vsp_render_stats;

/** Fills `stats`, whose `size` must be set. */
VSP_API void vsp_renderer_get_stats(const vsp_renderer *renderer, vsp_render_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
