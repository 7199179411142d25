/* Programs built against an older or a newer release than the library. */
#include "base/sized.h"

#include "support/test.h"

typedef struct older {
    uint32_t size;
    int32_t first;
} older;

typedef struct newer {
    uint32_t size;
    int32_t first, second;
} newer;

static void fields_that_an_older_program_lacks_read_as_zero(void **state) {
    (void)state;
    newer ours = {1, 2, 3};
    assert_true(vsp_sized_read(&ours, sizeof ours, &VSP_SIZED(older, .first = 7), "older", NULL));
    assert_int_equal(ours.first, 7);
    assert_int_equal(ours.second, 0);
}

static void a_newer_program_is_refused_only_if_it_uses_a_newer_field(void **state) {
    (void)state;
    older ours;
    vsp_error error;
    assert_true(vsp_sized_read(&ours, sizeof ours, &VSP_SIZED(newer, .first = 7), "newer", &error));
    assert_false(vsp_sized_read(&ours, sizeof ours, &VSP_SIZED(newer, .second = 1), "newer", &error));
    assert_contains(error.message, "this version of vsprite lacks");
}

static void a_forgotten_size_is_named(void **state) {
    (void)state;
    older ours;
    vsp_error error;
    assert_false(vsp_sized_read(&ours, sizeof ours, &(older){.first = 7}, "older", &error));
    assert_contains(error.message, "sizeof(older)");
}

static void results_stop_at_the_end_of_an_older_struct(void **state) {
    (void)state;
    newer theirs = {sizeof(older), 0, 99};
    vsp_sized_write(&theirs, &(newer){0, 5, 6}, sizeof(newer));
    assert_memory_equal(&theirs, (&(newer){sizeof(older), 5, 99}), sizeof theirs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_that_an_older_program_lacks_read_as_zero),
        cmocka_unit_test(a_newer_program_is_refused_only_if_it_uses_a_newer_field),
        cmocka_unit_test(a_forgotten_size_is_named),
        cmocka_unit_test(results_stop_at_the_end_of_an_older_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
