/* Hosts whose textures can do less than a graphics API's. */
#include "render/rig.h"

#include <math.h>

#include "support/card.h"

static const vsp_render_options own_batch = {.size = sizeof own_batch, .own_batch = true};

static vsp_render_abilities limited(bool has_shaders, bool has_costly_targets) {
    return VSP_RENDER_ABILITIES(.has_shaders = has_shaders, .has_instancing = true,
                                .needs_whole_uploads = true, .has_costly_targets = has_costly_targets);
}

static void whole_uploads_lose_no_picture(void **state) {
    (void)state;
    const vsp_render_abilities hosts[] = {limited(false, false), limited(true, false), limited(true, true)};
    test_clip *small = rig_build_box(200, 200, 40);
    test_clip *large = rig_build_box(420, 380, 6);
    vsp_engine_set_exact(rig.engine, false);
    for (int host = 0; host < COUNT_OF(hosts); host++) {
        rig_start(&hosts[host], hosts[host].has_costly_targets ? &own_batch : NULL);
        vsp_clip *clips[] = {rig_open_clip(small, VSP_CACHE_ALWAYS), rig_open_clip(small, VSP_CACHE_NEVER),
                             rig_open_clip(large, VSP_CACHE_ALWAYS)};
        vsp_player *players[2 * COUNT_OF(clips)];
        for (int i = 0; i < COUNT_OF(players); i++) {
            players[i] = rig_loop(clips[i / 2], i % 2 * 3);
            vsp_player_set_paused(players[i], i == 2);
        }
        for (int step = 0; step < 90; step++) {
            rig_step(1);
            for (int i = 0; i < COUNT_OF(players); i++) {
                assert_draws_its_frame(players[i]);
            }
        }
        assert_int_equal(rig_stats().frames_to_settle, 0);
        for (int i = 0; i < COUNT_OF(players); i++) {
            vsp_player_destroy(players[i]);
        }
        vsp_engine_purge(rig.engine);
    }
    test_clip_free(small);
    test_clip_free(large);
}

static void costly_targets_hold_only_what_is_not_cached(void **state) {
    (void)state;
    const vsp_render_abilities host = limited(true, true);
    rig_start(&host, &own_batch);
    vsp_player *cached = rig_loop(rig_open_box(60, 10, VSP_CACHE_ALWAYS), 0);
    vsp_player *passing = rig_loop(rig_open_box(60, 10, VSP_CACHE_NEVER), 0);
    rig_step(25);
    vsp_sprite sprite;
    assert_true(vsp_renderer_get_sprite(rig.renderer, cached, &sprite));
    assert_false(rig.textures[sprite.texture].was_drawn_to);
    assert_true(vsp_renderer_get_sprite(rig.renderer, passing, &sprite));
    assert_true(rig.textures[sprite.texture].was_drawn_to);
    vsp_player_destroy(passing);
    assert_int_equal(rig_bytes_uploaded_in(10), 0);
}

static void with_no_shaders_a_look_is_made_on_the_cpu(void **state) {
    (void)state;
    rig_start(&VSP_RENDER_ABILITIES(), NULL);
    test_clip *built = test_card_build(TEST_CARD_PLAIN);
    vsp_player *player = rig_loop(rig_open_clip(built, VSP_CACHE_AUTO), 0);
    test_clip_free(built);
    rig_step(5 * CARD_FRAMES);
    assert_true(vsp_player_get_view(player)->frame->planes_released);
    vsp_slot_fill fill = test_card_fill(48, 32);
    assert_done(vsp_player_fill_slot(player, "name", &fill, &rig.error));
    assert_done(vsp_player_recolor(player, "team", (float[]){1, 0, 0, 1}, &rig.error));
    for (int step = 0; step < CARD_FRAMES; step++) {
        rig_step(1);
        static uint8_t canvas[CARD_HEIGHT][CARD_WIDTH][4];
        vsp_sprite sprite;
        assert_true(vsp_renderer_get_sprite(rig.renderer, player, &sprite));
        assert_done(vsp_player_composite(player, canvas, CARD_WIDTH, CARD_HEIGHT, sizeof canvas[0], NULL,
                                         &rig.error));
        assert_int_equal(canvas[20][20][1], 0);
        const rig_texture *texture = &rig.textures[sprite.texture];
        const uint8_t *levels =
            &texture->levels[lroundf(sprite.v0 * (float)texture->height) * texture->width +
                             lroundf(sprite.u0 * (float)texture->width)];
        for (int y = 0; y < sprite.quad.height; y++) {
            for (int x = 0; x < sprite.quad.width; x++) {
                assert_int_equal(levels[y * texture->width + x],
                                 canvas[sprite.quad.y + y][sprite.quad.x + x][1]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(whole_uploads_lose_no_picture),
        RIG_TEST(costly_targets_hold_only_what_is_not_cached),
        RIG_TEST(with_no_shaders_a_look_is_made_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
