/* The game's own fragment code, kept so that it can be built again in a new context. */
#ifndef VSP_GL_EFFECTS_H
#define VSP_GL_EFFECTS_H

#include "gl/device.h"

typedef struct vsp_gl_effect {
    struct vsp_gl_effect *next;
    uint32_t number;
    vsp_gl_program programs[VSP_PIPELINES];
    size_t size_bytes;
    char code[];
} vsp_gl_effect;

/** All zero is an empty one. */
typedef struct vsp_gl_effects {
    vsp_gl_effect *first;
    uint32_t last_number;
} vsp_gl_effects;

/** Returns its number, or 0. */
uint32_t vsp_gl_effects_add(vsp_gl_device *device, vsp_gl_effects *effects, const char *code,
                            vsp_error *error);

vsp_gl_effect *vsp_gl_effects_find(const vsp_gl_effects *effects, uint32_t number);

void vsp_gl_effects_remove(vsp_gl_device *device, vsp_gl_effects *effects, uint32_t number);

/** Deletes their programs, and keeps their code for vsp_gl_effects_build. */
void vsp_gl_effects_unload(vsp_gl_device *device, vsp_gl_effects *effects);
bool vsp_gl_effects_build(vsp_gl_device *device, vsp_gl_effects *effects, vsp_error *error);

#endif
