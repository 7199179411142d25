/* A game on a phone: it stops updating at any moment, is told that memory is low, and comes back. */
#include "engine/stage.h"
#include "support/reader.h"

#ifdef HAS_SOUND
#include <vsprite/audio.h>

#include "audio/recording.h"
#endif

#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#endif

enum {
    FRAMES = 60,
    PLAYERS = 12,
    /* Each player's decoder may run through the clip once. */
    MOST_STEPS = PLAYERS * FRAMES
};

static const film long_film = {.frames = FRAMES, .key_interval = 20};

typedef struct game {
    vsp_engine *engine;
    int32_t jobs;
    test_reader reader;
    vsp_player *players[PLAYERS];
    struct vsp_sound *sound;
} game;

static const test_bytes *talkie(void) {
    static test_bytes file;
    if (!file.data) {
#ifdef HAS_SOUND
        file = add_sound(build_film(long_film), (recording *[]){RECORD(.seconds = FRAMES / 25.0), NULL});
#else
        size_t size_bytes = 0;
        const void *data = film_bytes(long_film, &size_bytes);
        test_bytes_append(&file, data, size_bytes);
#endif
    }
    return &file;
}

/* The decoding comes first, since a wait would leave each read to the game's jobs for a while. */
static void show_due_frames(const game *own) {
    for (int32_t at = 0; at < PLAYERS; at++) {
        tick(own->engine, ALL_STEPS, 0);
        assert_true(vsp_player_wait(own->players[at], VSP_FOREVER, NULL));
        assert_int_equal(shown(own->players[at]), status_of(own->players[at]).frame);
    }
}

/* Each of three clips, cached, uncached and streamed, plays forwards, in reverse, to and fro, and not at all.
 */
static void open_game(game *own, vsp_engine_options options) {
    options.user = &own->jobs;
    *own = (game){.engine = vsp_engine_create(&options, NULL),
                  .reader = {.data = talkie()->data, .size = talkie()->size}};
    vsp_clip_options streamed = film_options(long_film, VSP_CACHE_NEVER);
    streamed.read_ahead_bytes = 4096;
    vsp_clip *clips[] = {test_stream(own->engine, &own->reader, &streamed, NULL),
                         open_film(own->engine, long_film, VSP_CACHE_ALWAYS),
                         open_film(own->engine, long_film, VSP_CACHE_NEVER)};
    for (int32_t at = 0; at < PLAYERS; at++) {
        int32_t way = at / COUNT_OF(clips);
        own->players[at] = vsp_player_create(clips[at % COUNT_OF(clips)], NULL, NULL);
        vsp_player_play(own->players[at], NULL,
                        &VSP_PLAY(.loops = VSP_FOREVER, .reverse = way == 1, .ping_pong = way == 2), NULL);
        vsp_player_set_paused(own->players[at], way == 3);
    }
    show_due_frames(own);
#ifdef HAS_SOUND
    own->sound = vsp_sound_create(own->players[0], &VSP_SOUND_OPTIONS(.leads = true), NULL);
    assert_non_null(own->sound);
#endif
}

/* The audio device reads for so many frames, whether the game updates or not. Returns whether it heard any.
 */
static bool listen(const game *own, int32_t frames) {
    bool has_heard = false;
#ifdef HAS_SOUND
    static float samples[2 * 48000 / 25];
    while (frames-- > 0) {
        vsp_sound_read(own->sound, samples, COUNT_OF(samples) / 2);
        has_heard |= samples[0] != 0;
    }
#else
    has_heard = !own->sound && frames > 0;
#endif
    return has_heard;
}

static void close_game(game *own) {
#ifdef HAS_SOUND
    vsp_sound_release(own->sound);
#endif
    vsp_engine_destroy(own->engine);
}

static void play(game *own, int32_t frames, int32_t steps) {
    while (frames-- > 0) {
        tick(own->engine, steps, FRAME_NS);
        listen(own, 1);
    }
}

/* As a job system would, with each job one step long. Returns how many frames they decoded. */
static int64_t run_jobs(game *own) {
    int64_t before = stats_of(own->engine).decodes;
    own->jobs = 1;
    for (int32_t count = 0; own->jobs > 0; count++) {
        assert_true(count < 4 * MOST_STEPS);
        own->jobs--;
        vsp_engine_decode(own->engine, 0);
    }
    assert_false(vsp_engine_decode(own->engine, 0));
    return stats_of(own->engine).decodes - before;
}

static void assert_at_rest(game *own) {
    assert_in_range(run_jobs(own), 0, MOST_STEPS);
    int64_t reads = vsp_atomic_load(&own->reader.reads);
    listen(own, 50);
    assert_int_equal(own->jobs, 0);
    assert_int_equal(run_jobs(own), 0);
    assert_int_equal(vsp_atomic_load(&own->reader.reads), reads);
}

static void assert_none_is_blank(const game *own) {
    for (int32_t at = 0; at < PLAYERS; at++) {
        assert_true(shown(own->players[at]) >= 0);
    }
}

static void assert_all_come_back(game *own) {
    assert_none_is_blank(own);
    bool has_heard = false;
    for (int32_t frames = 0; frames < 10 || !has_heard; frames++) {
        assert_true(frames < 20000);
        tick(own->engine, ALL_STEPS, FRAME_NS);
        has_heard = listen(own, 1);
        test_sleep_ns(has_heard ? 0 : VSP_NS_PER_MS); /* For a reader thread. */
    }
    show_due_frames(own);
}

static void work_ends_wherever_updates_stop_under_any_budget(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 24; round++) {
        game own;
        open_game(&own, VSP_ENGINE_OPTIONS(.request_job = count_job));
        int64_t full_bytes = stats_of(own.engine).total_bytes;
        vsp_engine_set_memory_budget(own.engine, round % 4 * full_bytes / 3);
        play(&own, 1 + random_below(&seed, 40), 1 + random_below(&seed, 30));
        /* A locked phone may refuse to read a file. */
        vsp_atomic_store(&own.reader.is_failing, round % 3 == 0);
        assert_at_rest(&own);
        vsp_atomic_store(&own.reader.is_failing, false);
        vsp_engine_set_memory_budget(own.engine, 0);
        assert_all_come_back(&own);
        close_game(&own);
    }
}

static void memory_that_is_freed_in_the_background_stays_free(void **state) {
    (void)state;
    for (int32_t frames = 1; frames < 80; frames += 13) {
        game own;
        open_game(&own, VSP_ENGINE_OPTIONS(.request_job = count_job));
        play(&own, frames, ALL_STEPS);
        run_jobs(&own);
        vsp_stats full = stats_of(own.engine);

        vsp_engine_purge(own.engine);
        assert_int_equal(run_jobs(&own), 0);
        assert_true(stats_of(own.engine).cache_bytes < full.cache_bytes / 2);
        assert_none_is_blank(&own);

        vsp_engine_set_memory_budget(own.engine, 1);
        assert_at_rest(&own);
        assert_in_range(stats_of(own.engine).decoders, 0, 1);
        assert_none_is_blank(&own);

        vsp_engine_set_memory_budget(own.engine, 0);
        assert_all_come_back(&own);
        close_game(&own);
    }
}

static void a_step_as_long_as_the_absence_decodes_no_more_than_a_seek(void **state) {
    (void)state;
    game own;
    open_game(&own, VSP_ENGINE_OPTIONS(.request_job = count_job));
    play(&own, 5, ALL_STEPS);
    assert_at_rest(&own);
    vsp_engine_update(own.engine, 24 * 3600 * VSP_NS_PER_SECOND + 7 * FRAME_NS);
    assert_at_rest(&own);
    assert_all_come_back(&own);
    close_game(&own);
}

#ifdef __linux__
/* The linker sends the library's calls through these. */
static vsp_atomic sleepers, wakes, batch_threads, niced_threads;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(pthread_cond_wait) __real_pthread_cond_wait, __wrap_pthread_cond_wait;
__typeof__(pthread_setschedparam) __real_pthread_setschedparam, __wrap_pthread_setschedparam;

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    vsp_atomic_add(&sleepers, 1);
    int result = __real_pthread_cond_wait(condition, mutex);
    vsp_atomic_add(&wakes, 1);
    vsp_atomic_add(&sleepers, -1);
    return result;
}

int __wrap_pthread_setschedparam(pthread_t thread, int policy, const struct sched_param *parameters) {
    vsp_atomic_add(&batch_threads, policy == SCHED_BATCH);
    vsp_atomic_add(&niced_threads, getpriority(PRIO_PROCESS, 0) != 0);
    return __real_pthread_setschedparam(thread, policy, parameters);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A thread that spins, or waits with a time-out, is no sleeper. A busy machine only takes more looks. */
static void await_sleepers(const game *own, int64_t count) {
    for (int32_t looks = 0, quiet_looks = 0; quiet_looks < 10; looks++) {
        assert_true(looks < 20000);
        int64_t before = vsp_atomic_load(&wakes);
        listen(own, 3);
        test_sleep_ns(5 * VSP_NS_PER_MS);
        bool is_quiet = vsp_atomic_load(&sleepers) == count && vsp_atomic_load(&wakes) == before;
        quiet_looks = is_quiet ? quiet_looks + 1 : 0;
    }
}

static void every_thread_sleeps_with_no_time_out_in_the_background(void **state) {
    (void)state;
    const int64_t threads = 4; /* The workers and a reader. */
    game own;
    open_game(&own, VSP_ENGINE_OPTIONS(.workers = 3));
    vsp_engine_set_memory_budget(own.engine, stats_of(own.engine).total_bytes * 2 / 3);
    play(&own, 30, 0);
    await_sleepers(&own, threads);
    vsp_engine_purge(own.engine);
    await_sleepers(&own, threads);
    vsp_engine_set_memory_budget(own.engine, 0);
    assert_all_come_back(&own);
    close_game(&own);
    assert_int_equal(vsp_atomic_load(&batch_threads), threads);
#ifdef __ANDROID__
    assert_int_equal(vsp_atomic_load(&niced_threads), 0);
#endif
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_ends_wherever_updates_stop_under_any_budget),
        cmocka_unit_test(memory_that_is_freed_in_the_background_stays_free),
        cmocka_unit_test(a_step_as_long_as_the_absence_decodes_no_more_than_a_seek),
#ifdef __linux__
        cmocka_unit_test(every_thread_sleeps_with_no_time_out_in_the_background),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
