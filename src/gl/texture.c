#include "gl/texture.h"

enum {
    STAGING_BYTES = 128 * 1024
};

typedef struct pixel_format {
    GLenum internal, layout, type; /* Blocks have only the first. */
} pixel_format;

static pixel_format format_of(const vsp_gl_device *device, vsp_texture_format format) {
    static const pixel_format formats[] = {
        [VSP_TEXTURE_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        [VSP_TEXTURE_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        [VSP_TEXTURE_BC5] = {GL_COMPRESSED_RG_RGTC2, 0, 0},
        [VSP_TEXTURE_EAC_RG11] = {GL_COMPRESSED_RG11_EAC, 0, 0},
        [VSP_TEXTURE_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [VSP_TEXTURE_RGBA4444] = {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
        [VSP_TEXTURE_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}};
    pixel_format found = formats[format];
    if (!vsp_gl_has(device, VSP_GL_VERSION_3)) {
        found.layout = found.layout == GL_RED  ? GL_LUMINANCE
                       : found.layout == GL_RG ? GL_LUMINANCE_ALPHA
                                               : GL_RGBA;
        found.internal = found.layout;
    }
    return found;
}

/* Only desktop GL is sure to make a compressed texture from no data. */
static bool define_blocks(vsp_gl_device *device, GLenum format, vsp_rect size, vsp_error *error) {
    size_t size_bytes = (size_t)size.width * (size_t)size.height;
    bool needs_data = !vsp_gl_has(device, VSP_GL_DESKTOP);
    void *zeros = needs_data ? vsp_take_zeroed(&device->allocator, size_bytes) : NULL;
    if (needs_data && !zeros) {
        return VSP_FAIL_MEMORY(error, "a compressed texture");
    }
    GL(CompressedTexImage2D)
    (GL_TEXTURE_2D, 0, format, size.width, size.height, 0, (GLsizei)size_bytes, zeros);
    vsp_give_back(&device->allocator, zeros, size_bytes);
    return true;
}

static bool define_texels(vsp_gl_device *device, GLuint name, const vsp_command *command, vsp_error *error) {
    pixel_format format = format_of(device, command->format);
    vsp_rect size = command->rect;
    if (!format.layout) {
        return define_blocks(device, format.internal, size, error);
    }
    GL(TexImage2D)
    (GL_TEXTURE_2D, 0, (GLint)format.internal, size.width, size.height, 0, format.layout, format.type, NULL);
    if (format.layout != GL_RGBA && format.layout != GL_RG) {
        return true;
    }
    /* This stands in for glGetError, which would eat the game's errors. */
    vsp_gl_target_texture(device, name);
    return vsp_gl_target_is_complete(device) || VSP_FAIL(error, VSP_ERROR_GL,
                                                         "the GL driver cannot make a %dx%d render target or "
                                                         "page: it is out of memory, lacks the format, or "
                                                         "has lost its context",
                                                         (int)size.width, (int)size.height);
}

bool vsp_gl_texture_create(vsp_gl_device *device, const vsp_command *command, vsp_error *error) {
    if (!vsp_array_reserve(&device->allocator, &device->names, command->texture + 1, sizeof(GLuint))) {
        return VSP_FAIL_MEMORY(error, "a texture");
    }
    GLuint *name = (GLuint *)device->names.data + command->texture;
    /* A merge reads single texels. */
    GLint filter = command->format == VSP_TEXTURE_R8 ? GL_NEAREST : GL_LINEAR;
    GL(GenTextures)(1, name);
    vsp_gl_begin_upload(device, 0);
    vsp_gl_bind_texture(device, 0, *name);
    GL(TexParameteri)
    (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, command->has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!define_texels(device, *name, command, error)) {
        vsp_gl_texture_delete(device, command->texture);
        return false;
    }
    return true;
}

void vsp_gl_texture_delete(vsp_gl_device *device, uint32_t id) {
    GLuint name = vsp_gl_texture_name(device, id);
    if (name && device->has_context) {
        vsp_gl_forget_texture(device, name);
        GL(DeleteTextures)(1, &name);
    }
    if (name) {
        ((GLuint *)device->names.data)[id] = 0;
    }
}

static void send_rows(vsp_gl_device *device, pixel_format format, const uint8_t *rows, GLint row_length,
                      vsp_rect to) {
    vsp_gl_begin_upload(device, row_length);
    GL(TexSubImage2D)(GL_TEXTURE_2D, 0, to.x, to.y, to.width, to.height, format.layout, format.type, rows);
}

/* For ES 2, which has no row length. */
static bool send_in_strips(vsp_gl_device *device, pixel_format format, const vsp_command *command,
                           vsp_error *error) {
    size_t row_bytes = (size_t)command->row_bytes;
    if (!vsp_array_reserve(&device->allocator, &device->staging, VSP_MAX(STAGING_BYTES, row_bytes), 1)) {
        return VSP_FAIL_MEMORY(error, "an upload");
    }
    uint8_t *staging = device->staging.data;
    vsp_rect to = command->rect;
    int32_t strip_rows = (int32_t)(device->staging.size_bytes / row_bytes);
    for (int32_t top = 0; top < to.height; top += strip_rows) {
        int32_t rows = VSP_MIN(strip_rows, to.height - top);
        for (int32_t row = 0; row < rows; row++) {
            memcpy(staging + (size_t)row * row_bytes,
                   command->bytes + (ptrdiff_t)(top + row) * command->stride_bytes, row_bytes);
        }
        send_rows(device, format, staging, 0, (vsp_rect){to.x, to.y + top, to.width, rows});
    }
    return true;
}

bool vsp_gl_texture_upload(vsp_gl_device *device, const vsp_command *command, vsp_error *error) {
    pixel_format format = format_of(device, command->format);
    vsp_rect to = command->rect;
    vsp_gl_bind_texture(device, 0, vsp_gl_texture_name(device, command->texture));
    if (!format.layout) {
        vsp_gl_begin_upload(device, 0);
        GL(CompressedTexSubImage2D)
        (GL_TEXTURE_2D, 0, to.x, to.y, to.width, to.height, format.internal,
         command->row_count * command->row_bytes, command->bytes);
    } else if (command->stride_bytes == command->row_bytes) {
        send_rows(device, format, command->bytes, 0, to);
    } else if (vsp_gl_has(device, VSP_GL_ROW_LENGTH)) {
        send_rows(device, format, command->bytes, command->stride_bytes / (command->row_bytes / to.width),
                  to);
    } else {
        return send_in_strips(device, format, command, error);
    }
    return true;
}
