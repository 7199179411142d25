/* Which VP9 reference slots are live, from headers written by hand. The decoder reuses the buffers of the
 * others, so a slot wrongly called dead would be a read of freed memory. */
#include "container/index.h"
#include "container/rig.h"

typedef struct header_bits {
    uint8_t bytes[16];
    int count;
} header_bits;

static void put(header_bits *bits, uint32_t value, int count) {
    for (int i = count - 1; i >= 0; i--, bits->count++) {
        bits->bytes[bits->count / 8] |= (uint8_t)((value >> i & 1) << (7 - bits->count % 8));
    }
}

static void add_packet(const void *data, size_t size) {
    test_bytes_append(&test_clip_insert_block(rig.built, rig.built->block_count)->color, data, size);
}

static void put_size(header_bits *bits, uint32_t width) {
    put(bits, width - 1, 16);
    put(bits, 47, 16);
}

/* A `width` of 0 takes the size of the first reference. */
static void add_inter(bool shown, uint32_t refreshed, const uint32_t references[3], uint32_t width) {
    header_bits bits = {0};
    put(&bits, 0x21, 6); /* The marker, profile 0, a new picture, not a key frame. */
    put(&bits, shown, 1);
    put(&bits, 0, shown ? 3 : 4); /* Not resilient, not intra-only, no reset. */
    put(&bits, refreshed, 8);
    for (int i = 0; i < 3; i++) {
        put(&bits, references[i] << 1 | 1, 4);
    }
    put(&bits, width == 0 ? 4 : 0, 3);
    if (width > 0) {
        put_size(&bits, width);
    }
    add_packet(bits.bytes, sizeof bits.bytes);
}

static void add_intra_only(uint32_t refreshed, uint32_t width) {
    header_bits bits = {0};
    put(&bits, 0x21, 6);
    put(&bits, 3, 3); /* Hidden, resilient, intra-only. */
    put(&bits, 0x498342, 24);
    put(&bits, refreshed, 8);
    put_size(&bits, width);
    add_packet(bits.bytes, sizeof bits.bytes);
}

static void expect_live(const uint8_t *expected, int count, int peak_pictures) {
    test_clip_restamp(rig.built);
    test_clip_mux(rig.built);
    vsp_heap *heap = vsp_heap_create(NULL);
    vsp_index built_index;
    vsp_limits limits = {1 << 20, 100, 100, 16, 1 << 20};
    assert_true(vsp_index_build(
        &built_index, heap, &(vsp_source){.data = rig.built->file.data, .size_bytes = rig.built->file.size},
        &limits, &rig.clip_options, &(vsp_log){0}, NULL));
    assert_int_equal(built_index.contents.runs[VSP_PART_COLOR].packet_count, count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(built_index.contents.runs[VSP_PART_COLOR].packets[i].live_slots, expected[i]);
    }
    assert_int_equal(built_index.tracks[VSP_PART_COLOR].peak_pictures, peak_pictures);
    vsp_index_free(&built_index, heap);
    assert_int_equal(vsp_heap_bytes(heap, VSP_MEMORY_CLIPS), 0);
    vsp_heap_destroy(heap);
}

static void a_slot_lives_from_its_refresh_to_its_last_read(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .opaque = true);
    add_inter(true, 0x01, (uint32_t[]){0, 1, 2}, 0);
    add_inter(false, 0x10, (uint32_t[]){0, 0, 7}, 64);
    add_intra_only(0x20, 64);
    add_inter(true, 0x01, (uint32_t[]){0, 4, 5}, 0);
    add_packet("\x8b", 1); /* Shows slot 3. */
    expect_live((uint8_t[]){0x8F, 0x89, 0x19, 0x39, 0x08, 0x00}, 6, 5);
}

static void a_damaged_packet_ends_every_life(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .opaque = true);
    add_inter(true, 0x01, (uint32_t[]){0, 0, 0}, 0);
    add_inter(true, 0x01, (uint32_t[]){0, 1, 2}, 101); /* Over the limit. */
    add_inter(true, 0x01, (uint32_t[]){3, 3, 3}, 0);
    expect_live((uint8_t[]){0x01, 0x00, 0x08, 0x00}, 4, 2);
}

static void an_inter_frame_over_the_size_limit_is_damaged(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .opaque = true);
    add_inter(true, 0x01, (uint32_t[]){0, 1, 2}, 8193);
    test_clip_mux(rig.built);
    rig_open_warned("frame 1 is damaged");
}

static void an_intra_only_frame_over_the_size_limit_is_refused(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .opaque = true);
    add_intra_only(0x01, 65536);
    test_clip_mux(rig.built);
    rig_refuse(VSP_ERROR_LIMIT, "65536x48");
}

static void endless_hidden_frames_are_refused(void **state) {
    (void)state;
    BUILD(.frame_count = 1, .opaque = true);
    for (int i = 0; i < 50; i++) {
        add_inter(false, 0x01, (uint32_t[]){0, 1, 2}, 0);
    }
    test_clip_mux(rig.built);
    rig.engine_options.max_frames = 10;
    rig_refuse(VSP_ERROR_LIMIT, "hidden frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_slot_lives_from_its_refresh_to_its_last_read),
        RIG_TEST(a_damaged_packet_ends_every_life),
        RIG_TEST(an_inter_frame_over_the_size_limit_is_damaged),
        RIG_TEST(an_intra_only_frame_over_the_size_limit_is_refused),
        RIG_TEST(endless_hidden_frames_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
