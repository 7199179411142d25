/* Tracks as samples, with no player: their timing and their damage. */
#include <ogg/ogg.h>

#include "audio/booth.h"

static const track_spec KINDS[] = {
    {.seconds = 2},
    {.seconds = 2, .has_no_codec_delay = true, .laces = 8},
    {.seconds = 2, .codec = VSP_AUDIO_VORBIS, .rate = 44100, .has_knocks = true},
    {.seconds = 2, .codec = VSP_AUDIO_VORBIS, .rate = 48000, .has_knocks = true, .laces = 8},
};

static int64_t damaged_packets;

static tape decode(vsp_clip *clip, double from, double to) {
    const vsp_audio_track *track = vsp_clip_get_info(clip)->audio_tracks;
    tape heard = {.rate = track->rate, .channels = track->channels};
    vsp_error error;
    if (!vsp_audio_decode(clip, 0, vsp_seconds_to_ns(from), vsp_seconds_to_ns(to), append_to_tape, &heard,
                          &damaged_packets, &error)) {
        fail_msg("%s", error.message);
    }
    assert_between(tape_seconds(&heard), to - from - 1e-9, to - from + 1e-9);
    return heard;
}

static tape decode_whole(double seconds, recording *sound) {
    vsp_engine *engine = open_engine();
    tape heard = decode(open_film(engine, FILM(seconds, sound)), 0, seconds);
    vsp_engine_destroy(engine);
    return heard;
}

static void every_seek_lands_on_its_sample(void **state) {
    (void)state;
    vsp_engine *engine = open_engine();
    for (const track_spec *spec = KINDS; spec < KINDS + COUNT_OF(KINDS); spec++) {
        vsp_clip *clip = open_film(engine, FILM(2, record(*spec)));
        for (int hundredths = 0; hundredths < 198; hundredths += 7) {
            double from = hundredths / 100.0;
            tape heard = decode(clip, from, from + 0.02);
            assert_heard(&heard, spec, 0, 0.02, from);
            test_bytes_free(&heard.bytes);
        }
    }
    vsp_engine_destroy(engine);
}

static void a_track_that_starts_late_and_ends_early_has_silence_round_it(void **state) {
    (void)state;
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++) {
        track_spec spec = KINDS[kind];
        spec.start_ns = 300 * MS;
        spec.seconds = 0.5;
        tape heard = decode_whole(1, record(spec));
        /* So there is none of the pre-skip, and none of the padding. */
        assert_silent(&heard, 0, kind == 3 ? 0.299 : 0.3);
        assert_heard(&heard, &spec, 0.3, 0.8, 0.3);
        assert_silent(&heard, 0.8, 1);
        test_bytes_free(&heard.bytes);
    }
}

static void sound_before_the_first_frame_is_left_out(void **state) {
    (void)state;
    track_spec spec = {.seconds = 1, .start_ns = -200 * MS};
    tape heard = decode_whole(1, record(spec));
    assert_heard(&heard, &spec, 0, 0.8, 0);
    test_bytes_free(&heard.bytes);
}

static void a_gap_is_silence_and_moves_nothing(void **state) {
    (void)state;
    recording *sound = record(KINDS[0]);
    recording_remove_packets(sound, 25, 25);
    vsp_engine *engine = open_engine();
    vsp_clip *clip = open_film(engine, FILM(2, sound));
    tape whole = decode(clip, 0, 2);
    assert_heard(&whole, KINDS, 0, 0.49, 0);
    assert_silent(&whole, 0.4935, 0.9935);
    assert_heard(&whole, KINDS, 1.2, 2, 1.2);
    tape from_within = decode(clip, 0.8, 1.4);
    assert_silent(&from_within, 0, 0.1935);
    assert_heard(&from_within, KINDS, 0.4, 0.6, 1.2);
    assert_int_equal(damaged_packets, 0);
    test_bytes_free(&whole.bytes);
    test_bytes_free(&from_within.bytes);
    vsp_engine_destroy(engine);
}

static void jitter_in_timestamps_is_no_gap(void **state) {
    (void)state;
    uint64_t seed = 1;
    recording *sound = record(KINDS[0]);
    for (int at = 1; at < sound->packet_count; at++) {
        sound->packets[at].time_ns += (random_below(&seed, 17) - 8) * MS;
    }
    tape heard = decode_whole(2, sound);
    assert_heard(&heard, KINDS, 0, 2, 0);
    test_bytes_free(&heard.bytes);
}

static void negative_padding_is_dropped_from_a_packets_start(void **state) {
    (void)state;
    recording *sound = record(KINDS[0]);
    sound->packets[0].discard_ns = -15 * MS;
    tape heard = decode_whole(2, sound);
    assert_silent(&heard, 0, 0.0085); /* The pre-skip is 6.5 ms of it. */
    assert_heard(&heard, KINDS, 0.0085, 0.1, 0.0085);
    test_bytes_free(&heard.bytes);
}

static void a_damaged_packet_is_a_short_silence(void **state) {
    (void)state;
    for (const track_spec *spec = KINDS; spec < KINDS + COUNT_OF(KINDS); spec++) {
        recording *sound = record(*spec);
        track_packet *packet = &sound->packets[sound->packet_count / 2];
        double time = (double)packet->time_ns / 1e9;
        /* To Opus, 63 frames of 20 ms; to Vorbis, a header. */
        memset(packet->bytes.data, 0xFF, packet->bytes.size);
        tape heard = decode_whole(2, sound);
        assert_int_equal(damaged_packets, 1);
        assert_heard(&heard, spec, 0, time - 0.007, 0);
        assert_silent(&heard, time + 0.001, time + 0.005);
        assert_between(loudest(&heard, time + 0.05, time + 0.07), 0.1, 1);
        assert_heard(&heard, spec, time + 0.2, 2, time + 0.2);
        test_bytes_free(&heard.bytes);
    }
}

static void surround_comes_in_the_order_of_wav_files(void **state) {
    (void)state;
    /* The codecs have left, centre, right, the two behind, and then the subwoofer. */
    const int signal_channels[] = {0, 2, 1, 5, 3, 4};
    for (int codec = VSP_AUDIO_OPUS; codec <= VSP_AUDIO_VORBIS; codec++) {
        tape heard = decode_whole(0.4, RECORD(.codec = codec, .channels = 6, .hertz = 20, .seconds = 0.4));
        for (int channel = 0; channel < 6; channel++) {
            assert_between(level_of(&heard, channel, 20 * (1 + signal_channels[channel]), 0.1, 0.3), 0.35,
                           0.7);
        }
        test_bytes_free(&heard.bytes);
    }
}

static void the_gain_in_an_opus_header_is_applied(void **state) {
    (void)state;
    recording *sound = record(KINDS[0]);
    memcpy(sound->setup.data + 16, "\xFB\xF9", 2); /* -6.02 dB, in 256ths. */
    tape heard = decode_whole(1, sound);
    assert_heard(&heard, KINDS, 0, 1, 0, .gain = 0.5);
    test_bytes_free(&heard.bytes);
}

static bool refuse(void *user, const float *samples, int32_t count) {
    (void)samples;
    (void)count;
    ++*(int *)user;
    return false;
}

static void decoding_names_what_is_wrong_and_stops_when_told(void **state) {
    (void)state;
    vsp_engine *engine = open_engine();
    recording *broken = RECORD(.codec = VSP_AUDIO_VORBIS, .seconds = 0.2);
    broken->setup.size -= 1000;
    vsp_clip *clip = open_film(engine, FILM(1, record(KINDS[0]), broken));
    vsp_error error;
    int calls = 0;
    assert_false(vsp_audio_decode(clip, 2, 0, MS, refuse, &calls, NULL, &error));
    assert_contains(error.message, "no audio track 2");
    assert_false(vsp_audio_decode(clip, 0, 0, 1001 * MS, refuse, &calls, NULL, &error));
    assert_contains(error.message, "within the clip's 1.000 s");
    assert_false(vsp_audio_decode(clip, 1, 0, MS, refuse, &calls, NULL, &error));
    assert_contains(error.message, "Vorbis track's headers are damaged");
    assert_false(vsp_audio_decode(NULL, 0, 0, MS, refuse, &calls, NULL, &error));
    assert_true(vsp_audio_decode(clip, 0, 0, 1000 * MS, refuse, &calls, NULL, &error));
    assert_int_equal(calls, 1);
    vsp_engine_destroy(engine);
}

/* Its first codebook becomes a whole tree of 2^depth entries, which takes twelve bytes to say. */
static void inflate_first_codebook(recording *sound, int depth) {
    uint8_t *book = sound->setup.data;
    while (memcmp(book, "\x05vorbis", 7) != 0) {
        book++;
    }
    book += 8;
    oggpack_buffer old;
    oggpack_buffer fresh;
    oggpack_readinit(&old, book, (int)(sound->setup.data + sound->setup.size - book));
    oggpack_writeinit(&fresh);
    oggpack_write(&fresh, (unsigned long)oggpack_read(&old, 24), 24);
    oggpack_adv(&old, 16);
    long entries = oggpack_read(&old, 24);
    assert_int_equal(oggpack_read(&old, 2), 0); /* Neither in order nor sparse. */
    oggpack_adv(&old, (int)(5 * entries));
    const int fields[][2] = {{1, 16}, {1 << depth, 24}, {1, 1}, {depth - 1, 5}, {1 << depth, depth + 1}};
    for (int at = 0; at < COUNT_OF(fields); at++) {
        oggpack_write(&fresh, (unsigned long)fields[at][0], fields[at][1]);
    }
    for (long bit = oggpack_read(&old, 1); bit >= 0; bit = oggpack_read(&old, 1)) {
        oggpack_write(&fresh, (unsigned long)bit, 1);
    }
    sound->setup.size = (size_t)(book - sound->setup.data);
    test_bytes_append(&sound->setup, oggpack_get_buffer(&fresh), (size_t)oggpack_bytes(&fresh));
    oggpack_writeclear(&fresh);
}

static void a_codebook_that_would_overflow_the_stack_is_refused(void **state) {
    (void)state;
    vsp_engine *engine = open_engine();
    for (int depth = 14; depth <= 22; depth += 4) {
        recording *sound = RECORD(.codec = VSP_AUDIO_VORBIS, .seconds = 0.2);
        inflate_first_codebook(sound, depth);
        int calls = 0;
        vsp_clip *clip = open_film(engine, FILM(0.2, sound));
        assert_int_equal(vsp_audio_decode(clip, 0, 0, MS, refuse, &calls, NULL, NULL), depth == 14);
    }
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seek_lands_on_its_sample),
        cmocka_unit_test(a_track_that_starts_late_and_ends_early_has_silence_round_it),
        cmocka_unit_test(sound_before_the_first_frame_is_left_out),
        cmocka_unit_test(a_gap_is_silence_and_moves_nothing),
        cmocka_unit_test(jitter_in_timestamps_is_no_gap),
        cmocka_unit_test(negative_padding_is_dropped_from_a_packets_start),
        cmocka_unit_test(a_damaged_packet_is_a_short_silence),
        cmocka_unit_test(surround_comes_in_the_order_of_wav_files),
        cmocka_unit_test(the_gain_in_an_opus_header_is_applied),
        cmocka_unit_test(decoding_names_what_is_wrong_and_stops_when_told),
        cmocka_unit_test(a_codebook_that_would_overflow_the_stack_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
