#include "gl/stage.h"

#include <math.h>

test_stage stage;
const vsp_gl_target both_targets[2] = {VSP_GL_TARGET_RGBA8, VSP_GL_TARGET_NONE};

const test_tag light_tags[] = {
    {"VSPRITE_VERSION", "1.1"}, {"VSPRITE_ALPHA_MODE", "premultiplied"}, {"VSPRITE_LIGHT", "0"}, {0}};

static bool is_bare;

static void *allocate(void *user, size_t size_bytes) {
    (void)user;
    if (++stage.allocations == stage.failing_allocation) {
        return NULL;
    }
    stage.allocated_bytes += (int64_t)size_bytes;
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    stage.allocated_bytes -= (int64_t)size_bytes;
    free(memory);
}

void stage_choose_context(int argc, char **argv) {
    static const char *const names[] = {"core", "compatibility", "gles3", "gles2"};
    const char *name = argc > 1 ? argv[1] : names[0];
    is_bare = strcmp(name, "bare-gles2") == 0;
    stage.api = HEADLESS_GL_CORE;
    while (stage.api < HEADLESS_GL_GLES2 && strcmp(name, names[stage.api]) != 0) {
        stage.api++;
    }
    test_require(is_bare || strcmp(name, names[stage.api]) == 0, "no such kind of context");
}

void stage_replace_context(void) {
    headless_gl_destroy(stage.context);
    assert_done(stage.context = headless_gl_create(stage.api, &stage.error));
    glGenTextures(1, &stage.screen_texture);
    glBindTexture(GL_TEXTURE_2D, stage.screen_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SCREEN_SIDE, SCREEN_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &stage.screen);
    glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, stage.screen_texture, 0);
    stage_clear(0, 0);
    spy.textures_made = spy.textures_deleted = 0;
}

void stage_add_depth_and_stencil(void) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, SCREEN_SIDE, SCREEN_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, buffer);
}

int stage_open(void **state) {
    (void)state;
    stage = (test_stage){.api = stage.api};
    spy = (gl_spy){.is_bare = is_bare};
    stage_replace_context();
    vsp_engine_options options =
        VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .allocator = &(vsp_allocator){allocate, release, NULL});
    assert_done(stage.engine = vsp_engine_create(&options, &stage.error));
    vsp_engine_set_exact(stage.engine, true);
    return 0;
}

int stage_close(void **state) {
    (void)state;
    vsp_gl_destroy(stage.gl);
    vsp_engine_destroy(stage.engine);
    GLenum error = glGetError();
    headless_gl_destroy(stage.context);
    assert_int_equal(error, GL_NO_ERROR);
    assert_int_equal(spy.error_queries, 0);
    assert_int_equal(spy.textures_deleted, spy.textures_made);
    assert_int_equal(stage.allocated_bytes, 0);
    return 0;
}

void stage_start(const vsp_gl_options *options) {
    vsp_gl_destroy(stage.gl);
    assert_done(stage.gl = vsp_gl_create(stage.engine, spy_load, options, &stage.error));
}

vsp_clip *stage_open_clip(test_clip *built, const vsp_clip_options *options) {
    vsp_clip *clip =
        vsp_clip_open_memory(stage.engine, built->file.data, built->file.size, options, &stage.error);
    test_clip_free(built);
    assert_done(clip);
    return clip;
}

vsp_player *stage_show(test_clip *built) {
    vsp_player *player = vsp_player_create(stage_open_clip(built, NULL), NULL, &stage.error);
    assert_done(player && vsp_player_wait(player, VSP_FOREVER, &stage.error));
    return player;
}

vsp_player *stage_show_flat(int width, int height, const uint8_t planes[4]) {
    return stage_show(TEST_CLIP(.width = width, .height = height, .frame_count = 1, .lossless = true,
                                .full_range = true, .paint = test_paint_flat, .user = (void *)planes));
}

vsp_player *stage_loop(vsp_clip *clip, int frame) {
    vsp_player *player = vsp_player_create(clip, NULL, &stage.error);
    assert_done(player && vsp_player_play(player, NULL, &VSP_PLAY(.loops = VSP_FOREVER), &stage.error));
    vsp_player_seek(player, frame);
    return player;
}

void stage_update(void) {
    assert_done(vsp_gl_update(stage.gl, &stage.error));
}

void stage_step(int count) {
    for (int i = 0; i < count; i++) {
        vsp_engine_update(stage.engine, FRAME_NS);
        stage_update();
    }
}

vsp_gl_stats stage_stats(void) {
    vsp_gl_stats stats = {.size = sizeof stats};
    vsp_gl_get_stats(stage.gl, &stats);
    return stats;
}

void stage_draw(const vsp_player *player, const vsp_gl_placement *placement) {
    assert_done(vsp_gl_draw(stage.gl, player, placement, &stage.error));
}

void stage_clear(float level, float alpha) {
    glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
    glViewport(0, 0, SCREEN_SIDE, SCREEN_SIDE);
    glClearColor(level, level, level, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

void stage_read_screen(image *result) {
    result->width = result->height = SCREEN_SIDE;
    glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
    for (int y = 0; y < SCREEN_SIDE; y++) {
        glReadPixels(0, SCREEN_SIDE - 1 - y, SCREEN_SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &result->pixels[4 * SCREEN_SIDE * y]);
    }
}

void stage_flush(image *result) {
    assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    stage_read_screen(result);
}

static void size_as_canvas(const vsp_player *player, image *result) {
    const vsp_clip_info *info = vsp_clip_get_info(vsp_player_get_view(player)->frame->clip);
    assert_true(info->width * info->height <= SCREEN_SIDE * SCREEN_SIDE);
    result->width = info->width;
    result->height = info->height;
}

void read_target(const vsp_player *player, image *result) {
    size_as_canvas(player, result);
    assert_done(headless_gl_read_canvas(stage.context, stage.gl, player, result->pixels, &stage.error));
}

void read_rendered(const vsp_player *player, image *result) {
    size_as_canvas(player, result);
    stage_clear(1, 1);
    assert_done(vsp_gl_render_to(stage.gl, player, stage.screen,
                                 (vsp_rect){0, 0, result->width, result->height}, &stage.error));
    glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
    glReadPixels(0, 0, result->width, result->height, GL_RGBA, GL_UNSIGNED_BYTE, result->pixels);
}

void read_cpu(const vsp_player *player, image *result) {
    size_as_canvas(player, result);
    assert_done(vsp_player_composite(player, result->pixels, result->width, result->height,
                                     (size_t)result->width * 4, NULL, &stage.error));
}

void stage_remember_frames(const test_clip *built, image *frames, int count) {
    vsp_clip *twin = vsp_clip_open_memory(stage.engine, built->file.data, built->file.size, NULL, NULL);
    vsp_player *reader = stage_loop(twin, 0);
    for (int i = 0; i < count; i++) {
        vsp_engine_update(stage.engine, FRAME_NS);
        read_cpu(reader, &frames[vsp_player_get_view(reader)->frame->index]);
    }
    vsp_player_destroy(reader);
    vsp_clip_release(twin);
}

void assert_pixel(const image *picture, int x, int y, const int expected[4], int tolerance) {
    const uint8_t *got = pixel_at(picture, x, y);
    for (int channel = 0; channel < 4; channel++) {
        if (abs(got[channel] - expected[channel]) > tolerance) {
            fail_msg("pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d)", x, y, got[0], got[1], got[2],
                     got[3], expected[0], expected[1], expected[2], expected[3]);
        }
    }
}

void assert_alike(const image *got, const image *expected, int tolerance) {
    assert_int_equal(got->width, expected->width);
    for (int y = 0; y < expected->height; y++) {
        for (int x = 0; x < expected->width; x++) {
            const uint8_t *pixel = pixel_at(expected, x, y);
            assert_pixel(got, x, y, RGBA(pixel[0], pixel[1], pixel[2], pixel[3]), tolerance);
        }
    }
}

void assert_shows_its_frame(const vsp_player *player) {
    image got;
    image expected;
    (vsp_gl_get_sprite(stage.gl, player) ? read_target : read_rendered)(player, &got);
    read_cpu(player, &expected);
    assert_alike(&got, &expected, 3);
}

void paint_disc(const test_picture *picture, int frame, void *user) {
    (void)user;
    double radius = fmin(picture->width, picture->height) * (0.3 + 0.02 * (frame % 10));
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            double depth = radius - hypot(x - picture->width * 0.4 - frame % 10, y - picture->height * 0.5);
            uint8_t alpha = (uint8_t)fmax(0, fmin(255, depth * 90));
            picture->planes[VSP_PLANE_A][y * picture->width + x] = alpha;
            picture->planes[VSP_PLANE_Y][y * picture->width + x] =
                alpha ? 110 + (x + y + 5 * frame) % 70 : 16;
        }
    }
    for (int y = 0; y < picture->chroma_height; y++) {
        for (int x = 0; x < picture->chroma_width; x++) {
            picture->planes[VSP_PLANE_CB][y * picture->chroma_width + x] =
                100 + 56 * x / picture->chroma_width;
            picture->planes[VSP_PLANE_CR][y * picture->chroma_width + x] =
                156 - 56 * y / picture->chroma_height;
        }
    }
}
