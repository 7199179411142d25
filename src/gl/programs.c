#include "gl/programs.h"

#include <stdio.h>

#include <shaders.h>

#include "gl/device.h"

enum {
    MAX_LOG_BYTES = 400,
    /* Colour spreads 1, 2, 4 and 8 pixels into the clear, which covers the first three smaller levels. */
    MIPMAP_RINGS = 4
};

static const int units_of_kind[VSP_GL_PROGRAM_KINDS] = {4, 2, 1, 2, 4, 8};

static const char *version_of(const vsp_gl_device *device) {
    if (vsp_gl_has(device, VSP_GL_DESKTOP)) {
        return "330 core";
    }
    return vsp_gl_has(device, VSP_GL_VERSION_3) ? "300 es" : "100";
}

static bool attach_shader(vsp_gl_device *device, vsp_gl_program_kind kind, GLenum stage, vsp_error *error) {
    const vsp_gl_options *options = &device->gpu.options;
    bool is_fragment = stage == GL_FRAGMENT_SHADER;
    char switches[400];
    snprintf(
        switches, sizeof switches,
        "#version %s\n#define FRAGMENT %d\n#define PRECISION %s\n#define COMPOSITE %d\n#define PLANES %d\n"
        "#define STRAIGHT %d\n#define LINEAR_LIGHT %d\n#define RINGS %d\n#define UNITS %d\n#define RULES "
        "%d\n",
        version_of(device), is_fragment, vsp_gl_has(device, VSP_GL_HIGH_PRECISION) ? "highp" : "mediump",
        kind == VSP_GL_COMPOSITE, vsp_render_draws_planes(&device->gpu), options->straight_alpha != 0,
        options->target == VSP_GL_TARGET_SRGB8, options->mipmaps ? MIPMAP_RINGS : 1, units_of_kind[kind],
        VSP_RENDER_MAX_RULES);
    bool is_batch = kind >= VSP_GL_BATCH_1;
    const char *vertex = is_batch ? batch_vert : paint_vert;
    const char *fragment = is_batch ? batch_frag : paint_frag;
    const char *sources[] = {switches, prelude_glsl, is_fragment ? planes_glsl : "",
                             is_fragment ? fragment : vertex};

    GLuint shader = GL(CreateShader)(stage);
    GLint compiled = GL_FALSE;
    GL(ShaderSource)(shader, VSP_RENDER_COUNT_OF(sources), sources, NULL);
    GL(CompileShader)(shader);
    GL(GetShaderiv)(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        GL(AttachShader)(device->programs[kind].name, shader);
    } else {
        char log[MAX_LOG_BYTES] = "";
        GL(GetShaderInfoLog)(shader, sizeof log, NULL, log);
        vsp_error_set(error, VSP_ERROR_GL, "the GL driver cannot compile a shader: %s", log);
    }
    GL(DeleteShader)(shader);
    return compiled;
}

static bool link_program(vsp_gl_device *device, GLuint program, vsp_error *error) {
    static const char *const attributes[VSP_GL_MAX_ATTRIBUTES] = {"a_position", "a_tint", "a_place",
                                                                  "a_origins", "a_chroma"};
    for (GLuint i = 0; i < VSP_GL_MAX_ATTRIBUTES; i++) {
        GL(BindAttribLocation)(program, i, attributes[i]);
    }
    GLint linked = GL_FALSE;
    GL(LinkProgram)(program);
    GL(GetProgramiv)(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MAX_LOG_BYTES] = "";
        GL(GetProgramInfoLog)(program, sizeof log, NULL, log);
        return VSP_FAIL(error, VSP_ERROR_GL, "the GL driver cannot link a shader: %s", log);
    }
    return true;
}

static bool build_program(vsp_gl_device *device, vsp_gl_program_kind kind, vsp_error *error) {
    static const GLint units[VSP_RENDER_MAX_UNITS] = {0, 1, 2, 3, 4, 5, 6, 7};
    vsp_gl_program *program = &device->programs[kind];
    program->name = GL(CreateProgram)();
    if (!attach_shader(device, kind, GL_VERTEX_SHADER, error) ||
        !attach_shader(device, kind, GL_FRAGMENT_SHADER, error) ||
        !link_program(device, program->name, error)) {
        return false;
    }
    program->units = units_of_kind[kind];
    program->quad = GL(GetUniformLocation)(program->name, "u_quad");
    program->layers[0] = GL(GetUniformLocation)(program->name, "u_first");
    program->layers[1] = GL(GetUniformLocation)(program->name, "u_second");
    program->rules = GL(GetUniformLocation)(program->name, "u_rules");
    program->texels = GL(GetUniformLocation)(program->name, "u_texels");
    GLint textures = GL(GetUniformLocation)(program->name, "u_textures");
    vsp_gl_use_program(device, program->name);
    GL(Uniform1iv)(textures, program->units, units);
    return true;
}

bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error) {
    for (int kind = vsp_render_draws_planes(&device->gpu) ? VSP_GL_MIX : VSP_GL_COMPOSITE;
         kind < VSP_GL_PROGRAM_KINDS; kind++) {
        if (!build_program(device, kind, error)) {
            return false;
        }
    }
    return true;
}
