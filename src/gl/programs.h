/* The programs built from shaders/. */
#ifndef VSP_GL_PROGRAMS_H
#define VSP_GL_PROGRAMS_H

#include "gl/state.h"

typedef enum vsp_gl_program_kind {
    VSP_GL_COMPOSITE,
    VSP_GL_MIX,
    /* By the textures that they choose from: a GPU that cannot branch reads them all. */
    VSP_GL_BATCH_1,
    VSP_GL_BATCH_2,
    VSP_GL_BATCH_4,
    VSP_GL_BATCH_8,
    VSP_GL_PROGRAM_KINDS
} vsp_gl_program_kind;

typedef struct vsp_gl_program {
    GLuint name;
    int units;
    GLint quad, layers[2]; /* The uniforms of shaders/paint.*, */
    GLint rules, texels;   /* and of shaders/batch.*. */
} vsp_gl_program;

/** Builds every program that the options can need, so that none is built in the midst of play. */
bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error);

#endif
