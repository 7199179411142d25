/* Clips whose Projection asks for them to be rotated or mirrored. */
#include "container/rig.h"

#include <math.h>

enum {
    SIDE = 80,
    SPHERE = 1
};

typedef struct picture {
    int width, height;
    uint8_t at[SIDE][SIDE][4];
} picture;

static void paint_pattern(const test_picture *planes, int frame, void *user) {
    (void)frame;
    (void)user;
    for (int i = 0; i < planes->width * planes->height; i++) {
        planes->planes[VSP_PLANE_Y][i] = (uint8_t)(100 + i % 7 * 5);
        planes->planes[VSP_PLANE_A][i] = (uint8_t)(200 + i % 11 * 5);
    }
    for (int i = 0; i < planes->chroma_width * planes->chroma_height; i++) {
        planes->planes[VSP_PLANE_CB][i] = (uint8_t)(100 + i % planes->chroma_width % 4 * 16);
        planes->planes[VSP_PLANE_CR][i] = (uint8_t)(100 + i / planes->chroma_width % 4 * 16);
    }
}

static void add_float(test_bytes *bytes, uint32_t id, double number, bool is_wide) {
    float narrow = (float)number;
    uint8_t big_endian[8];
    size_t size = is_wide ? sizeof number : sizeof narrow;
    for (size_t i = 0; i < size; i++) {
        big_endian[i] = ((const uint8_t *)(is_wide ? (void *)&number : (void *)&narrow))[size - 1 - i];
    }
    ebml_binary(bytes, id, big_endian, size);
}

static void add_pose(int type, double yaw, double pitch, double roll) {
    test_bytes *video = &rig.built->layout.video_extra;
    size_t projection = ebml_begin(video, VSP_ID_PROJECTION);
    ebml_number(video, VSP_ID_PROJECTION_TYPE, (uint64_t)type);
    add_float(video, VSP_ID_POSE_YAW, yaw, true);
    add_float(video, VSP_ID_POSE_PITCH, pitch, false);
    add_float(video, VSP_ID_POSE_ROLL, roll, yaw != 0);
    ebml_end(video, projection);
}

static void composite(picture *result) {
    rig_open();
    rig_show(rig.info->frame_count - 1);
    result->width = rig.info->width;
    result->height = rig.info->height;
    assert_true(vsp_player_composite(rig.player, result->at, SIDE, SIDE, sizeof result->at[0], NULL, NULL));
}

/* Mirrors `stored`, and rolls it a quarter anticlockwise at a time: its top right corner goes to the left. */
static void expect_turned(const picture *got, const picture *stored, bool mirrors, int quarters, int margin) {
    assert_int_equal(got->width, quarters % 2 ? stored->height : stored->width);
    assert_int_equal(got->height, quarters % 2 ? stored->width : stored->height);
    for (int y = margin; y < stored->height - margin; y++) {
        for (int x = margin; x < stored->width - margin; x++) {
            int place[2] = {mirrors ? stored->width - 1 - x : x, y};
            for (int done = 0; done < quarters; done++) {
                int from_right = (done % 2 ? stored->height : stored->width) - 1 - place[0];
                place[0] = place[1];
                place[1] = from_right;
            }
            assert_memory_equal(got->at[place[1]][place[0]], stored->at[y][x], 4);
        }
    }
}

static void expect_every_turn(int margin) {
    static picture stored;
    static picture turned;
    composite(&stored);
    size_t plain_size = rig.built->layout.video_extra.size;
    for (int way = 0; way < 8; way++) {
        rig.built->layout.video_extra.size = plain_size;
        add_pose(0, way < 4 ? 0 : 180, 0, way % 4 == 3 ? -90 : way % 4 * 90);
        composite(&turned);
        expect_turned(&turned, &stored, way >= 4, way % 4, margin);
    }
    rig.built->layout.video_extra.size = plain_size;
    add_pose(0, 0, -180, 0);
    composite(&turned);
    expect_turned(&turned, &stored, true, 2, margin);
}

static void every_turn_keeps_chroma_in_its_place(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        test_bytes *video =
            &BUILD(.width = 70 + kind % 2, .height = 37 - kind % 2, .frame_count = 1, .paint = paint_pattern)
                 ->layout.video_extra;
        size_t colour = ebml_begin(video, VSP_ID_COLOUR);
        ebml_number(video, kind < 2 ? VSP_ID_SITING_X : VSP_ID_SITING_Y, 1);
        ebml_end(video, colour);
        expect_every_turn(0);
    }
}

static void pictures_that_are_copied_anyway_turn_too(void **state) {
    (void)state;
    BUILD(.codec = VSP_CODEC_VP8, .frame_count = 2, .paint = paint_pattern);
    expect_every_turn(0);
    BUILD(.frame_count = 2, .key_interval = 1, .resize_frame = 1, .resize_width = 40, .resize_height = 20,
          .paint = paint_pattern);
    expect_every_turn(0);
    BUILD(.frame_count = 1, .chroma = TEST_CHROMA_422, .bit_depth = 10, .paint = paint_pattern);
    expect_every_turn(0);
}

static void a_crop_and_a_display_size_are_from_before_the_turn(void **state) {
    (void)state;
    test_bytes *video = &BUILD(.frame_count = 1, .paint = paint_pattern)->layout.video_extra;
    ebml_number(video, VSP_ID_CROP_LEFT, 3);
    ebml_number(video, VSP_ID_CROP_RIGHT, 6);
    ebml_number(video, VSP_ID_CROP_BOTTOM, 5);
    ebml_number(video, VSP_ID_DISPLAY_WIDTH, 110);
    ebml_number(video, VSP_ID_DISPLAY_HEIGHT, 43);
    size_t plain_size = video->size;
    expect_every_turn(1); /* At a crop's edge, chroma is clamped to samples that depend on its side. */
    video->size = plain_size;
    add_pose(0, 0, 0, 90);
    rig_open();
    assert_true(rig.info->display_width == 43 && rig.info->display_height == 110);
}

static void the_canvas_and_its_marks_turn_with_the_picture(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.3"},         {"VSPRITE_CANVAS", "200 100"},
                             {"VSPRITE_TRIM", "10 2 128 96"},    {"VSPRITE_STORED_SIZE", "64 48"},
                             {"VSPRITE_PIVOT", "50 90"},         {"VSPRITE_POINTS", "0 150 20 30 hand"},
                             {"VSPRITE_BOXES", "0 5 6 7 8 hit"}, {0}};
    BUILD(.frame_count = 1, .tags = tags);
    add_pose(0, 0, 0, 90);
    rig_open();
    const vsp_clip_info *info = rig.info;
    assert_true(info->width == 100 && info->height == 200 && info->pivot_x == 90 && info->pivot_y == 150);
    assert_memory_equal(&info->trim, (&(vsp_rect){2, 62, 96, 128}), sizeof(vsp_rect));
    assert_memory_equal(&rig_show(0)->stored_area, (&(vsp_rect){0, 0, 48, 64}), sizeof(vsp_rect));
    vsp_shape shape;
    assert_true(vsp_player_get_shape(rig.player, VSP_SHAPE_POINT, "hand", VSP_ON_SHOW, &shape));
    assert_true(shape.x == 20 && shape.y == 50);
    assert_float_equal(shape.rotation, -1.0472, 0.001); /* 60 degrees anticlockwise. */
    assert_true(vsp_player_get_shape(rig.player, VSP_SHAPE_BOX, "hit", VSP_ON_SHOW, &shape));
    assert_true(shape.x == 6 && shape.y == 188 && shape.width == 8 && shape.height == 7);
}

static void a_slant_is_named_and_a_sphere_is_left_alone(void **state) {
    (void)state;
    const double poses[][3] = {{0, 0, 45}, {90, 0, 90}, {0, -90, 90}, {0, 0, NAN}, {INFINITY, 0, 90}};
    test_clip *built = BUILD(.frame_count = 1);
    for (int i = 0; i < COUNT_OF(poses); i++) {
        built->layout.video_extra.size = 0;
        add_pose(0, poses[i][0], poses[i][1], poses[i][2]);
        test_clip_mux(built);
        rig_open_warned("at a slant");
        assert_int_equal(rig.info->width, 64);
    }
    built->layout.video_extra.size = 0;
    add_pose(SPHERE, 0, 0, 90);
    rig_open();
    assert_int_equal(rig.info->width, 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_turn_keeps_chroma_in_its_place),
        RIG_TEST(pictures_that_are_copied_anyway_turn_too),
        RIG_TEST(a_crop_and_a_display_size_are_from_before_the_turn),
        RIG_TEST(the_canvas_and_its_marks_turn_with_the_picture),
        RIG_TEST(a_slant_is_named_and_a_sphere_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
