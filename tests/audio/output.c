/* What a read gives: the game's rate, channels and volume, and a count of what was missing. */
#include <math.h>

#include "audio/booth.h"

static booth play(track_spec spec, const vsp_sound_options *options, double seconds) {
    spec.seconds = 1;
    booth game = open_booth(FILM(1, record(spec)), options);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, seconds);
    return game;
}

static void any_rate_gives_the_same_signal_at_the_same_time(void **state) {
    (void)state;
    const int rates[][2] = {{48000, 44100}, {44100, 48000},  {48000, 8000},  {8000, 192000},
                            {22050, 32000}, {44100, 384000}, {48000, 768000}};
    for (int at = 0; at < COUNT_OF(rates); at++) {
        track_spec spec = {.codec = VSP_AUDIO_VORBIS, .rate = rates[at][0], .channels = 2, .seconds = 1};
        booth game = play(spec, &VSP_SOUND_OPTIONS(.rate = rates[at][1], .buffer_ns = 100 * MS), 0.4);
        assert_heard(&game.heard, &spec, 0.01, 0.4, 0.01);
        assert_heard(&game.heard, &spec, 0.01, 0.4, 0.01, .channel = 1, .signal_channel = 1);
        close_booth(&game);
    }
}

static void resampling_keeps_the_treble_and_lets_nothing_fold_back(void **state) {
    (void)state;
    booth game = play((track_spec){.hertz = 16000}, &VSP_SOUND_OPTIONS(.rate = 44100), 0.3);
    assert_between(level_of(&game.heard, 0, 16000, 0.1, 0.3), 0.95 * AMPLITUDE, 1.05 * AMPLITUDE);
    close_booth(&game);
    game = play((track_spec){.hertz = 13000}, &VSP_SOUND_OPTIONS(.rate = 22050), 0.3);
    assert_between(level_of(&game.heard, 0, 22050 - 13000, 0.1, 0.3), 0, AMPLITUDE * pow(10, -70 / 20.0));
    close_booth(&game);
}

static void assert_levels(const booth *game, int channel, const double shares[6]) {
    for (int source = 0; source < 6; source++) {
        assert_between(level_of(&game->heard, channel, 20 * (source + 1), 0.1, 0.3) / AMPLITUDE,
                       shares[source] - 0.1, shares[source] + 0.1);
    }
}

/* The tones are in the codec's order: left, centre, right, the two behind, and the subwoofer. */
static void surround_comes_whole_or_mixed_down(void **state) {
    (void)state;
    track_spec spec = {.codec = VSP_AUDIO_VORBIS, .channels = 6, .hertz = 20};
    booth game = play(spec, &VSP_SOUND_OPTIONS(.channels = 6), 0.3);
    assert_levels(&game, 2, (double[]){0, 1, 0, 0, 0, 0});
    close_booth(&game);
    game = play(spec, NULL, 0.3);
    assert_levels(&game, 0, (double[]){1, 0.707, 0, 0.707, 0, 0});
    assert_levels(&game, 1, (double[]){0, 0.707, 1, 0, 0.707, 0});
    close_booth(&game);
}

/* SDL's layouts are 2.1, quad, 4.1, 5.1, 6.1 and 7.1. The codecs' are 3.0, quad, 5.0 and then the same. */
static void each_speaker_is_where_sdl_has_it(void **state) {
    (void)state;
    /* For each of the game's channels, that of the codec. A subwoofer with nothing to play is '-'. */
    const char *const orders[] = {"02-", "0123", "02-34", "021534", "0216534", "02175634"};
    for (int at = 0; at < 2 * COUNT_OF(orders); at++) {
        const char *order = orders[at / 2];
        int channels = (int)strlen(order);
        booth game = play((track_spec){.codec = VSP_AUDIO_OPUS + at % 2, .channels = channels, .hertz = 20},
                          &VSP_SOUND_OPTIONS(.channels = channels, .buffer_ns = 50 * MS), 0.3);
        for (int channel = 0; channel < channels; channel++) {
            if (order[channel] == '-') {
                double centre = AMPLITUDE * sqrt(0.5);
                assert_between(level_of(&game.heard, channel, 40, 0.1, 0.3), 0, 0);
                assert_between(level_of(&game.heard, 0, 40, 0.1, 0.3), 0.9 * centre, 1.1 * centre);
                assert_between(level_of(&game.heard, 1, 40, 0.1, 0.3), 0.9 * centre, 1.1 * centre);
            } else {
                assert_between(level_of(&game.heard, channel, 20 * (order[channel] - '0' + 1), 0.1, 0.3), 0.3,
                               0.7);
            }
        }
        close_booth(&game);
    }
}

/* The figures are those of RFC 8486, section 4. */
static void ambisonics_are_mixed_down_and_never_taken_for_speakers(void **state) {
    (void)state;
    booth game =
        play((track_spec){.family = 2, .channels = 4, .hertz = 200}, &VSP_SOUND_OPTIONS(.channels = 4), 0.3);
    track_spec spec = {.seconds = 1, .hertz = 200};
    for (int at = 4800; at < 9600; at++) {
        double w = signal_at(&spec, at / 48000.0, 0);
        double y = signal_at(&spec, at / 48000.0, 1);
        assert_between(tape_at(&game.heard, at, 0) - (w + y) / 2, -0.03, 0.03);
        assert_between(tape_at(&game.heard, at, 1) - (w - y) / 2, -0.03, 0.03);
        assert_true(tape_at(&game.heard, at, 2) == 0 && tape_at(&game.heard, at, 3) == 0);
    }
    close_booth(&game);
    game = play((track_spec){.family = 2, .channels = 6, .hertz = 20}, NULL, 0.3);
    assert_levels(&game, 0, (double[]){0.25, 0.25, 0, 0, 0.5, 0});
    assert_levels(&game, 1, (double[]){0.25, 0.25, 0, 0, 0, 0.5});
    close_booth(&game);
    game =
        play((track_spec){.family = 3, .channels = 4, .hertz = 20}, &VSP_SOUND_OPTIONS(.channels = 1), 0.3);
    assert_levels(&game, 0, (double[]){0, 0, 0, 0.5, 0, 0});
    close_booth(&game);
}

static void discrete_channels_come_as_they_are_or_not_at_all(void **state) {
    (void)state;
    track_spec spec = {.family = 255, .channels = 3, .hertz = 20};
    booth game = play(spec, &VSP_SOUND_OPTIONS(.channels = 3), 0.3);
    assert_levels(&game, 0, (double[]){1, 0, 0, 0, 0, 0});
    assert_levels(&game, 2, (double[]){0, 0, 1, 0, 0, 0});
    close_booth(&game);
    game = play(spec, NULL, 0.3);
    assert_silent(&game.heard, 0, 0.3);
    assert_int_equal(count_errors(&game, VSP_ERROR_UNSUPPORTED), 1);
    close_booth(&game);
    game = open_booth(FILM(1, record(spec), RECORD(.seconds = 0.1)), NULL);
    assert_int_equal(sound_status(&game).track, 1);
    close_booth(&game);
}

static void stereo_goes_to_mono_or_to_the_front_pair(void **state) {
    (void)state;
    track_spec spec = {.channels = 2, .hertz = 20};
    booth game = play(spec, &VSP_SOUND_OPTIONS(.channels = 1), 0.3);
    assert_levels(&game, 0, (double[]){0.5, 0.5, 0, 0, 0, 0});
    close_booth(&game);
    game = play(spec, &VSP_SOUND_OPTIONS(.channels = 4), 0.3);
    assert_levels(&game, 1, (double[]){0, 1, 0, 0, 0, 0});
    assert_levels(&game, 2, (double[]){0, 0, 0, 0, 0, 0});
    close_booth(&game);
}

static void the_volume_holds_from_the_start_and_changes_with_no_click(void **state) {
    (void)state;
    track_spec spec = {.seconds = 1, .hertz = 250, .phase = 1};
    booth game = play(spec, NULL, 0);
    const float volumes[] = {0.25F, 1, NAN};
    for (int at = 0; at < COUNT_OF(volumes); at++) {
        vsp_sound_set_volume(game.sound, volumes[at]);
        run(&game, 0.2);
    }
    assert_between(loudest(&game.heard, 0, 0.2), 0, 0.5 * AMPLITUDE);
    assert_heard(&game.heard, &spec, 0.005, 0.2, 0.005, .gain = 0.25);
    assert_heard(&game.heard, &spec, 0.205, 0.4, 0.205);
    assert_silent(&game.heard, 0.406, 0.6);
    assert_no_click(&game.heard, 250);
    close_booth(&game);
}

static void mixing_adds_to_what_is_there(void **state) {
    (void)state;
    track_spec spec = {.seconds = 1, .hertz = 250, .phase = 1};
    booth game = play(spec, &VSP_SOUND_OPTIONS(.channels = 1), 0.2);
    float sample = 10;
    vsp_sound_mix(game.sound, &sample, 1);
    assert_between(sample - 10 - signal_at(&spec, 0.2, 0), -0.03, 0.03);
    close_booth(&game);
}

static void a_hitch_is_unheard_until_the_buffer_runs_out(void **state) {
    (void)state;
    track_spec spec = {.seconds = 1, .hertz = 250};
    booth game = play(spec, NULL, 0.02);
    assert_between(sound_status(&game).ready_samples, 0.479 * 48000, 0.48 * 48000);
    listen_for(&game, 460 * MS);
    assert_int_equal(sound_status(&game).underruns, 0);
    listen_for(&game, 15 * MS);
    listen_for(&game, 15 * MS);
    listen_for(&game, 10 * MS);
    assert_int_equal(sound_status(&game).underruns, 2);
    assert_heard(&game.heard, &spec, 0, 0.499, 0);
    assert_silent(&game.heard, 0.506, 0.52);
    assert_no_click(&game.heard, 250);
    close_booth(&game);
}

static void wrong_options_are_named(void **state) {
    (void)state;
    booth game = play((track_spec){0}, NULL, 0);
    vsp_error error;
    assert_null(vsp_sound_create(game.player, &VSP_SOUND_OPTIONS(.rate = 48), &error));
    assert_contains(error.message, "rate is 48");
    assert_null(vsp_sound_create(game.player, &VSP_SOUND_OPTIONS(.channels = 9), &error));
    assert_contains(error.message, "channels is 9");
    assert_null(vsp_sound_create(game.player, &VSP_SOUND_OPTIONS(.buffer_ns = 500), &error));
    assert_contains(error.message, "in nanoseconds");
    assert_null(vsp_sound_create(NULL, NULL, &error));
    assert_contains(error.message, "the player is NULL");
    assert_false(vsp_sound_set_track(NULL, 0, &error));
    float sample = 1;
    vsp_sound_read(NULL, &sample, 1);
    vsp_sound_read(game.sound, &sample, -1);
    vsp_sound_release(vsp_sound_retain(NULL));
    assert_true(sample == 1);
    close_booth(&game);
}

/* What is ready shows how much an update has decoded. */
static void a_crowd_of_sounds_fills_its_buffers_over_several_updates(void **state) {
    (void)state;
    track_spec spec = {.seconds = 2};
    booth game = open_booth(FILM(2, record(spec)), NULL);
    vsp_player_play(game.player, NULL, NULL, NULL);
    vsp_sound *others[15];
    for (int at = 0; at < COUNT_OF(others); at++) {
        others[at] = vsp_sound_create(vsp_player_spawn(game.clip, NULL, NULL, NULL), NULL, NULL);
    }
    for (int tick = 0; tick < 20; tick++) {
        int32_t before = sound_status(&game).ready_samples;
        vsp_engine_update(game.engine, TICK_NS);
        assert_between(sound_status(&game).ready_samples - before, 0.02 * 48000, 0.06 * 48000);
        listen_for(&game, tick == 0 ? 2 * TICK_NS : TICK_NS);
    }
    assert_between(sound_status(&game).ready_samples, 0.479 * 48000, 0.48 * 48000);
    assert_heard(&game.heard, &spec, 0, 0.42, 0);
    assert_int_equal(sound_status(&game).underruns, 0);
    for (int at = 0; at < COUNT_OF(others); at++) {
        vsp_sound_release(others[at]);
    }
    close_booth(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_rate_gives_the_same_signal_at_the_same_time),
        cmocka_unit_test(resampling_keeps_the_treble_and_lets_nothing_fold_back),
        cmocka_unit_test(surround_comes_whole_or_mixed_down),
        cmocka_unit_test(each_speaker_is_where_sdl_has_it),
        cmocka_unit_test(ambisonics_are_mixed_down_and_never_taken_for_speakers),
        cmocka_unit_test(discrete_channels_come_as_they_are_or_not_at_all),
        cmocka_unit_test(stereo_goes_to_mono_or_to_the_front_pair),
        cmocka_unit_test(the_volume_holds_from_the_start_and_changes_with_no_click),
        cmocka_unit_test(mixing_adds_to_what_is_there),
        cmocka_unit_test(a_hitch_is_unheard_until_the_buffer_runs_out),
        cmocka_unit_test(wrong_options_are_named),
        cmocka_unit_test(a_crowd_of_sounds_fills_its_buffers_over_several_updates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
