/* Saving a player's state, and restoring it. */
#include "engine/twins.h"

typedef struct blob {
    uint8_t bytes[1024];
    size_t size;
} blob;

static blob save(const vsp_player *player) {
    blob saved;
    saved.size = vsp_player_save(player, saved.bytes, sizeof saved.bytes);
    assert_in_range(saved.size, 1, sizeof saved.bytes);
    return saved;
}

static void restore(vsp_player *player, const blob *saved) {
    vsp_error error = {VSP_OK, ""};
    vsp_player_restore(player, saved->bytes, saved->size, &error);
    assert_string_equal(error.message, "");
}

/* One twin just plays. At random moments the other wanders off, or is made anew, and gets the first one's
 * state. */
static void walk(uint64_t seed) {
    const vsp_player_options options = VSP_PLAYER_OPTIONS(.event_capacity = 12);
    twin first = open_twin(&options);
    twin second = open_twin(&options);
    vsp_engine_set_clock_scale(first.engine, 3, 0.7);
    vsp_engine_set_clock_scale(second.engine, 3, 0.7);
    int32_t events = 0;
    for (int32_t round = 0; round < 1500; round++) {
        uint64_t command = (uint64_t)random_below(&seed, INT32_MAX);
        int32_t dice = random_below(&seed, 60);
        for (const twin *one = &first; one; one = one == &first ? &second : NULL) {
            command_twin(one, command);
            vsp_player_set_paused(
                one->player, dice < 2 || (dice > 20 && status_of(one->player).state == VSP_STATE_PAUSED));
            vsp_player_set_clock(one->player, dice == 5 ? 3 : dice == 6 ? 0 : status_of(one->player).clock);
        }
        if (random_below(&seed, 4) == 0) {
            if (dice % 4 == 0) {
                vsp_player_destroy(second.player);
                second.player = vsp_player_create(second.clip, &options, NULL);
            }
            for (int32_t step = 0; step < dice % 5; step++) {
                command_twin(&second, (uint64_t)random_below(&seed, INT32_MAX));
                vsp_engine_update(second.engine, 3 * FRAME_NS + 1);
            }
            blob saved = save(first.player);
            restore(second.player, &saved);
            expect_same_status(&first, &second);
        }
        if (random_below(&seed, 5) > 0) {
            int64_t step_ns = random_below(&seed, (int32_t)(3 * FRAME_NS));
            vsp_engine_update(first.engine, step_ns);
            vsp_engine_update(second.engine, step_ns);
            expect_same_view(&first, &second);
        }
        expect_same_status(&first, &second);
        events +=
            expect_same_events(&first, &second, random_below(&seed, 8) == 0 ? random_below(&seed, 16) : 0);
    }
    assert_true(events > 100);
    vsp_engine_destroy(first.engine);
    vsp_engine_destroy(second.engine);
}

static void after_a_restore_at_any_moment_the_same_frames_and_events_follow(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        walk(seed);
    }
}

static void a_rollback_is_small_and_neither_allocates_nor_decodes(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, twin_film, VSP_CACHE_NEVER), "idle",
                                      &VSP_PLAY(.loops = VSP_FOREVER, .ping_pong = true));
    assert_true(vsp_player_queue(player, "attack", &VSP_PLAY(.fade_ns = FRAME_NS), NULL));
    tick(engine, ALL_STEPS, 12 * FRAME_NS);
    blob saved = save(player);
    assert_in_range(saved.size, 1, 200);
    tick(engine, ALL_STEPS, 4 * FRAME_NS);
    vsp_stats before = stats_of(engine);
    restore(player, &saved);
    assert_int_equal(save(player).size, saved.size);
    assert_int_equal(stats_of(engine).allocations, before.allocations);
    assert_int_equal(stats_of(engine).decodes, before.decodes);
    assert_int_equal(status_of(player).frame, 16);
    assert_int_equal(status_of(player).direction, -1);
    assert_int_equal(vsp_player_save(player, NULL, 0), saved.size);
    vsp_engine_destroy(engine);
}

static void rolling_back_on_every_tick_costs_no_further_decode(void **state) {
    (void)state;
    vsp_engine *engine = open_stage(0);
    vsp_player *player = start_player(open_film(engine, twin_film, VSP_CACHE_NEVER), NULL, LOOP);
    blob history[4];
    for (int32_t now = 0; now < 100; now++) {
        if (now >= COUNT_OF(history)) {
            restore(player, &history[now % COUNT_OF(history)]);
            for (int at = 0; at < COUNT_OF(history); at++) {
                run_steps(engine, 1);
                vsp_player_advance(player, FRAME_NS / 2);
            }
        }
        history[now % COUNT_OF(history)] = save(player);
        tick(engine, 1, FRAME_NS / 2);
        assert_int_equal(shown(player), (now + 1) / 2 % 30);
    }
    assert_in_range(stats_of(engine).decodes, 50, 53);
    vsp_engine_destroy(engine);
}

static void events_from_before_a_hot_reload_are_restored_by_name(void **state) {
    (void)state;
    twin one = open_twin(NULL);
    assert_true(vsp_player_play(one.player, "idle", LOOP, NULL));
    vsp_engine_update(one.engine, 11 * FRAME_NS);
    assert_true(vsp_clip_replace(one.clip, one.guest, NULL));
    blob saved = save(one.player);
    vsp_engine_destroy(one.engine);
    vsp_engine *engine = open_stage(0);
    vsp_player *player = vsp_player_create(open_film(engine, twin_guest_film, VSP_CACHE_AUTO), NULL, NULL);
    restore(player, &saved);
    assert_string_equal(events_of(player), "started idle, step, looped idle");
    vsp_engine_destroy(engine);
}

static void expect_refusal(vsp_player *player, const blob *saved, vsp_error_code code, const char *cause) {
    blob before = save(player);
    vsp_error error;
    assert_false(vsp_player_restore(player, saved->bytes, saved->size, &error));
    assert_true(code == VSP_OK || error.code == code);
    assert_contains(error.message, cause);
    assert_memory_equal(save(player).bytes, before.bytes, before.size);
}

static void a_wrong_state_is_refused_by_its_cause_and_changes_nothing(void **state) {
    (void)state;
    twin one = open_twin(NULL);
    assert_true(vsp_player_play(one.player, "idle", LOOP, NULL));
    vsp_engine_update(one.engine, 25 * FRAME_NS);
    blob saved = save(one.player);
    vsp_engine_update(one.engine, FRAME_NS);
    for (size_t at = 0; at < saved.size; at++) {
        blob broken = saved;
        broken.bytes[at] ^= 0x10;
        expect_refusal(one.player, &broken, VSP_OK, at < 4 ? "not a state" : "damaged");
        broken = saved;
        broken.size = at;
        expect_refusal(one.player, &broken, VSP_OK, at < 4 ? "not a state" : "damaged");
    }
    expect_refusal(vsp_player_create(one.clip, &VSP_PLAYER_OPTIONS(.event_capacity = 2), NULL), &saved,
                   VSP_ERROR_LIMIT, "event_capacity");
    size_t size_bytes = 0;
    const void *data = film_bytes(twin_film, &size_bytes);
    expect_refusal(
        vsp_player_create(vsp_clip_open_memory(one.engine, data, size_bytes, NULL, NULL), NULL, NULL), &saved,
        VSP_ERROR_NOT_FOUND, "segment");

    assert_true(vsp_player_queue(one.player, NULL, &VSP_PLAY(.clip = one.guest), NULL));
    saved = save(one.player);
    vsp_player *layer = vsp_player_create(one.clip, NULL, NULL);
    assert_true(vsp_player_join(layer, vsp_player_create(one.clip, NULL, NULL), NULL));
    expect_refusal(layer, &saved, VSP_ERROR_ARGUMENT, "layer");
    vsp_player_clear_queue(one.player);
    vsp_clip_release(one.guest);
    expect_refusal(one.player, &saved, VSP_ERROR_NOT_FOUND, "not open");
    vsp_engine_destroy(one.engine);
}

static void a_state_outlives_the_clip_that_only_its_picture_was_of(void **state) {
    (void)state;
    twin one = open_twin(NULL);
    assert_true(vsp_player_play(one.player, NULL, &VSP_PLAY(.clip = one.guest), NULL));
    assert_true(vsp_player_wait(one.player, VSP_FOREVER, NULL));
    assert_true(vsp_player_play(one.player, "idle", LOOP, NULL));
    vsp_clip_release(one.guest);
    blob saved = save(one.player);
    vsp_engine_update(one.engine, FRAME_NS);
    restore(one.player, &saved);
    vsp_engine_update(one.engine, FRAME_NS);
    assert_int_equal(shown(one.player), 11);
    vsp_engine_destroy(one.engine);
}

static blob load(const char *path) {
    blob saved;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    saved.size = fread(saved.bytes, 1, sizeof saved.bytes, file);
    fclose(file);
    return saved;
}

static void expect_stored_state(const char *path) {
    blob saved = load(path);
    vsp_engine *engine = open_stage(0);
    vsp_clip *clip = vsp_clip_open_file(engine, TEST_DATA "/version1.webm", NULL, NULL);
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    vsp_player *player = vsp_player_create(clip, NULL, NULL);
    restore(player, &saved);
    vsp_player_status status = status_of(player);
    assert_string_equal(status.segment, info->segments[1].name);
    assert_true(status.speed == 0.75 && status.clock == 2 && status.queued == 1 && status.direction == -1);
    vsp_play_options queued = {.size = sizeof queued};
    assert_true(vsp_player_get_entry(player, 1, NULL, &queued));
    assert_true(queued.loops == 3 && queued.fade_ns == 1000 && (uintptr_t)queued.user == 77);
    assert_string_equal(events_of(player),
                        "started roll, set off, started arr\xC3\xAAt, \xE7\x9D\x80\xE5\x9C\xB0");
    assert_true(vsp_player_wait(player, VSP_FOREVER, NULL));
    assert_non_null(vsp_player_get_view(player)->fade_frame);
    vsp_engine_destroy(engine);
}

static void a_state_of_each_version_restores(void **state) {
    (void)state;
    expect_stored_state(TEST_DATA "/version1.state");
    expect_stored_state(TEST_DATA "/version2.state");
}

static void a_state_of_version_1_goes_into_its_segments_in_other_art(void **state) {
    (void)state;
    blob saved = load(TEST_DATA "/version1.state");
    vsp_engine *engine = open_stage(0);
    const vsp_clip_info *old =
        vsp_clip_get_info(vsp_clip_open_file(engine, TEST_DATA "/version1.webm", NULL, NULL));
    const vsp_segment moved[] = {{old->segments[0].name, 22, 8, 0}, {old->segments[1].name, 14, 7, 0}};
    size_t size_bytes = 0;
    const void *data = film_bytes(twin_film, &size_bytes);
    vsp_player *player = vsp_player_create(
        vsp_clip_open_memory(engine, data, size_bytes,
                             &VSP_CLIP_OPTIONS(.segments = moved, .segment_count = 2), NULL),
        NULL, NULL);
    restore(player, &saved);
    assert_int_equal(status_of(player).first_frame, 14);
    assert_int_equal(status_of(player).frame_count, 7);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_restore_at_any_moment_the_same_frames_and_events_follow),
        cmocka_unit_test(a_rollback_is_small_and_neither_allocates_nor_decodes),
        cmocka_unit_test(rolling_back_on_every_tick_costs_no_further_decode),
        cmocka_unit_test(events_from_before_a_hot_reload_are_restored_by_name),
        cmocka_unit_test(a_wrong_state_is_refused_by_its_cause_and_changes_nothing),
        cmocka_unit_test(a_state_outlives_the_clip_that_only_its_picture_was_of),
        cmocka_unit_test(a_state_of_each_version_restores),
        cmocka_unit_test(a_state_of_version_1_goes_into_its_segments_in_other_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
