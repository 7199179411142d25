#include "gl/programs.h"

#include <stdio.h>

#include <shaders.h>

#include "gl/device.h"

enum {
    MAX_LOG_BYTES = 400,
    /* Colour spreads 1, 2, 4 and 8 pixels into the clear, which covers the first three smaller levels. */
    MIPMAP_RINGS = 4
};

/* The switches that set one program apart. */
typedef struct recipe {
    bool is_batch, composite, mix, planes, targets;
    int units;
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
    const vsp_gl_options *options = &device->gpu.options;
    bool is_fragment = stage == GL_FRAGMENT_SHADER;
    char switches[512];
    snprintf(
        switches, sizeof switches,
        "#version %s\n#define FRAGMENT %d\n#define PRECISION %s\n#define COMPOSITE %d\n#define MIX %d\n"
        "#define PLANES %d\n#define TARGETS %d\n#define UNITS %d\n#define EFFECT %d\n#define STRAIGHT %d\n"
        "#define LINEAR_LIGHT %d\n#define MIPMAPS %d\n#define RINGS %d\n#define RULES %d\n",
        version_of(device), is_fragment, vsp_gl_has(device, VSP_GL_HIGH_PRECISION) ? "highp" : "mediump",
        wanted->composite, wanted->mix, wanted->planes, wanted->targets, wanted->units,
        wanted->effect != NULL, options->straight_alpha != 0, options->target == VSP_GL_TARGET_SRGB8,
        options->mipmaps != 0, options->mipmaps ? MIPMAP_RINGS : 1, device->gpu.max_rules);
    const char *vertex = wanted->is_batch ? batch_vert : paint_vert;
    const char *fragment = wanted->is_batch ? batch_frag : paint_frag;
    bool has_effect = is_fragment && wanted->effect;
    /* The game's code comes last, with its own line numbers. */
    const char *sources[] = {switches,
                             prelude_glsl,
                             is_fragment ? planes_glsl : "",
                             is_fragment ? layers_glsl : "",
                             wanted->is_batch ? batch_glsl : "",
                             is_fragment ? fragment : vertex,
                             has_effect ? "#line 1\n" : "",
                             has_effect ? wanted->effect : ""};

    GLuint shader = GL(CreateShader)(stage);
    GLint compiled = GL_FALSE;
    GL(ShaderSource)(shader, VSP_RENDER_COUNT_OF(sources), sources, NULL);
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
        "a_position", "a_axes", "a_tint", "a_flash", "a_picture", "a_origins", "a_chroma", "a_values"};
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
    static const GLint units[VSP_RENDER_MAX_UNITS] = {0, 1, 2, 3, 4, 5, 6, 7};
    program->name = GL(CreateProgram)();
    if (!attach_shader(device, program->name, wanted, GL_VERTEX_SHADER, error) ||
        !attach_shader(device, program->name, wanted, GL_FRAGMENT_SHADER, error) ||
        !link_program(device, program->name, wanted, error)) {
        return false;
    }
    program->units = wanted->units;
    program->quad = GL(GetUniformLocation)(program->name, "u_quad");
    program->layers[0] = GL(GetUniformLocation)(program->name, "u_first");
    program->layers[1] = GL(GetUniformLocation)(program->name, "u_second");
    program->rules = GL(GetUniformLocation)(program->name, "u_rules");
    program->texels = GL(GetUniformLocation)(program->name, "u_texels");
    GLint textures = GL(GetUniformLocation)(program->name, "u_textures");
    GLint effect_texture = GL(GetUniformLocation)(program->name, "u_effect_texture");
    vsp_gl_begin_drawing(device, VSP_GL_REPLACING);
    vsp_gl_use_program(device, program->name);
    GL(Uniform1iv)(textures, program->units, units);
    GL(Uniform1iv)(effect_texture, 1, &units[VSP_GL_EFFECT_UNIT]);
    return true;
}

static bool is_needed(const vsp_gl_device *device, vsp_render_source source) {
    if (source == VSP_RENDER_FROM_PLANES) {
        return vsp_render_stores_planes(&device->gpu);
    }
    return (source == VSP_RENDER_FROM_FADE) == vsp_render_draws_planes(&device->gpu);
}

static recipe batch_recipe(vsp_render_source source, int units, const char *effect) {
    bool is_fade = source == VSP_RENDER_FROM_FADE;
    return (recipe){.is_batch = true,
                    .mix = is_fade,
                    .planes = source != VSP_RENDER_FROM_TARGETS,
                    .targets = source == VSP_RENDER_FROM_TARGETS,
                    .units = is_fade ? 2 : units,
                    .effect = effect};
}

bool vsp_gl_programs_build(vsp_gl_device *device, vsp_error *error) {
    vsp_gl_programs *programs = &device->programs;
    bool has_targets = is_needed(device, VSP_RENDER_FROM_TARGETS);
    recipe mix = {
        .mix = true, .planes = is_needed(device, VSP_RENDER_FROM_PLANES), .targets = has_targets, .units = 2};
    bool built = build_program(device, &programs->mix, &mix, error) &&
                 (!has_targets || build_program(device, &programs->composite,
                                                &(recipe){.composite = true, .units = 4}, error));
    for (int source = 0; source < VSP_RENDER_SOURCES; source++) {
        int widths = !is_needed(device, source)       ? 0
                     : source == VSP_RENDER_FROM_FADE ? 1
                                                      : VSP_GL_BATCH_WIDTHS;
        for (int i = 0; built && i < widths; i++) {
            recipe wanted = batch_recipe(source, 1 << i, NULL);
            built = build_program(device, &programs->batch[source][i], &wanted, error);
        }
    }
    return built;
}

bool vsp_gl_programs_build_effect(vsp_gl_device *device, vsp_gl_program programs[VSP_RENDER_SOURCES],
                                  const char *code, vsp_error *error) {
    for (int source = 0; source < VSP_RENDER_SOURCES; source++) {
        recipe wanted = batch_recipe(source, 1, code);
        if (is_needed(device, source) && !build_program(device, &programs[source], &wanted, error)) {
            return false;
        }
    }
    return true;
}

void vsp_gl_program_delete(vsp_gl_device *device, vsp_gl_program *program) {
    if (device->has_context && program->name) {
        GL(DeleteProgram)(program->name);
    }
    *program = (vsp_gl_program){0};
}

void vsp_gl_programs_delete(vsp_gl_device *device) {
    vsp_gl_program_delete(device, &device->programs.composite);
    vsp_gl_program_delete(device, &device->programs.mix);
    for (int source = 0; source < VSP_RENDER_SOURCES; source++) {
        for (int i = 0; i < VSP_GL_BATCH_WIDTHS; i++) {
            vsp_gl_program_delete(device, &device->programs.batch[source][i]);
        }
    }
}
