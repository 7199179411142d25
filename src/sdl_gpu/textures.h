/* The renderer's textures, by their numbers. */
#ifndef VSP_SDL_GPU_TEXTURES_H
#define VSP_SDL_GPU_TEXTURES_H

#include "common.h"

typedef struct vsp_sdl_textures {
    SDL_GPUDevice *device;
    const vsp_allocator *allocator;
    SDL_GPUSampler *sampler;
    SDL_GPUTexture *blank; /* For the samplers that a draw does not read. */
    vsp_array table;
} vsp_sdl_textures;

SDL_GPUTextureFormat vsp_sdl_format(vsp_texture_format format);

/** The first two fields must be set, and the rest zero. */
bool vsp_sdl_textures_open(vsp_sdl_textures *textures, vsp_error *error);
void vsp_sdl_textures_close(vsp_sdl_textures *textures);

bool vsp_sdl_textures_create(vsp_sdl_textures *textures, const vsp_command *create, vsp_error *error);
void vsp_sdl_textures_destroy(vsp_sdl_textures *textures, uint32_t number);

/** NULL if there is none. */
SDL_GPUTexture *vsp_sdl_textures_find(const vsp_sdl_textures *textures, uint32_t number);

/** Outside any pass. */
void vsp_sdl_make_mipmaps(SDL_GPUCommandBuffer *commands, const vsp_command *mipmap, SDL_GPUTexture *texture);

#endif
