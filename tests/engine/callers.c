/* Games and files that behave oddly, within their rights. */
#include <stdio.h>

#include "engine/stage.h"
#include "support/clip.h"

static const film hero = {.frames = 30, .key_interval = 10};

/* Frame 1 is repeated as a hidden frame, before itself. */
static test_clip *build_with_hidden_frames(int count) {
    test_clip *built = TEST_CLIP(.codec = VSP_CODEC_VP8, .frame_count = 3, .opaque = true);
    for (int at = 1; at <= count; at++) {
        test_block *hidden = test_clip_insert_block(built, at);
        const test_block *shown = hidden + 1;
        test_bytes_append(&hidden->color, shown->color.data, shown->color.size);
        hidden->color.data[0] &= (uint8_t)~0x10;
        hidden->time_ns = shown->time_ns;
    }
    test_clip_mux(built);
    return built;
}

static void a_run_of_hidden_frames_is_many_short_steps_that_can_be_left(void **state) {
    (void)state;
    test_clip *built = build_with_hidden_frames(400);
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .decode_budget_ns = 1), NULL);
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL);
    vsp_player *player = start_player(clip, NULL, NULL);
    const vsp_view *view = vsp_player_get_view(player);
    vsp_player_seek(player, 1);
    int32_t updates = 0;
    for (; view->frame->index != 1; updates++) {
        vsp_engine_update(engine, 0);
    }
    assert_in_range(updates, 200, 202);

    for (int32_t frame = 0; frame < 3; frame++) {
        vsp_player_seek(player, frame);
        run_steps(engine, 50);
    }
    vsp_player_seek(player, 0);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_int_equal(test_frame_number(view->frame), 0);
    vsp_engine_destroy(engine);
    test_clip_free(built);
}

typedef struct owner {
    vsp_clip *other;
    int releases;
} owner;

static void release_other(void *user, const void *data) {
    (void)data;
    owner *self = user;
    self->releases++;
    assert_true(!self->other || vsp_clip_get_info(self->other)->frame_count == hero.frames);
    vsp_clip_release(self->other);
}

static void a_release_callback_may_release_any_other_clip_while_the_engine_is_destroyed(void **state) {
    (void)state;
    size_t size_bytes = 0;
    const void *data = film_bytes(hero, &size_bytes);
    /* Each of three clips holds the next, in every direction, and with or without a circle. */
    for (int round = 0; round < 8; round++) {
        vsp_engine *engine = open_stage(0);
        owner owners[3] = {{0}};
        vsp_clip *clips[3];
        for (int at = 0; at < 3; at++) {
            clips[at] =
                vsp_clip_open_memory(engine, data, size_bytes,
                                     &VSP_CLIP_OPTIONS(.release = release_other, .user = &owners[at]), NULL);
        }
        for (int at = 0; at < 2 + (round & 1); at++) {
            owners[at].other = clips[(at + 1 + (round >> 1 & 1)) % 3];
        }
        if (round & 4) {
            start_player(clips[1], NULL, LOOP);
        }
        vsp_engine_destroy(engine);
        for (int at = 0; at < 3; at++) {
            assert_int_equal(owners[at].releases, 1);
        }
    }
}

static void jobs_that_the_game_drops_are_asked_for_again(void **state) {
    (void)state;
    int32_t jobs = 0;
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 2, .request_job = count_job, .user = &jobs), NULL);
    vsp_player *player = vsp_player_create(open_film(engine, hero, VSP_CACHE_NEVER), NULL, NULL);
    vsp_player_seek(player, 5);
    for (int32_t update = 0; update < 100; update++) {
        for (jobs = update < 50 ? 0 : jobs; jobs > 0; jobs--) {
            vsp_engine_decode(engine, VSP_FOREVER);
        }
        vsp_engine_update(engine, 0);
        assert_true(update < 66 || shown(player) == 5);
    }
    assert_int_equal(jobs, 0);
    vsp_engine_destroy(engine);
}

static void a_job_system_that_is_only_slow_is_not_asked_for_more(void **state) {
    (void)state;
    int32_t jobs = 0;
    vsp_engine *engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = 4, .request_job = count_job, .user = &jobs), NULL);
    for (int at = 0; at < 8; at++) {
        start_player(open_film(engine, hero, VSP_CACHE_NEVER), NULL, LOOP);
    }
    for (int32_t update = 0; update < 200; update++) {
        assert_in_range(jobs--, 1, 4);
        tick(engine, 1, FRAME_NS);
    }
    vsp_engine_destroy(engine);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 512, "%s", message);
}

static void a_warning_names_its_clip(void **state) {
    (void)state;
    char warning[512] = "";
    size_t size_bytes = 0;
    const void *data = film_bytes(hero, &size_bytes);
    vsp_engine *engine = vsp_engine_create(
        &VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .log = keep_warning, .user = warning), NULL);
    vsp_clip_open_memory(engine, data, size_bytes - 9, &VSP_CLIP_OPTIONS(.name = "hero %s"), NULL);
    assert_int_equal(strncmp(warning, "hero %s: ", 9), 0);
    vsp_clip *clip = vsp_clip_open_memory(engine, data, size_bytes - 9, NULL, NULL);
    char name[64];
    snprintf(name, sizeof name, "clip %d (%d bytes in memory): ", (int)vsp_clip_get_info(clip)->id,
             (int)size_bytes - 9);
    assert_contains(warning, name);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_hidden_frames_is_many_short_steps_that_can_be_left),
        cmocka_unit_test(a_release_callback_may_release_any_other_clip_while_the_engine_is_destroyed),
        cmocka_unit_test(jobs_that_the_game_drops_are_asked_for_again),
        cmocka_unit_test(a_job_system_that_is_only_slow_is_not_asked_for_more),
        cmocka_unit_test(a_warning_names_its_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
