/* Masks and slots, against the CPU compositor. */
#include "gl/stage.h"

#include "support/card.h"

static const float red[4] = {1, 0.1F, 0.2F, 1};
static const float blue[4] = {0, 0.4F, 1, 0.8F};
static image got, expected;

static vsp_player *show_card(test_card_kind kind, vsp_cache_policy cache) {
    return stage_loop(stage_open_clip(test_card_build(kind), &VSP_CLIP_OPTIONS(.cache = cache)), 0);
}

static void dress(vsp_player *player) {
    vsp_slot_fill fill = test_card_fill(130, 50);
    assert_done(vsp_player_fill_slot(player, "name", &fill, &stage.error));
    fill = test_card_fill(6, 6);
    assert_done(vsp_player_fill_slot(player, "badge", &fill, &stage.error));
    assert_done(vsp_player_recolor(player, "team", blue, &stage.error));
}

/* The batch's picture of a player at the screen's corner, as a canvas. */
static void read_batch(const vsp_player *player, const vsp_placement *placement, image *result) {
    stage_clear(0, 0);
    stage_draw(player, placement);
    stage_flush(result);
    for (int y = 0; y < CARD_HEIGHT; y++) {
        memmove(&result->pixels[4 * CARD_WIDTH * y], pixel_at(result, 0, y), 4 * CARD_WIDTH);
    }
    result->width = CARD_WIDTH;
    result->height = CARD_HEIGHT;
}

static void assert_draws_its_look(const vsp_player *player) {
    read_batch(player, CORNER_AT(), &got);
    read_cpu(player, &expected);
    assert_alike(&got, &expected, 4);
}

static void a_look_matches_the_cpu_with_every_option(void **state) {
    (void)state;
    const vsp_gl_options options[] = {VSP_GL_OPTIONS(), VSP_GL_OPTIONS(.target = VSP_TARGET_NONE),
                                      VSP_GL_OPTIONS(.own_batch = true, .straight_alpha = true, .padding = 2),
                                      VSP_GL_OPTIONS(.mipmaps = true)};
    for (int i = 0; i < COUNT_OF(options); i++) {
        stage_start(&options[i]);
        for (test_card_kind kind = 0; kind < TEST_CARD_SWAPPED; kind++) {
            vsp_player *player = show_card(kind, VSP_CACHE_AUTO);
            dress(player);
            for (int step = 0; step < CARD_FRAMES; step++) {
                stage_step(3);
                assert_draws_its_look(player);
            }
            vsp_player_destroy(player);
        }
    }
}

static void a_look_fades_between_clips_whose_masks_differ_in_order(void **state) {
    (void)state;
    stage_start(NULL);
    vsp_player *player = show_card(TEST_CARD_SWAPPED, VSP_CACHE_AUTO);
    vsp_clip *next = stage_open_clip(test_card_build(TEST_CARD_HALF_DENSITY), NULL);
    stage_step(2);
    assert_done(
        vsp_player_play(player, NULL, &VSP_PLAY(.clip = next, .fade_ns = 8 * FRAME_NS), &stage.error));
    stage_step(2);
    read_batch(player, CORNER_AT(.recolor = {{"team", {1, 0, 0, 1}}}), &got);
    assert_int_equal(pixel_at(&got, 20, 24)[1], 0);
    assert_int_equal(pixel_at(&got, 10, 24)[1], 0); /* Only one frame shows there. */
    assert_true(pixel_at(&got, 10, 24)[0] > 20 && pixel_at(&got, 50, 32)[1] > 120);
    dress(player);
    for (int step = 0; step < 5; step++) {
        stage_step(1);
        assert_non_null(vsp_player_get_view(player)->fade_frame);
        assert_draws_its_look(player);
    }
}

static void two_teams_share_one_cache_and_one_draw(void **state) {
    (void)state;
    stage_start(NULL);
    vsp_player *player = show_card(TEST_CARD_PLAIN, VSP_CACHE_AUTO);
    vsp_player *twin = show_card(TEST_CARD_PLAIN, VSP_CACHE_NEVER);
    vsp_player_set_hidden(twin, true);
    vsp_player *plain = stage_loop(stage_open_clip(TEST_CLIP(.full_range = true), NULL), 0);
    stage_step(5 * CARD_FRAMES);
    vsp_gl_stats before = stage_stats();
    stage_step(CARD_FRAMES);
    stage_clear(0, 0);
    stage_draw(player, CORNER_AT(.recolor = {{"team", {red[0], red[1], red[2], red[3]}}}));
    stage_draw(plain, CORNER_AT(.x = 200, .recolor = {{"team", {1, 1, 1, 1}}}));
    stage_draw(player,
               CORNER_AT(.y = CARD_HEIGHT,
                         .recolor = {{.mask = "wings"}, {"team", {blue[0], blue[1], blue[2], blue[3]}}}));
    stage_flush(&got);
    assert_int_equal(stage_stats().draw_calls - before.draw_calls, 1);
    assert_int_equal(stage_stats().uploaded_bytes, before.uploaded_bytes);
    assert_true(vsp_player_get_view(player)->frame->planes_released);

    vsp_player_set_hidden(twin, false);
    stage_step(1);
    vsp_player_seek(twin, (vsp_player_get_view(player)->frame->index + CARD_FRAMES - 1) % CARD_FRAMES);
    assert_done(vsp_player_wait(twin, VSP_FOREVER, &stage.error));
    for (int team = 0; team < 2; team++) {
        assert_done(vsp_player_recolor(twin, "team", team ? blue : red, &stage.error));
        read_cpu(twin, &expected);
        for (int at = 0; at < CARD_WIDTH * CARD_HEIGHT; at++) {
            const uint8_t *pixel = &expected.pixels[4 * at];
            assert_pixel(&got, at % CARD_WIDTH, at / CARD_WIDTH + team * CARD_HEIGHT,
                         RGBA(pixel[0], pixel[1], pixel[2], pixel[3]), 3);
        }
    }
}

static void a_placement_recolours_blocks_and_mipmaps_but_no_slot(void **state) {
    (void)state;
    const vsp_gl_options options[] = {VSP_GL_OPTIONS(.compact_cache = true), VSP_GL_OPTIONS(.mipmaps = true)};
    for (int i = 0; i < COUNT_OF(options); i++) {
        stage_start(&options[i]);
        vsp_player *player = show_card(TEST_CARD_PLAIN, VSP_CACHE_AUTO);
        stage_step(5 * CARD_FRAMES);
        const vsp_placement *placement =
            CORNER_AT(.recolor = {{"team", {0, 1, 0, 1}}, {"cover", {0, 0, 1, 1}}});
        read_batch(player, placement, &got);
        assert_pixel(&got, 20, 20, RGBA(0, 140, 0, 255), 4);
        assert_pixel(&got, 50, 32, RGBA(0, 0, 152, 255), 4);
        assert_pixel(&got, 50, 20, RGBA(140, 140, 140, 255), 4);
        vsp_slot_fill fill = test_card_fill(48, 32);
        assert_done(vsp_player_fill_slot(player, "name", &fill, &stage.error));
        stage_update();
        read_batch(player, placement, &got);
        assert_pixel(&got, 20, 20, RGBA(0, 140, 0, 255), 4);
        assert_pixel(&got, 50, 32, RGBA(0, 0, 152, 255), 4);
        assert_pixel(&got, 50, 20, RGBA(255, 0, 0, 255), 4);
        vsp_player_destroy(player);
    }
    stage_start(&VSP_GL_OPTIONS(.own_batch = true));
    assert_refused(vsp_gl_draw(stage.gl, show_card(TEST_CARD_PLAIN, 0),
                               &VSP_AT(.recolor = {{.mask = "team"}}), &stage.error),
                   VSP_ERROR_UNSUPPORTED, "vsp_player_recolor");
}

static GLuint make_texture(const vsp_slot_fill *fill) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, fill->width, fill->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 fill->pixels);
    return texture;
}

static void an_effect_and_a_copy_read_the_masks(void **state) {
    (void)state;
    stage_start(NULL);
    uint32_t effect = vsp_gl_add_effect(stage.gl,
                                        "vec4 vsp_effect(vec2 at, vec4 values) { return vec4(vsp_masks(at), "
                                        "vsp_texture(vec2(0.1, 0.9)).b, 1.0); }",
                                        &stage.error);
    assert_done(effect);
    vsp_slot_fill fill = test_card_fill(8, 8);
    GLuint texture = make_texture(&fill);
    vsp_player *player = show_card(TEST_CARD_PLAIN, VSP_CACHE_AUTO);
    vsp_player *plain = stage_show_flat(CARD_WIDTH, CARD_HEIGHT, (uint8_t[]){200, 128, 128, 255});
    for (int has_look = 0; has_look < 2; has_look++) {
        stage_step(1);
        read_batch(player, CORNER_AT(.effect = effect, .effect_texture = texture), &got);
        assert_pixel(&got, 20, 20, RGBA(255, 0, 255, 255), 1);
        assert_pixel(&got, 36, 32, RGBA(0, 255, 255, 255), 1);
        stage_clear(1, 1);
        assert_done(vsp_gl_render_masks_to(stage.gl, player, stage.screen,
                                           (vsp_rect){0, 0, CARD_WIDTH, CARD_HEIGHT}, &stage.error));
        glBindFramebuffer(GL_FRAMEBUFFER, stage.screen);
        glReadPixels(0, 0, CARD_WIDTH, CARD_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, got.pixels);
        assert_pixel(&got, 20, 32, RGBA(255, 255, 0, 255), 1);
        assert_pixel(&got, 70, 32, RGBA(0, 255, 0, 100), 2);
        assert_pixel(&got, 2, 2, RGBA(0, 0, 0, 0), 0);
        dress(player);
    }
    read_batch(plain, CORNER_AT(.effect = effect, .effect_texture = texture), &got);
    assert_pixel(&got, 20, 20, RGBA(0, 0, 255, 255), 1);
    glDeleteTextures(1, &texture);
}

static void the_games_own_texture_looks_as_its_pixels_do(void **state) {
    (void)state;
    stage_start(NULL);
    vsp_player *player = show_card(TEST_CARD_PLAIN, VSP_CACHE_AUTO);
    vsp_slot_fill fill = test_card_fill(64, 32);
    GLuint texture = make_texture(&fill);
    assert_done(vsp_player_fill_slot(player, "name", &fill, &stage.error));
    stage_step(1);
    read_batch(player, CORNER_AT(), &expected);
    int32_t textures = stage_stats().textures;
    assert_done(vsp_player_fill_slot(
        player, "name", &VSP_SLOT_FILL(.texture = texture, .width = 64, .height = 32), &stage.error));
    stage_update();
    assert_int_equal(stage_stats().textures, textures - 1);
    read_batch(player, CORNER_AT(), &got);
    /* Where colour and alpha both change, the GPU's filter comes before the multiplying. */
    for (int y = 0; y < CARD_HEIGHT; y++) {
        for (int x = 0; x < CARD_WIDTH; x += 5) {
            const uint8_t *pixel = pixel_at(&expected, x, y);
            assert_pixel(&got, x, y, RGBA(pixel[0], pixel[1], pixel[2], pixel[3]), 2);
        }
    }
    glDeleteTextures(1, &texture);
}

static void players_of_one_frame_and_colour_share_a_target(void **state) {
    (void)state;
    stage_start(&VSP_GL_OPTIONS(.own_batch = true, .straight_alpha = true));
    vsp_clip *clip = stage_open_clip(test_card_build(TEST_CARD_PLAIN), NULL);
    vsp_player *army[12];
    for (int i = 0; i < COUNT_OF(army); i++) {
        army[i] = stage_loop(clip, 0);
        assert_done(vsp_player_recolor(army[i], "team", i % 2 ? blue : red, &stage.error));
    }
    stage_step(5 * CARD_FRAMES);
    int64_t composites = stage_stats().composites;
    stage_step(1);
    assert_int_equal(stage_stats().composites - composites, 2 * 2); /* Each is mixed, and straightened. */

    /* Those that painted them leave. */
    for (int i = 0; i < 2; i++) {
        vsp_player_destroy(army[i]);
        dress(army[COUNT_OF(army) - 1 - i]);
    }
    stage_update();
    for (int i = 2; i < COUNT_OF(army); i++) {
        assert_draws_its_look(army[i]);
    }
}

static void a_look_survives_a_lost_context_and_uploads_its_pictures_once(void **state) {
    (void)state;
    stage_start(NULL);
    vsp_player *player = show_card(TEST_CARD_PLAIN, VSP_CACHE_AUTO);
    dress(player);
    stage_step(5 * CARD_FRAMES);
    int64_t uploaded_bytes = stage_stats().uploaded_bytes;
    stage_step(CARD_FRAMES);
    assert_int_equal(stage_stats().uploaded_bytes, uploaded_bytes);
    stage_replace_context();
    assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
    stage_step(1);
    assert_draws_its_look(player);
}

static void paint_hard_hues(const test_picture *picture, int frame, void *user) {
    test_paint_flat(picture, frame, user);
    for (int at = 0; at < picture->chroma_width * picture->chroma_height; at++) {
        bool is_red = (at % picture->chroma_width / 3 + at / picture->chroma_width / 2) % 2;
        picture->planes[VSP_PLANE_CB][at] = is_red ? 90 : 220;
        picture->planes[VSP_PLANE_CR][at] = is_red ? 230 : 110;
    }
}

static void hard_hues_of_half_density_are_painted_as_on_the_cpu(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.3"},       {"VSPRITE_MASKS", "team"},
                             {"VSPRITE_CANVAS", "96 64"},      {"VSPRITE_TRIM", "0 0 96 64"},
                             {"VSPRITE_STORED_SIZE", "48 32"}, {0}};
    stage_start(NULL);
    vsp_player *player =
        stage_show(TEST_CLIP(.width = 48, .height = 32, .frame_count = 1, .lossless = true, .has_masks = true,
                             .tags = tags, .paint = paint_hard_hues, .user = (uint8_t[]){80, 0, 0, 200}));
    read_rendered(player, &got);
    read_cpu(player, &expected);
    assert_alike(&got, &expected, 3);
    assert_done(vsp_player_recolor(player, "team", red, &stage.error));
    stage_update();
    assert_draws_its_look(player);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_look_matches_the_cpu_with_every_option),
        STAGE_TEST(a_look_fades_between_clips_whose_masks_differ_in_order),
        STAGE_TEST(hard_hues_of_half_density_are_painted_as_on_the_cpu),
        STAGE_TEST(two_teams_share_one_cache_and_one_draw),
        STAGE_TEST(a_placement_recolours_blocks_and_mipmaps_but_no_slot),
        STAGE_TEST(an_effect_and_a_copy_read_the_masks),
        STAGE_TEST(the_games_own_texture_looks_as_its_pixels_do),
        STAGE_TEST(players_of_one_frame_and_colour_share_a_target),
        STAGE_TEST(a_look_survives_a_lost_context_and_uploads_its_pictures_once),
    };
    return STAGE_RUN(tests, argc, argv);
}
