/* cmocka, with the headers that it needs first. */
#ifndef VSP_TESTS_TEST_H
#define VSP_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define assert_contains(text, part)                                                                          \
    do {                                                                                                     \
        if (!strstr(text, part)) {                                                                           \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                                     \
        }                                                                                                    \
    } while (0)

/** A seeded generator that is the same on every platform: 0 <= result < bound. */
static inline int32_t random_below(uint64_t *seed, int32_t bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int32_t)((*seed >> 33) % (uint64_t)bound);
}

/** The numbers below `count`, in the order that has this place among their count! orders. */
static inline void nth_permutation(int place, int *numbers, int count) {
    for (int at = 0; at < count; at++) {
        int other = place % (at + 1);
        place /= at + 1;
        numbers[at] = other == at ? at : numbers[other];
        numbers[other] = at;
    }
}

#endif
