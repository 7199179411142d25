/* Pages of texture that pictures share. A page is made to measure, and goes when its last picture does. */
#ifndef VSP_RENDER_ATLAS_H
#define VSP_RENDER_ATLAS_H

#include "render/gpu.h"
#include "render/packer.h"

typedef struct vsp_render_page {
    struct vsp_render_page *next;
    vsp_render_texture texture;
    int64_t used_texels;
    bool is_retired; /* It takes no more regions, and the pictures on it are to be made anew. */
    bool is_lost;    /* It is retired, and must not be drawn from meanwhile. */

    /* Of a page whose regions come and go. */
    bool is_shared;
    vsp_render_packer packer;
    int32_t refused_width, refused_height; /* No region of this size or more fits. 0: none is known. */

    /* Of a page of the cache, which is mostly laid out at once. */
    int64_t laid_texels; /* The most that it has held. */
    int64_t filled_in;   /* The last list that brought it a picture. */
    bool is_provisional;
    bool is_on_show; /* Scratch, for a purge. */
} vsp_render_page;

/** A picture's room on a page: the first part for a render target, or one for each pair of planes that it
 * has. Round a target's part runs a gutter one texel wide, except where the page ends. */
typedef struct vsp_render_region {
    vsp_render_page *page;
    vsp_texture_format format;
    vsp_rect parts[VSP_PAIRS];
} vsp_render_region;

/** All zero, but for `is_cache`, is an empty one. */
typedef struct vsp_render_atlas {
    bool is_cache;
    vsp_render_page *pages; /* Oldest first. */
    int64_t size_bytes;
    int64_t shared_texels;
} vsp_render_atlas;

/** Two gutters lie between neighbours. Each part is packed with both on its right and below it, on a page
 * that is as much larger than its texture. Pairs need none: their shader keeps within them. */
static inline int32_t vsp_render_spacing(vsp_texture_format format) {
    return vsp_render_is_target_format(format) ? 2 : 0;
}

static inline int vsp_render_part_count(const vsp_render_region *region) {
    return 1 + (region->parts[VSP_PAIR_CHROMA].width > 0) + (region->parts[VSP_PAIR_MASKS].width > 0);
}

/** The room that a region's parts take, with their gutters. */
int64_t vsp_render_region_texels(const vsp_render_region *region);

/** Finds room on the shared pages that there are for a region whose parts have their sizes. */
bool vsp_render_atlas_place(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region);

/** Places a region on a new shared page of about `texels`; or for 0, on one of its own. Fails with
 *  VSP_ERROR_LIMIT if no texture can hold it. */
bool vsp_render_atlas_grow(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region,
                           int64_t texels, vsp_error *error);

/** Adds a page with a texture like this one. A region must join it at once. */
vsp_render_page *vsp_render_atlas_add_page(vsp_render_gpu *gpu, vsp_render_atlas *atlas,
                                           vsp_render_texture texture, vsp_error *error);

/** For a region whose parts have their places. */
void vsp_render_page_join(vsp_render_page *page, vsp_render_region *region);

void vsp_render_atlas_remove(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region);

#endif
