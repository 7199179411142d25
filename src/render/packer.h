/* Packs rectangles into a page as they come. Each goes into a hole if one fits, and otherwise as near the top
 * as it can, under the skyline of those before it. Gaps left behind, and rectangles given back, become holes.
 */
#ifndef VSP_RENDER_PACKER_H
#define VSP_RENDER_PACKER_H

#include "render/memory.h"

typedef struct vsp_render_packer {
    int32_t width, height; /* The height may be lowered as far as the rectangles allow. */
    vsp_array skyline;     /* vsp_rect: columns from left to right, each free from its y on. */
    vsp_array holes;       /* vsp_rect */
    int32_t column_count, hole_count;
} vsp_render_packer;

/** Empties a packer, which may be all zero, and gives it a size. */
bool vsp_render_packer_reset(vsp_render_packer *packer, const vsp_allocator *allocator, int32_t width,
                             int32_t height);
void vsp_render_packer_free(vsp_render_packer *packer, const vsp_allocator *allocator);

/** Sets the position of `rect` from its size. Returns false if there is no room, or no memory. */
bool vsp_render_packer_add(vsp_render_packer *packer, const vsp_allocator *allocator, vsp_rect *rect);

/** Without memory to note the hole, its room is lost until the page is empty. */
void vsp_render_packer_remove(vsp_render_packer *packer, const vsp_allocator *allocator, vsp_rect rect);

#endif
