#include "gl/spy.h"

#include <glad/gl.h>

#include "headless_gl.h"
#include "support/test.h"

gl_spy spy;

static const GLubyte *get_string(GLenum name) {
    if (name == GL_VERSION && spy.version) {
        return (const GLubyte *)spy.version;
    }
    return name == GL_EXTENSIONS && (spy.is_bare || spy.version) ? (const GLubyte *)"" : glGetString(name);
}

static const GLubyte *get_indexed_string(GLenum name, GLuint index) {
    const GLubyte *text = glGetStringi(name, index);
    return spy.hidden_extension && strstr((const char *)text, spy.hidden_extension) ? (const GLubyte *)""
                                                                                    : text;
}

static void get_integers(GLenum name, GLint *values) {
    glGetIntegerv(name, values);
    spy.queries++;
    spy.program_queries += name == GL_CURRENT_PROGRAM;
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size) {
        *values = spy.max_texture_size;
    }
}

static void get_precision(GLenum stage, GLenum kind, GLint *range, GLint *bits) {
    glGetShaderPrecisionFormat(stage, kind, range, bits);
    if (spy.is_bare && stage == GL_FRAGMENT_SHADER && kind == GL_HIGH_FLOAT) {
        range[0] = range[1] = *bits = 0;
    }
}

static void pixel_store(GLenum name, GLint value) {
    assert_true(!spy.is_bare || name == GL_UNPACK_ALIGNMENT);
    glPixelStorei(name, value);
}

static void make_texture(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                         GLint border, GLenum format, GLenum type, const void *pixels) {
    assert_true(!spy.max_texture_size || (width <= spy.max_texture_size && height <= spy.max_texture_size));
    spy.textures_made++;
    spy.textures_not_power_of_two += (width & (width - 1)) || (height & (height - 1));
    glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

static void make_blocks(GLenum target, GLint level, GLenum format, GLsizei width, GLsizei height,
                        GLint border, GLsizei size_bytes, const void *data) {
    assert_true(width % 4 == 0 && height % 4 == 0); /* As WebGL demands. */
    spy.textures_made++;
    spy.block_format = format;
    glCompressedTexImage2D(target, level, format, width, height, border, size_bytes, data);
}

static void delete_textures(GLsizei count, const GLuint *names) {
    spy.textures_deleted += count;
    glDeleteTextures(count, names);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    spy.draws++;
    glDrawArrays(mode, first, count);
}

static void draw_instances(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    spy.draws++;
    glDrawArraysInstanced(mode, first, count, instances);
}

static GLboolean is_enabled(GLenum name) {
    spy.queries++;
    return glIsEnabled(name);
}

static GLenum check_framebuffer(GLenum target) {
    return spy.fails_targets ? GL_FRAMEBUFFER_UNSUPPORTED : glCheckFramebufferStatus(target);
}

static GLenum get_error(void) {
    spy.error_queries++;
    return glGetError();
}

void *spy_load(const char *name) {
    static const struct {
        const char *name;
        GLADapiproc function;
    } hooks[] = {
        {"glGetString", (GLADapiproc)get_string},
        {"glGetIntegerv", (GLADapiproc)get_integers},
        {"glGetShaderPrecisionFormat", (GLADapiproc)get_precision},
        {"glPixelStorei", (GLADapiproc)pixel_store},
        {"glTexImage2D", (GLADapiproc)make_texture},
        {"glGetStringi", (GLADapiproc)get_indexed_string},
        {"glCompressedTexImage2D", (GLADapiproc)make_blocks},
        {"glDeleteTextures", (GLADapiproc)delete_textures},
        {"glDrawArrays", (GLADapiproc)draw_arrays},
        {"glDrawArraysInstanced", (GLADapiproc)draw_instances},
        {"glIsEnabled", (GLADapiproc)is_enabled},
        {"glCheckFramebufferStatus", (GLADapiproc)check_framebuffer},
        {"glGetError", (GLADapiproc)get_error},
    };
    if (spy.missing && strcmp(name, spy.missing) == 0) {
        return NULL;
    }
    void *address = headless_gl_load(name);
    for (int i = 0; i < COUNT_OF(hooks); i++) {
        if (strcmp(name, hooks[i].name) == 0) {
            memcpy(&address, &hooks[i].function, sizeof address);
        }
    }
    return address;
}
