/* Playing clips that are read as they go, from a source that stalls, fails, reads short and changes its
 * bytes. */
#include "engine/engine.h"
#include "engine/script.h"
#include "support/reader.h"

enum {
    READ_AHEAD_BYTES = 2400, /* A chunk then has three or four frames. */
    PATIENCE_MS = 60000
};

static const film long_film = {.frames = 60, .key_interval = 20};
static test_reader source;
static _Thread_local bool is_game_thread;

static vsp_clip *stream_film(vsp_engine *engine, film spec, vsp_cache_policy cache) {
    source = (test_reader){0};
    source.data = film_bytes(spec, &source.size);
    vsp_clip_options options = film_options(spec, cache);
    options.read_ahead_bytes = READ_AHEAD_BYTES;
    vsp_clip *clip = test_stream(engine, &source, &options, NULL);
    assert_non_null(clip);
    return clip;
}

static vsp_player *start_streaming(vsp_engine *engine) {
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_player *player = start_player(clip, NULL, LOOP);
    vsp_clip_release(clip);
    return player;
}

static int32_t count_errors(vsp_player *player) {
    int32_t count = 0;
    for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(player, &event);) {
        if (event.type == VSP_EVENT_ERROR) {
            assert_int_equal(event.error, VSP_ERROR_SYSTEM);
            assert_contains(event.name, "could not be read");
            count++;
        }
    }
    return count;
}

static void await_reads_under_way(int64_t count) {
    for (int ms = 0; vsp_atomic_load(&source.reads_under_way) != count; ms++) {
        assert_true(ms < PATIENCE_MS);
        test_sleep_ns(VSP_NS_PER_MS);
    }
}

static void any_commands_show_what_they_show_from_memory(void **state) {
    (void)state;
    const film films[] = {
        long_film, {.frames = 30, .vp8 = true, .key_interval = 7}, {.frames = 30, .lean = true}};
    for (int kind = 0; kind < COUNT_OF(films); kind++) {
        vsp_engine *engines[] = {open_stage(0), vsp_engine_create(NULL, NULL)};
        vsp_cache_policy cache = kind == 1 ? VSP_CACHE_AUTO : VSP_CACHE_NEVER;
        vsp_clip *clips[] = {open_film(engines[0], films[kind], cache),
                             stream_film(engines[1], films[kind], cache)};
        source.most_bytes = 37;
        vsp_player *players[2][3];
        uint64_t seeds[] = {5, 5};
        for (int at = 0; at < 6; at++) {
            vsp_engine_set_exact(engines[at / 3], true);
            players[at / 3][at % 3] = start_player(clips[at / 3], NULL, LOOP);
        }
        for (int round = 0; round < 300; round++) {
            for (int way = 0; way < 2; way++) {
                give_random_command(players[way][round % 3], players[way][round % 2], clips[way],
                                    &seeds[way]);
                vsp_engine_update(engines[way], FRAME_NS);
            }
            for (int at = 0; at < 3; at++) {
                assert_int_equal(shown(players[1][at]), shown(players[0][at]));
                assert_int_equal(count_errors(players[1][at]), 0);
            }
        }
        uint8_t saved[4096];
        size_t size_bytes = vsp_player_save(players[0][0], saved, sizeof saved);
        assert_true(vsp_player_restore(players[1][1], saved, size_bytes, NULL));
        vsp_engine_destroy(engines[0]);
        vsp_engine_destroy(engines[1]);
        assert_int_equal(vsp_atomic_load(&source.closes), 1);
    }
}

/* Once it is under way, no read comes between asking for a frame and decoding it. */
static void expect_reads_ahead(const char *segment, const vsp_play_options *options) {
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(stream_film(engine, long_film, VSP_CACHE_NEVER), segment, options);
    tick(engine, ALL_STEPS, 0);
    for (int update = 0; update < 150; update++) {
        vsp_engine_update(engine, FRAME_NS);
        assert_int_equal(shown(player), status_of(player).frame);
        int64_t reads = vsp_atomic_load(&source.reads);
        for (bool has_work = true; has_work;) {
            int64_t decodes = stats_of(engine).decodes;
            has_work = vsp_engine_decode(engine, 0);
            assert_true(stats_of(engine).decodes == decodes || vsp_atomic_load(&source.reads) == reads);
        }
    }
    assert_int_equal(stats_of(engine).late_frames, 0);
    vsp_engine_destroy(engine);
}

static void reads_come_ahead_of_need_and_across_a_loop(void **state) {
    (void)state;
    expect_reads_ahead(NULL, LOOP);
    expect_reads_ahead(NULL, &VSP_PLAY(.loops = VSP_FOREVER, .frame_offset = 20, .frame_count = 35));
}

static void playing_through_reads_each_byte_once(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_atomic_store(&source.read_bytes, 0);
    vsp_player *players[] = {start_player(clip, NULL, ONCE), start_player(clip, NULL, ONCE)};
    int64_t idle_bytes = stats_of(engine).clip_bytes;
    for (int32_t frame = 1; frame < long_film.frames; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
        assert_true(shown(players[0]) == frame && shown(players[1]) == frame);
    }
    assert_in_range(vsp_atomic_load(&source.read_bytes), source.size * 9 / 10, source.size);
    vsp_player_destroy(players[0]);
    vsp_player_destroy(players[1]);
    vsp_engine_purge(engine);
    assert_true(stats_of(engine).clip_bytes < idle_bytes);
    vsp_engine_destroy(engine);
}

static int64_t read_off_the_game_thread(void *user, int64_t offset, void *buffer, size_t size) {
    test_require(!is_game_thread, "a read on the game thread");
    return test_read(user, offset, buffer, size);
}

static void the_game_thread_never_reads_beside_workers(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 1), NULL);
    source = (test_reader){0};
    source.data = film_bytes(long_film, &source.size);
    vsp_clip *clip = vsp_clip_open_reader(
        engine,
        &VSP_READER(.size_bytes = (int64_t)source.size, .read = read_off_the_game_thread, .user = &source),
        &VSP_CLIP_OPTIONS(.read_ahead_bytes = READ_AHEAD_BYTES), NULL);
    is_game_thread = true;
    vsp_player *player = start_player(clip, NULL, LOOP);
    for (int32_t update = 1; update < 100; update++) {
        vsp_engine_set_exact(engine, update % 2);
        vsp_engine_update(engine, FRAME_NS);
        vsp_engine_decode(engine, VSP_FOREVER);
        assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
        assert_int_equal(shown(player), update % long_film.frames);
    }
    is_game_thread = false;
    vsp_engine_destroy(engine);
}

static void a_stalled_read_holds_up_neither_the_game_nor_other_clips(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 1), NULL);
    vsp_player *player = start_streaming(engine);
    test_reader other_source = {.data = source.data, .size = source.size};
    vsp_player *other = start_player(
        test_stream(engine, &other_source, &VSP_CLIP_OPTIONS(.read_ahead_bytes = READ_AHEAD_BYTES), NULL),
        NULL, LOOP);
    vsp_atomic_store(&source.is_stalled, true);
    for (int32_t frame = 1; frame <= 50; frame++) {
        vsp_engine_update(engine, FRAME_NS);
        assert_true(vsp_player_wait(other, VSP_FOREVER, NULL));
        assert_int_equal(shown(other), frame);
    }
    vsp_error error;
    assert_false(vsp_player_wait(player, VSP_NS_PER_MS, &error));
    assert_int_equal(error.code, VSP_ERROR_TIMEOUT);
    assert_in_range(shown(player), 0, 20);
    assert_int_equal(status_of(player).frame, 50);

    vsp_atomic_store(&source.is_stalled, false);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(shown(player), 50);
    assert_int_equal(count_errors(player), 0);
    vsp_engine_destroy(engine);
}

static void a_clip_may_be_let_go_while_its_read_stalls(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_player *player = start_streaming(engine);
    vsp_atomic_store(&source.is_stalled, true);
    vsp_player_seek(player, 45);
    await_reads_under_way(1);
    vsp_player_destroy(player);
    vsp_engine_purge(engine);
    assert_int_equal(vsp_atomic_load(&source.closes), 0);
    vsp_atomic_store(&source.is_stalled, false);
    for (int ms = 0; vsp_atomic_load(&source.closes) == 0; ms++) {
        assert_true(ms < PATIENCE_MS);
        test_sleep_ns(VSP_NS_PER_MS);
    }
    vsp_engine_destroy(engine);
}

static void expect_one_error_and_recovery(vsp_atomic *fault, int64_t value, const vsp_play_options *options) {
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(stream_film(engine, long_film, VSP_CACHE_NEVER), NULL, options);
    for (int outage = 0; outage < 2; outage++) {
        vsp_atomic_store(fault, value);
        int32_t error_count = 0;
        int32_t held = -1;
        for (int update = 0; update < 55; update++) {
            tick(engine, ALL_STEPS, FRAME_NS);
            error_count += count_errors(player);
            held = error_count > 0 && held < 0 ? shown(player) : held;
        }
        assert_int_equal(shown(player), held);
        vsp_atomic_store(fault, 0);
        for (int update = 0; update < 65; update++) {
            tick(engine, ALL_STEPS, FRAME_NS);
            error_count += count_errors(player);
            assert_true(update < 25 || shown(player) == status_of(player).frame);
        }
        assert_int_equal(error_count, 1);
    }
    vsp_engine_destroy(engine);
}

static void failing_reads_give_one_error_hold_the_picture_and_are_tried_again(void **state) {
    (void)state;
    expect_one_error_and_recovery(&source.is_failing, true, LOOP);
    expect_one_error_and_recovery(&source.is_failing, true, &VSP_PLAY(.loops = VSP_FOREVER, .reverse = true));
}

static void bytes_that_have_changed_count_as_a_failed_read(void **state) {
    (void)state;
    expect_one_error_and_recovery(&source.flipped_bits, 0x10, LOOP);
}

static void a_paused_player_tries_again_by_itself(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_streaming(engine);
    vsp_player_set_paused(player, true);
    vsp_atomic_store(&source.is_failing, true);
    vsp_player_seek(player, 45);
    vsp_error error;
    assert_false(vsp_player_wait(player, VSP_FOREVER, &error));
    assert_contains(error.message, "frame 45 could not be read");
    for (int update = 0; update < 40; update++) {
        assert_true(update > 20 || shown(player) == 0);
        vsp_atomic_store(&source.is_failing, update < 20);
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    assert_int_equal(shown(player), 45);
    assert_int_equal(count_errors(player), 1);
    assert_int_equal(stats_of(engine).active_players, 0);
    vsp_engine_destroy(engine);
}

static void a_wait_fails_while_a_frame_to_keep_ready_cannot_be_read(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_streaming(engine);
    vsp_atomic_store(&source.is_failing, true);
    const vsp_play_options *later = &VSP_PLAY(.frame_offset = 45);
    assert_true(vsp_player_keep_ready(player, NULL, later, NULL));
    vsp_error error;
    assert_false(vsp_player_wait(player, VSP_FOREVER, &error));
    assert_contains(error.message, "could not be read");
    assert_false(vsp_player_is_ready(player));

    tick(engine, ALL_STEPS, 0);
    vsp_atomic_store(&source.is_failing, false);
    for (int tries = 0; !vsp_player_wait(player, VSP_FOREVER, NULL); tries++) {
        assert_true(tries < 3); /* Each read that failed ahead of need is told once. */
    }
    assert_true(vsp_player_play(player, NULL, later, NULL));
    vsp_engine_update(engine, 0);
    assert_int_equal(shown(player), 45);
    assert_int_equal(count_errors(player), 0);
    vsp_engine_destroy(engine);
}

/* The scan never saw these bytes, so only the check of each chunk keeps them from the decoder. */
static void no_changed_byte_gets_a_wrong_size_or_slot_past_the_checks(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), NULL);
    vsp_clip *clip =
        stream_film(engine, (film){.frames = 12, .lean = true, .key_interval = 6}, VSP_CACHE_NEVER);
    test_bytes changed = {0};
    test_bytes_append(&changed, source.data, source.size);
    source.data = changed.data;
    int32_t refusals = 0;
    for (size_t at = 0; at < changed.size; at += 3) {
        changed.data[at] ^= (uint8_t)(1 << at % 8);
        vsp_player *player = vsp_player_create(clip, NULL, NULL);
        for (int32_t frame = 5; frame < 12; frame += 6) {
            vsp_player_seek(player, frame);
            refusals += !vsp_player_wait(player, VSP_FOREVER, NULL);
        }
        assert_true(stats_of(engine).frame_bytes < 100 * FILM_FRAME_BYTES);
        vsp_player_destroy(player);
        vsp_engine_purge(engine);
        changed.data[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_true(refusals > 20);
    assert_int_equal(shown(start_player(clip, NULL, ONCE)), 0);
    vsp_engine_destroy(engine);
    test_bytes_free(&changed);
}

static void what_is_read_counts_in_the_memory_budget(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    int64_t bytes_from_memory =
        vsp_clip_get_info(open_film(engine, long_film, VSP_CACHE_NEVER))->player_bytes;
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    int64_t player_bytes = vsp_clip_get_info(clip)->player_bytes;
    assert_int_equal(player_bytes, bytes_from_memory + READ_AHEAD_BYTES);
    int64_t idle_bytes = stats_of(engine).clip_bytes;
    int64_t budget_bytes = stats_of(engine).total_bytes + 4 * player_bytes;
    vsp_engine_set_memory_budget(engine, budget_bytes);
    vsp_player *players[8];
    for (int at = 0; at < COUNT_OF(players); at++) {
        players[at] = start_player(clip, NULL, LOOP);
        vsp_player_seek(players[at], 7 * at);
    }
    int32_t changes[COUNT_OF(players)] = {0};
    for (int update = 0; update < 300; update++) {
        uint64_t serial = vsp_player_get_view(players[update % 8])->serial;
        tick(engine, ALL_STEPS, FRAME_NS);
        changes[update % 8] += vsp_player_get_view(players[update % 8])->serial != serial;
        assert_true(stats_of(engine).clip_bytes > idle_bytes);
    }
    for (int at = 0; at < COUNT_OF(players); at++) {
        assert_true(changes[at] > 0);
    }
    assert_in_range(stats_of(engine).peak_bytes, 0, budget_bytes * 102 / 100);
    vsp_engine_destroy(engine);
}

static void a_reader_that_fails_to_open_is_named_and_not_closed(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_error error;
    assert_null(vsp_clip_open_reader(engine, NULL, NULL, &error));
    assert_contains(error.message, "the reader needs `read`");
    source = (test_reader){.is_failing = {true}};
    source.data = film_bytes(long_film, &source.size);
    assert_null(test_stream(engine, &source, NULL, &error));
    assert_int_equal(error.code, VSP_ERROR_SYSTEM);
    assert_contains(error.message, "the game's reader failed at byte 0");
    vsp_engine_destroy(engine);
    assert_int_equal(vsp_atomic_load(&source.closes), 0);
}

static void a_failed_read_is_not_blamed_on_the_place_that_was_sought_meanwhile(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_atomic_store(&source.is_stalled, true);
    vsp_atomic_store(&source.failures_left, 1);
    vsp_player_seek(player, 45);
    await_reads_under_way(1);
    vsp_player_seek(player, 22);
    vsp_atomic_store(&source.is_stalled, false);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(shown(player), 22);
    vsp_engine_destroy(engine);
}

static void a_failed_read_ahead_is_tried_again_in_time(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_streaming(engine);
    vsp_atomic_store(&source.failures_left, 2);
    int32_t error_count = 0;
    for (int update = 0; update < 50; update++) {
        tick(engine, ALL_STEPS, FRAME_NS);
        error_count += count_errors(player);
    }
    assert_int_equal(error_count, 0);
    assert_int_equal(vsp_atomic_load(&source.failures_left), 0);
    assert_int_equal(stats_of(engine).late_frames, 0);
    assert_int_equal(shown(player), 50);
    vsp_engine_destroy(engine);
}

static void a_preload_fails_if_a_read_does_and_may_be_tried_again(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_AUTO);
    vsp_atomic_store(&source.is_failing, true);
    float progress = 0;
    vsp_error error;
    assert_true(vsp_clip_preload(clip, NULL, &progress, &error));
    tick(engine, ALL_STEPS, FRAME_NS);
    assert_false(vsp_clip_preload(clip, NULL, &progress, &error));
    assert_contains(error.message, "frame 0 could not be read");

    vsp_atomic_store(&source.is_failing, false);
    for (int update = 0; progress < 1; update++) {
        assert_true(update < 10);
        vsp_clip_preload(clip, NULL, &progress, NULL);
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    vsp_atomic_store(&source.is_failing, true);
    vsp_player *player = start_player(clip, NULL, ONCE);
    for (int32_t frame = 1; frame < long_film.frames; frame++) {
        vsp_engine_update(engine, FRAME_NS);
        assert_int_equal(shown(player), frame);
    }
    vsp_engine_destroy(engine);
}

static void under_a_budget_a_stalled_read_that_nobody_wants_keeps_no_decoder(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_clip *other = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_engine_set_memory_budget(engine, stats_of(engine).total_bytes +
                                             vsp_clip_get_info(clip)->player_bytes * 3 / 2);
    vsp_atomic_store(&source.is_stalled, true);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_player_seek(player, 45);
    await_reads_under_way(1);
    vsp_player_destroy(player);
    player = vsp_player_create(other, NULL, NULL);
    vsp_player_seek(player, 5);
    assert_true(vsp_player_wait(player, PATIENCE_MS * VSP_NS_PER_MS, NULL));
    vsp_atomic_store(&source.is_stalled, false);
    vsp_engine_destroy(engine);
}

static void a_wait_leaves_reads_ahead_and_other_clips_reads_to_the_jobs(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_streaming(engine);
    tick(engine, ALL_STEPS, 0);
    int64_t reads = vsp_atomic_load(&source.reads);
    vsp_player_seek(player, 45);
    assert_int_equal(shown(start_player(open_film(engine, long_film, VSP_CACHE_NEVER), "attack", LOOP)), 20);
    assert_int_equal(vsp_atomic_load(&source.reads), reads);

    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL)); /* No job comes. */
    assert_int_equal(shown(player), 45);
    reads = vsp_atomic_load(&source.reads);
    tick(engine, ALL_STEPS, 0);
    assert_true(vsp_atomic_load(&source.reads) > reads);
    vsp_engine_destroy(engine);
}

static void any_number_of_stalls_hold_up_neither_a_spawn_nor_another_stream(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_clip *healthy = stream_film(engine, long_film, VSP_CACHE_NEVER);
    test_reader stalled[12];
    for (int at = 0; at < COUNT_OF(stalled); at++) {
        stalled[at] = (test_reader){.data = source.data, .size = source.size};
        vsp_clip *clip = test_stream(engine, &stalled[at], NULL, NULL);
        vsp_atomic_store(&stalled[at].is_stalled, true);
        vsp_player *effect = vsp_player_spawn(clip, NULL, NULL, NULL);
        assert_true(effect && shown(effect) == -1);
    }
    vsp_player *player = vsp_player_create(healthy, NULL, NULL);
    vsp_player_seek(player, 55);
    assert_true(vsp_player_wait(player, PATIENCE_MS * VSP_NS_PER_MS, NULL));
    for (int at = 0; at < COUNT_OF(stalled); at++) {
        vsp_atomic_store(&stalled[at].is_stalled, false);
    }
    assert_true(vsp_player_wait(vsp_engine_next_player(engine, NULL), VSP_FOREVER, NULL));
    vsp_engine_destroy(engine);
}

static void under_a_budget_a_stalled_player_gives_up_its_decoder_until_its_read_ends(void **state) {
    (void)state;
    vsp_engine *engine = vsp_engine_create(NULL, NULL);
    vsp_clip *other = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_clip *clip = stream_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_engine_set_memory_budget(engine, stats_of(engine).total_bytes +
                                             vsp_clip_get_info(clip)->player_bytes * 8 / 5);
    vsp_atomic_store(&source.is_stalled, true);
    vsp_player *stalled = vsp_player_create(clip, NULL, NULL);
    await_reads_under_way(1);
    vsp_player *player = vsp_player_create(other, NULL, NULL);
    vsp_player_seek(player, 5);
    for (int ms = 0; !vsp_player_is_ready(player) || !vsp_player_is_ready(stalled); ms++) {
        assert_true(ms < PATIENCE_MS);
        vsp_atomic_store(&source.is_stalled, !vsp_player_is_ready(player));
        vsp_engine_update(engine, VSP_NS_PER_MS);
        test_sleep_ns(VSP_NS_PER_MS);
    }
    vsp_engine_destroy(engine);
}

static void ranges_of_one_file_share_its_handle(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *first = vsp_clip_open_range(engine, TEST_DATA "/version1.webm", 0, VSP_TO_END, NULL, NULL);
    vsp_clip *last = NULL;
    for (int at = 0; at < 20; at++) {
        last = vsp_clip_open_range(engine, TEST_DATA "/version1.webm", 0, VSP_TO_END, NULL, NULL);
    }
    assert_false(vsp_list_has_several(&engine->files.files));
    vsp_clip_release(first);
    start_player(last, NULL, NULL);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_commands_show_what_they_show_from_memory),
        cmocka_unit_test(reads_come_ahead_of_need_and_across_a_loop),
        cmocka_unit_test(playing_through_reads_each_byte_once),
        cmocka_unit_test(the_game_thread_never_reads_beside_workers),
        cmocka_unit_test(a_stalled_read_holds_up_neither_the_game_nor_other_clips),
        cmocka_unit_test(a_clip_may_be_let_go_while_its_read_stalls),
        cmocka_unit_test(failing_reads_give_one_error_hold_the_picture_and_are_tried_again),
        cmocka_unit_test(bytes_that_have_changed_count_as_a_failed_read),
        cmocka_unit_test(a_paused_player_tries_again_by_itself),
        cmocka_unit_test(a_wait_fails_while_a_frame_to_keep_ready_cannot_be_read),
        cmocka_unit_test(no_changed_byte_gets_a_wrong_size_or_slot_past_the_checks),
        cmocka_unit_test(what_is_read_counts_in_the_memory_budget),
        cmocka_unit_test(a_reader_that_fails_to_open_is_named_and_not_closed),
        cmocka_unit_test(a_failed_read_is_not_blamed_on_the_place_that_was_sought_meanwhile),
        cmocka_unit_test(a_failed_read_ahead_is_tried_again_in_time),
        cmocka_unit_test(a_preload_fails_if_a_read_does_and_may_be_tried_again),
        cmocka_unit_test(under_a_budget_a_stalled_read_that_nobody_wants_keeps_no_decoder),
        cmocka_unit_test(a_wait_leaves_reads_ahead_and_other_clips_reads_to_the_jobs),
        cmocka_unit_test(any_number_of_stalls_hold_up_neither_a_spawn_nor_another_stream),
        cmocka_unit_test(under_a_budget_a_stalled_player_gives_up_its_decoder_until_its_read_ends),
        cmocka_unit_test(ranges_of_one_file_share_its_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
