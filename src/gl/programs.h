/* The programs built from shaders/. */
#ifndef VSP_GL_PROGRAMS_H
#define VSP_GL_PROGRAMS_H

#include "gl/state.h"

enum {
    /* Programs choose from 1, 2, 4 or 8 textures: a GPU that cannot branch reads them all. */
    VSP_GL_WIDTHS = 4
};

/** All zero: none. */
typedef struct vsp_gl_program {
    GLuint name;
    int units; /* 0 if it could not be built. */
    GLint clip_location, matrix_location;
    float clip[4], matrix[3][4]; /* What those uniforms hold. */
} vsp_gl_program;

/** By pipeline, and by whether it straightens. */
typedef struct vsp_gl_programs {
    vsp_gl_program all[VSP_PIPELINES][2][VSP_GL_WIDTHS];
} vsp_gl_programs;

/** Builds every program that the options can need, so that none is built in the midst of play. Those for
 * masks and slots wait until a clip needs them. */
bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error);
void vsp_gl_programs_delete(vsp_gl_device *device);

/** The same for the game's code. On failure some may be left to delete. */
bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_PIPELINES],
                                  const char *code, vsp_error *error);

/** The program for a draw, with the code of its effect and that effect's programs, or with NULL for both.
 * Returns NULL if it cannot be built. */
vsp_gl_program *vsp_gl_programs_find(vsp_gl_device *device, const vsp_command *draw, const char *code,
                                     vsp_gl_program programs[VSP_PIPELINES], vsp_error *error);

/** Without a context, the names are only forgotten. */
void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program);

#endif
