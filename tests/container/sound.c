/* Audio tracks in a clip's info, and their packets from a demuxer. Nothing here decodes them. */
#include <vsprite/private/sound.h>

#include "container/rig.h"
#include "support/reader.h"

enum {
    TYPE_AUDIO = 2,
    FRAMES = 50,
    FRAME_MS = 40
};

static const char OPUS_HEAD[] = "OpusHead\x01\x06\x38\x01\x44\xac\0\0\0\0\0";
static const char VORBIS_HEADS[] = "\x02\x1e\x01\x01vorbis\0\0\0\0\x02\x44\xac\0\0..............";

/* The caller may add to it, and ends it. */
static size_t begin_track(int number, const char *codec_id, const char *setup, size_t setup_bytes) {
    test_bytes *tracks = &rig.built->layout.tracks_extra;
    size_t track = ebml_begin(tracks, VSP_ID_TRACK);
    ebml_number(tracks, VSP_ID_TRACK_NUMBER, (uint64_t)number);
    ebml_number(tracks, VSP_ID_TRACK_TYPE, TYPE_AUDIO);
    ebml_string(tracks, VSP_ID_CODEC_ID, codec_id);
    ebml_binary(tracks, VSP_ID_CODEC_PRIVATE, setup, setup_bytes);
    return track;
}

static void add_opus(int number) {
    size_t track = begin_track(number, "A_OPUS", OPUS_HEAD, sizeof OPUS_HEAD - 1);
    ebml_end(&rig.built->layout.tracks_extra, track);
}

static void tracks_are_described_by_their_own_headers(void **state) {
    (void)state;
    test_bytes *tracks = &BUILD(.frame_count = 2)->layout.tracks_extra;
    size_t track = begin_track(5, "A_OPUS", OPUS_HEAD, sizeof OPUS_HEAD - 1);
    ebml_string(tracks, VSP_ID_LANGUAGE, "por");
    ebml_string(tracks, VSP_ID_LANGUAGE_BCP47, "pt-BR");
    ebml_string(tracks, VSP_ID_TRACK_NAME, "Voz \xff");
    ebml_number(tracks, VSP_ID_FLAG_DEFAULT, 0);
    ebml_number(tracks, VSP_ID_CODEC_DELAY, 6500000);
    ebml_number(tracks, VSP_ID_SEEK_PREROLL, 80000000);
    ebml_end(tracks, track);
    ebml_end(tracks, begin_track(3, "A_VORBIS", VORBIS_HEADS, sizeof VORBIS_HEADS - 1));
    rig_open();
    assert_int_equal(rig.info->audio_track_count, 2);
    const vsp_audio_track *opus = &rig.info->audio_tracks[0];
    assert_true(opus->codec == VSP_AUDIO_OPUS && opus->rate == 48000 && opus->channels == 6 &&
                !opus->is_default);
    assert_true(opus->delay_ns == 6500000 && opus->preroll_ns == 80 * MS && opus->setup_bytes == 19);
    assert_memory_equal(opus->setup, OPUS_HEAD, 19);
    assert_string_equal(opus->language, "pt-BR");
    assert_string_equal(opus->name, "Voz \xef\xbf\xbd");
    const vsp_audio_track *vorbis = &rig.info->audio_tracks[1];
    assert_true(vorbis->codec == VSP_AUDIO_VORBIS && vorbis->rate == 44100 && vorbis->channels == 2);
    assert_true(vorbis->is_default);
    assert_string_equal(vorbis->language, "eng");
    assert_string_equal(vorbis->name, "");
    assert_null(vsp_demuxer_create(rig.clip, 2, &rig.error));
    assert_contains(rig.error.message, "no audio track 2; the clip has 2");
}

static void a_disabled_track_is_not_listed(void **state) {
    (void)state;
    test_bytes *tracks = &BUILD(.frame_count = 2)->layout.tracks_extra;
    for (int is_enabled = 0; is_enabled < 2; is_enabled++) {
        size_t track = begin_track(2 + is_enabled, "A_OPUS", OPUS_HEAD, sizeof OPUS_HEAD - 1);
        ebml_number(tracks, VSP_ID_FLAG_ENABLED, (uint64_t)is_enabled);
        ebml_string(tracks, VSP_ID_TRACK_NAME, is_enabled ? "final" : "draft");
        ebml_end(tracks, track);
    }
    rig_open();
    assert_int_equal(rig.info->audio_track_count, 1);
    assert_string_equal(rig.info->audio_tracks[0].name, "final");
    assert_int_equal(rig.warning_count, 0);
}

static void expect_left_out(const char *warning, int track_count) {
    rig.clip_options.strict = true; /* Release 1.0 opened these, and so must we. */
    test_clip_mux(rig.built);
    assert_true(rig_try(rig.built->file.data, rig.built->file.size));
    assert_int_equal(rig.warning_count, 1);
    assert_contains(rig.warning, warning);
    assert_int_equal(rig.info->audio_track_count, track_count);
    rig_expect_frames(0, 2);
}

static void a_track_that_cannot_play_is_a_warning_and_the_video_plays(void **state) {
    (void)state;
    BUILD(.frame_count = 2);
    rig_add_track(2, TYPE_AUDIO, "A_AAC");
    add_opus(3);
    expect_left_out("an audio track (A_AAC) is neither Opus nor Vorbis", 1);
    for (size_t size_bytes = 0; size_bytes < sizeof VORBIS_HEADS - 1; size_bytes++) {
        test_bytes *tracks = &BUILD(.frame_count = 2)->layout.tracks_extra;
        ebml_end(tracks, begin_track(2, "A_VORBIS", VORBIS_HEADS, size_bytes));
        expect_left_out("has a broken header", 0);
    }
    const uint8_t unknown[][2] = {{8, 16}, {18, 4}, {18, 254}}; /* The version, and the mapping family. */
    for (int at = 0; at < COUNT_OF(unknown); at++) {
        char head[sizeof OPUS_HEAD];
        memcpy(head, OPUS_HEAD, sizeof head);
        head[unknown[at][0]] = (char)unknown[at][1];
        test_bytes *tracks = &BUILD(.frame_count = 2)->layout.tracks_extra;
        ebml_end(tracks, begin_track(2, "A_OPUS", head, sizeof head - 1));
        expect_left_out("has an unknown version or mapping of channels", 0);
    }
    BUILD(.frame_count = 2);
    for (int number = 2; number < 35; number++) {
        add_opus(number);
    }
    expect_left_out("past the limit of 32", 32);
}

/* Each frame has a cluster, which starts with sound 5 ms ahead of the picture: on track 2 three laced packets
 * with 7 ns of padding, and on track 3 one packet. The first frame is at one second. */
static void build_with_sound(bool tracks_last) {
    test_clip *built = BUILD(.frame_count = FRAMES, .rate_numerator = 1000 / FRAME_MS, .key_interval = 10);
    built->layout = (test_layout){.cluster_blocks = 1, .tracks_last = tracks_last};
    add_opus(2);
    add_opus(3);
    add_opus(4);
    test_bytes *extra = &built->layout.cluster_extra;
    size_t group = ebml_begin(extra, VSP_ID_BLOCK_GROUP);
    ebml_binary(extra, VSP_ID_BLOCK, "\x82\xff\xfb\x04\x02xxyyzz", 11);
    ebml_number(extra, VSP_ID_DISCARD_PADDING, 7);
    ebml_end(extra, group);
    ebml_binary(extra, VSP_ID_SIMPLE_BLOCK, "\x83\xff\xfb\x80other", 9);
    for (int frame = 0; frame < FRAMES; frame++) {
        built->blocks[frame].time_ns += SECOND;
    }
    rig_open();
}

static void expect_blocks(vsp_demuxer *demuxer, int first) {
    vsp_audio_packet packet;
    for (int at = 3 * first; at < 3 * FRAMES; at++) {
        assert_int_equal(vsp_demuxer_read(demuxer, VSP_FOREVER, &packet), VSP_DEMUX_PACKET);
        assert_int_equal(packet.time_ns, (at / 3 * FRAME_MS - 5) * MS);
        assert_int_equal(packet.lace, at % 3);
        assert_int_equal(packet.discard_ns, at % 3 == 2 ? 7 : 0);
        assert_int_equal(packet.size_bytes, 2);
        assert_int_equal(packet.data[1], 'x' + at % 3);
    }
    assert_int_equal(vsp_demuxer_read(demuxer, 0, &packet), VSP_DEMUX_END);
}

static void expect_packets(vsp_clip *clip) {
    vsp_demuxer *demuxer = vsp_demuxer_create(clip, 0, NULL);
    expect_blocks(demuxer, 0);
    /* Three packets of Opus may last 360 ms. */
    vsp_demuxer_seek(demuxer, (30 * FRAME_MS - 5 + 360) * MS);
    expect_blocks(demuxer, 30);
    vsp_demuxer_seek(demuxer, INT64_MAX);
    expect_blocks(demuxer, FRAMES);
    vsp_demuxer_seek(demuxer, INT64_MIN);
    expect_blocks(demuxer, 0);
    vsp_demuxer_destroy(demuxer);
}

static vsp_clip *stream(test_reader *reader) {
    *reader = (test_reader){.data = rig.built->file.data, .size = rig.built->file.size};
    return test_stream(rig.engine, reader, &VSP_CLIP_OPTIONS(.read_ahead_bytes = 2000), NULL);
}

static void packets_come_in_order_from_memory_and_from_a_stream(void **state) {
    (void)state;
    for (int tracks_last = 0; tracks_last < 2; tracks_last++) {
        build_with_sound(tracks_last);
        expect_packets(rig.clip);
        test_reader reader;
        vsp_clip *clip = stream(&reader);
        expect_packets(clip);
        vsp_clip_release(clip);
        assert_int_equal(vsp_atomic_load(&reader.closes), 1);
    }
}

static void a_demuxer_that_may_not_wait_leaves_the_read_to_the_engine(void **state) {
    (void)state;
    build_with_sound(false);
    test_reader reader;
    vsp_clip *clip = stream(&reader);
    vsp_demuxer *demuxer = vsp_demuxer_create(clip, 1, NULL);
    vsp_demuxer *empty = vsp_demuxer_create(clip, 2, NULL);
    vsp_audio_packet packet;
    int64_t reads = vsp_atomic_load(&reader.reads);
    assert_int_equal(vsp_demuxer_read(empty, VSP_FOREVER, &packet), VSP_DEMUX_END);
    assert_int_equal(vsp_demuxer_read(demuxer, 0, &packet), VSP_DEMUX_PENDING);
    assert_int_equal(vsp_atomic_load(&reader.reads), reads);

    vsp_atomic_store(&reader.is_failing, true);
    vsp_engine_decode(rig.engine, VSP_FOREVER);
    assert_int_equal(vsp_demuxer_read(demuxer, 0, &packet), VSP_DEMUX_FAILED);
    vsp_atomic_store(&reader.is_failing, false);
    assert_int_equal(vsp_demuxer_read(demuxer, 0, &packet), VSP_DEMUX_PENDING);
    vsp_engine_update(rig.engine, 0);
    assert_int_equal(vsp_demuxer_read(demuxer, 0, &packet), VSP_DEMUX_PACKET);
    assert_memory_equal(packet.data, "other", 5);
    vsp_demuxer_destroy(demuxer);
    vsp_demuxer_destroy(empty);
    vsp_clip_release(clip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(tracks_are_described_by_their_own_headers),
        RIG_TEST(a_disabled_track_is_not_listed),
        RIG_TEST(a_track_that_cannot_play_is_a_warning_and_the_video_plays),
        RIG_TEST(packets_come_in_order_from_memory_and_from_a_stream),
        RIG_TEST(a_demuxer_that_may_not_wait_leaves_the_read_to_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
