/* Lays out rectangles whose sizes are all known, on as small a page as it can find. */
#ifndef VSP_RENDER_LAYOUT_H
#define VSP_RENDER_LAYOUT_H

#include "render/gpu.h"

/** Sets the places of the parts, and the size of a texture whose format is set. It reorders `parts`. Returns
 *  false if they need a side over `max_side`. */
bool vsp_render_lay_out(const vsp_render_gpu *gpu, vsp_rect **parts, size_t count, int32_t max_side,
                        vsp_render_texture *texture);

#endif
