/* Adds subtitles to a built clip, for the next test_clip_mux. */
#ifndef VSP_TESTS_SUBTITLES_H
#define VSP_TESTS_SUBTITLES_H

#include <string.h>

#include "container/elements.h"
#include "support/clip.h"

#define TEST_WEBVTT "D_WEBVTT/SUBTITLES"
#define TEST_SRT "S_TEXT/UTF8"

typedef struct test_subtitles {
    int number;
    const char *codec_id, *language, *name;
    bool is_not_default, is_forced;
} test_subtitles;

static inline void test_add_subtitles(test_clip *clip, test_subtitles track) {
    test_bytes *tracks = &clip->layout.tracks_extra;
    size_t entry = ebml_begin(tracks, VSP_ID_TRACK);
    ebml_number(tracks, VSP_ID_TRACK_NUMBER, (uint64_t)track.number);
    ebml_number(tracks, VSP_ID_TRACK_TYPE, 0x11);
    ebml_string(tracks, VSP_ID_CODEC_ID, track.codec_id ? track.codec_id : TEST_SRT);
    ebml_string(tracks, VSP_ID_LANGUAGE, track.language ? track.language : "und");
    ebml_string(tracks, VSP_ID_TRACK_NAME, track.name ? track.name : "");
    ebml_number(tracks, VSP_ID_FLAG_DEFAULT, !track.is_not_default);
    ebml_number(tracks, VSP_ID_FLAG_FORCED, track.is_forced);
    ebml_end(tracks, entry);
}
#define TEST_SUBTITLES(clip, ...) test_add_subtitles(clip, (test_subtitles){__VA_ARGS__})

/** The clip then has one cluster. A negative duration is left out. */
static inline void test_add_cue(test_clip *clip, int track, int start_ms, int duration_ms, const char *text) {
    test_bytes *blocks = &clip->layout.cluster_extra;
    const uint8_t header[] = {(uint8_t)(0x80 | track), (uint8_t)((unsigned)start_ms >> 8), (uint8_t)start_ms,
                              0};
    size_t group = ebml_begin(blocks, VSP_ID_BLOCK_GROUP);
    size_t block = ebml_begin(blocks, VSP_ID_BLOCK);
    test_bytes_append(blocks, header, sizeof header);
    test_bytes_append(blocks, text, strlen(text));
    ebml_end(blocks, block);
    if (duration_ms >= 0) {
        ebml_number(blocks, VSP_ID_BLOCK_DURATION, (uint64_t)duration_ms);
    }
    ebml_end(blocks, group);
    clip->layout.cluster_blocks = clip->block_count;
}

#endif
