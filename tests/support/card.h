/* A clip with masks and slots, on a canvas of 96x64, and a picture to put into them.
 *
 * The art is grey, and covers columns 8 to 71 and rows 8 to 55, with a soft right side. Its level is
 * test_card_level. The mask "team" is white left of column 32, and "cover" in rows 28 to 35.
 *
 * The slot "name" has that cover. It spans (40, 12) to (88, 44) in frames 0 and 1, is in perspective in 2 and
 * 3, is mirrored in 4 and 5, and is absent in 6 and 7. "badge" lies over it at half opacity, from (80, 36) to
 * (96, 52). */
#ifndef VSP_TESTS_CARD_H
#define VSP_TESTS_CARD_H

#include "support/clip.h"

enum {
    CARD_WIDTH = 96,
    CARD_HEIGHT = 64,
    CARD_FRAMES = 8
};

typedef enum test_card_kind {
    TEST_CARD_PLAIN,
    TEST_CARD_HALF_DENSITY,
    TEST_CARD_FULL_CHROMA,
    TEST_CARD_SWAPPED, /**< Its masks come in the other order, and its pivot is elsewhere. */
    TEST_CARD_KINDS
} test_card_kind;

test_clip *test_card_build(test_card_kind kind);

static inline int test_card_level(int y, int frame) {
    return 120 + y + 8 * frame;
}

/** Straight RGBA in four solid quarters: red and green above, blue and half-clear white below. Each call
 * replaces the last one's pixels. */
vsp_slot_fill test_card_fill(int width, int height);

#endif
