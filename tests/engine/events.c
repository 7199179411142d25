/* Events as the game polls them. tests/timeline/ holds their order against a model. */
#include "engine/stage.h"

static const film hero = {.frames = 30, .key_interval = 10};

static void events_fire_once_and_in_order_though_no_frame_is_decoded(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", &VSP_PLAY(.loops = 2));
    assert_true(vsp_player_queue(player, "attack", &VSP_PLAY(.reverse = true), NULL));
    tick(engine, 0, 100 * FRAME_NS);
    assert_string_equal(events_of(player), "started idle, step, looped idle, step, finished idle, "
                                           "started attack, hit, finished attack");
    tick(engine, ALL_STEPS, FRAME_NS);
    assert_string_equal(events_of(player), "");
    assert_int_equal(shown(player), 20);
    vsp_engine_destroy(engine);
}

static void a_full_queue_says_how_many_it_lost_and_where(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = vsp_player_create(open_film(engine, hero, VSP_CACHE_AUTO),
                                           &VSP_PLAYER_OPTIONS(.event_capacity = 3), NULL);
    assert_true(vsp_player_play(player, "idle", LOOP, NULL));
    tick(engine, 0, 1000 * FRAME_NS);
    vsp_event event = {.size = sizeof event};
    assert_true(vsp_player_poll_event(player, &event));
    tick(engine, 0, 5 * FRAME_NS);
    /* 100 loops give a start, 100 steps and 100 loopings, of which three were held. */
    assert_string_equal(events_of(player), "step, looped idle, lost 198, step");
    vsp_engine_destroy(engine);
}

static void a_seek_fires_nothing_and_a_play_cuts_off_without_a_finish(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, ONCE);
    tick(engine, 0, FRAME_NS);
    vsp_player_seek(player, 25);
    tick(engine, 0, FRAME_NS);
    assert_true(vsp_player_play(player, "land", NULL, NULL));
    tick(engine, 0, 0);
    assert_string_equal(events_of(player), "started , started land");
    vsp_engine_destroy(engine);
}

static void an_event_says_which_play_it_came_from(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    int swing = 0;
    vsp_player *player =
        start_player(open_film(engine, hero, VSP_CACHE_AUTO), "attack", &VSP_PLAY(.user = &swing));
    tick(engine, 0, 5 * FRAME_NS);
    assert_true(vsp_player_play(player, "idle", NULL, NULL));
    assert_false(vsp_player_poll_event(player, &(vsp_event){0}));
    vsp_event event = {.size = sizeof event};
    assert_true(vsp_player_poll_event(player, &event) && vsp_player_poll_event(player, &event));
    assert_string_equal(event.name, "hit");
    assert_string_equal(event.segment, "attack");
    assert_ptr_equal(event.user, &swing);
    vsp_engine_destroy(engine);
}

static void an_event_outlives_the_clip_that_the_game_released(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *guest = open_film(engine, hero, VSP_CACHE_AUTO);
    vsp_player *player =
        start_player(open_film(engine, hero, VSP_CACHE_AUTO), "attack", &VSP_PLAY(.clip = guest));
    assert_true(vsp_player_queue(player, "land", LOOP, NULL));
    vsp_clip_release(guest);
    tick(engine, ALL_STEPS, 12 * FRAME_NS);
    tick(engine, ALL_STEPS, 0);
    int64_t clip_bytes = stats_of(engine).clip_bytes;
    assert_string_equal(events_of(player), "started attack, hit, finished attack, started land");
    assert_int_equal(stats_of(engine).clip_bytes, clip_bytes / 2);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_fire_once_and_in_order_though_no_frame_is_decoded),
        cmocka_unit_test(a_full_queue_says_how_many_it_lost_and_where),
        cmocka_unit_test(a_seek_fires_nothing_and_a_play_cuts_off_without_a_finish),
        cmocka_unit_test(an_event_says_which_play_it_came_from),
        cmocka_unit_test(an_event_outlives_the_clip_that_the_game_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
