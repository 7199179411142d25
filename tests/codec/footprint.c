/* libvpx's own memory: how much it is, and what happens when there is none. Both need glibc's own malloc. */
#include "codec/libvpx.h"
#include "codec/rig.h"

#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

static int64_t malloc_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return (int64_t)(info.uordblks + info.hblkhd);
}

static void skip_under_a_sanitizer(void) {
    int64_t before = malloc_bytes();
    void *volatile probe = malloc(100000);
    bool is_counted = malloc_bytes() > before;
    free(probe);
    if (!is_counted) {
        skip();
    }
}

static int64_t own_bytes(const codec_rig *rig) {
    return vsp_heap_bytes(rig->heap, VSP_MEMORY_FRAMES) + vsp_heap_bytes(rig->heap, VSP_MEMORY_OTHER);
}

static void expect_estimate(test_clip *built) {
    codec_rig rig;
    open_rig(&rig, built, vsp_libvpx_is_tested());
    vsp_decoder_allow_threads(rig.decoder, 8);
    vsp_footprint estimate = {0};
    vsp_footprint_add(&estimate, rig.index.info.codec, &rig.index.tracks[VSP_PART_COLOR], false);
    vsp_footprint_add(&estimate, rig.index.info.codec, &rig.index.tracks[VSP_PART_ALPHA], true);
    int64_t before = malloc_bytes() - own_bytes(&rig);
    int64_t peak_bytes = 0;
    vsp_picture pictures[2][VSP_PARTS] = {{{0}}};
    for (int32_t frame = 0; frame < rig.index.info.frame_count; frame++) {
        release_pictures(pictures[frame % 2]);
        assert_int_equal(decode_frame(&rig, frame, pictures[frame % 2]).code, VSP_OK);
        vsp_heap_sweep(rig.heap);
        int64_t libvpx_bytes = malloc_bytes() - own_bytes(&rig) - before;
        peak_bytes = libvpx_bytes > peak_bytes ? libvpx_bytes : peak_bytes;
    }
    assert_in_range(estimate.libvpx_bytes, peak_bytes * 95 / 100, peak_bytes * 120 / 100 + 32768);
    int64_t buffer_bytes = vsp_heap_bytes(rig.heap, VSP_MEMORY_FRAMES);
    assert_in_range(estimate.reference_bytes + estimate.ahead_bytes, buffer_bytes * 95 / 100,
                    2 * buffer_bytes);
    release_pictures(pictures[0]);
    release_pictures(pictures[1]);
    close_rig(&rig);
    test_clip_free(built);
}

static void the_estimate_is_close_to_what_libvpx_allocates(void **state) {
    (void)state;
    skip_under_a_sanitizer();
    static const int sizes[][2] = {{32, 32}, {130, 94}, {512, 512}, {1280, 720}, {2048, 32}};
    for (int at = 0; at < 2 * COUNT_OF(sizes); at++) {
        expect_estimate(TEST_CLIP(.codec = at % 2 ? VSP_CODEC_VP8 : VSP_CODEC_VP9, .frame_count = 4,
                                  .width = sizes[at / 2][0], .height = sizes[at / 2][1]));
    }
    expect_estimate(TEST_CLIP(.width = 256, .height = 256, .frame_count = 40, .alt_ref = true));
    expect_estimate(TEST_CLIP(.width = 256, .height = 256, .chroma = TEST_CHROMA_444, .bit_depth = 10));
}

static rlim_t address_space_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(line, sizeof line, file));
    fclose(file);
    return (rlim_t)strtoull(line, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void a_lack_of_memory_in_libvpx_is_not_damage_and_passes(void **state) {
    (void)state;
    skip_under_a_sanitizer();
    for (int codec = VSP_CODEC_VP8; codec <= VSP_CODEC_VP9; codec++) {
        test_clip *built = TEST_CLIP(.codec = (vsp_codec)codec, .width = 1600, .height = 1600,
                                     .frame_count = 1, .opaque = true);
        codec_rig rig;
        open_rig(&rig, built, vsp_libvpx_is_tested());
        struct rlimit old_limit;
        getrlimit(RLIMIT_AS, &old_limit);
        malloc_trim(0);
        setrlimit(RLIMIT_AS, &(struct rlimit){address_space_bytes() + (1 << 20), old_limit.rlim_max});
        void *volatile probe = malloc(8 << 20); /* An emulator ignores the limit. */
        vsp_picture pictures[VSP_PARTS];
        vsp_error_code code = probe ? VSP_ERROR_MEMORY : decode_frame(&rig, 0, pictures).code;
        setrlimit(RLIMIT_AS, &old_limit);
        free(probe);
        assert_int_equal(code, VSP_ERROR_MEMORY);
        vsp_decoder_reset(rig.decoder);
        assert_int_equal(decode_frame(&rig, 0, pictures).code, VSP_OK);
        release_pictures(pictures);
        close_rig(&rig);
        test_clip_free(built);
    }
}

int main(void) {
    mallopt(M_MMAP_THRESHOLD, 128 * 1024); /* So that freed pictures leave the address space. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_estimate_is_close_to_what_libvpx_allocates),
        cmocka_unit_test(a_lack_of_memory_in_libvpx_is_not_damage_and_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void) {
    puts("Left out: this is not glibc.");
    return 0;
}
#endif
