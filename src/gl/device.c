#include "gl/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/texture.h"

_Static_assert(sizeof(vsp_record) == sizeof(float[VSP_GL_MAX_ATTRIBUTES][4]), "a record is the attributes");

/* Every function that the renderer calls, in the versions that have it. */
static const char used_functions[] =
    "glActiveTexture glAttachShader glBindAttribLocation glBindBuffer glBindFramebuffer glBindSampler "
    "glBindTexture glBindVertexArray glBlendEquation glBlendEquationSeparate glBlendFuncSeparate "
    "glBufferData "
    "glCheckFramebufferStatus glColorMask glColorMaski glCompileShader glCompressedTexImage2D "
    "glCompressedTexSubImage2D glCreateProgram glCreateShader "
    "glDeleteBuffers glDeleteFramebuffers glDeleteProgram glDeleteShader glDeleteTextures "
    "glDeleteVertexArrays "
    "glDisable glDisablei glDisableVertexAttribArray glDrawArrays glDrawArraysInstanced glEnable glEnablei "
    "glEnableVertexAttribArray "
    "glFramebufferTexture2D glGenBuffers glGenerateMipmap glGenFramebuffers glGenTextures glGenVertexArrays "
    "glGetBooleanv glGetFloatv glGetIntegerv glGetProgramInfoLog glGetProgramiv glGetShaderInfoLog "
    "glGetShaderiv "
    "glGetShaderPrecisionFormat glGetStringi glGetUniformLocation glGetVertexAttribiv "
    "glGetVertexAttribPointerv "
    "glIsEnabled glIsFramebuffer glIsProgram glLinkProgram glPixelStorei glPolygonMode glShaderSource "
    "glTexImage2D glTexParameteri glTexSubImage2D glUniform1i glUniform4fv glUseProgram "
    "glVertexAttribDivisor glVertexAttribPointer glViewport";

static const struct {
    const char *name;
    vsp_gl_feature feature;
} extensions[] = {
    {"GL_EXT_unpack_subimage", VSP_GL_ROW_LENGTH},
    {"GL_NV_pixel_buffer_object", VSP_GL_UNPACK_BUFFER},
    {"GL_OES_vertex_array_object", VSP_GL_VERTEX_ARRAYS},
    {"GL_ANGLE_framebuffer_blit", VSP_GL_DRAW_FRAMEBUFFER},
    {"GL_APPLE_framebuffer_multisample", VSP_GL_DRAW_FRAMEBUFFER},
    {"GL_NV_framebuffer_blit", VSP_GL_DRAW_FRAMEBUFFER},
    {"GL_EXT_sRGB_write_control", VSP_GL_SRGB_SWITCH},
    {"GL_ARB_clip_control", VSP_GL_CLIP_CONTROL},
    {"GL_EXT_clip_control", VSP_GL_CLIP_CONTROL},
    {"GL_EXT_texture_compression_rgtc", VSP_GL_RGTC},
    {"GL_WEBGL_compressed_texture_etc", VSP_GL_EAC},

};

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + length, word)) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

typedef struct function_source {
    vsp_gl_loader loader;
    const char *missing; /* A used function that the loader lacks. */
} function_source;

static GLADapiproc load_function(void *user, const char *name) {
    function_source *source = user;
    void *address = source->loader(name);
    if (!address && has_word(used_functions, name)) {
        source->missing = name;
    }
    /* ISO C has no cast between pointers to objects and to functions. */
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool load_functions(vsp_gl_device *device, function_source *source, vsp_error *error) {
    static const char es_prefix[] = "OpenGL ES ";
    device->table = (GladGLContext){.GetString = (PFNGLGETSTRINGPROC)load_function(source, "glGetString")};
    const char *version = device->table.GetString ? (const char *)GL(GetString)(GL_VERSION) : NULL;
    if (!version) {
        return VSP_FAIL(error, VSP_ERROR_GL,
                        "no GL context is current on this thread, or the loader finds no glGetString");
    }
    bool is_es = strncmp(version, es_prefix, sizeof es_prefix - 1) == 0;
    (is_es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&device->table, load_function, source);
    if (!device->table.VERSION_3_3 && !device->table.ES_VERSION_2_0) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "the GL context is version \"%.100s\"; ask for OpenGL 3.3 or OpenGL ES 2, or later",
                        version);
    }
    return !source->missing || VSP_FAIL(error, VSP_ERROR_GL, "the GL loader finds no %s", source->missing);
}

static unsigned features_in(const char *names) {
    unsigned features = 0;
    for (int i = 0; names && i < VSP_COUNT_OF(extensions); i++) {
        features |= has_word(names, extensions[i].name) ? extensions[i].feature : 0;
    }
    return features;
}

static GLADapiproc load_suffixed(const function_source *source, const char *name, const char *suffix) {
    char whole[64];
    snprintf(whole, sizeof whole, "%s%s", name, suffix);
    return load_function(&(function_source){source->loader, NULL}, whole);
}

/* The suffix of the functions for each draw buffer's blending, or NULL if the context has none. */
static const char *indexed_suffix_in(const char *extension) {
    static const char *const suffixes[][2] = {{"GL_ARB_draw_buffers_blend", "ARB"},
                                              {"GL_EXT_draw_buffers_indexed", "EXT"},
                                              {"GL_OES_draw_buffers_indexed", "OES"}};
    for (int i = 0; extension && i < VSP_COUNT_OF(suffixes); i++) {
        if (strcmp(extension, suffixes[i][0]) == 0) {
            return suffixes[i][1];
        }
    }
    return NULL;
}

static unsigned load_indexed_functions(vsp_gl_device *device, function_source *source, const char *suffix) {
    GladGLContext *table = &device->table;
    vsp_gl_later_functions *later = &device->later;
    if (suffix && !table->VERSION_3_3) {
        table->Enablei = (PFNGLENABLEIPROC)load_suffixed(source, "glEnablei", suffix);
        table->Disablei = (PFNGLDISABLEIPROC)load_suffixed(source, "glDisablei", suffix);
        table->ColorMaski = (PFNGLCOLORMASKIPROC)load_suffixed(source, "glColorMaski", suffix);
    }
    *later = (vsp_gl_later_functions){0};
    if (suffix) {
        GLADapiproc functions[] = {load_suffixed(source, "glBlendFuncSeparatei", suffix),
                                   load_suffixed(source, "glBlendEquationSeparatei", suffix),
                                   load_suffixed(source, "glBlendEquationi", suffix)};
        _Static_assert(sizeof functions == sizeof *later, "one for each, in their order");
        memcpy(later, functions, sizeof functions);
    }
    bool has_switches = table->Enablei && table->Disablei && table->ColorMaski;
    bool has_blend = later->BlendFuncSeparatei && later->BlendEquationSeparatei && later->BlendEquationi;
    return (has_switches ? VSP_GL_INDEXED_SWITCHES : 0) | (has_blend ? VSP_GL_INDEXED_BLEND : 0);
}

static unsigned find_version_3_features(vsp_gl_device *device, function_source *source) {
    unsigned features = VSP_GL_VERSION_3 | VSP_GL_ROW_LENGTH | VSP_GL_UNPACK_BUFFER | VSP_GL_VERTEX_ARRAYS |
                        VSP_GL_DRAW_FRAMEBUFFER | VSP_GL_HIGH_PRECISION;
    GLint count = 0;
    GL(GetIntegerv)(GL_NUM_EXTENSIONS, &count);
    const char *suffix = NULL;
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)GL(GetStringi)(GL_EXTENSIONS, (GLuint)i);
        features |= features_in(extension);
        suffix = suffix ? suffix : indexed_suffix_in(extension);
    }
    GLint major = 0;
    GLint minor = 0;
    GL(GetIntegerv)(GL_MAJOR_VERSION, &major);
    GL(GetIntegerv)(GL_MINOR_VERSION, &minor);
    bool is_indexed_in_core = 10 * major + minor >= (device->table.VERSION_3_3 ? 40 : 32);
    features |= load_indexed_functions(device, source, is_indexed_in_core ? "" : suffix);
    if (device->table.VERSION_3_3) {
        GLint profile = 0;
        GL(GetIntegerv)(GL_CONTEXT_PROFILE_MASK, &profile);
        features |= VSP_GL_DESKTOP | VSP_GL_SRGB_SWITCH | VSP_GL_RGTC;
        if ((profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) && device->table.PixelTransferf) {
            features |= VSP_GL_COMPATIBILITY;
        }
    } else if (!strstr((const char *)GL(GetString)(GL_VERSION), "WebGL")) {
        features |= VSP_GL_EAC;
    }
    return features;
}

static unsigned find_es2_features(vsp_gl_device *device, function_source *source) {
    unsigned features = features_in((const char *)GL(GetString)(GL_EXTENSIONS));
    GladGLContext *table = &device->table;
    if (features & VSP_GL_VERTEX_ARRAYS) {
        table->GenVertexArrays = (PFNGLGENVERTEXARRAYSPROC)load_function(source, "glGenVertexArraysOES");
        table->BindVertexArray = (PFNGLBINDVERTEXARRAYPROC)load_function(source, "glBindVertexArrayOES");
        table->DeleteVertexArrays =
            (PFNGLDELETEVERTEXARRAYSPROC)load_function(source, "glDeleteVertexArraysOES");
        if (!table->GenVertexArrays || !table->BindVertexArray || !table->DeleteVertexArrays) {
            features &= ~(unsigned)VSP_GL_VERTEX_ARRAYS;
        }
    }
    GLint range[2] = {0};
    GLint bits = 0;
    GL(GetShaderPrecisionFormat)(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &bits);
    return features | (bits > 0 ? VSP_GL_HIGH_PRECISION : 0);
}

static bool find_limits(vsp_gl_device *device, vsp_error *error) {
    bool is_es2 = !vsp_gl_has(device, VSP_GL_VERSION_3);
    if (is_es2 && device->options.target == VSP_TARGET_SRGB8) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "OpenGL ES 2 has no sRGB targets; use VSP_GL_TARGET_RGBA8, or an ES 3 context");
    }
    GLint attributes = 0;
    GL(GetIntegerv)(GL_MAX_VERTEX_ATTRIBS, &attributes);
    device->attribute_count = VSP_MIN(attributes, VSP_GL_MAX_ATTRIBUTES);
    GLint size = 0;
    GL(GetIntegerv)(GL_MAX_TEXTURE_SIZE, &size);
    /* A desktop GPU that offers EAC may well decompress it, and keep the result. */
    vsp_texture_format blocks = vsp_gl_has(device, VSP_GL_RGTC)  ? VSP_TEXTURE_BC5
                                : vsp_gl_has(device, VSP_GL_EAC) ? VSP_TEXTURE_EAC_RG11
                                                                 : VSP_TEXTURE_NONE;
    /* On ES 2 the shaders read plain pairs as luminance and alpha, and so cannot read blocks too. */
    device->abilities =
        VSP_RENDER_ABILITIES(.max_texture_size = size, .has_shaders = true, .has_instancing = !is_es2,
                             .has_low_precision = !vsp_gl_has(device, VSP_GL_HIGH_PRECISION),
                             .needs_power_of_two = is_es2 && device->options.mipmaps,
                             .block_format = is_es2 ? VSP_TEXTURE_NONE : blocks);
    return true;
}

bool vsp_gl_device_open(vsp_gl_device *device, vsp_gl_loader loader, vsp_error *error) {
    function_source source = {loader, NULL};
    if (!load_functions(device, &source, error)) {
        return false;
    }
    bool is_version_3 = device->table.VERSION_3_3 || device->table.ES_VERSION_3_0;
    device->features =
        is_version_3 ? find_version_3_features(device, &source) : find_es2_features(device, &source);
    if (!find_limits(device, error)) {
        return false;
    }
    device->has_context = true;
    GL(GenFramebuffers)(1, &device->framebuffer);
    vsp_gl_begin_drawing(device, VSP_GL_PAINTING);
    vsp_gl_create_records(device);
    bool built = vsp_gl_programs_build(device, error);
    vsp_gl_restore_state(device);
    if (!built) {
        vsp_gl_device_close(device);
    }
    return built;
}

void vsp_gl_device_close(vsp_gl_device *device) {
    vsp_gl_programs_delete(device);
    for (uint32_t id = 0; id < device->names.size_bytes / sizeof(GLuint); id++) {
        vsp_gl_texture_delete(device, id);
    }
    if (device->has_context) {
        GL(DeleteFramebuffers)(1, &device->framebuffer);
        GL(DeleteBuffers)(1, &device->record_buffer);
    }
    if (device->has_context && device->record_array) {
        GL(DeleteVertexArrays)(1, &device->record_array);
    }
    device->has_context = false;
    device->record_array = 0;
    vsp_array_free(&device->allocator, &device->names);
    vsp_array_free(&device->allocator, &device->staging);
}
