#include "container/rig.h"

#include "container/twin.h"

test_rig rig;

static void record_warning(void *user, const char *message) {
    (void)user;
    rig.warning_count++;
    snprintf(rig.warning, sizeof rig.warning, "%s", message);
}

int rig_reset(void **state) {
    (void)state;
    vsp_engine_destroy(rig.engine);
    twin_close();
    test_clip_free(rig.built);
    free(rig.pixels);
    /* With no cache, every seek is a real one. */
    rig = (test_rig){.engine_options =
                         VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .cache_budget_bytes = VSP_NO_CACHE,
                                            .log = record_warning),
                     .clip_options = VSP_CLIP_OPTIONS(.strict = false)};
    return 0;
}

test_clip *rig_use(test_clip *built) {
    test_clip_free(rig.built);
    rig.built = built;
    return built;
}

bool rig_try(const void *data, size_t size) {
    vsp_engine_destroy(rig.engine);
    rig.engine = vsp_engine_create(&rig.engine_options, &rig.error);
    assert_non_null(rig.engine);
    rig.warning_count = 0;
    rig.warning[0] = '\0';
    rig.clip = vsp_clip_open_memory(rig.engine, data, size, &rig.clip_options, &rig.error);
    rig.info = vsp_clip_get_info(rig.clip);
    rig.player = vsp_player_create(rig.clip, NULL, NULL);
    vsp_player_play(rig.player, NULL, NULL, NULL);
    vsp_player_set_paused(rig.player, true);
    twin_open(data, size);
    return rig.clip != NULL;
}

static void open_built(void) {
    if (!rig_try(rig.built->file.data, rig.built->file.size)) {
        fail_msg("the clip was refused: %s", rig.error.message);
    }
}

void rig_open(void) {
    test_clip_mux(rig.built);
    open_built();
    assert_string_equal(rig.warning, "");
}

void rig_open_warned(const char *part) {
    rig.clip_options.strict = true;
    rig_refuse(VSP_ERROR_DAMAGED, part);
    rig.clip_options.strict = false;
    open_built();
    assert_contains(rig.warning, part);
    assert_int_equal(rig.warning_count, 1);
}

void rig_refuse(vsp_error_code code, const char *part) {
    assert_false(rig_try(rig.built->file.data, rig.built->file.size));
    assert_contains(rig.error.message, part);
    assert_int_equal(rig.error.code, code);
}

const vsp_frame *rig_show(int frame) {
    vsp_player_seek(rig.player, frame);
    if (!vsp_player_wait(rig.player, VSP_FOREVER, &rig.error)) {
        fail_msg("frame %d: %s", frame, rig.error.message);
    }
    twin_expect(vsp_player_get_view(rig.player)->frame);
    return vsp_player_get_view(rig.player)->frame;
}

const uint8_t *rig_pixel(int frame, int x, int y) {
    rig_show(frame);
    size_t stride_bytes = (size_t)rig.info->width * 4;
    free(rig.pixels);
    rig.pixels = malloc(stride_bytes * (size_t)rig.info->height);
    assert_true(vsp_player_composite(rig.player, rig.pixels, rig.info->width, rig.info->height, stride_bytes,
                                     NULL, &rig.error));
    return rig.pixels + (size_t)y * stride_bytes + (size_t)x * 4;
}

void rig_expect_frames(int first, int count) {
    assert_int_equal(rig.info->frame_count, count);
    for (int step = 0; step < 2 * count; step++) {
        int frame = step < count ? step : 2 * count - 1 - step;
        assert_int_equal(test_frame_number(rig_show(frame)), first + frame);
    }
}

void rig_tag_color(int matrix, int range) {
    test_bytes *video = &rig.built->layout.video_extra;
    size_t colour = ebml_begin(video, VSP_ID_COLOUR);
    if (matrix >= 0) {
        ebml_number(video, VSP_ID_MATRIX, (uint64_t)matrix);
    }
    if (range >= 0) {
        ebml_number(video, VSP_ID_RANGE, (uint64_t)range);
    }
    ebml_end(video, colour);
}

void rig_add_track(int number, int type, const char *codec_id) {
    test_bytes *tracks = &rig.built->layout.tracks_extra;
    size_t track = ebml_begin(tracks, VSP_ID_TRACK);
    ebml_number(tracks, VSP_ID_TRACK_NUMBER, (uint64_t)number);
    ebml_number(tracks, VSP_ID_TRACK_TYPE, (uint64_t)type);
    ebml_string(tracks, VSP_ID_CODEC_ID, codec_id);
    ebml_end(tracks, track);
}
