/* Random play on many players, with clips coming and going on other threads. The sanitizers judge it too. */
#include <stdatomic.h>
#include <stdlib.h>

#include "base/thread.h"
#include "engine/script.h"

enum {
    PLAYERS = 24,
    CLIPS = 4,
    ROUNDS = 2500
};

static const film films[] = {{.frames = 30, .key_interval = 10},
                             {.frames = 30, .vp8 = true, .key_interval = 7},
                             {.frames = 30, .lean = true, .key_interval = 15}};

typedef struct world {
    vsp_engine *engine;
    const void *bytes[COUNT_OF(films)];
    size_t sizes[COUNT_OF(films)];
    _Atomic(vsp_clip *) fresh_clip;
    atomic_int jobs, borrowed;
    atomic_bool is_over;
} world;

static void give_back(void *user, const void *data) {
    (void)data;
    atomic_fetch_sub(&((world *)user)->borrowed, 1);
}

static void request_job(void *user, vsp_engine *engine) {
    (void)engine;
    atomic_fetch_add(&((world *)user)->jobs, 1);
}

static vsp_clip *open_any(world *shared, uint64_t *seed) {
    int32_t which = random_below(seed, COUNT_OF(films));
    vsp_clip_options options = film_options(films[which], (vsp_cache_policy)random_below(seed, 3));
    options.release = give_back;
    options.user = shared;
    atomic_fetch_add(&shared->borrowed, 1);
    return vsp_clip_open_memory(shared->engine, shared->bytes[which], shared->sizes[which], &options, NULL);
}

/* Each is a loader, and a thread of the game's job system. */
static void sleep_ns(int64_t duration_ns) {
    vsp_mutex mutex;
    vsp_condition never;
    vsp_mutex_init(&mutex);
    vsp_condition_init(&never);
    vsp_mutex_lock(&mutex);
    vsp_condition_wait(&never, &mutex, duration_ns);
    vsp_mutex_unlock(&mutex);
    vsp_condition_destroy(&never);
    vsp_mutex_destroy(&mutex);
}

static void help(void *argument) {
    world *shared = argument;
    uint64_t seed = 7;
    while (!atomic_load(&shared->is_over)) {
        if (!atomic_load(&shared->fresh_clip)) {
            vsp_clip_release(atomic_exchange(&shared->fresh_clip, open_any(shared, &seed)));
        }
        for (int32_t jobs = atomic_exchange(&shared->jobs, 0); jobs > 0; jobs--) {
            vsp_engine_decode(shared->engine, 200000);
        }
        stats_of(shared->engine);
        sleep_ns(200000);
    }
}

static void disturb(world *shared, vsp_player **player, vsp_clip **clip, uint64_t *seed) {
    int32_t dice = random_below(seed, 100);
    vsp_clip *fresh = dice < 6 ? atomic_exchange(&shared->fresh_clip, NULL) : NULL;
    if (fresh) {
        vsp_clip_release(*clip);
        *clip = fresh;
    } else if (dice < 20) {
        vsp_player_destroy(*player);
        *player = vsp_player_create(*clip, NULL, NULL);
    } else if (dice < 22) {
        vsp_engine_set_cache_budget(shared->engine, random_below(seed, 60) * FILM_FRAME_BYTES - 1);
    } else if (dice < 23) {
        vsp_engine_purge(shared->engine);
    } else if (dice < 33) {
        vsp_frame_release_planes(vsp_player_get_view(*player)->frame);
    } else if (dice < 38) {
        vsp_frame_restore_planes(vsp_player_get_view(*player)->frame);
    } else if (dice < 50 && *player) {
        assert_true(vsp_player_wait(*player, VSP_FOREVER, NULL));
        assert_true(vsp_player_is_ready(*player));
    }
}

static void run(bool uses_jobs, uint64_t seed) {
    world shared = {0};
    shared.engine = vsp_engine_create(
        &VSP_ENGINE_OPTIONS(.workers = 3, .request_job = uses_jobs ? request_job : NULL, .user = &shared),
        NULL);
    for (int at = 0; at < COUNT_OF(films); at++) {
        shared.bytes[at] = film_bytes(films[at], &shared.sizes[at]);
    }
    vsp_clip *clips[CLIPS];
    for (int at = 0; at < CLIPS; at++) {
        clips[at] = open_any(&shared, &seed);
    }
    vsp_thread helpers[2];
    for (int at = 0; at < COUNT_OF(helpers); at++) {
        assert_true(vsp_thread_start(&helpers[at], help, &shared));
    }
    vsp_player *players[PLAYERS] = {0};
    for (int32_t round = 0; round < ROUNDS; round++) {
        vsp_player **player = &players[random_below(&seed, PLAYERS)];
        vsp_clip **clip = &clips[random_below(&seed, CLIPS)];
        disturb(&shared, player, clip, &seed);
        give_random_command(*player, players[round % PLAYERS], *clip, &seed);
        vsp_engine_update(shared.engine, random_below(&seed, (int32_t)FRAME_NS));
        for (int at = 0; at < PLAYERS; at++) {
            shown(players[at]); /* It asserts that the pixels are those of the frame's index. */
        }
        assert_null(strstr(events_of(*player), "error"));
    }
    atomic_store(&shared.is_over, true);
    for (int at = 0; at < COUNT_OF(helpers); at++) {
        vsp_thread_join(&helpers[at]);
    }
    vsp_engine_destroy(shared.engine);
    assert_int_equal(atomic_load(&shared.borrowed), 0);
}

/* VSPRITE_STRESS_SEED tries another. */
static uint64_t chosen_seed(void) {
    const char *text = getenv("VSPRITE_STRESS_SEED");
    return text ? strtoull(text, NULL, 10) : 1;
}

static void our_own_threads_survive_random_use(void **state) {
    (void)state;
    run(false, chosen_seed());
}

static void a_game_job_system_survives_random_use(void **state) {
    (void)state;
    run(true, chosen_seed() + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_threads_survive_random_use),
        cmocka_unit_test(a_game_job_system_survives_random_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
