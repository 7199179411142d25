/* One GL context as the renderer sees it: its functions, what it can do, and the objects that all work
 * shares. */
#ifndef VSP_GL_DEVICE_H
#define VSP_GL_DEVICE_H

#include "base/error.h"
#include "gl/glad.h"
#include "gl/programs.h"
#include "gl/state.h"

typedef enum vsp_gl_feature {
    VSP_GL_DESKTOP = 1 << 0,
    VSP_GL_COMPATIBILITY = 1 << 1,
    VSP_GL_VERSION_3 = 1 << 2, /* Desktop or ES. Extensions bring the next four to ES 2. */
    VSP_GL_ROW_LENGTH = 1 << 3,
    VSP_GL_UNPACK_BUFFER = 1 << 4,
    VSP_GL_VERTEX_ARRAYS = 1 << 5,
    VSP_GL_DRAW_FRAMEBUFFER = 1 << 6,
    VSP_GL_SRGB_SWITCH = 1 << 7,
    VSP_GL_CLIP_CONTROL = 1 << 8,
    VSP_GL_HIGH_PRECISION = 1 << 9,
    VSP_GL_INDEXED_SWITCHES = 1 << 10, /* Each draw buffer has its own blend switch and colour mask, */
    VSP_GL_INDEXED_BLEND = 1 << 11,    /* and its own blend function and equation. */
    VSP_GL_RGTC = 1 << 12,
    VSP_GL_EAC = 1 << 13
} vsp_gl_feature;

/** Functions of later versions than glad is generated for. */
typedef struct vsp_gl_later_functions {
    void(GLAD_API_PTR *BlendFuncSeparatei)(GLuint, GLenum, GLenum, GLenum, GLenum);
    void(GLAD_API_PTR *BlendEquationSeparatei)(GLuint, GLenum, GLenum);
    void(GLAD_API_PTR *BlendEquationi)(GLuint, GLenum);
} vsp_gl_later_functions;

struct vsp_gl_device {
    vsp_allocator allocator;
    vsp_render_options options;
    vsp_render_abilities abilities;
    int64_t gl_calls;

    GladGLContext table;
    vsp_gl_later_functions later;
    /* Without a context, GL names are forgotten and not deleted. */
    bool has_context;
    unsigned features;
    int attribute_count; /* Of a record's that it can have. ES 2 promises eight, which do for all but masks.
                          */

    vsp_gl_state state;
    float up; /* The sign of clip space's y that points to a framebuffer's last row, when last asked. */
    vsp_gl_programs programs;
    GLuint framebuffer, record_buffer;
    GLuint record_array; /* 0 without vertex arrays. */
    vsp_array names;     /* GLuint: each texture's, by its id. */
    vsp_array staging;   /* Rows on their way to a texture. */
};

static inline const GladGLContext *vsp_gl_count_call(vsp_gl_device *device) {
    device->gl_calls++;
    return &device->table;
}

/** A GL function of `device`, counted: GL(Viewport)(0, 0, 1, 1). */
#define GL(name) (vsp_gl_count_call(device)->name)

#define GL_LATER(name) (vsp_gl_count_call(device), device->later.name)

static inline bool vsp_gl_has(const vsp_gl_device *device, unsigned features) {
    return (device->features & features) == features;
}

/** Takes up the current context. The allocator and options must be set. On failure it has no
 * context. */
bool vsp_gl_device_open(vsp_gl_device *device, vsp_gl_loader loader, vsp_error *error);

/** Safe on a device that is half open, or has lost its context. */
void vsp_gl_device_close(vsp_gl_device *device);

#endif
