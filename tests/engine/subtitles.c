/* The subtitle at the playhead, and segments that say how they loop. Nothing here waits for a frame. */
#include "support/subtitles.h"
#include "engine/stage.h"
#include "support/reader.h"

#define MS INT64_C(1000000)

/* 400 ms: "idle" and then "attack", of which the second half of the last frame has `last_words`. */
static test_clip *build_talk(const char *last_words) {
    test_clip *built = TEST_CLIP(.rate_numerator = 25);
    TEST_SUBTITLES(built, 2, .language = "eng");
    TEST_SUBTITLES(built, 3, .language = "jpn", .is_not_default = true);
    test_add_cue(built, 2, 0, 100, "first");
    test_add_cue(built, 3, 0, 100, "hajime");
    test_add_cue(built, 2, 380, 20, last_words);
    test_clip_mux(built);
    return built;
}

static vsp_clip *open_talk(vsp_engine *engine, const char *last_words, int32_t attack_loops) {
    test_clip *built = build_talk(last_words);
    const vsp_segment segments[] = {{"idle", 0, 5, VSP_FOREVER}, {"attack", 5, 5, attack_loops}};
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size,
                                          &VSP_CLIP_OPTIONS(.segments = segments, .segment_count = 2), NULL);
    test_clip_free(built);
    assert_non_null(clip);
    return clip;
}

#define assert_says(player, text) assert_string_equal(vsp_player_get_subtitle(player, NULL), text)

static void the_text_follows_time_seeks_loops_and_reverse(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = vsp_player_create(open_talk(engine, "last", 0), NULL, NULL);
    vsp_player_play(player, NULL, &VSP_PLAY(.loops = 2), NULL);
    assert_string_equal(vsp_player_get_subtitle(player, "ja"), "hajime");
    assert_string_equal(vsp_player_get_subtitle(player, "de"), "");
    const struct {
        int step_ms;
        const char *text;
    } steps[] = {{99, "first"}, {1, ""}, {279, ""}, {1, "last"}, {20, "first"}, {900, "last"}};
    for (size_t at = 0; at < sizeof steps / sizeof steps[0]; at++) {
        vsp_engine_update(engine, steps[at].step_ms * MS);
        assert_says(player, steps[at].text);
    }
    vsp_player_seek(player, 2);
    assert_says(player, "first");
    vsp_player_play(player, "attack", &VSP_PLAY(.reverse = true, .fade_ns = 100 * MS), NULL);
    assert_says(player, "last");
    vsp_engine_update(engine, 21 * MS);
    assert_says(player, "");
    assert_says(NULL, "");
    vsp_engine_destroy(engine);
}

static void the_text_is_right_after_a_restore_a_guest_a_reload_and_a_join(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_talk(engine, "last", 0);
    vsp_clip *other = open_talk(engine, "other", 0);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_player_play(player, "attack", NULL, NULL);
    vsp_engine_update(engine, 185 * MS);
    uint8_t saved[256];
    size_t saved_bytes = vsp_player_save(player, saved, sizeof saved);
    vsp_player_play(player, NULL, &VSP_PLAY(.clip = other, .reverse = true), NULL);
    assert_says(player, "other");
    assert_true(vsp_player_restore(player, saved, saved_bytes, NULL));
    assert_says(player, "last");
    assert_true(vsp_clip_replace(clip, open_talk(engine, "mended", 0), NULL));
    assert_says(player, "mended");
    vsp_player *layer = vsp_player_create(other, NULL, NULL);
    assert_true(vsp_player_join(layer, player, NULL));
    assert_says(layer, "other");
    vsp_engine_destroy(engine);
}

static void a_streamed_clip_needs_no_read_for_its_text(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    test_clip *built = build_talk("last");
    test_reader reader = {.data = built->file.data, .size = built->file.size};
    vsp_clip *clip = test_stream(engine, &reader, &VSP_CLIP_OPTIONS(.read_ahead_bytes = 400), NULL);
    vsp_atomic_store(&reader.is_failing, true);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_player_seek_time(player, 390 * MS);
    assert_says(player, "last");
    vsp_engine_destroy(engine);
    test_clip_free(built);
}

static int32_t loops_of(const vsp_player *player, int32_t place) {
    vsp_play_options options = {.size = sizeof options};
    assert_true(vsp_player_get_entry(player, place, NULL, &options));
    return options.loops;
}

static void a_segment_loops_as_it_says_unless_the_game_says_otherwise(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = vsp_player_create(open_talk(engine, "", 2), NULL, NULL);
    vsp_player_play(player, "attack", NULL, NULL);
    vsp_player_queue(player, "idle", ONCE, NULL);
    vsp_player_queue(player, NULL, NULL, NULL);
    vsp_player_queue(player, "idle", &VSP_PLAY(.fade_ns = 1), NULL);
    assert_true(loops_of(player, 0) == 2 && loops_of(player, 1) == 1 && loops_of(player, 2) == 1);
    vsp_engine_update(engine, (400 + 200 + 400 + 50 * 200) * MS);
    assert_true(status_of(player).state == VSP_STATE_PLAYING && status_of(player).loops_done == 50);
    vsp_engine_destroy(engine);
}

static void what_plays_keeps_its_count_through_a_reload_and_a_restore(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_talk(engine, "", 3);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    vsp_player_play(player, "attack", NULL, NULL);
    uint8_t saved[256];
    size_t saved_bytes = vsp_player_save(player, saved, sizeof saved);
    assert_true(vsp_clip_replace(clip, open_talk(engine, "", VSP_FOREVER), NULL));
    assert_int_equal(loops_of(player, 0), 3);
    vsp_player_play(player, "attack", NULL, NULL);
    assert_true(loops_of(player, 0) == VSP_FOREVER);
    assert_true(vsp_player_restore(player, saved, saved_bytes, NULL));
    assert_int_equal(loops_of(player, 0), 3);
    vsp_engine_destroy(engine);
}

static void *allocate_some(void *user, size_t size_bytes) {
    return (*(int *)user)-- != 0 ? malloc(size_bytes) : NULL;
}

static void release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    (void)size_bytes;
    free(memory);
}

static void opening_survives_any_allocation_that_fails(void **state) {
    (void)state;
    test_clip *built = build_talk("last");
    int left = -1;
    vsp_allocator allocator = {allocate_some, release, &left};
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .allocator = &allocator), NULL);
    for (int failing = 0; left < 0; failing++) {
        vsp_error error;
        int64_t before_bytes = stats_of(engine).clip_bytes;
        left = failing;
        vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, &error);
        if (clip) {
            assert_string_equal(vsp_clip_get_info(clip)->subtitle_tracks[1].cues->text, "hajime");
        } else {
            assert_int_equal(error.code, VSP_ERROR_MEMORY);
            assert_true(stats_of(engine).clip_bytes <= before_bytes);
        }
    }
    vsp_engine_destroy(engine);
    test_clip_free(built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_follows_time_seeks_loops_and_reverse),
        cmocka_unit_test(the_text_is_right_after_a_restore_a_guest_a_reload_and_a_join),
        cmocka_unit_test(a_streamed_clip_needs_no_read_for_its_text),
        cmocka_unit_test(a_segment_loops_as_it_says_unless_the_game_says_otherwise),
        cmocka_unit_test(what_plays_keeps_its_count_through_a_reload_and_a_restore),
        cmocka_unit_test(opening_survives_any_allocation_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
