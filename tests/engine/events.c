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

static void a_full_queue_drops_the_oldest_and_says_how_many(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = vsp_player_create(open_film(engine, hero, VSP_CACHE_AUTO),
                                           &VSP_PLAYER_OPTIONS(.event_capacity = 3), NULL);
    assert_true(vsp_player_play(player, "idle", LOOP, NULL));
    tick(engine, 0, 1000 * FRAME_NS);
    /* 100 loops give a start, 100 steps and 100 loopings, of which three are held. */
    assert_string_equal(events_of(player), "lost 198, looped idle, step, looped idle");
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

static void an_event_keeps_its_names_and_not_its_clip(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *guest = open_film(engine, hero, VSP_CACHE_AUTO);
    int64_t one_clip_bytes = stats_of(engine).clip_bytes;
    vsp_player *player =
        start_player(open_film(engine, hero, VSP_CACHE_AUTO), "attack", &VSP_PLAY(.clip = guest));
    assert_true(vsp_player_queue(player, "land", LOOP, NULL));
    vsp_clip_release(guest);
    tick(engine, ALL_STEPS, 12 * FRAME_NS);
    tick(engine, ALL_STEPS, 0);
    assert_in_range(stats_of(engine).clip_bytes, 0, one_clip_bytes + 200);
    assert_string_equal(events_of(player), "started attack, hit, finished attack, started land");
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_fire_once_and_in_order_though_no_frame_is_decoded),
        cmocka_unit_test(a_full_queue_drops_the_oldest_and_says_how_many),
        cmocka_unit_test(a_seek_fires_nothing_and_a_play_cuts_off_without_a_finish),
        cmocka_unit_test(an_event_says_which_play_it_came_from),
        cmocka_unit_test(an_event_keeps_its_names_and_not_its_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
