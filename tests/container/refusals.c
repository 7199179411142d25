/* Files that cannot be played get an error that names the cause. */
#include "container/rig.h"

#define BYTES(text) text, sizeof(text) - 1

static void other_kinds_of_file_are_named_with_the_way_out(void **state) {
    (void)state;
    const struct {
        const char *data;
        size_t size;
        const char *kind, *way_out;
    } files[] = {
        {BYTES("\0\0\0\x20"
               "ftypisom\0\0\2\0"),
         "an MP4", "vsprite-encode"},
        {BYTES("\0\0\0\x14"
               "ftypqt  \0\0\2\0"),
         "QuickTime", "vsprite-encode"},
        {BYTES("GIF89a\x10\0\x10\0"), "a GIF", "vsprite-encode"},
        {BYTES("\x89PNG\r\n\x1a\n"), "a PNG", "folder of PNG frames"},
        {BYTES("\xff\xd8\xff\xe0"), "a JPEG", "vsprite-encode"},
        {BYTES("BIKi\0\0\0\0"), "a Bink video", "export its frames"},
        {BYTES("KB2j\0\0\0\0"), "a Bink 2 video", "export its frames"},
        {BYTES("RIFF\0\0\0\0WEBPVP8X"), "a WebP", "vsprite-encode"},
        {BYTES("RIFF\0\0\0\0AVI LIST"), "an AVI", "vsprite-encode"},
        {BYTES("OggS\0\2"), "an Ogg", "vsprite-encode"},
        {BYTES("DKIF\0\0 \0VP90"), "IVF", "-c copy"},
        {BYTES("PK\3\4"), "a ZIP", "unpack"},
        {BYTES("<!DOCTYPE html>"), "a web page", "download"},
        {BYTES("version https://git-lfs.github.com/spec/v1\noid sha256:"), "a Git LFS pointer",
         "git lfs pull"},
        {BYTES(""), "empty", "again"},
        {BYTES("\x1a\x45"), "not a WebM", "vsprite-encode"},
        {BYTES("some notes"), "not a WebM", "vsprite-encode"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        assert_false(rig_try(files[i].data, files[i].size));
        assert_contains(rig.error.message, files[i].kind);
        assert_contains(rig.error.message, files[i].way_out);
        assert_int_equal(rig.error.code, VSP_ERROR_NOT_WEBM);
    }
}

static void mux_and_refuse(vsp_error_code code, const char *part) {
    test_clip_mux(rig.built);
    rig_refuse(code, part);
}

static void another_kind_of_ebml_is_no_webm(void **state) {
    (void)state;
    BUILD(.frame_count = 1)->layout.doc_type = "spreadsheet";
    mux_and_refuse(VSP_ERROR_NOT_WEBM, "EBML");
}

static void other_codecs_are_named(void **state) {
    (void)state;
    const char *const codecs[][2] = {
        {"V_AV1", "is AV1"}, {"V_MPEG4/ISO/AVC", "is H.264"}, {"V_\x1b\xff", "is V_??"}};
    test_clip *built = BUILD(.frame_count = 1);
    for (int i = 0; i < COUNT_OF(codecs); i++) {
        built->layout.codec_id = codecs[i][0];
        mux_and_refuse(VSP_ERROR_UNSUPPORTED, codecs[i][1]);
    }
}

static void encrypted_and_compressed_tracks_are_refused(void **state) {
    (void)state;
    test_bytes *track = &BUILD(.frame_count = 1)->layout.track_extra;
    for (int encrypted = 0; encrypted <= 1; encrypted++) {
        track->size = 0;
        size_t encodings = ebml_begin(track, VSP_ID_ENCODINGS);
        size_t encoding = ebml_begin(track, VSP_ID_ENCODING);
        ebml_number(track, VSP_ID_ENCODING_TYPE, (uint64_t)encrypted);
        ebml_end(track, encoding);
        ebml_end(track, encodings);
        mux_and_refuse(VSP_ERROR_UNSUPPORTED, encrypted ? "encrypted" : "compressed");
    }
}

static void a_file_of_sound_has_no_video(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 1);
    built->layout.codec_id = "A_OPUS";
    ebml_number(&built->layout.track_extra, VSP_ID_TRACK_TYPE, 2);
    mux_and_refuse(VSP_ERROR_UNSUPPORTED, "no video track");
}

static void colour_and_alpha_of_different_sizes_are_refused(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 1);
    test_clip *smaller = TEST_CLIP(.width = 32, .frame_count = 1);
    built->blocks[0].alpha.size = 0;
    test_bytes_append(&built->blocks[0].alpha, smaller->blocks[0].alpha.data, smaller->blocks[0].alpha.size);
    test_clip_free(smaller);
    mux_and_refuse(VSP_ERROR_UNSUPPORTED, "colour is 64x48 but its alpha is 32x48");
}

static void a_clip_needs_frames_and_key_frames(void **state) {
    (void)state;
    test_clip *built = BUILD(.frame_count = 3);
    test_clip_damage(built, 0, true, TEST_DAMAGE_HEADER);
    rig_refuse(VSP_ERROR_DAMAGED, "its alpha has no valid key frame");
    test_clip_remove_blocks(built, 0, 1);
    mux_and_refuse(VSP_ERROR_DAMAGED, "its video has no valid key frame");
    test_clip_remove_blocks(built, 0, 2);
    mux_and_refuse(VSP_ERROR_DAMAGED, "no frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(other_kinds_of_file_are_named_with_the_way_out),
        RIG_TEST(another_kind_of_ebml_is_no_webm),
        RIG_TEST(other_codecs_are_named),
        RIG_TEST(encrypted_and_compressed_tracks_are_refused),
        RIG_TEST(a_file_of_sound_has_no_video),
        RIG_TEST(colour_and_alpha_of_different_sizes_are_refused),
        RIG_TEST(a_clip_needs_frames_and_key_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
