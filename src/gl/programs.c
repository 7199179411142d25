#include "gl/programs.h"

#include <stdio.h>

#include <shaders.h>

#include "gl/device.h"

enum {
    MAX_LOG_BYTES = 400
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
        "a_corner", "a_axes",   "a_tint",   "a_flash", "a_picture",
        "a_texel",  "a_canvas", "a_values", "a_masks", "a_recolor"};
    for (GLuint i = 0; i < (GLuint)device->attribute_count; i++) {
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
    vsp_gl_use_program(device, program->name);
    for (int unit = 0; unit < wanted->units + (wanted->effect != NULL); unit++) {
        char name[32];
        snprintf(name, sizeof name, "u_texture%d", unit);
        GLint location = GL(GetUniformLocation)(program->name, name);
        GL(Uniform1i)(location, unit);
    }
    return true;
}

vsp_gl_program *vsp_gl_programs_find(vsp_gl_device *device, const vsp_command *draw, const char *code,
                                     vsp_gl_program programs[VSP_PIPELINES], vsp_error *error) {
    recipe wanted = {draw->pipeline, 1, draw->straightens, code};
    if (wanted.straightens && wanted.pipeline == VSP_PIPELINE_SPRITE) {
        wanted.pipeline = VSP_PIPELINE_PAIRS; /* One program reads either kind of page. */
    }
    int width = 0;
    while (wanted.units < (draw->pipeline == VSP_PIPELINE_SLOT ? 2 : draw->texture_count)) {
        wanted.units = 1 << ++width;
    }
    vsp_gl_program *program =
        code ? &programs[wanted.pipeline] : &device->programs.all[wanted.pipeline][wanted.straightens][width];
    bool is_built = program->name ? program->units ||
                                        VSP_FAIL(error, VSP_ERROR_GL,
                                                 "the GL driver could not build a shader for masks or slots")
                                  : build_program(device, program, &wanted, error);
    return is_built ? program : NULL;
}

static bool build_ahead(vsp_gl_device *device, vsp_pipeline pipeline, int32_t units, bool straightens,
                        vsp_error *error) {
    vsp_command draw = {.pipeline = pipeline, .texture_count = units, .straightens = straightens};
    return vsp_gl_programs_find(device, &draw, NULL, NULL, error) != NULL;
}

bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error) {
    bool is_straight = device->options.straight_alpha;
    vsp_gl_begin_drawing(device, VSP_GL_PAINTING);
    bool built = build_ahead(device, VSP_PIPELINE_MERGE, 4, is_straight, error) &&
                 build_ahead(device, VSP_PIPELINE_PAIRS, 1, is_straight, error);
    for (int32_t units = 1; built && units <= VSP_MAX_DRAW_TEXTURES; units *= 2) {
        built = build_ahead(device, VSP_PIPELINE_SPRITE, units, false, error) &&
                build_ahead(device, VSP_PIPELINE_PAIRS, units, false, error);
    }
    return built;
}

bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_PIPELINES],
                                  const char *code, vsp_error *error) {
    vsp_gl_begin_drawing(device, VSP_GL_PAINTING);
    return vsp_gl_programs_find(device, &(vsp_command){.pipeline = VSP_PIPELINE_SPRITE}, code, programs,
                                error) &&
           vsp_gl_programs_find(device, &(vsp_command){.pipeline = VSP_PIPELINE_PAIRS}, code, programs,
                                error);
}

void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program) {
    if (device->has_context && program->name) {
        GL(DeleteProgram)(program->name);
    }
    *program = (vsp_gl_program){0};
}

void vsp_gl_programs_delete(vsp_gl_device *device) {
    for (int pipeline = 0; pipeline < VSP_PIPELINES; pipeline++) {
        for (int i = 0; i < 2 * VSP_GL_WIDTHS; i++) {
            vsp_gl_program_delete(device, &device->programs.all[pipeline][i % 2][i / 2]);
        }
    }
}
