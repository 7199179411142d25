/* fuzz_seeds FOLDER: writes the fuzzers' first inputs into clips/, metadata/ and sound/, which exist there.
 */
#include "audio/recording.h"
#include "container/elements.h"
#include "support/card.h"
#include "support/repeat.h"
#include "support/subtitles.h"

#include <string.h>

#define SMALL_CLIP(...) TEST_CLIP(.width = 24, .height = 18, __VA_ARGS__)

static const test_tag TAGS[] = {
    {"VSPRITE_VERSION", "1.0"},          {"VSPRITE_CANVAS", "40 30"},
    {"VSPRITE_TRIM", "3 5 24 18"},       {"VSPRITE_PIVOT", "-1.5 20"},
    {"VSPRITE_FRAME_RATE", "30/1"},      {"VSPRITE_ALPHA_MODE", "premultiplied"},
    {"VSPRITE_ALPHA_SNAP", "4 251"},     {"VSPRITE_EVENTS", "3 step\n1 \xc3\xa9lan \xf0\x9f\x90\x89\n"},
    {"VSPRITE_MASKS", "team\ncover"},    {"VSPRITE_SLOTS", "0 4 6 20 8 18.5 20 5 22 0.5 2 name\n2 - name"},
    {"VSPRITE_LOOPS", "* idle\n2 land"}, {0}};
static const test_chapter CHAPTERS[] = {{"land", 0, 2}, {"idle", 2, 0}, {"leave", 4, 1}, {0}};

static void save_bytes(const char *folder, const char *kind, test_bytes bytes) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/seed-%d", folder, kind, count++);
    test_clip_save(&(test_clip){.file = bytes}, path);
}

static void save(const char *folder, test_clip *clip) {
    test_clip_mux(clip);
    save_bytes(folder, "clips", clip->file);
    test_clip_free(clip);
}

static void save_metadata(const char *folder) {
    test_bytes texts = {0};
    for (const test_tag *tag = TAGS; tag->name; tag++) {
        const char *text = strcmp(tag->name, "VSPRITE_TRIM") == 0 ? "3 5 16 16" : tag->text;
        test_bytes_append(&texts, text, strlen(text) + 1);
    }
    save_bytes(folder, "metadata", texts);
    test_bytes_free(&texts);

    /* The chapters and tags are what they add to the end of the file. */
    test_clip *clip = SMALL_CLIP(.frame_count = 5);
    size_t start = clip->file.size;
    clip->spec.tags = TAGS;
    clip->spec.chapters = CHAPTERS;
    clip->layout.metadata_last = true;
    test_clip_mux(clip);
    save_bytes(folder, "metadata",
               (test_bytes){.data = clip->file.data + start, .size = clip->file.size - start});
    save(folder, clip);
}

static void save_odd_layouts(const char *folder) {
    test_clip *clip = SMALL_CLIP(.frame_count = 6, .key_interval = 2);
    clip->layout = (test_layout){.unknown_sizes = true, .cluster_blocks = 2, .default_duration_ns = -1};
    clip->blocks[3].time_ns = clip->blocks[2].time_ns;
    clip->blocks[5].duration_ns = 500000000;
    test_bytes_free(&clip->blocks[4].alpha);
    save(folder, clip);

    clip = SMALL_CLIP(.frame_count = 4, .lean = true);
    clip->layout = (test_layout){.tracks_last = true, .tick_ns = 50000};
    ebml_number(&clip->layout.video_extra, VSP_ID_DISPLAY_WIDTH, 32);
    ebml_binary(&clip->layout.video_extra, VSP_ID_COLOUR, "\x55\xb1\x81\x01\x55\xb9\x81\x02\x55\xb7\x81\x01",
                12);
    test_block *repeat = test_clip_insert_block(clip, 2);
    test_bytes_append(&repeat->color, "\x88", 1); /* Shows slot 0 again. */
    test_bytes_append(&repeat->alpha, "\x8b", 1);
    test_clip_restamp(clip);
    save(folder, clip);
}

static void save_with_stored_index(const char *folder) {
    test_clip *clip = SMALL_CLIP(.frame_count = 3, .rate_numerator = 25);
    TEST_SUBTITLES(clip, 2, .codec_id = TEST_WEBVTT);
    const char *cues = "\x02\x02\x01\x50\x06\n\n<i>x\x02\x28\x70\x07\n\n&amp;";
    test_repeat repeat =
        test_repeat_build(clip, (test_repeat_spec){.count = 4, .has_index = true, .cues = cues});
    uint8_t piece[4096];
    test_bytes file = {0};
    while ((int64_t)file.size < repeat.size_bytes) {
        test_bytes_append(&file, piece,
                          (size_t)test_repeat_read(&repeat, (int64_t)file.size, piece, sizeof piece));
    }
    save_bytes(folder, "clips", file);
    test_bytes_free(&file);
    test_repeat_free(&repeat);
    test_clip_free(clip);
}

static void save_with_subtitles(const char *folder) {
    test_clip *clip = SMALL_CLIP(.frame_count = 6, .opaque = true);
    TEST_SUBTITLES(clip, 2, .codec_id = TEST_WEBVTT, .language = "zh-Hant-TW", .name = "SDH");
    TEST_SUBTITLES(clip, 3, .language = "ger", .is_forced = true);
    TEST_SUBTITLES(clip, 4, .codec_id = "S_TEXT/ASS");
    test_add_cue(clip, 2, 0, 100, "id\nline:0\n<v A><ruby>b<rt>c</rt></ruby><00:00.050>&lt;&#233;&#x1F409;");
    test_add_cue(clip, 2, 33, 400, "\n\n<c.red>\xc3\xa9</c><br>d");
    test_add_cue(clip, 3, 67, -1, "{\\an8}<font color=red>e</font>\r\nf");
    test_add_cue(clip, 4, 10, 90, "0,0,,,0,0,0,,g\\N\\h{\\p1}m{\\p0}");
    save(folder, clip);
}

/* Its packets are for the demuxer, and no decoder. */
static void save_with_laced_sound(const char *folder) {
    test_clip *clip = SMALL_CLIP(.frame_count = 6, .key_interval = 3);
    clip->layout.cluster_blocks = 2;
    test_bytes *tracks = &clip->layout.tracks_extra;
    size_t track = ebml_begin(tracks, VSP_ID_TRACK);
    ebml_number(tracks, VSP_ID_TRACK_NUMBER, 2);
    ebml_number(tracks, VSP_ID_TRACK_TYPE, 2);
    ebml_string(tracks, VSP_ID_CODEC_ID, "A_OPUS");
    ebml_string(tracks, VSP_ID_CODEC_PRIVATE, "OpusHead\x01\x02.........");
    ebml_end(tracks, track);
    ebml_binary(&clip->layout.cluster_extra, VSP_ID_SIMPLE_BLOCK, "\x82\0\0\x04\x02xxyyzz", 11);
    save(folder, clip);
}

/* A tenth of a second, in two lengths: fuzz_sound streams those that are odd. */
static void save_sound(const char *folder, recording *first, recording *second) {
    test_bytes file =
        add_sound(SMALL_CLIP(.frame_count = 3, .opaque = true), (recording *[]){first, second, NULL});
    const uint8_t moves[] = {0xEC, 0x88, 0, 0x0C, 0x21, 0x10, 0x0D, 0x0A, 0x43, 7}; /* In a Void element. */
    test_bytes_append(&file, moves, sizeof moves);
    save_bytes(folder, "sound", file);
    file.data[file.size - sizeof moves + 1]++;
    test_bytes_append(&file, "\x09", 1);
    save_bytes(folder, "sound", file);
    test_bytes_free(&file);
}

static void save_sounds(const char *folder) {
    save_sound(folder, RECORD(.seconds = 0.1, .language = "en"),
               RECORD(.seconds = 0.06, .start_ns = 30000000, .laces = 2, .has_no_codec_delay = true));
    save_sound(folder, RECORD(.seconds = 0.02, .channels = 6), NULL);
    save_sound(folder, RECORD(.codec = VSP_AUDIO_VORBIS, .seconds = 0.1, .rate = 8000, .laces = 3), NULL);
    save_sound(folder, RECORD(.codec = VSP_AUDIO_VORBIS, .seconds = 0.1, .rate = 44100, .channels = 2), NULL);
}

int main(int argc, char **argv) {
    test_require(argc == 2, "usage: fuzz_seeds FOLDER");
    const char *folder = argv[1];
    save(folder, SMALL_CLIP(.frame_count = 8, .key_interval = 3, .alpha_key_interval = 5));
    save(folder,
         SMALL_CLIP(.frame_count = 8, .codec = VSP_CODEC_VP8, .key_interval = 4, .alpha_key_interval = 3));
    save(folder, SMALL_CLIP(.frame_count = 6, .lean = true));
    save(folder, SMALL_CLIP(.frame_count = 20, .alt_ref = true));
    save(folder, SMALL_CLIP(.frame_count = 3, .chroma = TEST_CHROMA_RGB, .opaque = true));
    save(folder, SMALL_CLIP(.frame_count = 3, .chroma = TEST_CHROMA_422, .bit_depth = 10));
    save(folder, TEST_CLIP(.width = 17, .height = 1, .frame_count = 3));
    for (int codec = VSP_CODEC_VP8; codec <= VSP_CODEC_VP9; codec++) {
        save(folder, SMALL_CLIP(.codec = (vsp_codec)codec, .frame_count = 5, .resize_frame = 2,
                                .resize_width = 17, .resize_height = 16));
    }
    save(folder, test_card_build(TEST_CARD_HALF_DENSITY));
    save_odd_layouts(folder);
    save_with_stored_index(folder);
    save_with_laced_sound(folder);
    save_with_subtitles(folder);
    save_sounds(folder);
    save_metadata(folder);
    return 0;
}
