/* The programs built from shaders/. */
#ifndef VSP_GL_PROGRAMS_H
#define VSP_GL_PROGRAMS_H

#include "gl/state.h"

enum {
    /* Batch programs choose from 1, 2, 4 or 8 textures: a GPU that cannot branch reads them all. */
    VSP_GL_BATCH_WIDTHS = 4,
    VSP_GL_BATCH_PIPELINES = VSP_PIPELINE_PAIRS + 1,
    VSP_GL_EFFECT_UNIT = 1
};

/** All zero: none. */
typedef struct vsp_gl_program {
    GLuint name;
    int units;
    GLint clip_location, matrix_location;
    float clip[4], matrix[3][4]; /* What those uniforms hold. */
} vsp_gl_program;

typedef struct vsp_gl_programs {
    vsp_gl_program merge;
    vsp_gl_program straightener; /* It reads either kind of page. */
    vsp_gl_program batch[VSP_GL_BATCH_PIPELINES][VSP_GL_BATCH_WIDTHS];
} vsp_gl_programs;

/** Builds every program that the options can need, so that none is built in the midst of play. */
bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error);
void vsp_gl_programs_delete(vsp_gl_device *device);

/** Builds the game's code for each pipeline of the batch. On failure some may be left to delete. */
bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_GL_BATCH_PIPELINES],
                                  const char *code, vsp_error *error);

/** Without a context, the names are only forgotten. */
void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program);

#endif
