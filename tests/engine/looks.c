/* Masks and slots on the CPU: reading them from a clip, hit tests and the compositor. */
#include "engine/stage.h"

#include <math.h>

#include "engine/renderers.h"
#include "support/card.h"

static const float orange[4] = {1, 0.5F, 0, 1};
static uint8_t canvas[CARD_HEIGHT][CARD_WIDTH][4];
static vsp_error error;

static vsp_clip *open_built(vsp_engine *engine, test_clip *built, const vsp_clip_options *options) {
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, options, &error);
    test_clip_free(built);
    return clip;
}

static vsp_player *show_card(vsp_engine *engine, test_card_kind kind) {
    vsp_engine_set_exact(engine, true);
    return start_player(open_built(engine, test_card_build(kind), NULL), NULL, LOOP);
}

static void draw(vsp_player *player, int32_t frame) {
    if (frame >= 0) {
        vsp_player_seek(player, frame);
    }
    assert_true(vsp_player_wait(player, VSP_FOREVER, &error));
    assert_true(
        vsp_player_composite(player, canvas, CARD_WIDTH, CARD_HEIGHT, sizeof canvas[0], NULL, &error));
}

static void expect(int x, int y, int red, int green, int blue, int alpha) {
    const uint8_t *got = canvas[y][x];
    if (abs(got[0] - red) > 1 || abs(got[1] - green) > 1 || abs(got[2] - blue) > 1 ||
        abs(got[3] - alpha) > 1) {
        fail_msg("(%d, %d) is %d %d %d %d, not %d %d %d %d", x, y, got[0], got[1], got[2], got[3], red, green,
                 blue, alpha);
    }
}

static void fill(vsp_player *player, const char *slot, vsp_slot_fill picture) {
    assert_true(vsp_player_fill_slot(player, slot, &picture, &error));
}

static void a_clip_lists_its_masks_and_its_slots_from_the_bottom_up(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    const vsp_clip_info *info = vsp_clip_get_info(status_of(player).clip);
    assert_int_equal(info->mask_count, 2);
    assert_string_equal(info->masks[1], "cover");
    assert_int_equal(info->slot_count, 2);
    assert_string_equal(info->slots[0], "name");
    assert_string_equal(info->slots[1], "badge");
    vsp_shape slot;
    draw(player, 3);
    assert_true(vsp_player_get_shape(player, VSP_SHAPE_SLOT, "name", VSP_ON_SHOW, &slot));
    assert_true(slot.corners[1][1] == 20 && slot.y == 4 && slot.height == 48 && slot.cover == 2);
    assert_true(vsp_placed_shape(player, VSP_SHAPE_SLOT, "name", VSP_ON_SHOW,
                                 &VSP_AT(.has_pivot = true, .x = 5, .flip_x = true), NULL, &slot));
    assert_true(slot.corners[1][0] == 5 - 88 && slot.corners[1][1] == 20);
    vsp_engine_destroy(engine);
}

static void recolouring_keeps_the_shading_and_the_rest(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    for (test_card_kind kind = 0; kind < TEST_CARD_KINDS; kind++) {
        vsp_player *player = show_card(engine, kind);
        assert_true(vsp_player_recolor(player, "team", orange, &error));
        draw(player, 1);
        for (int y = 12; y < 52; y += 13) {
            int level = test_card_level(y, 1);
            expect(20, y, level, level / 2, 0, 255);
            expect(40, y, level, level, level, 255);
        }
        assert_true(vsp_player_recolor(player, "team", (float[]){0, 0, 0, 0.5F}, &error));
        draw(player, 0);
        expect(20, 20, 70, 70, 70, 255);
        assert_true(vsp_player_recolor(player, "team", NULL, &error));
        assert_null(vsp_player_get_view(player)->look);
    }
    vsp_engine_destroy(engine);
}

static void a_slot_shows_its_picture_behind_its_cover_and_nothing_when_empty(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    for (test_card_kind kind = 0; kind < TEST_CARD_KINDS; kind++) {
        vsp_player *player = show_card(engine, kind);
        fill(player, "name", test_card_fill(48, 32));
        draw(player, 0);
        expect(40, 12, 255, 0, 0, 255);
        expect(39, 12, 132, 132, 132, 255);
        expect(87, 12, 0, 255, 0, 255);
        expect(88, 12, 0, 0, 0, 0);
        expect(44, 43, 0, 0, 255, 255);
        expect(84, 42, 128, 128, 128, 128);
        expect(44, 32, 152, 152, 152, 255);
        assert_int_equal(vsp_player_get_alpha(player, 84, 14), 255);
        assert_int_equal(vsp_player_get_alpha(player, 84, 32), 0);
        fill(player, "badge", test_card_fill(16, 16));
        draw(player, 0);
        expect(84, 42, 191, 64, 64, 191);
        draw(player, 6);
        expect(84, 14, 0, 0, 0, 0);
        assert_true(vsp_player_fill_slot(player, "name", NULL, &error));
        draw(player, 0);
        expect(84, 14, 0, 0, 0, 0);
        expect(44, 14, 134, 134, 134, 255);
    }
    vsp_engine_destroy(engine);
}

static void a_slot_tilts_in_perspective_and_may_be_mirrored(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    fill(player, "name", test_card_fill(96, 64));
    /* The picture's centre lands where the diagonals cross, at x = 76, and not midway, at 64. */
    draw(player, 2);
    expect(74, 22, 255, 0, 0, 255);
    expect(77, 22, 0, 255, 0, 255);
    expect(80, 12, 0, 0, 0, 0);
    draw(player, 4);
    expect(80, 16, 255, 0, 0, 255);
    expect(48, 18, 0, 255, 0, 255);
    vsp_slot_fill flipped = test_card_fill(96, 64);
    flipped.flip_y = true;
    fill(player, "name", flipped);
    draw(player, 0);
    expect(44, 14, 0, 0, 255, 255);
    vsp_engine_destroy(engine);
}

static void a_large_picture_is_averaged_and_kept_small(void **state) {
    (void)state;
    enum {
        SIDE = 1500
    };
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    uint32_t *stripes = calloc(SIDE, SIDE * sizeof *stripes);
    assert_non_null(stripes);
    for (int at = 0; at < SIDE * SIDE; at++) {
        stripes[at] = at % 2 ? UINT32_MAX : 0;
    }
    int64_t before = stats_of(engine).other_bytes;
    fill(player, "name", VSP_SLOT_FILL(.pixels = stripes, .width = SIDE, .height = SIDE));
    free(stripes);
    assert_in_range(stats_of(engine).other_bytes - before, 100 * 96 * 4,
                    104 * 96 * 4); /* Twice its longest sides. */
    draw(player, 0);
    for (int x = 74; x < 87; x++) {
        assert_in_range(canvas[14][x][3], 118, 138);
    }
    vsp_engine_destroy(engine);
}

static void a_look_goes_by_name_through_a_fade_and_a_reload(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    vsp_clip *home = status_of(player).clip;
    vsp_clip *swapped = open_built(engine, test_card_build(TEST_CARD_SWAPPED), NULL);
    assert_true(vsp_player_recolor(player, "team", orange, &error));
    fill(player, "name", test_card_fill(48, 32));
    assert_true(vsp_player_play(player, NULL, &VSP_PLAY(.clip = swapped, .fade_ns = 1000), &error));
    vsp_engine_update(engine, 500);
    draw(player, -1);
    assert_non_null(vsp_player_get_view(player)->fade_frame);
    assert_int_equal(canvas[24][16][2], 0);
    assert_int_equal(vsp_player_get_mask(player, "team", 16, 24), 255);
    assert_int_equal(vsp_player_get_mask(player, "team", 4, 24), 255); /* Only one frame shows there. */
    expect(50, 20, 255, 0, 0, 255);

    assert_true(vsp_player_play(player, NULL, LOOP, &error));
    assert_true(vsp_clip_replace(home, swapped, &error));
    draw(player, 0);
    expect(20, 20, 140, 70, 0, 255);
    expect(44, 32, 152, 152, 152, 255);
    vsp_engine_destroy(engine);
}

static void slots_keep_their_order_and_opacity_through_a_fade(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    fill(player, "name", VSP_SLOT_FILL(.pixels = (uint8_t[]){200, 0, 0, 255}, .width = 1, .height = 1));
    fill(player, "badge", VSP_SLOT_FILL(.pixels = (uint8_t[]){0, 0, 200, 255}, .width = 1, .height = 1));
    draw(player, 0);
    assert_true(vsp_player_play(player, NULL, &VSP_PLAY(.fade_ns = 1000), &error));
    for (int step = 0; step < 4; step++) {
        vsp_engine_update(engine, 200);
        draw(player, -1);
        assert_non_null(vsp_player_get_view(player)->fade_frame);
        expect(84, 40, 100, 0, 100, 255);
        expect(92, 48, 0, 0, 100, 128);
    }
    vsp_engine_destroy(engine);
}

static void masks_answer_hit_tests_with_their_planes_or_without(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_engine_count_renderer(engine, 1, VSP_TEXTURE_NONE);
    for (test_card_kind kind = 0; kind < TEST_CARD_KINDS; kind++) {
        vsp_player *player = show_card(engine, kind);
        for (int i = 0; i < 2 * CARD_FRAMES; i++) {
            tick(engine, ALL_STEPS, FRAME_NS);
        }
        for (int is_released = 0; is_released < 2; is_released++) {
            assert_int_equal(vsp_player_get_view(player)->frame->planes_released, is_released);
            assert_int_equal(vsp_player_get_mask(player, "team", 8, 8), 255);
            assert_int_equal(vsp_player_get_mask(player, "team", 40, 32), 0);
            assert_int_equal(vsp_player_get_mask(player, "team", 31, 55),
                             kind == TEST_CARD_HALF_DENSITY ? 159 : 191);
            assert_int_equal(vsp_player_get_mask(player, "cover", 95, 32), 255);
            assert_int_equal(vsp_player_get_mask(player, "cover", 2, 32), 0);
            assert_int_equal(vsp_player_get_mask(player, "wings", 8, 8), 0);
            assert_int_equal(vsp_player_get_mask(player, NULL, NAN, 8), 0);
            assert_int_equal(
                vsp_placed_mask(player, "team", &VSP_AT(.has_pivot = true, .flip_x = true), NULL, -20, 20),
                255);
            vsp_frame_hand_over(vsp_player_get_view(player)->frame, 1000);
        }
    }
    vsp_engine_destroy(engine);
}

static void wrong_calls_name_their_fault(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = show_card(engine, TEST_CARD_PLAIN);
    const uint8_t pixel[4] = {0};
    const struct {
        const char *slot, *message;
        vsp_slot_fill fill;
    } cases[] = {{"nmae", "no slot \"nmae\"", VSP_SLOT_FILL(.pixels = pixel, .width = 1, .height = 1)},
                 {NULL, "name is NULL", VSP_SLOT_FILL(.pixels = pixel, .width = 1, .height = 1)},
                 {"name", "pixels or a texture", VSP_SLOT_FILL(.width = 1, .height = 1)},
                 {"name", "1 to 16384", VSP_SLOT_FILL(.pixels = pixel, .width = 20000, .height = 1)},
                 {"name", "rows of 4 bytes",
                  VSP_SLOT_FILL(.pixels = pixel, .width = 2, .height = 1, .stride_bytes = 4)}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(vsp_player_fill_slot(player, cases[i].slot, &cases[i].fill, &error));
        assert_contains(error.message, cases[i].message);
    }
    assert_false(vsp_player_recolor(player, "name", orange, &error));
    assert_int_equal(error.code, VSP_ERROR_NOT_FOUND);
    assert_false(vsp_player_recolor(player, "team", (float[]){NAN, 0, 0, 1}, &error));
    assert_false(vsp_player_recolor(NULL, "team", orange, &error));
    assert_null(vsp_player_get_view(player)->look);
    vsp_engine_destroy(engine);
}

static void bad_tags_name_their_fault(void **state) {
    (void)state;
    char many[1024] = "";
    for (int i = 0; i <= VSP_MAX_SLOTS; i++) {
        snprintf(many + strlen(many), sizeof many - strlen(many), "0 0 0 9 0 9 9 0 9 1 0 slot %d\n", i);
    }
    const struct {
        test_tag tag;
        bool opaque;
        const char *message;
    } cases[] = {{{"VSPRITE_MASKS", "a\nb\nc"}, false, "one or two different names"},
                 {{"VSPRITE_MASKS", "a\na"}, false, "one or two different names"},
                 {{"VSPRITE_MASKS", "a"}, true, "no 4:2:0 alpha stream"},
                 {{"VSPRITE_SLOTS", "0 0 0 9 0 9 9 0 9 1 1 no such cover"}, false, "VSPRITE_SLOTS"},
                 {{"VSPRITE_SLOTS", "0 0 0 9 0 9 9 0 9 1.5 0 too opaque"}, false, "VSPRITE_SLOTS"},
                 {{"VSPRITE_SLOTS", "0 0 0 99999999999 0 9 9 0 9 1 0 far"}, false, "VSPRITE_SLOTS"},
                 {{"VSPRITE_SLOTS", many}, false, "more than 16 slots"}};
    vsp_engine *engine = open_stage(0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const test_tag tags[] = {{"VSPRITE_VERSION", "1.3"}, cases[i].tag, {0}};
        assert_null(open_built(engine, TEST_CLIP(.frame_count = 1, .opaque = cases[i].opaque, .tags = tags),
                               &VSP_CLIP_OPTIONS(.strict = true)));
        assert_contains(error.message, cases[i].message);
    }
    vsp_engine_destroy(engine);
}

static void a_clip_that_another_tool_resized_has_no_masks_or_slots(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.3"},
                             {"VSPRITE_CANVAS", "640 480"},
                             {"VSPRITE_MASKS", "team"},
                             {"VSPRITE_SLOTS", "0 0 0 9 0 9 9 0 9 1 1 name"},
                             {0}};
    vsp_engine *engine = open_stage(0);
    const vsp_clip_info *info =
        vsp_clip_get_info(open_built(engine, TEST_CLIP(.frame_count = 1, .tags = tags), NULL));
    assert_int_equal(info->mask_count + info->slot_count, 0);
    vsp_engine_destroy(engine);
}

static void the_games_slots_draw_only_where_they_are_convex(void **state) {
    (void)state;
    const vsp_shape keys[] = {
        {"new", VSP_SHAPE_SLOT, 0, .opacity = 1,
         .corners = {{-1e6F, -1e6F}, {1e6F, -1e6F}, {1e6F, 1e6F}, {-1e6F, 1e6F}}},
        {"new", VSP_SHAPE_SLOT, 1, .opacity = 1, .corners = {{0, 0}, {96, 64}, {96, 0}, {0, 64}}},
        {"new", VSP_SHAPE_SLOT, 2, .opacity = 1, .corners = {{0, 32}, {96, 32}, {96, 32}, {0, 32}}}};
    vsp_engine *engine = open_stage(0);
    vsp_player *player =
        start_player(open_built(engine, test_card_build(TEST_CARD_PLAIN),
                                &VSP_CLIP_OPTIONS(.shapes = keys, .shape_count = COUNT_OF(keys))),
                     NULL, LOOP);
    fill(player, "new", VSP_SLOT_FILL(.pixels = (uint8_t[]){1, 2, 3, 255}, .width = 1, .height = 1));
    for (int32_t frame = 0; frame < COUNT_OF(keys); frame++) {
        draw(player, frame);
        assert_int_equal(canvas[32][2][3], frame == 0 ? 255 : 0);
    }
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_lists_its_masks_and_its_slots_from_the_bottom_up),
        cmocka_unit_test(recolouring_keeps_the_shading_and_the_rest),
        cmocka_unit_test(a_slot_shows_its_picture_behind_its_cover_and_nothing_when_empty),
        cmocka_unit_test(a_slot_tilts_in_perspective_and_may_be_mirrored),
        cmocka_unit_test(a_large_picture_is_averaged_and_kept_small),
        cmocka_unit_test(a_look_goes_by_name_through_a_fade_and_a_reload),
        cmocka_unit_test(slots_keep_their_order_and_opacity_through_a_fade),
        cmocka_unit_test(masks_answer_hit_tests_with_their_planes_or_without),
        cmocka_unit_test(wrong_calls_name_their_fault),
        cmocka_unit_test(bad_tags_name_their_fault),
        cmocka_unit_test(a_clip_that_another_tool_resized_has_no_masks_or_slots),
        cmocka_unit_test(the_games_slots_draw_only_where_they_are_convex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
