/* Pictures and sound on a simulated device, whose clock is not the game's. */
#include <math.h>

#include "audio/booth.h"

enum {
    RATE = 8000, /* So that an hour is quick. */
    BLOCK = 160
};

/* A tone that loops with the clip. */
static const track_spec TONE = {.codec = VSP_AUDIO_VORBIS, .rate = RATE, .seconds = 2, .hertz = 100.5};
#define FRAME (1.0 / 60)
#define LATENCY 0.1

/* Times are real seconds. The device takes a block whenever it has played one, and is heard LATENCY later. */
typedef struct world {
    booth game;
    double device_speed;
    double now, last_update;
    int64_t blocks;
    float block[BLOCK];
    uint64_t seed;
    double worst_error;  /* Of the player against the sound that is heard. */
    double worst_judder; /* Of its steps against the game's. */
} world;

static world open_world(bool leads, double device_speed) {
    vsp_sound_options options =
        VSP_SOUND_OPTIONS(.rate = RATE, .channels = 1, .leads = leads, .latency_ns = 100 * MS);
    world scene = {
        .game = open_booth(FILM(2, record(TONE)), &options), .device_speed = device_speed, .seed = 1};
    vsp_player_set_hidden(scene.game.player, true);
    vsp_player_play(scene.game.player, NULL, LOOP, NULL);
    vsp_engine_update(scene.game.engine, 0);
    return scene;
}

static void let_pass(world *scene, double seconds, bool is_taped) {
    scene->now += seconds;
    for (; (double)scene->blocks * BLOCK < scene->now * scene->device_speed * RATE; scene->blocks++) {
        vsp_sound_read(scene->game.sound, scene->block, BLOCK);
        if (is_taped) {
            append_to_tape(&scene->game.heard, scene->block, BLOCK);
        }
    }
}

/* Frames of the game's, at about 60 a second. The errors hold for a sound that has not bent or jumped. */
static void play_frames(world *scene, double seconds, bool is_taped) {
    scene->worst_error = scene->worst_judder = 0;
    for (double end = scene->now + seconds; scene->now < end;) {
        let_pass(scene, FRAME * (0.9 + random_below(&scene->seed, 200) / 1000.0), is_taped);
        double step = scene->now - scene->last_update;
        double before = played_seconds(&scene->game);
        vsp_engine_update(scene->game.engine, vsp_seconds_to_ns(step));
        scene->last_update = scene->now;
        double after = played_seconds(&scene->game);
        double heard = fmax(scene->now - LATENCY, 0) * scene->device_speed;
        scene->worst_error = fmax(scene->worst_error, fabs(after - heard));
        scene->worst_judder = fmax(scene->worst_judder, fabs(after - before - step));
    }
}

/* That the device's count of samples is the sound's own time, which the errors rely on. */
static void assert_unbroken(world *scene) {
    double clip_time = fmod((double)scene->blocks * BLOCK / RATE, 2);
    track_spec endless = TONE;
    endless.seconds = 4;
    play_frames(scene, 0.5, true);
    assert_heard(&scene->game.heard, &endless, 0, 0.4, clip_time);
    assert_int_equal(sound_status(&scene->game).underruns, 0);
    assert_int_equal(sound_status(&scene->game).jumps, 0);
}

static void pictures_stay_within_a_frame_of_a_fast_device_for_an_hour(void **state) {
    (void)state;
    world scene = open_world(true, 1.005);
    play_frames(&scene, 1, false);
    assert_between(scene.worst_error, 0, FRAME);
    play_frames(&scene, 3600, false);
    print_message("within %.1f ms, with steps within %.2f ms\n", 1e3 * scene.worst_error,
                  1e3 * scene.worst_judder);
    assert_between(scene.worst_error, 0, FRAME);
    assert_between(scene.worst_judder, 0, 0.001);
    assert_between(played_seconds(&scene.game) - scene.now, 17.8, 18);
    assert_unbroken(&scene);
    close_booth(&scene.game);
}

static void pictures_catch_up_after_a_hitch_whose_step_was_clamped(void **state) {
    (void)state;
    world scene = open_world(true, 0.995);
    play_frames(&scene, 1, false);
    let_pass(&scene, 0.4, false);
    scene.last_update = scene.now;
    play_frames(&scene, 1, false);
    assert_between(scene.worst_error, 0, FRAME);
    assert_unbroken(&scene);
    close_booth(&scene.game);
}

static void a_leading_sound_keeps_the_players_speed_and_events(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), &VSP_SOUND_OPTIONS(.leads = true, .latency_ns = 100 * MS));
    vsp_player_set_speed(game.player, 2);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.6);
    assert_between(played_seconds(&game), 2 * 0.47, 2 * 0.5);
    run(&game, 0.6);
    vsp_event event = {.size = sizeof event};
    assert_true(vsp_player_poll_event(game.player, &event) && event.type == VSP_EVENT_STARTED);
    assert_true(vsp_player_poll_event(game.player, &event) && event.type == VSP_EVENT_FINISHED);
    assert_heard(&game.heard, &TONE, 0.01, 0.99, 0.02, .speed = 2);
    assert_int_equal(sound_status(&game).jumps, 0);
    close_booth(&game);
}

static void a_player_goes_on_with_no_device_and_the_sound_joins_it(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), &VSP_SOUND_OPTIONS(.leads = true));
    vsp_player_play(game.player, NULL, NULL, NULL);
    for (int tick = 0; tick < 65; tick++) {
        vsp_engine_update(game.engine, TICK_NS);
    }
    assert_between(played_seconds(&game), 1, 1.3);
    run(&game, 0.02);
    double clip_time = played_seconds(&game);
    run(&game, 0.2);
    assert_heard(&game.heard, &TONE, 0.025, 0.22, clip_time + 0.005);
    close_booth(&game);
}

/* As LÖVE and web pages do: the game thread tops up a queue, and says how long that is. */
static void pictures_keep_to_a_queue_that_the_game_fills(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), &VSP_SOUND_OPTIONS(.rate = RATE, .leads = true));
    vsp_player_set_hidden(game.player, true);
    vsp_player_play(game.player, NULL, LOOP, NULL);
    for (int frame = 0; frame < 1800; frame++) {
        double heard = frame * FRAME * 1.005;
        vsp_engine_update(game.engine, vsp_seconds_to_ns(FRAME));
        assert_between(played_seconds(&game) - heard, -FRAME, FRAME);
        while (tape_seconds(&game.heard) - heard < 0.12) {
            vsp_sound_set_latency(game.sound, vsp_seconds_to_ns(tape_seconds(&game.heard) - heard));
            listen_for(&game, TICK_NS);
        }
    }
    assert_int_equal(sound_status(&game).underruns, 0);
    close_booth(&game);
}

/* The sound's own time at the tape's end, from how often the tone has risen through 0. */
static double count_seconds(const tape *heard) {
    int turns = 0;
    for (int64_t at = 1; at < llround(tape_seconds(heard) * RATE); at++) {
        turns += tape_at(heard, at - 1, 0) < 0 && tape_at(heard, at, 0) >= 0;
    }
    return turns / TONE.hertz;
}

static void a_following_sound_bends_to_the_game_with_no_break(void **state) {
    (void)state;
    const double speeds[] = {1.005, 0.995};
    for (int at = 0; at < COUNT_OF(speeds); at++) {
        world scene = open_world(false, speeds[at]);
        play_frames(&scene, 90, true);
        assert_between(played_seconds(&scene.game) - scene.now, -1e-5, 1e-5);
        /* Left alone it would be 0.45 s off. */
        assert_between(count_seconds(&scene.game.heard) - scene.now, -0.08, LATENCY + 0.08);
        assert_no_click(&scene.game.heard, TONE.hertz);
        assert_int_equal(sound_status(&scene.game).underruns, 0);
        assert_int_equal(sound_status(&scene.game).jumps, 0);
        close_booth(&scene.game);
    }
}

static void a_following_sound_waits_for_a_game_whose_time_stands_still(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), &VSP_SOUND_OPTIONS(.rate = RATE));
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.2);
    for (int tick = 0; tick < 50; tick++) {
        vsp_engine_update(game.engine, 0);
        listen_for(&game, TICK_NS);
    }
    run(&game, 1);
    assert_silent(&game.heard, 0.36, 1.2);
    assert_between(count_seconds(&game.heard), 1.16, 1.24);
    assert_int_equal(sound_status(&game).jumps, 0);
    close_booth(&game);
}

static void a_following_sound_jumps_to_a_player_that_has_left_it_behind(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(TONE)), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.2);
    vsp_engine_update(game.engine, 777 * MS);
    run(&game, 0.2);
    assert_heard(&game.heard, &TONE, 0.205, 0.4, 0.982);
    close_booth(&game);
}

/* The game says that `step_ms` have passed whenever 20 have, and at each hitch that 50 have. */
static void assert_keeps_up_unbroken(double step_ms, int hitch_ms) {
    static const track_spec rising = {.seconds = 8};
    booth game = open_booth(FILM(8, record(rising)), NULL);
    vsp_player_set_hidden(game.player, true);
    vsp_player_play(game.player, NULL, NULL, NULL);
    for (int tick = 1; tick <= 200; tick++) {
        bool is_hitch = hitch_ms > 0 && tick % 50 == 10;
        listen_for(&game, is_hitch * (hitch_ms - 20) * MS);
        vsp_engine_update(game.engine, is_hitch ? 50 * MS : vsp_seconds_to_ns(step_ms / 1000));
        listen_for(&game, TICK_NS);
    }
    double end = tape_seconds(&game.heard);
    for (int at = 0; at < 200 * end - 1; at++) {
        assert_between(loudest(&game.heard, at / 200.0, (at + 1) / 200.0), 0.8 * AMPLITUDE, 1.2 * AMPLITUDE);
    }
    /* The pitch tells the place in the clip, unless it has been bent. */
    int turns = 0;
    for (int64_t at = llround((end - 0.25) * 48000); at < llround(end * 48000); at++) {
        turns += (tape_at(&game.heard, at - 1, 0) < 0) != (tape_at(&game.heard, at, 0) < 0);
    }
    double hertz = 300 + 200 * (played_seconds(&game) - 0.125 * step_ms / 20);
    assert_between(2 * turns - hertz, -45, 45);
    assert_no_click(&game.heard, hertz);
    assert_int_equal(sound_status(&game).underruns, 0);
    assert_int_equal(sound_status(&game).jumps, 0);
    close_booth(&game);
}

static void a_following_sound_keeps_its_pitch_and_has_no_gap_when_steps_are_wrong(void **state) {
    (void)state;
    const double steps_ms[] = {19.2, 18.3, 10, 21, 25};
    for (int at = 0; at < COUNT_OF(steps_ms); at++) {
        assert_keeps_up_unbroken(steps_ms[at], 0);
    }
    assert_keeps_up_unbroken(20, 250);
    assert_keeps_up_unbroken(20, 450);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_stay_within_a_frame_of_a_fast_device_for_an_hour),
        cmocka_unit_test(pictures_catch_up_after_a_hitch_whose_step_was_clamped),
        cmocka_unit_test(a_leading_sound_keeps_the_players_speed_and_events),
        cmocka_unit_test(a_player_goes_on_with_no_device_and_the_sound_joins_it),
        cmocka_unit_test(pictures_keep_to_a_queue_that_the_game_fills),
        cmocka_unit_test(a_following_sound_bends_to_the_game_with_no_break),
        cmocka_unit_test(a_following_sound_waits_for_a_game_whose_time_stands_still),
        cmocka_unit_test(a_following_sound_jumps_to_a_player_that_has_left_it_behind),
        cmocka_unit_test(a_following_sound_keeps_its_pitch_and_has_no_gap_when_steps_are_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
