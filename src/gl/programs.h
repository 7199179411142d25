/* The programs built from shaders/. */
#ifndef VSP_GL_PROGRAMS_H
#define VSP_GL_PROGRAMS_H

#include "gl/state.h"
#include "render/batch.h"

enum {
    /* Batch programs choose from 1, 2, 4 or 8 textures: a GPU that cannot branch reads them all. */
    VSP_GL_BATCH_WIDTHS = 4,
    VSP_GL_EFFECT_UNIT = 2
};

/** All zero: none. */
typedef struct vsp_gl_program {
    GLuint name;
    int units;
    GLint quad, layers[2], rules, texels; /* Uniforms. */
} vsp_gl_program;

typedef struct vsp_gl_programs {
    vsp_gl_program composite, mix;
    vsp_gl_program batch[VSP_RENDER_SOURCES][VSP_GL_BATCH_WIDTHS];
} vsp_gl_programs;

/** Builds every program that the options can need, so that none is built in the midst of play. */
bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error);
void vsp_gl_programs_delete(vsp_gl_device *device);

/** Builds the game's code for each source that the options can need. On failure some may be left to delete.
 */
bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_RENDER_SOURCES],
                                  const char *code, vsp_error *error);

/** Without a context, the names are only forgotten. */
void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program);

#endif
