/* Cross-fades. */
#include "engine/stage.h"

static const film hero = {.frames = 30, .key_interval = 10};

static void both_segments_play_on_while_their_weights_cross(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", LOOP);
    tick(engine, ALL_STEPS, 0);
    assert_true(vsp_player_play(player, "attack", &VSP_PLAY(.fade_ns = 4 * FRAME_NS), NULL));
    const vsp_view *view = vsp_player_get_view(player);
    for (int32_t step = 1; step < 4; step++) {
        tick(engine, ALL_STEPS, FRAME_NS);
        assert_int_equal(view->frame->index, 20 + step);
        assert_int_equal(view->fade_frame->index, 10 + step);
        assert_true(view->fade_weight == 1 - (float)step / 4);
    }
    tick(engine, ALL_STEPS, FRAME_NS);
    assert_null(view->fade_frame);
    assert_int_equal(shown(player), 24);
    assert_string_equal(events_of(player), "started idle, started attack");
    vsp_engine_destroy(engine);
}

/* Drawing one half-clear sprite over the other would leave the overlap a quarter clear. */
static void where_both_are_solid_the_mix_stays_solid(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), NULL, NULL);
    uint8_t before[FILM_HEIGHT][FILM_WIDTH][4];
    assert_true(vsp_player_composite(player, before, FILM_WIDTH, FILM_HEIGHT, sizeof before[0], NULL, NULL));
    assert_true(vsp_player_play(player, NULL, &VSP_PLAY(.frame_offset = 4, .fade_ns = FRAME_NS), NULL));
    vsp_engine_update(engine, FRAME_NS / 2);
    uint8_t mix[FILM_HEIGHT][FILM_WIDTH][4];
    assert_true(vsp_player_composite(player, mix, FILM_WIDTH, FILM_HEIGHT, sizeof mix[0], NULL, NULL));
    assert_int_equal(mix[BOX_TOP][12][3], 255);
    assert_in_range(mix[BOX_TOP][2][3], 127, 128);
    assert_in_range(mix[BOX_TOP][2][0], before[BOX_TOP][2][0] / 2, before[BOX_TOP][2][0] / 2 + 1);
    assert_in_range(vsp_player_get_alpha(player, 22, BOX_TOP), 127, 128);
    assert_int_equal(vsp_player_get_view(player)->bounds.width, 24);
    vsp_engine_destroy(engine);
}

static void a_queued_fade_starts_at_its_seam_from_the_last_picture(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "land", ONCE);
    assert_true(vsp_player_queue(player, "attack", &VSP_PLAY(.fade_ns = 4 * FRAME_NS), NULL));
    const vsp_view *view = vsp_player_get_view(player);
    vsp_engine_update(engine, 9 * FRAME_NS);
    assert_null(view->fade_frame);
    vsp_engine_update(engine, 2 * FRAME_NS);
    assert_int_equal(view->frame->index, 21);
    assert_int_equal(view->fade_frame->index, 9);
    assert_true(view->fade_weight == 0.75F);
    vsp_engine_destroy(engine);
}

static void a_fade_that_is_cut_into_goes_on_from_its_heavier_picture(void **state) {
    (void)state;
    for (int32_t frames = 1; frames <= 3; frames += 2) {
        vsp_engine *engine = open_stage(VSP_NO_CACHE);
        vsp_engine_set_exact(engine, true);
        vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "land", LOOP);
        vsp_engine_update(engine, 0);
        assert_true(vsp_player_play(player, "idle", &VSP_PLAY(.fade_ns = 4 * FRAME_NS), NULL));
        vsp_engine_update(engine, frames * FRAME_NS);
        assert_true(vsp_player_play(player, "attack", &VSP_PLAY(.fade_ns = 4 * FRAME_NS), NULL));
        vsp_engine_update(engine, FRAME_NS);
        assert_int_equal(shown(player), 21);
        assert_int_equal(vsp_player_get_view(player)->fade_frame->index, frames == 1 ? 2 : 14);
        vsp_engine_destroy(engine);
    }
}

static void a_pause_freezes_a_fade_and_the_view_lasts_until_the_next_update(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_engine_set_exact(engine, true);
    vsp_player *player = start_player(open_film(engine, hero, VSP_CACHE_AUTO), "idle", LOOP);
    vsp_engine_update(engine, 0);
    assert_true(vsp_player_play(player, "attack", &VSP_PLAY(.fade_ns = 2 * FRAME_NS), NULL));
    vsp_engine_update(engine, FRAME_NS);
    vsp_player_set_paused(player, true);
    const vsp_view *view = vsp_player_get_view(player);
    uint64_t serial = view->serial;
    vsp_engine_update(engine, 50 * FRAME_NS);
    assert_int_equal(view->serial, serial);
    assert_true(vsp_player_play(player, "land", NULL, NULL));
    vsp_engine_purge(engine);
    assert_int_equal(view->fade_frame->index, 11);
    assert_in_range(vsp_player_get_alpha(player, (float)box_left(11), BOX_TOP), 127, 128);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_segments_play_on_while_their_weights_cross),
        cmocka_unit_test(where_both_are_solid_the_mix_stays_solid),
        cmocka_unit_test(a_queued_fade_starts_at_its_seam_from_the_last_picture),
        cmocka_unit_test(a_fade_that_is_cut_into_goes_on_from_its_heavier_picture),
        cmocka_unit_test(a_pause_freezes_a_fade_and_the_view_lasts_until_the_next_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
