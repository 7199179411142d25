/* Shared decodes, cached loops and the budget. */
#include "engine/renderers.h"
#include "engine/stage.h"
#include "support/clip.h"

static const film loop_film = {.frames = 20, .key_interval = 10};

enum {
    CROPPED_LOOP_BYTES = 20 * 24 * 24 * 5 / 2,
    CROWD = 40
};

static void play_frames(vsp_engine *engine, int32_t count) {
    for (int32_t frame = 0; frame < count; frame++) {
        tick(engine, ALL_STEPS, FRAME_NS);
    }
}

static int64_t decodes_over(vsp_engine *engine, int32_t frames) {
    int64_t decodes = stats_of(engine).decodes;
    play_frames(engine, frames);
    return stats_of(engine).decodes - decodes;
}

static void start_crowd(vsp_clip *clip, vsp_player *players[CROWD]) {
    for (int32_t at = 0; at < CROWD; at++) {
        players[at] = vsp_player_create(clip, NULL, NULL);
        assert_true(vsp_player_play(players[at], NULL, LOOP, NULL));
        vsp_player_seek(players[at], at * 7 % 20);
    }
}

static void players_on_the_same_frame_share_one_decode_with_no_cache(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *clip = open_film(engine, loop_film, VSP_CACHE_AUTO);
    vsp_player *first = start_player(clip, NULL, LOOP);
    vsp_player *last = NULL;
    for (int32_t at = 0; at < 9; at++) {
        last = start_player(clip, NULL, LOOP);
    }
    assert_int_equal(decodes_over(engine, 60), 60);
    assert_ptr_equal(vsp_player_get_view(first)->frame, vsp_player_get_view(last)->frame);
    assert_int_equal(stats_of(engine).decoders, 1);
    assert_true(stats_of(engine).cache_hits >= 9 * 60);
    vsp_engine_destroy(engine);
}

static void players_apart_each_keep_a_decoder_with_no_cache(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(VSP_NO_CACHE);
    vsp_clip *clip = open_film(engine, loop_film, VSP_CACHE_AUTO);
    for (int32_t at = 0; at < 3; at++) {
        vsp_player_seek(start_player(clip, NULL, LOOP), 6 * at);
    }
    play_frames(engine, 20);
    assert_int_equal(decodes_over(engine, 60), 3 * 60);
    assert_int_equal(stats_of(engine).decoders, 3);
    vsp_engine_destroy(engine);
}

static void a_crowd_at_every_phase_decodes_its_loop_once_on_one_decoder(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *players[CROWD];
    start_crowd(open_film(engine, loop_film, VSP_CACHE_AUTO), players);
    play_frames(engine, 1);
    assert_in_range(stats_of(engine).peak_bytes, 0,
                    2 * vsp_clip_get_info(status_of(players[0]).clip)->player_bytes +
                        stats_of(engine).other_bytes);
    int64_t allocations = stats_of(engine).allocations;
    play_frames(engine, 59);
    for (int32_t at = 0; at < CROWD; at++) {
        assert_int_equal(shown(players[at]), at * 7 % 20);
    }
    vsp_stats stats = stats_of(engine);
    assert_int_equal(stats.decodes, 20);
    assert_int_equal(stats.allocations, allocations);
    assert_int_equal(stats.decoders, 0);
    assert_int_equal(stats.frame_bytes, 0);
    /* Each is cropped to its box and a margin. */
    assert_in_range(stats.cache_bytes, 20 * BOX_SIZE * BOX_SIZE * 5 / 2, 20 * (24 * 24 * 5 / 2 + 64));
    vsp_engine_destroy(engine);
}

static void a_cropped_frame_composites_to_the_same_pixels(void **state) {
    (void)state;
    uint8_t pixels[2][FILM_HEIGHT][FILM_WIDTH][4];
    vsp_engine *engine = open_stage(0);
    vsp_player *players[] = {start_player(open_film(engine, loop_film, VSP_CACHE_ALWAYS), NULL, LOOP),
                             start_player(open_film(engine, loop_film, VSP_CACHE_NEVER), NULL, LOOP)};
    play_frames(engine, 20);
    for (int32_t frame = 0; frame < 20; frame++) {
        play_frames(engine, 1);
        for (int at = 0; at < 2; at++) {
            assert_int_equal(vsp_player_get_view(players[at])->frame->cached, at == 0);
            assert_true(vsp_player_composite(players[at], pixels[at], FILM_WIDTH, FILM_HEIGHT,
                                             sizeof pixels[0][0], NULL, NULL));
        }
        assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
    }
    vsp_engine_destroy(engine);
}

static void a_loop_that_does_not_fit_streams_and_evicts_no_loop_in_play(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(CROPPED_LOOP_BYTES * 3 / 2);
    vsp_player *first = start_player(open_film(engine, loop_film, VSP_CACHE_ALWAYS), NULL, LOOP);
    play_frames(engine, 1);
    start_player(open_film(engine, loop_film, VSP_CACHE_ALWAYS), NULL, LOOP);
    play_frames(engine, 40);
    assert_int_equal(decodes_over(engine, 40), 40);
    assert_true(vsp_player_get_view(first)->frame->cached);
    vsp_player_set_hidden(first, true);
    play_frames(engine, 40);
    assert_int_equal(decodes_over(engine, 40), 0);
    vsp_engine_destroy(engine);
}

static void a_long_loop_is_cached_only_if_that_is_smaller_than_its_decoders(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.width = 128, .height = 128, .frame_count = 30, .key_interval = 10,
                                 .paint = test_paint_flat, .user = (uint8_t[]){90, 128, 128, 200});
    vsp_engine *engine = open_stage(2 * 30 * 128 * 128 * 5 / 2);
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL);
    test_clip_free(built);
    vsp_player *players[4];
    for (int at = 0; at < COUNT_OF(players); at++) {
        players[at] = start_player(clip, NULL, LOOP);
    }
    play_frames(engine, 30);
    assert_int_equal(stats_of(engine).cache_bytes, 0); /* In step, they share one decoder. */
    for (int at = 0; at < COUNT_OF(players); at++) {
        vsp_player_seek(players[at], 7 * at);
    }
    play_frames(engine, 10);
    assert_int_equal(decodes_over(engine, 40), 0);
    vsp_engine_destroy(engine);
}

static void an_effect_is_cached_from_its_second_play(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, loop_film, VSP_CACHE_AUTO);
    for (int32_t play = 0; play < 3; play++) {
        int64_t decodes = stats_of(engine).decodes;
        vsp_player *player = start_player(clip, NULL, ONCE);
        play_frames(engine, 25);
        vsp_player_destroy(player);
        assert_in_range(stats_of(engine).decodes - decodes, play < 2 ? 19 : 0, play < 2 ? 21 : 0);
        assert_int_equal(stats_of(engine).cache_bytes > 0, play > 0);
    }
    vsp_engine_destroy(engine);
}

static void the_game_can_purge_or_lower_the_budget_at_any_time(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, loop_film, VSP_CACHE_AUTO), NULL, LOOP);
    play_frames(engine, 45);
    int64_t full_bytes = stats_of(engine).cache_bytes;
    vsp_engine_purge(engine);
    assert_true(stats_of(engine).cache_bytes < full_bytes / 8);
    assert_int_equal(shown(player), 5);
    play_frames(engine, 40);
    assert_int_equal(stats_of(engine).cache_bytes, full_bytes);
    vsp_engine_set_cache_budget(engine, full_bytes / 2);
    play_frames(engine, 4);
    assert_int_equal(stats_of(engine).cache_bytes, 0);
    assert_int_equal(shown(player), 9);
    vsp_engine_destroy(engine);
}

static void planes_that_a_renderer_released_come_back_when_it_asks(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, loop_film, VSP_CACHE_AUTO), NULL, LOOP);
    const vsp_view *view = vsp_player_get_view(player);
    vsp_engine_count_renderer(engine, 1, VSP_TEXTURE_NONE);
    for (int32_t frame = 0; frame < 45; frame++) {
        play_frames(engine, 1);
        vsp_frame_hand_over(view->frame, 1000);
    }
    assert_in_range(stats_of(engine).cache_bytes, 1, 20 * 256); /* Only the runs. */
    assert_int_equal(stats_of(engine).decodes, 20);
    assert_int_equal(vsp_player_get_alpha(player, (float)box_left(5), BOX_TOP), 255);
    uint8_t pixel[4];
    vsp_player_set_paused(player, true);
    play_frames(engine, 1);
    vsp_frame_restore_planes(view->frame);
    play_frames(engine, 1);
    assert_int_equal(shown(player), 5);
    assert_false(view->frame->planes_released);

    vsp_frame_hand_over(view->frame, 1000);
    assert_true(view->frame->planes_released);
    vsp_composite_options corner = VSP_COMPOSITE_OPTIONS(.x = box_left(5), .y = BOX_TOP);
    assert_true(vsp_player_composite(player, pixel, 1, 1, 4, &corner, NULL));
    assert_int_equal(pixel[3], 255);
    vsp_engine_destroy(engine);
}

static void a_frame_decoded_early_joins_the_cache_though_a_crowd_never_lets_go_of_it(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = open_film(engine, loop_film, VSP_CACHE_AUTO);
    vsp_player *players[20];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = vsp_player_create(clip, NULL, NULL);
        assert_true(vsp_player_wait(players[i], VSP_FOREVER, NULL));
    }
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_true(vsp_player_play(players[i], NULL, LOOP, NULL));
        vsp_player_seek(players[i], i);
    }
    play_frames(engine, 25);
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_true(vsp_player_get_view(players[i])->frame->cached);
    }
    vsp_engine_destroy(engine);
}

/* Long runs, single pixels, and every level. */
static void paint_alpha_levels(const test_picture *picture, int frame, void *user) {
    test_paint_flat(picture, frame, user);
    uint64_t seed = (uint64_t)frame;
    for (int y = 1; y < picture->height; y++) {
        for (int x = 3, end = 3, level = 0; x < picture->width; x++) {
            if (x == end) {
                end += 1 + random_below(&seed, y % 3 == 0 ? 600 : y % 3 == 1 ? 20 : 1);
                level = random_below(&seed, 400) - 70;
            }
            picture->planes[VSP_PLANE_A][y * picture->width + x] = (uint8_t)(level < 0     ? 0
                                                                             : level > 255 ? 255
                                                                                           : level);
        }
    }
}

static void hit_tests_on_released_planes_come_from_runs(void **state) {
    (void)state;
    enum {
        WIDE = 700,
        HIGH = 13
    };
    vsp_engine *engine = open_stage(0);
    test_clip *built = TEST_CLIP(.width = WIDE, .height = HIGH, .frame_count = 2, .lossless = true,
                                 .paint = paint_alpha_levels, .user = (uint8_t[]){90, 128, 128, 0});
    vsp_clip *clip = vsp_clip_open_memory(engine, built->file.data, built->file.size, NULL, NULL);
    test_clip_free(built);
    vsp_player *player = start_player(clip, NULL, LOOP);
    play_frames(engine, 4);
    static uint8_t before[WIDE * HIGH];
    for (int i = 0; i < WIDE * HIGH; i++) {
        int y = i / WIDE;
        before[i] = vsp_player_get_alpha(player, (float)(i % WIDE), (float)y);
    }
    int64_t cache_bytes = stats_of(engine).cache_bytes;
    vsp_engine_count_renderer(engine, 1, VSP_TEXTURE_NONE);
    vsp_frame_hand_over(vsp_player_get_view(player)->frame, 1000);
    assert_true(vsp_player_get_view(player)->frame->planes_released);
    assert_in_range(cache_bytes - stats_of(engine).cache_bytes, WIDE * HIGH * 2, WIDE * HIGH * 5 / 2);
    for (int i = 0; i < WIDE * HIGH; i++) {
        int y = i / WIDE;
        int after = vsp_player_get_alpha(player, (float)(i % WIDE), (float)y);
        assert_in_range(after - before[i] + 9, 0, 18);
        assert_true((after == 0) == (before[i] == 0) && (after == 255) == (before[i] == 255));
        assert_int_equal(after >= 128, before[i] >= 128);
    }
    vsp_engine_destroy(engine);
}

static void a_frame_kept_ready_is_decoded_again_when_a_renderer_had_the_only_copy(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_engine_count_renderer(engine, 1, VSP_TEXTURE_NONE);
    vsp_player *player = start_player(open_film(engine, loop_film, VSP_CACHE_AUTO), "idle", LOOP);
    assert_true(vsp_player_keep_ready(player, "idle", NULL, NULL));
    vsp_frame_hand_over(vsp_player_get_view(player)->frame, 100);
    assert_true(vsp_player_get_view(player)->frame->planes_released);
    assert_true(vsp_player_play(player, "land", NULL, NULL));
    play_frames(engine, 2);
    vsp_engine_purge(engine);
    play_frames(engine, 1);
    assert_true(vsp_player_play(player, "idle", NULL, NULL));
    tick(engine, 0, 0);
    assert_int_equal(shown(player), 10);
    assert_false(vsp_player_get_view(player)->frame->planes_released);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_on_the_same_frame_share_one_decode_with_no_cache),
        cmocka_unit_test(players_apart_each_keep_a_decoder_with_no_cache),
        cmocka_unit_test(a_crowd_at_every_phase_decodes_its_loop_once_on_one_decoder),
        cmocka_unit_test(a_cropped_frame_composites_to_the_same_pixels),
        cmocka_unit_test(a_loop_that_does_not_fit_streams_and_evicts_no_loop_in_play),
        cmocka_unit_test(a_long_loop_is_cached_only_if_that_is_smaller_than_its_decoders),
        cmocka_unit_test(an_effect_is_cached_from_its_second_play),
        cmocka_unit_test(the_game_can_purge_or_lower_the_budget_at_any_time),
        cmocka_unit_test(planes_that_a_renderer_released_come_back_when_it_asks),
        cmocka_unit_test(a_frame_decoded_early_joins_the_cache_though_a_crowd_never_lets_go_of_it),
        cmocka_unit_test(hit_tests_on_released_planes_come_from_runs),
        cmocka_unit_test(a_frame_kept_ready_is_decoded_again_when_a_renderer_had_the_only_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
