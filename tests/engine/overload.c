/* Too few decodes, rationed by count so that the machine's speed does not matter. The game runs at 50 Hz. */
#include "engine/stage.h"

static const film long_film = {.frames = 60, .key_interval = 20};
static const film one_key = {.frames = 69};

enum {
    SPRITES = 12,
    TICKS = 600
};

typedef struct crowd {
    vsp_engine *engine;
    vsp_player *players[SPRITES];
    int32_t count;
    int32_t last_shown[SPRITES], pictures[SPRITES], worst_trail[SPRITES];
    double credit;
} crowd;

static vsp_player *add_sprite(crowd *all, vsp_clip *clip, const vsp_play_options *options, int32_t frame) {
    vsp_player *player = all->players[all->count++] = start_player(clip, NULL, options);
    vsp_player_seek(player, frame);
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    return player;
}

static void open_crowd(crowd *all, int32_t count) {
    *all = (crowd){.engine = open_stage(0)};
    while (all->count < count) {
        add_sprite(all, open_film(all->engine, long_film, VSP_CACHE_NEVER), LOOP, all->count * 7 % 60);
    }
}

static void run_ticks(crowd *all, int32_t ticks, double steps_a_tick) {
    memset(all->pictures, 0, sizeof all->pictures);
    memset(all->worst_trail, 0, sizeof all->worst_trail);
    while (ticks-- > 0) {
        all->credit += steps_a_tick;
        tick(all->engine, (int32_t)all->credit, FRAME_NS / 2);
        all->credit -= (int32_t)all->credit;
        for (int32_t at = 0; at < all->count; at++) {
            int32_t frame = shown(all->players[at]);
            vsp_player_status status = status_of(all->players[at]);
            int32_t trail = (status.frame - frame + status.frame_count) % status.frame_count;
            all->pictures[at] += frame != all->last_shown[at];
            all->worst_trail[at] = trail > all->worst_trail[at] ? trail : all->worst_trail[at];
            all->last_shown[at] = frame;
        }
    }
}

static void each_sprite_shows_its_share_trails_by_one_interval_at_most_and_recovers(void **state) {
    (void)state;
    static const double shares[] = {0.95, 0.75, 0.5, 0.25};
    for (int at = 0; at < COUNT_OF(shares); at++) {
        crowd all;
        open_crowd(&all, SPRITES);
        run_ticks(&all, 100, shares[at] * SPRITES / 2);
        run_ticks(&all, TICKS, shares[at] * SPRITES / 2);
        for (int sprite = 0; sprite < SPRITES; sprite++) {
            assert_in_range(all.pictures[sprite], 0.9 * shares[at] * TICKS / 2, TICKS / 2);
            assert_in_range(all.worst_trail[sprite], 0, long_film.key_interval);
        }
        run_ticks(&all, 2 * long_film.key_interval + 2, 1.1 * SPRITES / 2);
        run_ticks(&all, 100, SPRITES);
        for (int sprite = 0; sprite < SPRITES; sprite++) {
            assert_in_range(all.worst_trail[sprite], 0, 1);
        }
        vsp_engine_destroy(all.engine);
    }
}

static void sprites_of_one_clip_and_layers_get_their_share_too(void **state) {
    (void)state;
    crowd all;
    open_crowd(&all, 4);
    assert_true(vsp_player_join(all.players[1], all.players[0], NULL));
    assert_true(vsp_player_join(all.players[2], all.players[0], NULL));
    vsp_clip *clip = open_film(all.engine, long_film, VSP_CACHE_NEVER);
    while (all.count < SPRITES) {
        add_sprite(&all, clip, LOOP, all.count * 7 % 60);
    }
    run_ticks(&all, 100, 0.5 * SPRITES / 2);
    run_ticks(&all, TICKS, 0.5 * SPRITES / 2);
    for (int sprite = 0; sprite < SPRITES; sprite++) {
        assert_in_range(all.pictures[sprite], 0.85 * 0.5 * TICKS / 2, TICKS / 2);
    }
    assert_int_equal(all.pictures[1], all.pictures[0]);
    vsp_engine_destroy(all.engine);
}

static void short_loops_waste_no_decode_either(void **state) {
    (void)state;
    for (int32_t frames = 7; frames < 12; frames++) {
        crowd all = {.engine = open_stage(0)};
        while (all.count < SPRITES) {
            add_sprite(&all, open_film(all.engine, long_film, VSP_CACHE_NEVER),
                       &VSP_PLAY(.loops = VSP_FOREVER, .frame_count = frames), all.count % frames);
        }
        run_ticks(&all, TICKS, 0.5 * SPRITES / 2);
        for (int sprite = 0; sprite < SPRITES; sprite++) {
            assert_in_range(all.pictures[sprite], 0.9 * 0.5 * TICKS / 2, TICKS / 2);
        }
        vsp_engine_destroy(all.engine);
    }
}

static void sprites_of_different_rates_lose_the_same_share(void **state) {
    (void)state;
    crowd all;
    open_crowd(&all, SPRITES);
    for (int sprite = 0; sprite < SPRITES / 2; sprite++) {
        vsp_player_set_speed(all.players[sprite], 0.25);
    }
    const double needed = (1 + 0.25) * SPRITES / 4;
    run_ticks(&all, 100, 0.4 * needed);
    run_ticks(&all, TICKS, 0.4 * needed);
    for (int sprite = 0; sprite < SPRITES; sprite++) {
        assert_true(all.pictures[sprite] >= 0.85 * 0.4 * (sprite < SPRITES / 2 ? 0.25 : 1) * TICKS / 2);
    }
    vsp_engine_destroy(all.engine);
}

static void sprites_in_step_keep_sharing_one_decoder_through_a_stall(void **state) {
    (void)state;
    crowd all = {.engine = open_stage(0)};
    vsp_clip *clip = open_film(all.engine, one_key, VSP_CACHE_NEVER);
    while (all.count < SPRITES) {
        add_sprite(&all, clip, LOOP, 0);
    }
    run_ticks(&all, 30, 0);
    run_ticks(&all, 30, 3);
    assert_int_equal(shown(all.players[SPRITES - 1]), 30);
    assert_int_equal(stats_of(all.engine).decoders, 1);
    assert_in_range(stats_of(all.engine).decodes, 31, 32);
    vsp_engine_destroy(all.engine);
}

static void a_seek_an_unhiding_or_a_sprint_costs_the_others_no_frame(void **state) {
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        crowd all;
        open_crowd(&all, 4);
        add_sprite(&all, open_film(all.engine, long_film, VSP_CACHE_NEVER),
                   &VSP_PLAY(.loops = VSP_FOREVER, .reverse = true), 59);
        vsp_player *jumper = start_player(open_film(all.engine, one_key, VSP_CACHE_NEVER), NULL, LOOP);
        vsp_player_set_priority(jumper, kind == 1);
        vsp_player_set_hidden(jumper, kind == 1);
        run_ticks(&all, 70, 8);
        vsp_player_set_hidden(jumper, false);
        vsp_player_set_speed(jumper, kind == 2 ? 60 : 1);
        vsp_player_seek(jumper, 45);
        run_ticks(&all, 30, 8);
        for (int sprite = 0; sprite < all.count; sprite++) {
            assert_int_equal(all.worst_trail[sprite], 0);
        }
        assert_true(kind == 2 || vsp_player_is_ready(jumper));
        vsp_engine_destroy(all.engine);
    }
}

static void under_a_shortfall_a_seek_ends_and_odd_loops_still_move(void **state) {
    (void)state;
    crowd all;
    open_crowd(&all, 8);
    vsp_player *seeker = add_sprite(&all, open_film(all.engine, one_key, VSP_CACHE_NEVER), NULL, 0);
    add_sprite(&all, open_film(all.engine, long_film, VSP_CACHE_NEVER),
               &VSP_PLAY(.loops = VSP_FOREVER, .reverse = true), 59);
    add_sprite(&all, open_film(all.engine, long_film, VSP_CACHE_NEVER),
               &VSP_PLAY(.loops = VSP_FOREVER, .frame_offset = 12, .frame_count = 5), 12);
    add_sprite(&all, open_film(all.engine, long_film, VSP_CACHE_NEVER),
               &VSP_PLAY(.loops = VSP_FOREVER, .frame_offset = 12, .frame_count = 5, .ping_pong = true), 12);
    vsp_player_seek(seeker, 60);
    run_ticks(&all, 2 * TICKS, 3);
    assert_int_equal(shown(seeker), 60);
    for (int sprite = 9; sprite < SPRITES; sprite++) {
        assert_true(all.pictures[sprite] >= 20);
    }
    vsp_engine_destroy(all.engine);
}

static void a_player_that_waits_for_frames_slows_down_and_shows_them_all(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, one_key, VSP_CACHE_NEVER), NULL, LOOP);
    vsp_player_set_wait_for_frames(player, true);
    int32_t pictures = 0;
    for (int32_t now = 0; now < TICKS; now++) {
        int32_t last = shown(player);
        tick(engine, now % 4 == 0, FRAME_NS / 2);
        assert_true(shown(player) == last || shown(player) == (last + 1) % one_key.frames);
        pictures += shown(player) != last;
    }
    assert_in_range(pictures, TICKS / 4 * 9 / 10, TICKS / 4);
    assert_in_range(status_of(player).waited_ns, TICKS * FRAME_NS * 2 / 10, TICKS * FRAME_NS * 3 / 10);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sprite_shows_its_share_trails_by_one_interval_at_most_and_recovers),
        cmocka_unit_test(sprites_of_one_clip_and_layers_get_their_share_too),
        cmocka_unit_test(short_loops_waste_no_decode_either),
        cmocka_unit_test(sprites_of_different_rates_lose_the_same_share),
        cmocka_unit_test(sprites_in_step_keep_sharing_one_decoder_through_a_stall),
        cmocka_unit_test(a_seek_an_unhiding_or_a_sprint_costs_the_others_no_frame),
        cmocka_unit_test(under_a_shortfall_a_seek_ends_and_odd_loops_still_move),
        cmocka_unit_test(a_player_that_waits_for_frames_slows_down_and_shows_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
