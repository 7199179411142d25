/* The box is a grid of four by four cells, one for each bit of the frame's number. */
#include "support/clip.h"

#include <string.h>

enum {
    CELLS = 4,
    CELL_SIDE = TEST_BOX_SIDE / CELLS,
    /* The thresholds suit both luma and green. */
    ZERO_LEVEL = 110,
    ONE_LEVEL = 220,
    BOX_THRESHOLD = 60,
    BIT_THRESHOLD = 170,
    ALPHA_THRESHOLD = 128,
    BOX_CB = 116,
    BOX_CR = 138
};

typedef struct channel {
    const uint8_t *data;
    int width, height;
    size_t step, stride;
} channel;

void test_paint_flat(const test_picture *picture, int frame, void *user) {
    (void)frame;
    const uint8_t *levels = user;
    for (int plane = 0; plane < 4; plane++) {
        bool chroma = plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
        int area = chroma ? picture->chroma_width * picture->chroma_height : picture->width * picture->height;
        memset(picture->planes[plane], levels[plane], (size_t)area);
    }
}

/* Even places only, so that the box covers whole chroma samples. */
vsp_rect test_box_at(int width, int height, int frame) {
    int box_width = width < TEST_BOX_SIDE ? width : TEST_BOX_SIDE;
    int box_height = height < TEST_BOX_SIDE ? height : TEST_BOX_SIDE;
    int columns = (width - box_width) / 2 + 1;
    int rows = (height - box_height) / 2 + 1;
    return (vsp_rect){2 * (frame % columns), 2 * ((frame + frame / columns) % rows), box_width, box_height};
}

void test_paint_box(const test_picture *picture, int frame, void *user) {
    (void)user;
    vsp_rect box = test_box_at(picture->width, picture->height, frame);
    int shift_x = picture->chroma_width < picture->width;
    int shift_y = picture->chroma_height < picture->height;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            int bit = (y - box.y) / CELL_SIDE * CELLS + (x - box.x) / CELL_SIDE;
            int chroma = (y >> shift_y) * picture->chroma_width + (x >> shift_x);
            picture->planes[VSP_PLANE_Y][y * picture->width + x] = frame >> bit & 1 ? ONE_LEVEL : ZERO_LEVEL;
            picture->planes[VSP_PLANE_A][y * picture->width + x] = 255;
            picture->planes[VSP_PLANE_CB][chroma] = BOX_CB;
            picture->planes[VSP_PLANE_CR][chroma] = BOX_CR;
        }
    }
}

static int sample(channel from, int x, int y) {
    return from.data[(size_t)y * from.stride + (size_t)x * from.step];
}

static vsp_rect bounds_over(channel from, int threshold) {
    int left = from.width, top = from.height, right = 0, bottom = 0;
    for (int y = 0; y < from.height; y++) {
        for (int x = 0; x < from.width; x++) {
            if (sample(from, x, y) > threshold) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    return (vsp_rect){left, top, right - left, bottom - top};
}

static int read_number(channel color, channel alpha) {
    vsp_rect box = bounds_over(color, BOX_THRESHOLD);
    vsp_rect solid = alpha.data ? bounds_over(alpha, ALPHA_THRESHOLD) : box;
    bool opaque = solid.width == color.width && solid.height == color.height;
    if (box.width != TEST_BOX_SIDE || box.height != TEST_BOX_SIDE ||
        (!opaque && memcmp(&box, &solid, sizeof box) != 0)) {
        return -1;
    }
    int number = 0;
    for (int bit = 0; bit < CELLS * CELLS; bit++) {
        int x = box.x + bit % CELLS * CELL_SIDE + CELL_SIDE / 2;
        int y = box.y + bit / CELLS * CELL_SIDE + CELL_SIDE / 2;
        number |= (sample(color, x, y) > BIT_THRESHOLD) << bit;
    }
    return number;
}

static channel channel_of(const vsp_plane *plane) {
    return (channel){plane->data, plane->width, plane->height, 1, (size_t)plane->stride_bytes};
}

int test_frame_number(const vsp_frame *frame) {
    if (!frame || !frame->planes[VSP_PLANE_Y].data) {
        return -1;
    }
    return read_number(channel_of(&frame->planes[VSP_PLANE_Y]), channel_of(&frame->planes[VSP_PLANE_A]));
}

int test_rgba_number(const uint8_t *pixels, int width, int height, size_t stride_bytes) {
    return read_number((channel){pixels + 1, width, height, 4, stride_bytes},
                       (channel){pixels + 3, width, height, 4, stride_bytes});
}
