#include "timeline/rate.h"

#include <math.h>

#include <vsprite/vsprite.h>

#include "support/test.h"

static int64_t scaled(double factor, int64_t step_ns) {
    vsp_rate rate = {0};
    vsp_rate_set(&rate, factor);
    return vsp_rate_apply(&rate, step_ns);
}

static void many_small_steps_add_up_to_one_large_one(void **state) {
    (void)state;
    vsp_rate rate = {0};
    vsp_rate_set(&rate, 0.37);
    int64_t total_ns = 0;
    for (int step = 0; step < 100000; step++) {
        total_ns += vsp_rate_apply(&rate, 16666667);
    }
    assert_int_equal(total_ns, scaled(0.37, INT64_C(1666666700000)));
    assert_in_range(total_ns, INT64_C(616666679000), INT64_C(616666679400));
}

static void a_tenth_of_the_speed_reaches_the_boundary_in_ten_times_the_time(void **state) {
    (void)state;
    assert_int_equal(scaled(0.1, 400000000), 40000000);
}

static void strange_steps_and_factors_are_harmless(void **state) {
    (void)state;
    assert_int_equal(scaled(NAN, 1000), 0);
    assert_int_equal(scaled(-2, 1000), 0);
    assert_int_equal(scaled(INFINITY, 1000), 1024000);
    assert_int_equal(scaled(1, INT64_MIN), 0);
    assert_int_equal(scaled(1e300, INT64_MAX), INT64_C(1) << 60);
}

static void seconds_become_nanoseconds_even_when_they_are_no_number(void **state) {
    (void)state;
    assert_int_equal(vsp_seconds_to_ns(1.0 / 60), 16666667);
    assert_int_equal(vsp_seconds_to_ns(NAN), 0);
    assert_true(vsp_seconds_to_ns(-0.5) == -500000000);
    assert_int_equal(vsp_seconds_to_ns(INFINITY), INT64_C(9000000000000000000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_small_steps_add_up_to_one_large_one),
        cmocka_unit_test(a_tenth_of_the_speed_reaches_the_boundary_in_ten_times_the_time),
        cmocka_unit_test(strange_steps_and_factors_are_harmless),
        cmocka_unit_test(seconds_become_nanoseconds_even_when_they_are_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
