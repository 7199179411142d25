/* What is uploaded for frames that are not cached, and what is shared: counts of commands, bytes and
 * allocations.
 */
#include "render/rig.h"

enum {
    FRAMES = 10
};

static vsp_player *show_flat(int width, int height, const test_tag *tags) {
    test_clip *built =
        TEST_CLIP(.width = width, .height = height, .frame_count = 1, .lossless = true, .tags = tags,
                  .paint = test_paint_flat, .user = (uint8_t[]){90, 128, 128, 200});
    vsp_player *player = vsp_player_create(rig_open_clip(built, VSP_CACHE_NEVER), NULL, NULL);
    test_clip_free(built);
    rig_step(1);
    return player;
}

static void purge(void) {
    vsp_commands list;
    assert_done(vsp_renderer_purge(rig.renderer, &list, &rig.error));
    rig_run(&list);
}

static void only_a_changed_frames_bounds_are_uploaded_and_merged(void **state) {
    (void)state;
    test_clip *built = TEST_CLIP(.width = 128, .height = 128, .lossless = true);
    rig_loop(rig_open_clip(built, VSP_CACHE_NEVER), 0);
    test_clip_free(built);
    rig_start(NULL, NULL);
    const int chroma_side = TEST_BOX_SIDE / 2 + 2;
    assert_in_range(rig_bytes_uploaded_in(1), TEST_BOX_SIDE * TEST_BOX_SIDE * 5 / 2,
                    2 * (TEST_BOX_SIDE * TEST_BOX_SIDE + chroma_side * chroma_side));
    assert_in_range(rig_stats().composited_pixels, TEST_BOX_SIDE * TEST_BOX_SIDE,
                    (TEST_BOX_SIDE + 4) * (TEST_BOX_SIDE + 4));
    for (int i = 0; i < 1000; i++) {
        vsp_commands list;
        vsp_engine_update(rig.engine, 1000);
        assert_done(vsp_renderer_update(rig.renderer, &list, &rig.error));
        for (int32_t at = 0; at < list.command_count; at++) {
            assert_int_equal(list.commands[at].type, VSP_COMMAND_DESTROY);
        }
    }
}

static void players_on_one_frame_share_its_picture_with_shaders_or_without(void **state) {
    (void)state;
    vsp_clip *clip = rig_open_box(64, FRAMES, VSP_CACHE_NEVER);
    for (int has_shaders = 0; has_shaders < 2; has_shaders++) {
        vsp_player *players[] = {rig_loop(clip, 1), rig_loop(clip, 1), rig_loop(clip, 0)};
        rig_start(&VSP_RENDER_ABILITIES(.has_shaders = has_shaders), NULL);
        rig_step(5);
        /* After the first step, the last player finds the frame that the others have just left. */
        assert_int_equal(rig_stats().composites, 6);
        assert_int_equal(rig_stats().cache_hits, 5 + 4);
        for (int i = 0; i < COUNT_OF(players); i++) {
            assert_draws_its_frame(players[i]);
            vsp_player_destroy(players[i]);
        }
    }
}

static void steady_play_makes_no_texture_and_allocates_nothing(void **state) {
    (void)state;
    vsp_player *players[] = {rig_loop(rig_open_box(64, FRAMES, VSP_CACHE_NEVER), 0),
                             rig_loop(rig_open_box(91, FRAMES, VSP_CACHE_NEVER), 0),
                             rig_loop(rig_open_box(50, FRAMES, VSP_CACHE_ALWAYS), 0)};
    for (int mode = 0; mode < 3; mode++) {
        rig_start(&VSP_RENDER_ABILITIES(.has_shaders = mode > 0),
                  &VSP_RENDER_OPTIONS(.target = mode == 2 ? VSP_TARGET_NONE : VSP_TARGET_RGBA8));
        int64_t allocations = 0;
        int textures = 0;
        for (int step = 0; step < 30 * FRAMES; step++) {
            allocations = step <= 2 * FRAMES ? rig.allocations : allocations;
            textures = step <= 2 * FRAMES ? rig.textures_made : textures;
            rig_step(1);
            for (int i = 0; i < COUNT_OF(players); i++) {
                assert_draws_its_frame(players[i]);
            }
        }
        assert_int_equal(rig.allocations, allocations);
        assert_int_equal(rig.textures_made, textures);
    }
}

static void a_large_clip_takes_a_target_of_its_own_size_and_shares_the_planes(void **state) {
    (void)state;
    const int64_t pixels = 424 * 460;
    rig_start(NULL, NULL);
    vsp_player *players[] = {show_flat(424, 460, NULL), show_flat(424, 460, NULL)};
    assert_int_equal(rig_stats().target_bytes, 2 * pixels * 4);
    assert_int_equal(rig_stats().plane_bytes, pixels * 5 / 2);
    vsp_player_destroy(players[0]);
    rig_step(1);
    assert_int_equal(rig_stats().target_bytes, pixels * 4);
    purge();
    assert_int_equal(rig_stats().textures, 1);
    vsp_player_set_hidden(players[1], true);
    purge();
    assert_int_equal(rig_stats().textures, 0);
}

static void a_clip_of_lower_density_has_small_textures_and_the_artists_quad(void **state) {
    (void)state;
    const test_tag tags[] = {{"VSPRITE_VERSION", "1.3"},
                             {"VSPRITE_CANVAS", "1000 900"},
                             {"VSPRITE_TRIM", "21 30 960 800"},
                             {"VSPRITE_STORED_SIZE", "480 400"},
                             {0}};
    vsp_sprite sprite;
    rig_start(NULL, NULL);
    assert_true(vsp_renderer_get_sprite(rig.renderer, show_flat(480, 400, tags), &sprite));
    assert_int_equal(rig_stats().target_bytes + rig_stats().plane_bytes, 480 * 400 * 13 / 2);
    assert_memory_equal(&sprite.quad, (&(vsp_rect){21, 30, 960, 800}), sizeof sprite.quad);
    assert_true(sprite.u0 == 0 && sprite.v0 == 0 && sprite.u1 > 0.99999F && sprite.v1 < 1.00001F);
    assert_true(sprite.pivot_x == 500 && sprite.pixel_width == 1);
}

static void small_sprites_share_a_small_page(void **state) {
    (void)state;
    vsp_sprite sprites[8];
    rig_start(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sprites); i++) {
        assert_true(
            vsp_renderer_get_sprite(rig.renderer, show_flat(40 + 3 * i, 60 - 4 * i, NULL), &sprites[i]));
        assert_int_equal(sprites[i].texture, sprites[0].texture);
    }
    assert_in_range(rig_stats().target_bytes, 1, 512 * 256 * 4);
}

static void no_update_uploads_into_a_texture_that_it_drew_from(void **state) {
    (void)state;
    vsp_player *players[8];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = rig_loop(rig_open_box(30 + 7 * (i * 3 % 8), FRAMES, VSP_CACHE_NEVER), i);
    }
    rig_start(NULL, NULL);
    rig_step(1);
    int textures = rig.textures_made;
    rig_step(FRAMES - 1);
    assert_int_equal(rig_stats().composites, FRAMES * COUNT_OF(players));
    assert_int_equal(rig.uploads_after_draws, 0);
    assert_int_equal(rig.textures_made, textures);
    for (int i = 0; i < COUNT_OF(players); i++) {
        assert_draws_its_frame(players[i]);
        vsp_player_set_paused(players[i], i > 0);
    }
    /* The one clip that plays on keeps one set, of its own size. */
    rig_step(160);
    assert_int_equal(rig_stats().plane_bytes, 30 * 30 * 5 / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(only_a_changed_frames_bounds_are_uploaded_and_merged),
        RIG_TEST(players_on_one_frame_share_its_picture_with_shaders_or_without),
        RIG_TEST(steady_play_makes_no_texture_and_allocates_nothing),
        RIG_TEST(a_large_clip_takes_a_target_of_its_own_size_and_shares_the_planes),
        RIG_TEST(a_clip_of_lower_density_has_small_textures_and_the_artists_quad),
        RIG_TEST(small_sprites_share_a_small_page),
        RIG_TEST(no_update_uploads_into_a_texture_that_it_drew_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
