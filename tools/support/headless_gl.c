#include "headless_gl.h"

#include "native_context.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const api_names[] = {[HEADLESS_GL_CORE] = "OpenGL 3.3 core",
                                        [HEADLESS_GL_COMPATIBILITY] = "OpenGL 3.3 compatibility",
                                        [HEADLESS_GL_GLES3] = "OpenGL ES 3",
                                        [HEADLESS_GL_GLES2] = "true OpenGL ES 2"};

struct headless_gl {
    native_context native;
};

static bool fail(vsp_error *error, vsp_error_code code, const char *message) {
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return false;
}

void *headless_gl_load(const char *name) {
    /* ISO C has no cast between pointers to functions and to objects. */
    native_function function = native_context_find(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static bool enter(const native_context *native) {
    return native_context_make_current(native) &&
           (native->api < HEADLESS_GL_GLES3 ? gladLoadGL : gladLoadGLES2)(native_context_find);
}

bool headless_gl_make_current(headless_gl *context, vsp_error *error) {
    return enter(&context->native) || fail(error, VSP_ERROR_GL, "the GL context could not be made current");
}

static bool is_of_its_kind(native_context *native) {
    static const char es2[] = "OpenGL ES 2.";
    return enter(native) && (strncmp((const char *)glGetString(GL_VERSION), es2, sizeof es2 - 1) == 0) ==
                                (native->api == HEADLESS_GL_GLES2);
}

headless_gl *headless_gl_create(headless_gl_api api, vsp_error *error) {
    headless_gl *context = calloc(1, sizeof *context);
    if (!context) {
        fail(error, VSP_ERROR_MEMORY, "out of memory for a GL context");
        return NULL;
    }
    context->native.api = api;
    if (!native_context_open(&context->native, is_of_its_kind)) {
        char message[200];
        snprintf(message, sizeof message, "there is no %s context to draw in; %s", api_names[api],
                 native_context_advice);
        fail(error, VSP_ERROR_GL, message);
        free(context);
        return NULL;
    }
    return context;
}

void headless_gl_destroy(headless_gl *context) {
    if (context) {
        native_context_close(&context->native);
        free(context);
    }
}

/* ES 2 cannot be asked for a texture's size, but the sprite gives it: a texel is a canvas pixel. */
static GLint first_texel(float start, float end, int32_t pixels) {
    return (GLint)((double)start * pixels / ((double)end - start) + 0.5);
}

/* Row by row, because ES 2 has no row length. */
static bool read_quad(const vsp_gl_sprite *sprite, uint8_t *rgba, int32_t canvas_width, vsp_error *error) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sprite->texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail(error, VSP_ERROR_GL, "the GL driver cannot read the render target back");
    }
    vsp_rect quad = sprite->quad;
    GLint left = first_texel(sprite->u0, sprite->u1, quad.width);
    GLint top = first_texel(sprite->v0, sprite->v1, quad.height);
    for (int32_t row = 0; row < quad.height; row++) {
        uint8_t *start = rgba + ((size_t)(quad.y + row) * canvas_width + quad.x) * 4;
        glReadPixels(left, top + row, quad.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, start);
    }
    return true;
}

/* The target of a clip of lower density is smaller than its quad, so the GPU stretches it first. */
static bool read_stretched(vsp_gl *gl, const vsp_player *player, GLuint framebuffer,
                           const vsp_clip_info *info, uint8_t *rgba, vsp_error *error) {
    GLuint canvas = 0;
    glGenTextures(1, &canvas);
    glBindTexture(GL_TEXTURE_2D, canvas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, info->width, info->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas, 0);
    bool is_drawn =
        vsp_gl_render_to(gl, player, framebuffer, (vsp_rect){0, 0, info->width, info->height}, error);
    if (is_drawn) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glReadPixels(0, 0, info->width, info->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    }
    glDeleteTextures(1, &canvas);
    return is_drawn;
}

bool headless_gl_read_canvas(headless_gl *context, vsp_gl *gl, const vsp_player *player, uint8_t *rgba,
                             vsp_error *error) {
    if (!native_context_is_current(&context->native)) {
        return fail(error, VSP_ERROR_ARGUMENT, "the context to read from is not current");
    }
    const vsp_view *view = vsp_player_get_view(player);
    if (!view || !view->frame) {
        return fail(error, VSP_ERROR_ARGUMENT, "the player has no frame to read yet");
    }
    const vsp_clip_info *info = vsp_clip_get_info(view->frame->clip);
    memset(rgba, 0, (size_t)info->width * info->height * 4);
    const vsp_gl_sprite *sprite = vsp_gl_get_sprite(gl, player);
    if (!sprite) {
        return true;
    }

    GLint previous = 0;
    GLuint framebuffer = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &previous);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    bool is_stretched = info->stored_width != info->trim.width || info->stored_height != info->trim.height;
    bool is_read = is_stretched ? read_stretched(gl, player, framebuffer, info, rgba, error)
                                : read_quad(sprite, rgba, info->width, error);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)previous);
    glDeleteFramebuffers(1, &framebuffer);
    return is_read;
}
