/* Hit tests and bounds through a placement and a camera, against figures worked out by hand. */
#include <math.h>

#include <vsprite/render.h>

#include "support/clip.h"
#include "support/test.h"

static vsp_engine *engine;
static vsp_player *player;

/* A solid 20x10 box, whose top left corner is the pivot of a 40x30 canvas. */
static int show_box(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.0"},
                             {"VSPRITE_CANVAS", "40 30"},
                             {"VSPRITE_TRIM", "8 6 20 10"},
                             {"VSPRITE_PIVOT", "8 6"},
                             {"VSPRITE_POINTS", "0 18 8 30 hand"},
                             {"VSPRITE_BOXES", "0 8 6 20 10 body"},
                             {0}};
    test_clip *built = TEST_CLIP(.width = 20, .height = 10, .frame_count = 1, .opaque = true, .tags = tags);
    engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), NULL);
    player = vsp_player_create(vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL),
                               NULL, NULL);
    test_clip_free(built);
    return !vsp_player_wait(player, VSP_FOREVER, NULL);
}

static int close_engine(void **state) {
    (void)state;
    vsp_engine_destroy(engine);
    return 0;
}

static void assert_fills(const vsp_placement *at, const vsp_camera *camera, vsp_bounds expected) {
    vsp_bounds got;
    assert_true(vsp_placed_bounds(player, at, camera, &got));
    assert_true(fabsf(got.left - expected.left) + fabsf(got.top - expected.top) +
                    fabsf(got.right - expected.right) + fabsf(got.bottom - expected.bottom) <
                0.01F);
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? expected.right - 0.1F : expected.left + 0.1F;
        float y = i & 2 ? expected.bottom - 0.1F : expected.top + 0.1F;
        assert_int_equal(vsp_placed_alpha(player, at, camera, x, y), 255);
        assert_int_equal(vsp_placed_alpha(player, at, camera, x + (i & 1 ? 0.2F : -0.2F), y), 0);
        assert_int_equal(vsp_placed_alpha(player, at, camera, x, y + (i & 2 ? 0.2F : -0.2F)), 0);
    }
}

static void a_box_lands_where_its_placement_and_camera_put_it(void **state) {
    (void)state;
    const float quarter_turn = 1.5707963F;
    assert_fills(NULL, NULL, (vsp_bounds){0, 0, 20, 10});
    assert_fills(&VSP_AT(.x = 100, .y = 50, .scale_x = 2, .flip_x = true), NULL,
                 (vsp_bounds){60, 50, 100, 60});
    assert_fills(&VSP_AT(.has_pivot = true), NULL, (vsp_bounds){8, 6, 28, 16});
    assert_fills(&VSP_AT(.x = 100, .scale_x = 5, .has_axes = true, .axes = {0, 2, -1, 0}), NULL,
                 (vsp_bounds){90, 0, 100, 40});
    vsp_placement turned = VSP_AT(.x = 100, .y = 50, .rotation = quarter_turn, .flip_x = true);
    assert_fills(&turned, NULL, (vsp_bounds){90, 30, 100, 50});
    vsp_camera camera = VSP_CAMERA(.has_matrix = true, .matrix = {2, 0, 0, 3, -80, 10}, .flip_y = true);
    assert_fills(&turned, &camera, (vsp_bounds){100, 100, 120, 160});
}

static void bounds_hold_an_effects_padding(void **state) {
    (void)state;
    vsp_bounds got;
    assert_true(
        vsp_placed_bounds(player, &VSP_AT(.scale_x = 2, .effect = 1, .effect_padding = 3), NULL, &got));
    assert_memory_equal(&got, (&(vsp_bounds){-6, -3, 46, 13}), sizeof got);
}

static void what_is_not_drawn_is_not_hit(void **state) {
    (void)state;
    const vsp_placement unseen[] = {VSP_AT(.has_scale = true, .scale_y = 1), VSP_AT(.x = NAN), {0}};
    vsp_bounds got;
    for (int i = 0; i < COUNT_OF(unseen); i++) {
        assert_false(vsp_placed_bounds(player, &unseen[i], NULL, &got));
        assert_int_equal(vsp_placed_alpha(player, &unseen[i], NULL, 0, 1), 0);
    }
    assert_int_equal(vsp_placed_alpha(player, NULL, &VSP_CAMERA(.has_matrix = true), 0, 0), 0);
    assert_int_equal(vsp_placed_alpha(player, NULL, NULL, NAN, 1), 0);
    assert_int_equal(vsp_placed_alpha(NULL, NULL, NULL, 1, 1), 0);
    assert_false(vsp_placed_bounds(player, NULL, NULL, NULL));
    vsp_player_set_hidden(player, true);
    assert_false(vsp_placed_bounds(player, NULL, NULL, &got));
    assert_memory_equal(&got, &(vsp_bounds){0}, sizeof got);
}

static void shapes_follow_the_placement(void **state) {
    (void)state;
    const float degree = 3.14159265F / 180;
    vsp_shape got;
    vsp_placement at = VSP_AT(.x = 100, .y = 50, .scale_x = 2, .scale_y = 2, .flip_x = true);
    assert_true(vsp_placed_shape(player, VSP_SHAPE_POINT, "hand", VSP_ON_SHOW, &at, NULL, &got));
    assert_true(fabsf(got.x - 80) + fabsf(got.y - 54) + fabsf(got.rotation - 150 * degree) < 0.01F);
    at = VSP_AT(.x = 100, .y = 50, .rotation = 90 * degree, .flip_x = true);
    vsp_camera camera = VSP_CAMERA(.has_matrix = true, .matrix = {2, 0, 0, 3, -80, 10});
    vsp_player_set_hidden(player, true);
    assert_true(vsp_placed_shape(player, VSP_SHAPE_BOX, "body", VSP_AT_PLAYHEAD, &at, &camera, &got));
    assert_true(fabsf(got.x - 100) + fabsf(got.y - 100) + fabsf(got.width - 20) + fabsf(got.height - 60) <
                0.01F);
    assert_false(vsp_placed_shape(player, VSP_SHAPE_BOX, "body", VSP_ON_SHOW, &at, &camera, &got));
    assert_true(got.absent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_box_lands_where_its_placement_and_camera_put_it, show_box,
                                        close_engine),
        cmocka_unit_test_setup_teardown(shapes_follow_the_placement, show_box, close_engine),
        cmocka_unit_test_setup_teardown(bounds_hold_an_effects_padding, show_box, close_engine),
        cmocka_unit_test_setup_teardown(what_is_not_drawn_is_not_hit, show_box, close_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
