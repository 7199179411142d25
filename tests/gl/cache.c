/* What is uploaded, what is shared and what is kept: counts of calls, bytes and allocations. */
#include "gl/stage.h"

enum {
    LOOP_FRAMES = 10
};

static vsp_clip *open_disc(int side, vsp_cache_policy cache) {
    return stage_open_clip(TEST_CLIP(.width = side, .height = side, .frame_count = LOOP_FRAMES,
                                     .lossless = true, .paint = paint_disc),
                           &VSP_CLIP_OPTIONS(.cache = cache));
}

static int64_t bytes_uploaded_in(int steps) {
    spy.uploaded_bytes = 0;
    stage_step(steps);
    return spy.uploaded_bytes;
}

static int64_t engine_cache_bytes(void) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(stage.engine, &stats);
    return stats.cache_bytes;
}

static void only_a_changed_frames_bounds_are_uploaded_and_composited(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.width = 128, .height = 128, .lossless = true);
    stage_loop(stage_open_clip(built, &VSP_CLIP_OPTIONS(.cache = VSP_CACHE_NEVER)), 0);
    stage_start(NULL);
    stage_step(1);
    vsp_gl_stats stats = stage_stats();
    const int chroma_side = TEST_BOX_SIDE / 2 + 2;
    assert_in_range(spy.uploaded_bytes, TEST_BOX_SIDE * TEST_BOX_SIDE * 5 / 2,
                    2 * (TEST_BOX_SIDE * TEST_BOX_SIDE + chroma_side * chroma_side));
    assert_int_equal(stats.uploaded_bytes, spy.uploaded_bytes);
    assert_in_range(stats.composited_pixels, TEST_BOX_SIDE * TEST_BOX_SIDE,
                    (TEST_BOX_SIDE + 4) * (TEST_BOX_SIDE + 4));
    assert_int_equal(stats.draw_calls, spy.draws);

    for (int i = 0; i < 1000; i++) {
        vsp_engine_update(stage.engine, 1000);
        stage_update();
    }
    assert_int_equal(stage_stats().gl_calls, stats.gl_calls);
}

static void players_on_one_frame_share_its_picture(void **state) {
    (void)state;
    vsp_clip *clip = open_disc(64, VSP_CACHE_NEVER);
    vsp_player *first = stage_loop(clip, 1);
    vsp_player *twin = stage_loop(clip, 1);
    vsp_player *follower = stage_loop(clip, 0);
    stage_start(NULL);
    stage_step(5);
    /* After the first step, the follower finds the frame that the others have just left. */
    assert_int_equal(stage_stats().composites, 6);
    assert_int_equal(stage_stats().cache_hits, 5 + 4);
    assert_memory_equal(vsp_gl_get_sprite(stage.gl, first), vsp_gl_get_sprite(stage.gl, twin),
                        sizeof(vsp_gl_sprite));
    assert_shows_its_frame(twin);
    assert_shows_its_frame(follower);
}

static void steady_play_makes_no_texture_and_allocates_nothing(void **state) {
    (void)state;
    vsp_player *players[] = {stage_loop(open_disc(64, VSP_CACHE_NEVER), 0),
                             stage_loop(open_disc(91, VSP_CACHE_NEVER), 0),
                             stage_loop(open_disc(50, VSP_CACHE_ALWAYS), 0)};
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        int64_t allocations = 0;
        int textures = 0;
        for (int step = 0; step < 16 * LOOP_FRAMES; step++) {
            vsp_engine_update(stage.engine, FRAME_NS);
            int64_t allocations_before = stage.allocations;
            int textures_before = spy.textures_made;
            stage_update();
            for (int i = 0; i < COUNT_OF(players); i++) {
                stage_draw(players[i], &VSP_AT(.depth = -i, .scale_x = 0.1F));
            }
            assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
            allocations += step >= LOOP_FRAMES ? stage.allocations - allocations_before : 0;
            textures += step >= LOOP_FRAMES ? spy.textures_made - textures_before : 0;
        }
        assert_int_equal(allocations, 0);
        assert_int_equal(textures, 0);
    }
}

static void a_large_clip_takes_a_target_of_its_own_size_and_shares_the_planes(void **state) {
    (void)state;
    const uint8_t grey[] = {90, 128, 128, 200};
    const int64_t pixels = spy.is_bare ? 512 * 512 : 424 * 460;
    stage_start(NULL);
    vsp_player *players[2];
    for (int i = 0; i < 2; i++) {
        players[i] = stage_show_flat(424, 460, grey);
        stage_update();
    }
    assert_int_equal(stage_stats().target_bytes, 2 * pixels * 4);
    assert_int_equal(stage_stats().plane_bytes, pixels * 5 / 2);
    vsp_player_destroy(players[0]);
    stage_update();
    assert_int_equal(stage_stats().target_bytes, pixels * 4);
    vsp_gl_purge(stage.gl);
    assert_int_equal(stage_stats().textures, 1);
    vsp_player_set_hidden(players[1], true);
    vsp_gl_purge(stage.gl);
    assert_int_equal(stage_stats().textures, 0);
}

static void small_sprites_share_a_small_page(void **state) {
    (void)state;
    vsp_player *players[8];
    stage_start(NULL);
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = stage_show(
            TEST_CLIP(.width = 40 + 3 * i, .height = 60 - 4 * i, .frame_count = 1, .paint = paint_disc));
    }
    stage_update();
    assert_in_range(stage_stats().target_bytes, 1, 512 * 256 * 4);
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_int_equal(vsp_gl_get_sprite(stage.gl, players[i])->texture,
                         vsp_gl_get_sprite(stage.gl, players[0])->texture);
        assert_shows_its_frame(players[i]);
    }
}

static void a_cached_loop_costs_no_gl_call_once_warm(void **state) {
    (void)state;
    vsp_player *player = stage_loop(open_disc(64, VSP_CACHE_AUTO), 0);
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode]));
        stage_step(LOOP_FRAMES);
        int64_t calls = stage_stats().gl_calls;
        stage_step(3 * LOOP_FRAMES);
        assert_int_equal(stage_stats().gl_calls, calls);
        assert_shows_its_frame(player);
    }
}

static void a_loop_beyond_the_budget_keeps_the_frames_that_fit(void **state) {
    (void)state;
    const int64_t budget_bytes = 128 * 256 * 4;
    vsp_player *player = stage_loop(open_disc(100, VSP_CACHE_ALWAYS), 0);
    stage_start(&VSP_GL_OPTIONS(.cache_budget_bytes = budget_bytes));
    int64_t first_lap_bytes = bytes_uploaded_in(LOOP_FRAMES);
    int64_t lap_bytes = bytes_uploaded_in(LOOP_FRAMES);
    assert_in_range(lap_bytes, 1, first_lap_bytes * 9 / 10);
    int textures = spy.textures_made;
    for (int lap = 0; lap < 4; lap++) {
        assert_int_equal(bytes_uploaded_in(LOOP_FRAMES), lap_bytes);
        assert_shows_its_frame(player);
    }
    assert_int_equal(spy.textures_made, textures);
    assert_in_range(stage_stats().cache_bytes, 1, budget_bytes);
}

/* Returns a player whose loop has used up the budget. */
static vsp_player *fill_the_cache(void) {
    vsp_player *player = stage_loop(open_disc(100, VSP_CACHE_ALWAYS), 0);
    stage_start(&VSP_GL_OPTIONS(.cache_budget_bytes = 256 * 256 * 4));
    stage_step(LOOP_FRAMES);
    return player;
}

static void a_clip_with_no_players_gives_way_at_once(void **state) {
    (void)state;
    vsp_player_destroy(fill_the_cache());
    vsp_player *player = stage_loop(open_disc(70, VSP_CACHE_ALWAYS), 0);
    stage_step(LOOP_FRAMES);
    assert_int_equal(bytes_uploaded_in(LOOP_FRAMES), 0);
    assert_shows_its_frame(player);
}

static void frames_long_unused_give_way(void **state) {
    (void)state;
    vsp_player *paused = fill_the_cache();
    vsp_player_set_paused(paused, true);
    vsp_player *player = stage_loop(open_disc(70, VSP_CACHE_ALWAYS), 0);
    stage_step(2 * LOOP_FRAMES);
    assert_true(bytes_uploaded_in(LOOP_FRAMES) > 0);
    for (int i = 0; i < 700; i++) {
        stage_update();
    }
    stage_step(3 * LOOP_FRAMES);
    assert_int_equal(bytes_uploaded_in(LOOP_FRAMES), 0);
    assert_shows_its_frame(player);
    assert_shows_its_frame(paused);
}

static void lowering_the_budget_or_purging_frees_the_cache_and_keeps_the_picture(void **state) {
    (void)state;
    vsp_player *player = stage_loop(open_disc(100, VSP_CACHE_ALWAYS), 0);
    for (int i = 0; i < 4; i++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[i / 2]));
        stage_step(LOOP_FRAMES);
        assert_true(stage_stats().cache_bytes > 0);
        if (i % 2) {
            vsp_gl_purge(stage.gl);
            assert_int_equal(stage_stats().textures, 1);
        } else {
            vsp_gl_set_cache_budget(stage.gl, VSP_NO_CACHE);
        }
        assert_int_equal(stage_stats().cache_bytes, 0);
        assert_shows_its_frame(player);
        vsp_gl_set_cache_budget(stage.gl, 0);
        stage_step(LOOP_FRAMES);
        assert_int_equal(bytes_uploaded_in(LOOP_FRAMES), 0);
    }
}

static int shown_number(const vsp_player *player) {
    image canvas;
    read_rendered(player, &canvas);
    return test_rgba_number(canvas.pixels, canvas.width, canvas.height, (size_t)canvas.width * 4);
}

static void released_planes_leave_the_cpu_and_come_back_when_needed(void **state) {
    (void)state;
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        vsp_clip *clip = stage_open_clip(TEST_CLIP(.lossless = true), NULL);
        vsp_player *player = stage_loop(clip, 0);
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode], .release_planes = true));
        for (int round = 0; round < 2; round++) {
            stage_step(2 * LOOP_FRAMES);
            assert_true(vsp_player_get_view(player)->frame->planes_released);
            assert_int_equal(engine_cache_bytes(), 0);
            int index = vsp_player_get_view(player)->frame->index;
            assert_int_equal(shown_number(player), index);
            vsp_gl_purge(stage.gl);
            assert_int_equal(shown_number(player), index);
            stage_step(1);
            assert_int_equal(shown_number(player), (index + 1) % LOOP_FRAMES);
        }
        vsp_player_destroy(player);
        vsp_clip_release(clip);
    }
}

static void a_cross_fade_needs_no_released_planes(void **state) {
    (void)state;
    vsp_player *player = stage_loop(open_disc(64, VSP_CACHE_ALWAYS), 0);
    stage_start(&VSP_GL_OPTIONS(.release_planes = true));
    stage_step(LOOP_FRAMES + 4);
    assert_done(vsp_player_play(
        player, NULL, &VSP_PLAY(.loops = VSP_FOREVER, .fade_ns = 5 * (int64_t)FRAME_NS), &stage.error));
    int64_t composites = stage_stats().composites;
    assert_int_equal(bytes_uploaded_in(4), 0);
    assert_int_equal(stage_stats().composites, composites + 4);
}

/* A solid box whose size swings by a sixth, as a character's bounds do. */
static void paint_swinging_box(const test_picture *picture, int frame, void *user) {
    (void)user;
    int width = picture->width - 14 - abs(frame % 15 - 7) * 2;
    int height = picture->height - 2 - abs(frame % 10 - 5) * 4;
    for (int y = 0; y < height; y++) {
        memset(&picture->planes[VSP_PLANE_A][y * picture->width], 255, width);
    }
}

static void a_crowd_takes_few_draws_and_less_memory_than_sheets(void **state) {
    (void)state;
    enum {
        CLIPS = 8,
        FRAMES = 30,
        SPRITES = 200
    };
    test_clip *built = TEST_CLIP(.width = 128, .height = 128, .frame_count = FRAMES, .lossless = true,
                                 .paint = paint_swinging_box);
    vsp_clip *clips[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        assert_done(clips[i] = vsp_clip_open_memory(stage.engine, built->file.data, built->file.size, NULL,
                                                    &stage.error));
    }
    test_clip_free(built);
    uint64_t seed = 1;
    vsp_player *players[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        players[i] = stage_loop(clips[random_below(&seed, CLIPS)], random_below(&seed, FRAMES));
    }
    stage_start(&VSP_GL_OPTIONS(.target = VSP_GL_TARGET_NONE, .release_planes = true));
    int64_t sheet_bytes = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        stage_step(1);
        vsp_rect bounds = vsp_player_get_view(players[0])->bounds;
        sheet_bytes += (int64_t)CLIPS * bounds.width * bounds.height * 4;
    }
    vsp_gl_stats warm = stage_stats();
    /* Pages that must be powers of two fit less closely. */
    assert_in_range(warm.cache_bytes + warm.plane_bytes, sheet_bytes * 5 / 8,
                    sheet_bytes * (spy.is_bare ? 90 : 78) / 100);
    assert_int_equal(engine_cache_bytes(), 0);

    assert_int_equal(bytes_uploaded_in(1), 0);
    for (int i = 0; i < SPRITES; i++) {
        stage_draw(players[i], &VSP_AT(.x = -1000, .depth = random_below(&seed, 1000)));
    }
    assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    assert_in_range(stage_stats().draw_calls - warm.draw_calls, 1, 8);
}

/* Whatever is evicted, retired or reused on the way, each player shows its own frame. */
static void random_play_under_a_small_budget_always_shows_the_right_frame(void **state) {
    (void)state;
    vsp_clip *clips[] = {open_disc(30, VSP_CACHE_ALWAYS), open_disc(77, VSP_CACHE_ALWAYS),
                         open_disc(100, VSP_CACHE_ALWAYS), open_disc(53, VSP_CACHE_NEVER)};
    vsp_player *players[6] = {0};
    uint64_t seed = 5;
    for (int mode = 0; mode < COUNT_OF(both_targets); mode++) {
        stage_start(&VSP_GL_OPTIONS(.target = both_targets[mode], .cache_budget_bytes = 300000));
        for (int step = 0; step < 150; step++) {
            vsp_player **player = &players[random_below(&seed, COUNT_OF(players))];
            vsp_clip *clip = clips[random_below(&seed, COUNT_OF(clips))];
            int action = random_below(&seed, 12);
            if (!*player || action < 2) {
                vsp_player_destroy(*player);
                *player = stage_loop(clip, step % LOOP_FRAMES);
            } else if (action < 4) {
                vsp_play_options fade =
                    VSP_PLAY(.clip = clip, .loops = VSP_FOREVER, .fade_ns = 3 * (int64_t)FRAME_NS);
                assert_done(vsp_player_play(*player, NULL, &fade, &stage.error));
            } else if (action == 4) {
                vsp_player_set_paused(*player, true);
            } else if (action == 5) {
                int64_t budget_bytes = 1 + random_below(&seed, 600000);
                vsp_gl_set_cache_budget(stage.gl, budget_bytes);
                assert_true(stage_stats().cache_bytes <= budget_bytes);
            } else if (action == 6 && step % 3 == 0) {
                vsp_gl_purge(stage.gl);
            }
            stage_step(1);
            assert_shows_its_frame(*player);
        }
    }
}

static void no_update_uploads_into_a_texture_that_it_drew_from(void **state) {
    (void)state;
    vsp_player *players[8];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = stage_loop(open_disc(30 + 7 * (i * 3 % 8), VSP_CACHE_NEVER), i);
    }
    stage_start(NULL);
    int textures = 0;
    for (int step = 0; step < LOOP_FRAMES; step++) {
        memset(spy.was_drawn_from, 0, sizeof spy.was_drawn_from);
        stage_step(1);
        textures = step ? textures : spy.textures_made;
    }
    assert_int_equal(stage_stats().composites, LOOP_FRAMES * COUNT_OF(players));
    assert_int_equal(spy.uploads_after_draws, 0);
    assert_int_equal(spy.textures_made, textures);
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_shows_its_frame(players[i]);
        vsp_player_set_paused(players[i], i > 0);
    }
    /* The one clip that plays on keeps one set, of its own size. */
    stage_step(160);
    assert_int_equal(stage_stats().plane_bytes, (spy.is_bare ? 32 * 32 : 30 * 30) * 5 / 2);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(only_a_changed_frames_bounds_are_uploaded_and_composited),
        STAGE_TEST(players_on_one_frame_share_its_picture),
        STAGE_TEST(steady_play_makes_no_texture_and_allocates_nothing),
        STAGE_TEST(a_large_clip_takes_a_target_of_its_own_size_and_shares_the_planes),
        STAGE_TEST(small_sprites_share_a_small_page),
        STAGE_TEST(a_cached_loop_costs_no_gl_call_once_warm),
        STAGE_TEST(a_loop_beyond_the_budget_keeps_the_frames_that_fit),
        STAGE_TEST(a_clip_with_no_players_gives_way_at_once),
        STAGE_TEST(frames_long_unused_give_way),
        STAGE_TEST(lowering_the_budget_or_purging_frees_the_cache_and_keeps_the_picture),
        STAGE_TEST(released_planes_leave_the_cpu_and_come_back_when_needed),
        STAGE_TEST(a_cross_fade_needs_no_released_planes),
        STAGE_TEST(a_crowd_takes_few_draws_and_less_memory_than_sheets),
        STAGE_TEST(random_play_under_a_small_budget_always_shows_the_right_frame),
        STAGE_TEST(no_update_uploads_into_a_texture_that_it_drew_from),
    };
    return STAGE_RUN(tests, argc, argv);
}
