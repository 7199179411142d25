#include "support/card.h"

#include <string.h>

#define SLOTS(cover)                                                                                         \
    "0 40 12 88 12 88 44 40 44 1 " cover " name\n0 80 36 96 36 96 52 80 52 0.5 0 badge\n"                    \
    "2 40 4 88 20 88 36 40 52 1 " cover " name\n4 84.3 10.5 44 14 40.5 44 88 47.2 1 " cover                  \
    " name\n6 - name"

static const test_tag tags[][7] = {
    {{"VSPRITE_VERSION", "1.3"}, {"VSPRITE_MASKS", "team\ncover"}, {"VSPRITE_SLOTS", SLOTS("2")}},
    {{"VSPRITE_VERSION", "1.3"},
     {"VSPRITE_MASKS", "team\ncover"},
     {"VSPRITE_SLOTS", SLOTS("2")},
     {"VSPRITE_CANVAS", "96 64"},
     {"VSPRITE_TRIM", "0 0 96 64"},
     {"VSPRITE_STORED_SIZE", "48 32"}},
    {{"VSPRITE_VERSION", "1.3"}, {"VSPRITE_MASKS", "team\ncover"}, {"VSPRITE_SLOTS", SLOTS("2")}},
    {{"VSPRITE_VERSION", "1.3"},
     {"VSPRITE_MASKS", "cover\nteam"},
     {"VSPRITE_SLOTS", SLOTS("1")},
     {"VSPRITE_PIVOT", "43 35"}}};

static void paint(const test_picture *picture, int frame, void *user) {
    bool is_swapped = user != NULL;
    int scale = CARD_WIDTH / picture->width;
    for (int at = 0; at < picture->width * picture->height; at++) {
        int x = at % picture->width * scale;
        int y = at / picture->width * scale;
        int sample = at / picture->width / 2 * (picture->width / 2) + at % picture->width / 2;
        bool is_art = x >= 8 && x < 72 && y >= 8 && y < 56;
        picture->planes[VSP_PLANE_Y][at] = (uint8_t)test_card_level(y, frame);
        picture->planes[VSP_PLANE_A][at] = (uint8_t)(!is_art ? 0 : x < 68 ? 255 : 50 * (72 - x));
        picture->planes[VSP_PLANE_MASK + is_swapped][sample] = x < 32 ? 255 : 0;
        picture->planes[VSP_PLANE_MASK + !is_swapped][sample] = y >= 28 && y < 36 ? 255 : 0;
    }
}

test_clip *test_card_build(test_card_kind kind) {
    int scale = kind == TEST_CARD_HALF_DENSITY ? 2 : 1;
    return TEST_CLIP(.width = CARD_WIDTH / scale, .height = CARD_HEIGHT / scale, .frame_count = CARD_FRAMES,
                     .lossless = true, .full_range = true, .has_masks = true,
                     .chroma = kind == TEST_CARD_FULL_CHROMA ? TEST_CHROMA_444 : TEST_CHROMA_420,
                     .tags = tags[kind], .paint = paint,
                     .user = kind == TEST_CARD_SWAPPED ? "swapped" : NULL);
}

vsp_slot_fill test_card_fill(int width, int height) {
    static const uint8_t quarters[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 128}};
    static uint8_t pixels[512 * 512][4];
    test_require(width * height <= 512 * 512, "the fill is too large");
    for (int at = 0; at < width * height; at++) {
        memcpy(pixels[at], quarters[(at % width >= width / 2) + 2 * (at / width >= height / 2)], 4);
    }
    return VSP_SLOT_FILL(.pixels = pixels, .width = width, .height = height);
}
