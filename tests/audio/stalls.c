/* Sound when decoding or reading does not keep up. The engine's jobs are run by the tests, or not at all. */
#include "audio/booth.h"
#include "support/reader.h"

static const track_spec SIGNAL = {.seconds = 6, .hertz = 203.3};

static void ignore_job(void *user, vsp_engine *engine) {
    (void)user;
    (void)engine;
}

static vsp_engine *open_idle_engine(void) {
    return vsp_engine_create(&VSP_ENGINE_OPTIONS(.request_job = ignore_job), NULL);
}

static void run_with_jobs(booth *game, double seconds) {
    for (int tick = 0; tick < (int)(seconds * 50 + 0.5); tick++) {
        run(game, 0.02);
        vsp_engine_decode(game->engine, VSP_FOREVER);
    }
}

static void sound_goes_on_while_no_picture_is_decoded(void **state) {
    (void)state;
    booth game = open_booth_on(open_film(open_idle_engine(), FILM(2, record(SIGNAL))),
                               &VSP_SOUND_OPTIONS(.leads = true));
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 1.8);
    assert_null(vsp_player_get_view(game.player)->frame);
    assert_heard(&game.heard, &SIGNAL, 0, 1.8, 0);
    assert_between(played_seconds(&game), 1.75, 1.8);
    assert_int_equal(sound_status(&game).underruns, 0);
    close_booth(&game);
}

typedef struct stream {
    test_bytes file;
    test_reader reader;
    booth game;
} stream;

/* In chunks of well under a second. It starts paused, until its sound is read. */
static void open_stream(stream *source, vsp_engine *engine, bool leads) {
    source->file = FILM(6, record(SIGNAL));
    source->reader = (test_reader){.data = source->file.data, .size = source->file.size, .most_bytes = 1000};
    vsp_clip *clip = test_stream(engine, &source->reader, &VSP_CLIP_OPTIONS(.read_ahead_bytes = 16384), NULL);
    assert_non_null(clip);
    source->game = open_booth_on(clip, &VSP_SOUND_OPTIONS(.leads = leads));
    vsp_player_play(source->game.player, NULL, LOOP, NULL);
    vsp_player_set_paused(source->game.player, true);
    run_with_jobs(&source->game, 0.1);
    source->game.heard.bytes.size = 0;
    vsp_player_set_paused(source->game.player, false);
}

static void close_stream(stream *source) {
    assert_no_click(&source->game.heard, SIGNAL.hertz);
    close_booth(&source->game);
    assert_int_equal(vsp_atomic_load(&source->reader.closes), 1);
    test_bytes_free(&source->file);
}

static void a_streamed_clip_sounds_whole_with_jobs_or_without(void **state) {
    (void)state;
    for (int has_jobs = 0; has_jobs < 2; has_jobs++) {
        stream source;
        open_stream(&source, has_jobs ? open_idle_engine() : open_engine(), false);
        (has_jobs ? run_with_jobs : run)(&source.game, 6.4);
        assert_heard(&source.game.heard, &SIGNAL, 0, 6, 0);
        assert_heard(&source.game.heard, &SIGNAL, 6.005, 6.4, 0.005);
        assert_int_equal(sound_status(&source.game).underruns, 0);
        close_stream(&source);
    }
}

static void after_a_stall_a_following_sound_joins_its_player(void **state) {
    (void)state;
    stream source;
    booth *game = &source.game;
    open_stream(&source, open_idle_engine(), false);
    run_with_jobs(game, 0.4);
    int64_t reads = vsp_atomic_load(&source.reader.reads);
    run(game, 3.6);
    assert_int_equal(vsp_atomic_load(&source.reader.reads), reads); /* None on the game thread. */
    assert_true(sound_status(game).underruns > 0);
    run_with_jobs(game, 1);
    assert_between(played_seconds(game), 5, 5);
    assert_heard(&game->heard, &SIGNAL, 0, 0.85, 0);
    assert_silent(&game->heard, 3.5, 4);
    assert_between(level_of(&game->heard, 0, SIGNAL.hertz, 4.3, 4.4), 0.9 * AMPLITUDE, 1.1 * AMPLITUDE);
    close_stream(&source);
}

static void in_a_stall_a_leading_sound_holds_its_player_and_loses_nothing(void **state) {
    (void)state;
    stream source;
    booth *game = &source.game;
    open_stream(&source, open_idle_engine(), true);
    run_with_jobs(game, 0.4);
    run(game, 3.6);
    double held = played_seconds(game);
    assert_between(held, 0.85, 3.5);
    run_with_jobs(game, 1);
    assert_between(played_seconds(game) - held, 0.9, 1);
    assert_between(loudest(&game->heard, 4.1, 4.2), 0.9 * AMPLITUDE, 1.1 * AMPLITUDE);
    assert_int_equal(sound_status(game).jumps, 0);
    close_stream(&source);
}

static void failed_reads_are_silence_and_hold_nothing_up(void **state) {
    (void)state;
    stream source;
    booth *game = &source.game;
    open_stream(&source, open_idle_engine(), true);
    run_with_jobs(game, 0.4);
    vsp_atomic_store(&source.reader.is_failing, true);
    run_with_jobs(game, 3.6);
    vsp_error error;
    tape unused = {.rate = 48000, .channels = 1};
    assert_false(
        vsp_audio_decode(game->clip, 0, 5500 * MS, 6000 * MS, append_to_tape, &unused, NULL, &error));
    assert_contains(error.message, "could not be read");
    vsp_atomic_store(&source.reader.is_failing, false);
    run_with_jobs(game, 1.8);
    assert_silent(&game->heard, 3.5, 4);
    assert_between(played_seconds(game), 5.5, 5.8);
    assert_between(level_of(&game->heard, 0, SIGNAL.hertz, 5.6, 5.8), 0.9 * AMPLITUDE, 1.1 * AMPLITUDE);
    close_stream(&source);
}

static void a_hidden_players_failed_reads_give_one_error_for_each_outage(void **state) {
    (void)state;
    for (int has_jobs = 0; has_jobs < 2; has_jobs++) {
        stream source;
        booth *game = &source.game;
        open_stream(&source, has_jobs ? open_idle_engine() : open_engine(), false);
        vsp_player_set_hidden(game->player, true);
        for (int outage = 0; outage < 2; outage++) {
            vsp_atomic_store(&source.reader.is_failing, true);
            (has_jobs ? run_with_jobs : run)(game, 3);
            assert_int_equal(count_errors(game, VSP_ERROR_SYSTEM), 1);
            assert_int_equal(sound_status(game).error, VSP_ERROR_SYSTEM);
            vsp_atomic_store(&source.reader.is_failing, false);
            (has_jobs ? run_with_jobs : run)(game, 1);
            assert_int_equal(sound_status(game).error, VSP_OK);
            assert_between(loudest(&game->heard, 4 * outage + 3.9, 4 * outage + 4), 0.9 * AMPLITUDE,
                           1.1 * AMPLITUDE);
        }
        close_stream(&source);
    }
}

static void a_hidden_players_damaged_track_gives_an_error(void **state) {
    (void)state;
    recording *broken = RECORD(.codec = VSP_AUDIO_VORBIS, .seconds = 0.2);
    broken->setup.size -= 1000;
    booth game = open_booth(FILM(1, broken), NULL);
    vsp_player_set_hidden(game.player, true);
    vsp_player_play(game.player, NULL, NULL, NULL);
    run(&game, 0.4);
    assert_int_equal(count_errors(&game, VSP_ERROR_DAMAGED), 1);
    close_booth(&game);
}

static int64_t total_bytes(const booth *game) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(game->engine, &stats);
    return stats.total_bytes;
}

static void a_streamed_sound_waits_for_room_in_the_budget_and_gives_it_back(void **state) {
    (void)state;
    stream source;
    booth *game = &source.game;
    open_stream(&source, open_engine(), false);
    vsp_player_set_hidden(game->player, true);
    vsp_player_stop(game->player);
    vsp_engine_set_memory_budget(game->engine, 1);
    run(game, 0.2);
    int64_t idle_bytes = total_bytes(game);
    vsp_player_play(game->player, NULL, NULL, NULL);
    run(game, 0.8);
    assert_int_equal(count_errors(game, VSP_ERROR_LIMIT), 1);
    vsp_engine_set_memory_budget(game->engine, 0);
    run(game, 0.4);
    assert_heard(&game->heard, &SIGNAL, 1.2, 1.4, 1);
    assert_true(total_bytes(game) > idle_bytes);
    vsp_player_stop(game->player);
    run(game, 0.1);
    assert_int_equal(total_bytes(game), idle_bytes);
    close_stream(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_goes_on_while_no_picture_is_decoded),
        cmocka_unit_test(a_streamed_clip_sounds_whole_with_jobs_or_without),
        cmocka_unit_test(after_a_stall_a_following_sound_joins_its_player),
        cmocka_unit_test(in_a_stall_a_leading_sound_holds_its_player_and_loses_nothing),
        cmocka_unit_test(failed_reads_are_silence_and_hold_nothing_up),
        cmocka_unit_test(a_hidden_players_failed_reads_give_one_error_for_each_outage),
        cmocka_unit_test(a_hidden_players_damaged_track_gives_an_error),
        cmocka_unit_test(a_streamed_sound_waits_for_room_in_the_budget_and_gives_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
