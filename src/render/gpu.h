/* The GPU as this folder sees it: its limits, its textures, and the few operations that src/gl provides. */
#ifndef VSP_RENDER_GPU_H
#define VSP_RENDER_GPU_H

#include "render/blocks.h"
#include "render/memory.h"

enum {
    VSP_RENDER_MAX_UNITS = 8, /* Textures that one draw can read. ES 2 promises as many. */
    VSP_RENDER_MAX_RULES = 16 /* Colour rules that one draw can choose from. */
};

typedef enum vsp_render_texture_kind {
    VSP_RENDER_TEXTURE_TARGET, /* In the format that the options ask for. */
    VSP_RENDER_TEXTURE_PLANE,  /* One channel. */
    VSP_RENDER_TEXTURE_BLOCKS, /* One channel, compressed. Its sides are whole blocks. */
    VSP_RENDER_TEXTURE_SCRATCH /* One channel, never filtered. */
} vsp_render_texture_kind;

/** All zero: none. */
typedef struct vsp_render_texture {
    uint32_t name;
    vsp_render_texture_kind kind;
    int32_t width, height;
    bool is_optional; /* In the engine's budget. */
    int64_t size_bytes;
} vsp_render_texture;

typedef struct vsp_render_gpu vsp_render_gpu;
typedef struct vsp_render_image vsp_render_image;
typedef struct vsp_render_mix vsp_render_mix;
typedef struct vsp_render_scratch vsp_render_scratch;

typedef struct vsp_render_operations {
    /** Gives a name to a texture whose other fields are set. One that fails leaves nothing to delete. */
    bool (*create_texture)(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error);
    void (*delete_texture)(vsp_render_gpu *gpu, const vsp_render_texture *texture);
    /** Copies `part` of a plane to (x, y). `part` must meet the plane; where it overhangs, the edge repeats.
     */
    bool (*upload)(vsp_render_gpu *gpu, const vsp_render_texture *texture, const vsp_plane *plane,
                   vsp_rect part, int32_t x, int32_t y, vsp_error *error);
    /** Fills `part`, which is whole blocks, row by row. */
    void (*upload_blocks)(vsp_render_gpu *gpu, const vsp_render_texture *texture, vsp_rect part,
                          const uint8_t *blocks);
    /** Fills a render target, whose `rect` is set, from scratch textures. */
    void (*composite)(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_image *planes,
                      const vsp_render_scratch *scratch);
    /** Fills a render target, whose `rect` is set, and which shares no page with the mix. */
    void (*paint_mix)(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_mix *mix);
} vsp_render_operations;

struct vsp_render_gpu {
    const vsp_render_operations *operations;
    vsp_render_memory memory;
    vsp_allocator allocator; /* Counted in `memory`. */
    vsp_gl_options options;
    vsp_gl_stats stats;

    int32_t max_texture_size;
    int32_t max_page_size; /* Of a page that pictures share. */
    bool power_of_two;
    vsp_render_block_format block_format;
    bool has_instancing;
    int max_rules; /* VSP_RENDER_MAX_RULES, or 1 on a GPU with few varyings. */
};

static inline bool vsp_render_draws_planes(const vsp_render_gpu *gpu) {
    return gpu->options.target == VSP_GL_TARGET_NONE;
}

static inline bool vsp_render_stores_planes(const vsp_render_gpu *gpu) {
    return vsp_render_draws_planes(gpu) || gpu->options.compact_cache;
}

static inline bool vsp_render_has_mipmaps(const vsp_render_gpu *gpu, vsp_render_texture_kind kind) {
    return kind == VSP_RENDER_TEXTURE_TARGET && gpu->options.mipmaps;
}

/** The smallest side of at least `texels` that a texture may have. */
int32_t vsp_render_texture_side(const vsp_render_gpu *gpu, int32_t texels);

int64_t vsp_render_texture_bytes(const vsp_render_gpu *gpu, vsp_render_texture_kind kind, int32_t width,
                                 int32_t height);

/** Creates a texture whose kind, size and `is_optional` are set. On failure it is all zero. */
bool vsp_render_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error);

void vsp_render_texture_destroy(vsp_render_gpu *gpu, vsp_render_texture *texture);

#endif
