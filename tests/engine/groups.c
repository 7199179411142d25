/* Layers that share a playhead. */
#include "engine/stage.h"

static const film body_film = {.frames = 30, .key_interval = 10};
static const film glow_film = {.frames = 30, .vp8 = true};

typedef struct pair {
    vsp_engine *engine;
    vsp_player *body, *glow;
} pair;

static pair start_pair(void) {
    pair both = {.engine = open_stage(VSP_NO_CACHE)};
    both.body = start_player(open_film(both.engine, body_film, VSP_CACHE_AUTO), NULL, LOOP);
    both.glow = start_player(open_film(both.engine, glow_film, VSP_CACHE_AUTO), NULL, NULL);
    assert_true(vsp_player_join(both.glow, both.body, NULL));
    return both;
}

static void layers_show_the_same_frame_however_decoding_falls_behind(void **state) {
    (void)state;
    pair both = start_pair();
    uint64_t seed = 1;
    int32_t changes = 0;
    for (int32_t step = 0; step < 400; step++) {
        int32_t before = shown(both.body);
        if (random_below(&seed, 40) == 0) {
            vsp_player_seek(both.glow, random_below(&seed, 30));
        }
        tick(both.engine, random_below(&seed, 7), FRAME_NS / 2);
        assert_int_equal(shown(both.body), shown(both.glow));
        changes += shown(both.body) != before;
    }
    assert_true(changes > 100);
    assert_true(stats_of(both.engine).late_frames > 0);
    assert_ptr_not_equal(vsp_player_get_view(both.body)->frame->clip,
                         vsp_player_get_view(both.glow)->frame->clip);
    vsp_engine_destroy(both.engine);
}

static void a_hidden_layer_holds_nobody_up_and_never_returns_on_another_frame(void **state) {
    (void)state;
    pair both = start_pair();
    vsp_player_set_hidden(both.glow, true);
    for (int32_t frame = 1; frame <= 8; frame++) {
        tick(both.engine, 1, FRAME_NS);
        assert_int_equal(shown(both.body), frame);
    }
    vsp_player_set_hidden(both.glow, false);
    tick(both.engine, 0, 0);
    assert_int_equal(shown(both.glow), -1);
    tick(both.engine, ALL_STEPS, 0);
    assert_int_equal(shown(both.glow), 8);
    vsp_engine_destroy(both.engine);
}

static void a_group_has_one_queue_of_events(void **state) {
    (void)state;
    pair both = start_pair();
    assert_true(vsp_player_play(both.glow, "attack", NULL, NULL));
    tick(both.engine, 0, 6 * FRAME_NS);
    assert_string_equal(events_of(both.body), "started attack, hit");
    assert_string_equal(events_of(both.glow), "");
    vsp_engine_destroy(both.engine);
}

static void a_layer_plays_on_when_it_leaves_or_is_left(void **state) {
    (void)state;
    for (int destroys = 0; destroys < 2; destroys++) {
        pair both = start_pair();
        assert_true(vsp_player_play(both.body, "idle", LOOP, NULL));
        tick(both.engine, ALL_STEPS, FRAME_NS);
        if (destroys) {
            vsp_clip_release(status_of(both.body).clip);
            vsp_player_destroy(both.body);
        } else {
            assert_true(vsp_player_leave(both.glow, NULL));
            vsp_player_set_paused(both.body, true);
        }
        tick(both.engine, ALL_STEPS, FRAME_NS);
        assert_int_equal(shown(both.glow), 12);
        assert_string_equal(status_of(both.glow).segment, "idle");
        assert_true(destroys || shown(both.body) == 11);
        vsp_engine_destroy(both.engine);
    }
}

static void clips_that_cannot_keep_step_are_refused(void **state) {
    (void)state;
    pair both = start_pair();
    vsp_clip *shorter = open_film(both.engine, (film){.frames = 10}, VSP_CACHE_AUTO);
    vsp_error error;
    assert_false(vsp_player_join(start_player(shorter, NULL, NULL), both.body, &error));
    assert_contains(error.message, "it has 10, not 30");
    assert_false(vsp_player_play(both.body, NULL, &VSP_PLAY(.clip = shorter), &error));
    assert_contains(error.message, "another clip");
    vsp_engine_destroy(both.engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_show_the_same_frame_however_decoding_falls_behind),
        cmocka_unit_test(a_hidden_layer_holds_nobody_up_and_never_returns_on_another_frame),
        cmocka_unit_test(a_group_has_one_queue_of_events),
        cmocka_unit_test(a_layer_plays_on_when_it_leaves_or_is_left),
        cmocka_unit_test(clips_that_cannot_keep_step_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
