/* Stretches a frame's stored picture over its trim, bilinearly. Pictures and hit tests share the arithmetic,
 * and so agree to the level. */
#ifndef VSP_COLOR_STRETCH_H
#define VSP_COLOR_STRETCH_H

#include <vsprite/vsprite.h>

static inline bool vsp_is_stretched(const vsp_frame *frame) {
    return frame->stored_width != frame->trim.width || frame->stored_height != frame->trim.height;
}

/** The canvas pixels that a rectangle of the stored picture shows in. All zero if it is empty. */
vsp_rect vsp_stretch_reach(const vsp_frame *frame, vsp_rect stored);

/** Writes a rectangle of the stored picture as premultiplied RGBA. */
typedef void vsp_stretch_source(const vsp_frame *frame, vsp_rect stored, uint8_t *pixels,
                                size_t stride_bytes);

/** Writes the canvas rectangle `region`, which is within the trim. It allocates nothing. */
void vsp_stretch_picture(const vsp_frame *frame, vsp_stretch_source *source, vsp_rect region, uint8_t *pixels,
                         size_t stride_bytes);

/** The alpha of a pixel of the stored picture. */
typedef uint8_t vsp_alpha_source(const vsp_frame *frame, int32_t x, int32_t y);

/** The alpha of any canvas pixel. */
uint8_t vsp_stretch_alpha(const vsp_frame *frame, vsp_alpha_source *source, int32_t x, int32_t y);

#endif
