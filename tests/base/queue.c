#include "base/queue.h"

#include "support/test.h"

static void the_first_is_what_a_search_of_all_would_find(void **state) {
    (void)state;
    static vsp_queue_node nodes[200];
    int64_t ranks[COUNT_OF(nodes)] = {0}; /* Lowest first; 0 for one that is out. */
    vsp_queue queue = {0};
    uint64_t seed = 1;
    for (int64_t round = 1; round < 20000; round++) {
        int32_t dice = random_below(&seed, 4);
        int32_t at =
            dice == 0 && queue.first ? (int32_t)(queue.first - nodes) : random_below(&seed, COUNT_OF(nodes));
        int64_t priority = random_below(&seed, 3);
        int64_t key = random_below(&seed, 10);
        if (dice < 2) {
            vsp_queue_remove(&nodes[at]);
        } else {
            vsp_queue_add(&queue, &nodes[at], priority, key);
        }
        ranks[at] = dice < 2 ? 0 : ((3 - priority) * 10 + key) * 100000 + round;
        int32_t best = -1;
        int32_t count = 0;
        for (int32_t other = 0; other < COUNT_OF(nodes); other++) {
            count += ranks[other] > 0;
            best = ranks[other] > 0 && (best < 0 || ranks[other] < ranks[best]) ? other : best;
        }
        assert_ptr_equal(queue.first, best < 0 ? NULL : &nodes[best]);
        assert_int_equal(queue.count, count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_is_what_a_search_of_all_would_find)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
