#include "gl/texture.h"

#include <string.h>

enum {
    STAGING_BYTES = 128 * 1024
};

typedef struct pixel_format {
    GLint internal;
    GLenum layout, type;
} pixel_format;

static pixel_format format_of(const vsp_gl_device *device, vsp_render_texture_kind kind) {
    bool is_sized = vsp_gl_has(device, VSP_GL_VERSION_3);
    if (kind != VSP_RENDER_TEXTURE_TARGET) {
        return (pixel_format){is_sized ? GL_R8 : GL_LUMINANCE, is_sized ? GL_RED : GL_LUMINANCE,
                              GL_UNSIGNED_BYTE};
    }
    switch (device->gpu.options.target) {
    case VSP_GL_TARGET_RGBA4444:
        return (pixel_format){is_sized ? GL_RGBA4 : GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4};
    case VSP_GL_TARGET_SRGB8:
        return (pixel_format){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    default:
        return (pixel_format){is_sized ? GL_RGBA8 : GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

static GLenum block_format_of(const vsp_render_gpu *gpu) {
    return gpu->block_format == VSP_RENDER_RGTC ? GL_COMPRESSED_RED_RGTC1 : GL_COMPRESSED_R11_EAC;
}

/* Only desktop GL is sure to make a compressed texture from no data. */
static bool define_blocks(vsp_gl_device *device, const vsp_render_texture *texture, vsp_error *error) {
    const vsp_allocator *passing = &device->gpu.memory.source;
    bool needs_data = !vsp_gl_has(device, VSP_GL_DESKTOP);
    void *zeros = needs_data ? vsp_render_allocate(passing, (size_t)texture->size_bytes) : NULL;
    if (needs_data && !zeros) {
        vsp_gl_texture_delete(&device->gpu, texture);
        return VSP_FAIL_MEMORY(error, "a compressed texture");
    }
    GL(CompressedTexImage2D)
    (GL_TEXTURE_2D, 0, block_format_of(&device->gpu), texture->width, texture->height, 0,
     (GLsizei)texture->size_bytes, zeros);
    vsp_render_free(passing, zeros, (size_t)texture->size_bytes);
    return true;
}

bool vsp_gl_texture_create(vsp_render_gpu *gpu, vsp_render_texture *texture, vsp_error *error) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    vsp_render_texture_kind kind = texture->kind;
    int32_t width = texture->width;
    int32_t height = texture->height;
    pixel_format format = format_of(device, kind);
    GLint filter = kind == VSP_RENDER_TEXTURE_SCRATCH ? GL_NEAREST : GL_LINEAR;
    GL(GenTextures)(1, &texture->name);
    vsp_gl_begin_upload(device, 0);
    vsp_gl_bind_texture(device, 0, texture->name);
    GL(TexParameteri)
    (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
     vsp_render_has_mipmaps(gpu, kind) ? GL_LINEAR_MIPMAP_LINEAR : filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (kind == VSP_RENDER_TEXTURE_BLOCKS) {
        return define_blocks(device, texture, error);
    }
    GL(TexImage2D)(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.layout, format.type, NULL);
    if (kind != VSP_RENDER_TEXTURE_TARGET) {
        return true;
    }
    /* This stands in for glGetError, which would eat the game's errors. */
    vsp_gl_target_texture(device, texture->name);
    if (!vsp_gl_target_is_complete(device)) {
        vsp_gl_texture_delete(gpu, texture);
        return VSP_FAIL(error, VSP_ERROR_GL,
                        "the GL driver cannot make a %dx%d render target: it is out of memory, lacks the "
                        "format, or has lost its context",
                        (int)width, (int)height);
    }
    return true;
}

void vsp_gl_texture_delete(vsp_render_gpu *gpu, const vsp_render_texture *texture) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    if (device->has_context) {
        vsp_gl_forget_texture(device, texture->name);
        GL(DeleteTextures)(1, &texture->name);
    }
}

void vsp_gl_texture_upload_blocks(vsp_render_gpu *gpu, const vsp_render_texture *texture, vsp_rect part,
                                  const uint8_t *blocks) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    int64_t size_bytes = vsp_render_texture_bytes(gpu, texture->kind, part.width, part.height);
    vsp_gl_bind_texture(device, 0, texture->name);
    vsp_gl_begin_upload(device, 0);
    GL(CompressedTexSubImage2D)
    (GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, block_format_of(gpu), (GLsizei)size_bytes,
     blocks);
    gpu->stats.uploaded_bytes += size_bytes;
}

static void send_rows(vsp_gl_device *device, const uint8_t *rows, GLint row_length, vsp_rect to) {
    pixel_format format = format_of(device, VSP_RENDER_TEXTURE_PLANE);
    vsp_gl_begin_upload(device, row_length);
    GL(TexSubImage2D)(GL_TEXTURE_2D, 0, to.x, to.y, to.width, to.height, format.layout, format.type, rows);
    device->gpu.stats.uploaded_bytes += (int64_t)to.width * to.height;
}

static const uint8_t *row_of(const vsp_plane *plane, int32_t y) {
    return plane->data + (ptrdiff_t)VSP_CLAMP(y, 0, plane->height - 1) * plane->stride_bytes;
}

static void stage_row(uint8_t *staged, const vsp_plane *plane, vsp_rect part, int32_t row) {
    const uint8_t *source = row_of(plane, part.y + row);
    int32_t before = VSP_MAX(-part.x, 0);
    int32_t after = VSP_MAX(part.x + part.width - plane->width, 0);
    memset(staged, source[0], before);
    memcpy(staged + before, source + part.x + before, part.width - before - after);
    memset(staged + part.width - after, source[plane->width - 1], after);
}

bool vsp_gl_texture_upload(vsp_render_gpu *gpu, const vsp_render_texture *texture, const vsp_plane *plane,
                           vsp_rect part, int32_t x, int32_t y, vsp_error *error) {
    vsp_gl_device *device = vsp_gl_device_of(gpu);
    vsp_gl_bind_texture(device, 0, texture->name);
    bool is_inside = part.x >= 0 && part.y >= 0 && part.x + part.width <= plane->width &&
                     part.y + part.height <= plane->height;
    bool is_packed = plane->stride_bytes == part.width;
    if (is_inside && (is_packed || vsp_gl_has(device, VSP_GL_ROW_LENGTH))) {
        send_rows(device, row_of(plane, part.y) + part.x, is_packed ? 0 : plane->stride_bytes,
                  (vsp_rect){x, y, part.width, part.height});
        return true;
    }
    if (!vsp_render_buffer_reserve(&device->gpu.allocator, &device->staging,
                                   VSP_MAX(STAGING_BYTES, part.width), 1)) {
        return VSP_FAIL_MEMORY(error, "an upload");
    }
    uint8_t *staging = device->staging.data;
    int32_t strip_rows = (int32_t)(device->staging.size_bytes / part.width);
    for (int32_t top = 0; top < part.height; top += strip_rows) {
        int32_t rows = VSP_MIN(strip_rows, part.height - top);
        for (int32_t row = 0; row < rows; row++) {
            stage_row(staging + (size_t)row * part.width, plane, part, top + row);
        }
        send_rows(device, staging, 0, (vsp_rect){x, y + top, part.width, rows});
    }
    return true;
}
