#include "gl/state.h"

#include "gl/device.h"

/* From GL_ARB_clip_control. */
#define CLIP_ORIGIN 0x935C

typedef struct setting {
    GLenum name;
    unsigned needs; /* The features without which a query would be an error. */
} setting;

static const setting capabilities[] = {
    {GL_BLEND, 0},
    {GL_CULL_FACE, 0},
    {GL_DEPTH_TEST, 0},
    {GL_DITHER, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_SAMPLE_COVERAGE, 0},
    {GL_SCISSOR_TEST, 0},
    {GL_STENCIL_TEST, 0},
    {GL_RASTERIZER_DISCARD, VSP_GL_VERSION_3},
    {GL_FRAMEBUFFER_SRGB, VSP_GL_SRGB_SWITCH},
    {GL_COLOR_LOGIC_OP, VSP_GL_DESKTOP},
    {GL_POLYGON_SMOOTH, VSP_GL_DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, VSP_GL_DESKTOP},
    {GL_SAMPLE_MASK, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE0, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE1, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE2, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE3, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE4, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE5, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE6, VSP_GL_DESKTOP},
    {GL_CLIP_DISTANCE7, VSP_GL_DESKTOP},
    {GL_ALPHA_TEST, VSP_GL_COMPATIBILITY},
    {GL_POLYGON_STIPPLE, VSP_GL_COMPATIBILITY},
};

static const setting pixel_store[] = {
    {GL_UNPACK_ALIGNMENT, 0},
    {GL_UNPACK_ROW_LENGTH, VSP_GL_ROW_LENGTH},
    {GL_UNPACK_SKIP_ROWS, VSP_GL_ROW_LENGTH},
    {GL_UNPACK_SKIP_PIXELS, VSP_GL_ROW_LENGTH},
};
static const GLint our_pixel_store[] = {1, 0, 0, 0};

static const GLenum pixel_transfer[] = {GL_RED_SCALE, GL_RED_BIAS, GL_GREEN_SCALE, GL_GREEN_BIAS,
                                        GL_MAP_COLOR};
static const GLfloat our_pixel_transfer[] = {1, 0, 1, 0, 0};

static const GLenum blend_queries[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
static const GLint our_blends[][6] = {
    [VSP_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD,
                          GL_FUNC_ADD},
    [VSP_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD},
    [VSP_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD,
                          GL_FUNC_ADD},
    [VSP_BLEND_REPLACE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD},
    [VSP_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD},
};

static bool saves(const vsp_gl_device *device) {
    return !device->options.skip_state_restore;
}

static void save(vsp_gl_device *device, GLenum name, GLint *values) {
    if (saves(device)) {
        GL(GetIntegerv)(name, values);
    }
}

/* ---- Uploads ---- */

static void set_upload(vsp_gl_device *device, GLint buffer, const GLint *store, const GLfloat *transfer) {
    if (vsp_gl_has(device, VSP_GL_UNPACK_BUFFER)) {
        GL(BindBuffer)(GL_PIXEL_UNPACK_BUFFER, (GLuint)buffer);
    }
    for (int i = 0; i < VSP_COUNT_OF(pixel_store); i++) {
        if (vsp_gl_has(device, pixel_store[i].needs)) {
            GL(PixelStorei)(pixel_store[i].name, store[i]);
        }
    }
    for (int i = 0; vsp_gl_has(device, VSP_GL_COMPATIBILITY) && i < VSP_COUNT_OF(pixel_transfer); i++) {
        GL(PixelTransferf)(pixel_transfer[i], transfer[i]);
    }
}

static void save_upload(vsp_gl_device *device) {
    vsp_gl_state *state = &device->state;
    if (vsp_gl_has(device, VSP_GL_UNPACK_BUFFER)) {
        GL(GetIntegerv)(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->game.unpack_buffer);
    }
    for (int i = 0; i < VSP_COUNT_OF(pixel_store); i++) {
        if (vsp_gl_has(device, pixel_store[i].needs)) {
            GL(GetIntegerv)(pixel_store[i].name, &state->game.pixel_store[i]);
        }
    }
    for (int i = 0; vsp_gl_has(device, VSP_GL_COMPATIBILITY) && i < VSP_COUNT_OF(pixel_transfer); i++) {
        GL(GetFloatv)(pixel_transfer[i], &state->game.pixel_transfer[i]);
    }
}

void vsp_gl_begin_upload(vsp_gl_device *device, GLint row_length) {
    vsp_gl_state *state = &device->state;
    if (!state->uploading) {
        state->uploading = true;
        if (saves(device)) {
            save_upload(device);
        }
        set_upload(device, 0, our_pixel_store, our_pixel_transfer);
    }
    if (row_length != state->row_length) {
        state->row_length = row_length;
        GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, row_length);
    }
}

/* ---- Textures ---- */

void vsp_gl_bind_texture(vsp_gl_device *device, int unit, GLuint texture) {
    vsp_gl_state *state = &device->state;
    if (!state->units) {
        save(device, GL_ACTIVE_TEXTURE, &state->game.active_unit);
    }
    if (!state->units || unit != state->active_unit) {
        state->active_unit = unit;
        GL(ActiveTexture)(GL_TEXTURE0 + unit);
    }
    bool is_first_use = !(state->units & 1U << unit);
    if (is_first_use) {
        state->units |= 1U << unit;
        save(device, GL_TEXTURE_BINDING_2D, &state->game.textures[unit]);
        if (vsp_gl_has(device, VSP_GL_VERSION_3)) {
            save(device, GL_SAMPLER_BINDING, &state->game.samplers[unit]);
            if (state->game.samplers[unit] || !saves(device)) {
                GL(BindSampler)(unit, 0);
            }
        }
    }
    if (is_first_use || texture != state->textures[unit]) {
        state->textures[unit] = texture;
        GL(BindTexture)(GL_TEXTURE_2D, texture);
    }
}

void vsp_gl_forget_texture(vsp_gl_device *device, GLuint texture) {
    vsp_gl_state *state = &device->state;
    for (int unit = 0; unit < VSP_MAX_DRAW_TEXTURES; unit++) {
        if ((GLuint)state->game.textures[unit] == texture) {
            state->game.textures[unit] = 0;
        }
        if (state->textures[unit] == texture) {
            state->textures[unit] = 0;
        }
    }
    if (state->attached_texture == texture) {
        vsp_gl_target_texture(device, 0);
    }
}

static void restore_textures(vsp_gl_device *device) {
    const vsp_gl_state *state = &device->state;
    for (int unit = 0; unit < VSP_MAX_DRAW_TEXTURES; unit++) {
        if (state->units & 1U << unit) {
            vsp_gl_bind_texture(device, unit, (GLuint)state->game.textures[unit]);
            if (state->game.samplers[unit]) {
                GL(BindSampler)(unit, (GLuint)state->game.samplers[unit]);
            }
        }
    }
    GL(ActiveTexture)((GLenum)state->game.active_unit);
}

/* ---- Drawing ---- */

/* Where each draw buffer has state of its own, queries give the first's, so only that is touched. */
static void set_capability(vsp_gl_device *device, GLenum name, bool on) {
    if (name == GL_BLEND && vsp_gl_has(device, VSP_GL_INDEXED_SWITCHES)) {
        (on ? GL(Enablei) : GL(Disablei))(name, 0);
    } else {
        (on ? GL(Enable) : GL(Disable))(name);
    }
}

static void set_color_mask(vsp_gl_device *device, const GLboolean *mask) {
    if (vsp_gl_has(device, VSP_GL_INDEXED_SWITCHES)) {
        GL(ColorMaski)(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        GL(ColorMask)(mask[0], mask[1], mask[2], mask[3]);
    }
}

/* An advanced equation, such as GL_MULTIPLY_KHR, can be set only for colour and alpha at once. */
static void set_blend(vsp_gl_device *device, const GLint *blend) {
    bool is_one_equation = blend[4] == blend[5];
    if (vsp_gl_has(device, VSP_GL_INDEXED_BLEND)) {
        GL_LATER(BlendFuncSeparatei)(0, blend[0], blend[1], blend[2], blend[3]);
        if (is_one_equation) {
            GL_LATER(BlendEquationi)(0, blend[4]);
        } else {
            GL_LATER(BlendEquationSeparatei)(0, blend[4], blend[5]);
        }
        return;
    }
    GL(BlendFuncSeparate)(blend[0], blend[1], blend[2], blend[3]);
    if (is_one_equation) {
        GL(BlendEquation)(blend[4]);
    } else {
        GL(BlendEquationSeparate)(blend[4], blend[5]);
    }
}

/* A game that sets its own state, and flushes as it would draw, has left what is rarely set as it wants it.
 */
static bool trusts_game(const vsp_gl_device *device) {
    return device->state.drawing == VSP_GL_AS_THE_GAME && !saves(device);
}

static bool is_left_to_game(const vsp_gl_device *device, GLenum name) {
    if (trusts_game(device)) {
        return name != GL_BLEND && name != GL_CULL_FACE;
    }
    return device->state.drawing == VSP_GL_AS_THE_GAME &&
           (name == GL_SCISSOR_TEST || name == GL_STENCIL_TEST || name == GL_DEPTH_TEST);
}

static bool wants_capability(const vsp_gl_device *device, GLenum name) {
    return name == GL_BLEND || (name == GL_FRAMEBUFFER_SRGB && device->options.target == VSP_TARGET_SRGB8);
}

static void set_capabilities(vsp_gl_device *device) {
    for (int i = 0; i < VSP_COUNT_OF(capabilities); i++) {
        GLenum name = capabilities[i].name;
        bool wanted = wants_capability(device, name);
        if (vsp_gl_has(device, capabilities[i].needs) && !is_left_to_game(device, name) &&
            (!saves(device) || (bool)GL(IsEnabled)(name) != wanted)) {
            device->state.game.switched |= 1U << i;
            set_capability(device, name, wanted);
        }
    }
}

static void save_attributes(vsp_gl_device *device) {
    for (GLuint i = 0; i < (GLuint)device->attribute_count; i++) {
        vsp_gl_saved_attribute *saved = &device->state.game.attributes[i];
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &saved->enabled);
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_SIZE, &saved->size);
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_TYPE, &saved->type);
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &saved->normalized);
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &saved->stride);
        GL(GetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &saved->buffer);
        GL(GetVertexAttribPointerv)(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &saved->pointer);
    }
}

static void restore_attributes(vsp_gl_device *device) {
    for (GLuint i = 0; i < (GLuint)device->attribute_count; i++) {
        const vsp_gl_saved_attribute *saved = &device->state.game.attributes[i];
        GL(BindBuffer)(GL_ARRAY_BUFFER, (GLuint)saved->buffer);
        GL(VertexAttribPointer)
        (i, saved->size, saved->type, saved->normalized, saved->stride, saved->pointer);
        (saved->enabled ? GL(EnableVertexAttribArray) : GL(DisableVertexAttribArray))(i);
    }
}

static void save_drawing(vsp_gl_device *device) {
    vsp_gl_state *state = &device->state;
    GL(GetIntegerv)(GL_CURRENT_PROGRAM, &state->game.program);
    GL(GetIntegerv)(GL_ARRAY_BUFFER_BINDING, &state->game.array_buffer);
    GL(GetBooleanv)(GL_COLOR_WRITEMASK, state->game.color_mask);
    if (vsp_gl_has(device, VSP_GL_VERTEX_ARRAYS)) {
        GL(GetIntegerv)(GL_VERTEX_ARRAY_BINDING, &state->game.vertex_array);
    } else {
        save_attributes(device);
    }
    if (vsp_gl_has(device, VSP_GL_DESKTOP)) {
        GL(GetIntegerv)(GL_POLYGON_MODE, state->game.polygon_modes);
    }
    for (int i = 0; i < VSP_COUNT_OF(blend_queries); i++) {
        GL(GetIntegerv)(blend_queries[i], &state->game.blend[i]);
    }
}

void vsp_gl_begin_drawing(vsp_gl_device *device, vsp_gl_drawing drawing) {
    static const GLboolean all_channels[] = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
    if (device->state.drawing) {
        return;
    }
    device->state.drawing = drawing;
    if (saves(device)) {
        save_drawing(device);
    }
    set_capabilities(device);
    if (trusts_game(device)) {
        return;
    }
    set_color_mask(device, all_channels);
    if (vsp_gl_has(device, VSP_GL_DESKTOP)) {
        GL(PolygonMode)(GL_FRONT_AND_BACK, GL_FILL);
    }
    GLint origin = GL_LOWER_LEFT;
    if (vsp_gl_has(device, VSP_GL_CLIP_CONTROL)) {
        GL(GetIntegerv)(CLIP_ORIGIN, &origin);
    }
    device->up = origin == GL_UPPER_LEFT ? -1.0F : 1.0F;
}

void vsp_gl_use_blend(vsp_gl_device *device, vsp_blend blend) {
    if (our_blends[blend] != device->state.blend) {
        device->state.blend = our_blends[blend];
        set_blend(device, our_blends[blend]);
    }
}

void vsp_gl_use_program(vsp_gl_device *device, GLuint program) {
    if (program != device->state.program) {
        device->state.program = program;
        GL(UseProgram)(program);
    }
}

static void bind_buffer(vsp_gl_device *device, GLuint buffer) {
    if (buffer != device->state.array_buffer) {
        device->state.array_buffer = buffer;
        GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
    }
}

static void point_attributes(vsp_gl_device *device, int first, int end) {
    const size_t vector_bytes = 4 * sizeof(float);
    bind_buffer(device, device->record_buffer);
    for (int i = first; i < end; i++) {
        const void *offset = (const void *)(i * vector_bytes); /* NOLINT(performance-no-int-to-ptr) */
        GL(VertexAttribPointer)(i, 4, GL_FLOAT, GL_FALSE, sizeof(vsp_record), offset);
        GL(EnableVertexAttribArray)(i);
    }
}

static void bind_records(vsp_gl_device *device, int attributes) {
    if (!vsp_gl_has(device, VSP_GL_VERTEX_ARRAYS)) {
        point_attributes(device, device->state.bound_attributes, attributes);
    } else if (device->state.bound_attributes == 0) {
        GL(BindVertexArray)(device->record_array);
    }
    device->state.bound_attributes = VSP_MAX(device->state.bound_attributes, attributes);
}

void vsp_gl_create_records(vsp_gl_device *device) {
    GL(GenBuffers)(1, &device->record_buffer);
    if (vsp_gl_has(device, VSP_GL_VERTEX_ARRAYS)) {
        GL(GenVertexArrays)(1, &device->record_array);
        bind_records(device, device->attribute_count);
        point_attributes(device, 0, device->attribute_count);
    }
    for (int i = 0; device->abilities.has_instancing && i < device->attribute_count; i++) {
        GL(VertexAttribDivisor)(i, 1);
    }
}

void vsp_gl_use_records(vsp_gl_device *device, const vsp_record *records, int32_t count, bool with_masks) {
    bind_records(device, with_masks ? device->attribute_count
                                    : (int)(offsetof(vsp_record, masks) / sizeof(float[4])));
    bind_buffer(device, device->record_buffer);
    GL(BufferData)(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof *records), records, GL_STREAM_DRAW);
}

static void restore_drawing(vsp_gl_device *device) {
    const vsp_gl_state *state = &device->state;
    for (int i = 0; i < VSP_COUNT_OF(capabilities); i++) {
        if (state->game.switched & 1U << i) {
            set_capability(device, capabilities[i].name, !wants_capability(device, capabilities[i].name));
        }
    }
    set_color_mask(device, state->game.color_mask);
    if (state->blend) {
        set_blend(device, state->game.blend);
    }
    if (vsp_gl_has(device, VSP_GL_COMPATIBILITY)) {
        GL(PolygonMode)(GL_FRONT, state->game.polygon_modes[0]);
        GL(PolygonMode)(GL_BACK, state->game.polygon_modes[1]);
    } else if (vsp_gl_has(device, VSP_GL_DESKTOP)) {
        GL(PolygonMode)(GL_FRONT_AND_BACK, state->game.polygon_modes[0]);
    }
    if (!vsp_gl_has(device, VSP_GL_VERTEX_ARRAYS)) {
        restore_attributes(device);
    }
    GL(BindBuffer)(GL_ARRAY_BUFFER, (GLuint)state->game.array_buffer);
    /* A program that the game deleted while using it went when ours took its place. */
    GLuint program = (GLuint)state->game.program;
    bool is_alive = program && GL(IsProgram)(program);
    GL(UseProgram)(is_alive ? program : 0);
}

/* ---- Targets ---- */

/* Where the read framebuffer has a binding of its own, it is never touched. */
static GLenum draw_binding(const vsp_gl_device *device) {
    return vsp_gl_has(device, VSP_GL_DRAW_FRAMEBUFFER) ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
}

static void attach(vsp_gl_device *device, GLuint texture) {
    if (texture != device->state.attached_texture) {
        device->state.attached_texture = texture;
        GL(FramebufferTexture2D)(draw_binding(device), GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }
}

void vsp_gl_target_framebuffer(vsp_gl_device *device, GLuint framebuffer) {
    vsp_gl_state *state = &device->state;
    if (!state->targeting) {
        state->targeting = true;
        save(device, GL_DRAW_FRAMEBUFFER_BINDING, &state->game.framebuffer);
        save(device, GL_VIEWPORT, state->game.viewport);
    }
    /* Left attached, a texture would outlive its deletion. */
    attach(device, 0);
    GL(BindFramebuffer)(draw_binding(device), framebuffer);
}

void vsp_gl_target_texture(vsp_gl_device *device, GLuint texture) {
    if (!device->state.attached_texture) {
        vsp_gl_target_framebuffer(device, device->framebuffer);
    }
    attach(device, texture);
}

bool vsp_gl_target_is_complete(vsp_gl_device *device) {
    return GL(CheckFramebufferStatus)(draw_binding(device)) == GL_FRAMEBUFFER_COMPLETE;
}

/* ---- The end of a call ---- */

static void restore_saved(vsp_gl_device *device) {
    const vsp_gl_state *state = &device->state;
    if (state->uploading) {
        set_upload(device, state->game.unpack_buffer, state->game.pixel_store, state->game.pixel_transfer);
    }
    if (state->units) {
        restore_textures(device);
    }
    if (state->drawing) {
        restore_drawing(device);
    }
    if (state->targeting) {
        const GLint *viewport = state->game.viewport;
        GL(Viewport)(viewport[0], viewport[1], viewport[2], viewport[3]);
    }
}

void vsp_gl_restore_state(vsp_gl_device *device) {
    const vsp_gl_state *state = &device->state;
    /* Even with nothing saved, the renderer's own objects are unbound, so that the game cannot alter them. */
    if (state->targeting) {
        vsp_gl_target_framebuffer(device, (GLuint)state->game.framebuffer);
    }
    if (state->bound_attributes && vsp_gl_has(device, VSP_GL_VERTEX_ARRAYS)) {
        GL(BindVertexArray)((GLuint)state->game.vertex_array);
    }
    if (saves(device)) {
        restore_saved(device);
    } else if (state->uploading) {
        vsp_gl_begin_upload(device, 0);
    }
    device->state = (vsp_gl_state){0};
}
