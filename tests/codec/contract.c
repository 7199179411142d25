/* The short cuts give the pictures that libvpx's contract does. A version must pass before it is called
 * tested. */
#include "codec/libvpx.h"
#include "codec/rig.h"

static void expect_same_planes(const vsp_picture *a, const vsp_picture *b) {
    assert_int_equal(a->plane_count, b->plane_count);
    for (int32_t plane = 0; plane < a->plane_count; plane++) {
        for (int32_t y = 0; y < a->planes[plane].height; y++) {
            assert_memory_equal(a->planes[plane].data + y * a->planes[plane].stride_bytes,
                                b->planes[plane].data + y * b->planes[plane].stride_bytes,
                                (size_t)a->planes[plane].width);
        }
    }
}

/* Plays through, and then seeks at random, while one side's threads come and go. Returns how many frames were
 * damaged. */
static int32_t compare(test_clip *built) {
    codec_rig quick;
    codec_rig strict;
    open_rig(&quick, built, true);
    open_rig(&strict, built, false);
    int32_t count = quick.index.info.frame_count;
    int32_t damaged = 0;
    uint64_t seed = 1;
    for (int32_t at = 0; at < count + 12; at++) {
        int32_t frame = at < count ? at : random_below(&seed, count);
        vsp_decoder_allow_threads(quick.decoder, 4 - at % 4);
        vsp_picture pictures[2][VSP_PARTS];
        vsp_error_code code = decode_frame(&strict, frame, pictures[0]).code;
        assert_int_equal(decode_frame(&quick, frame, pictures[1]).code, code);
        assert_true(code == VSP_OK || code == VSP_ERROR_DAMAGED);
        damaged += at < count && code != VSP_OK;
        for (int part = 0; part < VSP_PARTS && code == VSP_OK; part++) {
            expect_same_planes(&pictures[0][part], &pictures[1][part]);
        }
        release_pictures(pictures[0]);
        release_pictures(pictures[1]);
    }
    close_rig(&quick);
    close_rig(&strict);
    test_clip_free(built);
    return damaged;
}

static void every_kind_of_stream_decodes_alike(void **state) {
    (void)state;
    assert_int_equal(compare(TEST_CLIP(.frame_count = 50, .alt_ref = true, .width = 70, .height = 51)), 0);
    assert_int_equal(compare(TEST_CLIP(.frame_count = 20, .lean = true, .key_interval = 7)), 0);
    assert_int_equal(compare(TEST_CLIP(.resize_frame = 4, .resize_width = 40, .resize_height = 30)), 0);
    assert_int_equal(compare(TEST_CLIP(.chroma = TEST_CHROMA_444, .bit_depth = 10)), 0);
}

static void damage_is_called_damage_and_ends_at_a_key_frame(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.key_interval = 5);
    test_clip_damage(built, 2, false, TEST_DAMAGE_BODY);
    assert_int_equal(compare(built), 3);
}

static void threads_change_neither_pictures_nor_damage(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.width = 1280, .height = 720, .frame_count = 6, .key_interval = 2);
    test_bytes *cut = &built->blocks[3].color;
    cut->size -= 2; /* Its last tile column now ends too soon. */
    test_clip_damage(built, 1, true, TEST_DAMAGE_BODY);
    assert_in_range(compare(built), 1, 2);
}

static void by_the_contract_buffers_are_zeroed_and_kept_until_released(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.lean = true, .opaque = true);
    int64_t frame_bytes[2];
    for (int takes_short_cuts = 0; takes_short_cuts < 2; takes_short_cuts++) {
        codec_rig rig;
        open_rig(&rig, built, takes_short_cuts);
        vsp_picture pictures[VSP_PARTS];
        decode_frame(&rig, 9, pictures);
        const vsp_buffer *buffer = pictures[VSP_PART_COLOR].buffer;
        assert_true(takes_short_cuts || buffer->data[buffer->size_bytes - 1] == 0);
        frame_bytes[takes_short_cuts] = vsp_heap_bytes(rig.heap, VSP_MEMORY_FRAMES);
        release_pictures(pictures);
        close_rig(&rig);
    }
    /* The key frame stays in the slots that a lean stream never reads. */
    assert_true(2 * frame_bytes[0] >= 3 * frame_bytes[1]);
    test_clip_free(built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_stream_decodes_alike),
        cmocka_unit_test(damage_is_called_damage_and_ends_at_a_key_frame),
        cmocka_unit_test(threads_change_neither_pictures_nor_damage),
        cmocka_unit_test(by_the_contract_buffers_are_zeroed_and_kept_until_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
