/* The batch among the game's own draws: its camera, its tests, its multisampling and its clicks. */
#include <math.h>
#include <stdlib.h>

#include "gl/model.h"

#define WHOLE_SCREEN(...) VSP_GL_CAMERA(.width = SCREEN_SIDE, .height = SCREEN_SIDE, __VA_ARGS__)
#define TURNED(...)                                                                                          \
    VSP_AT(.x = 60, .y = 58, .scale_x = 2, .scale_y = 1.5F, .rotation = 0.7F, .flip_x = true,                \
           .has_pivot = true, .pivot_x = 30, .pivot_y = 20, __VA_ARGS__)

static void flush_with(const vsp_gl_camera *camera, image *screen) {
    assert_done(vsp_gl_flush_with(stage.gl, camera, &stage.error));
    stage_read_screen(screen);
}

static void a_camera_moves_turns_and_flips_the_view(void **state) {
    (void)state;
    const vsp_gl_camera cameras[] = {
        WHOLE_SCREEN(.flip_y = true),
        WHOLE_SCREEN(.has_matrix = true, .matrix = {1.2F, 0.5F, -0.3F, 0.9F, 11, -20}),
        VSP_GL_CAMERA(.width = 64, .height = 200, .has_matrix = true, .matrix = {0.5F, 0, 0, -2, 0, 230},
                      .flip_y = true),
    };
    for (int number = 0; number < 2 * MODEL_CASES; number++) {
        vsp_player *player = model_start(number / 2, number % 2);
        for (int i = 0; i < COUNT_OF(cameras); i++) {
            image screen;
            image expected;
            stage_clear(0, 0);
            glEnable(GL_CULL_FACE);
            stage_draw(player, &TURNED(.z = 0));
            flush_with(&cameras[i], &screen);
            assert_true(model_draw(&expected, 0, 0, player, &TURNED(.z = 0), &cameras[i]) > 300);
            assert_alike(&screen, &expected, MODEL_TOLERANCE);
        }
        vsp_player_destroy(player);
    }
}

static void clear_half(GLbitfield buffer, int x, int y) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, SCREEN_SIDE, SCREEN_SIDE);
    glClear(buffer);
}

static void clear_depth_to(float depth) {
    if (stage.api <= HEADLESS_GL_COMPATIBILITY) {
        glClearDepth(depth);
    } else {
        glClearDepthf(depth);
    }
}

/* The stencil hides the right of the screen, the depth buffer its top, and the scissor its left. */
static void set_up_tests(void) {
    glDisable(GL_SCISSOR_TEST);
    stage_clear(0, 0);
    clear_depth_to(1);
    glClearStencil(0);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glClearStencil(1);
    clear_half(GL_STENCIL_BUFFER_BIT, 70, 0);
    clear_depth_to(0.6F);
    clear_half(GL_DEPTH_BUFFER_BIT, 0, SCREEN_SIDE - 50);
    glScissor(50, 0, SCREEN_SIDE, SCREEN_SIDE);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 1);
    glEnable(GL_DEPTH_TEST);
}

static void the_games_scissor_stencil_and_depth_tests_apply(void **state) {
    (void)state;
    stage_add_depth_and_stencil();
    for (int number = 0; number < 2 * MODEL_CASES; number++) {
        image screen;
        image expected;
        vsp_player *player = model_start(number / 2, number % 2);
        set_up_tests();
        stage_draw(player, &TURNED(.z = 0.4F));
        flush_with(&WHOLE_SCREEN(.flip_y = false), &screen);
        model_draw(&expected, 0, 0, player, &TURNED(.z = 0), NULL);
        for (int i = 0; i < SCREEN_SIDE * SCREEN_SIDE; i++) {
            if (i % SCREEN_SIDE < 50 || i % SCREEN_SIDE >= 70 || i / SCREEN_SIDE < 50) {
                memset(&expected.pixels[4 * i], 0, 4);
            }
        }
        assert_alike(&screen, &expected, MODEL_TOLERANCE);
        assert_true(glIsEnabled(GL_SCISSOR_TEST) && glIsEnabled(GL_STENCIL_TEST) &&
                    glIsEnabled(GL_DEPTH_TEST));
        vsp_player_destroy(player);
    }
}

static void clear_pixels_write_no_depth(void **state) {
    (void)state;
    image screen;
    stage_add_depth_and_stencil();
    vsp_player *white = stage_show_flat(64, 48, (const uint8_t[]){255, 128, 128, 255});
    vsp_player *disc = model_start(0, false);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    stage_draw(disc, CORNER_AT(.z = -0.5F));
    stage_draw(white, CORNER_AT(.z = 0.5F));
    flush_with(&WHOLE_SCREEN(.flip_y = false), &screen);
    vsp_rect bounds = vsp_player_get_view(disc)->bounds;
    assert_pixel(&screen, bounds.x + 1, bounds.y + 1, RGBA(255, 255, 255, 255), 1);
    assert_true(pixel_at(&screen, 28, 24)[1] < 220);
}

static void one_sprite_among_the_games_own_takes_few_calls_and_no_query(void **state) {
    (void)state;
    for (int number = 0; number < 2; number++) {
        vsp_player *player = model_start(number, true);
        stage_clear(0, 0);
        int64_t calls = stage_stats().gl_calls;
        spy.queries = spy.draws = 0;
        stage_draw(player, &TURNED(.flash = {1, 1, 1, 1}));
        assert_done(vsp_gl_flush_with(stage.gl, &WHOLE_SCREEN(.flip_y = true), &stage.error));
        /* Without vertex arrays, each of eight attributes takes two calls. */
        assert_in_range(stage_stats().gl_calls - calls, 1, spy.is_bare ? 28 : 15);
        assert_int_equal(spy.queries, 0);
        assert_int_equal(spy.draws, 1);
    }
}

static void the_first_sprite_of_a_cached_frame_leaves_the_games_state_alone(void **state) {
    (void)state;
    vsp_player *player = stage_loop(stage_open_clip(TEST_CLIP(.frame_count = 2), NULL), 0);
    stage_start(&VSP_GL_OPTIONS(.skip_state_restore = true));
    stage_step(4);
    stage_clear(0, 0);
    int64_t calls = stage_stats().gl_calls;
    GLint viewport[4];
    GLint framebuffer = 0;
    assert_non_null(vsp_gl_get_sprite(stage.gl, player));
    glGetIntegerv(GL_VIEWPORT, viewport);
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    assert_true(stage_stats().gl_calls > calls);
    assert_int_equal(viewport[2], SCREEN_SIDE);
    assert_int_equal(framebuffer, stage.screen);
}

static void a_hit_test_and_bounds_agree_with_what_is_drawn(void **state) {
    (void)state;
    const vsp_gl_camera camera =
        WHOLE_SCREEN(.has_matrix = true, .matrix = {0.9F, 0.3F, -0.2F, 0.8F, 21.3F, -2.6F});
    const vsp_gl_placement at = TURNED(.nearest = true);
    image screen;
    vsp_gl_bounds bounds;
    vsp_player *player = model_start(0, false);
    stage_draw(player, &at);
    flush_with(&camera, &screen);
    assert_true(vsp_gl_get_bounds(player, &at, &camera, &bounds));
    int hits = 0;
    for (int y = 0; y < SCREEN_SIDE; y++) {
        for (int x = 0; x < SCREEN_SIDE; x++) {
            int alpha = vsp_gl_get_alpha(player, &at, &camera, x + 0.5F, y + 0.5F);
            canvas_point point = model_unplace(&at, &camera, x + 0.5, y + 0.5);
            bool is_on_edge = fabs(point.x - round(point.x)) < 0.05 || fabs(point.y - round(point.y)) < 0.05;
            assert_true(is_on_edge || abs(alpha - pixel_at(&screen, x, y)[3]) <= MODEL_TOLERANCE);
            assert_true(!alpha ||
                        (x + 1 > bounds.left && x < bounds.right && y + 1 > bounds.top && y < bounds.bottom));
            hits += alpha == 255;
        }
    }
    assert_true(hits > 1000);
}

static void paint_checks(const test_picture *picture, int frame, void *user) {
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){0, 128, 128, 255});
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_Y][i] = (i % picture->width + i / picture->width) % 2 ? 235 : 16;
    }
}

static void flush_multisampled(const vsp_player *player, const vsp_gl_placement *at, image *screen) {
    GLuint framebuffer = 0;
    GLuint samples = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &samples);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, SCREEN_SIDE, SCREEN_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples);
    glClear(GL_COLOR_BUFFER_BIT);
    if (at) {
        stage_draw(player, at);
        assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    } else {
        assert_done(vsp_gl_render_to(stage.gl, player, framebuffer, (vsp_rect){0, 0, 40, 30}, &stage.error));
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, stage.screen);
    glBlitFramebuffer(0, 0, SCREEN_SIDE, SCREEN_SIDE, 0, 0, SCREEN_SIDE, SCREEN_SIDE, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    stage_read_screen(screen);
}

static void multisampling_shows_no_seam_and_no_neighbour(void **state) {
    (void)state;
    if (stage.api == HEADLESS_GL_GLES2) {
        return;
    }
    vsp_player *checks = NULL;
    for (int i = 0; i < 7; i++) {
        stage_show_flat(40, 30, (const uint8_t[]){150, 44, 21, 255});
        checks = i == 3 ? stage_show(TEST_CLIP(.width = 40, .height = 30, .frame_count = 1, .lossless = true,
                                               .paint = paint_checks))
                        : checks;
    }
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        image screen;
        image rendered;
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_update();
        flush_multisampled(checks, CORNER_AT(.x = 0), &screen);
        flush_multisampled(checks, NULL, &rendered);
        for (int i = 0; i < 40 * 30; i++) {
            int level = (i % 40 + i / 40) % 2 * 255;
            assert_pixel(&screen, i % 40, i / 40, RGBA(level, level, level, 255), 2);
            assert_pixel(&rendered, i % 40, SCREEN_SIDE - 1 - i / 40, RGBA(level, level, level, 255), 2);
        }
        /* Small and turned, pixels on its sides have their centres several texels outside it. */
        flush_multisampled(
            checks, CORNER_AT(.x = 20, .y = 9, .scale_x = 0.2F, .scale_y = 0.2F, .rotation = 0.4F), &screen);
        int covered = 0;
        for (int i = 0; i < SCREEN_SIDE * SCREEN_SIDE; i++) {
            assert_true(abs(screen.pixels[4 * i + 1] - screen.pixels[4 * i]) <= 2);
            covered += screen.pixels[4 * i + 3];
        }
        assert_in_range(covered, 255 * 46, 255 * 50);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_camera_moves_turns_and_flips_the_view),
        STAGE_TEST(the_games_scissor_stencil_and_depth_tests_apply),
        STAGE_TEST(clear_pixels_write_no_depth),
        STAGE_TEST(one_sprite_among_the_games_own_takes_few_calls_and_no_query),
        STAGE_TEST(the_first_sprite_of_a_cached_frame_leaves_the_games_state_alone),
        STAGE_TEST(a_hit_test_and_bounds_agree_with_what_is_drawn),
        STAGE_TEST(multisampling_shows_no_seam_and_no_neighbour),
    };
    return STAGE_RUN(tests, argc, argv);
}
