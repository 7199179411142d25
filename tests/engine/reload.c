/* Replacing a clip under its players. */
#include "engine/twins.h"

static void a_reload_of_the_same_file_changes_nothing_that_follows(void **state) {
    (void)state;
    twin steady = open_twin(NULL);
    twin reloaded = open_twin(NULL);
    uint64_t seed = 4;
    for (int32_t round = 0; round < 1500; round++) {
        uint64_t command = (uint64_t)random_below(&seed, INT32_MAX);
        command_twin(&steady, command);
        command_twin(&reloaded, command);
        if (random_below(&seed, 6) == 0) {
            vsp_clip **clip = round % 2 ? &reloaded.clip : &reloaded.guest;
            vsp_clip *fresh =
                open_film(reloaded.engine, round % 2 ? twin_film : twin_guest_film, VSP_CACHE_AUTO);
            assert_true(vsp_clip_replace(*clip, fresh, NULL));
            vsp_clip_release(*clip);
            *clip = fresh;
        }
        int64_t step_ns = random_below(&seed, (int32_t)(3 * FRAME_NS));
        vsp_engine_update(steady.engine, step_ns);
        vsp_engine_update(reloaded.engine, step_ns);
        expect_same_status(&steady, &reloaded);
        expect_same_view(&steady, &reloaded);
        expect_same_events(&steady, &reloaded, 1000);
        const vsp_clip *on_show = vsp_player_get_view(reloaded.player)->frame->clip;
        assert_true(on_show == reloaded.clip || on_show == reloaded.guest);
    }
    vsp_engine_destroy(steady.engine);
    vsp_engine_destroy(reloaded.engine);
}

static vsp_clip *open_recut(vsp_engine *engine, const vsp_segment *segments, int32_t count) {
    size_t size_bytes = 0;
    const void *data = film_bytes((film){.frames = 60, .key_interval = 10}, &size_bytes);
    return vsp_clip_open_memory(engine, data, size_bytes,
                                &VSP_CLIP_OPTIONS(.segments = segments, .segment_count = count), NULL);
}

static void players_keep_their_segment_by_name_and_their_time(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, twin_film, VSP_CACHE_AUTO);
    vsp_player *idler = start_player(clip, "idle", LOOP);
    vsp_player *attacker = start_player(clip, "attack", LOOP);
    vsp_player *finished = start_player(clip, "idle", ONCE);
    assert_true(vsp_player_queue(idler, "attack", NULL, NULL));
    assert_true(vsp_player_keep_ready(idler, "attack", NULL, NULL));
    vsp_player_advance(finished, 20 * FRAME_NS);
    tick(engine, 0, 7 * FRAME_NS);
    tick(engine, ALL_STEPS, 0);
    events_of(idler);
    events_of(attacker);
    events_of(finished);
    int64_t one_clip_bytes = stats_of(engine).clip_bytes;

    vsp_clip *fresh = open_recut(engine, (vsp_segment[]){{"attack", 0, 5, 0}, {"idle", 30, 20, 0}}, 2);
    int64_t fresh_bytes = stats_of(engine).clip_bytes - one_clip_bytes;
    assert_true(vsp_clip_replace(clip, fresh, NULL));
    vsp_clip_release(clip);
    tick(engine, 0, 0);
    assert_int_equal(shown(idler), 17);
    tick(engine, ALL_STEPS, 0);
    assert_int_equal(shown(idler), 37);
    assert_int_equal(shown(attacker), 2);
    assert_int_equal(shown(finished), 49);
    assert_int_equal(status_of(finished).state, VSP_STATE_FINISHED);
    assert_int_equal(stats_of(engine).clip_bytes, fresh_bytes);
    tick(engine, ALL_STEPS, 14 * FRAME_NS);
    assert_string_equal(events_of(idler), "finished idle, started attack");
    assert_int_equal(shown(idler), 1);
    vsp_engine_destroy(engine);
}

static void a_missing_segment_or_a_layer_of_another_length_changes_nothing(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, twin_film, VSP_CACHE_AUTO);
    vsp_clip *armour = open_film(engine, twin_film, VSP_CACHE_AUTO);
    vsp_player *idler = start_player(clip, "idle", LOOP);
    vsp_player *attacker = start_player(clip, "attack", LOOP);
    vsp_clip *fresh = open_recut(engine, (vsp_segment[]){{"idle", 30, 20, 0}}, 1);
    vsp_error error;
    assert_false(vsp_clip_replace(clip, fresh, &error));
    assert_contains(error.message, "no segment \"attack\"");
    assert_ptr_equal(status_of(idler).clip, clip);
    vsp_player_destroy(attacker);

    vsp_player *layer = start_player(armour, NULL, NULL);
    assert_true(vsp_player_join(layer, idler, NULL));
    assert_false(vsp_clip_replace(clip, fresh, &error));
    assert_contains(error.message, "has 60, not 30");
    assert_false(vsp_clip_replace(armour, fresh, NULL));
    vsp_clip *new_armour = open_film(engine, twin_film, VSP_CACHE_AUTO);
    assert_true(vsp_clip_replace(armour, new_armour, NULL));
    tick(engine, ALL_STEPS, 0);
    assert_ptr_equal(vsp_player_get_view(layer)->frame->clip, new_armour);
    assert_ptr_equal(vsp_player_get_view(idler)->frame->clip, clip);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_of_the_same_file_changes_nothing_that_follows),
        cmocka_unit_test(players_keep_their_segment_by_name_and_their_time),
        cmocka_unit_test(a_missing_segment_or_a_layer_of_another_length_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
