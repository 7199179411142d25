/* Fails each allocation of a whole game in turn. */
#include <stdlib.h>
#include <vsprite/private/observer.h>

#include "engine/stage.h"
#include "support/reader.h"

typedef struct ledger {
    int64_t calls, failing_call, live_bytes;
    bool fails_for_good;
} ledger;

static void *allocate(void *user, size_t size_bytes) {
    ledger *book = user;
    int64_t call = book->calls++;
    if (call == book->failing_call || (book->fails_for_good && call > book->failing_call)) {
        return NULL;
    }
    book->live_bytes += (int64_t)size_bytes;
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    ((ledger *)user)->live_bytes -= (int64_t)size_bytes;
    free(memory);
}

static bool worked(bool has_succeeded, const vsp_error *error) {
    if (!has_succeeded) {
        assert_int_equal(error->code, VSP_ERROR_MEMORY);
        assert_contains(error->message, "out of memory");
    }
    return has_succeeded;
}

static vsp_player *open_player(vsp_engine *engine, film spec, vsp_cache_policy cache) {
    vsp_error error;
    size_t size_bytes = 0;
    const void *data = film_bytes(spec, &size_bytes);
    vsp_clip_options options = film_options(spec, cache);
    static test_reader reader;
    reader = (test_reader){.data = data, .size = size_bytes};
    options.read_ahead_bytes = 2 * size_bytes;
    vsp_clip *clip = spec.vp8 ? test_stream(engine, &reader, &options, &error)
                              : vsp_clip_open_memory(engine, data, size_bytes, &options, &error);
    if (!worked(clip != NULL, &error)) {
        return NULL;
    }
    vsp_player *player = vsp_player_create(clip, NULL, &error);
    vsp_clip_release(clip);
    return worked(player != NULL, &error) ? player : NULL;
}

/* A frame is either right or reported: exact mode leaves no third way. */
static void play(vsp_engine *engine, vsp_player *player, int32_t updates) {
    bool has_heard_error = false;
    for (int32_t update = 0; update < updates; update++) {
        vsp_engine_update(engine, 2 * FRAME_NS);
        has_heard_error |= strstr(events_of(player), "error out of memory") != NULL;
        vsp_error error;
        if (shown(player) != status_of(player).frame && !has_heard_error) {
            worked(vsp_player_wait(player, VSP_FOREVER, &error), &error);
        }
    }
}

static void play_game(vsp_engine *engine, ledger *book) {
    vsp_error error;
    worked(vsp_engine_add_observer(engine, &VSP_SIZED(vsp_observer, .user = book), &error), &error);
    vsp_player *body = open_player(engine, (film){.frames = 30, .key_interval = 10}, VSP_CACHE_AUTO);
    vsp_player *glow =
        open_player(engine, (film){.frames = 30, .key_interval = 15, .vp8 = true}, VSP_CACHE_NEVER);
    if (!body || !glow) {
        return;
    }
    worked(vsp_player_join(glow, body, &error), &error);
    worked(vsp_player_keep_ready(body, "attack", NULL, &error), &error);
    worked(vsp_player_wait(body, VSP_FOREVER, &error), &error);
    assert_true(vsp_player_play(body, "idle", LOOP, NULL));
    play(engine, body, 6);
    assert_true(vsp_player_play(body, NULL, &VSP_PLAY(.reverse = true, .fade_ns = 4 * FRAME_NS), NULL));
    play(engine, body, 4);
    worked(vsp_player_leave(glow, &error), &error);
    play(engine, glow, 2);

    /* With memory back, so is the picture. */
    book->fails_for_good = false;
    book->failing_call = book->failing_call < book->calls ? book->failing_call : -1;
    vsp_player_seek(body, 7);
    for (int attempt = 0; attempt < 2; attempt++) {
        worked(vsp_player_wait(body, VSP_FOREVER, &error), &error);
    }
    assert_int_equal(shown(body), 7);
}

static void walk_through_allocations(bool fails_for_good) {
    int64_t failing_call = 0;
    for (bool has_failed = true; has_failed; failing_call++) {
        ledger book = {.failing_call = failing_call, .fails_for_good = fails_for_good};
        vsp_allocator allocator = {allocate, release, &book};
        vsp_error error;
        vsp_engine *engine = vsp_engine_create(
            &VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .allocator = &allocator), &error);
        if (worked(engine != NULL, &error)) {
            vsp_engine_set_exact(engine, true);
            play_game(engine, &book);
        }
        vsp_engine_destroy(engine);
        assert_int_equal(book.live_bytes, 0);
        has_failed = book.failing_call >= 0;
    }
    assert_true(failing_call > 80);
}

static void any_one_allocation_may_fail(void **state) {
    (void)state;
    walk_through_allocations(false);
}

static void memory_may_run_out_for_good_at_any_point(void **state) {
    (void)state;
    walk_through_allocations(true);
}

static void an_engine_with_threads_fails_cleanly_too(void **state) {
    (void)state;
    for (int64_t failing_call = 0; failing_call < 3; failing_call++) {
        ledger book = {.failing_call = failing_call};
        vsp_error error;
        assert_false(
            worked(vsp_engine_create(
                       &VSP_ENGINE_OPTIONS(.allocator = &(vsp_allocator){allocate, release, &book}), &error),
                   &error));
        assert_int_equal(book.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(memory_may_run_out_for_good_at_any_point),
        cmocka_unit_test(an_engine_with_threads_fails_cleanly_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
