/* Draws single quads: a frame into its render target, and mixes of stored pictures. */
#ifndef VSP_GL_PAINTER_H
#define VSP_GL_PAINTER_H

#include "gl/device.h"
#include "render/batch.h"

/* These two are operations of vsp_render_gpu. */
void vsp_gl_composite(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_image *planes,
                      const vsp_render_scratch *scratch);
void vsp_gl_paint_mix(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_mix *mix);

/** Replaces `area` of the framebuffer being drawn to with `rect` of the mix. */
void vsp_gl_copy_mix(vsp_gl_device *device, const vsp_render_mix *mix, vsp_rect rect, vsp_rect area);

/** Makes a program with two layers read the mix, with (0, 0) at the corner of `rect`. */
void vsp_gl_use_mix(vsp_gl_device *device, const vsp_gl_program *program, const vsp_render_mix *mix,
                    vsp_rect rect);

#endif
