/* The renderer within the engine's memory budget. */
#include <vsprite/private/observer.h>

#include "gl/stage.h"

enum {
    FRAMES = 20,
    CLIPS = 4
};

static const vsp_gl_options modes[] = {
    {.size = sizeof(vsp_gl_options)},
    {.size = sizeof(vsp_gl_options), .target = VSP_GL_TARGET_NONE, .release_planes = true},
    {.size = sizeof(vsp_gl_options), .compact_cache = true}};

static vsp_stats engine_stats(void) {
    vsp_stats stats = {.size = sizeof stats};
    vsp_engine_get_stats(stage.engine, &stats);
    return stats;
}

static int64_t texture_bytes(void) {
    vsp_gl_stats stats = stage_stats();
    return stats.plane_bytes + stats.target_bytes + stats.cache_bytes;
}

/* What the allocator holds beyond the engine's own. */
static int64_t renderer_heap_bytes(void) {
    vsp_stats stats = engine_stats();
    return stage.allocated_bytes - stats.clip_bytes - stats.frame_bytes - stats.cache_bytes -
           stats.other_bytes;
}

static void start_loops(vsp_player *players[CLIPS]) {
    test_clip *built =
        TEST_CLIP(.width = 128, .height = 128, .frame_count = FRAMES, .key_interval = 5, .paint = paint_disc);
    for (int i = 0; i < CLIPS; i++) {
        vsp_clip *clip = vsp_clip_open_memory(stage.engine, built->file.data, built->file.size,
                                              &VSP_CLIP_OPTIONS(.alpha_snap = 16), &stage.error);
        assert_done(clip);
        players[i] = stage_loop(clip, 3 * i);
    }
    test_clip_free(built);
}

static void play_and_draw(vsp_player *const players[CLIPS], int steps) {
    for (int step = 0; step < steps; step++) {
        stage_step(1);
        for (int i = 0; i < CLIPS; i++) {
            stage_draw(players[i], &VSP_AT(.x = -1000));
        }
        assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
    }
}

static void every_texture_and_buffer_is_counted_and_given_back(void **state) {
    (void)state;
    vsp_player *players[CLIPS];
    start_loops(players);
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        stage_start(&modes[mode]);
        for (int round = 0; round < 3; round++) {
            play_and_draw(players, FRAMES);
            /* The renderer's own struct is left out, and the GPU's copy of the batch is put in. */
            int64_t known = texture_bytes() + renderer_heap_bytes();
            assert_in_range(engine_stats().renderer_bytes, known - 8000, known + 8000);
        }
        int64_t before = engine_stats().renderer_bytes;
        for (int i = 0; i < 1000; i++) {
            stage_draw(players[0], &VSP_AT(.x = -1000));
        }
        assert_done(vsp_gl_flush(stage.gl, SCREEN_SIDE, SCREEN_SIDE, &stage.error));
        assert_true(engine_stats().renderer_bytes > before + 1000 * 2 * 128);

        stage_replace_context();
        assert_done(vsp_gl_restore(stage.gl, spy_load, &stage.error));
        vsp_gl_destroy(stage.gl);
        stage.gl = NULL;
        assert_int_equal(engine_stats().renderer_bytes, 0);
    }
}

static void assert_is_drawn(const vsp_player *player) {
    image got;
    read_rendered(player, &got);
    assert_int_equal(pixel_at(&got, 56, 64)[3], 255);
}

static void a_lower_budget_takes_the_cache_and_leaves_every_sprite_playing(void **state) {
    (void)state;
    vsp_player *players[CLIPS];
    start_loops(players);
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        vsp_engine_set_memory_budget(stage.engine, 0);
        stage_start(&modes[mode]);
        play_and_draw(players, 4 * FRAMES);
        int64_t full_bytes = stage_stats().cache_bytes;
        vsp_stats warm = engine_stats();
        int64_t budget_bytes =
            warm.clip_bytes + warm.other_bytes +
            3 * vsp_clip_get_info(vsp_player_get_view(players[0])->frame->clip)->player_bytes;
        /* Something else of the game's takes the room. */
        int64_t ballast_bytes = 4000000;
        assert_done(vsp_engine_reserve_memory(stage.engine, ballast_bytes, VSP_RESERVE_NEEDED, &stage.error));
        vsp_engine_set_memory_budget(stage.engine, budget_bytes + ballast_bytes);
        play_and_draw(players, FRAMES);
        int changes = 0;
        for (int step = 0; step < 2 * FRAMES; step++) {
            uint64_t serial = vsp_player_get_view(players[step % CLIPS])->serial;
            play_and_draw(players, 1);
            changes += vsp_player_get_view(players[step % CLIPS])->serial != serial;
            assert_in_range(engine_stats().total_bytes, 0, budget_bytes + ballast_bytes);
            assert_is_drawn(players[step % CLIPS]);
        }
        assert_true(changes > FRAMES / 2);

        /* A budget that nothing fits in. */
        vsp_engine_set_memory_budget(stage.engine, 1);
        for (int step = 0; step < FRAMES; step++) {
            play_and_draw(players, 1);
            assert_is_drawn(players[step % CLIPS]);
        }
        assert_int_equal(stage_stats().cache_bytes, 0);

        vsp_engine_release_memory(stage.engine, ballast_bytes, VSP_RESERVE_NEEDED);
        vsp_engine_set_memory_budget(stage.engine, 0);
        play_and_draw(players, 8 * FRAMES);
        assert_true(stage_stats().cache_bytes > full_bytes / 2);
        int64_t uploaded_bytes = stage_stats().uploaded_bytes;
        play_and_draw(players, FRAMES);
        assert_int_equal(stage_stats().uploaded_bytes, uploaded_bytes);
    }
}

static void a_target_that_cannot_fit_at_all_is_a_clear_limit(void **state) {
    (void)state;
    stage_start(&VSP_GL_OPTIONS(.padding = 64));
    vsp_player *player = stage_show_flat(400, 400, (const uint8_t[]){90, 128, 128, 255});
    vsp_engine_set_memory_budget(stage.engine, 1000000);
    assert_refused(vsp_gl_update(stage.gl, &stage.error), VSP_ERROR_LIMIT, "budget");
    vsp_engine_set_memory_budget(stage.engine, 0);
    stage_step(1);
    assert_non_null(vsp_gl_get_sprite(stage.gl, player));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_texture_and_buffer_is_counted_and_given_back),
        STAGE_TEST(a_lower_budget_takes_the_cache_and_leaves_every_sprite_playing),
        STAGE_TEST(a_target_that_cannot_fit_at_all_is_a_clear_limit),
    };
    return STAGE_RUN(tests, argc, argv);
}
