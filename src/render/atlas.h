/* Pages of texture that pictures share. A page is made to measure, and goes when its last picture does. */
#ifndef VSP_RENDER_ATLAS_H
#define VSP_RENDER_ATLAS_H

#include "render/gpu.h"
#include "render/packer.h"

typedef struct vsp_render_page {
    struct vsp_render_page *next;
    vsp_render_texture texture;
    vsp_render_packer packer;
    int64_t used_texels;
    int32_t refused_width, refused_height; /* No region of this size or more fits. 0: none is known. */
    bool is_shared;                        /* It was made for more than one region. */
    bool is_retired;                       /* It takes no more regions, and those on it are to move. */
} vsp_render_page;

/** A picture's room on a page: the first part for a render target, or one for each plane that it has.
 *  Round a target's part runs a gutter one texel wide, except where the page ends. */
typedef struct vsp_render_region {
    vsp_render_page *page;
    vsp_rect parts[4];
} vsp_render_region;

/** All zero, but for its kind and `is_optional`, is an empty one. */
typedef struct vsp_render_atlas {
    vsp_render_texture_kind kind;
    bool is_optional;       /* In the engine's budget. */
    vsp_render_page *pages; /* Oldest first. */
    int32_t page_count;
    int64_t size_bytes;
    int64_t shared_texels;
} vsp_render_atlas;

/** The room that a region's parts take, with their gutters. */
int64_t vsp_render_region_texels(const vsp_render_atlas *atlas, const vsp_render_region *region);

/** Finds room on the pages that there are for a region whose parts have their sizes. */
bool vsp_render_atlas_place(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region);

/** Places a region on a new page of about `texels`, or of the region's own size if that is more. Fails with
 *  VSP_ERROR_LIMIT if no texture, or none within `max_bytes`, can hold the region. */
bool vsp_render_atlas_grow(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region,
                           int64_t texels, int64_t max_bytes, vsp_error *error);

void vsp_render_atlas_remove(vsp_render_gpu *gpu, vsp_render_atlas *atlas, vsp_render_region *region);

/** Whether a page made for sharing is less than half used. */
bool vsp_render_page_is_sparse(const vsp_render_page *page);

#endif
