/* The commands that bring a frame's samples to the GPU, in each form that a texture can hold. */
#ifndef VSP_RENDER_UPLOADS_H
#define VSP_RENDER_UPLOADS_H

#include "render/image.h"
#include "render/scratch.h"

/** What painting a target fills: it and its gutter; or its whole texture, all of which mipmaps are made from.
 */
vsp_rect vsp_render_target_area(const vsp_render_gpu *gpu, const vsp_render_image *target);

/** The frame's bounds, to the corners of the set's textures. `*chroma` is the part of those planes that went.
 */
bool vsp_render_upload_planes(vsp_render_gpu *gpu, const vsp_render_scratch *set, const vsp_frame *frame,
                              bool is_for_cache, vsp_rect *chroma, vsp_error *error);

/** Fills and describes an image of pairs, plain or in blocks. */
bool vsp_render_upload_pairs(vsp_render_gpu *gpu, vsp_render_image *image, const vsp_frame *frame,
                             vsp_error *error);

/** Fills a target that is described, on the CPU: from a frame, or else from a view. */
bool vsp_render_upload_rgba(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_frame *frame,
                            const vsp_view *view, vsp_error *error);

#endif
