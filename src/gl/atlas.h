/* Pages of texture that pictures share. A page is made to measure, and goes when its last picture does. */
#ifndef VSP_GL_ATLAS_H
#define VSP_GL_ATLAS_H

#include "gl/packer.h"
#include "gl/texture.h"

typedef struct vsp_gl_page {
    struct vsp_gl_page *next;
    vsp_gl_texture texture;
    vsp_gl_packer packer;
    int64_t used_texels;
    int32_t refused_width, refused_height; /* No cell of this size or more fits. 0: none is known. */
    bool is_shared;                        /* It was made for more than one cell. */
    bool is_retired;                       /* It takes no more cells, and those on it are to move. */
} vsp_gl_page;

/** A picture's room on a page: the first part for a render target, or one for each plane that it has.
 *  Round a target's part runs a gutter one texel wide, except where the page ends. */
typedef struct vsp_gl_cell {
    vsp_gl_page *page;
    vsp_rect parts[4];
} vsp_gl_cell;

/** All zero is an empty one. */
typedef struct vsp_gl_atlas {
    vsp_gl_page *pages; /* Oldest first. */
    int32_t page_count;
    int64_t size_bytes;
    int64_t shared_texels;
} vsp_gl_atlas;

/** The room that a cell's parts take, with their gutters. */
int64_t vsp_gl_cell_texels(const vsp_gl_device *device, const vsp_gl_cell *cell);

/** Finds room on the pages that there are for a cell whose parts have their sizes. */
bool vsp_gl_atlas_place(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell);

/** Places a cell on a new page of about `texels`, or of the cell's own size if that is more. Fails with
 *  VSP_ERROR_LIMIT if no texture, or none within `max_bytes`, can hold the cell. */
bool vsp_gl_atlas_grow(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell, int64_t texels,
                       int64_t max_bytes, vsp_error *error);

void vsp_gl_atlas_remove(vsp_gl_device *device, vsp_gl_atlas *atlas, vsp_gl_cell *cell);

/** Whether a page made for sharing is less than half used. */
bool vsp_gl_page_is_sparse(const vsp_gl_page *page);

#endif
