/* The GPU as this folder sees it: its limits, its textures, and the list of commands that is being written.
 * Its clock counts updates. */
#ifndef VSP_RENDER_GPU_H
#define VSP_RENDER_GPU_H

#include "pack/pairs.h"
#include "render/memory.h"

enum {
    VSP_RENDER_SPARE_LIFE = 120,         /* Updates for which what has fallen out of use is kept. */
    VSP_RENDER_SMALL_TEXELS = 360 * 360, /* A larger picture gains little by sharing a page. */
    VSP_RENDER_VERTICES_PER_SPRITE = 6
};

/** All zero: none. */
typedef struct vsp_render_texture {
    uint32_t id;
    vsp_texture_format format;
    int32_t width, height;
    bool is_cache;
    int64_t size_bytes;
} vsp_render_texture;

typedef struct vsp_render_gpu {
    vsp_render_memory memory;
    vsp_allocator allocator; /* Counted in `memory`. */
    vsp_render_options options;
    vsp_render_abilities abilities; /* With the defaults filled in, and what the options add. */
    int32_t max_page_size;          /* Of a page that pictures share. */
    vsp_render_stats stats;
    int64_t now;

    vsp_array spare_ids; /* uint32_t. It has room for every id. */
    uint32_t spare_id_count, last_id;

    /* The list always has room to destroy every texture, so that freeing cannot fail. */
    vsp_array commands, records;
    int32_t command_count, record_count;
    struct vsp_render_staging *taken_staging, *spare_staging;
} vsp_render_gpu;

static inline bool vsp_render_is_target_format(vsp_texture_format format) {
    return format >= VSP_TEXTURE_RGBA8;
}

static inline bool vsp_render_has_mipmaps(const vsp_render_gpu *gpu, vsp_texture_format format) {
    return vsp_render_is_target_format(format) && gpu->options.mipmaps;
}

static inline bool vsp_render_is_straight(const vsp_render_gpu *gpu, const vsp_clip *clip) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    bool is_harmed =
        info->has_light || info->stored_width != info->trim.width || info->stored_height != info->trim.height;
    return gpu->options.straight_alpha && !(gpu->abilities.blends_premultiplied && is_harmed);
}

/** Whether a frame goes to the GPU only as pairs of planes. A target would have no room for its masks. */
static inline bool vsp_render_needs_pairs(const vsp_render_gpu *gpu, const vsp_frame *frame) {
    return gpu->options.target == VSP_TARGET_NONE || (frame->mask_count && gpu->abilities.has_shaders);
}

/** Whether a picture in such a texture is filled by uploads, and not by draws. */
static inline bool vsp_render_is_uploaded(const vsp_render_gpu *gpu, vsp_texture_format format,
                                          bool is_cache) {
    return !vsp_render_is_target_format(format) || !gpu->abilities.has_shaders ||
           (is_cache && gpu->abilities.has_costly_targets && format == VSP_TEXTURE_RGBA8);
}

vsp_texture_format vsp_render_target_format(const vsp_render_gpu *gpu);

/** The smallest side of at least `texels` that a texture may have. */
int32_t vsp_render_texture_side(const vsp_render_gpu *gpu, int32_t texels);

int64_t vsp_render_texture_bytes(const vsp_render_gpu *gpu, const vsp_render_texture *texture);

/** Creates a texture whose format, size and `is_cache` are set. On failure it is all zero. */
bool vsp_render_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error);

void vsp_render_texture_destroy(vsp_render_gpu *gpu, vsp_render_texture *texture);

#endif
