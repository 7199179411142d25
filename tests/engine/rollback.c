/* What rollback and lockstep games rely on: the same bytes on every peer, and replays that cost nothing. */
#include "engine/twins.h"

enum {
    DEPTH = 7,
    TICKS = 400
};

typedef struct blob {
    uint8_t bytes[1024];
    size_t size;
} blob;

static blob save(const vsp_player *player) {
    blob saved = {0};
    saved.size = vsp_player_save(player, saved.bytes, sizeof saved.bytes);
    assert_in_range(saved.size, 1, sizeof saved.bytes);
    return saved;
}

static void expect_same_bytes(const vsp_player *one, const vsp_player *other) {
    blob first = save(one);
    assert_memory_equal(save(other).bytes, first.bytes, first.size);
}

static twin open_peer(void) {
    twin one = {.engine = open_stage(0)};
    one.clip = open_film(one.engine, twin_film, VSP_CACHE_NEVER);
    one.guest = open_film(one.engine, twin_guest_film, VSP_CACHE_NEVER);
    one.player = vsp_player_create(one.clip, &VSP_PLAYER_OPTIONS(.event_capacity = 6), NULL);
    return one;
}

static void peers_save_the_same_bytes_however_they_decode_and_whatever_fails(void **state) {
    (void)state;
    twin fast = open_peer();
    twin slow = open_peer();
    uint64_t seed = 9;
    for (int32_t now = 0; now < 3000; now++) {
        uint64_t command = (uint64_t)random_below(&seed, INT32_MAX);
        vsp_engine_set_memory_budget(slow.engine, 0);
        command_twin(&fast, command);
        command_twin(&slow, command);
        vsp_engine_set_memory_budget(slow.engine, now / 40 % 3 == 0);
        vsp_player_set_hidden(slow.player, now % 60 == 0);
        tick(fast.engine, ALL_STEPS, FRAME_NS / 2);
        tick(slow.engine, random_below(&seed, 2), FRAME_NS / 2);
        expect_same_bytes(fast.player, slow.player);
    }
    vsp_engine_destroy(fast.engine);
    vsp_engine_destroy(slow.engine);
}

/* A game's tick, which says some things again each time. */
static void command_tick(const twin *one, uint64_t seed, int32_t now) {
    vsp_player_set_paused(one->player, now % 50 > 44);
    vsp_player_set_clock(one->player, now / 70 % 2);
    if (now % 90 == 0) {
        assert_true(vsp_player_play(one->player, "idle",
                                    &VSP_PLAY(.loops = VSP_FOREVER, .from_next_update = true), NULL));
    }
    command_twin(one, seed * 7919 + (uint64_t)now * 104729);
}

static void replaying_ticks_with_any_commands_costs_no_decode_and_no_frame(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        twin plain = open_peer();
        twin rolled = open_peer();
        vsp_engine_set_clock_scale(plain.engine, 1, 0.7);
        vsp_engine_set_clock_scale(rolled.engine, 1, 0.7);
        blob history[DEPTH];
        int32_t stale_ticks = 0;
        for (int32_t now = 0; now < TICKS; now++) {
            if (now >= DEPTH) {
                assert_true(vsp_player_restore(rolled.player, history[now % DEPTH].bytes,
                                               history[now % DEPTH].size, NULL));
                for (int32_t then = now - DEPTH; then < now; then++) {
                    command_tick(&rolled, seed, then);
                    vsp_player_update(rolled.player, FRAME_NS / 2);
                    run_steps(rolled.engine, 2);
                }
            }
            expect_same_bytes(plain.player, rolled.player);
            history[now % DEPTH] = save(rolled.player);
            for (const twin *one = &plain; one; one = one == &plain ? &rolled : NULL) {
                command_tick(one, seed, now);
                vsp_engine_update(one->engine, FRAME_NS / 2);
                run_steps(one->engine, ALL_STEPS);
            }
            stale_ticks += vsp_player_is_ready(plain.player) && !vsp_player_is_ready(rolled.player);
        }
        assert_in_range(stale_ticks, 0, TICKS / 50);
        assert_in_range(stats_of(rolled.engine).decodes, 0, stats_of(plain.engine).decodes * 11 / 10);
        vsp_engine_destroy(plain.engine);
        vsp_engine_destroy(rolled.engine);
    }
}

static void advancing_skips_the_step_that_an_update_would(void **state) {
    (void)state;
    twin one = open_peer();
    assert_true(vsp_player_play(one.player, NULL, &VSP_PLAY(.from_next_update = true), NULL));
    vsp_player_advance(one.player, 5 * FRAME_NS);
    vsp_player_advance(one.player, 2 * FRAME_NS);
    vsp_engine_update(one.engine, FRAME_NS);
    assert_int_equal(status_of(one.player).frame, 3);
    vsp_engine_destroy(one.engine);
}

static vsp_clip *open_version(vsp_engine *engine, film spec, const char *name, bool is_recut) {
    static const vsp_segment recut[] = {{"attack", 0, 4, 0}, {"new", 4, 26, 0}, {"idle", 30, 20, 0}};
    size_t size_bytes = 0;
    const void *data = film_bytes(spec, &size_bytes);
    vsp_clip_options options = film_options(spec, VSP_CACHE_AUTO);
    options.name = name;
    options.segments = is_recut ? recut : options.segments;
    options.event_count = is_recut ? 0 : options.event_count;
    return vsp_clip_open_memory(engine, data, size_bytes, &options, NULL);
}

static void a_state_goes_by_segment_and_time_into_art_that_was_cut_anew(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_clip *sword = open_version(engine, twin_guest_film, "art/sword.webm", false);
    vsp_player *player = start_player(open_version(engine, twin_film, NULL, false), "idle", ONCE);
    assert_true(vsp_player_queue(player, "attack",
                                 &VSP_PLAY(.frame_offset = 2, .frame_count = 6, .clip = sword), NULL));
    tick(engine, 0, 7 * FRAME_NS);
    blob saved = save(player);
    vsp_engine_destroy(engine);

    engine = open_stage(0);
    player = vsp_player_create(open_version(engine, (film){.frames = 60, .key_interval = 10}, NULL, true),
                               NULL, NULL);
    open_version(engine, (film){.frames = 60, .key_interval = 20}, "art/shield.webm", false);
    vsp_error error;
    assert_false(vsp_player_restore(player, saved.bytes, saved.size, &error));
    assert_contains(error.message, "not open");
    sword = open_version(engine, (film){.frames = 60}, "C:\\game\\sword.2.webm", true);
    assert_true(vsp_player_restore(player, saved.bytes, saved.size, NULL));
    assert_int_equal(status_of(player).frame, 37);
    assert_string_equal(events_of(player), "started idle"); /* The patch has no "step". */
    tick(engine, 0, 100 * FRAME_NS);
    vsp_player_status status = status_of(player);
    assert_true(status.clip == sword && status.first_frame == 2 && status.frame_count == 2);
    vsp_engine_destroy(engine);
}

static void a_rollback_across_a_hot_reload_plays_the_new_clips(void **state) {
    (void)state;
    twin one = open_peer();
    assert_true(vsp_player_play(one.player, "idle", &VSP_PLAY(.clip = one.guest), NULL));
    blob saved = save(one.player);
    vsp_clip *fresh = open_version(one.engine, (film){.frames = 60}, NULL, true);
    assert_true(vsp_clip_replace(one.guest, fresh, NULL));
    vsp_player_play(one.player, NULL, NULL, NULL);
    assert_true(vsp_player_restore(one.player, saved.bytes, saved.size, NULL));
    assert_ptr_equal(status_of(one.player).clip, fresh);
    assert_int_equal(status_of(one.player).frame, 30);
    vsp_engine_destroy(one.engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_save_the_same_bytes_however_they_decode_and_whatever_fails),
        cmocka_unit_test(replaying_ticks_with_any_commands_costs_no_decode_and_no_frame),
        cmocka_unit_test(advancing_skips_the_step_that_an_update_would),
        cmocka_unit_test(a_state_goes_by_segment_and_time_into_art_that_was_cut_anew),
        cmocka_unit_test(a_rollback_across_a_hot_reload_plays_the_new_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
