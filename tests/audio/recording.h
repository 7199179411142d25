/* Builds clips with sound, from signals that are formulas, so that a test can tell what it should hear. */
#ifndef VSP_TESTS_AUDIO_RECORDING_H
#define VSP_TESTS_AUDIO_RECORDING_H

#include "support/clip.h"

#define AMPLITUDE 0.5
#define TWO_PI 6.283185307179586

/** Zero is the default: two seconds of mono Opus, with a tone that rises from 300 Hz by 200 Hz a second. */
typedef struct track_spec {
    vsp_audio_codec codec;
    int rate, channels;
    double seconds;
    double hertz; /**< A steady tone in its place. Either way, channel n is n + 1 times as high. */
    double phase;
    bool has_knocks; /**< Four a second, which make Vorbis change the size of its blocks. */
    const char *language, *codec_id;
    int family; /**< Opus's mapping family. 0: 1 if there are more than two channels. */
    bool is_default, has_no_codec_delay;
    int64_t start_ns;
    int laces; /**< Packets in a block. */
} track_spec;

typedef struct track_packet {
    test_bytes bytes;
    int64_t time_ns, discard_ns;
} track_packet;

typedef struct recording {
    track_spec spec; /**< With its defaults filled in. */
    test_bytes setup;
    int64_t delay_ns;
    track_packet *packets;
    int packet_count;
} recording;

/** What went into the encoder, by the time in the clip. Channels are in the codecs' own order. */
double signal_at(const track_spec *spec, double seconds, int channel);

recording *record(track_spec spec);
#define RECORD(...) record((track_spec){__VA_ARGS__})

void recording_remove_packets(recording *sound, int first, int count);

/** The file of `video` with these tracks, whose list ends with NULL. It frees all of them. */
test_bytes add_sound(test_clip *video, recording *const *tracks);

#endif
