/* In exact mode a script of calls gives the same pictures and events, whoever decodes. */
#include "engine/script.h"

enum {
    PLAYERS = 4,
    UPDATES = 150
};

static uint64_t mix(uint64_t hash, const void *data, size_t size_bytes) {
    for (size_t at = 0; at < size_bytes; at++) {
        hash = (hash ^ ((const uint8_t *)data)[at]) * UINT64_C(1099511628211);
    }
    return hash;
}

static void run_script(const vsp_engine_options *options, uint64_t seed, uint64_t hashes[UPDATES]) {
    vsp_engine *engine = vsp_engine_create(options, NULL);
    vsp_engine_set_exact(engine, true);
    vsp_clip *clips[] = {open_film(engine, (film){.frames = 30, .key_interval = 10}, VSP_CACHE_AUTO),
                         open_film(engine, (film){.frames = 30, .vp8 = true}, VSP_CACHE_AUTO)};
    vsp_player *players[PLAYERS];
    for (int at = 0; at < PLAYERS; at++) {
        players[at] = start_player(clips[at % 2], NULL, LOOP);
    }
    for (int32_t update = 0; update < UPDATES; update++) {
        vsp_player *player = players[random_below(&seed, PLAYERS)];
        vsp_player *other = players[random_below(&seed, PLAYERS)];
        give_random_command(player, other, clips[update % 2], &seed);
        vsp_engine_update(engine, random_below(&seed, 3 * (int32_t)FRAME_NS));
        hashes[update] = 1;
        for (int at = 0; at < PLAYERS; at++) {
            uint8_t pixels[FILM_HEIGHT][FILM_WIDTH][4];
            assert_true(vsp_player_composite(players[at], pixels, FILM_WIDTH, FILM_HEIGHT, sizeof pixels[0],
                                             NULL, NULL));
            assert_true(vsp_player_get_view(players[at])->hidden || shown(players[at]) >= 0);
            const char *events = events_of(players[at]);
            hashes[update] = mix(mix(hashes[update], pixels, sizeof pixels), events, strlen(events));
        }
    }
    vsp_engine_destroy(engine);
}

static void zero_one_and_four_workers_and_any_budget_agree(void **state) {
    (void)state;
    const vsp_engine_options others[] = {VSP_ENGINE_OPTIONS(.workers = 1), VSP_ENGINE_OPTIONS(.workers = 4),
                                         VSP_ENGINE_OPTIONS(.workers = 4, .cache_budget_bytes = 100000)};
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint64_t expected[UPDATES];
        run_script(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .cache_budget_bytes = VSP_NO_CACHE), seed,
                   expected);
        for (int at = 0; at < COUNT_OF(others); at++) {
            uint64_t hashes[UPDATES];
            run_script(&others[at], seed, hashes);
            assert_memory_equal(hashes, expected, sizeof expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_one_and_four_workers_and_any_budget_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
