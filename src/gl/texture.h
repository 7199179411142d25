/* Creating textures, and filling them from planes. These are operations of vsp_render_gpu. */
#ifndef VSP_GL_TEXTURE_H
#define VSP_GL_TEXTURE_H

#include "gl/device.h"

bool vsp_gl_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error);
void vsp_gl_texture_delete(vsp_render_gpu *gpu, const vsp_render_texture *texture);
bool vsp_gl_texture_upload(vsp_render_gpu *gpu, const vsp_render_texture *texture, const vsp_plane *plane,
                           vsp_rect part, int32_t x, int32_t y, vsp_error *error);
void vsp_gl_texture_upload_blocks(vsp_render_gpu *gpu, const vsp_render_texture *texture, vsp_rect part,
                                  const uint8_t *blocks);

#endif
