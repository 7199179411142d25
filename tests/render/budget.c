/* The renderer within the engine's memory budget. */
#include <vsprite/private/observer.h>

#include "render/crowd.h"

enum {
    FRAMES = 20,
    CLIPS = 4
};

static const vsp_render_options modes[] = {{.size = sizeof(vsp_render_options)},
                                           {.size = sizeof(vsp_render_options), .compact_cache = true},
                                           {.size = sizeof(vsp_render_options), .target = VSP_TARGET_NONE}};

static void start_loops(vsp_player *players[CLIPS]) {
    test_clip *built = rig_build_box(128, 128, FRAMES);
    for (int i = 0; i < CLIPS; i++) {
        players[i] = rig_loop(rig_open_clip(built, VSP_CACHE_AUTO), 3 * i);
    }
    test_clip_free(built);
}

static void play_and_draw(vsp_player *const players[CLIPS], int steps) {
    for (int step = 0; step < steps; step++) {
        rig_step(1);
        for (int i = 0; i < CLIPS; i++) {
            assert_int_not_equal(rig_drawn_frame(players[i]), -1);
        }
    }
}

static void every_texture_and_buffer_is_counted_and_given_back(void **state) {
    (void)state;
    vsp_player *players[CLIPS];
    start_loops(players);
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        rig_start(NULL, &modes[mode]);
        for (int round = 0; round < 3; round++) {
            play_and_draw(players, FRAMES);
            vsp_render_stats textures = rig_stats();
            vsp_stats stats = rig_engine_stats();
            /* The renderer's own struct is left out, and the GPU's copy of the records is put in. */
            int64_t known = textures.plane_bytes + textures.target_bytes + textures.cache_bytes +
                            rig.allocated_bytes - stats.clip_bytes - stats.frame_bytes - stats.cache_bytes -
                            stats.other_bytes;
            assert_in_range(stats.renderer_bytes, known - 8000, known + 8000);
        }
        int64_t before = rig_engine_stats().renderer_bytes;
        for (int i = 0; i < 1000; i++) {
            assert_done(vsp_renderer_draw(rig.renderer, players[0], NULL, &rig.error));
        }
        rig_flush();
        assert_true(rig_engine_stats().renderer_bytes > before + 1000 * 2 * 128);
        vsp_renderer_destroy(rig.renderer);
        rig.renderer = NULL;
        assert_int_equal(rig_engine_stats().renderer_bytes, 0);
    }
}

static void a_lower_budget_takes_the_cache_and_leaves_every_sprite_playing(void **state) {
    (void)state;
    vsp_player *players[CLIPS];
    start_loops(players);
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        vsp_engine_set_memory_budget(rig.engine, 0);
        rig_start(NULL, &modes[mode]);
        play_and_draw(players, 4 * FRAMES);
        int64_t full_bytes = rig_stats().cache_bytes;
        vsp_stats warm = rig_engine_stats();
        int64_t budget_bytes =
            warm.clip_bytes + warm.other_bytes +
            3 * vsp_clip_get_info(vsp_player_get_view(players[0])->frame->clip)->player_bytes;
        /* Something else of the game's takes the room. */
        int64_t ballast_bytes = 4000000;
        assert_done(vsp_engine_reserve_memory(rig.engine, ballast_bytes, VSP_RESERVE_NEEDED, &rig.error));
        vsp_engine_set_memory_budget(rig.engine, budget_bytes + ballast_bytes);
        play_and_draw(players, FRAMES);
        int changes = 0;
        for (int step = 0; step < 2 * FRAMES; step++) {
            uint64_t serial = vsp_player_get_view(players[step % CLIPS])->serial;
            play_and_draw(players, 1);
            changes += vsp_player_get_view(players[step % CLIPS])->serial != serial;
            assert_in_range(rig_engine_stats().total_bytes, 0, budget_bytes + ballast_bytes);
        }
        assert_true(changes > FRAMES / 2);

        /* A budget that nothing fits in. */
        vsp_engine_set_memory_budget(rig.engine, 1);
        play_and_draw(players, FRAMES);
        assert_int_equal(rig_stats().cache_bytes, 0);

        vsp_engine_release_memory(rig.engine, ballast_bytes);
        vsp_engine_set_memory_budget(rig.engine, 0);
        play_and_draw(players, 8 * FRAMES);
        assert_true(rig_stats().cache_bytes > full_bytes / 2);
        assert_int_equal(rig_bytes_uploaded_in(FRAMES), 0);
    }
}

static void a_crowd_plays_in_a_quarter_over_its_settled_size_after_a_lost_context_too(void **state) {
    (void)state;
    vsp_engine_set_exact(rig.engine, false);
    for (int mode = 0; mode < 2; mode++) {
        vsp_engine_set_memory_budget(rig.engine, 0);
        rig_start(NULL, &modes[mode]);
        crowd people = gather_crowd(200, 200);
        rig_step(200);
        int64_t budget_bytes = rig_engine_stats().total_bytes * 5 / 4;
        disperse_crowd(&people);

        rig_start(NULL, &modes[mode]);
        vsp_engine_purge(rig.engine);
        vsp_engine_set_memory_budget(rig.engine, budget_bytes);
        people = gather_crowd(200, 200);
        for (int round = 0; round < 2; round++) {
            for (int step = 0; step < 4 * CROWD_FRAMES; step++) {
                rig_step(1);
                assert_in_range(rig_engine_stats().total_bytes, 0, budget_bytes);
            }
            assert_crowd_is_settled(&people);
            assert_in_range(count_crowds_draws(&people), 1, 40);
            rig_lose_context();
            assert_done(vsp_renderer_reset(rig.renderer, NULL, &rig.error));
        }
        disperse_crowd(&people);
    }
}

/* In the background no update follows, to use what was decoded or to retire the decoders. */
static void a_purge_starts_no_decoder_and_blanks_no_sprite(void **state) {
    (void)state;
    for (int mode = 0; mode < 2; mode++) {
        vsp_engine_set_exact(rig.engine, true);
        rig_start(NULL, &modes[mode]);
        crowd people = gather_crowd(40, 40);
        rig_step(3 * CROWD_FRAMES);
        for (int at = 0; at < CROWD_SPRITES; at += 2) {
            vsp_player_set_paused(people.players[at], true);
        }
        rig_step(1);
        vsp_engine_set_exact(rig.engine, false);
        int64_t full_bytes = rig_engine_stats().total_bytes;
        vsp_commands list;
        vsp_engine_purge(rig.engine);
        assert_done(vsp_renderer_purge(rig.renderer, &list, &rig.error));
        rig_run(&list);
        vsp_engine_decode(rig.engine, VSP_FOREVER);
        assert_int_equal(rig_engine_stats().decoders, 0);
        assert_in_range(rig_engine_stats().total_bytes, 0, full_bytes);
        for (int at = 0; at < CROWD_SPRITES; at++) {
            assert_draws_its_frame(people.players[at]);
        }
        vsp_engine_set_exact(rig.engine, true);
        rig_step(3);
        for (int at = 0; at < CROWD_SPRITES; at++) {
            assert_draws_its_frame(people.players[at]);
        }
        disperse_crowd(&people);
    }
}

static void a_target_that_cannot_fit_at_all_is_a_clear_limit(void **state) {
    (void)state;
    rig_start(NULL, &VSP_RENDER_OPTIONS(.padding = 64));
    vsp_player *player = rig_loop(rig_open_box(400, 1, VSP_CACHE_NEVER), 0);
    vsp_engine_update(rig.engine, 0);
    vsp_engine_set_memory_budget(rig.engine, 1000000);
    assert_false(rig_try_update());
    assert_int_equal(rig.error.code, VSP_ERROR_LIMIT);
    assert_contains(rig.error.message, "budget");
    vsp_engine_set_memory_budget(rig.engine, 0);
    rig_step(1);
    assert_draws_its_frame(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_texture_and_buffer_is_counted_and_given_back),
        RIG_TEST(a_lower_budget_takes_the_cache_and_leaves_every_sprite_playing),
        RIG_TEST(a_crowd_plays_in_a_quarter_over_its_settled_size_after_a_lost_context_too),
        RIG_TEST(a_purge_starts_no_decoder_and_blanks_no_sprite),
        RIG_TEST(a_target_that_cannot_fit_at_all_is_a_clear_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
