/* The batch's order, and where it parts its draws. */
#include <math.h>

#include "render/rig.h"

static void draw(const vsp_player *player, const vsp_placement *placement) {
    assert_done(vsp_renderer_draw(rig.renderer, player, placement, &rig.error));
}

static void the_batch_sorts_any_depths_and_keeps_the_order_of_equal_ones(void **state) {
    (void)state;
    const float depths[] = {3,          -INFINITY, 0.0F,  -0.0F, 1e-30F, -2.5F,
                            3.0000002F, INFINITY,  -2.5F, 0.0F,  -700};
    const int expected[] = {1, 10, 5, 8, 2, 3, 9, 4, 0, 6, 7};
    vsp_player *player = rig_loop(rig_open_box(32, 2, VSP_CACHE_NEVER), 0);
    rig_start(NULL, NULL);
    rig_step(1);
    for (int i = 0; i < COUNT_OF(depths); i++) {
        draw(player, &VSP_AT(.depth = depths[i], .z = i));
    }
    vsp_commands list = rig_flush();
    assert_int_equal(list.command_count, 1);
    assert_int_equal(list.record_count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal((int)list.records[i].corner[2], expected[i]);
    }
}

static void a_draw_ends_only_where_it_must(void **state) {
    (void)state;
    const vsp_placement placements[] = {VSP_AT(.x = 0),
                                        VSP_AT(.additive = true),
                                        VSP_AT(.nearest = true, .flash = {1, 1, 1, 1}),
                                        VSP_AT(.blend = VSP_BLEND_SCREEN),
                                        VSP_AT(.effect = 1),
                                        VSP_AT(.effect = 1, .effect_values = {5}),
                                        VSP_AT(.effect = 1, .effect_texture = 9)};
    const int expected[] = {3, 1, 2, 1};
    vsp_player *streaming = rig_loop(rig_open_box(32, 4, VSP_CACHE_NEVER), 0);
    vsp_player *cached = rig_loop(rig_open_box(32, 4, VSP_CACHE_ALWAYS), 0);
    rig_start(NULL, NULL);
    rig_step(8);
    for (int i = 0; i < COUNT_OF(placements); i++) {
        draw(i == 1 ? cached : streaming, &placements[i]);
    }
    vsp_commands list = rig_flush();
    assert_int_equal(list.command_count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(list.commands[i].record_count, expected[i]);
        assert_int_equal(list.commands[i].pipeline, i == 0 ? VSP_PIPELINE_PAIRS : VSP_PIPELINE_SPRITE);
    }
}

static void pairs_with_another_matrix_take_another_draw(void **state) {
    (void)state;
    rig_start(NULL, &VSP_RENDER_OPTIONS(.target = VSP_TARGET_NONE));
    vsp_player *players[3];
    for (int i = 0; i < COUNT_OF(players); i++) {
        test_clip *built = TEST_CLIP(.frame_count = 1, .color_space = i < 2 ? 1 : 2);
        players[i] = rig_loop(rig_open_clip(built, VSP_CACHE_NEVER), 0);
        test_clip_free(built);
    }
    rig_step(1);
    for (int i = 0; i < COUNT_OF(players); i++) {
        draw(players[i], NULL);
    }
    vsp_commands list = rig_flush();
    assert_int_equal(list.command_count, 2);
    assert_int_equal(list.commands[0].record_count, 2);
    /* Red from Cr, by BT.601 and BT.709 in limited range. */
    assert_true(fabsf(list.commands[0].matrix[0][2] - 1.596F) < 0.001F);
    assert_true(fabsf(list.commands[1].matrix[0][2] - 1.793F) < 0.001F);
}

static void a_host_with_no_shaders_gets_each_sprites_corners(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.width = 20, .height = 10, .frame_count = 1, .opaque = true);
    vsp_player *player = rig_loop(rig_open_clip(built, VSP_CACHE_NEVER), 0);
    test_clip_free(built);
    rig_start(&VSP_RENDER_ABILITIES(.has_shaders = false), NULL);
    rig_step(1);
    draw(player, &VSP_AT(.x = 50, .y = 25, .scale_x = 2));
    vsp_commands list = rig_flush();
    const rig_texture *texture = &rig.textures[list.commands[0].textures[0]];
    vsp_vertex first = vsp_record_get_corner(list.records, 0);
    vsp_vertex last = vsp_record_get_corner(list.records, 3);
    assert_int_equal(list.record_count, 1);
    /* From (30, 20) to (70, 30), of 100 units each way. */
    const float got[] = {first.x,
                         first.y,
                         last.x,
                         last.y,
                         (last.u - first.u) * texture->width,
                         (last.v - first.v) * texture->height};
    const float expected[] = {-0.4F, -0.6F, 0.4F, -0.4F, 20, 10};
    for (int i = 0; i < COUNT_OF(got); i++) {
        assert_true(fabsf(got[i] - expected[i]) < 1e-4F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_batch_sorts_any_depths_and_keeps_the_order_of_equal_ones),
        RIG_TEST(a_draw_ends_only_where_it_must),
        RIG_TEST(pairs_with_another_matrix_take_another_draw),
        RIG_TEST(a_host_with_no_shaders_gets_each_sprites_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
