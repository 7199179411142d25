#include "gl/programs.h"

#include <stdio.h>

#include <shaders.h>

#include "gl/device.h"

enum {
    MAX_LOG_BYTES = 400,
    MERGE_UNITS = 4
};

/* The switches that set one program apart. */
typedef struct recipe {
    vsp_pipeline pipeline;
    int units;
    bool straightens;
    const char *effect;
} recipe;

static const char *version_of(const vsp_gl_device *device) {
    if (vsp_gl_has(device, VSP_GL_DESKTOP)) {
        return "330 core";
    }
    return vsp_gl_has(device, VSP_GL_VERSION_3) ? "300 es" : "100";
}

static bool attach_shader(vsp_gl_device *device, GLuint program, const recipe *wanted, GLenum stage,
                          vsp_error *error) {
    bool is_fragment = stage == GL_FRAGMENT_SHADER;
    bool has_effect = is_fragment && wanted->effect;
    char switches[256];
    snprintf(
        switches, sizeof switches,
        "#version %s\n#define FRAGMENT %d\n#define PIPELINE %d\n#define UNITS %d\n#define STRAIGHTENS %d\n"
        "#define LINEAR_LIGHT %d\n#define EFFECT %d\n%s",
        version_of(device), is_fragment, (int)wanted->pipeline, wanted->units, wanted->straightens,
        device->options.target == VSP_TARGET_SRGB8, wanted->effect != NULL,
        device->abilities.has_low_precision ? "#define LOW_PRECISION\n" : "");
    /* The game's code comes last, with its own line numbers. */
    const char *sources[] = {switches,
                             prelude_glsl,
                             is_fragment ? merge_glsl : "",
                             is_fragment ? sprite_frag : sprite_vert,
                             has_effect ? "#line 1\n" : "",
                             has_effect ? wanted->effect : ""};

    GLuint shader = GL(CreateShader)(stage);
    GLint compiled = GL_FALSE;
    GL(ShaderSource)(shader, VSP_COUNT_OF(sources), sources, NULL);
    GL(CompileShader)(shader);
    GL(GetShaderiv)(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        GL(AttachShader)(program, shader);
    } else {
        char log[MAX_LOG_BYTES] = "";
        GL(GetShaderInfoLog)(shader, sizeof log, NULL, log);
        vsp_error_set(error, VSP_ERROR_GL, "the GL driver cannot compile %s: %s",
                      wanted->effect ? "the effect" : "a shader", log);
    }
    GL(DeleteShader)(shader);
    return compiled;
}

static bool link_program(vsp_gl_device *device, GLuint program, const recipe *wanted, vsp_error *error) {
    static const char *const attributes[VSP_GL_MAX_ATTRIBUTES] = {
        "a_corner", "a_axes", "a_tint", "a_flash", "a_picture", "a_texel", "a_canvas", "a_values"};
    for (GLuint i = 0; i < VSP_GL_MAX_ATTRIBUTES; i++) {
        GL(BindAttribLocation)(program, i, attributes[i]);
    }
    GLint linked = GL_FALSE;
    GL(LinkProgram)(program);
    GL(GetProgramiv)(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MAX_LOG_BYTES] = "";
        GL(GetProgramInfoLog)(program, sizeof log, NULL, log);
        return VSP_FAIL(
            error, VSP_ERROR_GL, "the GL driver cannot link %s: %s",
            wanted->effect ? "the effect, which must define vec4 vsp_effect(vec2, vec4)" : "a shader", log);
    }
    return true;
}

static bool build_program(vsp_gl_device *device, vsp_gl_program *program, const recipe *wanted,
                          vsp_error *error) {
    program->name = GL(CreateProgram)();
    if (!attach_shader(device, program->name, wanted, GL_VERTEX_SHADER, error) ||
        !attach_shader(device, program->name, wanted, GL_FRAGMENT_SHADER, error) ||
        !link_program(device, program->name, wanted, error)) {
        return false;
    }
    program->units = wanted->units;
    program->clip_location = GL(GetUniformLocation)(program->name, "u_clip");
    program->matrix_location = GL(GetUniformLocation)(program->name, "u_matrix");
    vsp_gl_begin_drawing(device, VSP_GL_PAINTING);
    vsp_gl_use_program(device, program->name);
    for (int unit = 0; unit < wanted->units + (wanted->effect != NULL); unit++) {
        char name[32];
        snprintf(name, sizeof name, "u_texture%d", unit);
        GLint location = GL(GetUniformLocation)(program->name, name);
        GL(Uniform1i)(location, unit);
    }
    return true;
}

bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error) {
    vsp_gl_programs *programs = &device->programs;
    bool is_straight = device->options.straight_alpha;
    bool built = build_program(device, &programs->merge,
                               &(recipe){VSP_PIPELINE_MERGE, MERGE_UNITS, is_straight, NULL}, error) &&
                 (!is_straight || build_program(device, &programs->straightener,
                                                &(recipe){VSP_PIPELINE_PAIRS, 1, true, NULL}, error));
    for (int pipeline = 0; pipeline < VSP_GL_BATCH_PIPELINES; pipeline++) {
        for (int i = 0; built && i < VSP_GL_BATCH_WIDTHS; i++) {
            built = build_program(device, &programs->batch[pipeline][i],
                                  &(recipe){.pipeline = pipeline, .units = 1 << i}, error);
        }
    }
    return built;
}

bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_GL_BATCH_PIPELINES],
                                  const char *code, vsp_error *error) {
    bool built = true;
    for (int pipeline = 0; built && pipeline < VSP_GL_BATCH_PIPELINES; pipeline++) {
        built = build_program(device, &programs[pipeline],
                              &(recipe){.pipeline = pipeline, .units = 1, .effect = code}, error);
    }
    return built;
}

void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program) {
    if (device->has_context && program->name) {
        GL(DeleteProgram)(program->name);
    }
    *program = (vsp_gl_program){0};
}

void vsp_gl_programs_delete(vsp_gl_device *device) {
    vsp_gl_program_delete(device, &device->programs.merge);
    vsp_gl_program_delete(device, &device->programs.straightener);
    for (int pipeline = 0; pipeline < VSP_GL_BATCH_PIPELINES; pipeline++) {
        for (int i = 0; i < VSP_GL_BATCH_WIDTHS; i++) {
            vsp_gl_program_delete(device, &device->programs.batch[pipeline][i]);
        }
    }
}
