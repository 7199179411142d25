/* The game's GL state. Each part is saved and set when a call first needs it, and vsp_gl_restore_state puts
 * back just those parts: so a call with nothing to do makes no GL call. */
#ifndef VSP_GL_STATE_H
#define VSP_GL_STATE_H

#include <vsprite/gl.h>

#include "base/buffer.h"
#include "gl/glad.h"

typedef struct vsp_gl_device vsp_gl_device;

enum {
    VSP_GL_MAX_ATTRIBUTES = 10
};

/** One call of the API draws in only one of these ways. */
typedef enum vsp_gl_drawing {
    VSP_GL_NOT_DRAWING,
    VSP_GL_PAINTING,   /* Of the game's state, nothing applies. */
    VSP_GL_AS_THE_GAME /* Its scissor, stencil and depth tests apply. */
} vsp_gl_drawing;

typedef struct vsp_gl_saved_attribute {
    GLint enabled, size, type, normalized, stride, buffer;
    void *pointer;
} vsp_gl_saved_attribute;

/** All zero between calls. */
typedef struct vsp_gl_state {
    bool uploading, targeting;
    vsp_gl_drawing drawing;
    unsigned units; /* A bit for each texture unit in use. */

    struct {
        GLint unpack_buffer, pixel_store[4];
        GLfloat pixel_transfer[5];
        GLint active_unit, textures[VSP_MAX_DRAW_TEXTURES], samplers[VSP_MAX_DRAW_TEXTURES];
        GLint program, vertex_array, array_buffer;
        vsp_gl_saved_attribute attributes[VSP_GL_MAX_ATTRIBUTES];
        uint32_t switched; /* A bit for each capability that was turned the other way. */
        GLboolean color_mask[4];
        GLint polygon_modes[2], blend[6];
        GLint framebuffer, viewport[4];
    } game;

    /* What the renderer has set, so that it is not set twice. */
    GLint row_length;
    int active_unit;
    GLuint textures[VSP_MAX_DRAW_TEXTURES];
    GLuint program, array_buffer, attached_texture;
    int bound_attributes; /* Of records. */
    const GLint *blend;
} vsp_gl_state;

/** For uploads from memory whose rows are `row_length` apart, or packed for 0. */
void vsp_gl_begin_upload(vsp_gl_device *device, GLint row_length);

void vsp_gl_begin_drawing(vsp_gl_device *device, vsp_gl_drawing drawing);

/** Leaves the unit active. */
void vsp_gl_bind_texture(vsp_gl_device *device, int unit, GLuint texture);

/** Call it before deleting a texture, which the game may have bound. */
void vsp_gl_forget_texture(vsp_gl_device *device, GLuint texture);

/* These come after vsp_gl_begin_drawing. */
void vsp_gl_use_program(vsp_gl_device *device, GLuint program);
void vsp_gl_use_blend(vsp_gl_device *device, vsp_blend blend);
void vsp_gl_create_records(vsp_gl_device *device);
/** Fills the buffer that draws read. */
void vsp_gl_use_records(vsp_gl_device *device, const vsp_record *records, int32_t count, bool with_masks);

/* These two direct drawing, and leave the viewport to the caller. */
void vsp_gl_target_framebuffer(vsp_gl_device *device, GLuint framebuffer);
void vsp_gl_target_texture(vsp_gl_device *device, GLuint texture);
bool vsp_gl_target_is_complete(vsp_gl_device *device);

void vsp_gl_restore_state(vsp_gl_device *device);

#endif
