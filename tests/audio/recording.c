#include "audio/recording.h"

#include <math.h>
#include <opus_multistream.h>
#include <string.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisenc.h>

#include "container/elements.h"

enum {
    OPUS_PACKET = 960,
    MOST_CHANNELS = 8,
    FAMILY_PROJECTED = 3, /* Its matrix here moves each channel to the next. */
    CLUSTER_BLOCKS = 16,
    ID_DEFAULT = 0x88,
    ID_LANGUAGE = 0x22B59C,
    ID_CODEC_PRIVATE = 0x63A2,
    ID_CODEC_DELAY = 0x56AA,
    ID_DISCARD_PADDING = 0x75A2,
    XIPH_LACING = 0x02
};

/* libvorbis's encoder, which only the tests use, sets up the subwoofer of 5.1 twice and loses the first. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:vorbis_encode_setup_init";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int64_t to_ns(int64_t samples, int rate) {
    return samples * 1000000000 / rate;
}

static int64_t to_ms(int64_t time_ns) {
    return (int64_t)floor((double)time_ns / 1e6 + 0.5);
}

double signal_at(const track_spec *spec, double seconds, int channel) {
    double time = seconds - (double)spec->start_ns / 1e9;
    if (time < -1e-9 || time > spec->seconds - 1e-9) {
        return 0;
    }
    double turns = time * (spec->hertz > 0 ? spec->hertz : 300 + 100 * time);
    double since_knock = fmod(time + 0.125, 0.25);
    double knock = spec->has_knocks ? exp(-1000 * since_knock) * sin(TWO_PI * 3000 * since_knock) : 0;
    return AMPLITUDE * sin(TWO_PI * turns * (channel + 1) + spec->phase) + 0.4 * knock;
}

static float sample_of(const track_spec *spec, int64_t place, int channel) {
    return (float)signal_at(spec, (double)place / spec->rate + (double)spec->start_ns / 1e9, channel);
}

static track_packet *add_packet(recording *sound, const void *data, size_t size, int64_t place) {
    track_packet *packets = realloc(sound->packets, ((size_t)sound->packet_count + 1) * sizeof *packets);
    test_require(packets != NULL, "out of memory");
    sound->packets = packets;
    track_packet *packet = &packets[sound->packet_count++];
    *packet = (track_packet){.time_ns = sound->spec.start_ns + to_ns(place, sound->spec.rate)};
    test_bytes_append(&packet->bytes, data, size);
    return packet;
}

static void append_byte(test_bytes *bytes, int64_t value) {
    test_bytes_append(bytes, &(uint8_t){(uint8_t)value}, 1);
}

static void encode_opus(recording *sound) {
    const track_spec *spec = &sound->spec;
    int family = spec->family ? spec->family : spec->channels > 2;
    int streams = 0;
    int coupled = 0;
    uint8_t mapping[MOST_CHANNELS];
    OpusMSEncoder *encoder = opus_multistream_surround_encoder_create(
        spec->rate, spec->channels, family == FAMILY_PROJECTED ? UINT8_MAX : family, &streams, &coupled,
        mapping, OPUS_APPLICATION_AUDIO, NULL);
    test_require(encoder != NULL, "no Opus encoder");
    opus_int32 skip = 0;
    opus_multistream_encoder_ctl(encoder, OPUS_SET_BITRATE(128000 * spec->channels));
    opus_multistream_encoder_ctl(encoder, OPUS_SET_COMPLEXITY(0));
    opus_multistream_encoder_ctl(encoder, OPUS_GET_LOOKAHEAD(&skip));
    const uint8_t header[] = {1, spec->channels, skip & 255, skip >> 8, 0x80, 0xBB, 0, 0, 0,
                              0, family,         streams,    coupled};
    test_bytes_append(&sound->setup, "OpusHead", 8);
    test_bytes_append(&sound->setup, header, sizeof header - (family ? 0 : 2));
    test_bytes_append(&sound->setup, mapping,
                      family && family != FAMILY_PROJECTED ? (size_t)spec->channels : 0);
    for (int at = 0; family == FAMILY_PROJECTED && at < spec->channels * spec->channels; at++) {
        bool is_next = at % spec->channels == (at / spec->channels + 1) % spec->channels;
        test_bytes_append(&sound->setup, is_next ? "\xFF\x7F" : "\0\0", 2);
    }
    sound->delay_ns = spec->has_no_codec_delay ? 0 : to_ns(skip, spec->rate);

    int64_t end = llround(spec->seconds * spec->rate) + skip;
    for (int64_t place = 0; place < end; place += OPUS_PACKET) {
        static float samples[OPUS_PACKET * MOST_CHANNELS];
        static uint8_t bytes[16000];
        for (int at = 0; at < OPUS_PACKET * spec->channels; at++) {
            /* The tone goes on in the padding, so that it is heard if that is not discarded. */
            track_spec longer = *spec;
            longer.seconds += 1;
            samples[at] = sample_of(&longer, place + at / spec->channels, at % spec->channels);
        }
        int size = opus_multistream_encode_float(encoder, samples, OPUS_PACKET, bytes, sizeof bytes);
        test_require(size > 0, "Opus failed to encode");
        track_packet *packet = add_packet(sound, bytes, (size_t)size, place);
        packet->discard_ns = place + OPUS_PACKET > end ? to_ns(place + OPUS_PACKET - end, spec->rate) : 0;
    }
    opus_multistream_encoder_destroy(encoder);
}

static void append_lace_size(test_bytes *bytes, size_t size) {
    for (; size >= 255; size -= 255) {
        append_byte(bytes, 255);
    }
    append_byte(bytes, (int64_t)size);
}

/* As ffmpeg stamps them: each packet with the time of the samples that it gives, and the first a little
 * early. */
static void encode_vorbis(recording *sound) {
    const track_spec *spec = &sound->spec;
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_packet packets[3];
    vorbis_info_init(&info);
    vorbis_comment_init(&comment);
    test_require(vorbis_encode_init_vbr(&info, spec->channels, spec->rate, 0.8F) == 0, "no Vorbis encoder");
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    vorbis_analysis_headerout(&state, &comment, &packets[0], &packets[1], &packets[2]);
    append_byte(&sound->setup, 2);
    append_lace_size(&sound->setup, (size_t)packets[0].bytes);
    append_lace_size(&sound->setup, (size_t)packets[1].bytes);
    for (int at = 0; at < 3; at++) {
        test_bytes_append(&sound->setup, packets[at].packet, (size_t)packets[at].bytes);
    }

    int count = (int)lround(spec->seconds * spec->rate);
    int64_t place = -vorbis_info_blocksize(&info, 0) / 2;
    for (int done = 0, piece = 1; piece > 0; done += piece) {
        piece = count - done < 1024 ? count - done : 1024;
        float **planes = vorbis_analysis_buffer(&state, piece);
        for (int at = 0; at < piece * spec->channels; at++) {
            planes[at / piece][at % piece] = sample_of(spec, done + at % piece, at / piece);
        }
        vorbis_analysis_wrote(&state, piece);
        while (vorbis_analysis_blockout(&state, &block) == 1) {
            vorbis_analysis(&block, &packets[0]);
            add_packet(sound, packets[0].packet, (size_t)packets[0].bytes, place);
            place = packets[0].granulepos;
        }
    }
    track_packet *last = &sound->packets[sound->packet_count - 1];
    long sizes = 0;
    for (const track_packet *packet = last - 1; packet <= last; packet++) {
        sizes += vorbis_packet_blocksize(&info, &(ogg_packet){.packet = packet->bytes.data, .bytes = 1});
    }
    last->discard_ns = last->time_ns - spec->start_ns + to_ns(sizes / 4 - count, spec->rate);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_comment_clear(&comment);
    vorbis_info_clear(&info);
}

recording *record(track_spec spec) {
    spec.codec = spec.codec ? spec.codec : VSP_AUDIO_OPUS;
    spec.rate = spec.rate ? spec.rate : 48000;
    spec.channels = spec.channels ? spec.channels : 1;
    spec.seconds = spec.seconds > 0 ? spec.seconds : 2;
    spec.laces = spec.laces ? spec.laces : 1;
    recording *sound = calloc(1, sizeof *sound);
    test_require(sound != NULL, "out of memory");
    sound->spec = spec;
    (spec.codec == VSP_AUDIO_OPUS ? encode_opus : encode_vorbis)(sound);
    return sound;
}

void recording_remove_packets(recording *sound, int first, int count) {
    for (int at = first; at < first + count; at++) {
        test_bytes_free(&sound->packets[at].bytes);
    }
    sound->packet_count -= count;
    memmove(sound->packets + first, sound->packets + first + count,
            (size_t)(sound->packet_count - first) * sizeof(track_packet));
}

static void write_track(test_bytes *file, const recording *sound, int number) {
    const track_spec *spec = &sound->spec;
    const char *codec_id = spec->codec == VSP_AUDIO_OPUS ? "A_OPUS" : "A_VORBIS";
    size_t track = ebml_begin(file, VSP_ID_TRACK);
    ebml_number(file, VSP_ID_TRACK_NUMBER, (uint64_t)number);
    ebml_number(file, VSP_ID_TRACK_TYPE, 2);
    ebml_number(file, ID_DEFAULT, spec->is_default);
    ebml_string(file, ID_LANGUAGE, spec->language ? spec->language : "und");
    ebml_string(file, VSP_ID_CODEC_ID, spec->codec_id ? spec->codec_id : codec_id);
    ebml_binary(file, ID_CODEC_PRIVATE, sound->setup.data, sound->setup.size);
    ebml_number(file, ID_CODEC_DELAY, (uint64_t)sound->delay_ns);
    ebml_end(file, track);
}

/* Returns how many packets went into it. One with padding gets a block of its own. */
static int write_block(test_bytes *file, const recording *sound, int number, int first, int64_t cluster_ms) {
    const track_packet *packets = sound->packets + first;
    int count = 1;
    while (count < sound->spec.laces && first + count < sound->packet_count && !packets[count].discard_ns &&
           !packets->discard_ns) {
        count++;
    }
    size_t group = ebml_begin(file, VSP_ID_BLOCK_GROUP);
    size_t block = ebml_begin(file, VSP_ID_BLOCK);
    uint16_t ticks = (uint16_t)(to_ms(packets->time_ns) - cluster_ms);
    const uint8_t header[] = {0x80 | number, ticks >> 8, ticks & 255, count > 1 ? XIPH_LACING : 0, count - 1};
    test_bytes_append(file, header, sizeof header - (count == 1));
    for (int at = 0; at < count - 1; at++) {
        append_lace_size(file, packets[at].bytes.size);
    }
    for (int at = 0; at < count; at++) {
        test_bytes_append(file, packets[at].bytes.data, packets[at].bytes.size);
    }
    ebml_end(file, block);
    if (packets->discard_ns) {
        uint8_t padding[8];
        for (int at = 0; at < 8; at++) {
            padding[at] = (uint8_t)((uint64_t)packets->discard_ns >> (56 - 8 * at));
        }
        ebml_binary(file, ID_DISCARD_PADDING, padding, sizeof padding);
    }
    ebml_end(file, group);
    return count;
}

/* Clusters of unknown size can take more blocks with no other change. */
test_bytes add_sound(test_clip *video, recording *const *tracks) {
    int written[MOST_CHANNELS] = {0};
    for (int track = 0; tracks[track]; track++) {
        write_track(&video->layout.tracks_extra, tracks[track], 2 + track);
    }
    video->layout.unknown_sizes = true;
    video->layout.cluster_blocks = CLUSTER_BLOCKS;
    test_clip_mux(video);

    test_bytes file = {0};
    size_t copied = 0;
    for (int at = 0; at <= video->block_count; at++) {
        bool is_end = at == video->block_count;
        size_t offset = is_end ? video->file.size : video->blocks[at].offset;
        int64_t cluster_ms = to_ms(video->blocks[(at - is_end) / CLUSTER_BLOCKS * CLUSTER_BLOCKS].time_ns);
        test_bytes_append(&file, video->file.data + copied, offset - copied);
        copied = offset;
        for (int track = 0; tracks[track]; track++) {
            const recording *sound = tracks[track];
            while (written[track] < sound->packet_count &&
                   (is_end || sound->packets[written[track]].time_ns <= video->blocks[at].time_ns)) {
                written[track] += write_block(&file, sound, 2 + track, written[track], cluster_ms);
            }
        }
    }
    for (int track = 0; tracks[track]; track++) {
        recording_remove_packets(tracks[track], 0, tracks[track]->packet_count);
        free(tracks[track]->packets);
        test_bytes_free(&tracks[track]->setup);
        free(tracks[track]);
    }
    test_clip_free(video);
    return file;
}
