/* Spawned one-shots, and preloading. */
#include "engine/stage.h"

static const film hero = {.frames = 30, .key_interval = 10};

static int32_t count_players(vsp_engine *engine) {
    int32_t count = 0;
    for (vsp_player *player = NULL; (player = vsp_engine_next_player(engine, player));) {
        count++;
    }
    return count;
}

static void a_spawned_effect_shows_every_frame_reports_its_end_and_goes(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    int places[40];
    int32_t ends = 0;
    for (int32_t now = 0; now < 60; now++) {
        if (now < COUNT_OF(places)) {
            places[now] = now;
            assert_int_equal(shown(vsp_player_spawn(clip, "attack", &VSP_PLAY(.user = &places[now]), NULL)),
                             20);
        }
        tick(engine, ALL_STEPS, FRAME_NS);
        for (vsp_event event = {.size = sizeof event}; vsp_engine_poll_event(engine, &event);) {
            int32_t age = now - *(int *)vsp_player_get_user(event.player);
            assert_int_equal(age, event.type == VSP_EVENT_STARTED ? 0
                                  : event.type == VSP_EVENT_FRAME ? 5
                                                                  : 10);
            ends += event.type == VSP_EVENT_FINISHED;
        }
        for (vsp_player *player = NULL; (player = vsp_engine_next_player(engine, player));) {
            int32_t age = now - *(int *)vsp_player_get_user(player);
            assert_in_range(age, 0, 10);
            assert_int_equal(shown(player), age < 10 ? 20 + age : 29);
        }
    }
    assert_int_equal(ends, COUNT_OF(places));
    assert_int_equal(count_players(engine), 0);

    vsp_player_spawn(clip, "attack", NULL, NULL);
    for (int32_t update = 0; update < 4; update++) {
        tick(engine, 0, 20 * FRAME_NS);
    }
    assert_string_equal(events_of(vsp_engine_next_player(engine, NULL)),
                        "started attack, hit, finished attack");

    vsp_player *endless = vsp_player_spawn(clip, "idle", LOOP, NULL);
    vsp_player_destroy(vsp_player_spawn(clip, NULL, NULL, NULL));
    vsp_error error;
    assert_null(vsp_player_spawn(clip, "boom", NULL, &error));
    assert_int_equal(error.code, VSP_ERROR_NOT_FOUND);
    tick(engine, 0, 100 * FRAME_NS);
    tick(engine, 0, 100 * FRAME_NS);
    assert_int_equal(count_players(engine), 1);
    vsp_player_stop(endless);
    events_of(endless);
    tick(engine, 0, 0);
    assert_int_equal(stats_of(engine).players, 0);
    vsp_engine_destroy(engine);
}

static void a_preloaded_segment_plays_with_no_decode_until_it_is_purged(void **state) {
    (void)state;
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        vsp_engine *engine =
            vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .decode_budget_ns = 1,
                                                  .cache_budget_bytes = 70 * 24 * 24 * 5 / 2),
                              NULL);
        vsp_engine_set_exact(engine, is_exact);
        vsp_clip *clip = open_film(engine, (film){.frames = 69, .key_interval = 10}, VSP_CACHE_AUTO);
        float progress = -1;
        for (int32_t decodes = 0; decodes <= 69; decodes++) {
            assert_true(vsp_clip_preload(clip, NULL, &progress, NULL));
            assert_true(progress == (float)decodes / 69);
            vsp_engine_update(engine, FRAME_NS);
        }
        /* A loop that comes later does not push it out. */
        vsp_clip *other = open_film(engine, (film){.frames = 69, .key_interval = 10}, VSP_CACHE_ALWAYS);
        vsp_player_destroy(start_player(other, NULL, LOOP));
        vsp_error error;
        while (vsp_clip_preload(other, NULL, &progress, &error)) {
            assert_true(progress < 0.2F);
            vsp_engine_update(engine, FRAME_NS);
        }
        assert_int_equal(error.code, VSP_ERROR_LIMIT);
        int64_t decodes = stats_of(engine).decodes;
        vsp_player *player = vsp_player_spawn(clip, "attack", &VSP_PLAY(.frame_offset = 3), NULL);
        for (int32_t frame = 23; frame < 30; frame++) {
            vsp_engine_update(engine, FRAME_NS);
            assert_int_equal(shown(player), frame);
        }
        assert_int_equal(stats_of(engine).decodes, decodes);
        vsp_engine_purge(engine);
        assert_true(vsp_clip_preload(other, NULL, &progress, NULL) && progress == 0);
        vsp_engine_destroy(engine);
    }
}

static void preloading_takes_only_the_decodes_that_play_leaves(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *spinner = start_player(open_film(engine, hero, VSP_CACHE_NEVER), NULL, LOOP);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    int64_t clip_bytes = stats_of(engine).clip_bytes;
    assert_true(vsp_clip_preload(clip, "idle", NULL, NULL) && vsp_clip_preload(clip, "attack", NULL, NULL));
    for (int32_t frame = 1; frame < 28; frame++) {
        tick(engine, 2, FRAME_NS);
        assert_int_equal(shown(spinner), frame);
    }
    float progress = 0;
    assert_true(vsp_clip_preload(clip, "attack", &progress, NULL) && progress == 1);
    vsp_error error;
    assert_false(vsp_clip_preload(status_of(spinner).clip, NULL, &progress, &error));
    assert_contains(error.message, "VSP_CACHE_NEVER");
    vsp_clip_release(clip);
    assert_true(stats_of(engine).cache_bytes == 0 && stats_of(engine).clip_bytes < clip_bytes);
    vsp_engine_destroy(engine);
}

static void a_spawned_player_waits_out_a_hitch_hidden_and_its_pointer_never_dangles(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    /* First in a game that has never polled. */
    for (int32_t round = 0; round < 2; round++) {
        vsp_player *effect = vsp_player_spawn(clip, "attack", NULL, NULL);
        for (int32_t update = 0; update < 18; update++) {
            tick(engine, 0, FRAME_NS);
        }
        assert_int_equal(count_players(engine), round);
        assert_true(vsp_player_get_view(effect)->hidden);
        assert_string_equal(events_of(effect), "started attack, hit, finished attack");
        tick(engine, 0, FRAME_NS);
        assert_int_equal(count_players(engine), 0);
        vsp_player_spawn(clip, "attack", NULL, NULL);
        assert_null(status_of(effect).clip);
        assert_false(vsp_player_play(effect, NULL, NULL, NULL));
        vsp_player_destroy(effect);
        assert_int_equal(count_players(engine), 1);
        vsp_player_destroy(vsp_engine_next_player(engine, NULL));
    }
    vsp_engine_destroy(engine);
}

static void effects_do_not_pile_up_in_a_scene_that_stops_polling(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_engine_poll_event(engine, &(vsp_event){.size = sizeof(vsp_event)});
    int64_t steady_bytes = 0;
    for (int32_t now = 0; now < 600; now++) {
        vsp_player_spawn(clip, "attack", NULL, NULL);
        tick(engine, ALL_STEPS, FRAME_NS);
        steady_bytes = now == 300 ? stats_of(engine).total_bytes : steady_bytes;
    }
    assert_in_range(count_players(engine), 10, 90);
    assert_int_equal(stats_of(engine).total_bytes, steady_bytes);
    vsp_engine_destroy(engine);
}

static void a_replay_begins_with_its_first_frame(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "attack", ONCE);
    for (int32_t update = 0; update < 40; update++) {
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    assert_true(vsp_player_play(player, "attack", NULL, NULL));
    tick(engine, 0, FRAME_NS / 2);
    assert_int_equal(shown(player), 20);
    vsp_engine_destroy(engine);
}

static void a_frame_kept_ready_outlasts_the_cached_range_that_copied_it(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_player *still = start_player(clip, NULL, NULL);
    vsp_player_seek(still, 20);
    assert_true(vsp_player_wait(still, VSP_FOREVER, NULL));
    vsp_player *player = start_player(clip, NULL, NULL);
    assert_true(vsp_player_keep_ready(player, "attack", NULL, NULL) &&
                vsp_player_wait(player, VSP_FOREVER, NULL));
    vsp_player_destroy(start_player(clip, "attack", LOOP));
    vsp_player_destroy(still);
    vsp_engine_purge(engine);
    assert_true(vsp_player_play(player, "attack", NULL, NULL));
    tick(engine, 0, 0);
    assert_int_equal(shown(player), 20);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spawned_effect_shows_every_frame_reports_its_end_and_goes),
        cmocka_unit_test(a_preloaded_segment_plays_with_no_decode_until_it_is_purged),
        cmocka_unit_test(preloading_takes_only_the_decodes_that_play_leaves),
        cmocka_unit_test(a_spawned_player_waits_out_a_hitch_hidden_and_its_pointer_never_dangles),
        cmocka_unit_test(effects_do_not_pile_up_in_a_scene_that_stops_polling),
        cmocka_unit_test(a_replay_begins_with_its_first_frame),
        cmocka_unit_test(a_frame_kept_ready_outlasts_the_cached_range_that_copied_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
