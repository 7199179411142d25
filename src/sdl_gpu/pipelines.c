#include "pipelines.h"

#include <compiled_shaders.h>

enum {
    VERTEX_SHADER = VSP_SDL_SHADERS - 1,
    ATTRIBUTE_BYTES = 4 * sizeof(float),
    ATTRIBUTES = sizeof(vsp_record) / ATTRIBUTE_BYTES
};

/* make_shaders.py describes the words, and numbers the shaders. */
typedef struct vsp_sdl_shader_pack {
    SDL_GPUShaderFormat format;
    const char *entry_point;
    const uint32_t *words;
} shader_pack;

static const shader_pack packs[] = {
    {SDL_GPU_SHADERFORMAT_SPIRV, "main", spirv_words},
#if defined(__APPLE__)
    {SDL_GPU_SHADERFORMAT_MSL, "main0", msl_words},
#elif defined(_WIN32)
    {SDL_GPU_SHADERFORMAT_DXBC, "main", dxbc_words},
#endif
};

typedef struct known_pipeline {
    uint32_t shader;
    vsp_blend blend;
    vsp_sdl_gpu_target target;
    SDL_GPUGraphicsPipeline *pipeline;
} known_pipeline;

bool vsp_sdl_pipelines_open(vsp_sdl_pipelines *pipelines, vsp_error *error) {
    for (size_t i = 0; i < SDL_arraysize(packs); i++) {
        if (SDL_GetGPUShaderFormats(pipelines->device) & packs[i].format) {
            pipelines->pack = &packs[i];
            return true;
        }
    }
    return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                    "the device takes none of vsprite's shaders; create it with VSP_SDL_GPU_SHADER_FORMATS");
}

void vsp_sdl_pipelines_close(vsp_sdl_pipelines *pipelines) {
    const known_pipeline *known = pipelines->known.data;
    for (size_t i = 0; i < pipelines->count; i++) {
        SDL_ReleaseGPUGraphicsPipeline(pipelines->device, known[i].pipeline);
    }
    for (size_t i = 0; i < VSP_SDL_SHADERS; i++) {
        SDL_ReleaseGPUShader(pipelines->device, pipelines->shaders[i]);
    }
    vsp_array_free(pipelines->allocator, &pipelines->known);
}

uint32_t vsp_sdl_count_samplers(const vsp_command *draw) {
    return draw->pipeline == VSP_PIPELINE_MERGE                                 ? 4
           : draw->pipeline >= VSP_PIPELINE_RECOLOR && draw->texture_count <= 2 ? 2
           : draw->texture_count > 1                                            ? VSP_MAX_DRAW_TEXTURES
                                                                                : 1;
}

static uint32_t fragment_shader_of(const vsp_sdl_pipelines *pipelines, const vsp_command *draw) {
    bool merges_linearly = pipelines->is_linear_light && draw->pipeline != VSP_PIPELINE_SPRITE;
    uint32_t form = draw->straightens ? 1 : vsp_sdl_count_samplers(draw) == VSP_MAX_DRAW_TEXTURES ? 2 : 0;
    return ((uint32_t)draw->pipeline * 3 + form) * 2 + merges_linearly;
}

static SDL_GPUShader *find_shader(vsp_sdl_pipelines *pipelines, uint32_t number, uint32_t samplers,
                                  bool has_uniforms) {
    if (!pipelines->shaders[number]) {
        const uint32_t *entry = pipelines->pack->words;
        while (entry[0] != number) {
            entry += 2 + (entry[1] + 3) / 4;
        }
        SDL_GPUShaderCreateInfo info = {.code_size = entry[1],
                                        .code = (const uint8_t *)&entry[2],
                                        .entrypoint = pipelines->pack->entry_point,
                                        .format = pipelines->pack->format,
                                        .stage = number == VERTEX_SHADER ? SDL_GPU_SHADERSTAGE_VERTEX
                                                                         : SDL_GPU_SHADERSTAGE_FRAGMENT,
                                        .num_samplers = samplers,
                                        .num_uniform_buffers = has_uniforms};
        pipelines->shaders[number] = SDL_CreateGPUShader(pipelines->device, &info);
    }
    return pipelines->shaders[number];
}

static SDL_GPUColorTargetBlendState describe_blend(vsp_blend blend) {
#define FACTORS(color, behind, alpha, alpha_behind)                                                          \
    {                                                                                                        \
        SDL_GPU_BLENDFACTOR_##color, SDL_GPU_BLENDFACTOR_##behind, SDL_GPU_BLENDFACTOR_##alpha,              \
            SDL_GPU_BLENDFACTOR_##alpha_behind                                                               \
    }
    static const SDL_GPUBlendFactor factors[][4] = {
        [VSP_BLEND_NORMAL] = FACTORS(ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA),
        [VSP_BLEND_MULTIPLY] = FACTORS(DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE),
        [VSP_BLEND_SCREEN] = FACTORS(ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA),
        [VSP_BLEND_REPLACE] = FACTORS(ONE, ZERO, ONE, ZERO),
        [VSP_BLEND_ADD] = FACTORS(ONE, ONE, ONE, ONE)};
#undef FACTORS
    return (SDL_GPUColorTargetBlendState){.enable_blend = blend != VSP_BLEND_REPLACE,
                                          .color_blend_op = SDL_GPU_BLENDOP_ADD,
                                          .src_color_blendfactor = factors[blend][0],
                                          .dst_color_blendfactor = factors[blend][1],
                                          .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
                                          .src_alpha_blendfactor = factors[blend][2],
                                          .dst_alpha_blendfactor = factors[blend][3]};
}

static SDL_GPUGraphicsPipeline *create_pipeline(vsp_sdl_pipelines *pipelines, const vsp_command *draw,
                                                const vsp_sdl_gpu_target *target) {
    SDL_GPUVertexBufferDescription records = {.pitch = sizeof(vsp_record),
                                              .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
    SDL_GPUVertexAttribute attributes[ATTRIBUTES];
    for (uint32_t i = 0; i < ATTRIBUTES; i++) {
        attributes[i] = (SDL_GPUVertexAttribute){
            .location = i, .format = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, .offset = i * ATTRIBUTE_BYTES};
    }
    SDL_GPUColorTargetDescription color = {target->format, describe_blend(draw->blend)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = find_shader(pipelines, VERTEX_SHADER, 0, true),
        .fragment_shader = find_shader(pipelines, fragment_shader_of(pipelines, draw),
                                       vsp_sdl_count_samplers(draw), draw->pipeline != VSP_PIPELINE_SPRITE),
        .vertex_input_state = {&records, 1, attributes, ATTRIBUTES},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state = {.enable_depth_clip = true},
        .multisample_state = {.sample_count = target->sample_count},
        .depth_stencil_state = target->depth_stencil,
        .target_info = {.color_target_descriptions = &color,
                        .num_color_targets = 1,
                        .depth_stencil_format = target->depth_stencil_format,
                        .has_depth_stencil_target =
                            target->depth_stencil_format != SDL_GPU_TEXTUREFORMAT_INVALID}};
    return info.vertex_shader && info.fragment_shader
               ? SDL_CreateGPUGraphicsPipeline(pipelines->device, &info)
               : NULL;
}

SDL_GPUGraphicsPipeline *vsp_sdl_pipelines_find(vsp_sdl_pipelines *pipelines, const vsp_command *draw,
                                                const vsp_sdl_gpu_target *target, vsp_error *error) {
    uint32_t shader = fragment_shader_of(pipelines, draw);
    for (size_t i = 0; i < pipelines->count; i++) {
        const known_pipeline *known = (const known_pipeline *)pipelines->known.data + i;
        /* SDL's structs spell out their padding. */
        if (known->shader == shader && known->blend == draw->blend &&
            SDL_memcmp(&known->target, target, sizeof *target) == 0) {
            return known->pipeline;
        }
    }
    if (!vsp_array_reserve(pipelines->allocator, &pipelines->known, pipelines->count + 1,
                           sizeof(known_pipeline))) {
        (void)VSP_FAIL_MEMORY(error, "a pipeline");
        return NULL;
    }
    SDL_GPUGraphicsPipeline *pipeline = create_pipeline(pipelines, draw, target);
    if (!pipeline) {
        (void)VSP_FAIL_SDL(error, "a pipeline");
        return NULL;
    }
    ((known_pipeline *)pipelines->known.data)[pipelines->count++] =
        (known_pipeline){shader, draw->blend, *target, pipeline};
    return pipeline;
}
