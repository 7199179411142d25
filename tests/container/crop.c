/* What a track's header says of its picture's edges. */
#include "container/rig.h"

enum {
    WIDTH = 64,
    HEIGHT = 48
};

static void paint_slopes(const test_picture *picture, int frame, void *user) {
    (void)frame;
    (void)user;
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_Y][i] = (uint8_t)(100 + i % 7 * 5);
        picture->planes[VSP_PLANE_A][i] = (uint8_t)(200 + i % 11 * 5);
    }
    for (int i = 0; i < picture->chroma_width * picture->chroma_height; i++) {
        picture->planes[VSP_PLANE_CB][i] = (uint8_t)(100 + i % picture->chroma_width % 4 * 16);
        picture->planes[VSP_PLANE_CR][i] = (uint8_t)(100 + i / picture->chroma_width % 4 * 16);
    }
}

static void set_crop(int left, int top, int right, int bottom) {
    test_bytes *video = &rig.built->layout.video_extra;
    video->size = 0;
    ebml_number(video, VSP_ID_CROP_LEFT, (uint64_t)left);
    ebml_number(video, VSP_ID_CROP_TOP, (uint64_t)top);
    ebml_number(video, VSP_ID_CROP_RIGHT, (uint64_t)right);
    ebml_number(video, VSP_ID_CROP_BOTTOM, (uint64_t)bottom);
}

static void composite(uint8_t pixels[HEIGHT][WIDTH][4]) {
    rig_open();
    rig_show(0);
    assert_true(vsp_player_composite(rig.player, pixels, WIDTH, HEIGHT, sizeof pixels[0], NULL, NULL));
}

static void a_crop_shows_that_part_of_the_whole_picture(void **state) {
    (void)state;
    static uint8_t whole[HEIGHT][WIDTH][4];
    static uint8_t part[HEIGHT][WIDTH][4];
    BUILD(.frame_count = 1, .lossless = true, .paint = paint_slopes);
    composite(whole);
    for (int left = 4; left <= 5; left++) {
        int top = left + 3;
        set_crop(left, top, 6, 2);
        composite(part);
        int width = WIDTH - left - 6;
        int height = HEIGHT - top - 2;
        assert_memory_equal(&rig.info->trim, (&(vsp_rect){0, 0, width, height}), sizeof(vsp_rect));
        assert_true(rig.info->width == width && rig.info->display_width == width);
        assert_true(rig.info->height == height && rig.info->display_height == height);
        /* The outermost pixels no longer blend in chroma from beyond the edge. */
        for (int y = 1; y < height - 1; y++) {
            assert_memory_equal(part[y][1], whole[top + y][left + 1], (size_t)(width - 2) * 4);
        }
        assert_int_equal(part[0][width][3], 0);
    }
}

static void a_crop_leaves_a_tagged_canvas_and_its_pivot(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .tags = (test_tag[]){{"VSPRITE_VERSION", "1.0"},
                                                 {"VSPRITE_CANVAS", "100 80"},
                                                 {"VSPRITE_TRIM", "10 20 64 48"},
                                                 {0}});
    set_crop(2, 4, 6, 8);
    rig_open();
    assert_memory_equal(&rig.info->trim, (&(vsp_rect){12, 24, 56, 36}), sizeof(vsp_rect));
    assert_true(rig.info->width == 100 && rig.info->display_width == 100 && rig.info->pivot_x == 50);
}

static void a_crop_that_leaves_nothing_is_ignored(void **state) {
    (void)state;
    const int cases[][4] = {{32, 0, 32, 0}, {0, 48, 0, 0}, {1, 0, -1, 0}, {0, -1, 0, 1}};
    test_clip *built = BUILD(.frame_count = 1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        set_crop(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        test_clip_mux(built);
        rig_open_warned("PixelCrop");
        assert_true(rig.info->width == WIDTH && rig.info->height == HEIGHT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_crop_shows_that_part_of_the_whole_picture),
        RIG_TEST(a_crop_leaves_a_tagged_canvas_and_its_pivot),
        RIG_TEST(a_crop_that_leaves_nothing_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
