/* Letting go of an engine and of what is on it as a garbage collector does: in any order, on any thread. */
#include <stdlib.h>

#include "base/atomic.h"
#include "base/thread.h"
#include "engine/stage.h"

enum {
    ENGINE,
    CLIP,
    GUEST,
    PLAYER,
    LAYER,
    HANDLES,
    ORDERS = 120
};

typedef struct game {
    vsp_engine *engine;
    vsp_clip *clip, *guest;
    vsp_player *player, *layer;
} game;

static const film hero = {.frames = 30, .key_interval = 10};
static vsp_atomic allocated_bytes;

static void *allocate(void *user, size_t size_bytes) {
    vsp_atomic_add(user, (int64_t)size_bytes);
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    free(memory);
    vsp_atomic_add(user, -(int64_t)size_bytes);
}

static bool engine_lives(void) {
    return vsp_atomic_load(&allocated_bytes) > 0;
}

static vsp_engine *create_engine(int32_t workers) {
    const vsp_allocator allocator = {allocate, release, &allocated_bytes};
    return vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = workers, .allocator = &allocator), NULL);
}

/* It uses all that has the engine hold a clip: the cache, a preload, a queue, events and a spawned player. */
static game start_game(int32_t workers) {
    game made = {.engine = create_engine(workers)};
    made.clip = open_film(made.engine, hero, VSP_CACHE_ALWAYS);
    made.guest = open_film(made.engine, hero, VSP_CACHE_AUTO);
    made.player = start_player(made.clip, "idle", LOOP);
    made.layer = start_player(made.clip, NULL, NULL);
    assert_true(vsp_player_join(made.layer, vsp_player_spawn(made.guest, NULL, LOOP, NULL), NULL));
    assert_true(vsp_player_queue(made.player, "attack", &VSP_PLAY(.clip = made.guest), NULL));
    assert_true(vsp_clip_preload(made.guest, "land", NULL, NULL));
    vsp_engine_update(made.engine, 3 * FRAME_NS);
    return made;
}

static void let_go(const game *of, int handle, void (*end_player)(vsp_player *player)) {
    vsp_engine_release(handle == ENGINE ? of->engine : NULL);
    vsp_clip_release(handle == CLIP ? of->clip : NULL);
    vsp_clip_release(handle == GUEST ? of->guest : NULL);
    end_player(handle == PLAYER ? of->player : NULL);
    end_player(handle == LAYER ? of->layer : NULL);
}

static void the_engine_ends_with_the_last_handle_in_every_order(void **state) {
    (void)state;
    for (int order = 0; order < 4 * ORDERS; order++) {
        game made = start_game(order & 1 ? 2 : VSP_NO_WORKERS);
        int turns[HANDLES];
        nth_permutation(order / 4, turns, HANDLES);
        for (int at = 0; at < HANDLES; at++) {
            assert_true(engine_lives());
            vsp_engine_update(made.engine, FRAME_NS);
            let_go(&made, turns[at], order & 2 ? vsp_player_release : vsp_player_destroy);
        }
        assert_false(engine_lives());
    }
}

static void a_player_plays_on_when_all_else_is_released(void **state) {
    (void)state;
    vsp_engine *engine = create_engine(0);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_engine_release(engine);
    vsp_player *player = start_player(clip, NULL, LOOP);
    vsp_clip_release(vsp_clip_retain(clip));
    vsp_clip_release(clip);
    vsp_player_advance(player, 17 * FRAME_NS);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(shown(player), 17);
    vsp_player_destroy(player);
    assert_false(engine_lives());
}

static void a_released_player_goes_in_the_next_update_and_only_once(void **state) {
    (void)state;
    game made = start_game(0);
    vsp_player_release(made.player);
    vsp_player_destroy(made.player); /* As a game might that walks the engine's players. */
    assert_int_equal(stats_of(made.engine).players, 3);
    vsp_engine_update(made.engine, 0);
    assert_int_equal(stats_of(made.engine).players, 2);
    vsp_player_release(made.layer);
    vsp_engine_destroy(vsp_engine_retain(made.engine));
    assert_false(engine_lives());
}

typedef struct finaliser {
    vsp_thread thread;
    const game *of;
    int handle;
} finaliser;

static void finalise(void *user) {
    const finaliser *self = user;
    let_go(self->of, self->handle, vsp_player_release);
}

static void finalisers_run_on_their_own_threads_while_the_game_updates(void **state) {
    (void)state;
    for (int round = 0; round < 40; round++) {
        game made = start_game(2);
        finaliser finalisers[HANDLES];
        vsp_engine_retain(made.engine);
        for (int at = 0; at < HANDLES; at++) {
            finalisers[at] = (finaliser){.of = &made, .handle = (at + round) % HANDLES};
            assert_true(vsp_thread_start(&finalisers[at].thread, finalise, &finalisers[at]));
        }
        for (int update = 0; update < round; update++) {
            vsp_engine_update(made.engine, FRAME_NS);
        }
        vsp_engine_release(made.engine);
        for (int at = 0; at < HANDLES; at++) {
            vsp_thread_join(&finalisers[at].thread);
        }
        assert_false(engine_lives());
    }
}

static void release_engine(void *user, const void *data) {
    (void)data;
    vsp_engine_release(user);
}

/* The clip's bytes hold the engine, and a worker that is decoding is the last to need them. */
static void a_worker_may_drop_the_last_reference(void **state) {
    (void)state;
    size_t size_bytes = 0;
    const void *data = film_bytes((film){.frames = 60}, &size_bytes);
    for (int round = 0; round < 200; round++) {
        vsp_engine *engine = create_engine(2);
        vsp_clip *clip = vsp_clip_open_memory(
            engine, data, size_bytes,
            &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER, .release = release_engine, .user = engine), NULL);
        vsp_player *player = vsp_player_create(clip, NULL, NULL);
        vsp_clip_release(clip);
        vsp_player_seek(player, 59);
        vsp_player_wait(player, round * 2000, NULL);
        vsp_player_destroy(player);
        int64_t deadline_ns = vsp_clock_ns() + 3000 * FRAME_NS;
        while (engine_lives()) {
            assert_true(vsp_clock_ns() < deadline_ns);
        }
    }
}

static int deferred_runs;

static void count_run(void *user) {
    (void)user;
    deferred_runs++;
}

static void defer_on_release(void *engine, const void *data) {
    (void)data;
    static vsp_deferred call = {.run = count_run};
    vsp_engine_defer(engine, &call);
}

static void a_call_that_is_deferred_during_the_engines_end_still_runs(void **state) {
    (void)state;
    vsp_engine *engine = create_engine(VSP_NO_WORKERS);
    size_t size_bytes = 0;
    const void *data = film_bytes(hero, &size_bytes);
    assert_non_null(vsp_clip_open_memory(
        engine, data, size_bytes, &VSP_CLIP_OPTIONS(.release = defer_on_release, .user = engine), NULL));
    vsp_engine_destroy(engine);
    assert_int_equal(deferred_runs, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_ends_with_the_last_handle_in_every_order),
        cmocka_unit_test(a_player_plays_on_when_all_else_is_released),
        cmocka_unit_test(a_released_player_goes_in_the_next_update_and_only_once),
        cmocka_unit_test(finalisers_run_on_their_own_threads_while_the_game_updates),
        cmocka_unit_test(a_worker_may_drop_the_last_reference),
        cmocka_unit_test(a_call_that_is_deferred_during_the_engines_end_still_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
