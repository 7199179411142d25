/* Opening files, ownership, observers, and destroying things at the worst time. */
#include <stdio.h>
#include <stdlib.h>
#include <vsprite/private/observer.h>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "engine/stage.h"

static const film hero = {.frames = 30, .key_interval = 10};

static void expect_refusal(const char *path, vsp_error_code code, const char *cause) {
    vsp_engine *engine = open_stage(0);
    vsp_error error;
    assert_null(vsp_clip_open_file(engine, path, NULL, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    vsp_engine_destroy(engine);
}

static void a_missing_file_a_folder_and_a_pipe_are_named_for_what_they_are(void **state) {
    (void)state;
    expect_refusal("no such clip.webm", VSP_ERROR_SYSTEM, "there is no such file");
    expect_refusal(".", VSP_ERROR_NOT_WEBM, "this is a folder");
#if defined(_WIN32)
    expect_refusal("NUL", VSP_ERROR_NOT_WEBM, "a pipe or a device");
#elif defined(__EMSCRIPTEN__) || defined(__ANDROID__)
    expect_refusal("/dev/null", VSP_ERROR_NOT_WEBM, "a pipe or a device");
#else
    unlink("pipe.webm");
    assert_int_equal(mkfifo("pipe.webm", 0600), 0);
    expect_refusal("pipe.webm", VSP_ERROR_NOT_WEBM, "a pipe or a device");
    unlink("pipe.webm");
#endif
}

static void a_file_opens_by_its_utf8_name_and_a_huge_one_is_refused_unread(void **state) {
    (void)state;
    const char *path = "dr\xC3\xA1k \xE9\xBE\x8D.webm";
    size_t size_bytes = 0;
    const void *data = film_bytes(hero, &size_bytes);
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(data, 1, size_bytes, file), size_bytes);
    fclose(file);
    vsp_engine *engine = open_stage(0);
    assert_int_equal(shown(start_player(vsp_clip_open_file(engine, path, NULL, NULL), NULL, NULL)), 0);
    vsp_engine_destroy(engine);
    file = fopen(path, "r+b");
    assert_true(fseek(file, 600L << 20, SEEK_SET) == 0 && fputc(0, file) == 0 && fclose(file) == 0);
    expect_refusal(path, VSP_ERROR_LIMIT, "max_file_bytes");
    remove(path);
}

static void count_release(void *user, const void *data) {
    (void)data;
    (*(int *)user)++;
}

static void borrowed_bytes_are_given_back_once_after_their_last_use(void **state) {
    (void)state;
    int releases = 0;
    size_t size_bytes = 0;
    const void *data = film_bytes(hero, &size_bytes);
    vsp_clip_options options = VSP_CLIP_OPTIONS(.release = count_release, .user = &releases);
    vsp_engine *engine = open_stage(0);
    assert_null(vsp_clip_open_memory(engine, data, 20, &options, NULL));
    vsp_clip *clip = vsp_clip_open_memory(engine, data, size_bytes, &options, NULL);
    vsp_player *player = start_player(clip, NULL, LOOP);
    vsp_clip_release(clip);
    tick(engine, ALL_STEPS, FRAME_NS);
    assert_int_equal(releases, 0);
    vsp_player_destroy(player);
    assert_int_equal(releases, 1);
    vsp_stats stats = stats_of(engine);
    assert_int_equal(stats.clip_bytes + stats.frame_bytes + stats.cache_bytes + stats.decoders, 0);
    vsp_engine_destroy(engine);
}

static void anything_can_be_destroyed_while_it_decodes(void **state) {
    (void)state;
    for (int round = 0; round < 60; round++) {
        int releases = 0;
        size_t size_bytes = 0;
        const void *data = film_bytes((film){.frames = 60}, &size_bytes);
        vsp_engine *engine = vsp_engine_create(NULL, NULL);
        vsp_clip *clip = vsp_clip_open_memory(
            engine, data, size_bytes, &VSP_CLIP_OPTIONS(.release = count_release, .user = &releases), NULL);
        vsp_player *player = vsp_player_create(clip, NULL, NULL);
        vsp_player_seek(player, 59);
        vsp_player_wait(player, round * 20000, NULL);
        if (round % 3 > 0) {
            vsp_clip_release(clip);
        }
        if (round % 3 > 1) {
            vsp_player_destroy(player);
        }
        vsp_engine_destroy(engine);
        assert_int_equal(releases, 1);
    }
}

typedef struct news {
    int changed, removed, closed;
} news;

static void note_change(void *user, vsp_player *player) {
    (void)player;
    ((news *)user)->changed++;
}

static void note_removal(void *user, vsp_player *player) {
    (void)player;
    ((news *)user)->removed++;
}

static void note_closing(void *user) {
    ((news *)user)->closed++;
}

static void an_observer_hears_only_of_the_players_that_changed(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_player *still = start_player(clip, NULL, NULL);
    vsp_player *moving = start_player(clip, NULL, LOOP);
    news heard = {0};
    vsp_observer observer = {sizeof observer, note_change, note_removal, note_closing, &heard};
    assert_true(vsp_engine_add_observer(engine, &observer, NULL));
    for (int32_t half = 0; half < 10; half++) {
        tick(engine, ALL_STEPS, FRAME_NS / 2);
    }
    assert_int_equal(heard.changed, 2 + 5);
    int32_t slot = vsp_player_get_view(still)->slot;
    assert_int_not_equal(slot, vsp_player_get_view(moving)->slot);
    vsp_player_destroy(still);
    assert_int_equal(vsp_player_get_view(start_player(clip, NULL, NULL))->slot, slot);
    vsp_engine_destroy(engine);
    assert_int_equal(heard.removed, 3);
    assert_int_equal(heard.closed, 1);
}

static void null_objects_and_wrong_options_fail_with_a_sentence(void **state) {
    (void)state;
    vsp_error error;
    assert_null(vsp_clip_open_file(NULL, "a.webm", NULL, &error));
    assert_string_equal(error.message, "the engine is NULL");
    assert_null(vsp_player_create(NULL, NULL, &error));
    assert_string_equal(error.message, "the clip is NULL");
    assert_false(vsp_player_play(NULL, NULL, NULL, &error));
    assert_string_equal(error.message, "the player is NULL, or has ended");
    assert_null(vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = -5), &error));
    assert_contains(error.message, "workers is -5");
    assert_null(vsp_engine_create(&(vsp_engine_options){.workers = 1}, &error));
    assert_contains(error.message, "sizeof(vsp_engine_options)");
    vsp_engine_update(NULL, 1);
    assert_null(vsp_player_get_view(NULL)->frame);
    assert_int_equal(status_of(NULL).state, VSP_STATE_STOPPED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_file_a_folder_and_a_pipe_are_named_for_what_they_are),
        cmocka_unit_test(a_file_opens_by_its_utf8_name_and_a_huge_one_is_refused_unread),
        cmocka_unit_test(borrowed_bytes_are_given_back_once_after_their_last_use),
        cmocka_unit_test(anything_can_be_destroyed_while_it_decodes),
        cmocka_unit_test(an_observer_hears_only_of_the_players_that_changed),
        cmocka_unit_test(null_objects_and_wrong_options_fail_with_a_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
