/* How a sprite can look: filters, flashes, blends and the game's own effects, against the CPU compositor. */
#include <math.h>

#include "gl/model.h"

#define PLACED(...) VSP_AT(.x = 10, .y = 7, .scale_x = 2, .scale_y = 2, .has_pivot = true, __VA_ARGS__)

static void each_look_matches_the_cpu_compositor(void **state) {
    (void)state;
    const vsp_gl_placement looks[] = {
        PLACED(.nearest = true),
        VSP_AT(.x = 120, .y = -9, .scale_x = 3, .scale_y = 4, .flip_x = true, .has_pivot = true,
               .nearest = true),
        PLACED(.flash = {1, 1, 1, 1}),
        PLACED(.flash = {1, 0.2F, 0, 0.6F}, .has_tint = true, .tint = {0.5F, 1, 1, 0.8F}),
        PLACED(.flash = {0, 0, 0.5F, 0.5F}, .additive = true),
        PLACED(.blend = VSP_GL_BLEND_MULTIPLY),
        PLACED(.blend = VSP_GL_BLEND_MULTIPLY, .has_tint = true, .tint = {1, 1, 0, 0.5F}),
        PLACED(.blend = VSP_GL_BLEND_SCREEN),
    };
    for (int number = 0; number < MODEL_CASES; number++) {
        vsp_player *player = model_start(number, false);
        for (int i = 0; i < COUNT_OF(looks); i++) {
            image screen;
            image expected;
            stage_clear(0.4F, 1);
            stage_draw(player, &looks[i]);
            stage_flush(&screen);
            assert_true(model_draw(&expected, 102, 255, player, &looks[i], NULL) > 300);
            assert_alike(&screen, &expected, MODEL_TOLERANCE);
        }
        vsp_player_destroy(player);
    }
}

static void nearest_is_sharp_with_mipmaps_too(void **state) {
    (void)state;
    image screen;
    image expected;
    vsp_player *player = stage_show(TEST_CLIP(.frame_count = 1, .lossless = true, .paint = paint_disc));
    stage_start(&VSP_GL_OPTIONS(.mipmaps = true));
    stage_update();
    vsp_gl_placement at = VSP_AT(.scale_x = 3, .scale_y = 3, .has_pivot = true, .nearest = true);
    stage_draw(player, &at);
    stage_flush(&screen);
    model_draw(&expected, 0, 0, player, &at, NULL);
    assert_alike(&screen, &expected, MODEL_TOLERANCE);
}

static void blends_keep_their_order_and_only_a_change_takes_a_draw(void **state) {
    (void)state;
    image screen;
    vsp_player *player = stage_show_flat(8, 8, (const uint8_t[]){102, 128, 128, 255});
    stage_start(NULL);
    stage_update();
    stage_draw(player, CORNER_AT(.depth = 2, .blend = VSP_GL_BLEND_SCREEN));
    stage_draw(player, CORNER_AT(.depth = 1, .blend = VSP_GL_BLEND_MULTIPLY));
    stage_draw(player, CORNER_AT(.flash = {1, 1, 1, 1}));
    stage_draw(player, CORNER_AT(.x = 20, .nearest = true));
    spy.draws = 0;
    stage_flush(&screen);
    assert_int_equal(spy.draws, 3);
    /* White, times 0.4, then screened with 0.4. */
    assert_pixel(&screen, 4, 4, RGBA(163, 163, 163, 255), 1);
}

/* The colour `values.rgb` lies under the picture wherever that is within `values.w` pixels, across or down.
 */
static const char outline[] =
    "vec4 vsp_effect(vec2 position, vec4 values) {\n"
    "    vec2 reach = vec2(values.w, 0.0);\n"
    "    float near = max(max(vsp_sample(position + reach).a, vsp_sample(position - reach).a),\n"
    "                     max(vsp_sample(position + reach.yx).a, vsp_sample(position - reach.yx).a));\n"
    "    vec4 own = vsp_sample(position);\n"
    "    return own + vec4(values.rgb, 1.0) * near * (1.0 - own.a);\n"
    "}";

static void assert_draws_outline(const vsp_player *player, uint32_t effect) {
    const int reach = 5;
    const int steps[][2] = {{reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}};
    image canvas;
    image screen;
    read_cpu(player, &canvas);
    stage_clear(0, 0);
    stage_draw(player, CORNER_AT(.x = 20, .y = 30, .effect = effect, .effect_padding = 2 * reach,
                                 .effect_values = {1, 0, 0, reach}));
    stage_flush(&screen);
    for (int y = -30; y < SCREEN_SIDE - 30; y++) {
        for (int x = -20; x < SCREEN_SIDE - 20; x++) {
            double own[4];
            double near = 0;
            for (int i = 0; i < COUNT_OF(steps); i++) {
                model_sample(&canvas, (canvas_point){x + steps[i][0], y + steps[i][1]}, true, own);
                near = fmax(near, own[3]);
            }
            model_sample(&canvas, (canvas_point){x, y}, true, own);
            double rim = near * (1 - own[3] / 255);
            assert_pixel(&screen, x + 20, y + 30,
                         RGBA((int)(own[0] + rim), (int)own[1], (int)own[2], (int)(own[3] + rim)),
                         MODEL_TOLERANCE);
        }
    }
}

/* Solid pictures, which fill their canvases, to lie round another in its atlas. */
static vsp_player *show_solid_neighbours(void) {
    vsp_player *middle = NULL;
    for (int i = 0; i < 7; i++) {
        vsp_player *player = stage_show_flat(50, 20 + i, (const uint8_t[]){150, 44, 21, 255});
        middle = i == 3 ? player : middle;
    }
    return middle;
}

static void an_outline_sees_only_its_own_picture(void **state) {
    (void)state;
    vsp_player *solid = show_solid_neighbours();
    for (int number = 0; number < MODEL_CASES; number++) {
        vsp_player *player = model_start(number, false);
        uint32_t effect = vsp_gl_add_effect(stage.gl, outline, &stage.error);
        assert_done(effect);
        assert_draws_outline(player, effect);
        assert_draws_outline(solid, effect);
        vsp_player_destroy(player);
    }
}

static void a_dissolve_reads_the_games_texture_and_each_sprites_values(void **state) {
    (void)state;
    static const char dissolve[] =
        "vec4 vsp_effect(vec2 position, vec4 values) {\n"
        "    return vsp_sample(position) * step(values.x, vsp_texture(position / 64.0).r);\n"
        "}\n";
    GLuint noise = 0;
    glGenTextures(1, &noise);
    glBindTexture(GL_TEXTURE_2D, noise);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (const uint8_t[]){50, 0, 0, 0, 200, 0, 0, 0});
    vsp_player *player = model_start(0, false);
    uint32_t effect = vsp_gl_add_effect(stage.gl, dissolve, &stage.error);
    assert_done(effect);
    image canvas;
    image screen;
    read_cpu(player, &canvas);
    stage_draw(player, CORNER_AT(.effect = effect, .effect_texture = noise, .effect_values = {0.1F}));
    stage_draw(player,
               CORNER_AT(.y = 64, .effect = effect, .effect_texture = noise, .effect_values = {0.5F}));
    spy.draws = 0;
    stage_flush(&screen);
    assert_int_equal(spy.draws, 1);
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            const uint8_t *pixel = pixel_at(&canvas, x, y);
            const int *own = RGBA(pixel[0], pixel[1], pixel[2], pixel[3]);
            assert_pixel(&screen, x, y, own, MODEL_TOLERANCE);
            assert_pixel(&screen, x, y + 64, x < 32 ? RGBA(0, 0, 0, 0) : own, MODEL_TOLERANCE);
        }
    }
}

static void an_effect_lasts_through_a_lost_context_until_it_is_removed(void **state) {
    (void)state;
    image screen;
    image expected;
    vsp_player *player = model_start(0, false);
    uint32_t effect = vsp_gl_add_effect(stage.gl, outline, &stage.error);
    stage_replace_context();
    assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
    assert_draws_outline(player, effect);

    vsp_gl_placement at = PLACED(.effect = effect, .effect_padding = 9, .effect_values = {1, 1, 1, 4});
    stage_clear(0, 0);
    stage_draw(player, &at);
    vsp_gl_remove_effect(stage.gl, effect);
    stage_flush(&screen);
    model_draw(&expected, 0, 0, player, &at, NULL);
    assert_alike(&screen, &expected, MODEL_TOLERANCE);
    assert_refused(vsp_gl_draw(stage.gl, player, &at, &stage.error), VSP_ERROR_ARGUMENT, "no effect");
}

static void a_wrong_effect_is_named_with_its_own_line(void **state) {
    (void)state;
    stage_start(NULL);
    assert_refused(
        vsp_gl_add_effect(stage.gl, "vec4 vsp_effect(vec2 p, vec4 v) {\n\nreturn nonsense;\n}", &stage.error),
        VSP_ERROR_GL, "nonsense");
    assert_true(strstr(stage.error.message, ":3") ||
                strstr(stage.error.message, ":4")); /* ES 1.00 may count from 2. */
    assert_refused(vsp_gl_add_effect(stage.gl, "", &stage.error), VSP_ERROR_GL, "vsp_effect");
    assert_refused(vsp_gl_add_effect(stage.gl, NULL, &stage.error), VSP_ERROR_ARGUMENT, "NULL");
}

/* Reads a sprite's texels, and `reach` more on each side, as the game's own shader might. */
static void assert_clear_round_picture(const vsp_player *player, int reach) {
    const vsp_gl_sprite *sprite = vsp_gl_get_sprite(stage.gl, player);
    vsp_rect quad = sprite->quad;
    vsp_rect bounds = vsp_player_get_view(player)->bounds;
    assert_true(quad.x <= bounds.x - reach && quad.y + quad.height >= bounds.y + bounds.height + reach);
    image canvas;
    image got = {.width = quad.width + 2 * reach, .height = quad.height + 2 * reach};
    read_cpu(player, &canvas);
    memset(got.pixels, 255, sizeof got.pixels);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sprite->texture, 0);
    glReadPixels((GLint)lroundf(sprite->u0 * quad.width / (sprite->u1 - sprite->u0)) - reach,
                 (GLint)lroundf(sprite->v0 * quad.height / (sprite->v1 - sprite->v0)) - reach, got.width,
                 got.height, GL_RGBA, GL_UNSIGNED_BYTE, got.pixels);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, stage.screen_texture, 0);
    for (int y = 0; y < got.height; y++) {
        for (int x = 0; x < got.width; x++) {
            double own[4];
            model_sample(&canvas, (canvas_point){quad.x - reach + x, quad.y - reach + y}, true, own);
            assert_pixel(&got, x, y, RGBA((int)own[0], (int)own[1], (int)own[2], (int)own[3]), 3);
        }
    }
}

static void padding_is_clear_for_the_games_own_shader_and_changes_no_picture(void **state) {
    (void)state;
    vsp_player *solid = show_solid_neighbours();
    vsp_player *disc = model_start(0, false);
    stage_start(&VSP_GL_OPTIONS(.padding = 4));
    for (int step = 0; step < 8; step++) {
        if (step == 5) {
            assert_done(
                vsp_player_play(disc, NULL, &VSP_PLAY(.fade_ns = 9 * (int64_t)FRAME_NS), &stage.error));
        }
        stage_step(1);
        assert_clear_round_picture(disc, 4);
    }
    assert_clear_round_picture(solid, 4);

    image screen;
    image expected;
    stage_draw(disc, &PLACED(.rotation = 0.1F));
    stage_flush(&screen);
    model_draw(&expected, 0, 0, disc, &PLACED(.rotation = 0.1F), NULL);
    assert_alike(&screen, &expected, MODEL_TOLERANCE);
    read_rendered(solid, &screen);
    read_cpu(solid, &expected);
    assert_alike(&screen, &expected, 3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(each_look_matches_the_cpu_compositor),
        STAGE_TEST(nearest_is_sharp_with_mipmaps_too),
        STAGE_TEST(blends_keep_their_order_and_only_a_change_takes_a_draw),
        STAGE_TEST(an_outline_sees_only_its_own_picture),
        STAGE_TEST(a_dissolve_reads_the_games_texture_and_each_sprites_values),
        STAGE_TEST(an_effect_lasts_through_a_lost_context_until_it_is_removed),
        STAGE_TEST(a_wrong_effect_is_named_with_its_own_line),
        STAGE_TEST(padding_is_clear_for_the_games_own_shader_and_changes_no_picture),
    };
    return STAGE_RUN(tests, argc, argv);
}
