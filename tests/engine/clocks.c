/* Separate clocks, advancing one player, and the options that mend traps. */
#include "engine/twins.h"

static void each_clock_scales_only_its_own_players(void **state) {
    (void)state;
    static const double scales[] = {0, 0.25, 1, 3};
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, twin_film, VSP_CACHE_AUTO);
    vsp_player *players[3];
    int64_t model_ns[3] = {0};
    int64_t loops_heard[3] = {0};
    int32_t clocks[3] = {0};
    double clock_scales[3] = {1, 1, 1};
    for (int at = 0; at < 3; at++) {
        players[at] = start_player(clip, "idle", LOOP);
    }
    uint64_t seed = 1;
    for (int32_t round = 0; round < 2000; round++) {
        int32_t which = random_below(&seed, 3);
        if (round % 7 == 0) {
            clocks[which] = random_below(&seed, 3);
            assert_true(vsp_player_set_clock(players[which], clocks[which] * 15));
        } else if (round % 5 == 0) {
            clock_scales[which] = scales[random_below(&seed, COUNT_OF(scales))];
            assert_true(vsp_engine_set_clock_scale(engine, which * 15, clock_scales[which]));
        }
        int64_t step_ns = 4 * (int64_t)random_below(&seed, (int32_t)FRAME_NS / 2);
        vsp_engine_update(engine, step_ns);
        for (vsp_event event = {.size = sizeof event}; vsp_engine_poll_event(engine, &event);) {
            loops_heard[event.player == players[0]   ? 0
                        : event.player == players[1] ? 1
                                                     : 2] += event.type == VSP_EVENT_LOOPED;
        }
        for (int at = 0; at < 3; at++) {
            model_ns[at] += (int64_t)((double)step_ns * clock_scales[clocks[at]]);
            assert_int_equal(status_of(players[at]).time_ns, model_ns[at] % (10 * FRAME_NS));
            assert_int_equal(loops_heard[at], model_ns[at] / (10 * FRAME_NS));
        }
    }
    assert_false(vsp_player_set_clock(players[0], VSP_CLOCKS));
    assert_false(vsp_engine_set_clock_scale(engine, -1, 1));
    vsp_engine_destroy(engine);
}

static void advancing_a_player_by_itself_is_what_an_update_would_do(void **state) {
    (void)state;
    twin updated = open_twin(NULL);
    twin advanced = open_twin(NULL);
    vsp_engine_set_time_scale(advanced.engine, 0);
    uint64_t seed = 2;
    for (int32_t round = 0; round < 3000; round++) {
        uint64_t command = (uint64_t)random_below(&seed, INT32_MAX);
        int64_t step_ns = random_below(&seed, (int32_t)(3 * FRAME_NS));
        for (const twin *one = &updated; one; one = one == &updated ? &advanced : NULL) {
            command_twin(one, command);
            vsp_player_set_update_rate(one->player, 0); /* That goes by the clock's scale. */
        }
        vsp_engine_update(updated.engine, step_ns);
        vsp_player_advance(advanced.player, step_ns);
        expect_same_status(&updated, &advanced);
        expect_same_events(&updated, &advanced, 1000);
        vsp_engine_update(advanced.engine, step_ns);
        expect_same_view(&updated, &advanced);
    }
    assert_true(vsp_player_play(updated.player, "idle", LOOP, NULL));
    vsp_player_set_speed(updated.player, 1);
    vsp_player_set_paused(updated.player, true);
    vsp_player_advance(updated.player, 3 * FRAME_NS);
    vsp_engine_update(updated.engine, FRAME_NS);
    assert_int_equal(shown(updated.player), 13);
    assert_string_equal(events_of(updated.player), "started idle, step");
    vsp_engine_destroy(updated.engine);
    vsp_engine_destroy(advanced.engine);
}

static void a_full_queue_has_the_end_of_the_whole_story(void **state) {
    (void)state;
    twin whole = open_twin(&VSP_PLAYER_OPTIONS(.event_capacity = 100000));
    twin newest = open_twin(&VSP_PLAYER_OPTIONS(.event_capacity = 5));
    uint64_t seed = 3;
    int64_t all_lost = 0;
    for (int32_t round = 1; round < 3000; round++) {
        uint64_t command = (uint64_t)random_below(&seed, INT32_MAX);
        int64_t step_ns = random_below(&seed, 20) == 0 ? 700 * FRAME_NS : 2 * FRAME_NS;
        for (const twin *one = &whole; one; one = one == &whole ? &newest : NULL) {
            command_twin(one, command);
            vsp_player_set_hidden(one->player, true);
            vsp_engine_update(one->engine, step_ns);
        }
        expect_same_status(&whole, &newest);
        vsp_event lost = {.size = sizeof lost};
        vsp_event first = lost;
        if (round % 5 == 0 && vsp_player_poll_event(newest.player, &lost)) {
            for (int64_t at = 0; at < (lost.lost > 0 ? lost.lost : 1); at++) {
                assert_true(vsp_player_poll_event(whole.player, &first));
            }
            assert_true(lost.lost > 0 ? lost.type == VSP_EVENT_OVERFLOW && lost.clip
                                      : lost.type == first.type);
            assert_in_range(expect_same_events(&whole, &newest, 10), lost.lost > 0 ? 5 : 0, 5);
            all_lost += lost.lost;
        }
    }
    assert_true(all_lost > 1000);
    /* The work is still bounded. */
    assert_true(vsp_player_play(newest.player, "idle", LOOP, NULL));
    vsp_player_set_speed(newest.player, 1024);
    vsp_engine_update(newest.engine, INT64_MAX);
    assert_contains(events_of(newest.player), "looped idle, step, looped idle");
    vsp_engine_destroy(whole.engine);
    vsp_engine_destroy(newest.engine);
}

static void a_one_shot_that_is_asked_for_on_every_tick_plays_once(void **state) {
    (void)state;
    twin one = open_twin(NULL);
    const vsp_play_options once = VSP_PLAY(.unless_playing = true, .unless_finished = true);
    for (int32_t round = 0; round < 60; round++) {
        assert_true(vsp_player_play(one.player, round / 15 % 2 ? "land" : "attack", &once, NULL));
        vsp_engine_update(one.engine, FRAME_NS);
        if (round % 30 == 29) {
            assert_string_equal(events_of(one.player),
                                "started attack, hit, finished attack, started land, finished land");
        }
    }
    vsp_engine_destroy(one.engine);
}

static void a_sprite_that_comes_back_shows_its_key_frame_at_once(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = vsp_player_create(
        open_film(engine, (film){.frames = 60, .key_interval = 30}, VSP_CACHE_NEVER), NULL, NULL);
    assert_true(vsp_player_play(player, NULL, LOOP, NULL));
    vsp_player_set_hidden(player, true);
    tick(engine, 0, 50 * FRAME_NS);
    vsp_player_set_hidden(player, false);
    tick(engine, 1, 0);
    assert_int_equal(shown(player), 30);
    tick(engine, 20, 0);
    assert_int_equal(shown(player), 50);
    assert_int_equal(stats_of(engine).decodes, 21);
    vsp_engine_destroy(engine);
}

static void the_queue_can_be_read_and_a_stop_ends_everything_in_silence(void **state) {
    (void)state;
    twin one = open_twin(NULL);
    const vsp_play_options given =
        VSP_PLAY(.loops = 3, .fade_ns = 5, .frame_offset = 2, .frame_count = 4, .ping_pong = true,
                 .reverse = true, .clip = one.guest, .user = &one);
    assert_true(vsp_player_play(one.player, "idle", &VSP_PLAY(.fade_ns = 9 * FRAME_NS), NULL));
    assert_true(vsp_player_queue(one.player, "attack", &given, NULL));
    const char *segment = NULL;
    vsp_play_options read = {.size = sizeof read};
    assert_true(vsp_player_get_entry(one.player, 1, &segment, &read));
    assert_string_equal(segment, "attack");
    assert_true(read.loops == 3 && read.fade_ns == 5 && read.frame_offset == 2 && read.frame_count == 4);
    assert_true(read.ping_pong && read.reverse && read.clip == one.guest && read.user == &one);
    assert_false(vsp_player_get_entry(one.player, 2, &segment, &read));
    vsp_engine_update(one.engine, 3 * FRAME_NS);
    vsp_player_stop(one.player);
    vsp_engine_update(one.engine, 30 * FRAME_NS);
    assert_int_equal(status_of(one.player).state, VSP_STATE_STOPPED);
    assert_int_equal(status_of(one.player).queued, 0);
    assert_int_equal(shown(one.player), 10);
    assert_null(vsp_player_get_view(one.player)->fade_frame);
    assert_string_equal(events_of(one.player), "started idle, step");
    vsp_engine_destroy(one.engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_clock_scales_only_its_own_players),
        cmocka_unit_test(advancing_a_player_by_itself_is_what_an_update_would_do),
        cmocka_unit_test(a_full_queue_has_the_end_of_the_whole_story),
        cmocka_unit_test(a_one_shot_that_is_asked_for_on_every_tick_plays_once),
        cmocka_unit_test(a_sprite_that_comes_back_shows_its_key_frame_at_once),
        cmocka_unit_test(the_queue_can_be_read_and_a_stop_ends_everything_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
