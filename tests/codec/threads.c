/* When libvpx gets threads of its own, by the count that Linux keeps. */
#include "codec/rig.h"

#if defined(__linux__) && defined(__GLIBC__)
#include <dirent.h>
#include <pthread.h>
#include <unistd.h>

enum {
    WORKERS = 4,
    MAX_PLAYERS = 4
};

static test_clip *large;

static int count_threads(void) {
    usleep(20000); /* A thread is listed for a moment after it has been joined. */
    DIR *tasks = opendir("/proc/self/task");
    assert_non_null(tasks);
    int count = 0;
    for (struct dirent *task = readdir(tasks); task; task = readdir(tasks)) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

/* Beyond the engine's workers, once each of `count` clips has passed a key frame with the others playing. */
static int threads_to_play(const test_clip *built, int count, const vsp_engine_options *options) {
    vsp_engine *engine = vsp_engine_create(options, NULL);
    int before = count_threads();
    vsp_player *players[MAX_PLAYERS];
    for (int i = 0; i < count; i++) {
        vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size,
                                              &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER), NULL);
        players[i] = vsp_player_create(clip, NULL, NULL);
        assert_true(vsp_player_play(players[i], NULL, &VSP_PLAY(.loops = VSP_FOREVER), NULL));
        assert_true(vsp_player_wait(players[i], VSP_FOREVER, NULL));
    }
    for (int i = 0; i < count; i++) {
        vsp_player_seek(players[i], 4);
        assert_true(vsp_player_wait(players[i], VSP_FOREVER, NULL));
        assert_int_equal(test_frame_number(vsp_player_get_view(players[i])->frame), 4);
    }
    int during = count_threads();
    vsp_engine_destroy(engine);
    return during - before;
}

static void large_clips_share_as_many_threads_as_there_are_workers(void **state) {
    (void)state;
    const vsp_engine_options options = VSP_ENGINE_OPTIONS(.workers = WORKERS);
    assert_int_equal(threads_to_play(large, 1, &options), WORKERS - 1);
    assert_int_equal(threads_to_play(large, 2, &options), 2 * (WORKERS / 2 - 1));
    assert_int_equal(threads_to_play(large, MAX_PLAYERS, &options), 0);
}

static void ignore_job(void *user, vsp_engine *engine) {
    (void)user;
    (void)engine;
}

static void a_small_clip_or_a_game_with_its_own_threads_gets_none(void **state) {
    (void)state;
    test_clip *small = TEST_CLIP(.width = 960, .height = 640, .frame_count = 5, .opaque = true);
    assert_int_equal(threads_to_play(small, 1, &VSP_ENGINE_OPTIONS(.workers = WORKERS)), 0);
    test_clip_free(small);
    assert_int_equal(threads_to_play(large, 1, &VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS)), 0);
    assert_int_equal(
        threads_to_play(large, 1, &VSP_ENGINE_OPTIONS(.workers = WORKERS, .request_job = ignore_job)), 0);
}

static void a_clip_plays_even_if_the_system_refuses_the_threads(void **state) {
    (void)state;
    pthread_attr_t usual;
    pthread_attr_t impossible;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, SIZE_MAX / 8 * 7);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);
    int threads = threads_to_play(large, 1, &VSP_ENGINE_OPTIONS(.workers = WORKERS));
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
    assert_int_equal(threads, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_clips_share_as_many_threads_as_there_are_workers),
        cmocka_unit_test(a_small_clip_or_a_game_with_its_own_threads_gets_none),
        cmocka_unit_test(a_clip_plays_even_if_the_system_refuses_the_threads),
    };
    large = TEST_CLIP(.width = 1280, .height = 720, .frame_count = 8, .key_interval = 4, .opaque = true);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    test_clip_free(large);
    return failures;
}
#else
int main(void) {
    puts("Left out: this is not Linux with glibc.");
    return 0;
}
#endif
