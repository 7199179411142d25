/* Lists as data, and what can fail on the way to one. */
#include "render/rig.h"

enum {
    FRAMES = 10
};

static vsp_commands *copy_of(const vsp_commands *list) {
    size_t size_bytes = vsp_commands_copy(list, NULL, 0);
    void *copy = malloc(size_bytes);
    assert_int_equal(vsp_commands_copy(list, copy, size_bytes - 1), size_bytes);
    assert_int_equal(vsp_commands_copy(list, copy, size_bytes), size_bytes);
    return copy;
}

static void copies_can_be_run_when_the_renderer_and_its_engine_have_gone(void **state) {
    (void)state;
    enum {
        STEPS = 3 * FRAMES,
        PLAYERS = 2
    };
    vsp_player *players[PLAYERS] = {rig_loop(rig_open_box(50, FRAMES, VSP_CACHE_NEVER), 0),
                                    rig_loop(rig_open_box(70, FRAMES, VSP_CACHE_ALWAYS), 0)};
    vsp_commands *copies[STEPS][1 + PLAYERS];
    rig_start(NULL, NULL);
    for (int step = 0; step < STEPS; step++) {
        vsp_commands list;
        vsp_engine_update(rig.engine, FRAME_NS);
        assert_done(vsp_renderer_update(rig.renderer, &list, &rig.error));
        copies[step][0] = copy_of(&list);
        for (int i = 0; i < PLAYERS; i++) {
            assert_done(
                vsp_renderer_draw(rig.renderer, players[i], NULL, &rig.error) &&
                vsp_renderer_flush(rig.renderer, &VSP_CAMERA(.width = 9, .height = 9), &list, &rig.error));
            copies[step][1 + i] = copy_of(&list);
        }
    }
    vsp_renderer_destroy(rig.renderer);
    vsp_engine_destroy(rig.engine);
    rig.renderer = NULL;
    rig.engine = NULL;
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i <= PLAYERS; i++) {
            rig_run(copies[step][i]);
            free(copies[step][i]);
            assert_true(i == 0 || rig.screen_level == 40 + 4 * ((step + 1) % FRAMES));
        }
    }
}

static void a_texture_that_cannot_be_made_blanks_only_its_sprites_until_it_can(void **state) {
    (void)state;
    vsp_player *small = rig_loop(rig_open_box(40, FRAMES, VSP_CACHE_NEVER), 0);
    rig_start(NULL, NULL);
    rig_step(1);
    vsp_player *large = rig_loop(rig_open_box(400, 1, VSP_CACHE_NEVER), 0);
    rig_step(1);
    vsp_sprite sprite;
    assert_true(vsp_renderer_get_sprite(rig.renderer, large, &sprite));
    vsp_renderer_lose_texture(rig.renderer, sprite.texture);
    assert_int_equal(rig_drawn_frame(large), -1);
    assert_draws_its_frame(small);
    rig.refused_side = 400;
    for (int step = 0; step < 3; step++) {
        rig_step(1);
        assert_int_equal(rig_drawn_frame(large), -1);
        assert_draws_its_frame(small);
    }
    rig.refused_side = 1000;
    rig_step(1);
    assert_draws_its_frame(large);
    assert_draws_its_frame(small);
}

static void a_cache_page_that_cannot_be_made_is_tried_smaller(void **state) {
    (void)state;
    vsp_player *player = rig_loop(rig_open_box(300, 30, VSP_CACHE_ALWAYS), 0);
    rig_start(NULL, NULL);
    rig.refused_side = 1025;
    rig_step(4 * 30);
    assert_int_equal(rig_bytes_uploaded_in(30), 0);
    assert_draws_its_frame(player);
}

static void expect_done_or_no_memory(bool is_done) {
    assert_true(is_done || rig.error.code == VSP_ERROR_MEMORY);
}

/* Fails the renderer's `number`th allocation. Returns whether it made that many. */
static bool survive_failure(int mode, vsp_player *const players[3], int number) {
    rig.failing_allocation = rig.allocations + number;
    rig.abilities = VSP_RENDER_ABILITIES(.has_shaders = mode > 0);
    rig.renderer = vsp_renderer_create(
        rig.engine, &rig.abilities,
        &VSP_RENDER_OPTIONS(.target = mode == 2 ? VSP_TARGET_NONE : VSP_TARGET_RGBA8), &rig.error);
    expect_done_or_no_memory(rig.renderer);
    if (!rig.renderer) {
        return true;
    }
    vsp_commands list;
    expect_done_or_no_memory(rig_try_update());
    for (int i = 0; i < 3; i++) {
        expect_done_or_no_memory(vsp_renderer_draw(rig.renderer, players[i], NULL, &rig.error));
    }
    expect_done_or_no_memory(
        vsp_renderer_flush(rig.renderer, &VSP_CAMERA(.width = 9, .height = 9), &list, &rig.error));
    rig_run(&list);
    bool has_failed = rig.allocations >= rig.failing_allocation;
    rig.failing_allocation = 0;

    assert_done(rig_try_update());
    for (int i = 0; i < 3; i++) {
        assert_draws_its_frame(players[i]);
    }
    vsp_renderer_destroy(rig.renderer);
    rig.renderer = NULL;
    rig_lose_context();
    return has_failed;
}

static void any_one_failed_allocation_is_reported_and_mended_by_the_next_update(void **state) {
    (void)state;
    vsp_player *const players[] = {rig_loop(rig_open_box(40, FRAMES, VSP_CACHE_ALWAYS), 0),
                                   rig_loop(rig_open_box(30, 2, VSP_CACHE_ALWAYS), 0),
                                   rig_loop(rig_open_box(20, FRAMES, VSP_CACHE_NEVER), 0)};
    vsp_engine_update(rig.engine, FRAME_NS);
    assert_done(vsp_player_play(players[0], NULL,
                                &VSP_PLAY(.frame_offset = 5, .fade_ns = 4 * (int64_t)FRAME_NS), &rig.error));
    vsp_engine_update(rig.engine, FRAME_NS);
    for (int mode = 2; mode >= 0; mode--) {
        int number = 1;
        while (survive_failure(mode, players, number)) {
            number++;
        }
        assert_true(number > 20);
    }
}

static void wrong_abilities_and_options_are_named(void **state) {
    (void)state;
    const struct {
        vsp_render_abilities abilities;
        vsp_render_options options;
        const char *message;
    } cases[] = {
        {VSP_RENDER_ABILITIES(.max_texture_size = -1), VSP_RENDER_OPTIONS(.padding = 0),
         "max_texture_size is -1"},
        {VSP_RENDER_ABILITIES(.block_format = VSP_TEXTURE_RG8), VSP_RENDER_OPTIONS(.padding = 0),
         "no format of blocks"},
        {VSP_RENDER_ABILITIES(.has_shaders = false), VSP_RENDER_OPTIONS(.mipmaps = true), "no shaders"},
        {rig_with_shaders, VSP_RENDER_OPTIONS(.own_batch = true, .target = VSP_TARGET_NONE),
         "own_batch needs render targets"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(vsp_renderer_create(rig.engine, &cases[i].abilities, &cases[i].options, &rig.error));
        assert_contains(rig.error.message, cases[i].message);
    }
    vsp_commands list = {.command_count = 7};
    assert_false(vsp_renderer_update(NULL, &list, &rig.error));
    assert_contains(rig.error.message, "renderer is NULL");
    assert_int_equal(list.command_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(copies_can_be_run_when_the_renderer_and_its_engine_have_gone),
        RIG_TEST(a_texture_that_cannot_be_made_blanks_only_its_sprites_until_it_can),
        RIG_TEST(a_cache_page_that_cannot_be_made_is_tried_smaller),
        RIG_TEST(any_one_failed_allocation_is_reported_and_mended_by_the_next_update),
        RIG_TEST(wrong_abilities_and_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
