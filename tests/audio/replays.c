/* Going back a little: a replay must be heard, however soon, and a nudge or a rollback must not. */
#include "audio/booth.h"
#include "base/numbers.h"

static const track_spec RISING = {.seconds = 2};
static const track_spec TONE = {.seconds = 2, .hertz = 250, .phase = 1};

typedef enum trigger {
    PLAY,
    PLAY_FROM_NEXT_UPDATE,
    STOP_AND_PLAY,
    SEEK_TO_START,
    SEEK_WITHIN,
    RESTORE,
    PLAY_BY_HAND
} trigger;

static void assert_replays_are_heard(trigger way, int ticks, bool leads) {
    booth game = open_booth(FILM(2, record(RISING)),
                            &VSP_SOUND_OPTIONS(.leads = leads, .latency_ns = leads * (100 * MS)));
    vsp_player_set_hidden(game.player, true);
    vsp_engine_set_time_scale(game.engine, way != PLAY_BY_HAND);
    vsp_player_play(game.player, "b", NULL, NULL);
    double clip_time = way == SEEK_WITHIN || way == RESTORE ? 0.52 : 0.4;
    vsp_player_advance(game.player, vsp_seconds_to_ns(clip_time - 0.4));
    uint8_t saved[512];
    size_t size = vsp_player_save(game.player, saved, sizeof saved);
    for (int shot = 0; shot < 8; shot++) {
        if (way == STOP_AND_PLAY) {
            vsp_player_stop(game.player);
        }
        if (way == SEEK_TO_START || way == SEEK_WITHIN) {
            vsp_player_seek_time(game.player, vsp_seconds_to_ns(clip_time - 0.4));
        } else if (way == RESTORE) {
            assert_true(vsp_player_restore(game.player, saved, size, NULL));
        } else {
            vsp_player_play(game.player, "b", &VSP_PLAY(.from_next_update = way == PLAY_FROM_NEXT_UPDATE),
                            NULL);
        }
        double from = tape_seconds(&game.heard);
        for (int tick = 0; tick < ticks; tick++) {
            if (way == PLAY_BY_HAND) {
                vsp_player_advance(game.player, TICK_NS);
            }
            run(&game, 0.02);
        }
        assert_heard(&game.heard, &RISING, from + 0.005, from + 0.02, clip_time + 0.005);
    }
    assert_int_equal(sound_status(&game).jumps, 7);
    close_booth(&game);
}

static void every_replay_starts_from_its_first_sample(void **state) {
    (void)state;
    for (trigger way = PLAY; way <= PLAY_BY_HAND; way++) {
        assert_replays_are_heard(way, 2, false);
    }
    for (trigger way = PLAY; way <= SEEK_TO_START; way++) {
        assert_replays_are_heard(way, 1, false);
    }
    assert_replays_are_heard(PLAY, 1, true);
    assert_replays_are_heard(PLAY, 2, true);
}

static void seeks_that_keep_a_player_to_another_clock_are_not_heard(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(RISING)), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.1);
    uint64_t seed = 1;
    for (int tick = 5; tick < 90; tick++) {
        if (tick < 50) {
            vsp_player_seek_time(game.player, tick * TICK_NS + (random_below(&seed, 25) - 12) * MS);
        } else {
            vsp_player_seek(game.player, tick / 2);
        }
        run(&game, 0.02);
    }
    assert_heard(&game.heard, &RISING, 0, 1.8, 0);
    assert_int_equal(sound_status(&game).jumps, 0);
    close_booth(&game);
}

static void a_frame_that_is_held_by_seeks_falls_silent_and_does_not_buzz(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(RISING)), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    for (int tick = 0; tick < 40; tick++) {
        vsp_player_seek(game.player, 20);
        run(&game, 0.02);
    }
    assert_silent(&game.heard, 0.3, 0.8);
    close_booth(&game);
}

enum {
    ROLLBACK = 7,
    TICKS = 90
};

typedef void script(vsp_player *player, int tick);

static void play_and_fade(vsp_player *player, int tick) {
    vsp_player_set_speed(player, tick < 70 ? 1 : 1.5);
    vsp_player_set_paused(player, tick >= 28 && tick < 38);
    if (tick == 0 || tick == 10 || tick == 12) {
        vsp_player_play(player, "a", LOOP, NULL);
    } else if (tick == 20) {
        vsp_player_queue(player, "c", NULL, NULL);
    } else if (tick == 44) {
        vsp_player_play(player, "b", &VSP_PLAY(.loops = 2, .fade_ns = 200 * MS), NULL);
    }
}

/* Several of its turns fit in what is rolled back. */
static void loop_one_frame(vsp_player *player, int tick) {
    if (tick == 0) {
        vsp_player_play(player, "b", &VSP_PLAY(.loops = 30, .frame_count = 1), NULL);
    }
}

static booth play_script(script *commands, int rollback, bool is_by_hand) {
    booth game = open_booth(FILM(2, record(RISING)), NULL);
    vsp_player_set_hidden(game.player, true);
    vsp_engine_set_time_scale(game.engine, !is_by_hand);
    static uint8_t saved[TICKS][1024];
    size_t sizes[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        sizes[tick] = vsp_player_save(game.player, saved[tick], sizeof saved[0]);
        int first = VSP_MAX(tick - rollback, 0);
        assert_true(first == tick || vsp_player_restore(game.player, saved[first], sizes[first], NULL));
        for (int again = first; again <= tick; again++) {
            commands(game.player, again);
            vsp_player_status status = {.size = sizeof status};
            vsp_player_get_status(game.player, &status);
            if ((again < tick || is_by_hand) && status.state != VSP_STATE_PAUSED) {
                vsp_player_advance(game.player, TICK_NS);
            }
        }
        run(&game, 0.02);
        for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(game.player, &event);) {
        }
    }
    return game;
}

static void a_rollback_on_every_tick_changes_no_sample(void **state) {
    (void)state;
    for (int at = 0; at < 4; at++) {
        script *commands = at / 2 ? loop_one_frame : play_and_fade;
        booth plain = play_script(commands, 0, at % 2);
        booth rolled = play_script(commands, ROLLBACK, at % 2);
        assert_between(loudest(&plain.heard, 1, 1.1), 0.9 * AMPLITUDE, 2 * AMPLITUDE);
        assert_int_equal(sound_status(&rolled).jumps, sound_status(&plain).jumps);
        assert_memory_equal(rolled.heard.bytes.data, plain.heard.bytes.data, plain.heard.bytes.size);
        close_booth(&plain);
        close_booth(&rolled);
    }
}

static void a_rollback_does_not_break_a_sound_that_leads(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), &VSP_SOUND_OPTIONS(.leads = true, .latency_ns = 30 * MS));
    vsp_player_play(game.player, NULL, NULL, NULL);
    static uint8_t saved[TICKS][1024];
    size_t sizes[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        sizes[tick] = vsp_player_save(game.player, saved[tick], sizeof saved[0]);
        if (tick >= ROLLBACK) {
            assert_true(
                vsp_player_restore(game.player, saved[tick - ROLLBACK], sizes[tick - ROLLBACK], NULL));
            vsp_player_advance(game.player, ROLLBACK * TICK_NS);
        }
        run(&game, 0.02);
    }
    assert_heard(&game.heard, &TONE, 0.005, 1.8, 0.005);
    assert_int_equal(sound_status(&game).jumps, 0);
    close_booth(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_replay_starts_from_its_first_sample),
        cmocka_unit_test(seeks_that_keep_a_player_to_another_clock_are_not_heard),
        cmocka_unit_test(a_frame_that_is_held_by_seeks_falls_silent_and_does_not_buzz),
        cmocka_unit_test(a_rollback_on_every_tick_changes_no_sample),
        cmocka_unit_test(a_rollback_does_not_break_a_sound_that_leads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
