/* Cached loops: one copy of each frame, on the GPU, on tight pages. */
#include "render/crowd.h"

enum {
    FRAMES = 10
};

static const vsp_render_options compact = {.size = sizeof compact, .compact_cache = true};

static vsp_texture_format drawn_format(const vsp_player *player) {
    assert_done(vsp_renderer_draw(rig.renderer, player, NULL, &rig.error));
    return rig.textures[rig_flush().commands[0].textures[0]].format;
}

static bool lacks_planes(const vsp_player *player) {
    return vsp_player_get_view(player)->frame->planes_released;
}

static void check_crowd(int width, int height, const vsp_render_options *options, int most_percent) {
    rig_start(NULL, options);
    crowd people = gather_crowd(width, height);
    rig_step(2 * CROWD_FRAMES);
    int64_t sheet_bytes = assert_crowd_is_settled(&people);
    rig_step(150); /* For what was used on the way to expire. */
    vsp_render_stats stats = rig_stats();
    assert_int_equal(stats.plane_bytes + stats.target_bytes + stats.frames_to_settle, 0);
    assert_in_range(100 * (stats.cache_bytes + rig_engine_stats().cache_bytes) / sheet_bytes, 30,
                    most_percent);
    assert_int_equal(count_crowds_draws(&people), 1);
    disperse_crowd(&people);
    rig_step(1);
    assert_int_equal(rig_stats().textures, 0);
}

static void a_crowd_of_any_shape_takes_one_draw_and_less_memory_than_sheets(void **state) {
    (void)state;
    check_crowd(128, 128, NULL, 68);
    check_crowd(61, 90, NULL, 72);
    vsp_engine_set_exact(rig.engine, false);
    check_crowd(301, 37, NULL, 72);
    check_crowd(128, 128, &compact, 37);
    check_crowd(128, 128, &VSP_RENDER_OPTIONS(.own_batch = true), 115);
}

static void settling_moves_a_little_in_each_update(void **state) {
    (void)state;
    vsp_clip *clip = rig_open_box(300, 40, VSP_CACHE_ALWAYS);
    rig_start(NULL, NULL);
    for (float progress = 0; progress < 1; vsp_engine_update(rig.engine, 0)) {
        assert_done(vsp_clip_preload(clip, NULL, &progress, &rig.error));
    }
    vsp_engine_set_exact(rig.engine, false);
    vsp_player *player = rig_loop(clip, 0);
    int updates = 0;
    do {
        assert_in_range(rig_bytes_uploaded_in(1), 1, 2600000);
        assert_draws_its_frame(player);
        updates++;
    } while (rig_stats().frames_to_settle > 0);
    assert_in_range(updates, 3, 5);
    assert_int_equal(rig_stats().textures, 1);
}

static void a_loop_that_stops_filling_settles_all_the_same(void **state) {
    (void)state;
    vsp_engine_destroy(rig.engine);
    rig.engine =
        vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS, .decode_budget_ns = 1), NULL);
    vsp_engine_set_exact(rig.engine, true);
    vsp_player *player = rig_loop(rig_open_box(64, 40, VSP_CACHE_ALWAYS), 0);
    rig_start(NULL, NULL);
    rig_step(8);
    assert_false(lacks_planes(player));
    for (int update = 0; update < 40; update++) {
        assert_done(rig_try_update());
    }
    assert_true(lacks_planes(player));
    assert_int_equal(rig_stats().textures, 1);
    assert_draws_its_frame(player);
}

static void hit_tests_and_the_cpu_compositor_work_beside_a_renderer(void **state) {
    (void)state;
    for (int mode = 0; mode < 2; mode++) {
        rig_start(NULL, mode ? &compact : NULL);
        vsp_player *player = rig_loop(rig_open_box(60, FRAMES, VSP_CACHE_ALWAYS), 0);
        rig_step(2 * FRAMES);
        assert_true(lacks_planes(player));
        assert_int_equal(vsp_player_get_alpha(player, 1, 1), 255);
        assert_int_equal(vsp_player_get_alpha(player, 0, 1), 0);
        int64_t decodes = 0;
        for (int step = 0; step < 3 * FRAMES; step++) {
            uint8_t pixel[4];
            decodes = step <= 2 * FRAMES ? rig_engine_stats().decodes : decodes;
            assert_done(vsp_player_composite(player, pixel, 1, 1, 4, &VSP_COMPOSITE_OPTIONS(.x = 20, .y = 20),
                                             &rig.error));
            assert_int_equal(pixel[1], 40 + 4 * (step % FRAMES));
            assert_draws_its_frame(player);
            assert_int_equal(rig_bytes_uploaded_in(1), 0);
        }
        assert_int_equal(rig_engine_stats().decodes, decodes);
        vsp_player_destroy(player);
    }
}

static void paint_noise(const test_picture *picture, int frame, void *user) {
    uint64_t seed = (uint64_t)frame + 1;
    (void)user;
    test_paint_flat(picture, frame, (uint8_t[]){0, 128, 128, 255});
    for (int i = 0; i < picture->width * picture->height; i++) {
        picture->planes[VSP_PLANE_Y][i] = (uint8_t)random_below(&seed, 256);
    }
}

static void only_clips_that_blocks_do_not_harm_are_compressed(void **state) {
    (void)state;
    rig_start(NULL, &compact);
    test_clip *built = TEST_CLIP(.frame_count = FRAMES, .lossless = true, .paint = paint_noise);
    vsp_player *noisy = rig_loop(rig_open_clip(built, VSP_CACHE_ALWAYS), 0);
    vsp_player *smooth = rig_loop(rig_open_box(60, FRAMES, VSP_CACHE_ALWAYS), 0);
    test_clip_free(built);
    rig_step(2 * FRAMES);
    for (int step = 0; step < FRAMES; step++) {
        assert_int_equal(rig_bytes_uploaded_in(1), 0);
        assert_int_equal(drawn_format(noisy), VSP_TEXTURE_RG8);
        assert_int_equal(drawn_format(smooth), VSP_TEXTURE_BC5);
        assert_true(lacks_planes(noisy) && lacks_planes(smooth));
    }
}

static void a_loop_that_the_game_draws_itself_becomes_render_targets_without_a_gap(void **state) {
    (void)state;
    vsp_player *player = rig_loop(rig_open_box(60, FRAMES, VSP_CACHE_ALWAYS), 0);
    vsp_sprite sprite;
    vsp_commands list;
    rig_start(NULL, NULL);
    rig_step(2 * FRAMES);
    assert_false(vsp_renderer_get_sprite(rig.renderer, player, &sprite));
    int64_t composites = 0;
    for (int step = 0; step < 4 * FRAMES; step++) {
        composites = step <= 3 * FRAMES ? rig_stats().composites : composites;
        assert_done(vsp_renderer_keep_sprite(rig.renderer, player, &list, &rig.error));
        assert_int_equal(list.command_count > 0, step == 0);
        rig_run(&list);
        assert_true(vsp_renderer_get_sprite(rig.renderer, player, &sprite));
        assert_int_equal(rig.textures[sprite.texture].format, VSP_TEXTURE_RGBA8);
        assert_draws_its_frame(player);
        rig_step(1);
    }
    assert_int_equal(rig_stats().composites, composites);
    assert_true(lacks_planes(player));
}

static void a_cross_fade_needs_no_planes_and_without_shaders_gets_them(void **state) {
    (void)state;
    for (int has_shaders = 0; has_shaders < 2; has_shaders++) {
        rig_start(&VSP_RENDER_ABILITIES(.has_shaders = has_shaders), NULL);
        vsp_player *player = rig_loop(rig_open_box(64, FRAMES, VSP_CACHE_ALWAYS), 0);
        rig_step(2 * FRAMES + 4);
        assert_true(lacks_planes(player));
        assert_int_equal(rig_bytes_uploaded_in(FRAMES), 0);
        assert_done(vsp_player_play(
            player, NULL, &VSP_PLAY(.loops = VSP_FOREVER, .fade_ns = 5 * (int64_t)FRAME_NS), &rig.error));
        for (int step = 0; step < 4; step++) {
            assert_int_equal(rig_bytes_uploaded_in(1) == 0, has_shaders);
            assert_draws_its_frame(player);
        }
        vsp_player_destroy(player);
    }
}

static void the_pages_follow_the_engines_cache(void **state) {
    (void)state;
    vsp_player *player = rig_loop(rig_open_box(100, FRAMES, VSP_CACHE_ALWAYS), 0);
    rig_start(NULL, NULL);
    for (int round = 0; round < 2; round++) {
        rig_step(3 * FRAMES);
        assert_int_equal(rig_bytes_uploaded_in(FRAMES), 0);
        vsp_engine_set_cache_budget(rig.engine, VSP_NO_CACHE);
        for (int step = 0; step < 3; step++) {
            rig_step(1);
            assert_draws_its_frame(player);
        }
        assert_int_equal(rig_stats().cache_bytes, 0);
        vsp_engine_set_cache_budget(rig.engine, 0);
    }
}

static void a_second_renderer_gets_every_frame_too(void **state) {
    (void)state;
    vsp_player *player = rig_loop(rig_open_box(50, FRAMES, VSP_CACHE_ALWAYS), 0);
    vsp_renderer *first = vsp_renderer_create(rig.engine, &rig_with_shaders, &compact, NULL);
    for (int step = 0; step < 6 * FRAMES; step++) {
        vsp_commands list;
        if (step == 2 * FRAMES) {
            rig_start(NULL, NULL);
        }
        vsp_engine_update(rig.engine, FRAME_NS);
        assert_done(vsp_renderer_update(first, &list, &rig.error));
        if (rig.renderer) {
            assert_done(rig_try_update());
            assert_draws_its_frame(player);
        }
    }
    assert_false(lacks_planes(player));
    vsp_renderer_destroy(first);
    rig_step(2 * FRAMES);
    assert_true(lacks_planes(player));
}

static void a_renderers_own_budget_keeps_the_rest_on_the_cpu(void **state) {
    (void)state;
    const int64_t budget_bytes = 100000;
    vsp_player *player = rig_loop(rig_open_box(100, FRAMES, VSP_CACHE_ALWAYS), 0);
    rig_start(NULL, &VSP_RENDER_OPTIONS(.cache_budget_bytes = budget_bytes));
    rig_step(2 * FRAMES);
    int64_t allocations = rig.allocations;
    int64_t lap_bytes = rig_bytes_uploaded_in(FRAMES);
    assert_in_range(lap_bytes, 1, 150000);
    assert_int_equal(rig.allocations, allocations);
    assert_in_range(rig_stats().cache_bytes, budget_bytes / 2, budget_bytes);
    assert_int_equal(rig_engine_stats().decodes, FRAMES);

    vsp_renderer_set_cache_budget(rig.renderer, VSP_NO_CACHE);
    rig_step(2 * FRAMES);
    int64_t decodes = rig_engine_stats().decodes;
    assert_true(rig_bytes_uploaded_in(FRAMES) > lap_bytes);
    assert_int_equal(rig_stats().cache_bytes, 0);
    assert_int_equal(rig_engine_stats().decodes, decodes);
    assert_draws_its_frame(player);
}

static void loops_that_arrive_one_by_one_share_pages(void **state) {
    (void)state;
    vsp_player *players[24];
    test_clip *built = rig_build_box(90, 90, 20);
    rig_start(NULL, NULL);
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = rig_loop(rig_open_clip(built, VSP_CACHE_ALWAYS), 0);
        rig_step(25);
    }
    test_clip_free(built);
    for (int i = 0; i < 480; i++) {
        assert_done(vsp_renderer_draw(rig.renderer, players[i % COUNT_OF(players)], NULL, &rig.error));
    }
    assert_in_range(rig_flush().command_count, 1, 8);
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_draws_its_frame(players[i]);
    }
}

static void a_spawn_shows_at_once_though_its_idle_loop_has_lost_its_page(void **state) {
    (void)state;
    vsp_clip *clip = rig_open_box(50, FRAMES, VSP_CACHE_ALWAYS);
    vsp_player *player = rig_loop(clip, 0);
    vsp_commands list;
    rig_start(NULL, NULL);
    rig_step(2 * FRAMES);
    vsp_player_destroy(player);
    vsp_engine_set_exact(rig.engine, false);
    assert_done(vsp_renderer_purge(rig.renderer, &list, &rig.error));
    rig_run(&list);
    assert_int_equal(rig_stats().textures, 0);
    assert_done(player = vsp_player_spawn(clip, NULL, NULL, &rig.error));
    assert_done(rig_try_update());
    assert_int_equal(rig_drawn_frame(player), 0);
}

static void a_clip_whose_pairs_fit_no_texture_is_cached_as_targets(void **state) {
    (void)state;
    vsp_render_abilities small = rig_with_shaders;
    small.max_texture_size = 256;
    for (int mode = 0; mode < 2; mode++) {
        rig_start(&small, mode ? &compact : NULL);
        vsp_player *player = rig_loop(rig_open_box(250, FRAMES, VSP_CACHE_ALWAYS), 0);
        for (int step = 0; step < 3 * FRAMES; step++) {
            assert_true(rig_bytes_uploaded_in(1) == 0 || step < 2 * FRAMES);
            assert_draws_its_frame(player);
        }
        vsp_player_destroy(player);
    }
}

static void a_list_outlives_the_eviction_of_frames_that_it_uploads(void **state) {
    (void)state;
    vsp_player *player = rig_loop(rig_open_box(50, FRAMES, VSP_CACHE_ALWAYS), 0);
    uint8_t pixel[4];
    vsp_commands list;
    for (int step = 0; step < FRAMES; step++) {
        vsp_engine_update(rig.engine, FRAME_NS);
    }
    assert_done(vsp_player_composite(player, pixel, 1, 1, 4, NULL, &rig.error));
    rig_start(NULL, &VSP_RENDER_OPTIONS(.own_batch = true));
    assert_done(vsp_renderer_update(rig.renderer, &list, &rig.error));
    vsp_engine_purge(rig.engine); /* As a worker may evict at any time. */
    rig_run(&list);
    for (int32_t i = 0; i < list.command_count; i++) {
        assert_true(list.commands[i].type != VSP_COMMAND_UPLOAD || list.commands[i].bytes[0] != 0xEE);
    }
    assert_int_equal(rig_stats().composites, FRAMES);
}

static void act_at_random(vsp_player **player, vsp_clip *clip, uint64_t *seed) {
    vsp_commands list = {0};
    int action = random_below(seed, 24);
    if (!*player || action < 2) {
        vsp_player_destroy(*player);
        *player = rig_loop(clip, random_below(seed, FRAMES));
    } else if (action < 4) {
        assert_done(vsp_player_play(
            *player, NULL, &VSP_PLAY(.clip = clip, .loops = VSP_FOREVER, .fade_ns = 3 * (int64_t)FRAME_NS),
            &rig.error));
    } else if (action == 4) {
        vsp_player_set_paused(*player, true);
    } else if (action == 5) {
        vsp_engine_set_cache_budget(rig.engine, 1 + random_below(seed, 600000));
    } else if (action == 6) {
        assert_done(vsp_renderer_purge(rig.renderer, &list, &rig.error));
    } else if (action == 7 && random_below(seed, 8) == 0) {
        assert_done(vsp_renderer_keep_sprite(rig.renderer, *player, &list, &rig.error));
    } else if (action == 8 && random_below(seed, 4) == 0) {
        rig_lose_context();
        assert_done(vsp_renderer_reset(rig.renderer, NULL, &rig.error));
    } else if (action == 9) {
        vsp_renderer_lose_texture(rig.renderer, (uint32_t)random_below(seed, 20));
    } else if (action == 10 && rig.abilities.has_shaders) {
        vsp_engine_update(rig.engine, FRAME_NS);
        assert_done(vsp_renderer_copy(rig.renderer, *player, &list, &rig.error));
    } else if (action == 12) {
        vsp_renderer_set_cache_budget(rig.renderer, random_below(seed, 3) * random_below(seed, 300000));
    } else if (action == 11 && random_below(seed, 4) == 0) {
        vsp_engine_purge(rig.engine);
    }
    rig_run(&list);
}

/* Whatever is evicted, lost or reused on the way, each player draws its own frame. */
static void random_play_always_draws_the_right_frame(void **state) {
    (void)state;
    const vsp_render_options modes[] = {VSP_RENDER_OPTIONS(.padding = 0),
                                        compact,
                                        VSP_RENDER_OPTIONS(.target = VSP_TARGET_NONE),
                                        VSP_RENDER_OPTIONS(.straight_alpha = true, .power_of_two = true),
                                        VSP_RENDER_OPTIONS(.mipmaps = true),
                                        VSP_RENDER_OPTIONS(.padding = 1)};
    vsp_clip *clips[] = {
        rig_open_box(60, FRAMES, VSP_CACHE_ALWAYS), rig_open_box(77, FRAMES, VSP_CACHE_ALWAYS),
        rig_open_box(70, FRAMES, VSP_CACHE_ALWAYS), rig_open_box(63, FRAMES, VSP_CACHE_NEVER)};
    vsp_player *players[6] = {0};
    uint64_t seed = 5;
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        rig_start(modes[mode].padding ? &VSP_RENDER_ABILITIES(.has_shaders = false) : NULL, &modes[mode]);
        for (int step = 0; step < 600; step++) {
            act_at_random(&players[random_below(&seed, COUNT_OF(players))],
                          clips[random_below(&seed, COUNT_OF(clips))], &seed);
            rig_step(1);
            for (int i = 0; i < COUNT_OF(players); i++) {
                if (players[i]) {
                    assert_draws_its_frame(players[i]);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_crowd_of_any_shape_takes_one_draw_and_less_memory_than_sheets),
        RIG_TEST(settling_moves_a_little_in_each_update),
        RIG_TEST(a_loop_that_stops_filling_settles_all_the_same),
        RIG_TEST(hit_tests_and_the_cpu_compositor_work_beside_a_renderer),
        RIG_TEST(only_clips_that_blocks_do_not_harm_are_compressed),
        RIG_TEST(a_loop_that_the_game_draws_itself_becomes_render_targets_without_a_gap),
        RIG_TEST(a_cross_fade_needs_no_planes_and_without_shaders_gets_them),
        RIG_TEST(the_pages_follow_the_engines_cache),
        RIG_TEST(a_second_renderer_gets_every_frame_too),
        RIG_TEST(a_renderers_own_budget_keeps_the_rest_on_the_cpu),
        RIG_TEST(loops_that_arrive_one_by_one_share_pages),
        RIG_TEST(a_spawn_shows_at_once_though_its_idle_loop_has_lost_its_page),
        RIG_TEST(a_clip_whose_pairs_fit_no_texture_is_cached_as_targets),
        RIG_TEST(a_list_outlives_the_eviction_of_frames_that_it_uploads),
        RIG_TEST(random_play_always_draws_the_right_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
