/* The memory budget. The game runs at 50 Hz, and has decodes to spare. */
#include <vsprite/private/observer.h>

#include "engine/script.h"

static const film long_film = {.frames = 60, .key_interval = 20};

enum {
    SPRITES = 24,
    SECOND = 50
};

typedef struct scene {
    vsp_engine *engine;
    vsp_player *players[SPRITES];
    int64_t budget_bytes;
    int32_t pictures[SPRITES], longest_still[SPRITES];
} scene;

static int64_t player_bytes(const vsp_player *player) {
    return vsp_clip_get_info(status_of(player).clip)->player_bytes;
}

/* Sprites of a clip each, with room for their pictures and about so many decoders. */
static void open_scene(scene *all, film spec, double decoders) {
    *all = (scene){.engine = open_stage(0)};
    for (int32_t at = 0; at < SPRITES; at++) {
        all->players[at] = vsp_player_create(open_film(all->engine, spec, VSP_CACHE_NEVER), NULL, NULL);
        assert_true(vsp_player_play(all->players[at], NULL, LOOP, NULL));
        vsp_player_seek(all->players[at], at * 7 % 60);
    }
    all->budget_bytes = stats_of(all->engine).total_bytes + SPRITES * 6 * FILM_FRAME_BYTES +
                        (int64_t)(decoders * (double)player_bytes(all->players[0]));
    vsp_engine_set_memory_budget(all->engine, all->budget_bytes);
}

static void play(scene *all, int32_t ticks) {
    int32_t last_shown[SPRITES];
    int32_t still[SPRITES] = {0};
    for (int32_t at = 0; at < SPRITES; at++) {
        last_shown[at] = shown(all->players[at]);
        all->pictures[at] = all->longest_still[at] = 0;
    }
    while (ticks-- > 0) {
        tick(all->engine, 2 * SPRITES, FRAME_NS / 2);
        for (int32_t at = 0; at < SPRITES; at++) {
            int32_t frame = shown(all->players[at]);
            assert_true(frame >= 0 || last_shown[at] < 0);
            assert_null(strstr(events_of(all->players[at]), "error"));
            all->pictures[at] += frame != last_shown[at];
            still[at] = frame != last_shown[at] ? 0 : still[at] + 1;
            all->longest_still[at] = still[at] > all->longest_still[at] ? still[at] : all->longest_still[at];
            last_shown[at] = frame;
        }
    }
}

static void close_scene(scene *all) {
    assert_in_range(stats_of(all->engine).peak_bytes, 0, all->budget_bytes * 102 / 100);
    vsp_engine_destroy(all->engine);
}

static void sprites_take_turns_within_the_budget_and_all_get_a_picture_at_once(void **state) {
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        scene all;
        open_scene(&all, (film){.frames = 60, .key_interval = kind < 2 ? 20 : 0, .vp8 = kind == 1}, 5);
        play(&all, 6);
        for (int32_t at = 0; at < SPRITES; at++) {
            assert_true(shown(all.players[at]) >= 0);
        }
        play(&all, 20 * SECOND);
        for (int32_t at = 0; at < SPRITES; at++) {
            assert_in_range(all.pictures[at], 50, 20 * SECOND);
            assert_in_range(all.longest_still[at], 0, 5 * SECOND);
        }
        vsp_stats stats = stats_of(all.engine);
        assert_in_range(stats.decoders, 4, 8);
        assert_in_range(stats.waiting_players, SPRITES / 2, SPRITES);
        close_scene(&all);
    }
}

static void a_higher_priority_keeps_its_decoder_and_a_lower_one_still_gets_turns(void **state) {
    (void)state;
    scene all;
    open_scene(&all, long_film, 4);
    vsp_player_set_priority(all.players[20], 1);
    vsp_player_set_priority(all.players[3], -1);
    play(&all, 3 * SECOND);
    play(&all, 30 * SECOND);
    assert_in_range(all.pictures[20], 15 * SECOND - 1, 15 * SECOND + 1);
    assert_in_range(all.pictures[3], 20, 15 * SECOND);
    close_scene(&all);
}

static void layers_take_their_turns_together(void **state) {
    (void)state;
    scene all;
    open_scene(&all, long_film, 5);
    for (int32_t at = 0; at < SPRITES / 2; at++) {
        assert_true(vsp_player_join(all.players[at], all.players[at / 3 * 3], NULL));
    }
    play(&all, 30 * SECOND);
    for (int32_t at = 0; at < SPRITES; at++) {
        assert_in_range(all.pictures[at], 40, 30 * SECOND);
    }
    close_scene(&all);
}

static void a_group_cannot_keep_the_only_decoder_to_itself(void **state) {
    (void)state;
    scene all;
    open_scene(&all, long_film, 1.2);
    assert_true(vsp_player_join(all.players[1], all.players[0], NULL));
    play(&all, 2 * SECOND);
    play(&all, 25 * SECOND);
    for (int32_t at = 0; at < SPRITES; at++) {
        assert_true(all.pictures[at] > 0);
    }
    vsp_engine_destroy(all.engine);
}

static void stills_that_leave_a_shared_picture_are_refused_once_no_more_fit(void **state) {
    (void)state;
    for (int waits = 0; waits < 2; waits++) {
        vsp_engine *engine = open_stage(0);
        vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_NEVER);
        vsp_player *players[60];
        for (int32_t at = 0; at < COUNT_OF(players); at++) {
            players[at] = start_player(clip, NULL, NULL);
        }
        int64_t budget_bytes = stats_of(engine).total_bytes + player_bytes(players[0]);
        vsp_engine_set_memory_budget(engine, budget_bytes);
        for (int32_t at = 0; at < COUNT_OF(players); at++) {
            vsp_player_seek(players[at], at);
            vsp_player_wait(players[at], waits ? VSP_FOREVER : 0, NULL);
        }
        for (int32_t at = 0; at < 2 * SECOND; at++) {
            tick(engine, ALL_STEPS, FRAME_NS);
        }
        for (int32_t at = 0; at < COUNT_OF(players); at++) {
            assert_true(shown(players[at]) == at || strstr(events_of(players[at]), "memory budget"));
        }
        assert_in_range(stats_of(engine).peak_bytes, 0, budget_bytes * 120 / 100);
        vsp_engine_destroy(engine);
    }
}

/* Random commands in a budget of a few decoders. No wait may hang, and afterwards every sprite must move. */
static void walk_in_a_small_budget(uint64_t seed) {
    static const film films[] = {
        {.frames = 30, .key_interval = 10}, {.frames = 30, .key_interval = 7, .vp8 = true}, {.frames = 60}};
    vsp_engine *engine = open_stage(0);
    vsp_clip *clips[COUNT_OF(films)];
    vsp_player *players[12];
    for (int at = 0; at < COUNT_OF(players); at++) {
        clips[at % 3] =
            at < 3 ? open_film(engine, films[at], (vsp_cache_policy)random_below(&seed, 3)) : clips[at % 3];
        players[at] = vsp_player_create(clips[at % 3], NULL, NULL);
    }
    vsp_engine_set_memory_budget(engine, 700000 + random_below(&seed, 15) * 100000);
    for (int32_t round = 0; round < 300; round++) {
        vsp_player *player = players[random_below(&seed, COUNT_OF(players))];
        give_random_command(player, players[round % COUNT_OF(players)], clips[round % 3], &seed);
        int32_t dice = random_below(&seed, 30);
        vsp_player_wait(dice < 3 ? player : NULL, VSP_FOREVER, NULL);
        vsp_engine_set_exact(engine, dice > 26);
        tick(engine, random_below(&seed, 6), random_below(&seed, 3) * FRAME_NS);
    }
    vsp_engine_set_exact(engine, false);
    uint64_t serials[COUNT_OF(players)];
    for (int at = 0; at < COUNT_OF(players); at++) {
        vsp_player_clear_ready(players[at]);
        vsp_player_set_speed(players[at], 1);
        vsp_player_set_update_rate(players[at], 0);
        vsp_player_play(players[at], NULL, LOOP, NULL);
        serials[at] = vsp_player_get_view(players[at])->serial;
    }
    for (int32_t round = 0; round < 60; round++) {
        tick(engine, 20, 13 * FRAME_NS);
    }
    for (int at = 0; at < COUNT_OF(players); at++) {
        const vsp_view *view = vsp_player_get_view(players[at]);
        assert_true(!view->frame || view->serial > serials[at]);
    }
    vsp_engine_destroy(engine);
}

static void no_sequence_of_commands_hangs_a_wait_or_stops_a_sprite(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        walk_in_a_small_budget(seed);
    }
}

static void a_wait_a_seek_and_exact_mode_do_not_wait_for_a_turn(void **state) {
    (void)state;
    scene all;
    open_scene(&all, long_film, 1.5);
    play(&all, SECOND);
    for (int32_t at = 0; at < SPRITES; at++) {
        assert_true(vsp_player_keep_ready(all.players[0], "attack", NULL, NULL));
        assert_true(vsp_player_wait(all.players[at], VSP_FOREVER, NULL));
        assert_int_equal(shown(all.players[at]), status_of(all.players[at]).frame);
    }
    vsp_player_set_paused(all.players[5], true);
    vsp_player_seek(all.players[5], 59);
    play(&all, 3);
    assert_int_equal(shown(all.players[5]), 59);
    vsp_engine_set_exact(all.engine, true);
    for (int32_t update = 0; update < 5; update++) {
        vsp_engine_update(all.engine, FRAME_NS);
        for (int32_t at = 0; at < SPRITES; at++) {
            assert_int_equal(shown(all.players[at]), status_of(all.players[at]).frame);
        }
    }
    close_scene(&all);
}

static void lowering_the_budget_frees_memory_at_once_and_raising_it_restores_play(void **state) {
    (void)state;
    scene all;
    open_scene(&all, long_film, 4);
    vsp_engine_set_memory_budget(all.engine, 0);
    play(&all, SECOND);
    assert_true(stats_of(all.engine).total_bytes > 2 * all.budget_bytes);
    vsp_engine_set_memory_budget(all.engine, all.budget_bytes);
    assert_true(stats_of(all.engine).total_bytes <= all.budget_bytes);
    /* Far less than the pictures alone take. */
    vsp_engine_set_memory_budget(all.engine, 1);
    play(&all, 15 * SECOND);
    assert_int_equal(stats_of(all.engine).decoders, 1);
    for (int32_t at = 0; at < SPRITES; at++) {
        assert_true(all.pictures[at] > 0);
    }
    vsp_engine_set_memory_budget(all.engine, 0);
    play(&all, SECOND);
    int64_t late_frames = stats_of(all.engine).late_frames;
    play(&all, SECOND);
    assert_int_equal(stats_of(all.engine).late_frames, late_frames);
    vsp_engine_destroy(all.engine);
}

static void the_cache_and_windows_give_way_before_any_sprite(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *cached = start_player(open_film(engine, long_film, VSP_CACHE_ALWAYS), NULL, LOOP);
    vsp_player *reversed = start_player(open_film(engine, long_film, VSP_CACHE_NEVER), NULL,
                                        &VSP_PLAY(.loops = VSP_FOREVER, .reverse = true));
    for (int32_t frame = 0; frame < 80; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    vsp_stats before = stats_of(engine);
    int64_t budget_bytes =
        before.clip_bytes + before.other_bytes + 2 * player_bytes(cached) + FILM_FRAME_BYTES;
    vsp_engine_set_memory_budget(engine, budget_bytes);
    for (int32_t frame = 0; frame < 80; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
        assert_true(stats_of(engine).total_bytes <= budget_bytes);
        assert_true(frame < 40 || (vsp_player_is_ready(cached) && vsp_player_is_ready(reversed)));
    }
    vsp_engine_destroy(engine);
}

static void a_crowds_loop_takes_the_place_of_its_decoders(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_AUTO);
    vsp_engine_set_memory_budget(engine, 5 * vsp_clip_get_info(clip)->player_bytes);
    vsp_player *last = NULL;
    for (int32_t frame = 0; frame < 200; frame++) {
        if (frame < 2 * SPRITES && frame % 2 == 0) {
            last = vsp_player_create(clip, NULL, NULL);
            assert_true(vsp_player_play(last, NULL, LOOP, NULL));
        }
        tick(engine, ALL_STEPS, FRAME_NS);
    }
    assert_true(vsp_player_is_ready(last));
    assert_int_equal(stats_of(engine).decoders, 0);
    vsp_engine_destroy(engine);
}

static void sprites_at_every_phase_do_not_keep_a_whole_clip_in_pictures(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_player *players[120];
    uint64_t serials[COUNT_OF(players)];
    for (int32_t at = 0; at < COUNT_OF(players); at++) {
        players[at] = vsp_player_create(clip, NULL, NULL);
        assert_true(vsp_player_play(players[at], NULL, LOOP, NULL));
        vsp_player_seek(players[at], at / 2);
    }
    int64_t budget_bytes = stats_of(engine).total_bytes + 3 * player_bytes(players[0]);
    vsp_engine_set_memory_budget(engine, budget_bytes);
    for (int32_t second = 0; second < 8; second++) {
        for (int32_t at = 0; at < SECOND; at++) {
            tick(engine, 20, FRAME_NS / 2);
        }
        for (int32_t at = 0; at < COUNT_OF(players); at++) {
            assert_true(shown(players[at]) >= 0);
            assert_true(second == 0 || serials[at] != vsp_player_get_view(players[at])->serial);
            assert_null(strstr(events_of(players[at]), "error"));
            serials[at] = vsp_player_get_view(players[at])->serial;
        }
    }
    assert_in_range(stats_of(engine).peak_bytes, 0, budget_bytes * 105 / 100);
    vsp_engine_destroy(engine);
}

static void expect_limit(bool has_succeeded, const vsp_error *error, const char *what) {
    assert_false(has_succeeded);
    assert_int_equal(error->code, VSP_ERROR_LIMIT);
    assert_contains(error->message, what);
    assert_contains(error->message, "memory budget");
}

static void what_cannot_fit_at_all_is_refused_by_name(void **state) {
    (void)state;
    vsp_error error;
    expect_limit(vsp_engine_create(&VSP_ENGINE_OPTIONS(.memory_budget_bytes = 96), &error), &error,
                 "engine itself");
    assert_null(vsp_engine_create(&VSP_ENGINE_OPTIONS(.memory_budget_bytes = -1), &error));
    assert_int_equal(error.code, VSP_ERROR_ARGUMENT);

    size_t size_bytes = 0;
    const void *data = film_bytes(long_film, &size_bytes);
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_NEVER);
    int64_t used_bytes = stats_of(engine).total_bytes;
    vsp_engine_set_memory_budget(engine, used_bytes + (int64_t)size_bytes - 1);
    expect_limit(vsp_clip_open_memory(engine, data, size_bytes, NULL, &error), &error, "the file");
    vsp_engine_set_memory_budget(engine, used_bytes + (int64_t)size_bytes + 100);
    expect_limit(vsp_clip_open_memory(engine, data, size_bytes, NULL, &error), &error, "index");
    assert_int_equal(stats_of(engine).total_bytes, used_bytes);
    vsp_engine_set_memory_budget(engine, used_bytes + vsp_clip_get_info(clip)->player_bytes - 1);
    expect_limit(vsp_player_create(clip, NULL, &error), &error, "a player");
    expect_limit(vsp_engine_reserve_memory(engine, 1 << 20, false, &error), &error, "texture");

    /* Stills of distinct frames, until there is no room for another. */
    int64_t budget_bytes = used_bytes + 2 * vsp_clip_get_info(clip)->player_bytes;
    vsp_engine_set_memory_budget(engine, budget_bytes);
    vsp_player *players[SPRITES];
    int32_t count = 0;
    for (bool fits = true; fits; count++) {
        assert_true(count < SPRITES);
        players[count] = vsp_player_create(clip, NULL, NULL);
        vsp_player_seek(players[count], 2 * count);
        fits = vsp_player_wait(players[count], VSP_FOREVER, &error);
    }
    expect_limit(false, &error, "frame");
    assert_true(count > 4 && stats_of(engine).peak_bytes <= budget_bytes * 115 / 100);
    vsp_engine_set_memory_budget(engine, 0);
    vsp_clip *guest = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_engine_set_memory_budget(engine, used_bytes);
    expect_limit(vsp_player_play(players[0], NULL, &VSP_PLAY(.clip = guest), &error), &error, "that clip");
    vsp_engine_set_memory_budget(engine, budget_bytes);
    vsp_clip_release(guest);
    vsp_player_destroy(players[0]);
    vsp_player_destroy(players[1]);
    assert_true(vsp_player_wait(players[count - 1], VSP_FOREVER, NULL));
    vsp_engine_destroy(engine);
}

static void a_clips_info_says_what_a_player_adds_to_the_total(void **state) {
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        vsp_engine *engine = open_stage(0);
        film spec = {.frames = 60, .key_interval = 20, .vp8 = kind == 1, .lean = kind == 2};
        vsp_stats before, after;
        vsp_player *player = NULL;
        /* The second is measured: the first also brings a block of frames' records, which all share. */
        for (int count = 0; count < 2; count++) {
            vsp_clip *clip = open_film(engine, spec, VSP_CACHE_NEVER);
            before = stats_of(engine);
            player = start_player(clip, NULL, LOOP);
            for (int32_t frame = 0; frame < 70; frame++) {
                tick(engine, ALL_STEPS, FRAME_NS);
            }
            after = stats_of(engine);
        }
        assert_in_range(after.peak_bytes - before.total_bytes, player_bytes(player) * 85 / 100,
                        player_bytes(player) * 105 / 100);
        assert_in_range(after.libvpx_bytes - before.libvpx_bytes, player_bytes(player) / 2,
                        player_bytes(player));
        vsp_engine_destroy(engine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_take_turns_within_the_budget_and_all_get_a_picture_at_once),
        cmocka_unit_test(a_higher_priority_keeps_its_decoder_and_a_lower_one_still_gets_turns),
        cmocka_unit_test(layers_take_their_turns_together),
        cmocka_unit_test(a_group_cannot_keep_the_only_decoder_to_itself),
        cmocka_unit_test(stills_that_leave_a_shared_picture_are_refused_once_no_more_fit),
        cmocka_unit_test(no_sequence_of_commands_hangs_a_wait_or_stops_a_sprite),
        cmocka_unit_test(a_wait_a_seek_and_exact_mode_do_not_wait_for_a_turn),
        cmocka_unit_test(lowering_the_budget_frees_memory_at_once_and_raising_it_restores_play),
        cmocka_unit_test(the_cache_and_windows_give_way_before_any_sprite),
        cmocka_unit_test(a_crowds_loop_takes_the_place_of_its_decoders),
        cmocka_unit_test(sprites_at_every_phase_do_not_keep_a_whole_clip_in_pictures),
        cmocka_unit_test(what_cannot_fit_at_all_is_refused_by_name),
        cmocka_unit_test(a_clips_info_says_what_a_player_adds_to_the_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
