/* What follows from the present state of memory: rest, recovery, and the smaller form of a loop. */
#include "engine/script.h"
#include "support/clip.h"
#include "support/reader.h"

static const film long_film = {.frames = 60, .key_interval = 20};

enum {
    SPRITES = 16,
    SECOND = 25
};

static void play_frames(vsp_engine *engine, int32_t count, int64_t step_ns) {
    while (count-- > 0) {
        tick(engine, ALL_STEPS, step_ns);
    }
}

static vsp_player *loop_from(vsp_clip *clip, int32_t frame) {
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    assert_true(vsp_player_play(player, NULL, LOOP, NULL));
    vsp_player_seek(player, frame);
    return player;
}

/* By pausing each sprite, by stopping their clock, by a speed of 0, and by steps of 0. */
static void however_the_world_stops_it_comes_to_rest_and_leaves_the_menu_its_decoders(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        vsp_engine *engine = open_stage(0);
        test_reader source = {0};
        source.data = film_bytes(long_film, &source.size);
        vsp_reader reader =
            VSP_READER(.size_bytes = (int64_t)source.size, .read = test_read, .user = &source);
        vsp_player *players[SPRITES];
        for (int at = 0; at < SPRITES; at++) {
            players[at] = loop_from(
                vsp_clip_open_reader(engine, &reader, &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER), NULL),
                3 * at);
        }
        vsp_clip *menu_clip = open_film(engine, long_film, VSP_CACHE_NEVER);
        vsp_engine_set_memory_budget(engine, stats_of(engine).total_bytes +
                                                 5 * vsp_clip_get_info(menu_clip)->player_bytes);
        play_frames(engine, SECOND, FRAME_NS);
        vsp_engine_set_clock_scale(engine, 0, way != 1);
        for (int at = 0; at < SPRITES; at++) {
            vsp_player_set_paused(players[at], way == 0);
            vsp_player_set_speed(players[at], way != 2);
        }
        int64_t step_ns = way == 3 ? 0 : FRAME_NS;
        play_frames(engine, 3 * SECOND, step_ns);
        int64_t decodes = stats_of(engine).decodes;
        int64_t reads = vsp_atomic_load(&source.reads);
        play_frames(engine, 5 * SECOND, step_ns);
        assert_int_equal(stats_of(engine).decodes, decodes);
        assert_int_equal(vsp_atomic_load(&source.reads), reads);
        assert_int_equal(stats_of(engine).decoders, 0);
        for (int at = 0; at < SPRITES; at++) {
            assert_true(vsp_player_is_ready(players[at]));
        }

        vsp_player *menu = loop_from(menu_clip, 0);
        vsp_player_set_clock(menu, 1);
        for (int32_t frame = 1; frame < 50; frame++) {
            vsp_player_advance(menu, FRAME_NS - step_ns);
            play_frames(engine, 1, step_ns);
            assert_int_equal(shown(menu), frame);
        }
        vsp_engine_destroy(engine);
    }
}

static void stills_that_had_no_room_appear_when_memory_comes_back(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_player *players[SPRITES];
    for (int at = 0; at < SPRITES; at++) {
        players[at] = vsp_player_create(clip, NULL, NULL);
        vsp_player_seek(players[at], 3 * at);
        assert_true(vsp_player_keep_ready(players[at], NULL, &VSP_PLAY(.frame_offset = 50), NULL));
    }
    vsp_engine_set_memory_budget(engine, 1);
    play_frames(engine, SECOND, FRAME_NS);
    assert_int_equal(shown(players[1]), -1);
    int64_t decodes = stats_of(engine).decodes;
    play_frames(engine, SECOND, FRAME_NS);
    assert_int_equal(stats_of(engine).decodes, decodes);
    vsp_engine_set_memory_budget(engine, 0);
    play_frames(engine, SECOND / 2, FRAME_NS);
    for (int at = 0; at < SPRITES; at++) {
        assert_int_equal(shown(players[at]), 3 * at);
        assert_true(vsp_player_is_ready(players[at]));
    }
    vsp_engine_destroy(engine);
}

/* Random commands under random budgets. Then all stands still, and at last the budget goes. */
static void any_scene_comes_to_rest_and_recovers_by_itself(void **state) {
    (void)state;
    for (uint64_t number = 1; number <= 40; number++) {
        uint64_t seed = number;
        vsp_engine *engine = open_stage(random_below(&seed, 3) * 60000);
        vsp_clip *clips[3];
        vsp_player *players[SPRITES];
        for (int at = 0; at < SPRITES; at++) {
            clips[at % 3] = at < 3 ? open_film(engine, long_film, (vsp_cache_policy)random_below(&seed, 3))
                                   : clips[at % 3];
            players[at] = loop_from(clips[at % 3], at);
        }
        for (int32_t round = 0; round < 200; round++) {
            if (round % 50 == 0) {
                vsp_engine_set_memory_budget(engine, 300000 + random_below(&seed, 25) * 100000);
                vsp_clip_preload(clips[round % 3], "idle", NULL, NULL);
            }
            give_random_command(players[random_below(&seed, SPRITES)], players[round % SPRITES],
                                clips[round % 3], &seed);
            tick(engine, random_below(&seed, 12), FRAME_NS);
        }
        vsp_engine_set_time_scale(engine, 0);
        for (int pass = 0; pass < 2; pass++) {
            play_frames(engine, 15 * SECOND, FRAME_NS);
            int64_t decodes = stats_of(engine).decodes;
            play_frames(engine, 3 * SECOND, FRAME_NS);
            assert_int_equal(stats_of(engine).decodes, decodes);
            vsp_engine_set_memory_budget(engine, 0);
        }
        for (int at = 0; at < SPRITES; at++) {
            assert_true(vsp_player_is_ready(players[at]));
        }
        assert_int_equal(stats_of(engine).decoders, 0);
        vsp_engine_destroy(engine);
    }
}

static void paint_shrinking(const test_picture *picture, int frame, void *user) {
    (void)user;
    memset(picture->planes[VSP_PLANE_A], 255,
           (size_t)picture->width * (size_t)(frame == 0 ? picture->height : 2));
}

static void a_preload_is_charged_what_it_takes_though_its_first_frame_is_the_largest(void **state) {
    (void)state;
    test_clip *built =
        TEST_CLIP(.width = 64, .height = 128, .frame_count = 30, .lossless = true, .paint = paint_shrinking);
    vsp_engine *engine = open_stage(4 * 64 * 128 * 5 / 2);
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL);
    test_clip_free(built);
    float progress = 0;
    for (int update = 0; progress < 1; update++) {
        assert_true(update < 40 && vsp_clip_preload(clip, NULL, &progress, NULL));
        tick(engine, 1, FRAME_NS);
    }
    start_player(clip, NULL, LOOP);
    play_frames(engine, 30, FRAME_NS);
    assert_int_equal(stats_of(engine).decodes, 30);
    vsp_engine_destroy(engine);
}

static void a_preload_that_fits_is_not_told_of_another_segment_that_does_not(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_AUTO);
    float progress = 0;
    assert_true(vsp_clip_preload(clip, "land", NULL, NULL));
    play_frames(engine, 1, FRAME_NS);
    vsp_engine_set_cache_budget(engine, 2 * stats_of(engine).cache_bytes);
    assert_true(vsp_clip_preload(clip, NULL, NULL, NULL));
    play_frames(engine, 1, FRAME_NS);
    assert_true(vsp_clip_preload(clip, "land", &progress, NULL));
    assert_true(progress == 1);
    assert_false(vsp_clip_preload(clip, NULL, NULL, NULL));
    vsp_engine_destroy(engine);
}

static void a_level_of_preloads_does_not_take_a_decoder_for_each(void **state) {
    (void)state;
    enum {
        CLIPS = 40
    };
    vsp_engine *engine = open_stage(0);
    vsp_clip *clips[CLIPS];
    for (int at = 0; at < CLIPS; at++) {
        clips[at] = open_film(engine, long_film, VSP_CACHE_AUTO);
        assert_true(vsp_clip_preload(clips[at], "land", NULL, NULL));
    }
    for (int update = 0; update < 2 * CLIPS; update++) {
        tick(engine, 5, FRAME_NS);
        assert_in_range(stats_of(engine).decoders, 0, 2);
    }
    for (int at = 0; at < CLIPS; at++) {
        float progress = 0;
        assert_true(vsp_clip_preload(clips[at], "land", &progress, NULL));
        assert_true(progress == 1);
    }
    vsp_engine_destroy(engine);
}

static void a_player_that_waits_for_frames_passes_one_that_a_still_shows(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, long_film, VSP_CACHE_NEVER);
    vsp_player_seek(start_player(clip, NULL, NULL), 1);
    vsp_player *player = start_player(clip, NULL, NULL);
    play_frames(engine, SECOND, FRAME_NS);
    vsp_engine_set_memory_budget(engine,
                                 stats_of(engine).total_bytes + vsp_clip_get_info(clip)->player_bytes / 2);
    vsp_player_set_wait_for_frames(player, true);
    assert_true(vsp_player_play(player, NULL, ONCE, NULL));
    play_frames(engine, 10 * SECOND, FRAME_NS);
    assert_int_equal(shown(player), 59);
    vsp_engine_destroy(engine);
}

static void by_default_small_loops_are_frames_and_not_decoders_even_past_the_cache_budget(void **state) {
    (void)state;
    enum {
        LOOPS = 400,
        LOOP_BYTES = 20 * 64 * 64 * 5 / 2
    };
    test_clip *built = TEST_CLIP(.width = 64, .height = 64, .frame_count = 20, .paint = test_paint_flat,
                                 .user = (uint8_t[]){90, 128, 128, 200});
    vsp_engine *engine = open_stage(0);
    for (int at = 0; at < LOOPS; at++) {
        loop_from(vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL), at % 20);
    }
    test_clip_free(built);
    play_frames(engine, 2, FRAME_NS);
    vsp_stats stats = stats_of(engine);
    assert_int_equal(stats.decoders, 0);
    assert_int_equal(stats.decodes, LOOPS * 20);
    assert_in_range(stats.peak_bytes, 0, LOOPS * LOOP_BYTES + 30000000);
    vsp_engine_set_cache_budget(engine, 10 * LOOP_BYTES);
    play_frames(engine, 2, FRAME_NS);
    assert_in_range(stats_of(engine).cache_bytes, 0, 11 * LOOP_BYTES);
    vsp_engine_destroy(engine);
}

static void expect_all_frames_with_no_decoder(vsp_engine *engine) {
    play_frames(engine, 4 * SECOND, FRAME_NS);
    vsp_stats before = stats_of(engine);
    play_frames(engine, 3 * SECOND, FRAME_NS);
    vsp_stats after = stats_of(engine);
    assert_int_equal(after.late_frames, before.late_frames);
    assert_int_equal(after.decodes, before.decodes);
    assert_int_equal(after.decoders, 0);
}

static void a_crowd_plays_in_a_quarter_over_its_settled_size_and_after_a_shortage(void **state) {
    (void)state;
    int64_t budget_bytes = 0;
    for (int pass = 0; pass < 2; pass++) {
        vsp_engine *engine = open_stage(0);
        vsp_engine_set_memory_budget(engine, budget_bytes);
        vsp_clip *clip = NULL;
        for (int at = 0; at < 120; at++) {
            clip = at % 8 == 0 ? open_film(engine, long_film, VSP_CACHE_AUTO) : clip;
            loop_from(clip, at * 7 % 60);
        }
        expect_all_frames_with_no_decoder(engine);
        if (pass == 1) {
            assert_in_range(stats_of(engine).peak_bytes, 0, budget_bytes * 102 / 100);
            vsp_engine_set_memory_budget(engine, budget_bytes / 2);
            play_frames(engine, 4 * SECOND, FRAME_NS);
            vsp_engine_set_memory_budget(engine, budget_bytes);
            expect_all_frames_with_no_decoder(engine);
        }
        budget_bytes = stats_of(engine).total_bytes * 5 / 4;
        vsp_engine_destroy(engine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_the_world_stops_it_comes_to_rest_and_leaves_the_menu_its_decoders),
        cmocka_unit_test(stills_that_had_no_room_appear_when_memory_comes_back),
        cmocka_unit_test(any_scene_comes_to_rest_and_recovers_by_itself),
        cmocka_unit_test(a_preload_is_charged_what_it_takes_though_its_first_frame_is_the_largest),
        cmocka_unit_test(a_preload_that_fits_is_not_told_of_another_segment_that_does_not),
        cmocka_unit_test(a_level_of_preloads_does_not_take_a_decoder_for_each),
        cmocka_unit_test(a_player_that_waits_for_frames_passes_one_that_a_still_shows),
        cmocka_unit_test(by_default_small_loops_are_frames_and_not_decoders_even_past_the_cache_budget),
        cmocka_unit_test(a_crowd_plays_in_a_quarter_over_its_settled_size_and_after_a_shortage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
