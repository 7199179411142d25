#include "textures.h"

#include <SDL3/SDL_bits.h>

/* NULL past the table's end. */
static SDL_GPUTexture **entry_of(const vsp_sdl_textures *textures, uint32_t number) {
    return number < textures->table.size_bytes / sizeof(SDL_GPUTexture *)
               ? (SDL_GPUTexture **)textures->table.data + number
               : NULL;
}

SDL_GPUTextureFormat vsp_sdl_format(vsp_texture_format format) {
    static const SDL_GPUTextureFormat formats[] = {[VSP_TEXTURE_R8] = SDL_GPU_TEXTUREFORMAT_R8_UNORM,
                                                   [VSP_TEXTURE_RG8] = SDL_GPU_TEXTUREFORMAT_R8G8_UNORM,
                                                   [VSP_TEXTURE_BC5] = SDL_GPU_TEXTUREFORMAT_BC5_RG_UNORM,
                                                   [VSP_TEXTURE_RGBA8] = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                                   [VSP_TEXTURE_SRGB8] =
                                                       SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB};
    return formats[format];
}

/* They end where the shorter side is one texel. Past that, SDL lets it reach 0, and makes wrong levels. */
static uint32_t count_levels(const vsp_command *command) {
    uint32_t shorter = (uint32_t)VSP_MIN(command->rect.width, command->rect.height);
    return command->has_mipmaps ? 1 + (uint32_t)SDL_MostSignificantBitIndex32(shorter) : 1;
}

static SDL_GPUTexture *create_texture(SDL_GPUDevice *device, const vsp_command *create) {
    bool is_target = create->format >= VSP_TEXTURE_RGBA8;
    SDL_GPUTextureCreateInfo info = {.format = vsp_sdl_format(create->format),
                                     .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER |
                                              (is_target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0),
                                     .width = (uint32_t)create->rect.width,
                                     .height = (uint32_t)create->rect.height,
                                     .layer_count_or_depth = 1,
                                     .num_levels = count_levels(create)};
    return SDL_CreateGPUTexture(device, &info);
}

bool vsp_sdl_textures_open(vsp_sdl_textures *textures, vsp_error *error) {
    SDL_GPUSamplerCreateInfo sampler = {.min_filter = SDL_GPU_FILTER_LINEAR,
                                        .mag_filter = SDL_GPU_FILTER_LINEAR,
                                        .mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
                                        .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                        .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                        .address_mode_w = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                        .max_lod = 1000};

    textures->sampler = SDL_CreateGPUSampler(textures->device, &sampler);
    textures->blank =
        create_texture(textures->device, &(vsp_command){.format = VSP_TEXTURE_R8, .rect = {0, 0, 1, 1}});
    return (textures->sampler && textures->blank) || VSP_FAIL_SDL(error, "a sampler or a texture");
}

void vsp_sdl_textures_close(vsp_sdl_textures *textures) {
    for (uint32_t number = 0; entry_of(textures, number); number++) {
        vsp_sdl_textures_destroy(textures, number);
    }
    SDL_ReleaseGPUTexture(textures->device, textures->blank);
    SDL_ReleaseGPUSampler(textures->device, textures->sampler);
    vsp_array_free(textures->allocator, &textures->table);
}

bool vsp_sdl_textures_create(vsp_sdl_textures *textures, const vsp_command *create, vsp_error *error) {
    if (!vsp_array_reserve(textures->allocator, &textures->table, (size_t)create->texture + 1,
                           sizeof(SDL_GPUTexture *))) {
        return VSP_FAIL_MEMORY(error, "a texture");
    }
    vsp_sdl_textures_destroy(textures, create->texture);
    SDL_GPUTexture **entry = entry_of(textures, create->texture);
    *entry = create_texture(textures->device, create);
    return *entry || VSP_FAIL_SDL(error, "a texture");
}

void vsp_sdl_textures_destroy(vsp_sdl_textures *textures, uint32_t number) {
    SDL_GPUTexture **entry = entry_of(textures, number);
    if (entry) {
        SDL_ReleaseGPUTexture(textures->device, *entry);
        *entry = NULL;
    }
}

SDL_GPUTexture *vsp_sdl_textures_find(const vsp_sdl_textures *textures, uint32_t number) {
    SDL_GPUTexture **entry = entry_of(textures, number);
    return entry ? *entry : NULL;
}

void vsp_sdl_make_mipmaps(SDL_GPUCommandBuffer *commands, const vsp_command *mipmap,
                          SDL_GPUTexture *texture) {
    if (count_levels(mipmap) > 1) {
        SDL_GenerateMipmapsForGPUTexture(commands, texture);
    }
}
