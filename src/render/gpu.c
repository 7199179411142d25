#include "render/gpu.h"

#include "render/commands.h"

vsp_texture_format vsp_render_target_format(const vsp_render_gpu *gpu) {
    switch (gpu->options.target) {
    case VSP_TARGET_RGBA4444:
        return VSP_TEXTURE_RGBA4444;
    case VSP_TARGET_SRGB8:
        return VSP_TEXTURE_SRGB8;
    default:
        return VSP_TEXTURE_RGBA8;
    }
}

int32_t vsp_render_texture_side(const vsp_render_gpu *gpu, int32_t texels) {
    int32_t side = gpu->abilities.needs_power_of_two ? 1 : texels;
    while (side < texels) {
        side *= 2;
    }
    return side;
}

int64_t vsp_render_texture_bytes(const vsp_render_gpu *gpu, const vsp_render_texture *texture) {
    int64_t size_bytes = vsp_format_bytes(texture->format, texture->width, texture->height);
    return size_bytes + (vsp_render_has_mipmaps(gpu, texture->format) ? size_bytes / 3 : 0);
}

bool vsp_render_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error) {
    vsp_render_texture made = *texture;
    VSP_ASSERT(made.width > 0 && made.width <= gpu->abilities.max_texture_size);
    VSP_ASSERT(made.height > 0 && made.height <= gpu->abilities.max_texture_size);
    made.size_bytes = vsp_render_texture_bytes(gpu, &made);
    *texture = (vsp_render_texture){0};
    if (!vsp_array_reserve(&gpu->allocator, &gpu->spare_ids, gpu->last_id + 1, sizeof(uint32_t))) {
        return VSP_FAIL_MEMORY(error, "a texture");
    }
    if (!vsp_render_reserve_commands(gpu, 2, 0, error) ||
        !vsp_render_memory_reserve(&gpu->memory, made.size_bytes, made.is_cache, error)) {
        return false;
    }
    made.id = gpu->spare_id_count ? ((uint32_t *)gpu->spare_ids.data)[--gpu->spare_id_count] : ++gpu->last_id;
    *texture = made;
    vsp_render_add_command(gpu, VSP_COMMAND_CREATE, texture);
    gpu->stats.textures++;
    return true;
}

void vsp_render_texture_destroy(vsp_render_gpu *gpu, vsp_render_texture *texture) {
    if (texture->id) {
        VSP_ASSERT(gpu->stats.textures > 0 && gpu->spare_id_count < gpu->last_id);
        gpu->stats.textures--;
        vsp_render_add_command(gpu, VSP_COMMAND_DESTROY, texture);
        ((uint32_t *)gpu->spare_ids.data)[gpu->spare_id_count++] = texture->id;
        vsp_render_memory_release(&gpu->memory, texture->size_bytes, texture->is_cache);
    }
    *texture = (vsp_render_texture){0};
}
