/* Two engines in exact mode, each with a player of the same file, for showing that two ways give the same
 * play. */
#ifndef VSP_TESTS_ENGINE_TWINS_H
#define VSP_TESTS_ENGINE_TWINS_H

#include <stdio.h>

#include "engine/stage.h"

static const film twin_film = {.frames = 30, .key_interval = 10};
static const film twin_guest_film = {.frames = 40, .key_interval = 10, .ntsc = true};

typedef struct twin {
    vsp_engine *engine;
    vsp_clip *clip, *guest;
    vsp_player *player;
} twin;

static inline twin open_twin(const vsp_player_options *options) {
    twin one = {.engine = vsp_engine_create(&VSP_ENGINE_OPTIONS(.workers = VSP_NO_WORKERS), NULL)};
    vsp_engine_set_exact(one.engine, true);
    one.clip = open_film(one.engine, twin_film, VSP_CACHE_ALWAYS);
    one.guest = open_film(one.engine, twin_guest_film, VSP_CACHE_ALWAYS);
    one.player = vsp_player_create(one.clip, options, NULL);
    return one;
}

/** A random command that bears on time alone. The same seed gives each twin the same. */
static inline void command_twin(const twin *one, uint64_t seed) {
    static const char *const segments[] = {NULL, "land", "idle", "attack"};
    static const double speeds[] = {1, 1, -1, 0.3, 0, 2.7, -4, 40};
    const char *segment = segments[random_below(&seed, COUNT_OF(segments))];
    vsp_play_options options = VSP_PLAY(.loops = random_below(&seed, 4) - 1);
    options.frame_offset = random_below(&seed, 3) == 0 ? random_below(&seed, 10) : 0;
    options.ping_pong = random_below(&seed, 3) == 0;
    options.reverse = random_below(&seed, 4) == 0;
    options.fade_ns = random_below(&seed, 2) * random_below(&seed, 9) * FRAME_NS;
    options.clip = random_below(&seed, 5) == 0 ? one->guest : NULL;
    options.user = (void *)&speeds[random_below(&seed, 3)];
    int32_t number = random_below(&seed, 40);
    int32_t dice = random_below(&seed, 40);
    if (dice < 3) {
        vsp_player_play(one->player, segment, &options, NULL);
    } else if (dice < 8) {
        vsp_player_queue(one->player, segment, &options, NULL);
    } else if (dice < 9) {
        vsp_player_seek(one->player, number);
    } else if (dice < 11) {
        vsp_player_set_speed(one->player, speeds[number % COUNT_OF(speeds)]);
    } else if (dice < 12) {
        vsp_player_set_update_rate(one->player, number < 10 ? number : 0);
    } else if (dice < 13 && number < 10) {
        vsp_player_stop(one->player);
    }
}

static inline int32_t frame_count_of(const vsp_clip *clip) {
    return vsp_clip_get_info(clip)->frame_count;
}

static inline void expect_same_status(const twin *a, const twin *b) {
    vsp_player_status one = status_of(a->player);
    vsp_player_status other = status_of(b->player);
    assert_string_equal(one.segment ? one.segment : "", other.segment ? other.segment : "");
    assert_int_equal(frame_count_of(one.clip), frame_count_of(other.clip));
    assert_memory_equal(&one, &other, offsetof(vsp_player_status, clip));
    assert_true(one.direction == other.direction && one.clock == other.clock);
}

static inline int32_t name_frame(const vsp_frame *frame) {
    return frame ? 100 * frame_count_of(frame->clip) + frame->index : -1;
}

static inline void expect_same_view(const twin *a, const twin *b) {
    const vsp_view *one = vsp_player_get_view(a->player);
    const vsp_view *other = vsp_player_get_view(b->player);
    assert_int_equal(shown(a->player), shown(b->player));
    assert_int_equal(name_frame(one->frame), name_frame(other->frame));
    assert_int_equal(name_frame(one->fade_frame), name_frame(other->fade_frame));
    assert_true(one->fade_weight == other->fade_weight);
}

/** Returns how many it polled from each. */
static inline int32_t expect_same_events(const twin *a, const twin *b, int32_t most) {
    vsp_event one = {.size = sizeof one};
    vsp_event other = one;
    int32_t count = 0;
    for (; count < most; count++) {
        bool has_one = vsp_player_poll_event(a->player, &one);
        assert_int_equal(vsp_player_poll_event(b->player, &other), has_one);
        if (!has_one) {
            break;
        }
        assert_int_equal(one.type, other.type);
        assert_int_equal(one.lost, other.lost);
        assert_string_equal(one.name, other.name);
        assert_string_equal(one.segment, other.segment);
        assert_ptr_equal(one.user, other.user);
        assert_true(one.type == VSP_EVENT_OVERFLOW ||
                    (one.frame == other.frame && frame_count_of(one.clip) == frame_count_of(other.clip)));
    }
    return count;
}

#endif
