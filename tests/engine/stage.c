#include "engine/stage.h"

#include <stdio.h>

#include "support/clip.h"

enum {
    FIRST_GREY = 24,
    GREY_STEP = 3
};

static void paint(const test_picture *picture, int frame, void *user) {
    (void)user;
    memset(picture->planes[VSP_PLANE_Y], FIRST_GREY + GREY_STEP * frame, (size_t)FILM_WIDTH * FILM_HEIGHT);
    for (int y = BOX_TOP; y < BOX_TOP + BOX_SIZE; y++) {
        memset(picture->planes[VSP_PLANE_A] + y * FILM_WIDTH + box_left(frame), 255, BOX_SIZE);
    }
}

static bool is_same_film(film a, film b) {
    return a.frames == b.frames && a.key_interval == b.key_interval && a.lean == b.lean && a.vp8 == b.vp8 &&
           a.ntsc == b.ntsc;
}

test_clip *build_film(film spec) {
    return TEST_CLIP(.codec = spec.vp8 ? VSP_CODEC_VP8 : VSP_CODEC_VP9, .width = FILM_WIDTH,
                     .height = FILM_HEIGHT, .frame_count = spec.frames,
                     .rate_numerator = spec.ntsc ? 30000 : 25, .rate_denominator = spec.ntsc ? 1001 : 1,
                     .lossless = true, .lean = spec.lean, .key_interval = spec.key_interval, .paint = paint);
}

const void *film_bytes(film spec, size_t *size_bytes) {
    static struct {
        film spec;
        test_clip *clip;
    } made[16];
    int at = 0;
    while (made[at].clip && !is_same_film(made[at].spec, spec)) {
        assert_true(++at < COUNT_OF(made));
    }
    if (!made[at].clip) {
        made[at].spec = spec;
        made[at].clip = build_film(spec);
    }
    *size_bytes = made[at].clip->file.size;
    return made[at].clip->file.data;
}

static void ignore_request(void *user, vsp_engine *engine) {
    (void)user;
    (void)engine;
}

void count_job(void *user, vsp_engine *engine) {
    (void)engine;
    (*(int32_t *)user)++;
}

vsp_engine *open_stage(int64_t cache_budget_bytes) {
    vsp_engine *engine = vsp_engine_create(
        &VSP_ENGINE_OPTIONS(.request_job = ignore_request, .cache_budget_bytes = cache_budget_bytes), NULL);
    assert_non_null(engine);
    return engine;
}

vsp_clip_options film_options(film spec, vsp_cache_policy cache) {
    static const vsp_segment segments[] = {{"land", 0, 10, 0}, {"idle", 10, 10, 0}, {"attack", 20, 10, 0}};
    static const vsp_clip_event events[] = {{"step", 12}, {"hit", 25}};
    /* VP8 is not lossless, so its alpha needs snapping for the box to be exact. */
    return VSP_CLIP_OPTIONS(.cache = cache, .alpha_snap = spec.vp8 ? 64 : 0, .segments = segments,
                            .events = events, .segment_count = spec.frames < 30 ? spec.frames / 10 : 3,
                            .event_count = (spec.frames > 12) + (spec.frames > 25));
}

vsp_clip *open_film(vsp_engine *engine, film spec, vsp_cache_policy cache) {
    size_t size_bytes = 0;
    const void *data = film_bytes(spec, &size_bytes);
    vsp_clip_options options = film_options(spec, cache);
    vsp_clip *clip = vsp_clip_open_memory(engine, data, size_bytes, &options, NULL);
    assert_non_null(clip);
    return clip;
}

vsp_player *start_player(vsp_clip *clip, const char *segment, const vsp_play_options *options) {
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    assert_true(!options || vsp_player_play(player, segment, options, NULL));
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    return player;
}

void run_steps(vsp_engine *engine, int32_t steps) {
    while (steps-- > 0 && vsp_engine_decode(engine, 0)) {
    }
}

void tick(vsp_engine *engine, int32_t steps, int64_t elapsed_ns) {
    run_steps(engine, steps);
    vsp_engine_update(engine, elapsed_ns);
}

int32_t shown(const vsp_player *player) {
    const vsp_frame *frame = vsp_player_get_view(player)->frame;
    if (!frame) {
        return -1;
    }
    vsp_rect box = {box_left(frame->index), BOX_TOP, BOX_SIZE, BOX_SIZE};
    assert_memory_equal(&frame->bounds, &box, sizeof box);
    if (!frame->planes_released) {
        const vsp_plane *luma = &frame->planes[VSP_PLANE_Y];
        int grey = luma->data[(box.y + 8 - frame->area.y) * luma->stride_bytes + box.x + 8 - frame->area.x];
        assert_int_equal((grey - FIRST_GREY + 1) / GREY_STEP, frame->index);
    }
    return frame->index;
}

vsp_stats stats_of(vsp_engine *engine) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(engine, &stats);
    return stats;
}

vsp_player_status status_of(const vsp_player *player) {
    vsp_player_status status = {.size = sizeof status};
    vsp_player_get_status(player, &status);
    return status;
}

const char *events_of(vsp_player *player) {
    static const char *const verbs[] = {
        [VSP_EVENT_STARTED] = "started ",   [VSP_EVENT_FRAME] = "",       [VSP_EVENT_LOOPED] = "looped ",
        [VSP_EVENT_FINISHED] = "finished ", [VSP_EVENT_ERROR] = "error ", [VSP_EVENT_OVERFLOW] = "lost "};
    static char text[8192];
    size_t length = 0;
    text[0] = '\0';
    vsp_event event = {.size = sizeof event};
    while (vsp_player_poll_event(player, &event)) {
        char lost[24];
        snprintf(lost, sizeof lost, "%lld", (long long)event.lost);
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s%s", length > 0 ? ", " : "",
                                   verbs[event.type], event.lost > 0 ? lost : event.name);
        assert_true(length < sizeof text);
    }
    return text;
}
