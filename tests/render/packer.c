/* The atlas's rectangle packer, held against a grid of cells. */
#include <stdlib.h>

#include "render/packer.h"
#include "support/test.h"

static void *allocate(void *user, size_t size_bytes) {
    (void)user;
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    (void)size_bytes;
    free(memory);
}

static const vsp_allocator allocator = {allocate, release, NULL};

enum {
    SIDE = 200
};

static void mark(bool taken[SIDE][SIDE], vsp_rect rect, bool is_taken) {
    assert_true(rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= SIDE && rect.y + rect.height <= SIDE);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            assert_true(taken[y][x] != is_taken);
            taken[y][x] = is_taken;
        }
    }
}

static void rectangles_never_overlap_as_they_come_and_go(void **state) {
    (void)state;
    static bool taken[SIDE][SIDE];
    vsp_rect placed[150] = {0};
    vsp_render_packer packer = {0};
    uint64_t seed = 1;
    int added = 0;
    assert_true(vsp_render_packer_reset(&packer, &allocator, SIDE, SIDE));
    for (int step = 0; step < 5000; step++) {
        vsp_rect *rect = &placed[random_below(&seed, COUNT_OF(placed))];
        mark(taken, *rect, false);
        vsp_render_packer_remove(&packer, &allocator, *rect);
        *rect = (vsp_rect){0, 0, 1 + random_below(&seed, 30), 1 + random_below(&seed, 30)};
        if (vsp_render_packer_add(&packer, &allocator, rect)) {
            mark(taken, *rect, true);
            added++;
        } else {
            *rect = (vsp_rect){0};
        }
    }
    assert_true(added > 500);
    vsp_render_packer_free(&packer, &allocator);
}

static void equal_rectangles_fill_the_page_and_their_holes_join(void **state) {
    (void)state;
    vsp_rect rects[8];
    vsp_render_packer packer = {0};
    assert_true(vsp_render_packer_reset(&packer, &allocator, SIDE, SIDE));
    for (int i = 0; i < COUNT_OF(rects); i++) {
        rects[i] = (vsp_rect){0, 0, SIDE / 4, SIDE / 2};
        assert_true(vsp_render_packer_add(&packer, &allocator, &rects[i]));
    }
    assert_false(vsp_render_packer_add(&packer, &allocator, &(vsp_rect){0, 0, 1, 1}));
    for (int i = 0; i < COUNT_OF(rects); i++) {
        vsp_render_packer_remove(&packer, &allocator, rects[i]);
    }
    assert_true(vsp_render_packer_add(&packer, &allocator, &(vsp_rect){0, 0, SIDE, SIDE}));
    vsp_render_packer_free(&packer, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_never_overlap_as_they_come_and_go),
        cmocka_unit_test(equal_rectangles_fill_the_page_and_their_holes_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
