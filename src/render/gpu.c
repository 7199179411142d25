#include "render/gpu.h"

int32_t vsp_render_texture_side(const vsp_render_gpu *gpu, int32_t texels) {
    int32_t side = gpu->power_of_two ? 1 : texels;
    while (side < texels) {
        side *= 2;
    }
    return side;
}

int64_t vsp_render_texture_bytes(const vsp_render_gpu *gpu, vsp_render_texture_kind kind, int32_t width,
                                 int32_t height) {
    int64_t size_bytes = (int64_t)width * height;
    if (kind == VSP_RENDER_TEXTURE_BLOCKS) {
        size_bytes = size_bytes * VSP_RENDER_BLOCK_BYTES / VSP_RENDER_BLOCK_SAMPLES;
    } else if (kind == VSP_RENDER_TEXTURE_TARGET) {
        size_bytes *= gpu->options.target == VSP_GL_TARGET_RGBA4444 ? 2 : 4;
    }
    return size_bytes + (vsp_render_has_mipmaps(gpu, kind) ? size_bytes / 3 : 0);
}

bool vsp_render_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error) {
    vsp_render_texture made = *texture;
    made.size_bytes = vsp_render_texture_bytes(gpu, made.kind, made.width, made.height);
    *texture = (vsp_render_texture){0};
    if (!vsp_render_memory_reserve(&gpu->memory, made.size_bytes, made.is_optional, error)) {
        return false;
    }
    if (!gpu->operations->create_texture(gpu, &made, error)) {
        vsp_render_memory_release(&gpu->memory, made.size_bytes, made.is_optional);
        return false;
    }
    *texture = made;
    gpu->stats.textures++;
    return true;
}

void vsp_render_texture_destroy(vsp_render_gpu *gpu, vsp_render_texture *texture) {
    if (texture->name) {
        gpu->stats.textures--;
        gpu->operations->delete_texture(gpu, texture);
        vsp_render_memory_release(&gpu->memory, texture->size_bytes, texture->is_optional);
    }
    *texture = (vsp_render_texture){0};
}
