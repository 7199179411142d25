/* Who may go first, what memory a sound takes, and a callback on a thread of its own. */
#include <math.h>

#include "audio/booth.h"
#include "support/reader.h"

static const track_spec TONE = {.seconds = 2, .hertz = 250};

typedef struct ledger {
    vsp_atomic calls, bytes;
    vsp_atomic failing_call; /* Counted from 1. */
    vsp_atomic is_exhausted;
} ledger;

static void *allocate(void *user, size_t size_bytes) {
    ledger *book = user;
    if (vsp_atomic_add(&book->calls, 1) == vsp_atomic_load(&book->failing_call) ||
        vsp_atomic_load(&book->is_exhausted)) {
        return NULL;
    }
    vsp_atomic_add(&book->bytes, (int64_t)size_bytes);
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    vsp_atomic_add(&((ledger *)user)->bytes, -(int64_t)size_bytes);
    free(memory);
}

static vsp_clip *open_counted(ledger *book, int32_t workers, const test_bytes *file) {
    vsp_allocator allocator = {allocate, release, book};
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = workers, .allocator = &allocator), NULL);
    return vsp_clip_open_memory(engine, file->data, file->size, NULL, NULL);
}

/* A device that reads as fast as it can, with a reference of its own. */
typedef struct device {
    vsp_thread thread;
    vsp_sound *sound;
    vsp_atomic must_stop, reads, loud_reads, wrong_samples;
} device;

static void call_back(void *user) {
    device *own = user;
    while (!vsp_atomic_load(&own->must_stop)) {
        float samples[2 * 200];
        vsp_sound_status status = {.size = sizeof status};
        vsp_sound_set_latency(own->sound, MS);
        vsp_sound_read(own->sound, samples, 200);
        vsp_sound_get_status(own->sound, &status);
        for (int at = 0; at < 400; at += 2) {
            if (!(fabsf(samples[at]) < 4 * AMPLITUDE) || samples[at] != samples[at + 1]) {
                vsp_atomic_add(&own->wrong_samples, 1);
            }
        }
        vsp_atomic_add(&own->loud_reads, samples[100] != 0);
        if (vsp_atomic_add(&own->reads, 1) % 8 == 0) {
            test_sleep_ns(MS);
        }
    }
    vsp_sound_release(own->sound);
}

static void start_device(device *own, vsp_sound *sound) {
    *own = (device){.sound = vsp_sound_retain(sound)};
    assert_true(vsp_thread_start(&own->thread, call_back, own));
}

static void await_read(device *own) {
    for (int64_t reads = vsp_atomic_load(&own->reads); vsp_atomic_load(&own->reads) == reads;) {
        test_sleep_ns(MS);
    }
}

static void stop_device(device *own) {
    vsp_atomic_store(&own->must_stop, true);
    vsp_thread_join(&own->thread);
    assert_int_equal(vsp_atomic_load(&own->wrong_samples), 0);
}

static void everything_may_go_in_any_order_while_the_callback_runs(void **state) {
    (void)state;
    test_bytes file = FILM(1, record(TONE));
    for (int order = 0; order < 120; order++) {
        ledger book = {0};
        booth game = open_booth_on(open_counted(&book, 1, &file), &VSP_SOUND_OPTIONS(.buffer_ns = 50 * MS));
        device own;
        start_device(&own, game.sound);
        vsp_player_play(game.player, NULL, LOOP, NULL);
        vsp_engine_update(game.engine, TICK_NS);
        await_read(&own);
        int moves[5];
        nth_permutation(order, moves, 5);
        for (int at = 0; at < 5; at++) {
            switch (moves[at]) {
            case 0:
                vsp_sound_release(game.sound);
                break;
            case 1:
                (order % 2 ? vsp_player_release : vsp_player_destroy)(game.player);
                break;
            case 2:
                vsp_clip_release(game.clip);
                break;
            case 3:
                vsp_engine_release(game.engine);
                game.engine = NULL;
                break;
            default:
                stop_device(&own);
            }
            vsp_engine_update(game.engine, TICK_NS);
        }
        assert_int_equal(vsp_atomic_load(&book.bytes), 0);
    }
    test_bytes_free(&file);
}

static void a_sound_falls_silent_when_its_engine_is_destroyed(void **state) {
    (void)state;
    booth game = open_booth(FILM(1, record(TONE)), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.2);
    vsp_engine_destroy(game.engine);
    game.engine = NULL;
    run(&game, 1);
    assert_silent(&game.heard, 0.206, 1.2);
    assert_false(sound_status(&game).has_player);
    assert_int_equal(sound_status(&game).underruns, 0);
    vsp_error error;
    assert_false(vsp_sound_set_track(game.sound, 0, &error));
    assert_contains(error.message, "player has been destroyed");
    close_booth(&game);
}

static void the_sound_of_a_spawned_player_keeps_no_engine_alive(void **state) {
    (void)state;
    ledger book = {0};
    test_bytes file = FILM(1, record(TONE));
    vsp_clip *clip = open_counted(&book, VSP_NO_WORKERS, &file);
    vsp_engine *engine = vsp_clip_get_engine(clip);
    vsp_sound *sound = vsp_sound_create(vsp_player_spawn(clip, NULL, LOOP, NULL), NULL, NULL);
    vsp_engine_update(engine, TICK_NS);
    vsp_clip_release(clip);
    vsp_engine_release(engine);
    vsp_sound_release(sound);
    assert_int_equal(vsp_atomic_load(&book.bytes), 0);
    test_bytes_free(&file);
}

static void command_at_random(bool leads) {
    test_bytes file = FILM(2, record(TONE), RECORD(.codec = VSP_AUDIO_VORBIS, .rate = 44100));
    test_reader reader = {.data = file.data, .size = file.size};
    vsp_engine *engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 2), NULL);
    booth game =
        open_booth_on(test_stream(engine, &reader, &VSP_CLIP_OPTIONS(.read_ahead_bytes = 16384), NULL),
                      &VSP_SOUND_OPTIONS(.leads = leads, .buffer_ns = 80 * MS));
    device own;
    start_device(&own, game.sound);
    uint64_t seed = 1;
    for (int tick = 0; tick < 500 || vsp_atomic_load(&own.loud_reads) < 200; tick++) {
        const char *segment = (const char *[]){"a", "b", "c"}[random_below(&seed, 3)];
        switch (random_below(&seed, 12)) {
        case 0:
            vsp_player_play(game.player, segment, &VSP_PLAY(.fade_ns = random_below(&seed, 2) * 100 * MS),
                            NULL);
            break;
        case 1:
            vsp_player_queue(game.player, segment, &VSP_PLAY(.frame_count = 1), NULL);
            break;
        case 2:
            vsp_player_seek(game.player, random_below(&seed, 40));
            break;
        case 3:
            vsp_sound_set_track(game.sound, random_below(&seed, 2), NULL);
            break;
        case 4:
            vsp_player_set_speed(game.player, random_below(&seed, 9) / 2.0);
            break;
        case 5:
            vsp_sound_set_volume(game.sound, 0.5F + (float)random_below(&seed, 2) / 2);
            break;
        case 6:
            await_read(&own);
            break;
        default:
            vsp_engine_update(engine, 5 * MS);
        }
        assert_true(tick < 100000);
    }
    close_booth(&game);
    stop_device(&own);
    test_bytes_free(&file);
}

static void commands_may_come_at_any_moment_of_a_read(void **state) {
    (void)state;
    command_at_random(true);
    command_at_random(false);
}

static void steady_play_allocates_nothing(void **state) {
    (void)state;
    ledger book = {0};
    test_bytes file = FILM(2, record(TONE));
    booth game = open_booth_on(open_counted(&book, VSP_NO_WORKERS, &file), &VSP_SOUND_OPTIONS(.rate = 44100));
    vsp_player_set_hidden(game.player, true);
    vsp_player_play(game.player, "a", LOOP, NULL);
    run(&game, 0.1);
    int64_t calls = vsp_atomic_load(&book.calls);
    run(&game, 1);
    vsp_player_seek(game.player, 0);
    run(&game, 0.1);
    assert_int_equal(vsp_atomic_load(&book.calls), calls);
    close_booth(&game);
    test_bytes_free(&file);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    test_bytes file = FILM(1, record(TONE));
    for (int64_t failing = 1, made = 1; failing <= made; failing++) {
        ledger book = {0};
        vsp_clip *clip = open_counted(&book, VSP_NO_WORKERS, &file);
        booth game = {.engine = vsp_clip_get_engine(clip),
                      .player = vsp_player_create(clip, NULL, NULL),
                      .heard = {44100, 2, {0}}};
        vsp_player_set_hidden(game.player, true);
        vsp_player_play(game.player, NULL, NULL, NULL);
        int64_t before = vsp_atomic_load(&book.calls);
        vsp_atomic_store(&book.failing_call, before + failing);
        vsp_error error = {0};
        game.sound = vsp_sound_create(game.player, &VSP_SOUND_OPTIONS(.rate = 44100), &error);
        assert_true(game.sound || error.code == VSP_ERROR_MEMORY);
        if (game.sound) {
            run(&game, 0.4);
            assert_heard(&game.heard, &TONE, 0.1, 0.4, 0.1);
        }
        made = game.sound ? VSP_MIN(vsp_atomic_load(&book.calls) - before, 12) : failing + 1;
        close_booth(&game);
        assert_int_equal(vsp_atomic_load(&book.bytes), 0);
    }
    test_bytes_free(&file);
}

static int64_t total_bytes(vsp_engine *engine) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(engine, &stats);
    return stats.total_bytes;
}

static void a_sound_counts_in_the_memory_budget_until_it_is_released(void **state) {
    (void)state;
    booth game = open_booth(FILM(1, record(TONE)), NULL);
    vsp_player_set_hidden(game.player, true);
    run(&game, 0.1);
    int64_t with_sound = total_bytes(game.engine);
    vsp_sound_release(game.sound);
    game.sound = NULL;
    vsp_engine_update(game.engine, 0);
    assert_between((double)(with_sound - total_bytes(game.engine)), 2 * 24000 * 2 * sizeof(float), 0.9e6);
    vsp_error error;
    vsp_engine_set_memory_budget(game.engine, with_sound + 1000000);
    assert_null(vsp_sound_create(game.player, &VSP_SOUND_OPTIONS(.buffer_ns = 10000 * MS), &error));
    assert_int_equal(error.code, VSP_ERROR_LIMIT);
    assert_contains(error.message, "shorten buffer_ns");
    close_booth(&game);
}

static void a_sound_that_has_its_memory_plays_under_any_budget(void **state) {
    (void)state;
    booth game = open_booth(FILM(1, record(TONE)), NULL);
    vsp_player_set_hidden(game.player, true);
    vsp_engine_set_memory_budget(game.engine, 1);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.2);
    assert_heard(&game.heard, &TONE, 0, 0.2, 0);
    close_booth(&game);
}

static void a_sound_comes_back_by_itself_when_memory_does(void **state) {
    (void)state;
    ledger book = {0};
    test_bytes file = FILM(1, record(TONE));
    booth game = open_booth_on(open_counted(&book, VSP_NO_WORKERS, &file), NULL);
    vsp_player_set_hidden(game.player, true);
    vsp_player_play(game.player, NULL, &VSP_PLAY(.clip = open_film(game.engine, FILM(2, record(TONE)))),
                    NULL);
    vsp_atomic_store(&book.is_exhausted, true);
    run(&game, 0.4);
    assert_int_equal(sound_status(&game).error, VSP_ERROR_MEMORY);
    vsp_atomic_store(&book.is_exhausted, false);
    run(&game, 0.4);
    assert_silent(&game.heard, 0, 0.4);
    assert_heard(&game.heard, &TONE, 0.45, 0.8, 0.45);
    assert_int_equal(count_errors(&game, VSP_ERROR_MEMORY), 1);
    assert_int_equal(sound_status(&game).error, VSP_OK);
    assert_int_equal(sound_status(&game).damaged_packets, 0);
    close_booth(&game);
    test_bytes_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_may_go_in_any_order_while_the_callback_runs),
        cmocka_unit_test(a_sound_falls_silent_when_its_engine_is_destroyed),
        cmocka_unit_test(the_sound_of_a_spawned_player_keeps_no_engine_alive),
        cmocka_unit_test(commands_may_come_at_any_moment_of_a_read),
        cmocka_unit_test(steady_play_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_sound_counts_in_the_memory_budget_until_it_is_released),
        cmocka_unit_test(a_sound_that_has_its_memory_plays_under_any_budget),
        cmocka_unit_test(a_sound_comes_back_by_itself_when_memory_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
