/* The commands on textures, which are known by the renderer's ids. */
#ifndef VSP_GL_TEXTURE_H
#define VSP_GL_TEXTURE_H

#include "gl/device.h"

/** 0 for one that is not there. */
static inline GLuint vsp_gl_texture_name(const vsp_gl_device *device, uint32_t id) {
    return id < device->names.size_bytes / sizeof(GLuint) ? ((const GLuint *)device->names.data)[id] : 0;
}

bool vsp_gl_texture_create(vsp_gl_device *device, const vsp_command *command, vsp_error *error);
bool vsp_gl_texture_upload(vsp_gl_device *device, const vsp_command *command, vsp_error *error);

/** Without a context, the name is only forgotten. */
void vsp_gl_texture_delete(vsp_gl_device *device, uint32_t id);

#endif
