#include "painter.h"

#include <glad/gl.h>

#define GL_COMPRESSED_RGBA_S3TC_DXT5 0x83F3

static const char vertex_source[] = "#version 330 core\n"
                                    "uniform vec4 quad;\n" /* In clip space: a corner, and the size. */
                                    "uniform vec4 part;\n" /* The same in texels. */
                                    "out vec2 texel;\n"
                                    "void main() {\n"
                                    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "    texel = part.xy + corner * part.zw;\n"
                                    "    gl_Position = vec4(quad.xy + corner * quad.zw, 0.0, 1.0);\n"
                                    "}\n";

#define FRAGMENT_START                                                                                       \
    "#version 330 core\n"                                                                                    \
    "uniform sampler2D planes[4];\n"                                                                         \
    "uniform bool premultiplied;\n"                                                                          \
    "in vec2 texel;\n"                                                                                       \
    "out vec4 color;\n"                                                                                      \
    "#define AT(plane, point) texture(planes[plane], (point) / vec2(textureSize(planes[plane], 0)))\n"

static const char rgba_source[] = FRAGMENT_START "void main() {\n"
                                                 "    color = AT(0, texel);\n"
                                                 "    color.rgb *= premultiplied ? 1.0 : color.a;\n"
                                                 "}\n";

static const char planes_source[] =
    FRAGMENT_START "uniform mat3 matrix;\n"
                   "uniform vec3 bias;\n"
                   "uniform vec4 chroma;\n" /* Its scale, and its offset. */
                   "uniform vec2 snap;\n"
                   "void main() {\n"
                   "    vec2 point = (texel - 0.5) * chroma.xy + chroma.zw + 0.5;\n"
                   "    vec3 samples = vec3(AT(0, texel).r, AT(1, point).r, AT(2, point).r);\n"
                   "    vec3 rgb = clamp(matrix * samples + bias, 0.0, 1.0);\n"
                   "    float a = AT(3, texel).r;\n"
                   "    a = a < snap.x ? 0.0 : a > snap.y ? 1.0 : a;\n"
                   "    color = vec4(premultiplied ? min(rgb, a) : rgb * a, a);\n"
                   "}\n";

typedef struct program {
    GLuint name;
    GLint quad, part, premultiplied, matrix, bias, chroma, snap;
} program;

static struct {
    program rgba, planes;
    const program *in_use;
    texture dummy;
    int64_t texture_bytes;
} painter;

static void attach_shader(GLuint target, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(target, shader);
    glDeleteShader(shader);
}

static program create_program(const char *fragment_source) {
    GLuint name = glCreateProgram();
    attach_shader(name, GL_VERTEX_SHADER, vertex_source);
    attach_shader(name, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[500] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        die("a peer's shader does not link: %s", log);
    }
    glUseProgram(name);
    glUniform1iv(glGetUniformLocation(name, "planes"), 4, (GLint[]){0, 1, 2, 3});
    return (program){name,
                     glGetUniformLocation(name, "quad"),
                     glGetUniformLocation(name, "part"),
                     glGetUniformLocation(name, "premultiplied"),
                     glGetUniformLocation(name, "matrix"),
                     glGetUniformLocation(name, "bias"),
                     glGetUniformLocation(name, "chroma"),
                     glGetUniformLocation(name, "snap")};
}

void painter_start(void) {
    texture screen = texture_create(TEXTURE_RGBA, SCREEN_WIDTH, SCREEN_HEIGHT);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen.name, 0);
    glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    const float grey = BACKDROP_LEVEL / 255.0F;
    glClearColor(grey, grey, grey, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    painter.rgba = create_program(rgba_source);
    painter.planes = create_program(planes_source);
    painter.dummy = texture_create(TEXTURE_RGBA, 1, 1);
    painter.texture_bytes = 0;
}

size_t texture_size_bytes(const texture *picture) {
    if (picture->format == TEXTURE_DXT5) {
        return (size_t)((picture->width + 3) / 4) * (size_t)((picture->height + 3) / 4) * 16;
    }
    return (size_t)picture->width * (size_t)picture->height * (picture->format == TEXTURE_RGBA ? 4 : 1);
}

texture texture_create(texture_format format, int width, int height) {
    texture picture = {0, format, width, height};
    glGenTextures(1, &picture.name);
    glBindTexture(GL_TEXTURE_2D, picture.name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (format == TEXTURE_DXT5) {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_S3TC_DXT5, width, height, 0,
                               (GLsizei)texture_size_bytes(&picture), NULL);
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, format == TEXTURE_RGBA ? GL_RGBA8 : GL_R8, width, height, 0,
                     format == TEXTURE_RGBA ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE, NULL);
    }
    if (glGetError() != GL_NO_ERROR) {
        die("the GL driver refuses a %stexture of %dx%d", format == TEXTURE_DXT5 ? "DXT5 " : "", width,
            height);
    }
    painter.texture_bytes += (int64_t)texture_size_bytes(&picture);
    return picture;
}

void texture_destroy(texture *picture) {
    if (picture->name) {
        painter.texture_bytes -= (int64_t)texture_size_bytes(picture);
        glDeleteTextures(1, &picture->name);
        *picture = (texture){0};
    }
}

void texture_upload(const texture *picture, const void *pixels, int width, int height, int stride_bytes) {
    glBindTexture(GL_TEXTURE_2D, picture->name);
    if (picture->format == TEXTURE_DXT5) {
        glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_COMPRESSED_RGBA_S3TC_DXT5,
                                  (GLsizei)texture_size_bytes(picture), pixels);
        return;
    }
    bool is_rgba = picture->format == TEXTURE_RGBA;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, is_rgba ? stride_bytes / 4 : stride_bytes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, is_rgba ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE,
                    pixels);
}

int64_t painter_texture_bytes(void) {
    return painter.texture_bytes;
}

void painter_begin_frame(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    painter.in_use = NULL;
}

static void use(const program *wanted) {
    if (painter.in_use != wanted) {
        glUseProgram(wanted->name);
        painter.in_use = wanted;
    }
}

/* `part` is of the texture, and `place` of the screen. */
static void draw_quad(vsp_rect part, vsp_rect place, bool premultiplied) {
    const float scale_x = 2.0F / SCREEN_WIDTH;
    const float scale_y = -2.0F / SCREEN_HEIGHT;
    glUniform4f(painter.in_use->quad, (float)place.x * scale_x - 1, (float)place.y * scale_y + 1,
                (float)place.width * scale_x, (float)place.height * scale_y);
    glUniform4f(painter.in_use->part, (float)part.x, (float)part.y, (float)part.width, (float)part.height);
    glUniform1i(painter.in_use->premultiplied, premultiplied);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void painter_draw(const texture *picture, vsp_rect part, int x, int y, bool premultiplied) {
    use(&painter.rgba);
    glBindTexture(GL_TEXTURE_2D, picture->name);
    draw_quad(part, (vsp_rect){x, y, part.width, part.height}, premultiplied);
}

void painter_draw_planes(const texture planes[4], const vsp_frame *format, int x, int y) {
    use(&painter.planes);
    for (int plane = 3; plane >= 0; plane--) {
        glActiveTexture(GL_TEXTURE0 + plane);
        glBindTexture(GL_TEXTURE_2D, planes[plane].name);
    }
    glUniformMatrix3fv(painter.planes.matrix, 1, GL_TRUE, format->matrix);
    glUniform3fv(painter.planes.bias, 1, format->bias);
    glUniform4f(painter.planes.chroma, format->chroma_shift_x ? 0.5F : 1, format->chroma_shift_y ? 0.5F : 1,
                format->chroma_offset_x, format->chroma_offset_y);
    glUniform2f(painter.planes.snap, ((float)format->alpha_snap_low + 0.5F) / 255,
                ((float)format->alpha_snap_high - 0.5F) / 255);
    vsp_rect trim = format->trim;
    draw_quad((vsp_rect){0, 0, format->stored_width, format->stored_height},
              (vsp_rect){x + trim.x, y + trim.y, trim.width, trim.height}, format->premultiplied);
}

void painter_end_frame(void) {
    glFlush();
}

void painter_empty_driver(void) {
    const texture dummies[4] = {painter.dummy, painter.dummy, painter.dummy, painter.dummy};
    painter_begin_frame();
    painter_draw_planes(dummies, &(vsp_frame){.trim = {0, 0, 1, 1}}, 0, 0);
    glFinish();
}

void painter_read_screen(uint8_t rgba[SCREEN_WIDTH * SCREEN_HEIGHT * 4]) {
    glReadPixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    if (glGetError() != GL_NO_ERROR) {
        die("the GL driver reports an error");
    }
}
