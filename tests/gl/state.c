/* The renderer as a guest: whatever the game left set, the pixels are right and the state comes back. */
#include "gl/stage.h"

/* The kinds of context that have a piece of state. */
enum {
    CORE = 1 << HEADLESS_GL_CORE,
    COMPATIBILITY = 1 << HEADLESS_GL_COMPATIBILITY,
    ES3 = 1 << HEADLESS_GL_GLES3,
    ES2_EXTENDED = 1 << HEADLESS_GL_GLES2,
    ES2_BARE = 2 * ES2_EXTENDED,
    DESKTOP = CORE | COMPATIBILITY,
    VERSION_3 = DESKTOP | ES3,
    EXTENDED = VERSION_3 | ES2_EXTENDED,
    ALL = EXTENDED | ES2_BARE,

    UNITS = 8,
    CLIP_ORIGIN = 0x935C,
    CLIP_NEGATIVE_ONE_TO_ONE = 0x935E
};

typedef struct piece {
    const char *name;
    GLenum query;
    int contexts;
    void (*dirty)(GLenum query);
} piece;

static bool applies(int contexts) {
    return contexts & (spy.is_bare ? ES2_BARE : 1 << stage.api);
}

/* For functions that the program's glad does not have in this context. */
static GLADapiproc function_named(const char *name) {
    void *address = headless_gl_load(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static GLuint new_name(void (*generate)(GLsizei, GLuint *)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

static void flip(GLenum capability) {
    (glIsEnabled(capability) ? glDisable : glEnable)(capability);
}

static void dirty_tests(GLenum capability) {
    glScissor(1, 1, 2, 2);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    if (applies(DESKTOP)) {
        glLogicOp(GL_INVERT);
    }
    if (applies(COMPATIBILITY)) {
        glAlphaFunc(GL_NEVER, 0);
    }
    flip(capability);
}

static void dirty_pixel_store(GLenum name) {
    glPixelStorei(name, 8);
}

static void dirty_pixel_transfer(GLenum name) {
    glPixelTransferf(name, name == GL_RED_SCALE ? 0 : 1);
}

static void dirty_buffer(GLenum query) {
    GLenum target = query == GL_ARRAY_BUFFER_BINDING ? GL_ARRAY_BUFFER : GL_PIXEL_UNPACK_BUFFER;
    glBindBuffer(target, new_name(glGenBuffers));
    glBufferData(target, 64, NULL, GL_STATIC_DRAW);
}

static void dirty_attributes(GLenum query) {
    (void)query;
    if (applies(EXTENDED)) {
        bool is_extension = applies(ES2_EXTENDED);
        GLuint array =
            new_name(is_extension ? (PFNGLGENVERTEXARRAYSPROC)function_named("glGenVertexArraysOES")
                                  : glGenVertexArrays);
        (is_extension ? (PFNGLBINDVERTEXARRAYPROC)function_named("glBindVertexArrayOES")
                      : glBindVertexArray)(array);
    }
    for (GLuint i = 0; i < UNITS; i++) {
        dirty_buffer(GL_ARRAY_BUFFER_BINDING);
        glVertexAttribPointer(i, 2, GL_SHORT, GL_TRUE, 12, NULL);
        (i % 2 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
        if (applies(VERSION_3)) {
            glVertexAttribDivisor(i, 1);
        }
    }
}

static void dirty_units(GLenum query) {
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (query == GL_SAMPLER_BINDING) {
            glBindSampler(unit,
                          new_name(glGenSamplers)); /* It asks for mipmaps, which makes a texture black. */
        } else {
            glBindTexture(GL_TEXTURE_2D, new_name(glGenTextures));
        }
    }
    glActiveTexture(GL_TEXTURE5);
}

static void dirty_program(GLenum query) {
    (void)query;
    const char *version = applies(DESKTOP) ? "#version 330 core\n" : "#version 100\n";
    const char *bodies[] = {"void main() { gl_Position = vec4(0.0); }", "void main() {}"};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){version, bodies[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void dirty_other(GLenum query) {
    if (query == GL_COLOR_WRITEMASK) {
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    } else if (query == GL_POLYGON_MODE) {
        glPolygonMode(applies(CORE) ? GL_FRONT_AND_BACK : GL_FRONT, GL_LINE);
    } else if (query == GL_READ_FRAMEBUFFER_BINDING) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, new_name(glGenFramebuffers));
    } else if (query == CLIP_ORIGIN) {
        ((void (*)(GLenum, GLenum))function_named("glClipControl"))(GL_UPPER_LEFT, CLIP_NEGATIVE_ONE_TO_ONE);
    }
}

#define PIECE(query, contexts, dirty)                                                                        \
    { #query, query, contexts, dirty }
static const piece pieces[] = {
    PIECE(GL_UNPACK_ALIGNMENT, ALL, dirty_pixel_store),
    PIECE(GL_UNPACK_ROW_LENGTH, EXTENDED, dirty_pixel_store),
    PIECE(GL_UNPACK_SKIP_ROWS, EXTENDED, dirty_pixel_store),
    PIECE(GL_UNPACK_SKIP_PIXELS, EXTENDED, dirty_pixel_store),
    PIECE(GL_PIXEL_UNPACK_BUFFER_BINDING, EXTENDED, dirty_buffer),
    PIECE(GL_RED_SCALE, COMPATIBILITY, dirty_pixel_transfer),
    PIECE(GL_GREEN_BIAS, COMPATIBILITY, dirty_pixel_transfer),
    PIECE(GL_RED_BIAS, COMPATIBILITY, dirty_pixel_transfer),
    PIECE(GL_MAP_COLOR, COMPATIBILITY, dirty_pixel_transfer),
    PIECE(GL_ACTIVE_TEXTURE, ALL, dirty_units),
    PIECE(GL_SAMPLER_BINDING, VERSION_3, dirty_units),
    PIECE(GL_CURRENT_PROGRAM, ALL, dirty_program),
    PIECE(GL_ARRAY_BUFFER_BINDING, ALL, dirty_attributes),
    PIECE(GL_READ_FRAMEBUFFER_BINDING, VERSION_3, dirty_other),
    PIECE(GL_COLOR_WRITEMASK, ALL, dirty_other),
    PIECE(GL_POLYGON_MODE, DESKTOP, dirty_other),
    PIECE(CLIP_ORIGIN, DESKTOP, dirty_other),
    PIECE(GL_BLEND, ALL, dirty_tests),
    PIECE(GL_CULL_FACE, ALL, dirty_tests),
    PIECE(GL_DEPTH_TEST, ALL, dirty_tests),
    PIECE(GL_STENCIL_TEST, ALL, dirty_tests),
    PIECE(GL_SCISSOR_TEST, ALL, dirty_tests),
    PIECE(GL_DITHER, ALL, flip),
    PIECE(GL_SAMPLE_ALPHA_TO_COVERAGE, ALL, flip),
    PIECE(GL_SAMPLE_COVERAGE, ALL, flip),
    PIECE(GL_RASTERIZER_DISCARD, VERSION_3, flip),
    PIECE(GL_FRAMEBUFFER_SRGB, DESKTOP, flip),
    PIECE(GL_COLOR_LOGIC_OP, DESKTOP, dirty_tests),
    PIECE(GL_POLYGON_SMOOTH, DESKTOP, flip),
    PIECE(GL_CLIP_DISTANCE0, DESKTOP, flip),
    PIECE(GL_ALPHA_TEST, COMPATIBILITY, dirty_tests),
    PIECE(GL_POLYGON_STIPPLE, COMPATIBILITY, dirty_tests),
    /* These are dirtied along with others, or by the stage itself. */
    PIECE(GL_VERTEX_ARRAY_BINDING, EXTENDED, NULL),
    PIECE(GL_DRAW_FRAMEBUFFER_BINDING, ALL, NULL),
    PIECE(GL_VIEWPORT, ALL, NULL),
    PIECE(GL_BLEND_SRC_RGB, ALL, NULL),
    PIECE(GL_BLEND_DST_RGB, ALL, NULL),
    PIECE(GL_BLEND_SRC_ALPHA, ALL, NULL),
    PIECE(GL_BLEND_DST_ALPHA, ALL, NULL),
    PIECE(GL_BLEND_EQUATION_RGB, ALL, NULL),
    PIECE(GL_BLEND_EQUATION_ALPHA, ALL, NULL),
};

typedef struct snapshot {
    GLint pieces[COUNT_OF(pieces)][4];
    GLint units[UNITS][8];
} snapshot;

static snapshot take_snapshot(void) {
    static const GLenum attribute_queries[] = {
        GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,    GL_VERTEX_ATTRIB_ARRAY_NORMALIZED,
        GL_VERTEX_ATTRIB_ARRAY_STRIDE,  GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING};
    snapshot now = {0};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        if (applies(pieces[i].contexts)) {
            glGetIntegerv(pieces[i].query, now.pieces[i]);
        }
    }
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &now.units[unit][0]);
        if (applies(VERSION_3)) {
            glGetIntegerv(GL_SAMPLER_BINDING, &now.units[unit][1]);
        }
        for (int i = 0; i < COUNT_OF(attribute_queries); i++) {
            glGetVertexAttribiv(unit, attribute_queries[i], &now.units[unit][2 + i]);
        }
    }
    glActiveTexture(active);
    return now;
}

static void assert_state_is(const snapshot *before) {
    snapshot now = take_snapshot();
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        if (memcmp(now.pieces[i], before->pieces[i], sizeof now.pieces[i]) != 0) {
            fail_msg("%s changed from %d to %d", pieces[i].name, before->pieces[i][0], now.pieces[i][0]);
        }
    }
    assert_memory_equal(now.units, before->units, sizeof now.units);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* Pixel transfer and the read framebuffer's binding apply to reading too. */
static void read_screen_untouched(image *screen) {
    GLint read_framebuffer = 0;
    const GLenum transfers[] = {GL_RED_SCALE, GL_RED_BIAS, GL_GREEN_BIAS, GL_MAP_COLOR};
    GLfloat values[COUNT_OF(transfers)] = {0};
    for (int i = 0; applies(COMPATIBILITY) && i < COUNT_OF(transfers); i++) {
        glGetFloatv(transfers[i], &values[i]);
        glPixelTransferf(transfers[i], i == 0);
    }
    if (applies(VERSION_3)) {
        glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read_framebuffer);
    }
    stage_read_screen(screen);
    if (applies(VERSION_3)) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);
    }
    for (int i = 0; applies(COMPATIBILITY) && i < COUNT_OF(transfers); i++) {
        glPixelTransferf(transfers[i], values[i]);
    }
}

/* A flush is under the game's three tests, which hide everything when they are dirty. */
static void flush_past_tests(void) {
    const GLenum tests[] = {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST};
    GLboolean were_on[COUNT_OF(tests)];
    for (int i = 0; i < COUNT_OF(tests); i++) {
        were_on[i] = glIsEnabled(tests[i]);
        glDisable(tests[i]);
    }
    assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    for (int i = 0; i < COUNT_OF(tests); i++) {
        (were_on[i] ? glEnable : glDisable)(tests[i]);
    }
}

/* Makes new textures, uploads, composites and draws, and checks after each call that the state came back. */
static void use_renderer(vsp_player *player, bool restores, image *screen) {
    snapshot before = take_snapshot();
    for (int call = 0; call < 4; call++) {
        if (call == 0) {
            vsp_player_set_hidden(player, true);
            vsp_gl_purge(stage.gl);
            vsp_player_set_hidden(player, false);
        } else if (call == 1) {
            stage_step(1);
        } else if (call == 2) {
            stage_draw(player, CORNER_AT(.x = 3, .y = 5, .scale_x = 1.5F));
            flush_past_tests();
        } else {
            assert_done(
                vsp_gl_render_to(stage.gl, player, stage.screen, (vsp_rect){60, 2, 61, 47}, &stage.error));
        }
        if (restores) {
            assert_state_is(&before);
        } else {
            glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
            glViewport(0, 0, SCREEN_SIDE, SCREEN_SIDE);
        }
    }
    read_screen_untouched(screen);
}

/* A clear that the dirty state does not affect: it is turned off round it, and then on again. */
static void clean_screen(void) {
    GLboolean mask[4];
    const GLenum capabilities[] = {GL_SCISSOR_TEST,
                                   applies(VERSION_3) ? GL_RASTERIZER_DISCARD : GL_SCISSOR_TEST};
    const GLboolean were_on[] = {glIsEnabled(capabilities[0]), glIsEnabled(capabilities[1])};
    glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(capabilities[0]);
    glDisable(capabilities[1]);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    for (int i = 0; i < COUNT_OF(capabilities); i++) {
        (were_on[i] ? glEnable : glDisable)(capabilities[i]);
    }
}

/* Each piece is dirtied in turn, and stays so: the last round meets them all at once. */
static void check_each_piece(vsp_gl_target target) {
    image expected;
    vsp_player *player =
        stage_show(TEST_CLIP(.width = 61, .height = 47, .frame_count = 1, .paint = paint_disc));
    stage_add_depth_and_stencil();
    if (applies(COMPATIBILITY)) {
        glPolygonStipple((const GLubyte[128]){0}); /* Before an unpack buffer is bound. */
    }
    stage_start(&VSP_GL_OPTIONS(.target = target));
    use_renderer(player, true, &expected);
    assert_int_equal(pixel_at(&expected, 40, 28)[3], 255);
    assert_int_equal(pixel_at(&expected, 84, 102)[3], 255);
    for (int i = 0; i < COUNT_OF(pieces) && pieces[i].dirty; i++) {
        if (applies(pieces[i].contexts)) {
            image screen;
            clean_screen();
            pieces[i].dirty(pieces[i].query);
            use_renderer(player, true, &screen);
            assert_alike(&screen, &expected, 1);
        }
    }

    image screen;
    snapshot before = take_snapshot();
    stage_start(&VSP_GL_OPTIONS(.target = target));
    assert_state_is(&before);
    clean_screen();
    stage_start(&VSP_GL_OPTIONS(.target = target, .skip_state_restore = true));
    spy.program_queries = 0;
    use_renderer(player, false, &screen);
    assert_alike(&screen, &expected, 1);
    assert_int_equal(spy.program_queries, 0);
}

static void with_targets_no_state_matters_and_all_comes_back(void **state) {
    (void)state;
    check_each_piece(VSP_GL_TARGET_RGBA8);
}

static void from_planes_no_state_matters_and_all_comes_back(void **state) {
    (void)state;
    check_each_piece(VSP_GL_TARGET_NONE);
}

static void state_is_saved_once_for_all_players(void **state) {
    (void)state;
    vsp_clip *clip =
        stage_open_clip(TEST_CLIP(.frame_count = 10), &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER));
    for (int frame = 0; frame < 6; frame++) {
        stage_loop(clip, frame);
    }
    stage_start(NULL);
    spy.program_queries = 0;
    stage_step(1);
    assert_int_equal(stage_stats().composites, 6);
    assert_int_equal(spy.program_queries, 1);
}

static void the_games_pending_error_is_left_for_it(void **state) {
    (void)state;
    glEnable(GL_TRIANGLES);
    stage_show(TEST_CLIP(.frame_count = 1));
    stage_start(NULL);
    stage_update();
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

static void what_is_deleted_while_bound_is_not_bound_again(void **state) {
    (void)state;
    vsp_player *player = stage_show_flat(400, 400, (const uint8_t[]){90, 128, 128, 255});
    stage_start(NULL);
    stage_update();
    glBindTexture(GL_TEXTURE_2D, vsp_gl_get_sprite(stage.gl, player)->texture);
    GLint program = 0;
    dirty_program(GL_CURRENT_PROGRAM);
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glDeleteProgram(program);

    stage_show(TEST_CLIP(.frame_count = 1));
    vsp_player_destroy(player);
    stage_update();
    GLint texture = -1;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    assert_int_equal(texture, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void draw_grey_square(void) {
    image screen;
    vsp_player *player = stage_show_flat(8, 8, (const uint8_t[]){100, 128, 128, 255});
    stage_start(NULL);
    stage_update();
    stage_draw(player, CORNER_AT(.x = 0));
    stage_flush(&screen);
    assert_pixel(&screen, 4, 4, RGBA(100, 100, 100, 255), 1);
}

static void a_second_draw_buffer_keeps_its_blending(void **state) {
    (void)state;
    if (!applies(VERSION_3)) {
        return;
    }
    ((void(GLAD_API_PTR *)(GLuint, GLenum, GLenum))function_named("glBlendFunci"))(1, GL_DST_COLOR,
                                                                                   GL_SRC_COLOR);
    ((void(GLAD_API_PTR *)(GLuint, GLenum))function_named("glBlendEquationi"))(1, GL_MAX);
    ((PFNGLENABLEIPROC)function_named("glEnablei"))(GL_BLEND, 1);
    ((PFNGLCOLORMASKIPROC)function_named("glColorMaski"))(1, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_grey_square();
    const GLint expected[][2] = {{GL_BLEND_SRC_RGB, GL_DST_COLOR},
                                 {GL_BLEND_DST_ALPHA, GL_SRC_COLOR},
                                 {GL_BLEND_EQUATION_RGB, GL_MAX},
                                 {GL_COLOR_WRITEMASK, GL_FALSE}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(expected[i][0], 1, values);
        assert_int_equal(values[0], expected[i][1]);
    }
    assert_true(((PFNGLISENABLEDIPROC)function_named("glIsEnabledi"))(GL_BLEND, 1));
}

static void an_advanced_blend_equation_comes_back(void **state) {
    (void)state;
    const GLenum multiply = 0x9294; /* GL_MULTIPLY_KHR */
    glBlendEquation(multiply);
    if (glGetError() != GL_NO_ERROR) {
        skip();
    }
    draw_grey_square();
    GLint equation = 0;
    glGetIntegerv(GL_BLEND_EQUATION_RGB, &equation);
    assert_int_equal(equation, multiply);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(with_targets_no_state_matters_and_all_comes_back),
        STAGE_TEST(from_planes_no_state_matters_and_all_comes_back),
        STAGE_TEST(state_is_saved_once_for_all_players),
        STAGE_TEST(the_games_pending_error_is_left_for_it),
        STAGE_TEST(what_is_deleted_while_bound_is_not_bound_again),
        STAGE_TEST(a_second_draw_buffer_keeps_its_blending),
        STAGE_TEST(an_advanced_blend_equation_comes_back),
    };
    return STAGE_RUN(tests, argc, argv);
}
