/* A device's shaders and pipelines, each made when it is first needed. */
#ifndef VSP_SDL_GPU_PIPELINES_H
#define VSP_SDL_GPU_PIPELINES_H

#include "common.h"

enum {
    VSP_SDL_SHADERS = VSP_PIPELINES * 6 + 1
};

typedef struct vsp_sdl_pipelines {
    SDL_GPUDevice *device;
    const vsp_allocator *allocator;
    bool is_linear_light;
    const struct vsp_sdl_shader_pack *pack;
    SDL_GPUShader *shaders[VSP_SDL_SHADERS];
    vsp_array known;
    size_t count;
} vsp_sdl_pipelines;

/** The first three fields must be set, and the rest zero. */
bool vsp_sdl_pipelines_open(vsp_sdl_pipelines *pipelines, vsp_error *error);
void vsp_sdl_pipelines_close(vsp_sdl_pipelines *pipelines);

SDL_GPUGraphicsPipeline *vsp_sdl_pipelines_find(vsp_sdl_pipelines *pipelines, const vsp_command *draw,
                                                const vsp_sdl_gpu_target *target, vsp_error *error);

/** How many samplers a draw's shader has. Each must be bound. */
uint32_t vsp_sdl_count_samplers(const vsp_command *draw);

#endif
