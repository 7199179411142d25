/* Each limit admits a clip that is at it, and refuses one that is past it. */
#include "container/rig.h"

static void expect_limit(int32_t *limit, int32_t needed, const char *name) {
    *limit = needed;
    rig_open();
    *limit = needed - 1;
    rig_refuse(VSP_ERROR_LIMIT, name);
}

static void the_file_size_is_limited(void **state) {
    (void)state;
    rig.engine_options.max_file_bytes = (int64_t)BUILD(.frame_count = 1)->file.size;
    rig_open();
    rig.engine_options.max_file_bytes--;
    rig_refuse(VSP_ERROR_LIMIT, "max_file_bytes");
}

static void the_frame_count_is_limited(void **state) {
    (void)state;
    BUILD(.frame_count = 5);
    expect_limit(&rig.engine_options.max_frames, 5, "max_frames");
}

static void endless_padding_is_refused(void **state) {
    (void)state;
    test_bytes *cluster = &BUILD(.frame_count = 1)->layout.cluster_extra;
    for (int i = 0; i < 600000; i++) {
        test_bytes_append(cluster, "\xec\x80", 2);
    }
    test_clip_mux(rig.built);
    rig.engine_options.max_frames = 10;
    rig_refuse(VSP_ERROR_LIMIT, "more elements");
}

static void the_size_that_the_container_gives_is_limited(void **state) {
    (void)state;
    BUILD(.frame_count = 1)->spec.height = 8193;
    test_clip_mux(rig.built);
    rig_refuse(VSP_ERROR_LIMIT, "64x8193, over the limit of 8192");
    expect_limit(&rig.engine_options.max_dimension, 8193, "max_dimension");
}

static void the_size_in_a_frame_header_is_limited_whatever_the_container_says(void **state) {
    (void)state;
    for (int codec = VSP_CODEC_VP8; codec <= VSP_CODEC_VP9; codec++) {
        BUILD(.codec = (vsp_codec)codec, .frame_count = 1)->spec = (test_clip_spec){
            .codec = (vsp_codec)codec, .width = 8, .height = 8, .rate_numerator = 30, .rate_denominator = 1};
        expect_limit(&rig.engine_options.max_dimension, 64, "a frame is 64x48");
    }
}

static void a_later_alpha_key_frame_is_held_to_the_limit(void **state) {
    (void)state;
    test_clip *built = BUILD(.codec = VSP_CODEC_VP8, .frame_count = 4, .key_interval = 2);
    memcpy(built->file.data + built->blocks[2].alpha_offset + 6, "\xff\x3f\xff\x3f", 4);
    rig_refuse(VSP_ERROR_LIMIT, "16383x16383");
}

static void pictures_may_grow_only_so_far_past_the_first(void **state) {
    (void)state;
    test_clip *built = BUILD(.codec = VSP_CODEC_VP8, .frame_count = 6, .key_interval = 2);
    uint8_t *second = built->file.data + built->blocks[2].color_offset + 6;
    uint8_t *third = built->file.data + built->blocks[4].color_offset + 6;
    memcpy(second, (uint8_t[]){0, 8, 0, 8}, 4);
    rig_open();
    memcpy(second, (uint8_t[]){0, 8, 1, 8}, 4);
    rig_refuse(VSP_ERROR_LIMIT, "grow from 64x48 to 2048x2049");
    /* A wide picture and a tall one take the room of both. */
    memcpy(second, (uint8_t[]){0, 32, 16, 0}, 4);
    memcpy(third, (uint8_t[]){16, 0, 0, 32}, 4);
    rig_refuse(VSP_ERROR_LIMIT, "grow from 64x48 to 16x8192");
}

static void the_canvas_is_limited(void **state) {
    (void)state;
    BUILD(.frame_count = 1,
          .tags = (test_tag[]){
              {"VSPRITE_VERSION", "1.0"}, {"VSPRITE_CANVAS", "100 50"}, {"VSPRITE_TRIM", "0 0 64 48"}, {0}});
    expect_limit(&rig.engine_options.max_dimension, 100, "the canvas is 100x50");
}

static void the_display_size_stays_within_the_limit(void **state) {
    (void)state;
    ebml_number(&BUILD(.frame_count = 1)->layout.video_extra, VSP_ID_DISPLAY_WIDTH, 128);
    rig.engine_options.max_dimension = 64;
    rig_open();
    assert_int_equal(rig.info->display_width, 64);
    assert_int_equal(rig.info->display_height, 24);
}

static void metadata_is_limited(void **state) {
    (void)state;
    static char text[1 << 20];
    memset(text, 'x', sizeof text - 1);
    BUILD(.frame_count = 1, .tags = (test_tag[]){{"COMMENT", text}, {0}});
    rig_refuse(VSP_ERROR_LIMIT, "max_metadata_bytes");
    rig.engine_options.max_metadata_bytes = sizeof text + 1024;
    rig_open();
}

/* Nests tags until the innermost is at `depth`. */
static void build_nested(int depth) {
    test_bytes *segment = &BUILD(.frame_count = 1)->layout.segment_extra;
    size_t first = ebml_begin(segment, VSP_ID_TAGS);
    size_t second = ebml_begin(segment, VSP_ID_TAG);
    size_t step = 0;
    for (int level = 4; level <= depth; level++) {
        size_t start = segment->size;
        step = ebml_begin(segment, VSP_ID_SIMPLE_TAG) - start;
    }
    ebml_end(segment, first);
    for (size_t body = second; body <= segment->size; body += step) {
        ebml_end(segment, body);
    }
    test_clip_mux(rig.built);
}

static void nesting_is_limited(void **state) {
    (void)state;
    build_nested(16);
    rig_open();
    build_nested(17);
    rig_refuse(VSP_ERROR_LIMIT, "max_nesting");
    expect_limit(&rig.engine_options.max_nesting, 17, "max_nesting");
}

static void no_nesting_limit_lets_the_stack_overflow(void **state) {
    (void)state;
    build_nested(50000);
    rig.engine_options.max_nesting = INT32_MAX;
    rig_refuse(VSP_ERROR_LIMIT, "limit of 28");
}

static struct {
    int calls_left;
    size_t held_bytes;
} budget;

static void *allocate(void *user, size_t size_bytes) {
    (void)user;
    if (budget.calls_left-- == 0) {
        return NULL;
    }
    budget.held_bytes += size_bytes;
    return malloc(size_bytes);
}

static void release(void *user, void *memory, size_t size_bytes) {
    (void)user;
    budget.held_bytes -= size_bytes;
    free(memory);
}

static void any_allocation_of_opening_may_fail(void **state) {
    (void)state;
    test_clip *built =
        BUILD(.width = 16, .height = 16, .frame_count = 70, .chapters = (test_chapter[]){{"idle", 0, 0}, {0}},
              .tags = (test_tag[]){{"VSPRITE_VERSION", "1.0"}, {"VSPRITE_EVENTS", "1 step"}, {0}});
    static const vsp_allocator allocator = {allocate, release, NULL};
    rig.engine_options.allocator = &allocator;
    bool opened = false;
    for (int failing = 0; !opened; failing++) {
        budget.calls_left = -1;
        vsp_engine *engine = vsp_engine_create(&rig.engine_options, NULL);
        budget.calls_left = failing;
        opened = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, &rig.error) != NULL;
        assert_true(opened ? failing > 15 : rig.error.code == VSP_ERROR_MEMORY);
        vsp_engine_destroy(engine);
        assert_int_equal(budget.held_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_file_size_is_limited),
        RIG_TEST(the_frame_count_is_limited),
        RIG_TEST(endless_padding_is_refused),
        RIG_TEST(the_size_that_the_container_gives_is_limited),
        RIG_TEST(the_size_in_a_frame_header_is_limited_whatever_the_container_says),
        RIG_TEST(a_later_alpha_key_frame_is_held_to_the_limit),
        RIG_TEST(pictures_may_grow_only_so_far_past_the_first),
        RIG_TEST(the_canvas_is_limited),
        RIG_TEST(the_display_size_stays_within_the_limit),
        RIG_TEST(metadata_is_limited),
        RIG_TEST(nesting_is_limited),
        RIG_TEST(no_nesting_limit_lets_the_stack_overflow),
        RIG_TEST(any_allocation_of_opening_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
