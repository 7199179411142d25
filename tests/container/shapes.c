/* Points and boxes: from a clip's tags and the game's options, to a player's frame. */
#include "container/rig.h"

#include <math.h>

#define TAGGED(...) ((test_tag[]){{"VSPRITE_VERSION", "1.1"}, __VA_ARGS__, {0}})
#define POINT(called, at, across)                                                                            \
    { .name = (called), .kind = VSP_SHAPE_POINT, .frame = (at), .x = (across) }

enum {
    ABSENT = -1
};

static int x_of(vsp_shape_kind kind, const char *name, vsp_moment moment) {
    vsp_shape shape;
    bool found = vsp_player_get_shape(rig.player, kind, name, moment, &shape);
    assert_int_equal(shape.absent, !found);
    return found ? (int)shape.x : ABSENT;
}

static void expect_track(vsp_shape_kind kind, const char *name, const int xs[10]) {
    for (int frame = 0; frame < 10; frame++) {
        rig_show(frame);
        assert_int_equal(x_of(kind, name, VSP_ON_SHOW), xs[frame]);
        assert_int_equal(x_of(kind, name, VSP_AT_PLAYHEAD), xs[frame]);
    }
}

static void a_key_holds_until_the_next(void **state) {
    (void)state;
    BUILD(.tags = TAGGED(
              {"VSPRITE_POINTS", "8 14.5 -22 90 left hand\n2 10 20 0 left hand\n5 - left hand\n0 7 7 0 a"},
              {"VSPRITE_BOXES", "1 3 5 17 19 left hand\n1 4 5 17 19 left hand"}));
    rig_open();
    assert_int_equal(rig.info->shape_count, 5);
    expect_track(VSP_SHAPE_POINT, "left hand",
                 (int[]){ABSENT, ABSENT, 10, 10, 10, ABSENT, ABSENT, ABSENT, 14, 14});
    expect_track(VSP_SHAPE_BOX, "left hand", (int[]){ABSENT, 4, 4, 4, 4, 4, 4, 4, 4, 4});
    vsp_shape hand;
    assert_true(vsp_player_get_shape(rig.player, VSP_SHAPE_POINT, "left hand", VSP_ON_SHOW, &hand));
    assert_true(hand.x == 14.5F && hand.y == -22 && hand.rotation > 1.5707F && hand.rotation < 1.5709F);
    assert_true(vsp_player_get_shape(rig.player, VSP_SHAPE_BOX, "left hand", VSP_ON_SHOW, &hand));
    assert_true(hand.y == 5 && hand.width == 17 && hand.height == 19);
    assert_int_equal(x_of(VSP_SHAPE_BOX, "a", VSP_ON_SHOW), ABSENT);
    assert_int_equal(x_of(VSP_SHAPE_POINT, NULL, VSP_ON_SHOW), ABSENT);
    assert_false(vsp_player_get_shape(NULL, VSP_SHAPE_POINT, "a", VSP_AT_PLAYHEAD, NULL));
}

static void the_frame_on_show_trails_the_playhead(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_POINTS", "0 1 0 0 p\n6 2 0 0 p"}));
    rig_open();
    rig_show(0);
    vsp_player_seek(rig.player, 7);
    assert_int_equal(x_of(VSP_SHAPE_POINT, "p", VSP_ON_SHOW), 1);
    assert_int_equal(x_of(VSP_SHAPE_POINT, "p", VSP_AT_PLAYHEAD), 2);
    vsp_player_set_hidden(rig.player, true);
    assert_int_equal(x_of(VSP_SHAPE_POINT, "p", VSP_ON_SHOW), ABSENT);
    assert_int_equal(x_of(VSP_SHAPE_POINT, "p", VSP_AT_PLAYHEAD), 2);
}

static void the_games_keys_replace_the_clips_of_their_name(void **state) {
    (void)state;
    BUILD(.tags = TAGGED({"VSPRITE_POINTS", "0 1 0 0 p\n4 2 0 0 p\n9 3 0 0 p\n0 5 0 0 q"}));
    char name[] = "p";
    rig.clip_options =
        VSP_CLIP_OPTIONS(.shape_count = 2, .shapes = (vsp_shape[]){POINT(name, 4, 9), POINT("p", 2, 8)});
    rig_open();
    name[0] = '?';
    expect_track(VSP_SHAPE_POINT, "p", (int[]){ABSENT, ABSENT, 8, 8, 9, 9, 9, 9, 9, 9});
    assert_int_equal(x_of(VSP_SHAPE_POINT, "q", VSP_ON_SHOW), 5);
}

static void wrong_options_name_the_culprit(void **state) {
    (void)state;
    BUILD(.frame_count = 10);
    const vsp_shape wrong[] = {POINT("p", 10, 0),
                               POINT("p", -1, 0),
                               POINT("p", 0, NAN),
                               {.name = "p", .kind = VSP_SHAPE_BOX, .width = -1, .height = 1}};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        rig.clip_options = VSP_CLIP_OPTIONS(.shape_count = 1, .shapes = &wrong[i]);
        rig_refuse(VSP_ERROR_ARGUMENT, "the shape \"p\" at frame");
    }
    rig.clip_options = VSP_CLIP_OPTIONS(.shape_count = 1, .shapes = &(vsp_shape){.name = "p"});
    rig_refuse(VSP_ERROR_ARGUMENT, "a name and a kind");
    rig.clip_options = VSP_CLIP_OPTIONS(.shape_count = 1);
    rig_refuse(VSP_ERROR_ARGUMENT, "shape_count");
}

static void keys_that_cannot_be_right_get_a_warning(void **state) {
    (void)state;
    const char *const lines[] = {"10 1 1 1 1 late",     "0 1 1 1 1", "0 1 1 1 short",
                                 "0 1 1 -1 1 negative", "0 -",       "0 1 99999999999 1 1 far"};
    test_clip *built = BUILD(.frame_count = 10);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        built->spec.tags = TAGGED({"VSPRITE_BOXES", lines[i]});
        test_clip_mux(built);
        rig_open_warned("VSPRITE_BOXES");
        assert_int_equal(rig.info->shape_count, 0);
    }
    BUILD(.tags = TAGGED({"VSPRITE_CANVAS", "128 96"}, {"VSPRITE_POINTS", "0 1 1 0 scaled"}));
    rig_open_warned("a picture of 128x96");
    assert_int_equal(rig.info->shape_count, 0);
    BUILD(.tags = TAGGED({"VSPRITE_FRAME_COUNT", "12"}, {"VSPRITE_POINTS", "0 1 1 0 cut"}));
    rig_open_warned("were set for 12 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_key_holds_until_the_next),
        RIG_TEST(the_frame_on_show_trails_the_playhead),
        RIG_TEST(the_games_keys_replace_the_clips_of_their_name),
        RIG_TEST(wrong_options_name_the_culprit),
        RIG_TEST(keys_that_cannot_be_right_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
