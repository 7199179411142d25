/* Creating textures, and filling them from planes. */
#ifndef VSP_GL_TEXTURE_H
#define VSP_GL_TEXTURE_H

#include "gl/device.h"

typedef enum vsp_gl_texture_kind {
    VSP_GL_TEXTURE_TARGET, /* In the format that the options ask for. */
    VSP_GL_TEXTURE_PLANE,  /* One channel. */
    VSP_GL_TEXTURE_SCRATCH /* One channel, never filtered. */
} vsp_gl_texture_kind;

/** All zero: none. */
typedef struct vsp_gl_texture {
    GLuint name;
    int32_t width, height;
    int64_t size_bytes;
} vsp_gl_texture;

/** The smallest side of at least `texels` that a texture may have. */
int32_t vsp_gl_texture_side(const vsp_gl_device *device, int32_t texels);

int64_t vsp_gl_texture_bytes(const vsp_gl_device *device, vsp_gl_texture_kind kind, int32_t width,
                             int32_t height);

bool vsp_gl_texture_create(vsp_gl_device *device, vsp_gl_texture *texture, vsp_gl_texture_kind kind,
                           int32_t width, int32_t height, vsp_error *error);

void vsp_gl_texture_destroy(vsp_gl_device *device, vsp_gl_texture *texture);

/** Copies `part` of a plane to (x, y) of the texture on the active unit. `part` must meet the plane; where it
 *  overhangs, the plane's edge repeats. */
bool vsp_gl_texture_upload(vsp_gl_device *device, const vsp_plane *plane, vsp_rect part, int32_t x, int32_t y,
                           vsp_error *error);

#endif
