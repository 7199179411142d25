/* A game with a sound and a device that keep perfect time, and the means to judge what it heard. */
#ifndef VSP_TESTS_AUDIO_BOOTH_H
#define VSP_TESTS_AUDIO_BOOTH_H

#include <vsprite/audio.h>

#include "audio/recording.h"
#include "support/test.h"

#define MS INT64_C(1000000)
#define TICK_NS (20 * MS)
#define LOOP (&VSP_PLAY(.loops = VSP_FOREVER))

/** Interleaved samples. Times on it are in seconds from its start. Starts zeroed, but for its format. */
typedef struct tape {
    int rate, channels;
    test_bytes bytes;
} tape;

/** What the codecs keep of the signals, in decibels. A slip by one sample gives less. */
#define FAITHFUL 28.0

typedef struct booth {
    vsp_engine *engine;
    vsp_clip *clip;
    vsp_player *player;
    vsp_sound *sound;
    tape heard;
} booth;

/** A clip at 25 frames a second with these tracks. Its segments are "a" (0 s to 0.4 s), "b" (to 0.8 s) and
 * "c" (1.2 s to 1.6 s), if it is that long. */
#define FILM(seconds, ...) film(seconds, (recording *[]){__VA_ARGS__, NULL})
test_bytes film(double seconds, recording *const *tracks);

/** An engine with no threads. */
vsp_engine *open_engine(void);

/** Frees `file`. */
vsp_clip *open_film(vsp_engine *engine, test_bytes file);

/** Its player is stopped. */
booth open_booth(test_bytes file, const vsp_sound_options *options);
booth open_booth_on(vsp_clip *clip, const vsp_sound_options *options);
void close_booth(booth *game);

/** The device reads for so long, with no update. */
void listen_for(booth *game, int64_t time_ns);

/** Ticks, each an update and then a read. */
void run(booth *game, double seconds);

vsp_sound_status sound_status(const booth *game);

/** Polls all of the player's events. Returns how many were errors, each of which must be the sound's and have
 * that code. */
int count_errors(const booth *game, vsp_error_code code);

/** The player's time since it began its range, with the loops that it has done. */
double played_seconds(const booth *game);

/** A `write` for vsp_audio_decode that adds to the tape at `user`. */
bool append_to_tape(void *user, const float *samples, int32_t count);

double tape_seconds(const tape *heard);
float tape_at(const tape *heard, int64_t place, int channel);

/** A stretch of a tape, and what should be on it. */
typedef struct passage {
    double from, to;
    double clip_time; /**< At `from`. */
    double speed;     /**< 0: 1. */
    double gain;      /**< 0: 1. */
    int channel, signal_channel;
} passage;

/** The signal's energy over the error's, in decibels. */
double fidelity(const tape *heard, const track_spec *spec, passage part);
double loudest(const tape *heard, double from, double to);

/** The largest step between two samples, in those of a tone of the usual amplitude. A click is many. */
double steepest(const tape *heard, double hertz);

/** The amplitude of one frequency in a channel. */
double level_of(const tape *heard, int channel, double hertz, double from, double to);

#define assert_between(value, low, high)                                                                     \
    do {                                                                                                     \
        double found = (value);                                                                              \
        if (!(found >= (low) && found <= (high))) {                                                          \
            fail_msg("%s is %g, and not from %g to %g", #value, found, (double)(low), (double)(high));       \
        }                                                                                                    \
    } while (0)

#define assert_heard(heard, spec, ...)                                                                       \
    assert_between(fidelity(heard, spec, (passage){.from = __VA_ARGS__}), FAITHFUL, 999)
#define assert_silent(heard, from, to) assert_between(loudest(heard, from, to), 0, 0)
#define assert_no_click(heard, hertz) assert_between(steepest(heard, hertz), 0, 2)

#endif
