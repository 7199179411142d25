#include "audio/booth.h"

#include <math.h>

test_bytes film(double seconds, recording *const *tracks) {
    static const test_chapter chapters[] = {{"a", 0, 10}, {"b", 10, 10}, {"c", 30, 10}, {0}};
    return add_sound(TEST_CLIP(.width = 24, .height = 18, .opaque = true, .rate_numerator = 25,
                               .rate_denominator = 1, .frame_count = (int)lround(25 * seconds),
                               .key_interval = 10, .chapters = seconds >= 1.6 ? chapters : NULL),
                     tracks);
}

vsp_engine *open_engine(void) {
    return vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), NULL);
}

vsp_clip *open_film(vsp_engine *engine, test_bytes file) {
    vsp_error error;
    vsp_clip *clip = vsp_clip_open_memory(engine, file.data, file.size, NULL, &error);
    test_bytes_free(&file);
    if (!clip) {
        fail_msg("%s", error.message);
    }
    return clip;
}

booth open_booth_on(vsp_clip *clip, const vsp_sound_options *options) {
    booth game = {
        .engine = vsp_clip_get_engine(clip), .clip = clip, .player = vsp_player_create(clip, NULL, NULL)};
    game.sound = vsp_sound_create(game.player, options, NULL);
    assert_non_null(game.sound);
    game.heard = (tape){.rate = sound_status(&game).rate, .channels = sound_status(&game).channels};
    return game;
}

booth open_booth(test_bytes file, const vsp_sound_options *options) {
    return open_booth_on(open_film(open_engine(), file), options);
}

void close_booth(booth *game) {
    vsp_sound_release(game->sound);
    vsp_engine_destroy(game->engine);
    test_bytes_free(&game->heard.bytes);
}

bool append_to_tape(void *user, const float *samples, int32_t count) {
    tape *heard = user;
    test_bytes_append(&heard->bytes, samples, (size_t)count * (size_t)heard->channels * sizeof(float));
    return true;
}

void listen_for(booth *game, int64_t time_ns) {
    static float samples[8 * 1024];
    for (int64_t left = time_ns * game->heard.rate / (1000 * MS); left > 0; left -= 1024) {
        int32_t count = left < 1024 ? (int32_t)left : 1024;
        vsp_sound_read(game->sound, samples, count);
        append_to_tape(&game->heard, samples, count);
    }
}

void run(booth *game, double seconds) {
    for (long ticks = lround(seconds * 1e9 / TICK_NS); ticks > 0; ticks--) {
        vsp_engine_update(game->engine, TICK_NS);
        listen_for(game, TICK_NS);
    }
}

vsp_sound_status sound_status(const booth *game) {
    vsp_sound_status status = {.size = sizeof status};
    vsp_sound_get_status(game->sound, &status);
    return status;
}

int count_errors(const booth *game, vsp_error_code code) {
    int count = 0;
    for (vsp_event event = {.size = sizeof event}; vsp_player_poll_event(game->player, &event);) {
        if (event.type == VSP_EVENT_ERROR) {
            assert_int_equal(event.error, code);
            assert_contains(event.name, "the sound");
            count++;
        }
    }
    return count;
}

double played_seconds(const booth *game) {
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(game->player, &status);
    int64_t loop_ns = vsp_clip_get_frame_time(status.clip, status.first_frame + status.frame_count) -
                      vsp_clip_get_frame_time(status.clip, status.first_frame);
    int64_t loops = status.loops_done - (status.state == VSP_STATE_FINISHED);
    return (double)(loops * loop_ns + status.time_ns) / 1e9;
}

double tape_seconds(const tape *heard) {
    return (double)heard->bytes.size / (double)sizeof(float) / heard->channels / heard->rate;
}

float tape_at(const tape *heard, int64_t place, int channel) {
    size_t at = (size_t)(place * heard->channels + channel);
    test_require(at < heard->bytes.size / sizeof(float), "past the tape's end");
    return ((const float *)heard->bytes.data)[at];
}

static int64_t place_of(const tape *heard, double seconds) {
    return llround(seconds * heard->rate);
}

double fidelity(const tape *heard, const track_spec *spec, passage part) {
    double energy = 0;
    double error = 1e-30;
    for (int64_t at = place_of(heard, part.from); at < place_of(heard, part.to); at++) {
        double time =
            part.clip_time + ((double)at / heard->rate - part.from) * (part.speed > 0 ? part.speed : 1);
        double wanted = (part.gain > 0 ? part.gain : 1) * signal_at(spec, time, part.signal_channel);
        energy += wanted * wanted;
        error += pow(tape_at(heard, at, part.channel) - wanted, 2);
    }
    return 10 * log10(energy / error);
}

double loudest(const tape *heard, double from, double to) {
    double most = 0;
    for (int64_t at = place_of(heard, from) * heard->channels; at < place_of(heard, to) * heard->channels;
         at++) {
        double size = fabsf(tape_at(heard, at / heard->channels, (int)(at % heard->channels)));
        most = size <= most ? most : size;
    }
    return most;
}

double steepest(const tape *heard, double hertz) {
    double most = 0;
    for (int64_t at = 0; at < place_of(heard, tape_seconds(heard)); at++) {
        most = fmax(most, fabsf(tape_at(heard, at, 0) - (at > 0 ? tape_at(heard, at - 1, 0) : 0)));
    }
    return most / (AMPLITUDE * TWO_PI * hertz / heard->rate);
}

double level_of(const tape *heard, int channel, double hertz, double from, double to) {
    double real = 0;
    double imaginary = 0;
    for (int64_t at = place_of(heard, from); at < place_of(heard, to); at++) {
        real += tape_at(heard, at, channel) * cos(TWO_PI * hertz * (double)at / heard->rate);
        imaginary += tape_at(heard, at, channel) * sin(TWO_PI * hertz * (double)at / heard->rate);
    }
    return 2 * hypot(real, imaginary) / ((to - from) * heard->rate);
}
