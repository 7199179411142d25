/* The CPU compositor. */
#ifndef VSP_COLOR_COMPOSITE_H
#define VSP_COLOR_COMPOSITE_H

#include <vsprite/vsprite.h>

/** Writes every pixel of the canvas rectangle `region` as RGBA. Pixels outside `view->bounds` are clear,
 *  and so is each frame outside its own bounds. No plane may have been released. It allocates nothing,
 *  and reads no byte outside the planes' rows. */
void vsp_color_composite(const vsp_view *view, vsp_rect region, bool straight_alpha, uint8_t *pixels,
                         size_t stride_bytes);

/** The same for a rectangle of one frame's stored picture, which is not stretched. It may reach outside. */
void vsp_color_merge(const vsp_frame *frame, vsp_rect stored, bool straight_alpha, uint8_t *pixels,
                     size_t stride_bytes);

#endif
