/* Sound follows whatever the game does to its player. After a join, 5 ms may differ from the signal. */
#include <math.h>

#include "audio/booth.h"

static const track_spec RISING = {.seconds = 2};
/* It is at its peak at each frame's start, where a cut would click most. */
static const track_spec TONE = {.seconds = 2, .hertz = 250, .phase = TWO_PI / 4};
#define HIGHEST_HERTZ 700

static booth start(track_spec spec, const char *segment, const vsp_play_options *options) {
    booth game = open_booth(FILM(2, record(spec)), NULL);
    assert_true(vsp_player_play(game.player, segment, options, NULL));
    return game;
}

static void finish(booth *game, double hertz, int64_t jumps) {
    assert_no_click(&game->heard, hertz);
    assert_int_equal(sound_status(game).jumps, jumps);
    assert_int_equal(sound_status(game).underruns, 0);
    close_booth(game);
}

static void a_clip_is_heard_from_its_first_sample_to_its_last(void **state) {
    (void)state;
    booth game = open_booth(FILM(1, record(RISING)), NULL);
    run(&game, 0.2);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 2);
    assert_silent(&game.heard, 0, 0.2);
    assert_heard(&game.heard, &RISING, 0.2, 1.2, 0);
    assert_heard(&game.heard, &RISING, 0.2, 1.2, 0, .channel = 1);
    assert_silent(&game.heard, 1.206, 2.2);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_pause_is_heard_at_once_and_loses_nothing(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    run(&game, 0.34);
    vsp_player_set_paused(game.player, true);
    run(&game, 1);
    assert_int_equal(sound_status(&game).ready_samples, 0);
    vsp_player_set_paused(game.player, false);
    run(&game, 0.2);
    vsp_engine_set_time_scale(game.engine, 0);
    run(&game, 0.2);
    assert_silent(&game.heard, 0.346, 1.34);
    assert_heard(&game.heard, &RISING, 1.345, 1.54, 0.345);
    assert_silent(&game.heard, 1.546, 1.74);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_seek_and_a_stop_are_heard_at_once(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    run(&game, 0.2);
    vsp_player_seek(game.player, 33);
    run(&game, 0.2);
    vsp_player_seek_time(game.player, 123 * MS);
    run(&game, 0.2);
    vsp_player_stop(game.player);
    run(&game, 0.2);
    assert_heard(&game.heard, &RISING, 0.205, 0.4, 1.325);
    assert_heard(&game.heard, &RISING, 0.405, 0.6, 0.128);
    assert_silent(&game.heard, 0.606, 0.8);
    finish(&game, HIGHEST_HERTZ, 3);
}

static void stepping_is_silent_and_play_goes_on_from_there(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    run(&game, 0.2);
    for (int steps = 0; steps < 3; steps++) {
        vsp_player_step(game.player, 1);
        run(&game, 0.1);
    }
    vsp_player_set_paused(game.player, false);
    run(&game, 0.2);
    assert_silent(&game.heard, 0.206, 0.5);
    assert_heard(&game.heard, &RISING, 0.505, 0.7, 0.325);
    finish(&game, HIGHEST_HERTZ, 3);
}

static void a_seamless_loop_stays_seamless_at_any_rate(void **state) {
    (void)state;
    const int rates[] = {48000, 44100, 96000};
    for (int at = 0; at < 2 * COUNT_OF(rates); at++) {
        track_spec spec = {
            .codec = at % 2 ? VSP_AUDIO_VORBIS : VSP_AUDIO_OPUS, .seconds = 2, .hertz = 250, .phase = 1};
        booth game = open_booth(FILM(2, record(spec)), &VSP_SOUND_OPTIONS(.rate = rates[at / 2]));
        vsp_player_play(game.player, "b", LOOP, NULL);
        run(&game, 1.3);
        for (int loop = 1; loop <= 3; loop++) {
            assert_heard(&game.heard, &spec, 0.4 * loop - 0.003, 0.4 * loop + 0.003, 0.397);
        }
        finish(&game, 250, 0);
    }
}

static void a_whole_clip_loops_with_no_gap(void **state) {
    (void)state;
    track_spec spec = {.seconds = 0.4, .hertz = 250};
    booth game = open_booth(FILM(0.4, record(spec)), NULL);
    vsp_player_play(game.player, NULL, &VSP_PLAY(.loops = 3), NULL);
    run(&game, 1.4);
    spec.seconds = 1.2;
    assert_heard(&game.heard, &spec, 0.39, 0.41, 0.39);
    assert_heard(&game.heard, &spec, 0, 1.2, 0);
    assert_silent(&game.heard, 1.206, 1.4);
    finish(&game, 250, 0);
}

static void a_loop_whose_ends_do_not_meet_has_no_click(void **state) {
    (void)state;
    track_spec spec = TONE;
    spec.hertz = 251.25; /* 100.5 turns in the segment, so it ends at its trough. */
    booth game = start(spec, "a", LOOP);
    run(&game, 1.2);
    assert_heard(&game.heard, &spec, 0.805, 1.2, 0.005);
    finish(&game, spec.hertz, 0);
}

static void a_loop_of_one_frame_plays_on(void **state) {
    (void)state;
    booth game = start(TONE, NULL, &VSP_PLAY(.loops = VSP_FOREVER, .frame_offset = 7, .frame_count = 1));
    run(&game, 1);
    assert_heard(&game.heard, &TONE, 0.005, 1, 0.005);
    finish(&game, TONE.hertz, 0);
}

static void the_queue_is_heard_though_it_changes_what_was_decoded(void **state) {
    (void)state;
    booth game = start(RISING, "a", LOOP);
    run(&game, 0.3);
    vsp_player_queue(game.player, "b", NULL, NULL);
    vsp_player_queue(game.player, "a", NULL, NULL);
    run(&game, 0.3);
    vsp_player_clear_queue(game.player);
    vsp_player_queue(game.player, "c", NULL, NULL);
    run(&game, 0.8);
    assert_heard(&game.heard, &RISING, 0.295, 0.305, 0.295);
    assert_heard(&game.heard, &RISING, 0.385, 0.405, 0.385);
    assert_heard(&game.heard, &RISING, 0, 0.8, 0);
    assert_heard(&game.heard, &RISING, 0.805, 1.2, 1.205);
    assert_silent(&game.heard, 1.206, 1.4);
    finish(&game, HIGHEST_HERTZ, 0);
}

/* The energy of the difference from a linear cross-fade, against the signal's. */
static double fade_error(const tape *heard, double from, double length, double old_time, double new_time) {
    double error = 0;
    for (int at = 240; at < length * 48000; at++) {
        double time = at / 48000.0;
        double wanted = signal_at(&RISING, old_time + time, 0) * (1 - time / length) +
                        signal_at(&RISING, new_time + time, 0) * time / length;
        error += pow(tape_at(heard, lround(from * 48000) + at, 0) - wanted, 2);
    }
    return error / (length * 48000 * AMPLITUDE * AMPLITUDE / 2);
}

static void a_cross_fade_is_heard_as_it_is_seen(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    run(&game, 0.2);
    vsp_player_play(game.player, "c", &VSP_PLAY(.fade_ns = 300 * MS), NULL);
    vsp_player_queue(game.player, "b", &VSP_PLAY(.fade_ns = 200 * MS), NULL);
    run(&game, 0.8);
    assert_between(fade_error(&game.heard, 0.2, 0.3, 0.2, 1.2), 0, 1e-3);
    assert_heard(&game.heard, &RISING, 0.5, 0.6, 1.5);
    /* A queued entry fades in over a still, which is silent. */
    assert_between(fade_error(&game.heard, 0.6, 0.2, -1, 0.4), 0, 1e-3);
    assert_heard(&game.heard, &RISING, 0.8, 1, 0.6);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void speed_changes_the_pitch(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    vsp_player_set_speed(game.player, 0.5);
    run(&game, 0.4);
    vsp_engine_set_time_scale(game.engine, 3);
    run(&game, 0.4);
    assert_heard(&game.heard, &RISING, 0, 0.4, 0, .speed = 0.5);
    assert_heard(&game.heard, &RISING, 0.4, 0.8, 0.2, .speed = 1.5);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void the_pitch_changes_and_the_tempo_stays(void **state) {
    (void)state;
    const float pitches[] = {0.25F, 0.5F, 2, 4};
    for (int at = 0; at < COUNT_OF(pitches); at++) {
        booth game = start(RISING, NULL, NULL);
        vsp_sound_set_pitch(game.sound, pitches[at]);
        run(&game, 1.2);
        int turns = 0;
        for (int place = 8 * game.heard.rate / 10; place < 12 * game.heard.rate / 10; place++) {
            turns += tape_at(&game.heard, place - 1, 0) < 0 && tape_at(&game.heard, place, 0) >= 0;
        }
        /* The tone has risen to 500 Hz by the middle of that. */
        assert_between(turns / 0.4 / pitches[at], 480, 520);
        finish(&game, HIGHEST_HERTZ * pitches[at], 0);
    }
}

static void reverse_and_extreme_speeds_are_silent(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    const double speeds[] = {5, -1, 0.2, 1};
    for (int at = 0; at < COUNT_OF(speeds); at++) {
        vsp_player_set_speed(game.player, speeds[at]);
        run(&game, 0.2);
    }
    assert_silent(&game.heard, 0, 0.6);
    assert_heard(&game.heard, &RISING, 0.605, 0.8, 0.845);
    close_booth(&game);
}

static void ping_pong_is_heard_on_its_way_out(void **state) {
    (void)state;
    booth game = start(RISING, "a", &VSP_PLAY(.loops = VSP_FOREVER, .ping_pong = true));
    run(&game, 1.12);
    assert_heard(&game.heard, &RISING, 0, 0.4, 0);
    assert_silent(&game.heard, 0.406, 0.76);
    assert_heard(&game.heard, &RISING, 0.765, 1.12, 0.045);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void the_language_changes_in_play_and_holds_for_other_clips(void **state) {
    (void)state;
    track_spec english = {.seconds = 2, .hertz = 300, .language = "eng", .is_default = true};
    track_spec german = {.seconds = 2, .hertz = 420, .language = "deu"};
    track_spec japanese = {.seconds = 2, .language = "jpn", .codec = VSP_AUDIO_VORBIS, .rate = 44100};
    track_spec next_japanese = {
        .seconds = 1, .hertz = 500, .language = "ja", .codec = VSP_AUDIO_VORBIS, .rate = 32000};
    booth game = open_booth(FILM(1, record(english), record(german), record(japanese)),
                            &VSP_SOUND_OPTIONS(.language = "de"));
    vsp_clip *next = open_film(game.engine, FILM(1, record(next_japanese), record(english)));
    vsp_player_play(game.player, NULL, NULL, NULL);
    vsp_player_queue(game.player, NULL, &VSP_PLAY(.clip = next), NULL);
    run(&game, 0.7);
    assert_int_equal(sound_status(&game).track, 1);
    vsp_error error;
    assert_false(vsp_sound_set_track(game.sound, 3, &error));
    assert_contains(error.message, "no audio track 3");
    assert_true(vsp_sound_set_track(game.sound, 2, NULL));
    run(&game, 0.6);
    assert_int_equal(sound_status(&game).track, 0);
    assert_heard(&game.heard, &german, 0, 0.7, 0);
    assert_heard(&game.heard, &japanese, 0.705, 0.999, 0.705);
    assert_heard(&game.heard, &next_japanese, 1.006, 1.3, 0.006);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_rollback_that_ends_where_it_began_is_not_heard(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    uint8_t saved[512];
    size_t size = vsp_player_save(game.player, saved, sizeof saved);
    for (int64_t tick = 1; tick <= 20; tick++) {
        run(&game, 0.02);
        assert_true(vsp_player_restore(game.player, saved, size, NULL));
        vsp_player_advance(game.player, tick * TICK_NS);
    }
    assert_true(vsp_player_restore(game.player, saved, size, NULL));
    run(&game, 0.2);
    assert_heard(&game.heard, &RISING, 0, 0.4, 0);
    assert_heard(&game.heard, &RISING, 0.405, 0.6, 0.005);
    finish(&game, HIGHEST_HERTZ, 1);
}

static void a_player_that_is_moved_by_hand_is_heard(void **state) {
    (void)state;
    booth game = start(RISING, NULL, NULL);
    vsp_player_set_paused(game.player, true);
    run(&game, 0.02);
    for (int tick = 0; tick < 20; tick++) {
        vsp_player_advance(game.player, 2 * TICK_NS);
        run(&game, 0.04);
    }
    run(&game, 0.4);
    assert_heard(&game.heard, &RISING, 0.02, 0.82, 0);
    assert_silent(&game.heard, 0.92, 1.22);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_hot_reload_goes_on_in_the_new_sound(void **state) {
    (void)state;
    booth game = start(TONE, NULL, NULL);
    run(&game, 0.2);
    assert_true(vsp_clip_replace(game.clip, open_film(game.engine, FILM(2, record(RISING))), NULL));
    run(&game, 0.2);
    assert_heard(&game.heard, &RISING, 0.205, 0.4, 0.205);
    finish(&game, HIGHEST_HERTZ, 1);
}

static void a_layer_has_its_own_sound_on_its_groups_time(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(RISING)), NULL);
    vsp_player *body = vsp_player_create(open_film(game.engine, FILM(2, record(TONE))), NULL, NULL);
    assert_true(vsp_player_join(game.player, body, NULL));
    vsp_player_play(body, "b", NULL, NULL);
    vsp_player_set_hidden(game.player, true);
    run(&game, 0.4);
    assert_heard(&game.heard, &RISING, 0.005, 0.4, 0.405);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_spawned_player_is_heard_to_its_end(void **state) {
    (void)state;
    booth game = open_booth(FILM(2, record(RISING)), NULL);
    vsp_sound_release(game.sound);
    game.sound = vsp_sound_create(vsp_player_spawn(game.clip, "a", NULL, NULL), NULL, NULL);
    for (int tick = 0; tick < 3; tick++) { /* The device starts late, and so outlasts the player. */
        vsp_engine_update(game.engine, TICK_NS);
    }
    run(&game, 0.38);
    assert_false(sound_status(&game).has_player);
    run(&game, 1);
    assert_heard(&game.heard, &RISING, 0, 0.4, 0);
    assert_silent(&game.heard, 0.406, 1.38);
    finish(&game, HIGHEST_HERTZ, 0);
}

static void a_damaged_packet_is_counted_and_does_not_click(void **state) {
    (void)state;
    recording *sound = record(TONE);
    memset(sound->packets[20].bytes.data, 0xFF, 2);
    booth game = open_booth(FILM(2, sound), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 1);
    assert_int_equal(sound_status(&game).damaged_packets, 1);
    assert_silent(&game.heard, 0.4, 0.41);
    assert_heard(&game.heard, &TONE, 0.6, 1, 0.6);
    finish(&game, TONE.hertz, 0);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 512, "%s", message);
}

static void an_unknown_codec_is_a_warning_and_the_video_plays(void **state) {
    (void)state;
    char warning[512] = "";
    vsp_engine *engine = vsp_engine_create(
        &VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .log = keep_warning, .user = warning), NULL);
    booth game = open_booth_on(open_film(engine, FILM(1, RECORD(.seconds = 1, .codec_id = "A_AAC"))), NULL);
    assert_contains(warning, "AAC");
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.4);
    assert_true(vsp_player_wait(game.player, VSP_FOREVER, NULL));
    assert_int_equal(vsp_player_get_view(game.player)->frame->index, 10);
    assert_int_equal(sound_status(&game).track, -1);
    assert_silent(&game.heard, 0, 0.4);
    finish(&game, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_is_heard_from_its_first_sample_to_its_last),
        cmocka_unit_test(a_pause_is_heard_at_once_and_loses_nothing),
        cmocka_unit_test(a_seek_and_a_stop_are_heard_at_once),
        cmocka_unit_test(stepping_is_silent_and_play_goes_on_from_there),
        cmocka_unit_test(a_seamless_loop_stays_seamless_at_any_rate),
        cmocka_unit_test(a_whole_clip_loops_with_no_gap),
        cmocka_unit_test(a_loop_whose_ends_do_not_meet_has_no_click),
        cmocka_unit_test(a_loop_of_one_frame_plays_on),
        cmocka_unit_test(the_queue_is_heard_though_it_changes_what_was_decoded),
        cmocka_unit_test(a_cross_fade_is_heard_as_it_is_seen),
        cmocka_unit_test(speed_changes_the_pitch),
        cmocka_unit_test(the_pitch_changes_and_the_tempo_stays),
        cmocka_unit_test(reverse_and_extreme_speeds_are_silent),
        cmocka_unit_test(ping_pong_is_heard_on_its_way_out),
        cmocka_unit_test(the_language_changes_in_play_and_holds_for_other_clips),
        cmocka_unit_test(a_rollback_that_ends_where_it_began_is_not_heard),
        cmocka_unit_test(a_player_that_is_moved_by_hand_is_heard),
        cmocka_unit_test(a_hot_reload_goes_on_in_the_new_sound),
        cmocka_unit_test(a_layer_has_its_own_sound_on_its_groups_time),
        cmocka_unit_test(a_spawned_player_is_heard_to_its_end),
        cmocka_unit_test(a_damaged_packet_is_counted_and_does_not_click),
        cmocka_unit_test(an_unknown_codec_is_a_warning_and_the_video_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
