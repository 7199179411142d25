#include "container/twin.h"

#include "container/rig.h"
#include "support/reader.h"

static struct {
    test_bytes file;
    test_reader reader;
    vsp_engine *engine;
    vsp_player *player;
    int warning_count;
} twin;

static void count_warning(void *user, const char *message) {
    (void)user;
    (void)message;
    twin.warning_count++;
}

static void expect_same_info(const vsp_clip *clip) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    assert_true(info->streamed && !rig.info->streamed);
    assert_memory_equal(&info->duration_ns, &rig.info->duration_ns,
                        offsetof(vsp_clip_info, seek_point_count) + sizeof(int32_t) -
                            offsetof(vsp_clip_info, duration_ns));
    assert_int_equal(info->audio_track_count, rig.info->audio_track_count);
    assert_int_equal(info->subtitle_track_count, rig.info->subtitle_track_count);
    for (int32_t at = 0; at < info->subtitle_track_count; at++) {
        assert_int_equal(info->subtitle_tracks[at].cue_count, rig.info->subtitle_tracks[at].cue_count);
    }
    for (int32_t at = 0; at < info->seek_point_count; at++) {
        assert_int_equal(info->seek_points[at], rig.info->seek_points[at]);
    }
    for (int32_t at = 0; at < info->segment_count; at++) {
        assert_string_equal(info->segments[at].name, rig.info->segments[at].name);
    }
    for (int32_t frame = 0; frame < info->frame_count; frame++) {
        assert_int_equal(vsp_clip_get_frame_time(clip, frame), vsp_clip_get_frame_time(rig.clip, frame));
    }
}

void twin_open(const void *data, size_t size) {
    twin_close();
    if (!data ||
        (rig.engine_options.max_file_bytes > 0 && (int64_t)size > rig.engine_options.max_file_bytes)) {
        return;
    }
    test_bytes_append(&twin.file, data, size);
    twin.reader = (test_reader){.data = twin.file.data, .size = size, .most_bytes = 100};
    vsp_engine_options engine_options = rig.engine_options;
    engine_options.log = count_warning;
    vsp_clip_options options = rig.clip_options;
    options.read_ahead_bytes = 1000 + size / 10;
    vsp_error error;
    twin.engine = vsp_engine_create(&engine_options, NULL);
    vsp_clip *clip = test_stream(twin.engine, &twin.reader, &options, &error);
    assert_int_equal(twin.warning_count, rig.warning_count);
    assert_int_equal(clip != NULL, rig.clip != NULL);
    if (!clip) {
        assert_string_equal(error.message, rig.error.message);
        return;
    }
    expect_same_info(clip);
    twin.player = vsp_player_create(clip, NULL, NULL);
}

void twin_expect(const vsp_frame *frame) {
    vsp_error error;
    vsp_player_seek(twin.player, frame->index);
    if (!vsp_player_wait(twin.player, VSP_FOREVER, &error)) {
        fail_msg("streamed frame %d: %s", frame->index, error.message);
    }
    const vsp_plane *planes = vsp_player_get_view(twin.player)->frame->planes;
    for (int at = 0; at < 4; at++) {
        const vsp_plane *plane = &frame->planes[at];
        assert_int_equal(planes[at].data != NULL, plane->data != NULL);
        for (int32_t y = 0; y < plane->height && plane->data; y++) {
            assert_memory_equal(planes[at].data + y * planes[at].stride_bytes,
                                plane->data + y * plane->stride_bytes, (size_t)plane->width);
        }
    }
}

void twin_close(void) {
    vsp_engine_destroy(twin.engine);
    assert_int_equal(vsp_atomic_load(&twin.reader.closes), twin.player != NULL);
    test_bytes_free(&twin.file);
    memset(&twin, 0, sizeof twin);
}
